"""Puts the children in an order in which a set precedes its subsets, and like sets lie together.

It is a merge sort, since that can be cut into short tasks of equal size.
"""

from studio.common.kernels.layout import LANES, Ints
from studio.common.kernels.lowering import after, compiled, highest_bit, is_above
from studio.flood.solver.kernel.graph import fill
from studio.flood.solver.kernel.state import State, Worker

SORTED_AT_ONCE = 1024


@compiled
def goes_before(s: State, first: int, second: int) -> bool:
    """As large numbers. A beam goes by rank before that, and children to be merged by outlook."""
    if s.width and s.child_ranks[first] != s.child_ranks[second]:
        return s.child_ranks[first] < s.child_ranks[second]
    a, b = after(s.children, first * s.stride), after(s.children, second * s.stride)
    # The farthest regions matter most to a union; otherwise the nearest first is quicker.
    word, end, direction = (s.stride - 1, -1, -1) if s.merging else (0, s.stride, 1)
    while word != end:
        if a[word] != b[word]:
            return is_above(a[word], b[word])
        word += direction
    return s.child_steps[first] < s.child_steps[second]


@compiled
def join_runs(s: State, source: Ints, target: Ints, run: int, at: int, stop: int) -> None:
    """Fills this part of `target`, where each two sorted runs of `source` become one."""
    while at < stop:
        begin = at & (-2 * run)
        middle, end = min(begin + run, s.child_count), min(begin + 2 * run, s.child_count)
        # Bisects for how much of the left run goes before `at`.
        left, most = max(begin, at - (end - middle)), min(at, middle)
        while left < most:
            guess = (left + most) // 2
            if goes_before(s, source[guess], source[middle + at - guess - 1]):
                left = guess + 1
            else:
                most = guess
        right = middle + at - left
        while at < min(end, stop):
            if left == middle or (right < end and goes_before(s, source[right], source[left])):
                target[at] = source[right]
                right += 1
            else:
                target[at] = source[left]
                left += 1
            at += 1


@compiled
def deal_by_rank(s: State, w: Worker, at: int, stop: int) -> None:
    """Quicker for a beam's piece: dealt into piles by rank, it needs only a few insertions."""
    ranks, source, target, places = s.child_ranks, s.order, s.spare_order, w.pending
    best = worst = ranks[source[at]]
    for place in range(at, stop):
        best, worst = min(best, ranks[source[place]]), max(worst, ranks[source[place]])
    shift = highest_bit((worst - best) // (LANES // 2) | 1)
    piles = ((worst - best) >> shift) + 1
    fill(places, piles, 0)
    for place in range(at, stop):
        places[(ranks[source[place]] - best) >> shift] += 1
    total = at
    for pile in range(piles):
        places[pile], total = total, total + places[pile]
    for place in range(at, stop):
        pile = (ranks[source[place]] - best) >> shift
        target[places[pile]] = source[place]
        places[pile] += 1
    for place in range(at + 1, stop):
        child = target[place]
        while place > at and goes_before(s, child, target[place - 1]):
            target[place] = target[place - 1]
            place -= 1
        target[place] = child
    w.work += 200 * (stop - at)


@compiled
def sort_piece(s: State, w: Worker, task: int) -> None:
    """Writes a piece of `spare_order`. The first pass sorts each piece; later ones join runs."""
    at = task * SORTED_AT_ONCE
    stop = min(at + SORTED_AT_ONCE, s.child_count)
    if s.width and s.sorted_run == 1:
        deal_by_rank(s, w, at, stop)
        return
    source, target, run = s.order, s.spare_order, s.sorted_run
    while True:
        join_runs(s, source, target, run, at, stop)
        w.work += 40 * (stop - at)
        run *= 2
        if run >= stop - at:
            break
        source, target = target, source
    for place in range(at, stop):
        s.spare_order[place] = target[place]
