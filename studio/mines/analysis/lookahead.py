"""Rates a guess by its safety and by where each number that it could show leaves the player."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from studio.mines.analysis.budget import Budget, TooHard
from studio.mines.analysis.outlook import Outcomes, Outlook
from studio.mines.analysis.tosses import Tosses

_MOST_RATED = 20
_MOST_CONSIDERED = 600
# Of equally safe cells, those with few neighbors are rated first: they prove more.
_PER_NEIGHBOR = 0.002
_TOSS_WEIGHT = 0.9
_EVEN = 0.5


class Lookahead:
    def __init__(self, outlook: Outlook, tosses: Tosses, budget: Budget) -> None:
        self._outlook, self._tosses, self._budget = outlook, tosses, budget
        self._box_of = {
            cell: box[0] for group in outlook.groups for box in group.counts.boxes for cell in box
        }
        self._safest = sorted(outlook.group_of, key=outlook.chance.__getitem__)

    def best(self) -> int | None:
        """The best rated cell, or None if no cell that it rated can show more than one number."""
        best, best_rating = None, 0.0
        with suppress(TooHard):
            for cell, bound in islice(self._candidates(), _MOST_RATED):
                if bound > best_rating and (rating := self._rate(cell)) > best_rating + 1e-12:
                    best, best_rating = cell, rating
        return best

    def _candidates(self) -> Iterator[tuple[int, float]]:
        """The most promising cells first, with bounds on their ratings; of like cells only one."""
        outlook, box_of = self._outlook, self._box_of
        inside, beside = self._tosses.inside, self._tosses.beside
        bounds = {cell: 1 - chance for cell, chance in outlook.chance.items()}
        for cell in inside.keys() | beside.keys():
            bounds[cell] += min(inside[cell] + beside[cell], outlook.chance[cell])
        order = sorted(bounds, key=lambda c: _PER_NEIGHBOR * outlook.neighbor_count[c] - bounds[c])
        seen = set()
        for cell in order[:_MOST_CONSIDERED]:
            boxes = sorted([box_of.get(other, 0) for other in outlook.neighbors(cell)])
            if (kind := (bounds[cell], box_of.get(cell), *boxes)) not in seen:
                seen.add(kind)
                if not self._is_dead(cell, cell):
                    yield cell, bounds[cell]

    def _rate(self, cell: int) -> float:
        outcomes = self._outlook.outcomes(cell, self._budget)
        if len(outcomes.shares) == 1:
            return 0.0
        chance = self._outlook.chance[cell]
        tossed = min(self._tosses.inside[cell], chance) + min(self._tosses.beside[cell], chance)
        worth = 0.0
        for share, (safe, lowest, second) in zip(
            outcomes.shares, self._prospects(cell, outcomes), strict=True
        ):
            worth += share * (
                1 - (0.8 * lowest + 0.2 * second if not safe else 0.2 * lowest * (safe == 1))
            )
        return (1 - chance) * worth + _TOSS_WEIGHT * tossed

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
