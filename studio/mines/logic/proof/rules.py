"""The few kinds of step that a proof is made of, and the search for moves that reach a goal."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from studio.board.geometry import Geometry
from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.clues import Clue, Clues, Spots, cells_under, sharing
from studio.mines.logic.survey import shrink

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
COUNTS = tuple(rule for rule in Rule if "COUNT" in rule.name)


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
    """A look at one number, or at two together."""

    numbers: tuple[int, ...]


class Count(NamedTuple):
    numbers: tuple[int, ...]


class Suppose(NamedTuple):
    """A supposition, which proves its opposite if the moves of `body` then fail."""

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
    """Makes the moves up to the step that meets the goal. Returns None if none does."""
    steps: list[Inference] = []
    for move in moves:
        if made := make(facts, move):
            steps += made
            if goal(made[-1]):
                return steps
            facts = facts.after(made[-1])
    return None


def make(facts: Facts, move: Move) -> list[Inference]:
    """Turns a move into steps: none if it proves nothing new. Only the last one's cells hold."""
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


Moves = tuple[Move, ...]
# Counting with more numbers than this is no longer a step that can be seen at a glance.
MOST_COUNTED = 40


def beside(facts: Facts, spots: Iterable[int]) -> list[int]:
    """Lists the numbers that touch these cells."""
    touching, clues = facts.geometry.touching.lists, facts.clues
    return [number for spot in sorted(spots) for number in touching[spot] if number in clues]


def pairs_of(facts: Facts, number: int) -> Iterator[Look]:
    """Yields the pairs that a number is part of, side by side first, as players look."""
    others = sharing(facts.clues[number][0], facts.clues, facts.geometry.touching.lists)
    for other in sorted(others, key=partial(facts.geometry.distance, number)):
        if other != number:
            yield Look((number, other))
            yield Look((other, number))


def chain(facts: Facts, numbers: Iterable[int], goal: Goal) -> tuple[Moves, Facts | None]:
    """Draws every direct conclusion, from these numbers outward, until one meets the goal.

    Returns the moves, and the facts at which they got stuck: None if they did not.
    """
    moves: list[Move] = []
    singles = deque(dict.fromkeys(numbers))
    pairs = deque(singles)
    while True:
        last_chance = not (singles or pairs)
        if singles:
            tried: Iterable[Move] = [Look((singles.popleft(),))]
        elif pairs:
            number = pairs.popleft()
            tried = pairs_of(facts, number) if facts.number(number).cells else ()
        else:
            tried = _counts(facts)
        for move in tried:
            if made := make(facts, move):
                moves.append(move)
                if goal(step := made[-1]):
                    return tuple(moves), None
                facts = facts.after(step)
                woken = dict.fromkeys(beside(facts, step.safe | step.mines))
                singles.extend(woken)
                pairs.extend(number for number in woken if number not in pairs)
                if isinstance(move, Look) and len(move.numbers) == 2:
                    pairs.extend(move.numbers)
                break
        else:
            if last_chance:
                return tuple(moves), facts


def _counts(facts: Facts) -> list[Move]:
    """Picks the numbers that share no cell and hold the most mines, and then the fewest."""
    if facts.total is None or len(facts.clues) > MOST_COUNTED:
        return []
    numbers = [number for spot in facts.clues if (number := facts.number(spot)).cells]
    weights: list[Callable[[Number], int]] = [lambda n: n.need, lambda n: len(n.cells) - n.need]
    return [Count(_heaviest_apart(numbers, weight, facts.budget)) for weight in weights]


def _heaviest_apart(
    numbers: list[Number], weight: Callable[[Number], int], budget: Budget
) -> tuple[int, ...]:
    """Picks numbers that share no cell and weigh the most.

    Among equals it takes those with the fewest cells, which leave the most to conclude about.
    """

    @cache
    def best(free: frozenset[Number]) -> tuple[int, tuple[int, ...]]:
        if not free:
            return 0, ()
        budget.spend(4 + len(free) // 2)
        first = min(free)
        worth, spots = best(frozenset(n for n in free if n.cells.isdisjoint(first.cells)))
        taken = worth + 1000 * weight(first) - len(first.cells), (first.spot, *spots)
        return max(best(free - {first}), taken)

    return best(frozenset(numbers))[1]


def refute(facts: Facts, supposed: Suppose, depth: int = 0) -> Suppose | None:
    """Shows that a supposition fails, with further ones inside it up to this depth."""
    facts, body = facts.after(supposed.step), list[Move]()
    numbers = beside(facts, [supposed.spot]) + [*facts.clues] * (depth > 0)
    while True:
        moves, stuck = chain(facts, numbers, fails)
        body += moves
        if stuck is None:
            return supposed._replace(body=tuple(body))
        if not (case := _failing_case(stuck, supposed.spot, depth)):
            return None
        body.append(case)
        facts = stuck.after(case._replace(mine=not case.mine).step)
        numbers = beside(facts, [case.spot])


def _failing_case(facts: Facts, near: int, depth: int) -> Suppose | None:
    if not depth:
        return None
    undecided: Spots = frozenset(cells_under(facts.clues.values())) - facts.safe - facts.mines
    for inner in range(depth):
        for spot in sorted(undecided, key=lambda spot: (facts.geometry.distance(spot, near), spot)):
            for mine in True, False:
                if case := refute(facts, Suppose(spot, mine), inner):
                    return case
    return None


def trimmed(moves: Moves, suffice: Callable[[Sequence[Move]], bool]) -> Moves:
    """Drops every move, and every part of one, that can be spared, as far as the work allows."""
    kept = shrink(moves, suffice)
    with suppress(TooHard):
        for index, move in enumerate(kept):

            def in_place(other: Move, index: int = index) -> bool:
                return suffice([*kept[:index], other, *kept[index + 1 :]])

            kept[index] = _trimmed_inside(move, in_place)
    return tuple(kept)


def _trimmed_inside(move: Move, suffices: Callable[[Move], bool]) -> Move:
    match move:
        case Look():
            return move
        case Count(numbers):
            return Count(tuple(shrink(numbers, lambda fewer: suffices(Count(tuple(fewer))))))
        case Suppose(spot, mine, body):
            body = trimmed(body, lambda fewer: suffices(Suppose(spot, mine, tuple(fewer))))
            return Suppose(spot, mine, body)
