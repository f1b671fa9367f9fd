"""The undo steps that change a pack: its details, and its levels' number and order."""

import math
from collections.abc import Sequence
from dataclasses import replace

from studio.base.text import tr
from studio.board.kind import KINDS, all_kinds
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.publishing.titles import at_place, number_in, place_names
from studio.ui.models.document import Document, Level


def describe(document: Document, details: PackDetails, goes_on: bool = False) -> None:
    def swap() -> None:
        nonlocal details
        document.details, details = details, document.details

    if details != document.details:
        document.do(tr("Pack details"), swap, goes_on)


def arrange(document: Document, levels: list[Level], row: int, label: str) -> None:
    """Adds, deletes or reorders levels, and shows the one at `row`."""
    renamed = _renamed(document.levels, levels)

    def swap() -> None:
        nonlocal levels, row
        document.close_sessions()
        document.beginResetModel()
        document.levels, levels, document.row, row = levels, document.levels, row, document.row
        for level, other in renamed.items():
            level.puzzle, renamed[level] = other, level.puzzle
        document.endResetModel()
        document.enter_level()

    if levels != document.levels:
        document.do(label, swap)


def _renamed(before: list[Level], after: list[Level]) -> dict[Level, Puzzle]:
    """Lets a title such as "Level 2" follow its level's place, and that of a copy too."""
    added = set(after) - set(before)
    numbered = {new for new in added if 0 < (number_in(new.puzzle.title) or 0) <= len(after)}
    for order in before, after:
        numbered.update(order[index] for index in place_names([level.puzzle for level in order]))
    return {
        level: replace(level.puzzle, title=at_place(level.puzzle.title, index))
        for index, level in enumerate(after)
        if level in numbered and number_in(level.puzzle.title) != index + 1
    }


def add(document: Document, puzzles: Sequence[Puzzle]) -> None:
    _insert(document, [Level(puzzle) for puzzle in puzzles], tr("Add level"))


def duplicate(document: Document) -> None:
    copies = [replace(level) for level in _split(document)[0]]
    _insert(document, copies, tr("Duplicate level"))


def delete(document: Document) -> None:
    """Deletes the chosen levels, unless they are all: a file is never empty."""
    chosen, rest = _split(document)
    if rest:
        row = min(document.levels.index(chosen[0]), len(rest) - 1)
        arrange(document, rest, row, tr("Delete level"))


def move(document: Document, row: int) -> None:
    """Gathers the chosen levels, so that the current one comes as near to this row as it can."""
    chosen, rest = _split(document)
    at = max(row - chosen.index(document.level), 0)
    levels = rest[:at] + chosen + rest[at:]
    arrange(document, levels, levels.index(document.level), tr("Move level"))


def shift(document: Document, by: int) -> None:
    """Moves each chosen level one place up (-1) or down (1), as far as there is room."""
    levels, chosen = document.levels[::-by], document.chosen
    for at in range(1, len(levels)):
        if levels[at] in chosen and levels[at - 1] not in chosen:
            levels[at - 1], levels[at] = levels[at], levels[at - 1]
    levels = levels[::-by]
    arrange(document, levels, levels.index(document.level), tr("Move level"))


def sort(document: Document, by_difficulty: bool) -> None:
    """Sorts by the shortest solution known, after the difficulty if that is asked for.

    Moves are not clicks, so each kind is sorted apart, those without a par last. Of each, levels
    with nothing to sort by go last, in their order.
    """
    place = {kind: index if kind.has_par else len(KINDS) for index, kind in enumerate(all_kinds())}

    def key(level: Level) -> tuple[float, ...]:
        rank = level.rating.rank if by_difficulty and level.rating else math.inf
        return place[level.kind], rank, math.inf if level.best_known is None else level.best_known

    levels = sorted(document.levels, key=key)
    label = tr("Sort by difficulty") if by_difficulty else tr("Sort by par")
    arrange(document, levels, levels.index(document.level), label)


def _split(document: Document) -> tuple[list[Level], list[Level]]:
    """Lists the chosen levels and the others, each in their order."""
    chosen = document.chosen
    rest = [level for level in document.levels if level not in chosen]
    return [level for level in document.levels if level in chosen], rest


def _insert(document: Document, new: list[Level], label: str) -> None:
    row = document.levels.index(_split(document)[0][-1]) + 1
    arrange(document, document.levels[:row] + new + document.levels[row:], row, label)
