"""A pencil puzzle's solution: the proof of each deduction in turn, the plainest first."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.grid import Mask
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.mines.logic.steps import deductions
from studio.mines.pencil.marking import Mark, Marking, marking_tiles
from studio.mines.pencil.uniqueness import uniqueness
from studio.mines.slides import Slide


class Walkthrough:
    """Step 0 is the blank puzzle. Then come the slides of each proof, and last the solution."""

    def __init__(self, board: MineBoard, job: Job = UNWATCHED) -> None:
        self.board, self.found = board, uniqueness(board, job=job)
        self.proofs = deductions(board, job)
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
