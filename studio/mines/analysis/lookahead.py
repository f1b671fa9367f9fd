"""Rates a guess by its safety and by where each number that it could show leaves the player."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import log

from studio.mines.analysis.budget import Budget, TooHard
from studio.mines.analysis.outlook import Outcomes, Outlook
from studio.mines.analysis.tosses import Tosses

_MOST_RATED = 20
_MOST_CONSIDERED = 300
# No risk counts as more than this, as a worse cell would not be chosen.
_EVEN = 0.5

# What each thing adds to or takes from the chance of winning, relative to the position's. The
# values come from a regression over games that chose at random among the best rated cells.
_PER_NEIGHBOR = 0.0035
_PER_SURPRISE = 0.026
_PER_STALL = 0.052
_PER_RISK_NEXT = 0.52
_PER_RISK_LATER = 0.455
_PER_TOSS = 0.65


class Lookahead:
    def __init__(self, outlook: Outlook, tosses: Tosses, budget: Budget) -> None:
        self._outlook, self._tosses, self._budget = outlook, tosses, budget
        self._box_of = {
            cell: box[0] for group in outlook.groups for box in group.counts.boxes for cell in box
        }
        self._safest = sorted(outlook.group_of, key=outlook.chance.__getitem__)
        self._best_rating = 0.0

    def best(self) -> int | None:
        """The best rated cell, or None if no cell that it rated can show more than one number."""
        best = None
        with suppress(TooHard):
            for cell in islice(self._candidates(), _MOST_RATED):
                if (rating := self._rate(cell)) > self._best_rating + 1e-12:
                    best, self._best_rating = cell, rating
        return best

    def _candidates(self) -> Iterator[int]:
        """The most promising cells first, while they have a hope of being best; no two alike."""
        outlook, box_of = self._outlook, self._box_of
        inside, beside = self._tosses.inside, self._tosses.beside
        bounds = {cell: 1 - chance for cell, chance in outlook.chance.items()}
        for cell in inside.keys() | beside.keys():
            bounds[cell] += min(inside[cell] + beside[cell], outlook.chance[cell])
        for cell, count in outlook.neighbor_count.items():
            bounds[cell] -= _PER_NEIGHBOR * count
        seen = set()
        for cell in sorted(bounds, key=bounds.__getitem__, reverse=True)[:_MOST_CONSIDERED]:
            if bounds[cell] <= self._best_rating:
                return
            boxes = sorted([box_of.get(other, 0) for other in outlook.neighbors(cell)])
            if (kind := (bounds[cell], box_of.get(cell), *boxes)) not in seen:
                seen.add(kind)
                if not self._is_dead(cell, cell):
                    yield cell

    def _rate(self, cell: int) -> float:
        outcomes = self._outlook.outcomes(cell, self._budget)
        if len(outcomes.shares) < 2:
            return 0.0
        worth = 1 - _PER_NEIGHBOR * self._outlook.neighbor_count[cell]
        prospects = self._prospects(cell, outcomes)
        for share, (safe, lowest, second) in zip(outcomes.shares, prospects, strict=True):
            if safe:
                setback = (_PER_STALL + _PER_RISK_LATER * lowest) / safe
            else:
                setback = _PER_STALL + _PER_RISK_NEXT * (lowest + second)
            worth -= share * (setback + _PER_SURPRISE * log(share))
        chance = self._outlook.chance[cell]
        tossed = min(self._tosses.inside[cell], chance) + min(self._tosses.beside[cell], chance)
        return (1 - chance) * worth + _PER_TOSS * tossed

    def _prospects(self, cell: int, outcomes: Outcomes) -> Iterator[tuple[int, float, float]]:
        """Under each number: the useful cells proven safe, and the two lowest risks left."""
        outlook = self._outlook
        elsewhere = (
            outlook.chance[other]
            for other in self._safest
            if outlook.group_of[other] not in outcomes.touched and not self._is_dead(other, other)
        )
        unchanged = [*islice(elsewhere, 2), _EVEN, _EVEN]
        useful: dict[int, int] = {}
        for chances, free_chance in zip(outcomes.chances, outcomes.free_chances, strict=True):
            safe = 0 if free_chance else outcomes.free
            risks = [free_chance] * min(outcomes.free, 2) if free_chance else []
            risks = sorted(risks + unchanged)[:2]
            for index, chance in enumerate(chances):
                if chance < risks[1]:
                    if index not in useful:
                        box = outcomes.boxes[index]
                        useful[index] = sum([not self._is_dead(other, cell) for other in box])
                    if chance:
                        risks = sorted(risks + [chance] * useful[index])[:2]
                    else:
                        safe += useful[index]
            yield safe, risks[0], risks[1]

    def _is_dead(self, cell: int, opened: int) -> bool:
        """Whether it is plain what number the cell would show, once `opened` is safe too."""
        outlook = self._outlook
        near = outlook.neighbors(cell) - {opened}
        if not near:
            return True
        return cell in outlook.group_of and any(
            near <= cells and cells - near <= {cell, opened}
            for cells, _ in outlook.groups[outlook.group_of[cell]].clues
        )
