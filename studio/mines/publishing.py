"""Checks a Minesweeper level before it is published, and fits it to a format."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from studio.base.jobs import Job, Stopped, Timed
from studio.base.text import tr, tr_later
from studio.board.grid import spots_in
from studio.files.publishing.publisher import (
    CHECK_SECONDS,
    Finding,
    Fix,
    Offers,
    PageLevel,
    Publisher,
)
from studio.files.storage import Format, Part
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.design.fairness import has_beginning, verdict
from studio.mines.design.repairs import move_mines, open_cells
from studio.mines.logic.deduction import UNDECIDED, Deducer, Reasoning
from studio.mines.logic.proof.prover import Proof
from studio.mines.logic.proof.rules import COUNTS
from studio.mines.logic.steps import Narrator
from studio.mines.pencil.choosing import solvable_on_paper, with_clues_added
from studio.mines.pencil.uniqueness import is_unique, uniqueness
from studio.mines.rules import GameState

_Spots = Collection[int]
_NO_START = tr_later("{levels}: there is no start, so the page marks a safe cell to begin at.")
_FEW_HINTS = tr_later("{levels}: time ran out, so the page has hints for only a part of the game.")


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

    def on_page(self, puzzle: MinePuzzle, offers: Offers, seconds: float, job: Job) -> PageLevel:
        board, remarks, finished = puzzle.board, [], True
        fields: dict[str, Any] = {}
        if not (board.pencil or has_beginning(board)) and board.safe.any():
            fields["start"] = start = _safe_start(board)
            board = replace(board, start=board.geometry.cell(start))
            remarks.append(_NO_START)
        if offers.hints:
            play = _HintWriter(board, Timed(job, seconds))
            try:
                play.clear(board)
            except Stopped:
                job.check()
                remarks.append(_FEW_HINTS)
                finished = False
            fields["hints"] = play.hints
        return PageLevel(fields, remarks, finished)


class _HintWriter(Narrator):
    """Plays by logic, and lists each step as a `Deduction` of resources/web/hints.js."""

    def __init__(self, board: MineBoard, job: Job) -> None:
        super().__init__(board, job)
        self.hints: list[object] = []

    def clear(self, board: MineBoard) -> None:
        """Plays to the end. Where logic is stuck, it opens a safe cell, as the page then does."""
        self.open(spots_in(board.clues))
        if board.start is not None:
            self.open([self.geometry.spot(board.start)])
        while not self.advance() and not board.pencil:
            safe = self.mask(UNDECIDED) & board.safe
            spot = int((safe * (1 + self.frontier())).argmax())
            self.hints.append([[spot], [], False])
            self.open([spot])

    def conclude(self, kind: Reasoning, numbers: _Spots, safe: _Spots, mines: _Spots) -> None:
        if kind is Reasoning.ONE_NUMBER:
            # Most steps are of this kind, and need no search for their proof.
            self.hints += numbers
            Deducer.conclude(self, kind, numbers, safe, mines)
            return
        super().conclude(kind, numbers, safe, mines)
        if self.steps and isinstance(proof := self.steps.pop().why, Proof):
            used = {number.spot for step in proof.steps for number in step.numbers}
            safe, mines = proof.conclusions()
            counting = any(step.rule in COUNTS for step in proof.steps)
            self.hints.append([sorted(safe) + sorted(mines), sorted(used), counting])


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
    if board.pencil or not board.safe.any() or (board.safe & ~GameState.begin(board).opened).any():
        return None
    return Finding(tr("Nothing to solve: every safe cell is open already."))


def _guess(puzzle: MinePuzzle, job: Job) -> Finding | None:
    board = puzzle.board
    if not board.safe.any():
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
    clues = board.clues & (Part.OPEN_CELLS in format.keeps)
    start = board.start if Part.START in format.keeps else format.start_read_back(puzzle)
    exported = replace(board.with_clues(clues), start=start, pencil=False)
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
    """Finds a spot in the largest opening, or else on the lowest number."""
    zeros, touching = board.counts == 0, board.geometry.touching
    if not zeros.any():
        return int(np.where(board.safe, board.counts, touching.most + 1).argmin())
    areas = touching.areas(zeros)
    largest = zeros & (areas == np.bincount(areas[zeros]).argmax())
    return int(np.where(largest, touching.count(largest), -1).argmax())
