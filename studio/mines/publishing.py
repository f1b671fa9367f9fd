"""Checks a Minesweeper level before it is published, and fits it to a format."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from studio.base.jobs import Job, Stopped, Timed
from studio.base.text import tr, tr_later
from studio.board.kind import Result
from studio.files.publishing.publisher import CHECK_SECONDS, Finding, Fix, Publisher
from studio.files.storage import Format, Part
from studio.mines.board import OPEN, MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.design.fairness import has_beginning, verdict
from studio.mines.design.repairs import move_mines, open_cells
from studio.mines.pencil.choosing import solvable_on_paper, with_clues_added
from studio.mines.pencil.uniqueness import is_unique, uniqueness
from studio.mines.rules import GameState


class MinePublisher(Publisher[MinePuzzle]):
    def findings(self, puzzle: MinePuzzle, job: Job) -> Iterator[Finding]:
        judge = _ambiguity if puzzle.board.pencil else _guess
        try:
            found = _cleared(puzzle) or judge(puzzle, Timed(job, CHECK_SECONDS))
        except Stopped:
            job.check()
            found = Finding(tr("Whether logic alone solves it could not be decided in time."))
        if found:
            yield found

    def refit(
        self, puzzle: MinePuzzle, format: Format, seconds: float, job: Job
    ) -> tuple[MinePuzzle, str]:
        # A format that keeps the total writes the position after the first click.
        if Part.TOTAL in format.keeps:
            return puzzle, ""
        return puzzle, _lost_fairness(puzzle, format, seconds, job)

    def unsolvable_on_paper(self, puzzle: MinePuzzle, format: Format, job: Job) -> bool:
        # A picture of an ordinary board shows its mines, and so is no puzzle.
        is_puzzle = format.many or puzzle.board.pencil
        return is_puzzle and solvable_on_paper(puzzle.board, job) is False

    def for_paper(self, puzzle: MinePuzzle, job: Job) -> MinePuzzle:
        return puzzle.with_board(with_clues_added(puzzle.board, job))

    def why_not_on_page(self, puzzle: MinePuzzle) -> str:
        return ""

    def page_fields(self, puzzle: MinePuzzle, best: Result) -> dict[str, Any]:
        # The fewest clicks take knowing every mine, so a player needs room above them.
        goals = [math.ceil(factor * len(best.moves)) for factor in (1.5, 2.5)]
        if puzzle.board.start is None:
            return {"goals": goals, "start": _safe_start(puzzle.board)}
        return {"goals": goals}


class PencilPublisher(MinePublisher):
    def page_fields(self, puzzle: MinePuzzle, best: Result) -> dict[str, Any]:
        return {"goals": []}


class PositionPublisher(Publisher[PositionPuzzle]):
    def findings(self, puzzle: PositionPuzzle, job: Job) -> Iterator[Finding]:
        yield Finding(tr("This is a position, which can be analyzed but not played."))

    def likeness(self, puzzle: PositionPuzzle) -> Hashable:
        return super().likeness(puzzle), puzzle.board.total

    def why_not_on_page(self, puzzle: PositionPuzzle) -> str:
        return tr_later("{levels}: left out of play, since a position has no known mines.")


def _cleared(puzzle: MinePuzzle) -> Finding | None:
    board = puzzle.board
    if not board.total:
        return Finding(tr("Nothing to solve: the board has no mine."))
    if board.pencil or board.mines.all() or not (GameState.begin(board).opened | board.mines).all():
        return None
    return Finding(tr("Nothing to solve: every safe cell is open already."))


def _guess(puzzle: MinePuzzle, job: Job) -> Finding | None:
    board = puzzle.board
    if board.mines.all():
        return Finding(tr("This board has no safe cell."), True)
    if not has_beginning(board):
        # A designed board's mines never move, so nothing makes a blind click safe.
        message = tr("This board has no start, so its first click is a guess.")
        return Finding(message, True, (_fix(tr("Set a start"), puzzle, _with_start),))
    found = verdict(board, job=job)
    if found.fair:
        return None
    fixes = _fix(tr("Open cells"), puzzle, open_cells), _fix(tr("Move mines"), puzzle, move_mines)
    return Finding(found.summary, found.fair is False, fixes)


def _ambiguity(puzzle: MinePuzzle, job: Job) -> Finding | None:
    found = uniqueness(puzzle.board, job=job)
    if found.unique:
        return None
    fix = _fix(tr("Add clues"), puzzle, _with_clues)
    return Finding(found.summary, found.unique is False, (fix,))


def _fix(label: str, puzzle: MinePuzzle, repair: Callable[..., MineBoard]) -> Fix:
    mend = partial(repair, puzzle.board)
    return Fix(label, lambda job: puzzle.with_board(mend(job=job)))


def _with_start(board: MineBoard, job: Job) -> MineBoard:
    return replace(board, start=open_cells(replace(board, locks=None), job=job).start)


def _with_clues(board: MineBoard, job: Job) -> MineBoard:
    return replace(with_clues_added(board, job), locks=board.locks)


def _lost_fairness(puzzle: MinePuzzle, format: Format, seconds: float, job: Job) -> str:
    board = puzzle.board
    exported = MineBoard(
        board.cells if Part.OPEN_CELLS in format.keeps else board.mines.astype(np.int8),
        board.start if Part.START in format.keeps else format.start_read_back(puzzle),
    )
    covered = bool((exported.cells != board.cells).any())
    if not board.total or not (covered or exported.start != board.start):
        return ""
    before = _is_fair(board, seconds, job)
    after = None if before is False else _is_fair(exported, seconds, job)
    if before is False or after:
        return ""
    if before is None or after is None:
        return tr("Without its start or its open cells, the board may need a guess.")
    if covered:
        return tr("The board is fair only with its open cells: as exported, it needs a guess.")
    return tr("The board is fair only from its start: as exported, it needs a guess.")


def _is_fair(board: MineBoard, seconds: float, job: Job) -> bool | None:
    if not seconds:
        return None
    try:
        if board.pencil:
            return is_unique(board, job=Timed(job, seconds))
        return has_beginning(board) and verdict(board, job=Timed(job, seconds)).fair
    except Stopped:
        job.check()
        return None


def _safe_start(board: MineBoard) -> int:
    """In the largest opening, or else on the lowest number. Open cells make a start needless."""
    if OPEN in board.cells or board.mines.all():
        return -1
    zeros = board.counts == 0
    if not zeros.any():
        return int(np.where(board.mines, 9, board.counts).argmin())
    areas = board.geometry.touching.areas(zeros)
    largest = zeros & (areas == np.bincount(areas[zeros]).argmax())
    return int(np.where(largest, board.geometry.touching.count(largest), -1).argmax())
