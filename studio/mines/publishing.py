"""Checks a Minesweeper level before it is published, and fits it to a format."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from studio.base.jobs import Job, Stopped, Timed
from studio.base.text import tr
from studio.board.grid import spots_in
from studio.files.publishing import CHECK_SECONDS, Finding, Fix, Offers, PageLevel, Publisher
from studio.files.storage import Format, Part
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.design.fairness import Verdict, has_beginning, verdict
from studio.mines.design.repairs import move_mines, open_cells
from studio.mines.logic.deduction import UNDECIDED, Deducer, Reasoning
from studio.mines.logic.proof.prover import Proof
from studio.mines.logic.proof.rules import COUNTS
from studio.mines.logic.steps import Narrator
from studio.mines.pencil.choosing import solvable_on_paper, with_clues_added
from studio.mines.rules import GameState

_Spots = Collection[int]


class MinePublisher(Publisher[MinePuzzle]):
    def findings(self, puzzle: MinePuzzle, job: Job) -> Iterator[Finding]:
        board = puzzle.board
        if not board.total:
            yield Finding(tr("Nothing to solve: the board has no mine."))
        elif not (board.pencil or board.safe.any()):
            yield Finding(tr("This board has no safe cell."), True)
        elif not (board.pencil or has_beginning(board)):
            # A designed board's mines never move, so nothing makes a blind click safe.
            message = tr("This board has no start, so its first click is a guess.")
            yield Finding(message, True, (_fix(tr("Set a start"), puzzle, _with_start),))
        elif not (board.pencil or (board.safe & ~GameState.begin(board).opened).any()):
            yield Finding(tr("Nothing to solve: every safe cell is open already."))
        elif (found := _verdict(board, CHECK_SECONDS, job)) is None:
            yield Finding(tr("Whether logic alone solves it could not be decided in time."))
        elif not found.fair:
            repairs = {tr("Open cells"): open_cells, tr("Move mines"): move_mines}
            offered = {tr("Add clues"): _with_clues} if board.pencil else repairs
            fixes = tuple(_fix(label, puzzle, repair) for label, repair in offered.items())
            yield Finding(found.summary, found.fair is False, fixes)

    def refit(
        self, puzzle: MinePuzzle, format: Format, seconds: float, job: Job
    ) -> tuple[MinePuzzle, str]:
        board = puzzle.board
        start = board.start if Part.START in format.keeps else format.start_read_back(puzzle)
        keeps_clues = Part.OPEN_CELLS in format.keeps or not board.clues.any()
        # A format that keeps the total writes the position after the first click.
        if (keeps_clues and start == board.start) or Part.TOTAL in format.keeps or not board.total:
            return puzzle, ""
        exported = replace(board.with_clues(board.clues & keeps_clues), start=start, pencil=False)
        return puzzle, _unfairness(board, exported, seconds, job)

    def unsolvable_on_paper(self, puzzle: MinePuzzle, format: Format, job: Job) -> bool:
        # A picture of an ordinary board shows its mines, and so is no puzzle.
        is_puzzle = format.many or puzzle.board.pencil
        return is_puzzle and solvable_on_paper(puzzle.board, job) is False

    def for_paper(self, puzzle: MinePuzzle, job: Job) -> MinePuzzle:
        return puzzle.with_board(with_clues_added(puzzle.board, job))

    def why_not_on_page(self, puzzle: MinePuzzle) -> str:
        return ""

    def on_page(self, puzzle: MinePuzzle, offers: Offers, seconds: float, job: Job) -> PageLevel:
        board, remarks, finished = puzzle.board, [], True
        fields: dict[str, Any] = {}
        if not (board.pencil or has_beginning(board)) and board.safe.any():
            fields["start"] = start = _safe_start(board)
            board = replace(board, start=board.geometry.cell(start))
            remarks.append(tr("There is no start, so the page marks a safe cell to begin at."))
        if offers.hints:
            play = _HintWriter(board, Timed(job, seconds))
            try:
                play.clear(board)
            except Stopped:
                job.check()
                remarks.append(tr("Time ran out, so the page has hints for only a part of it."))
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
        return tr("Left out of play, since a position has no known mines.")


def _fix(label: str, puzzle: MinePuzzle, repair: Callable[..., MineBoard]) -> Fix:
    return Fix(label, lambda job: puzzle.with_board(repair(puzzle.board, job=job)))


def _with_start(board: MineBoard, job: Job) -> MineBoard:
    return replace(board, start=open_cells(replace(board, locks=None), job=job).start)


def _with_clues(board: MineBoard, job: Job) -> MineBoard:
    return replace(with_clues_added(board, job), locks=board.locks)


def _unfairness(board: MineBoard, exported: MineBoard, seconds: float, job: Job) -> str:
    """Says whether an export makes a fair board need a guess."""
    before = _is_fair(board, seconds, job)
    if before is False or (after := _is_fair(exported, seconds, job)):
        return ""
    if before is None or after is None:
        return tr("Without its start or its open cells, the board may need a guess.")
    if (exported.cells != board.cells).any():
        return tr("The board is fair only with its open cells: as exported, it needs a guess.")
    return tr("The board is fair only from its start: as exported, it needs a guess.")


def _is_fair(board: MineBoard, seconds: float, job: Job) -> bool | None:
    if not seconds or (found := _verdict(board, seconds, job)) is None:
        return None
    return (board.pencil or has_beginning(board)) and found.fair


def _verdict(board: MineBoard, seconds: float, job: Job) -> Verdict | None:
    try:
        return verdict(board, job=Timed(job, seconds))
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
