"""A pencil game, in which nothing opens and cells are marked: by the player, or proof by proof."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import accumulate

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.grid import Cell, Grid, Mask, frozen, spots_in
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.mines.logic.steps import Narrator
from studio.mines.pencil.uniqueness import uniqueness
from studio.mines.slides import Slide


def rules() -> str:
    return tr("Find every mine: a number counts the mines that touch its cell, even at a corner.")


class Mark(IntEnum):
    """The values are stored in users' progress."""

    NONE = 0
    MINE = 1
    SAFE = 2


@dataclass(frozen=True, eq=False)
class Marking:
    """A pencil board in play. A move that changes nothing returns this same state."""

    board: MineBoard
    marks: Grid

    @classmethod
    def begin(cls, board: MineBoard) -> "Marking":
        return cls(board, np.zeros(board.shape, np.int8))

    @classmethod
    def from_text(cls, board: MineBoard, text: object) -> "Marking":
        """Restores a game from its `text`. Anything else gives a fresh game."""
        if not (
            isinstance(text, str) and len(text) == board.cells.size and set(text) <= set("012")
        ):
            return cls.begin(board)
        marks = np.frombuffer(text.encode(), np.int8).reshape(board.shape) - np.int8(ord("0"))
        return cls(board, marks * board.covered)

    def __post_init__(self) -> None:
        frozen(self.marks)

    @property
    def text(self) -> str:
        return (self.marks + np.int8(ord("0"))).tobytes().decode()

    @cached_property
    def mines(self) -> Mask:
        return frozen(self.marks == Mark.MINE)

    @cached_property
    def blank(self) -> Mask:
        return frozen((self.marks == Mark.NONE) & self.board.covered)

    @property
    def mines_left(self) -> int:
        return self.board.total - int(self.mines.sum())

    @cached_property
    def broken(self) -> Mask:
        """The clues with too many mines marked, or too little room left. It gives nothing away."""
        count = self.board.geometry.touching.count
        missing = self.board.counts - count(self.mines)
        return frozen(self.board.clues & ((missing < 0) | (missing > count(self.blank))))

    @cached_property
    def won(self) -> bool:
        """Whether the marked mines fit the clues and the total. Any solution of several wins."""
        missing = self.board.counts - self.board.geometry.touching.count(self.mines)
        return not (missing[self.board.clues].any() or self.mines_left)

    def toggled(self, cell: Cell, mark: Mark) -> Mark:
        """Tells what a click puts on a cell: the mark, or none if it is there already."""
        return Mark.NONE if self.marks[cell] == mark else mark

    def mark(self, cells: Mask, mark: Mark) -> "Marking":
        changed = cells & self.board.covered & (self.marks != mark)
        if self.won or not changed.any():
            return self
        return Marking(self.board, np.where(changed, np.int8(mark), self.marks))

    def finish_clue(self, cell: Cell) -> "Marking":
        """Marks the blank cells around a clue, if its number leaves them no choice."""
        clue = np.zeros(self.board.shape, np.bool_)
        clue[cell] = self.board.clues[cell]
        near = self.board.geometry.touching.beside(clue)
        blank = near & self.blank
        missing = self.board.counts[cell] - (near & self.mines).sum()
        if missing not in (0, blank.sum()):
            return self
        return self.mark(blank, Mark.MINE if missing else Mark.SAFE)


def marking_tiles(marking: Marking) -> faces.Tiles:
    tiles = faces.pencil_tiles(marking.board, marking.mines)
    tiles[marking.marks == Mark.SAFE] = faces.PAPER_SAFE
    tiles[marking.broken] |= faces.AT_ODDS
    return tiles


class Walkthrough:
    """Step 0 is the blank puzzle. Then come the slides of each proof, and last the solution."""

    def __init__(self, board: MineBoard, job: Job = UNWATCHED) -> None:
        self.board, self.found = board, uniqueness(board, job=job)
        play = Narrator(board, job)
        play.open(spots_in(board.clues))
        play.advance()
        self.proofs = play.steps
        # The step at which each proof begins, and then the solution's.
        self._firsts = list(accumulate((proof.length for proof in self.proofs), initial=1))
        self.length = self._firsts[-1]
        self._marked_at = np.where(board.covered, self.length + 1, 0)
        for proof, after in zip(self.proofs, self._firsts[1:], strict=True):
            for cell in proof.opens + proof.flags:
                self._marked_at[cell] = after
        self.unproven: Mask = self._marked_at > self.length

    def marking(self, step: int) -> Marking:
        """Marks what the proofs before this step have decided."""
        marks = np.where(self.board.mines, np.int8(Mark.MINE), np.int8(Mark.SAFE))
        marked = (self._marked_at <= step) | (step == self.length)
        return Marking(self.board, marks * (marked & self.board.covered))

    def hint(self, marking: Marking) -> list[Slide]:
        """Explains the first deduction that is not marked yet. It rests only on those that are."""
        solution = self.marking(self.length).marks
        for proof in self.proofs:
            unmet = [c for c in proof.opens + proof.flags if marking.marks[c] != solution[c]]
            if not unmet:
                continue
            slides = proof.slides(self.board.total)
            if all(marking.blank[cell] for cell in unmet):
                return slides
            # The proof's signs cover the marks, so only words can tell of a wrong one.
            return [replace(slide, headline=tr("A mark is wrong"), tone="bad") for slide in slides]
        return [Slide(tr("No hint is known for this position."))]

    def tiles(self, step: int) -> faces.Tiles:
        tiles = marking_tiles(self.marking(step))
        if step == self.length:
            tiles[self.unproven] |= faces.STUCK
        return tiles

    def slide(self, step: int) -> Slide:
        if 0 < step < self.length:
            index = bisect_right(self._firsts, step) - 1
            return self.proofs[index].slides(self.board.total)[step - self._firsts[index]]
        if not (step and self.unproven.any()):
            return Slide("")
        if self.found.unique is False and self.found.exact:
            text = tr("The clues do not decide these cells. This is one solution of several.")
        else:
            text = tr(
                "There are too many cases to try. These cells are shown as they were painted."
            )
        return Slide("", text)
