"""Makes every move from a block of states, and keeps the children that are within the bound.

Free moves, the bound and the rank are worked out for LANES states at once. A state is its reached
set R: the flooded regions and the frontier. Work is kept to a window of regions, `low` to `high`:
below it every lane has everything, and above it no lane has anything. The bits that pad a row to
whole words stay 0.
"""

from studio.base.kernels.layout import LANES, WORD, Columns, Lanes
from studio.base.kernels.lowering import (
    after,
    any_lane,
    as_words,
    atomic_add,
    atomic_get,
    atomic_min,
    compiled,
    count_bits,
    first_lanes,
    lowest_bit,
    repeated,
    word_of,
)
from studio.flood.solver.kernel.columns import (
    PARTS,
    add_bits,
    copy_columns,
    lane_words,
    load_rows,
    save_row,
    tally_missing,
    transpose,
)
from studio.flood.solver.kernel.state import State, Worker

# A lane's word of the tally holds two sums.
HALF = WORD // 2
WORST_RANK = 2**31 - 1
NO_OUTLOOK = -1


@compiled
def open_window(s: State, w: Worker) -> tuple[int, int]:
    """Readies the lanes that were just loaded, and returns their window."""
    for color in range(s.colors):
        w.finished[color] = repeated(0)
    for bit in range(WORD):
        w.tally[bit] = repeated(0)
    low, high = 0, s.regions
    while low < high and not any_lane(~w.reached[low]):
        low += 1
    while not any_lane(w.reached[high - 1]):
        high -= 1
    return low, high


@compiled
def play_free_moves(s: State, w: Worker, reached: Columns, low: int, high: int) -> int:
    """Plays each color that lies wholly inside R, until none is left. Returns the new `high`.

    Such a color needs one more move whatever happens, and making it now only enlarges R.
    """
    members, borders, finished = s.members, s.borders, w.finished
    color = unchanged = 0
    while unchanged < s.colors:
        whole = ~finished[color]
        # The farthest regions come first, and mostly settle it.
        at, last = s.members_at[color], s.members_at[color + 1] - 1
        while at <= last and members[at] >= low and any_lane(whole):
            whole &= reached[members[at]] & reached[members[min(at + 1, last)]]
            whole &= reached[members[min(at + 2, last)]] & reached[members[min(at + 3, last)]]
            at += 4
        unchanged += 1
        if any_lane(whole):
            finished[color] |= whole
            at, end = s.borders_at[color], s.borders_at[color + 1]
            while at < end and borders[at] >= low:
                reached[borders[at]] |= whole
                at += 1
            high, unchanged = s.regions, 1
        color = color + 1 if color + 1 < s.colors else 0
    return high


@compiled
def spread(s: State, w: Worker, target: Columns, source: Columns, low: int, high: int) -> None:
    """Gives each region of the window the lanes that have it or a neighbor in `source`."""
    neighbors, neighbors_at = s.neighbors, s.neighbors_at
    link = neighbors_at[low]
    for region in range(low, high):
        lanes, end = source[region], neighbors_at[region + 1]
        while link < end:
            lanes |= source[neighbors[link]]
            link += 1
        target[region] = lanes
    w.work += 12 * (high - low)


@compiled
def complete(s: State, reached: Columns, lanes: Lanes, low: int) -> Lanes:
    region = s.regions - 1
    while region >= low and any_lane(lanes):
        lanes &= reached[region]
        region -= 1
    return lanes


@compiled
def tally_step(s: State, w: Worker, ahead: Columns, low: int, high: int) -> int:
    """Adds the regions that each lane lacks to its first sum, and that sum to its second.

    Returns how many more all lanes lack, beyond those counted.
    """
    end, tally, carry = (high + 7) & -8, w.tally, repeated(0)
    tally_missing(tally, ahead, low & -8, end)
    for bit in range(HALF if s.merging else 0):
        tally[HALF + bit], carry = add_bits(tally[HALF + bit], tally[bit], carry)
    return s.regions - end


@compiled
def within_bound(
    s: State, w: Worker, lanes: Lanes, low: int, high: int, most: int, outlook_step: int
) -> tuple[Lanes, int, int]:
    """Which of the lanes reach everything in `most` steps that each play all colors at once.

    Such a step gains all that any move could, so the other lanes cannot be solved in time.
    Also returns the steps taken, and the part of the rank that all lanes share.
    """
    ahead, further = w.ahead, w.further
    for color in range(s.colors):
        w.finished[color] |= ~lanes
    for region in range(WORD * s.words):
        ahead[region] = further[region] = w.reached[region]
    steps = shared_rank = 0
    done = complete(s, ahead, lanes, low)
    while steps < most and any_lane(lanes & ~done):
        if steps == outlook_step:
            copy_columns(w.outlook, ahead, s.words)
        if s.width or s.merging:
            shared_rank += tally_step(s, w, ahead, low, high) * (steps + 1 if s.merging else 1)
        while not any_lane(lanes & ~ahead[low]):
            further[low] = ahead[low]
            low += 1
        high = s.horizon[high]
        spread(s, w, further, ahead, low, high)
        ahead, further = further, ahead
        high = play_free_moves(s, w, ahead, low, high)
        done = complete(s, ahead, lanes, low)
        steps += 1
    if steps <= outlook_step:
        copy_columns(w.outlook, ahead, s.words)
    return done, steps, shared_rank


