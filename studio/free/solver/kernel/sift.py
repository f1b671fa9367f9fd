"""Keeps the offers that no patch of their color contains, taking the largest first."""

from studio.base.kernels.layout import LANES, WORD, Words
from studio.base.kernels.lowering import after, any_lane, as_words, compiled, repeated
from studio.free.solver.kernel.bounds import has
from studio.free.solver.kernel.state import NONE, RANKS_PER_REGION, State, Worker

_TASK_WORK = 1_000_000


@compiled
def keep(s: State, color: int, row: Words, first: int, second: int) -> None:
    count, patch = s.regions, color * s.room + s.kept[color]
    s.kept[color] += 1
    for word in range(2 * s.words):
        s.rows[2 * s.words * patch + word] = row[word]
    s.parts[2 * patch], s.parts[2 * patch + 1] = first, second
    block, lane, size = after(s.table, patch // LANES * count), patch % LANES, 0
    if lane == 0:
        for region in range(count):
            block[region] = repeated(0)
    for region in range(count):
        held = has(row, region)
        as_words(block)[(region * LANES + lane) // WORD] |= held << lane % WORD
        size += held
    s.latest = patch
    if size == count and (s.target == NONE or s.target == color):
        s.found = patch


@compiled
def is_contained(s: State, w: Worker, color: int, row: Words) -> bool:
    """Asks about six regions at a time, which mostly rule out a whole block."""
    order, size = w.lacking, 0
    for region in range(s.regions):
        order[size] = region
        size += has(row, region)
    for at in range(size, size + 6):
        order[at] = order[0]
    w.work += 2 * s.regions
    first = color * s.room // LANES
    for index in range(first + (s.kept[color] - 1) // LANES, first - 1, -1):
        block, lanes, at = after(s.table, index * s.regions), repeated(-1), 0
        while at < size and any_lane(lanes):
            lanes &= block[order[at]] & block[order[at + 1]] & block[order[at + 2]]
            lanes &= block[order[at + 3]] & block[order[at + 4]] & block[order[at + 5]]
            at += 6
        w.work += 3 * at
        if any_lane(lanes):
            return True
    return False


@compiled
def sift(s: State, w: Worker, color: int) -> None:
    """Does some of one color's offers. Its `top_rank` is NONE once they are all done."""
    lists, until = after(s.first_offer, color * RANKS_PER_REGION * s.regions), w.work + _TASK_WORK
    rank = s.top_rank[color]
    while rank != NONE and w.work < until:
        offer = lists[rank]
        if offer == NONE:
            rank -= 1
        elif not s.allowance[color] or s.kept[color] == s.room:
            s.dropped, lists[rank] = 1, NONE
            if s.kept[color] == s.room:
                s.full = 1
        else:
            lists[rank], row = s.next_offer[offer], after(s.offer_rows, 2 * s.words * offer)
            if not is_contained(s, w, color, row):
                keep(s, color, row, s.offer_parts[2 * offer], s.offer_parts[2 * offer + 1])
                s.allowance[color] -= 1
                w.work += 4 * s.regions
    s.top_rank[color] = rank
