"""What scripts are given: the answer of `solve`, and recorded games as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from studio.board.kind import Result
    from studio.board.puzzle import Puzzle


@dataclass(frozen=True)
class SolveResult:
    """The fields that `puzzle-studio solve --json` prints."""

    moves: int
    # Flood-it: the file's own color symbols. Minesweeper: [action, row, column], counted from 1.
    solution: list[Any]
    optimal: bool
    lower_bound: int
    nodes: int
    seconds: float

    @classmethod
    def of(cls, puzzle: Puzzle, found: Result) -> SolveResult:
        moves = puzzle.kind.spell(puzzle, found.moves)
        proof = bool(found.optimal), int(found.lower_bound), int(found.nodes)
        return cls(len(moves), moves, *proof, found.seconds)


# For the games of every kind, each of which leaves the others' empty. Add only at the end.
COLUMNS = (
    *("game", "played", "rows", "cols", "mines", "deal", "ranked", "won", "finished", "seconds"),
    *("clicks", "left", "right", "chords", "wasted", "3bv", "solved_3bv", "zini", "par"),
    *("colors", "moves", "limit", "counted", "tiling", "imported"),
)
_BEGINS_A_FORMULA = tuple("=+-@＝＋－＠")


def results_csv(games: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows([_cell(game.get(column)) for column in COLUMNS] for game in games)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text}" if text.startswith(_BEGINS_A_FORMULA) else text
    return value
