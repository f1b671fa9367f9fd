"""Replaces groups of hopeless children by their unions. If a union fails, so does each member.

Sorted by outlook, the children are the leaves of a binary tree: each two neighbors fork at the
first bit in which they differ, and each fork joins a group. The largest groups whose unions still
rank badly are merged. The choice only affects speed: any union that is not solved is safe.
"""

from studio.base.kernels.layout import LANES, WORD, Ints
from studio.base.kernels.lowering import after, compiled, first_lanes, highest_bit
from studio.flood.solver.kernel.columns import copy_row, has_lane, load_rows, transpose, unite_rows
from studio.flood.solver.kernel.expand import (
    NO_OUTLOOK,
    complete,
    open_window,
    rank_of,
    within_bound,
)
from studio.flood.solver.kernel.state import State, Worker

# In `order`, a child that another stands for.
GONE = -1
RANKS_SAMPLED = 2048


@compiled
def find_threshold(s: State) -> None:
    """Estimates the rank of the best child that is not spared."""
    gap, low, high = s.child_count // RANKS_SAMPLED + 1, 0, 0
    sample, count = s.spare_order, s.child_count // gap
    for at in range(count):
        sample[at] = s.child_ranks[s.order[at * gap]]
        high = max(high, sample[at])
    while low < high:
        guess, as_good = (low + high) // 2, 0
        for at in range(count):
            as_good += sample[at] <= guess
        low, high = (low, guess) if as_good * gap > s.spared else (guess + 1, high)
    s.threshold = low


@compiled
def fork_of(s: State, first: int, second: int) -> int:
    """The highest bit in which two children differ, or -1."""
    a, b = after(s.children, first * s.stride), after(s.children, second * s.stride)
    for word in range(s.stride - 1, -1, -1):
        if a[word] != b[word]:
            return word * WORD + highest_bit(a[word] ^ b[word])
    return -1


@compiled
def form_groups(s: State, w: Worker, children: Ints, count: int) -> None:
    """Forms group i of all that hangs from the fork between child i and the next."""
    words, unfinished = s.words, 0
    for at in range(count):
        first, best = at, children[at]
        row = after(s.children, best * s.stride)
        fork = fork_of(s, best, children[at + 1]) if at + 1 < count else WORD * s.stride
        while unfinished and w.group_fork[w.pending[unfinished - 1]] <= fork:
            unfinished -= 1
            group = w.pending[unfinished]
            union = after(w.unions, group * words)
            unite_rows(union, row, words)
            if s.child_ranks[w.group_best[group]] <= s.child_ranks[best]:
                best = w.group_best[group]
            first, row = w.group_first[group], union
            w.group_last[group], w.group_best[group] = at, best
        copy_row(after(w.unions, at * words), row, words)
        w.group_first[at], w.group_best[at], w.group_fork[at] = first, best, fork
        w.pending[unfinished] = at
        unfinished += 1


@compiled
def merge_block(s: State, w: Worker, task: int) -> None:
    children, count = after(s.order, task * LANES), min(LANES, s.child_count - task * LANES)
    if count < 2:
        return
    form_groups(s, w, children, count)
    load_rows(w.reached, w.unions, count - 1, 1, s.words)
    w.work += 4000 * s.words
    low, high = open_window(s, w)
    # A solved state has no move to make, so the round would fail there for no good reason.
    unsolved = first_lanes(count - 1) & ~complete(s, w.reached, first_lanes(LANES), low)
    left = s.limit - s.depth - 1
    _, steps, shared_rank = within_bound(s, w, unsolved, low, high, left, NO_OUTLOOK)
    transpose(w.tally, 1)
    # Of the groups that may be merged and begin at one child, the last is the largest.
    largest = w.pending
    for at in range(count):
        largest[at] = GONE
    for group in range(count - 1):
        bad_enough = min(s.threshold, s.child_ranks[w.group_best[group]])
        if has_lane(unsolved, group) and rank_of(s, w, group, steps, shared_rank) >= bad_enough:
            largest[w.group_first[group]] = group
    at = 0
    while at < count:
        group = largest[at]
        if group != GONE:
            # The best member lends its step, so the path on show is that of a real state.
            best = children[at] = w.group_best[group]
            union = after(w.unions, group * s.words)
            copy_row(after(s.children, best * s.stride), union, s.words)
            while at < w.group_last[group]:
                at += 1
                children[at] = GONE
        at += 1


@compiled
def close_gaps(s: State) -> None:
    count = 0
    for at in range(s.child_count):
        s.order[count] = s.order[at]
        count += s.order[at] != GONE
    s.child_count = count
