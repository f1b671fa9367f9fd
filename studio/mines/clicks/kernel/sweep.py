"""The sweep: each plan skips or chords the next choice, and the dominated children go."""

from studio.base.kernels.layout import WORD, Words
from studio.base.kernels.lowering import after, compiled, count_bits, lowest_bit
from studio.mines.clicks.kernel.dominance import dominates, is_dominated
from studio.mines.clicks.kernel.graph import (
    bits_touched,
    find_parts,
    keep_better_parts,
    line_up,
    map_board,
    mark_hubs,
    price_of,
    shift_one,
    sort_by,
    weigh,
)
from studio.mines.clicks.kernel.state import (
    CHAINS,
    CHOICE,
    COST,
    GAINS,
    HEAD,
    HUB,
    LONE,
    MINE,
    RANK,
    RANKS,
    REACH,
    TRAIL,
    Stage,
    State,
)


@compiled
def begin(s: State) -> None:
    """Starts with an empty frontier and one empty plan."""
    s.step = s.gains = s.links = s.hubs = 0
    for node in range(2 * s.cells):
        s.waiting[node] = s.users_at[node + 1] - s.users_at[node]
        s.gain_bit[node] = s.link_bit[node] = s.marks[node] = 0
    for index in range(s.count):
        s.place[s.choices[index]] = index
    for word in range(HEAD):
        s.pool[word] = 0
    s.plans[0] = s.dropped = 0
    s.plan_count = s.trail_used = 1
    s.work += 4 * s.cells


@compiled
def enter(s: State, choice: int) -> bool:
    """Gives a bit to all that it touches. False if there are too few."""
    s.price, s.joins = price_of(s, choice), s.link_bit[choice]
    s.mines = s.lones = s.reaches = s.new_lones = s.new_hubs = 0
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        kind = s.kind[node]
        if s.gains == -1 or s.links == -1:
            return False
        if kind & (MINE | LONE) and not s.gain_bit[node]:
            s.gain_node[lowest_bit(~s.gains)] = node
            s.gain_bit[node] = ~s.gains & (s.gains + 1)
            s.gains |= s.gain_bit[node]
            s.new_lones |= s.gain_bit[node] if kind & LONE else 0
        if (kind & HUB or (kind & CHOICE and s.place[node] > s.step)) and not s.link_bit[node]:
            s.link_node[lowest_bit(~s.links)] = node
            s.link_bit[node] = ~s.links & (s.links + 1)
            s.links |= s.link_bit[node]
            s.new_hubs |= s.link_bit[node] if kind & HUB else 0
        s.reaches |= s.link_bit[node]
        if kind & MINE:
            s.mines |= s.gain_bit[node]
            s.price += 1
        else:
            s.lones |= s.gain_bit[node]
    s.hubs |= s.new_hubs
    s.joins |= s.reaches & s.hubs
    return True


@compiled
def leave(s: State, choice: int) -> None:
    s.old_gains, s.old_links = 0, s.link_bit[choice]
    s.link_bit[choice] = 0
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        s.waiting[node] -= 1
        if not s.waiting[node]:
            s.old_gains |= s.gain_bit[node]
            s.old_links |= s.link_bit[node]
            s.gain_bit[node] = s.link_bit[node] = 0
    s.gains &= ~s.old_gains
    s.links &= ~s.old_links
    s.hubs &= ~s.old_links


@compiled
def mark_rims(s: State, keep: int) -> None:
    """Marks each hub with the links that touch it, or with `keep` 0 takes the marks off."""
    rest = s.links & ~s.hubs
    while rest:
        mark_hubs(s, s.link_node[lowest_bit(rest)], rest & -rest, keep)
        rest &= rest - 1


@compiled
def relate(s: State) -> None:
    """Fills in what the bits of the frontier have to do with each other."""
    mark_rims(s, -1)
    rest = s.links
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        node = s.link_node[bit]
        if s.kind[node] & HUB:
            s.near[bit], s.with_link[bit] = s.marks[node] | 1 << bit, 0
        else:
            s.near[bit] = bits_touched(s, node, s.link_bit) | bits_touched(s, node, s.marks)
            s.with_link[bit] = bits_touched(s, node, s.gain_bit)
    mark_rims(s, 0)
    rest = s.gains
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        node, shared = s.gain_node[bit], -1
        for user in range(s.users_at[node], s.users_at[node + 1]):
            if s.place[s.users[user]] > s.step:
                shared &= bits_touched(s, s.users[user], s.gain_bit)
        s.with_gain[bit] = shared
    s.work += 1500


@compiled
def add_chain(s: State, child: Words, chain: int) -> None:
    """Adds a chain unless it reaches nothing more. One with a hub reaches the hub's rim."""
    chain &= ~s.old_links
    hubs = chain & s.hubs
    while hubs:
        chain |= s.near[lowest_bit(hubs)]
        hubs &= hubs - 1
    child[HEAD + child[CHAINS]] = chain
    child[CHAINS] += chain != 0
    child[REACH] |= chain


@compiled
def make_child(s: State, plan: Words, child: Words, chord: int) -> None:
    cost, gains = plan[COST], plan[GAINS] | s.new_lones
    child[CHAINS] = child[REACH] = 0
    joins, joined, hubs = s.joins if chord else 0, s.reaches, s.new_hubs
    for index in range(plan[CHAINS] + count_bits(hubs)):
        if index < plan[CHAINS]:
            chain = plan[HEAD + index]
        else:
            chain = hubs & -hubs
            hubs ^= chain
        if chain & joins:
            joined |= chain
            cost -= 1
        else:
            add_chain(s, child, chain)
    if chord:
        # The chord with its flags, and the click that would begin its chain.
        cost += s.price + 1 - count_bits(gains & (s.mines | s.lones))
        gains = (gains | s.mines) & ~s.lones
        add_chain(s, child, joined)
    child[COST], child[GAINS] = cost, gains & ~s.old_gains
    # A chord enters the trail only if the child is kept. Until then the sign tells of it.
    child[TRAIL] = ~plan[TRAIL] if chord else plan[TRAIL]


