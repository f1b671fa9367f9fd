"""Searches for the guess that wins the most layouts of an ending or a pocket.

A set of layouts is an integer with a bit for each, so a number splits it by ANDs.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter

import numpy as np

from studio.board.geometry import Geometry
from studio.mines.logic.budget import Budget
from studio.mines.logic.clues import Clue, cells_under
from studio.mines.logic.forecast import Forecast
from studio.mines.logic.sweep import Sweep

# The layouts in which a cell is safe, and the same split by the number that it shows.
Choice = tuple[int, list[int]]
_LARGEST_POCKET = 200


def all_layouts(
    groups: Sequence[Sequence[Clue]], cells: Sequence[int], total: int, budget: Budget
) -> list[int]:
    """Lists every way to put `total` mines in the cells; bit i stands for `cells[i]`."""
    bits = {cell: 1 << index for index, cell in enumerate(cells)}
    clued = cells_under(clue for group in groups for clue in group)
    free = [bit for cell, bit in bits.items() if cell not in clued]
    parts = [Sweep(group, budget).layouts(bits) for group in groups]
    # fitting[i]: the mines that the free cells and the parts before the i-th can hold together.
    fitting = [set(range(len(free) + 1))]
    for part in parts:
        fitting.append({a + b for a in set(map(int.bit_count, part)) for b in fitting[-1]})
    begun = [0]
    for part, rest in zip(reversed(parts), reversed(fitting[:-1]), strict=True):
        budget.spend(1 + len(begun) * len(part) // 10)
        begun = [a | b for a in begun for b in part if total - (a | b).bit_count() in rest]
    return [a | sum(b) for a in begun for b in combinations(free, total - a.bit_count())]


class Endgame:
    """An exact search for the best guess. `cells` must include all their undecided neighbors."""

    def __init__(
        self, geometry: Geometry, cells: Sequence[int], layouts: Sequence[int], budget: Budget
    ) -> None:
        budget.spend(100 + len(layouts) * len(cells) // 40)
        self._budget = budget
        self.layouts = len(layouts)
        self._step_cost = 1 + len(layouts) / 2500
        self._choices = dict(zip(cells, _choices(geometry, cells, layouts), strict=True))
        # The wins in a set of layouts, and whether that is exact or only an upper bound.
        self._known: dict[int, tuple[int, bool]] = {}

    def improvements(self, favorite: int | None = None) -> Iterator[tuple[int, int]]:
        """Yields ever better cells with the layouts that they win, `favorite` first."""
        safest = sorted(self._choices, key=lambda cell: -self._choices[cell][0].bit_count())
        # A cell that can show only one number teaches nothing, so it may as well wait.
        telling = [cell for cell in safest if len(self._choices[cell][1]) > 1]
        if not telling:
            yield safest[0], 1
        choices = [self._choices[cell] for cell in telling]
        best = 0
        for cell in sorted(telling, key=lambda cell: cell != favorite):
            if (wins := self._total(self._choices[cell][1], choices, best)) > best:
                best = wins
                yield cell, wins

    def wins_after(self, cell: int, budget: Budget) -> int:
        """Counts the layouts that perfect play wins if it opens this cell first."""
        self._budget = budget
        return self._total(self._choices[cell][1], list(self._choices.values()), 0)

    def _total(self, parts: list[int], choices: list[Choice], to_beat: int) -> int:
        """Counts the wins in all the parts, or gives a bound that is at most `to_beat`."""
        sized = sorted([(part.bit_count(), part) for part in parts], reverse=True)
        bound = sum(map(itemgetter(0), sized))
        for size, part in sized:
            if size == 1 or bound <= to_beat:
                break
            bound -= size
            bound += self._wins(part, size, choices, to_beat - bound)
        return bound

    def _wins(self, layouts: int, size: int, choices: list[Choice], to_beat: int) -> int:
        if (known := self._known.get(layouts)) and (known[1] or known[0] <= to_beat):
            return known[0]
        self._budget.spend(int(6 + len(choices) * self._step_cost / 2))
        parts, risky = [layouts], []
        for choice in choices:
            safe = choice[0] & layouts
            if safe == layouts:
                if len(parts) < size:
                    parts = [piece for part in parts for n in choice[1] if (piece := part & n)]
            elif safe:
                risky.append((safe.bit_count(), safe, choice))
        if len(parts) > 1:
            wins = self._total(parts, [choice for _, _, choice in risky], to_beat)
        else:
            wins = self._best_guess(risky, to_beat)
        self._known[layouts] = wins, wins > to_beat
        return wins

    def _best_guess(self, risky: list[tuple[int, int, Choice]], to_beat: int) -> int:
        risky.sort(key=itemgetter(0), reverse=True)
        choices = [choice for count, _, choice in risky if count > 1]
        best = max(to_beat, 1)
        for count, safe, choice in risky:
            if count <= best:
                break
            self._budget.spend(3)
            parts = [part for number in choice[1] if (part := safe & number)]
            if len(parts) > 1:
                best = max(best, self._total(parts, choices, best))
            else:
                choices = [other for other in choices if other is not choice]
        return best


def _choices(geometry: Geometry, cells: Sequence[int], layouts: Sequence[int]) -> list[Choice]:
    length = (len(cells) + 7) // 8
    packed = np.frombuffer(b"".join([n.to_bytes(length, "little") for n in layouts]), np.uint8)
    mined = np.unpackbits(packed.reshape(-1, length), axis=1, bitorder="little").T
    rows = [int.from_bytes(row.tobytes(), "little") for row in np.packbits(mined, 1, "little")]
    mine_in = dict(zip(cells, rows, strict=False))
    choices = []
    for cell in cells:
        safe = (1 << len(layouts)) - 1 - mine_in[cell]
        by_number = [safe]
        for other in geometry.touching.table[cell].tolist():
            if mines := mine_in.get(other):
                same, more = [*by_number, 0], [0, *by_number]
                by_number = [a & ~mines | b & mines for a, b in zip(same, more, strict=True)]
        choices.append((safe, [part for part in by_number if part]))
    return choices


def sealed_guess(forecast: Forecast, budget: Budget) -> int | None:
    """Finds the best cell of a group that nothing elsewhere can shed light on, if there is one."""
    for group in forecast.groups:
        ways = group.table[0]
        if len(ways) > 1 or ways[0] > _LARGEST_POCKET:
            continue
        cells = sorted(group.cells)
        rim = set().union(*map(forecast.neighbors, cells)).difference(cells)
        if rim and ways[0] != 2:
            continue
        layouts = all_layouts([group.clues], cells, group.fewest, budget)
        if not rim:
            return list(Endgame(forecast.geometry, cells, layouts, budget).improvements())[-1][0]
        one, other = ({c for i, c in enumerate(cells) if layout >> i & 1} for layout in layouts)
        if all(len(near & one) == len(near & other) for near in map(forecast.neighbors, rim)):
            return cells[0]
    return None
