"""Which choice touches which node, without the choices that no best solution needs."""

from studio.base.kernels.layout import Words
from studio.base.kernels.lowering import compiled, count_bits, lowest_bit
from studio.mines.clicks.kernel.state import (
    CHOICE,
    FREE,
    HUB,
    LONE,
    MINE,
    NEEDED,
    ROOTED,
    State,
)


@compiled
def touch(s: State, choice: int, cell: int, end: int) -> int:
    """Adds a cell's nodes to the choice's list, unless they are on it, and returns its new end."""
    node = s.hub_of[cell] if s.kind[cell] & HUB else cell
    if s.kind[node] & (CHOICE | LONE | MINE | HUB) and s.marks[node] != choice + 1:
        s.marks[node] = choice + 1
        s.touched[end] = node
        end += 1
        if s.kind[s.cells + node]:
            s.touched[end] = s.cells + node
            end += 1
    return end


@compiled
def map_board(s: State) -> None:
    """Lists the choices that are left, and what they touch."""
    nodes = 2 * s.cells
    for node in range(nodes + 1):
        s.users_at[node] = s.marks[node] = 0
    s.count = end = 0
    for cell in range(s.cells):
        s.touched_at[cell] = end
        if not s.kind[cell] & CHOICE:
            continue
        s.choices[s.count] = cell
        s.tried_for[cell] = cell
        s.count += 1
        for index in range(s.most_around):
            # Reading order, the cell itself included.
            if index == s.most_around // 2:
                end = touch(s, cell, cell, end)
            other = s.around[cell * s.most_around + index]
            if other >= 0:
                end = touch(s, cell, other, end)
        if s.kind[cell] & ROOTED:
            end = touch(s, cell, s.cells - 1, end)
    s.touched_at[s.cells] = end
    for at in range(end):
        s.users_at[s.touched[at]] += 1
    for node in range(nodes):
        s.users_at[node + 1] += s.users_at[node]
        s.marks[node] = 0
    for index in range(s.count):
        cell = s.choices[index]
        for at in range(s.touched_at[cell], s.touched_at[cell + 1]):
            s.users_at[s.touched[at]] -= 1
            s.users[s.users_at[s.touched[at]]] = cell
    s.work += 4 * s.cells + 10 * end


@compiled
def price_of(s: State, choice: int) -> int:
    return 0 if s.kind[choice] & FREE else 1


@compiled
def bits_touched(s: State, choice: int, bits: Words) -> int:
    found = 0
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        found |= bits[s.touched[at]]
    return found


@compiled
def worst_loss(s: State, lones: int, links: int) -> int:
    """The most clicks that it costs to leave these lone numbers closed and these links unjoined.

    Links that are all near each other make one chain at most. A lone number among them is opened
    if any is chorded, so it adds nothing.
    """
    loss = 0
    while lones | links:
        first = lowest_bit(lones if lones else links)
        lones &= ~(1 << first)
        links &= ~(1 << first)
        rest = links & s.near[first]
        while rest:
            links &= ~(rest & -rest)
            rest &= s.near[lowest_bit(rest)] & links
        loss += 1
    return loss


@compiled
def has_stand_in(s: State, choice: int, saved: int, lones: int, links: int) -> bool:
    """Whether some other choice does its work for no more than the `saved` clicks."""
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        if s.kind[node] & HUB:
            continue
        for user in range(s.users_at[node], s.users_at[node + 1]):
            other = s.users[user]
            if other == choice or s.tried_for[other] == choice or not s.kind[other] & CHOICE:
                continue
            s.tried_for[other] = choice
            spare, done = saved - price_of(s, other), 0
            for its in range(s.touched_at[other], s.touched_at[other + 1]):
                marked = s.marks[s.touched[its]]
                done |= marked
                spare -= (marked == 0) & (s.kind[s.touched[its]] == MINE)
            s.work += 15
            if spare >= count_bits(lones & ~done) and spare >= worst_loss(
                s, lones & ~done, links & ~done
            ):
                return True
    return False


@compiled
def mark_hubs(s: State, choice: int, keep: int) -> None:
    """Gives a choice's mark to its hubs too, or with `keep` 0 takes all theirs off."""
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        if s.kind[node] & HUB:
            s.marks[node] = (s.marks[node] | s.marks[choice]) & keep


@compiled
def is_needless(s: State, choice: int) -> bool:
    """Whether leaving it out of any solution, or swapping it for another, never costs more."""
    first, end = s.touched_at[choice], s.touched_at[choice + 1]
    saved = price_of(s, choice)
    lones = links = 0
    for at in range(first, end):
        node = s.touched[at]
        s.marks[node] = bit = 1 << (at - first)
        if s.kind[node] & LONE:
            lones |= bit
        elif s.kind[node] & (CHOICE | HUB) and node != choice:
            links |= bit
        elif s.kind[node] == MINE:
            users = 0
            for user in range(s.users_at[node], s.users_at[node + 1]):
                users += s.kind[s.users[user]] & CHOICE
            saved += users == 1
    for at in range(first, end):
        if s.kind[s.touched[at]] & CHOICE and s.touched[at] != choice:
            mark_hubs(s, s.touched[at], -1)
    for at in range(first, end):
        node = s.touched[at]
        if s.kind[node] & (CHOICE | LONE):
            s.near[at - first] = bits_touched(s, node, s.marks)
        else:
            s.near[at - first] = s.marks[node]
    # Without it there is one chain fewer to begin, before any falls apart.
    needless = worst_loss(s, lones, links) <= saved + 1 or has_stand_in(
        s, choice, saved, lones, links
    )
    for at in range(first, end):
        if s.kind[s.touched[at]] & CHOICE:
            mark_hubs(s, s.touched[at], 0)
        s.marks[s.touched[at]] = 0
    s.work += 300
    return needless


@compiled
def weigh(s: State, choice: int) -> None:
    """Leaves the choice out if it is needless. Those near it may then be needless too."""
    if s.kind[choice] & NEEDED:
        return
    if not is_needless(s, choice):
        s.kind[choice] |= NEEDED
        return
    s.kind[choice] &= ~CHOICE
    s.changed = 1
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        if not s.kind[node] & HUB:
            for user in range(s.users_at[node], s.users_at[node + 1]):
                s.kind[s.users[user]] &= ~NEEDED
