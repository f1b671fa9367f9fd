"""What a board can be tuned to, and how near a board has come."""

import math
from dataclasses import dataclass

from studio.common.grid import Mask
from studio.common.text import tr, tr_count
from studio.flood.board import FloodBoard, Moves
from studio.flood.counting import BestSolutions, count_text
from studio.flood.difficulty import Difficulty, Grade


@dataclass(frozen=True)
class Unique:
    """Exactly one best solution, at the par that the board has."""


# A number is a par.
Target = int | Grade | Unique


@dataclass(frozen=True)
class Tuned:
    """The nearest board found, with a solution that is proven best."""

    original: FloodBoard
    board: FloodBoard
    moves: Moves
    target: Target
    tries: int = 0
    # Each is worked out only for the target that needs it.
    difficulty: Difficulty | None = None
    best: BestSolutions | None = None

    @property
    def par(self) -> int:
        return len(self.moves)

    @property
    def shortfall(self) -> float:
        """The way to the target: positive if the board must get harder, and negative if easier."""
        match self.target:
            case int():
                return self.target - self.par
            case Grade():
                assert self.difficulty is not None
                return self.difficulty.shortfall(self.target)
            case Unique():
                assert self.best is not None
                return math.log2(self.best.count)

    @property
    def gap(self) -> float:
        return abs(self.shortfall)

    @property
    def reached(self) -> bool:
        return not self.gap

    @property
    def changed(self) -> Mask:
        changed: Mask = self.board.cells != self.original.cells
        return changed

    @property
    def standing(self) -> str:
        """Where the board is, by the target's measure."""
        if self.best is not None:
            return tr("par {par}, {detail}").format(
                par=self.par, detail=count_text(self.best.count)
            )
        if self.difficulty is not None:
            return tr("par {par}, {detail}").format(par=self.par, detail=self.difficulty.word)
        return tr("par {par}").format(par=self.par)

    @property
    def sentence(self) -> str:
        count = int(self.changed.sum())
        if isinstance(self.target, int):
            return _par_sentence(self.par, self.target, count)
        if self.reached and not count:
            return tr("The board is there already: {standing}.").format(standing=self.standing)
        if self.reached:
            return tr_count(
                "Changing {n} cell gives {standing}.",
                "Changing {n} cells gives {standing}.",
                count,
                standing=self.standing,
            )
        if not count:
            return tr("The target was not reached, and no change was found that brings it nearer.")
        return tr_count(
            "The target was not reached. The nearest found, with {n} cell changed: {standing}.",
            "The target was not reached. The nearest found, with {n} cells changed: {standing}.",
            count,
            standing=self.standing,
        )


def _par_sentence(par: int, target: int, count: int) -> str:
    if par == target and not count:
        return tr("Par is {par} already.").format(par=par)
    if par == target:
        return tr_count(
            "Changing {n} cell makes par {par}.",
            "Changing {n} cells makes par {par}.",
            count,
            par=par,
        )
    if not count:
        return tr("No change was found that brings par nearer to {target}.").format(target=target)
    return tr_count(
        "Par {target} was not reached. The nearest found is {par}, with {n} cell changed.",
        "Par {target} was not reached. The nearest found is {par}, with {n} cells changed.",
        count,
        target=target,
        par=par,
    )
