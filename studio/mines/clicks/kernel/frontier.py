"""Moves the frontier past one choice: hands out bits, and takes back those that are done with."""

from studio.common.kernels.lowering import compiled, lowest_bit
from studio.mines.clicks.kernel.graph import bits_touched, price_of
from studio.mines.clicks.kernel.state import CHOICE, HUB, LONE, MINE, State


@compiled
def clear_frontier(s: State) -> None:
    s.step = s.gains = s.links = s.hubs = 0
    for node in range(2 * s.cells):
        s.waiting[node] = s.users_at[node + 1] - s.users_at[node]
        s.gain_bit[node] = s.link_bit[node] = s.marks[node] = 0
    for index in range(s.count):
        s.place[s.choices[index]] = index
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
        choice = s.link_node[lowest_bit(rest)]
        for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
            if s.kind[s.touched[at]] & HUB:
                s.marks[s.touched[at]] = (s.marks[s.touched[at]] | rest & -rest) & keep
        rest &= rest - 1


@compiled
def relate(s: State) -> None:
    """Fills in what the bits of the frontier have to do with each other."""
    mark_rims(s, -1)
    s.rims = 0
    rest = s.links
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        node = s.link_node[bit]
        if s.kind[node] & HUB:
            s.near[bit], s.with_link[bit] = s.marks[node] | 1 << bit, 0
            s.rims |= s.near[bit]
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
