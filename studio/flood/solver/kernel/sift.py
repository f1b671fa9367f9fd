"""Dominance: sorts the children at one depth, and drops those that an earlier one contains.

Whatever moves solve R also solve a superset of R, so the smaller set can never do better. In the
order, a set precedes its subsets and like sets lie together. It comes from a merge sort, since that
can be cut into short tasks of equal size.

Children are then sifted in waves. A wave is laid on the stack after the states kept so far,
transposed into the table, tested against all that lies before it there, and then closed up.
"""

from studio.base.kernels.layout import LANES, WORD, Lanes
from studio.base.kernels.lowering import (
    after,
    any_lane,
    compiled,
    first_lanes,
    highest_bit,
    is_above,
    lowest_bit,
    repeated,
)
from studio.flood.solver.kernel.columns import copy_row, load_rows
from studio.flood.solver.kernel.graph import fill
from studio.flood.solver.kernel.merge import GONE
from studio.flood.solver.kernel.state import Rows, State, Worker

SORTED_AT_ONCE = 1024


# A child's code tells how near it is to the child before it: the words in which the two agree, and
# the top bits of its next. Of two that follow the same child, the greater code goes first.
UNKNOWN, CODE_BITS = 0, 48


@compiled
def compare(s: State, first: int, second: int, agreed: int) -> int:
    """Compares rows as large numbers; first by rank in a beam, and by outlook when merging.

    Returns the code of `second` if it goes last, and else the inverted code of `first`.
    """
    if s.width and s.child_ranks[first] != s.child_ranks[second]:
        return UNKNOWN if s.child_ranks[first] < s.child_ranks[second] else ~UNKNOWN
    a, b = after(s.children, first * s.stride), after(s.children, second * s.stride)
    # The farthest regions matter most to a union; otherwise the nearest first is quicker.
    begin, direction = (s.stride - 1, -1) if s.merging else (0, 1)
    for count in range(agreed, s.stride):
        x, y = a[begin + direction * count], b[begin + direction * count]
        if x != y:
            later = y if is_above(x, y) else x
            code = count + 1 << CODE_BITS | later >> WORD - CODE_BITS & (1 << CODE_BITS) - 1
            return code if is_above(x, y) else ~code
    code = s.stride + 1 << CODE_BITS
    return code if s.child_steps[first] < s.child_steps[second] else ~code


@compiled
def join_runs(s: State, swapped: int, run: int, at: int, stop: int) -> None:
    """Fills this part of the other order, where each two sorted runs of the one become one."""
    source, target = (s.spare_order, s.order) if swapped else (s.order, s.spare_order)
    codes, new_codes = (s.spare_codes, s.codes) if swapped else (s.codes, s.spare_codes)
    while at < stop:
        begin = at & (-2 * run)
        middle, end = min(begin + run, s.child_count), min(begin + 2 * run, s.child_count)
        # Bisects for how much of the left run goes before `at`.
        left, most = max(begin, at - (end - middle)), min(at, middle)
        while left < most:
            guess = (left + most) // 2
            if compare(s, source[guess], source[middle + at - guess - 1], 0) >= 0:
                left = guess + 1
            else:
                most = guess
        right, ours, theirs = middle + at - left, UNKNOWN, UNKNOWN
        while at < min(end, stop):
            takes_left = right == end or (left < middle and ours > theirs)
            if left < middle and right < end and (ours == theirs or not ours or not theirs):
                agreed = max((min(ours, theirs) >> CODE_BITS) - 1, 0)
                code = compare(s, source[left], source[right], agreed)
                takes_left = code >= 0
                ours, theirs = (ours, code) if takes_left else (~code, theirs)
            if takes_left:
                target[at], new_codes[at] = source[left], ours
                left += 1
                ours = codes[left]
            else:
                target[at], new_codes[at] = source[right], theirs
                right += 1
                theirs = codes[right]
            at += 1


@compiled
def deal_by_rank(s: State, w: Worker, at: int, stop: int) -> None:
    """Deals a beam's piece into piles by rank, after which it needs only a few insertions."""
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
        target[places[pile]], s.spare_codes[place] = source[place], UNKNOWN
        places[pile] += 1
    for place in range(at + 1, stop):
        child = target[place]
        while place > at and compare(s, child, target[place - 1], 0) >= 0:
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
    swapped, run = 0, s.sorted_run
    while True:
        join_runs(s, swapped, run, at, stop)
        w.work += 40 * (stop - at)
        run *= 2
        if run >= stop - at:
            break
        swapped ^= 1
    for place in range(at, stop if swapped else at):
        s.spare_order[place], s.spare_codes[place] = s.order[place], s.codes[place]


