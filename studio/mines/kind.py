"""Minesweeper's three kinds of puzzle. Solvers are imported on first use."""

from collections.abc import Sequence
from typing import Any

from studio.base.jobs import Job, Stopped, Timed
from studio.base.text import tr_count, tr_later
from studio.board.grid import Mask, cells_of
from studio.board.kind import UNDECIDED, Kind, Rating, Result
from studio.mines.board import FLAGGED, HOLE, MineBoard, MinePuzzle, PositionPuzzle

Facts = tuple[dict[str, Any], list[str]]


class MinesKind(Kind[MinePuzzle]):
    name = game = "mines"
    label = tr_later("Minesweeper")
    storage = "studio.mines.files.storage:MineStorage"
    publisher = "studio.mines.publishing:MinePublisher"
    drawing = "studio.mines.ui.painting.drawing:MineDrawing"
    screens = "studio.mines.ui.screens:MINE_SCREENS"
    ways_in = "studio.mines.ui.ways_in:MINE_WAYS"
    commands = "studio.mines.commands:MineCommands"
    picture_reader = "studio.mines.files.picture.reading:read_mines"
    picture_views = "studio.mines.ui.picture:PICTURE_VIEWS"
    has_secrets, middle_rank = True, 2
    par_summary = tr_later("Minesweeper: par is proven for {proven} of {total}, at {span}.")

    def solve(self, puzzle: MinePuzzle, known: Result | None = None, **terms: Any) -> Result:
        from studio.mines import clicks

        # The search takes one core.
        terms.pop("cores", None)
        return clicks.solve(puzzle.board, known=known, **terms)

    def moves_text(self, count: int) -> str:
        return tr_count("{n} click", "{n} clicks", count)

    def spell(self, puzzle: MinePuzzle, moves: Sequence[Any]) -> list[Any]:
        return [
            [action.name.lower(), int(row) + 1, int(col) + 1] for action, (row, col), _ in moves
        ]

    def rate(self, puzzle: MinePuzzle, seconds: float, job: Job) -> Rating:
        try:
            return self._rate(puzzle.board, Timed(job, seconds))
        except Stopped:
            job.check()
            return UNDECIDED

    def _rate(self, board: MineBoard, job: Job) -> Rating:
        from studio.mines.design.fairness import has_beginning, verdict

        if not has_beginning(board):
            return Rating(tr_later("No start yet"), fault=True)
        found = verdict(board, job=job)
        if found.fair:
            return Rating(found.difficulty.word, found.hardest + 2 * found.evil)
        return UNDECIDED if found.fair is None else Rating(tr_later("Needs a guess"), fault=True)

    def facts(self, puzzle: MinePuzzle) -> Facts:
        from studio.mines.metrics import openings, three_bv

        board = puzzle.board
        fields: dict[str, Any] = {
            "cells": [[None if n == HOLE else n for n in row] for row in board.counts.tolist()],
            "mines": board.total,
            "3bv": None if board.pencil else three_bv(board),
            "openings": None if board.pencil else openings(board),
            "no_guess": None,
            "open": _places(board.clues),
            "holes": _places(~board.solid),
            "pencil": board.pencil,
            "unique": None,
        }
        phrases = [f"mines: {board.total}"]
        if not board.pencil:
            phrases += [f"3BV: {fields['3bv']}", f"openings: {fields['openings']}"]
        if board.clues.any():
            from studio.mines.pencil.uniqueness import is_unique

            fields["unique"] = is_unique(board)
        if puzzle.recording is not None:
            from studio.mines.playthrough import Playthrough

            score = Playthrough(board, puzzle.recording).score()
            result = "unfinished" if score.outcome.value == "playing" else score.outcome.value
            fields |= {"result": result, "seconds": score.time_ms / 1000}
            phrases += [f"recorded game: {result}", f"time: {fields['seconds']:.3f} s"]
        if board.start is not None:
            from studio.mines.design import verdict

            fields["no_guess"] = fair = verdict(board).fair
            if fair is not None:
                phrases.append("needs no guess" if fair else "needs a guess")
        return fields, phrases


class PencilKind(MinesKind):
    name, label = "pencil", "Pencil Minesweeper"
    storage = "studio.mines.files.storage:PencilStorage"
    drawing = "studio.mines.ui.painting.drawing:PencilDrawing"
    screens = "studio.mines.ui.screens:PENCIL_SCREENS"
    ways_in = "studio.mines.ui.ways_in:PENCIL_WAYS"
    has_par, middle_rank = False, 60

    def _rate(self, board: MineBoard, job: Job) -> Rating:
        from studio.mines.pencil.uniqueness import is_unique

        if (unique := is_unique(board, job=job)) is None:
            return UNDECIDED
        if unique:
            return Rating(tr_later("One solution"), int(board.covered.sum()))
        return Rating(tr_later("Several solutions"), fault=True)

    def facts(self, puzzle: MinePuzzle) -> Facts:
        fields, phrases = super().facts(puzzle)
        phrases.append(f"clues: {len(fields['open'])}")
        if fields["unique"] is not None:
            phrases.append("one solution" if fields["unique"] else "more than one solution")
        return fields, phrases


class PositionKind(Kind[PositionPuzzle]):
    name, game, label = "position", "mines", "Minesweeper position"
    storage = "studio.mines.files.storage:PositionStorage"
    publisher = "studio.mines.publishing:PositionPublisher"
    drawing = "studio.mines.ui.painting.drawing:PositionDrawing"
    screens = "studio.mines.ui.screens:POSITION_SCREENS"
    ways_in = "studio.mines.ui.ways_in:POSITION_WAYS"
    has_par, has_secrets = False, True
    why_no_answer = (
        "a position has no fewest clicks, since its mines are not known; analyze takes it"
    )

    def rate(self, puzzle: PositionPuzzle, seconds: float, job: Job) -> Rating:
        return Rating(tr_later("Position"))

    def facts(self, puzzle: PositionPuzzle) -> Facts:
        position = puzzle.board
        fields = {
            "cells": [[n if n >= 0 else None for n in row] for row in position.cells.tolist()],
            "mines": position.total,
            **dict.fromkeys(("3bv", "openings", "no_guess", "unique")),
            "flags": _places(position.cells == FLAGGED),
            "holes": _places(~position.solid),
        }
        return fields, [f"mines: {position.total}"]


def _places(cells: Mask) -> list[list[int]]:
    return [[row + 1, col + 1] for row, col in cells_of(cells)]


MINES, PENCIL, POSITION = MinesKind(), PencilKind(), PositionKind()
