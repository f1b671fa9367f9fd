"""Finds the easiest proof that a cell is safe or a mine, and the name that players know it by."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from itertools import islice

from studio.base.text import tr, tr_later
from studio.board.geometry import Geometry
from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.clues import Spots
from studio.mines.logic.proof.rules import (
    COUNTS,
    NOWHERE,
    PAIRS,
    Facts,
    Goal,
    Inference,
    Look,
    Moves,
    Number,
    Rule,
    Suppose,
    beside,
    chain,
    follow,
    make,
    pairs_of,
    refute,
    trimmed,
)
from studio.mines.logic.survey import conflicting

_SEARCH_WORK, _CORE_WORK, _TRIM_WORK = 40_000, 60_000, 15_000
UNLIMITED = 1 << 60
# How many proofs of a kind are compared.
_MOST_COMPARED = 12
# Suppositions within the first, and steps in all, past which nobody would follow.
_DEEPEST, _MOST_STEPS = 3, 40
# More mines than this are pointed out in one step, not each by its own number.
_MOST_SPELLED_OUT = 2


class Pattern(StrEnum):
    """The names of proofs, from the easiest up."""

    ONE_NUMBER = "one number"
    ONE_ONE = "1-1"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    ONE_TWO = "1-2"
    TWO_NUMBERS = "two numbers"
    SUPPOSING = "supposing"
    COUNTING = "counting"

    @property
    def rank(self) -> int:
        return list(Pattern).index(self)

    def label(self, reduced: bool = False) -> str:
        if self in _NAMES:
            return tr(_NAMES[self])
        text = tr("Reduced {digits} pattern") if reduced else tr("{digits} pattern")
        return text.format(digits=self.value)


_NAMES = {
    Pattern.ONE_NUMBER: tr_later("One number"),
    Pattern.TWO_NUMBERS: tr_later("Two numbers"),
    Pattern.SUPPOSING: tr_later("What if"),
    Pattern.COUNTING: tr_later("Counting the mines"),
}


def name(facts: Facts, steps: Sequence[Inference]) -> tuple[Pattern, tuple[Number, ...]]:
    """Names a proof by its hardest step. A pattern of digits comes with its numbers, in order."""
    rules = {step.rule for step in steps}
    if not rules.isdisjoint(COUNTS):
        return Pattern.COUNTING, ()
    if rules & {Rule.SUPPOSE, Rule.TRIED_ALL}:
        return Pattern.SUPPOSING, ()
    for step in steps:
        if step.rule in PAIRS:
            return _of_pair(facts, *step.numbers)
        facts = facts.after(step)
    return Pattern.ONE_NUMBER, ()


def in_line(geometry: Geometry, first: int, second: int, steps: Iterable[int]) -> list[int]:
    """Lists the spots so many steps from one cell toward another at its side.

    Only cells with four sides stand in the lines that players have names for.
    """
    (row, col), (next_row, next_col) = geometry.cell(first), geometry.cell(second)
    down, right = next_row - row, next_col - col
    if abs(down) + abs(right) != 1 or geometry.sides.most != 4:
        return []
    cells = [(row + down * k, col + right * k) for k in steps]
    return [
        geometry.spot((r, c)) for r, c in cells if 0 <= r < geometry.rows and 0 <= c < geometry.cols
    ]


def _of_pair(facts: Facts, first: Number, second: Number) -> tuple[Pattern, tuple[Number, ...]]:
    geometry = facts.geometry
    if second.need != 1 or first.need > 2 or not in_line(geometry, first.spot, second.spot, [1]):
        return Pattern.TWO_NUMBERS, ()
    if first.need == 1:
        return Pattern.ONE_ONE, (first, second)
    # Each 2 has its cells in a row of three along the line, all on the same side.
    across = int(geometry.cell(first.spot)[0] != geometry.cell(second.spot)[0])
    line, wall = [second, first], geometry.cell(min(first.cells))[across]
    for spot in in_line(geometry, second.spot, first.spot, (2, 3)):
        sides = [cell[across] for cell in geometry.cells(line[-1].cells)]
        if line[-1].need != 2 or sides != [wall] * 3 or spot not in facts.clues:
            break
        line.append(facts.number(spot))
    if len(line) > 2 and line[-1].need == 1:
        return Pattern.ONE_TWO_ONE if len(line) == 3 else Pattern.ONE_TWO_TWO_ONE, tuple(line)
    return Pattern.ONE_TWO, (second, first)


@dataclass(frozen=True)
class Proof:
    # What was known before the steps, with the plain mines.
    facts: Facts = field(compare=False, repr=False)
    steps: tuple[Inference, ...]
    pattern: Pattern
    # The numbers that make a pattern of digits.
    line: tuple[Number, ...] = ()
    # How many of the steps only bring in plain mines.
    lead: int = 0

    @property
    def reduced(self) -> bool:
        """Whether the digits show only once known mines are taken off."""
        return any(number.need != number.shown for number in self.line)

    @property
    def label(self) -> str:
        return self.pattern.label(self.reduced)

    def conclusions(self) -> tuple[Spots, Spots]:
        """Collects the safe cells and the mines that hold outside every supposition."""
        safe, mines, depth = NOWHERE, NOWHERE, 0
        for step in self.steps:
            depth += (step.rule is Rule.SUPPOSE) - (step.rule is Rule.REFUTED)
            if not depth:
                safe, mines = safe | step.safe, mines | step.mines
        return safe, mines


class Prover:
    """Finds proofs from one set of facts.

    `plain` are mines that one number proves alone. They are taken out of `facts` already, and a
    proof begins with those that it rests on, unless the player has flagged them.
    """

    def __init__(self, facts: Facts, plain: dict[int, Number] | None = None) -> None:
        self._facts, self._plain = facts, plain or {}
        self._job = facts.budget.job

    def easiest(self, safe: Sequence[int], by_numbers: bool) -> Proof:
        """Proves the safe cell that is easiest to prove, the earliest among equals.

        Unless the cells are safe `by_numbers`, it uses the total.
        """
        for proofs in self._direct_proofs(safe) if by_numbers else ():
            if best := self._best_of(proofs):
                return best
        return self._indirect(safe, False, by_numbers, _finds_safe)

    def of_cell(self, spot: int, mine: bool, by_numbers: bool) -> Proof:
        if spot in self._plain:
            return self.finished([], frozenset([spot]))

        def goal(step: Inference) -> bool:
            return spot in step.safe or spot in step.mines

        if by_numbers:
            facts = self._fresh(_SEARCH_WORK)
            near = sorted(facts.clues, key=partial(facts.geometry.distance, spot))
            if best := self._best_of(self._chained(facts, [((), near)], goal)):
                return best
        return self._indirect([spot], mine, by_numbers, goal)

    def finished(self, steps: list[Inference], also: Spots = NOWHERE) -> Proof:
        """Names the steps, and begins them with the plain mines that they rest on."""
        pattern, line = name(self._fresh(UNLIMITED), steps)
        if any(step.rule in COUNTS for step in steps):
            mines = frozenset(self._plain)
        else:
            touching = self._facts.geometry.touching.lists
            near = {spot for step in steps for n in step.numbers for spot in touching[n.spot]}
            mines = also | {spot for spot in near if spot in self._plain}
        lead: list[Inference] = []
        for spot in sorted(mines):
            known = NOWHERE.union(*(step.mines for step in lead))
            if len(lead) > _MOST_SPELLED_OUT:
                break
            if spot not in known:
                cells = self._plain[spot].cells - known
                number = self._plain[spot]._replace(cells=cells, need=len(cells))
                lead.append(Inference(Rule.SHORT, (number,), mines=cells))
        if len(lead) > _MOST_SPELLED_OUT:
            lead = [Inference(Rule.PLAIN, mines=mines)]
        return Proof(self._facts, (*lead, *steps), pattern, line, len(lead))

    def _fresh(self, work: int, counting: bool = False) -> Facts:
        total = self._facts.total if counting else None
        return replace(self._facts, budget=Budget(work, self._job), total=total)

    def _best_of(self, proofs: Iterator[Proof]) -> Proof | None:
        found: list[Proof] = []
        with suppress(TooHard):
            found.extend(islice(proofs, _MOST_COMPARED))
        return min(found, key=_effort, default=None)

    def _direct_proofs(self, safe: Sequence[int]) -> Iterator[Iterator[Proof]]:
        """Yields proofs by one number, then by a pair and what it leads to, then by many pairs."""
        numbers = list(dict.fromkeys(n for spot in safe for n in beside(self._facts, [spot])))
        facts = self._fresh(UNLIMITED)
        full = [self.finished(make(facts, Look((n,)))) for n in numbers if not facts.clues[n][1]]
        yield iter(sorted(full, key=_effort))
        looks = dict.fromkeys(look for n in numbers for look in pairs_of(facts, n))
        begun = {look: self.finished(steps) for look in looks if (steps := make(facts, look))}
        starts = [
            ((look,), look.numbers) for look in sorted(begun, key=lambda x: _effort(begun[x]))
        ]
        yield map(self.whole_pattern, self._chained(self._fresh(_SEARCH_WORK), starts, _finds_safe))
        everywhere = (), [*numbers, *facts.clues]
        yield self._chained(self._fresh(_SEARCH_WORK), [everywhere], _finds_safe)

    def _chained(
        self, facts: Facts, starts: Iterable[tuple[Moves, Sequence[int]]], goal: Goal
    ) -> Iterator[Proof]:
        """Follows each start to the goal: a first move, if any, and numbers to go on from."""
        for first, numbers in starts:
            later, woken = facts, list(numbers)
            for step in (step for move in first for step in make(facts, move)):
                later, woken = facts.after(step), woken + beside(facts, step.mines)
            more, stuck = ((), None) if later.safe else chain(later, woken, goal)
            if stuck is None:
                yield self._proof(facts, first + more, goal)

    def _proof(self, facts: Facts, moves: Moves, goal: Goal) -> Proof:
        trial = replace(facts, budget=Budget(_TRIM_WORK, self._job))
        moves = trimmed(moves, lambda fewer: follow(trial, fewer, goal) is not None)
        steps = follow(replace(facts, budget=Budget(UNLIMITED, self._job)), moves, goal)
        assert steps is not None
        return self.finished(steps)

    def whole_pattern(self, proof: Proof) -> Proof:
        """Extends a proof to the end of its line of three or four, as those are learned whole."""
        if len(proof.line) < 3:
            return proof
        spots = [number.spot for number in proof.line]
        facts = self._fresh(UNLIMITED)
        facts = replace(facts, clues={spot: facts.clues[spot] for spot in spots})
        if not (steps := make(facts, Look((spots[1], spots[0])))):
            return proof
        facts = facts.after(steps[0])
        for move in chain(facts, spots[::-1], lambda step: False)[0]:
            steps += make(facts, move)
            facts = facts.after(steps[-1])
        whole = self.finished(steps)
        return whole if whole.pattern is proof.pattern and whole.conclusions()[0] else proof

    def _indirect(self, spots: Sequence[int], mine: bool, by_numbers: bool, goal: Goal) -> Proof:
        found = []
        if by_numbers:
            facts = self._fresh(_SEARCH_WORK)
            cases = (refute(facts, Suppose(spot, not mine)) for spot in spots)
            found.append(self._best_of(self._proof(facts, (case,), goal) for case in cases if case))
        if self._facts.total is not None:
            facts = self._fresh(_SEARCH_WORK, counting=True)
            found.append(self._best_of(self._chained(facts, [((), list(facts.clues))], goal)))
        if best := min(filter(None, found), key=lambda proof: len(proof.steps), default=None):
            return best
        few = spots[:4]
        spot, facts = min(
            ((spot, self._core(spot, mine, by_numbers, _CORE_WORK // len(few))) for spot in few),
            key=lambda core: len(core[1].clues),
        )
        with suppress(TooHard):
            moves, stuck = chain(facts, facts.clues, goal)
            for depth in range(_DEEPEST + 1):
                case = stuck and refute(stuck, Suppose(spot, not mine), depth)
                if stuck is None or case:
                    proof = self._proof(facts, (*moves, case) if case else moves, goal)
                    if len(proof.steps) <= _MOST_STEPS:
                        return proof
                    break
        numbers = tuple(Number(n, facts.shown[n], *clue) for n, clue in facts.clues.items())
        step = Suppose(spot, mine).step._replace(rule=Rule.TRIED_ALL, numbers=numbers)
        if facts.total is not None:
            step = step._replace(rule=Rule.TRIED_ALL_COUNTING, left=facts.total[1])
        return self.finished([step])

    def _core(self, spot: int, mine: bool, by_numbers: bool, work: int) -> Facts:
        """Cuts the facts down to the numbers that decide the cell."""
        facts, budget = self._fresh(2 * _SEARCH_WORK, not by_numbers), Budget(work, self._job)
        numbers = conflicting(facts.clues, facts.geometry, spot, budget, facts.total, not mine)
        return replace(facts, clues={number: facts.clues[number] for number in sorted(numbers)})


def _finds_safe(step: Inference) -> bool:
    return bool(step.safe)


def _effort(proof: Proof) -> tuple[int, ...]:
    """Ranks a proof. Each further pair of numbers to compare counts for more than any name."""
    pairs = {step.numbers[0].spot for step in proof.steps if len(step.numbers) == 2}
    if proof.pattern in (Pattern.SUPPOSING, Pattern.COUNTING):
        return 0, len(proof.steps) + len(pairs)
    return (
        len(pairs),
        proof.pattern is Pattern.TWO_NUMBERS,
        proof.reduced,
        proof.pattern.rank,
        len(proof.steps),
    )