@compiled
def rank_of(s: State, w: Worker, lane: int, steps: int, shared_rank: int) -> int:
    """The regions still missing, summed over the steps of the bound: lower is more promising.

    For merging, the nth step counts n times. The tally must have been transposed.
    """
    sums = lane_words(w.tally, lane)[0]
    rank = sums & (1 << HALF) - 1
    if s.merging:
        rank = (steps + 1) * rank - (sums >> HALF)
    return max(0, min(rank + shared_rank, WORST_RANK))


NOT_SOLVED = 2**62


@compiled
def make_root(s: State, w: Worker) -> None:
    """Puts the first state on the stack and finds its bound. Lane i will play color i % colors."""
    for color in range(s.colors):
        s.playing[color] = repeated(0)
    for lane in range(LANES if s.colors else 0):
        as_words(s.playing)[lane % s.colors * PARTS + lane // WORD] |= 1 << lane % WORD
    for region in range(WORD * s.words):
        w.reached[region] = repeated(-1 if region < s.horizon[1] else 0)
    high = play_free_moves(s, w, w.reached, 0, open_window(s, w)[1])
    s.root_bound = within_bound(s, w, repeated(-1), 0, high, s.regions, NO_OUTLOOK)[1]
    transpose(w.reached, s.words)
    save_row(s.stack, w.reached, 0, s.words)


@compiled
def play_moves(s: State, w: Worker, low: int, high: int) -> Lanes:
    """Plays each lane's color: R gains the neighbors of its regions of that color.

    Returns the lanes in which R grew. A move that leaves R as it is can be left out of any
    solution.
    """
    reached, chosen, wider = w.reached, w.ahead, w.further
    for region in range(s.horizon[high]):
        chosen[region] = reached[region] & s.playing[s.color_of[region]]
    spread(s, w, wider, chosen, low, high)
    grew = repeated(0)
    for region in range(low, high):
        grew |= wider[region] & ~reached[region]
        reached[region] |= wider[region]
    return grew


@compiled
def save_children(
    s: State, w: Worker, lanes: Lanes, first_step: int, steps: int, shared_rank: int
) -> None:
    """Stores the children, at places that depend on timing. Their order, once sorted, does not."""
    ranked, count = s.width or s.merging, 0
    transpose(w.reached, s.words)
    transpose(w.tally, 1 if ranked else 0)
    transpose(w.outlook, s.stride - s.words)
    for part in range(PARTS):
        count += count_bits(word_of(lanes, part))
    child = atomic_add(s.children_made, count)
    for part in range(PARTS):
        bits = word_of(lanes, part)
        while bits:
            lane = part * WORD + lowest_bit(bits)
            bits &= bits - 1
            row = after(s.children, child * s.stride)
            save_row(row, w.reached, lane, s.words)
            save_row(after(row, s.words), w.outlook, lane, s.stride - s.words)
            s.order[child], s.child_steps[child] = child, first_step + lane
            s.child_ranks[child] = rank_of(s, w, lane, steps, shared_rank) if ranked else 0
            child += 1


@compiled
def expand_block(s: State, w: Worker, task: int) -> None:
    """Expands a block of parents, and leaves the first solved child's step in `solved_step`."""
    per_block = LANES // s.colors
    first, parents = s.expanded[s.depth] + task * per_block, s.wave - task * per_block
    parents, first_step = min(parents, per_block), first * s.colors
    if atomic_get(s.solved_step) < first_step:
        return
    rows = after(s.stack, (s.first_row[s.depth] + first) * s.words)
    load_rows(w.reached, rows, parents, s.colors, s.words)
    w.work += 4000 * s.words
    low, high = open_window(s, w)
    high = s.horizon[high]
    grew = play_moves(s, w, low, high) & first_lanes(parents * s.colors)
    high = play_free_moves(s, w, w.reached, low, high)
    solved = complete(s, w.reached, grew, low)
    for part in range(PARTS):
        if word_of(solved, part):
            atomic_min(s.solved_step, first_step + part * WORD + lowest_bit(word_of(solved, part)))
            return
    left = s.limit - s.depth - 1
    # States that look alike this late in the bound lose least by being merged.
    outlook_step = left * 11 // 16 if s.merging else NO_OUTLOOK
    hopeful, steps, shared_rank = within_bound(s, w, grew, low, high, left, outlook_step)
    if any_lane(hopeful):
        save_children(s, w, hopeful, first_step, steps, shared_rank)
