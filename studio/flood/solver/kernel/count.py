"""Finds every flooded set that lies on a best solution, and the moves between them.

It goes depth first over real moves, since free moves and dominance would drop solutions. They
still tell which sets fail: one whose reached set lies inside that of a failure needs no look.
"""

from studio.base.kernels.layout import LANES, WORD, Columns
from studio.base.kernels.lowering import (
    after,
    any_lane,
    as_words,
    compiled,
    count_bits,
    highest_bit,
    lowest_bit,
    repeated,
    word_of,
)
from studio.flood.solver.kernel.columns import PARTS, copy_row, is_subset, unite_rows
from studio.flood.solver.kernel.graph import fill
from studio.flood.solver.kernel.state import Census, Rows, Stage, State, Worker

# In place of a set's number, for a move that is in no best solution.
NOWHERE = 0
_MIXER = 0x2545F4914F6CDD1D


@compiled
def add_region(row: Rows, region: int) -> None:
    row[region >> 6] |= 1 << (region & WORD - 1)


@compiled
def add_neighbors(s: State, c: Census, row: Rows, regions: Rows) -> None:
    """Adds the neighbors of these regions to another row."""
    for first in range(0, s.words, PARTS):
        found, near = repeated(0), after(c.near, first // PARTS * s.regions)
        for word in range(s.words):
            bits = regions[word]
            while bits:
                found |= near[word * WORD + lowest_bit(bits)]
                bits &= bits - 1
        for part in range(min(PARTS, s.words - first)):
            row[first + part] |= word_of(found, part)


@compiled
def flooded_at(s: State, c: Census, depth: int) -> Rows:
    """A set of the path. The word after it holds its depth, and then comes its reached set."""
    return after(c.path, depth * (2 * s.words + 1))


@compiled
def end_colors(s: State, c: Census, ended: int) -> int:
    """Plays the free moves on `c.ahead`, and returns the colors that have ended, as bits."""
    color = unchanged = 0
    while unchanged < s.colors:
        unchanged += 1
        if not ended >> color & 1 and is_subset(
            after(c.members, color * s.words), c.ahead, s.words
        ):
            unite_rows(c.ahead, after(c.borders, color * s.words), s.words)
            ended, unchanged = ended | 1 << color, 1
        color = color + 1 if color + 1 < s.colors else 0
    return ended


@compiled
def look_ahead(s: State, c: Census, depth: int) -> int:
    copy_row(c.ahead, after(flooded_at(s, c, depth), s.words + 1), s.words)
    return end_colors(s, c, 0)


@compiled
def block_at(s: State, c: Census, block: int) -> Columns:
    return after(c.failures, block * s.regions)


@compiled
def inside_a_failure(s: State, c: Census, left: int) -> bool:
    block = c.last_block[left]
    while block >= 0:
        columns, lanes, word = block_at(s, c, block), repeated(-1), s.words
        # The farthest regions are the rarest.
        while word and any_lane(lanes):
            word -= 1
            bits = c.ahead[word]
            while bits and any_lane(lanes):
                top = highest_bit(bits)
                lanes &= columns[word * WORD + top] & columns[word * WORD + lowest_bit(bits)]
                bits &= (bits - 1) & ~(1 << top)
        if any_lane(lanes):
            return True
        block = c.earlier_block[block]
    return False


@compiled
def note_failure(s: State, c: Census, left: int) -> None:
    lane = c.failed[left] % LANES
    if not lane:
        c.earlier_block[c.blocks], c.last_block[left] = c.last_block[left], c.blocks
        for region in range(s.regions):
            block_at(s, c, c.blocks)[region] = repeated(0)
        c.blocks += 1
    c.failed[left] += 1
    column = after(as_words(block_at(s, c, c.last_block[left])), lane // WORD)
    for word in range(s.words):
        bits = c.ahead[word]
        while bits:
            column[(word * WORD + lowest_bit(bits)) * PARTS] |= 1 << lane % WORD
            bits &= bits - 1


@compiled
def may_finish(s: State, c: Census, w: Worker, depth: int) -> bool:
    """Tests a set of the path against the failures, and then by the solver's bound."""
    ended, left = look_ahead(s, c, depth), c.left[depth]
    w.work += 10 * s.regions + c.failed[left] // 4
    if inside_a_failure(s, c, left):
        return False
    ahead, spread, fresh = c.ahead, c.spread, c.fresh
    copy_row(spread, flooded_at(s, c, depth), s.words)
    while left and count_bits(ended) < s.colors:
        for word in range(s.words):
            fresh[word], spread[word] = ahead[word] & ~spread[word], ahead[word]
        add_neighbors(s, c, ahead, fresh)
        ended, left = end_colors(s, c, ended), left - 1
    return count_bits(ended) == s.colors


@compiled
def slot_of(s: State, c: Census, key: Rows) -> int:
    """Finds where a set and its depth are, or belong, in the hash table."""
    width, mixed = s.words + 1, 0
    for word in range(width):
        mixed = (mixed ^ mixed >> 32 ^ key[word]) * _MIXER
    slot = mixed >> 32 & 2 * c.set_room - 1
    while c.slots[slot] != NOWHERE:
        known = after(c.sets, c.slots[slot] * width)
        if is_subset(key, known, width) and is_subset(known, key, width):
            break
        slot = slot + 1 & 2 * c.set_room - 1
    return slot


@compiled
def enter(s: State, c: Census) -> None:
    """Goes on to the next set of the path, and lists the colors that would add to it."""
    s.depth += 1
    flooded, c.untried[s.depth] = flooded_at(s, c, s.depth), 0
    for color in range(s.colors):
        gain, members = 0, after(c.members, color * s.words)
        for word in range(s.words):
            gain += count_bits(members[word] & flooded[s.words + 1 + word] & ~flooded[word])
        c.untried[s.depth] += gain > 0
        # Large sets go first, so that their failure spares the small ones.
        free = gain > 0 and is_subset(members, after(flooded, s.words + 1), s.words)
        c.gains[s.depth * s.colors + color] = s.regions if free else gain
    fill(after(c.tried, s.depth * s.colors), s.colors, NOWHERE)
    c.forced = c.untried[s.depth] == 1


@compiled
def settle_move(s: State, c: Census, target: int) -> None:
    c.tried[s.depth * s.colors + c.playing[s.depth]], c.forced = target, 0
    if target == NOWHERE and c.left[s.depth + 1] == c.left[s.depth]:
        # No move is better than a free one.
        c.untried[s.depth] = 0


@compiled
def try_move(s: State, c: Census, w: Worker) -> None:
    depth, words, gains, color = s.depth, s.words, after(c.gains, s.depth * s.colors), 0
    for other in range(s.colors):
        color = other if gains[other] > gains[color] else color
    free, gains[color], c.playing[depth] = gains[color] == s.regions, 0, color
    c.untried[depth], c.left[depth + 1] = c.untried[depth] - 1, c.left[depth] - (not free)
    parent, child = flooded_at(s, c, depth), flooded_at(s, c, depth + 1)
    copy_row(child, parent, 2 * words + 1)
    child[words] = depth + 1
    for word in range(words):
        c.fresh[word] = c.members[color * words + word] & parent[words + 1 + word] & ~parent[word]
        child[word] |= c.fresh[word]
    add_neighbors(s, c, after(child, words + 1), c.fresh)
    w.work += 20 * words * s.colors
    known = c.slots[slot_of(s, c, child)]
    if known != NOWHERE or c.left[depth + 1] < 0:
        settle_move(s, c, known)
    elif free or c.forced or may_finish(s, c, w, depth + 1):
        enter(s, c)
    else:
        settle_move(s, c, NOWHERE)


@compiled
def leave(s: State, c: Census) -> None:
    """Numbers the path's last set if it can be finished, and goes back."""
    depth, number, key = s.depth, NOWHERE, flooded_at(s, c, s.depth)
    finishes = depth == c.par
    for color in range(s.colors):
        target = c.leads_to[c.count * s.colors + color] = c.tried[depth * s.colors + color]
        finishes |= target != NOWHERE
    if finishes:
        number = c.slots[slot_of(s, c, key)] = c.count
        copy_row(after(c.sets, number * (s.words + 1)), key, s.words + 1)
        c.count += 1
    elif depth and c.left[depth] < c.left[depth - 1]:
        look_ahead(s, c, depth)
        note_failure(s, c, c.left[depth])
    s.depth -= 1
    if depth:
        settle_move(s, c, number)


@compiled
def begin_count(s: State, c: Census) -> None:
    root = flooded_at(s, c, 0)
    for word in range(s.colors * s.words):
        c.members[word] = c.borders[word] = 0
    for region in range(s.regions):
        for first in range(0, s.words, PARTS):
            c.near[first // PARTS * s.regions + region] = repeated(0)
        for link in range(s.neighbors_at[region], s.neighbors_at[region + 1]):
            other = s.neighbors[link]
            add_region(as_words(after(c.near, other // LANES * s.regions + region)), other % LANES)
    for color in range(s.colors):
        members = after(c.members, color * s.words)
        for member in range(s.members_at[color], s.members_at[color + 1]):
            add_region(members, s.members[member])
        add_neighbors(s, c, after(c.borders, color * s.words), members)
    for word in range(2 * s.words + 1):
        root[word] = 0
    root[0] = root[s.words + 1] = 1
    add_neighbors(s, c, after(root, s.words + 1), root)
    fill(c.slots, 2 * c.set_room, NOWHERE)
    fill(c.last_block, c.par + 1, -1)
    fill(c.failed, c.par + 1, 0)
    s.depth, c.left[0], c.count, c.blocks = -1, c.par - s.colors, NOWHERE + 1, 0
    enter(s, c)


@compiled
def count_a_slice(s: State, c: Census, w: Worker) -> None:
    """Ends at FOUND, or at FAILED if there is too little room."""
    if not c.count:
        begin_count(s, c)
    while s.stage == Stage.COUNT.value and w.work <= w.pause_at:
        if s.depth < 0:
            s.stage = Stage.FOUND.value
        elif c.count == c.set_room or c.blocks == c.block_room:
            s.stage = Stage.FAILED.value
        elif c.untried[s.depth]:
            try_move(s, c, w)
        else:
            leave(s, c)
