"""Finds moves that reach a goal, the simplest first, and drops those that it can do without."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from studio.mines.analysis.budget import Budget, TooHard
from studio.mines.analysis.clues import (
    Spots,
    cells_under,
    sharing,
)
from studio.mines.analysis.cores import shrink
from studio.mines.analysis.proof.rules import (
    Count,
    Facts,
    Goal,
    Look,
    Move,
    Number,
    Suppose,
    fails,
    follow,
    make,
)

Moves = tuple[Move, ...]
# Counting with more numbers than this is no longer a step that can be seen at a glance.
MOST_COUNTED = 40


def beside(facts: Facts, spots: Iterable[int]) -> list[int]:
    """The numbers that touch these cells."""
    touching, clues = facts.geometry.touching.lists, facts.clues
    return [number for spot in sorted(spots) for number in touching[spot] if number in clues]


def pairs_of(facts: Facts, number: int) -> Iterator[Look]:
    """Side by side first, as players look."""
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
    """The numbers that share no cell and hold the most mines, and those that hold the fewest."""
    if facts.total is None or len(facts.clues) > MOST_COUNTED:
        return []
    numbers = [number for spot in facts.clues if (number := facts.number(spot)).cells]
    weights: list[Callable[[Number], int]] = [lambda n: n.need, lambda n: len(n.cells) - n.need]
    return [Count(_heaviest_apart(numbers, weight, facts.budget)) for weight in weights]


def _heaviest_apart(
    numbers: list[Number], weight: Callable[[Number], int], budget: Budget
) -> tuple[int, ...]:
    """Among equals, those with the fewest cells, which leave the most to conclude about."""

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


def trimmed(facts: Facts, moves: Moves, goal: Goal, work: int) -> Moves:
    """As far as the work allows, no move that is left can be spared."""
    facts = replace(facts, budget=Budget(work, facts.budget.job))
    return _trimmed(moves, lambda fewer: follow(facts, fewer, goal) is not None)


def _trimmed(moves: Moves, suffice: Callable[[Sequence[Move]], bool]) -> Moves:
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
            body = _trimmed(body, lambda fewer: suffices(Suppose(spot, mine, tuple(fewer))))
            return Suppose(spot, mine, body)
