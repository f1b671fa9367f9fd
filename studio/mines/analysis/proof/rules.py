"""The few kinds of step that a proof is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from studio.common.geometry import Geometry
from studio.mines.analysis.budget import Budget
from studio.mines.analysis.clues import Clue, Clues, Spots

NOWHERE: Spots = frozenset()


class Rule(Enum):
    # One number has all its mines, or needs all its cells. PLAIN is many of the latter at once.
    FULL = auto()
    SHORT = auto()
    PLAIN = auto()
    # Two numbers. The first gives the second all its mines, or gets too few from it.
    INSIDE = auto()
    OUTSIDE = auto()
    # Numbers that share no cell take all the mines left, or leave one for every other cell.
    COUNT_SAFE = auto()
    COUNT_MINES = auto()
    # A supposition, the ways in which it fails, and what that proves.
    SUPPOSE = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()
    CLASH = auto()
    COUNT_OVER = auto()
    COUNT_UNDER = auto()
    REFUTED = auto()
    # All layouts were counted, as the cases are too many to show. The second uses the total.
    TRIED_ALL = auto()
    TRIED_ALL_COUNTING = auto()


FAILURES = Rule.TOO_MANY, Rule.TOO_FEW, Rule.CLASH, Rule.COUNT_OVER, Rule.COUNT_UNDER
PAIRS = Rule.INSIDE, Rule.OUTSIDE, Rule.CLASH
COUNTS = (
    *(Rule.COUNT_SAFE, Rule.COUNT_MINES, Rule.COUNT_OVER, Rule.COUNT_UNDER),
    Rule.TRIED_ALL_COUNTING,
)


class Number(NamedTuple):
    """An open cell as a step finds it: `need` more mines lie in its undecided `cells`."""

    spot: int
    shown: int
    cells: Spots
    need: int


class Inference(NamedTuple):
    rule: Rule
    numbers: tuple[Number, ...] = ()
    safe: Spots = NOWHERE
    mines: Spots = NOWHERE
    # If it counts: the mines not yet found.
    left: int = 0


@dataclass(frozen=True)
class Facts:
    """What was known before a proof, and the cells that it has decided or supposed since."""

    geometry: Geometry
    clues: Clues
    # The digit of each open cell, by spot.
    shown: Sequence[int]
    budget: Budget
    # All undecided cells with the mines among them, if the proof may count.
    total: Clue | None = None
    safe: Spots = NOWHERE
    mines: Spots = NOWHERE

    def number(self, spot: int) -> Number:
        self.budget.spend(2)
        return Number(spot, self.shown[spot], *self._reduced(self.clues[spot]))

    def rest(self) -> Clue:
        assert self.total is not None
        self.budget.spend(2 + len(self.total[0]) // 20)
        return self._reduced(self.total)

    def after(self, step: Inference) -> "Facts":
        safe, mines = self.safe | step.safe, self.mines | step.mines
        self.budget.spend(3 + (len(safe) + len(mines)) // 20)
        return Facts(self.geometry, self.clues, self.shown, self.budget, self.total, safe, mines)

    def _reduced(self, clue: Clue) -> Clue:
        cells, need = clue
        return cells - self.safe - self.mines, need - len(cells & self.mines)


class Look(NamedTuple):
    """At one number, or at two together."""

    numbers: tuple[int, ...]


class Count(NamedTuple):
    numbers: tuple[int, ...]


class Suppose(NamedTuple):
    """Proves the opposite, if the moves of `body` then fail."""

    spot: int
    mine: bool
    body: tuple["Move", ...] = ()

    @property
    def step(self) -> Inference:
        here = frozenset([self.spot])
        return Inference(Rule.SUPPOSE, (), *((NOWHERE, here) if self.mine else (here, NOWHERE)))


# A move says only where to look. What it proves depends on the moves before, so any may be dropped.
Move = Look | Count | Suppose
Goal = Callable[[Inference], bool]


def fails(step: Inference) -> bool:
    return step.rule in FAILURES


def follow(facts: Facts, moves: Sequence[Move], goal: Goal) -> list[Inference] | None:
    """The steps up to the one that meets the goal. None if the moves never get there."""
    steps: list[Inference] = []
    for move in moves:
        if made := make(facts, move):
            steps += made
            if goal(made[-1]):
                return steps
            facts = facts.after(made[-1])
    return None


def make(facts: Facts, move: Move) -> list[Inference]:
    """No step if the move proves nothing new. Only the last step's cells are proven."""
    match move:
        case Look(spots):
            numbers = [facts.number(spot) for spot in spots]
            step = _one(*numbers) if len(numbers) == 1 else _two(*numbers)
        case Count(spots):
            step = _count(tuple(map(facts.number, spots)), *facts.rest())
        case Suppose(spot, _, body):
            decided, supposed = spot in facts.safe or spot in facts.mines, move.step
            if decided or not (steps := follow(facts.after(supposed), body, fails)):
                return []
            return [supposed, *steps, Inference(Rule.REFUTED, (), supposed.mines, supposed.safe)]
    return [step] if step else []


def _one(number: Number) -> Inference | None:
    _, _, cells, need = number
    if need < 0:
        return Inference(Rule.TOO_MANY, (number,))
    if need > len(cells):
        return Inference(Rule.TOO_FEW, (number,))
    if cells and need == 0:
        return Inference(Rule.FULL, (number,), safe=cells)
    if cells and need == len(cells):
        return Inference(Rule.SHORT, (number,), mines=cells)
    return None


def _two(first: Number, second: Number) -> Inference | None:
    own, others = first.cells - second.cells, second.cells - first.cells
    if own == first.cells or second.need <= 0:
        return None
    # The first must put this many in the shared cells.
    least = first.need - len(own)
    if least > second.need:
        return Inference(Rule.CLASH, (first, second))
    if least == second.need and own:
        return Inference(Rule.OUTSIDE, (first, second), mines=own)
    if least == second.need and others:
        return Inference(Rule.INSIDE, (first, second), safe=others)
    return None


def _count(numbers: tuple[Number, ...], undecided: Spots, left: int) -> Inference | None:
    taken = NOWHERE.union(*(number.cells for number in numbers))
    if len(taken) < sum(len(number.cells) for number in numbers):
        return None
    others, spare = undecided - taken, left - sum(number.need for number in numbers)
    if spare < 0:
        return Inference(Rule.COUNT_OVER, numbers, left=left)
    if spare > len(others):
        return Inference(Rule.COUNT_UNDER, numbers, left=left)
    if others and spare == 0:
        return Inference(Rule.COUNT_SAFE, numbers, safe=others, left=left)
    if others and spare == len(others):
        return Inference(Rule.COUNT_MINES, numbers, mines=others, left=left)
    return None