@compiled
def expand(s: State, plan: Words) -> None:
    if s.next_used + 2 * (HEAD + plan[CHAINS] + WORD) > s.pool_room:
        s.dropped = 1
        return
    first = s.next_used
    skipping = after(s.next_pool, first)
    make_child(s, plan, skipping, 0)
    second = first + HEAD + skipping[CHAINS]
    chording = after(s.next_pool, second)
    make_child(s, plan, chording, 1)
    s.nodes += 1
    s.work += 100
    s.next_used = second
    needless = dominates(s, skipping, chording)
    if needless or not dominates(s, chording, skipping):
        s.children[s.child_count] = first
        s.child_count += 1
    if not needless:
        s.children[s.child_count] = second
        s.child_count += 1
        s.next_used += HEAD + chording[CHAINS]


@compiled
def rank_children(s: State) -> None:
    """Sorts them so that a plan comes before those that it dominates."""
    least = s.least_cost = 1 << 30
    # The sort takes time with the range of the ranks, so they lie as close as they can.
    most_reached = count_bits(s.links)
    for index in range(s.child_count):
        child = after(s.next_pool, s.children[index])
        price = 2 * child[COST] - count_bits(child[GAINS])
        child[RANK] = (most_reached + 1) * price - count_bits(child[REACH])
        least, s.least_cost = min(least, child[RANK]), min(s.least_cost, child[COST])
    most, ranks = 0, after(s.next_pool, RANK)
    for index in range(s.child_count):
        ranks[s.children[index]] = min(ranks[s.children[index]] - least, RANKS - 1)
        most = max(most, ranks[s.children[index]])
    sort_by(s, ranks, most, s.children, s.ranked, s.child_count)


@compiled
def sift(s: State, offset: int) -> None:
    """Keeps a child unless one that was kept dominates it."""
    child = after(s.next_pool, offset)
    if is_dominated(s, child):
        return
    if s.plan_count == s.most_plans:
        s.dropped = 1
        s.cursor = s.child_count
        return
    if child[TRAIL] < 0:
        if s.trail_used == s.trail_room:
            s.stage = Stage.NO_ROOM.value
            return
        s.trail[2 * s.trail_used] = ~child[TRAIL]
        s.trail[2 * s.trail_used + 1] = s.choices[s.step]
        child[TRAIL] = s.trail_used
        s.trail_used += 1
    s.plans[s.plan_count] = offset
    s.plan_count += 1


@compiled
def finish(s: State) -> None:
    """Marks the chords of the one plan that is left once the frontier is empty."""
    best = after(s.pool, s.plans[0])
    s.cost, entry = best[COST], best[TRAIL]
    for cell in range(s.cells):
        s.chorded[cell] = 0
    while entry:
        s.chorded[s.trail[2 * entry + 1]] = 1
        entry = s.trail[2 * entry]


@compiled
def go_to(s: State, stage: int) -> None:
    s.stage, s.cursor = stage, 0


@compiled
def prepare_some(s: State) -> None:
    if s.stage == Stage.MAP.value:
        map_board(s)
        s.changed = 0
        go_to(s, Stage.REDUCE.value)
    elif s.stage == Stage.REDUCE.value:
        if s.cursor < s.count:
            weigh(s, s.choices[s.cursor])
            s.cursor += 1
        elif s.changed:
            go_to(s, Stage.MAP.value)
        else:
            find_parts(s)
            go_to(s, Stage.DONE.value)
    elif s.stage == Stage.LINE_UP.value:
        line_up(s)
        go_to(s, Stage.SHIFT.value)
    elif s.cursor < s.passes * s.count:
        # A prime stride visits the places in a scattered order.
        shift_one(s, s.order[s.cursor * 7919 % s.count])
        s.cursor += 1
    else:
        keep_better_parts(s)
        go_to(s, Stage.DONE.value)


@compiled
def sweep_some(s: State) -> None:
    if s.dropped and not s.may_drop and s.stage != Stage.BEGIN.value:
        go_to(s, Stage.NO_ROOM.value)
    elif s.stage == Stage.BEGIN.value:
        begin(s)
        go_to(s, Stage.STEP.value)
    elif s.stage == Stage.STEP.value:
        if s.step == s.count:
            finish(s)
            go_to(s, Stage.DONE.value)
        elif enter(s, s.choices[s.step]):
            leave(s, s.choices[s.step])
            relate(s)
            s.child_count = s.next_used = 0
            go_to(s, Stage.EXPAND.value)
        else:
            go_to(s, Stage.TOO_WIDE.value)
    elif s.stage == Stage.EXPAND.value:
        expand(s, after(s.pool, s.plans[s.cursor]))
        s.cursor += 1
        if s.cursor == s.plan_count:
            rank_children(s)
            s.plan_count = s.tabled = 0
            go_to(s, Stage.SIFT.value)
    elif s.cursor < s.child_count:
        s.cursor += 1
        sift(s, s.ranked[s.cursor - 1])
    else:
        s.pool, s.next_pool = s.next_pool, s.pool
        s.step += 1
        go_to(s, Stage.STEP.value)


def advance(s: State) -> None:
    """The entry point."""
    while s.stage < Stage.DONE.value and s.work <= s.pause_at:
        if s.stage < Stage.BEGIN.value:
            prepare_some(s)
        else:
            sweep_some(s)