LONGEST_WAVE = 256 * LANES
# Sorted by outlook, nearly every set that contains another lies just before it.
BLOCKS_SIFTED_WHEN_MERGING = 2
# In a beam it mostly has a rank nearby, and a look at all would take the square of the width.
BLOCKS_SIFTED_IN_A_BEAM = 8


@compiled
def new_row(s: State, place: int) -> Rows:
    """A row of the batch being made."""
    return after(s.stack, (s.first_row[s.depth + 1] + place) * s.words)


@compiled
def plan_wave(s: State) -> int:
    """Returns where it ends. Short waves keep dominated states out of the table; after merging
    few are left, and a long wave gives the threads more to share."""
    kept = s.batch_size[s.depth + 1]
    wanted = LONGEST_WAVE if s.merging else min(max(LANES // 2, kept // 4), LONGEST_WAVE)
    s.wave = min(((kept + wanted + LANES - 1) & -LANES) - kept, s.child_count - s.sifted)
    return kept + s.wave


@compiled
def tabulate_block(s: State, w: Worker, task: int) -> None:
    words, block, kept = s.words, s.closed_blocks + task, s.batch_size[s.depth + 1]
    count, rows = min(LANES, kept + s.wave - block * LANES), new_row(s, block * LANES)
    for place in range(max(kept, block * LANES), block * LANES + count):
        child = s.order[s.sifted + place - kept]
        copy_row(new_row(s, place), after(s.children, child * s.stride), words)
    load_rows(after(s.table, block * words * WORD), rows, count, 1, words)
    w.work += 400 * count


@compiled
def block_covers(s: State, block: int, lanes: Lanes, row: Rows) -> bool:
    """Whether one of these lanes of a block contains the row. One AND tests a region in all."""
    # The farthest regions are the rarest.
    for word in range(s.words - 1, -1, -1):
        columns = after(s.table, (block * s.words + word) * WORD)
        bits = row[word]
        while bits:
            # Regions far apart rule out more lanes together than two that lie side by side.
            top = highest_bit(bits)
            lanes &= columns[top] & columns[lowest_bit(bits)]
            bits &= (bits - 1) & ~(1 << top)
            if not any_lane(lanes):
                return False
    return True


@compiled
def sift_block(s: State, w: Worker, task: int) -> None:
    """Looks at the block's own earlier lanes, then at earlier blocks, the nearest first."""
    words, kept = s.words, s.batch_size[s.depth + 1]
    # The last blocks take longest, so they are handed out first.
    block = kept // LANES + s.tasks - 1 - task
    first, rows = block * LANES, new_row(s, block * LANES)
    children, alive, count = after(s.order, s.sifted + first - kept), w.pending, 0
    for lane in range(max(kept - first, 0), min(LANES, kept + s.wave - first)):
        if lane > 0 and block_covers(s, block, first_lanes(lane), after(rows, lane * words)):
            children[lane] = GONE
        else:
            alive[count] = lane
            count += 1
    reach = BLOCKS_SIFTED_IN_A_BEAM if s.width else block
    reach = BLOCKS_SIFTED_WHEN_MERGING if s.merging else reach
    for rival in range(block - 1, max(block - reach, 0) - 1, -1):
        w.work += 50 * count
        before, count = count, 0
        for at in range(before):
            row = after(rows, alive[at] * words)
            if block_covers(s, rival, repeated(-1), row):
                children[alive[at]] = GONE
            else:
                alive[count] = alive[at]
                count += 1


@compiled
def close_wave(s: State) -> None:
    depth = s.depth + 1
    kept = before = s.batch_size[depth]
    children = after(s.order, s.sifted)
    s.sifted += s.wave
    for at in range(s.wave):
        if children[at] == GONE:
            continue
        if s.width and kept == s.width:
            s.dropped, s.sifted = 1, s.child_count
            break
        copy_row(new_row(s, kept), new_row(s, before + at), s.words)
        s.steps[s.first_step[depth] + kept] = s.child_steps[children[at]]
        kept += 1
    # The blocks in which rows have moved are transposed again for the next wave.
    s.batch_size[depth], s.closed_blocks = kept, before // LANES
