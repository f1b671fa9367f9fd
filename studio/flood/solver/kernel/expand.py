"""Makes every move from a block of states, and keeps the children that are within the bound."""

from studio.common.kernels.layout import LANES, WORD, Lanes
from studio.common.kernels.lowering import (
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
from studio.flood.solver.kernel.bound import (
    NO_OUTLOOK,
    complete,
    open_window,
    play_free_moves,
    rank_of,
    spread,
    within_bound,
)
from studio.flood.solver.kernel.columns import PARTS, load_rows, save_row, transpose
from studio.flood.solver.kernel.state import State, Worker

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
    """Each lane plays its color: R gains the neighbors of its regions of that color.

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
    """Their places depend on the threads' timing; their order, once sorted, does not."""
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
    """Of the children that are solved, the first one's step ends up in `solved_step`."""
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
    outlook_step = left * 3 // 4 if s.merging else NO_OUTLOOK
    hopeful, steps, shared_rank = within_bound(s, w, grew, low, high, left, outlook_step)
    if any_lane(hopeful):
        save_children(s, w, hopeful, first_step, steps, shared_rank)
