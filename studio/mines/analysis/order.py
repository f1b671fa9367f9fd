"""Chooses the order in which a sweep finishes the clues of a group.

A sweep's cost grows exponentially with the number of clues that it has begun but not finished.
"""

from collections.abc import Sequence

from studio.mines.analysis.budget import Budget
from studio.mines.analysis.clues import Clue

# Each clue that is under way multiplies the states by about this much.
_GROWTH = 1.7
_FEW_CLUES = 5
_MOST_STARTS = 24


def finishing_order(
    group: Sequence[Clue], links: list[int], cols: int, budget: Budget
) -> Sequence[int]:
    """Chooses the order in which a sweep finishes the clues, since its cost grows exponentially
    with those that it has begun but not finished.

    `links[i]` has a bit for each clue that shares a cell with clue i, and for i itself.
    """
    size = len(group)
    if size <= _FEW_CLUES:
        return range(size)
    budget.spend(2 * size)
    best = _greedy(links, min(range(size), key=lambda clue: links[clue].bit_count()))
    cost = _cost(links, best)
    # Look for a better order only for as long as that is cheap beside the sweep itself.
    for attempt in range(_MOST_STARTS):
        if cost < 40 * size * (attempt + 1):
            break
        budget.spend(8 * size)
        if attempt == 0:
            order = _greedy(links, best[-1])
        elif attempt == 1:
            order = list(range(size))
        elif attempt == 2 and cols:
            order = sorted(range(size), key=lambda i: max(s % cols for s in group[i][0]))
        else:
            order = _greedy(links, attempt * 7919 % size)
        if (order_cost := _cost(links, order)) < cost:
            best, cost = order, order_cost
    return best


def _greedy(links: list[int], first: int) -> list[int]:
    """Always finishes the clue that begins the fewest others; the oldest wins a tie."""
    order: list[int] = []
    under_way = [first]
    untouched = (1 << len(links)) - 1 - (1 << first)
    while under_way:
        counts = [(links[clue] & untouched).bit_count() for clue in under_way]
        order.append(under_way.pop(counts.index(min(counts))))
        begun = links[order[-1]] & untouched
        if not begun and not under_way:
            begun = untouched & -untouched
        untouched ^= begun
        while begun:
            under_way.append(begun.bit_length() - 1)
            begun ^= 1 << under_way[-1]
    return order


def _cost(links: list[int], order: list[int]) -> float:
    begun, cost = 0, 0.0
    for finished, clue in enumerate(order):
        begun |= links[clue]
        cost += _GROWTH ** min(begun.bit_count() - finished, 500)
    return cost
