"""Makes the patches of the next cost, by recoloring a patch or by joining two."""

from studio.base.kernels.layout import LANES, WORD, Columns, Lanes, Words
from studio.base.kernels.lowering import (
    after,
    any_lane,
    atomic_add,
    atomic_set,
    compiled,
    count_bits,
    first_lanes,
    lowest_bit,
    repeated,
    word_of,
)
from studio.free.solver.kernel.bounds import has, reaching, within_colors, within_radius
from studio.free.solver.kernel.state import (
    BLOCKS_PER_TASK,
    NONE,
    RANKS_PER_REGION,
    State,
    Worker,
)


@compiled
def of_cost(s: State, cost: int, color: int) -> tuple[int, int]:
    """Returns the numbers of the first such patch, and of the one after the last."""
    at, first = cost * s.colors + color, color * s.room
    return first + s.cost_at[at], first + s.cost_at[at + s.colors]


@compiled
def sources(s: State) -> tuple[int, int, int, int]:
    """Returns the range of patches that go in lanes, and the range of those that join them."""
    if s.source < s.colors:
        low, high = of_cost(s, s.cost - 1, s.source)
        return low, high, NONE, NONE + (s.source != s.color)
    cheaper = s.source - s.colors + 1
    low, high = of_cost(s, s.cost - cheaper, s.color)
    first, last = of_cost(s, cheaper, s.color)
    if s.width:
        # Most good games join only cheap patches to a main one.
        most = s.width // (cheaper * cheaper)
        s.dropped |= last - first > most
        last = min(last, first + most)
    if last - first > high - low:
        return first, last, low, high
    return low, high, first, last


@compiled
def tasks_across(low: int, high: int) -> int:
    return ((high - 1) // LANES - low // LANES) // BLOCKS_PER_TASK + 1 if high > low else 0


@compiled
def offer(s: State, w: Worker, first: int, second: int) -> None:
    """Puts the union of two patches, or one patch in the new color, on its list for sifting."""
    words, own, index = s.words, after(s.rows, 2 * s.words * first), atomic_add(s.offered, 1)
    row = after(s.offer_rows, 2 * words * index)
    for word in range(2 * words):
        row[word] = own[word] | w.joined[word]
    for word in range(words):
        gained = own[words + word] & s.of_color[s.color * words + word] & ~row[word]
        row[word] |= gained
        while gained:
            near = after(s.near, (word * WORD + lowest_bit(gained)) * words)
            for each in range(words):
                row[words + each] |= near[each]
            gained &= gained - 1
    rank = 0
    for word in range(words):
        rank += count_bits(row[word]) + 2 * count_bits(row[words + word])
    s.offer_parts[2 * index], s.offer_parts[2 * index + 1] = first, second
    head = after(s.first_offer, s.color * RANKS_PER_REGION * s.regions + rank)
    s.next_offer[index] = atomic_set(head, index)
    w.work += 90


@compiled
def join_with(s: State, w: Worker, patch: int) -> None:
    for word in range(2 * s.words):
        w.joined[word] = 0 if patch == NONE else s.rows[2 * s.words * patch + word]
    count = w.lacking_at[0] = 0
    for color in range(s.colors):
        for region in range(s.color_at[color], s.color_at[color + 1]):
            w.lacking[count] = region
            count += 1 - has(w.joined, region)
        w.lacking_at[color + 1] = count
    w.work += 3 * s.regions


@compiled
def recolor(s: State, w: Worker, block: Columns) -> Columns:
    for region in range(s.regions):
        w.recolored[region] = block[region]
    for region in range(s.color_at[s.color], s.color_at[s.color + 1]):
        w.recolored[region] = reaching(s, block, region)
    return w.recolored


@compiled
def holding_any(s: State, block: Columns, row: Words) -> Lanes:
    lanes = repeated(0)
    for word in range(s.words):
        bits = row[word]
        while bits:
            lanes |= block[word * WORD + lowest_bit(bits)]
            bits &= bits - 1
    return lanes


@compiled
def grow(s: State, w: Worker, task: int) -> None:
    low, high, first, _ = sources(s)
    across = tasks_across(low, high)
    joined, start = first + task // across, (low // LANES + task % across * BLOCKS_PER_TASK) * LANES
    if low == first and not s.width:
        # Two patches of one cost need meet only once.
        low = joined + 1
    join_with(s, w, joined)
    for base in range(max(start, low & -LANES), min(start + BLOCKS_PER_TASK * LANES, high), LANES):
        block = after(s.table, base // LANES * s.regions)
        lanes = first_lanes(min(high - base, LANES))
        if low > base:
            lanes &= ~first_lanes(low - base)
        w.nodes += min(high, base + LANES) - max(low, base)
        if joined == NONE:
            block = recolor(s, w, block)
        lanes = within_colors(s, w, block, lanes)
        if any_lane(lanes) and joined != NONE:
            lanes &= holding_any(s, block, after(w.joined, s.words))
        if any_lane(lanes):
            lanes = within_radius(s, w, block, lanes)
        for word in range(LANES // WORD):
            bits = word_of(lanes, word)
            while bits:
                offer(s, w, base + word * WORD + lowest_bit(bits), joined)
                bits &= bits - 1
