"""Prepares the sweep: maps the choices that a best solution may need, and puts them in order.

The order keeps the frontier narrow. Any order gives the same count.
"""

from studio.base.kernels.layout import Ints, Words
from studio.base.kernels.lowering import compiled, count_bits, lowest_bit
from studio.mines.clicks.kernel.state import (
    CHOICE,
    FREE,
    HUB,
    LONE,
    MINE,
    NEEDED,
    ROOTED,
    WIDEST,
    State,
)

# What a gain, an undecided choice and a hub add to the frontier's width.
GAIN_WIDTH, LINK_WIDTH, HUB_WIDTH = 2, 1, 1
# A hub with more users than this does not make one part of them. There are few such hubs.
LARGE_HUB = 40
# How many places a choice moves at once.
SHIFT = 48
FAR = 1 << 30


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
def mark_hubs(s: State, choice: int, mark: int, keep: int) -> None:
    """Adds a mark to a choice's hubs, or with `keep` 0 takes all theirs off."""
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        if s.kind[node] & HUB:
            s.marks[node] = (s.marks[node] | mark) & keep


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
            mark_hubs(s, s.touched[at], s.marks[s.touched[at]], -1)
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
            mark_hubs(s, s.touched[at], 0, 0)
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


@compiled
def find_parts(s: State) -> None:
    """Groups the choices that affect each other, so that the sweep takes one group at a time."""
    s.parts = end = 0
    for index in range(s.count):
        s.part_of[s.choices[index]] = -1
    for index in range(s.count):
        if s.part_of[s.choices[index]] >= 0:
            continue
        s.part_at[s.parts] = taken = end
        s.part_effort[s.parts] = -1
        s.order[end] = s.choices[index]
        s.part_of[s.order[end]] = s.parts
        end += 1
        while taken < end:
            choice = s.order[taken]
            taken += 1
            for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
                first, last = s.users_at[s.touched[at]], s.users_at[s.touched[at] + 1]
                for user in range(first, last if last - first <= LARGE_HUB else first):
                    if s.part_of[s.users[user]] < 0:
                        s.order[end] = s.users[user]
                        s.part_of[s.order[end]] = s.parts
                        end += 1
        s.parts += 1
    s.part_at[s.parts] = end
    s.work += 100 * s.count


@compiled
def sort_by(s: State, keys: Words, most: int, source: Ints, target: Ints, count: int) -> None:
    for key in range(most + 2):
        s.tally[key] = 0
    for index in range(count):
        s.tally[keys[source[index]] + 1] += 1
    for key in range(most):
        s.tally[key + 1] += s.tally[key]
    for index in range(count):
        key = keys[source[index]]
        target[s.tally[key]] = source[index]
        s.tally[key] += 1


@compiled
def own_width(s: State, node: int) -> int:
    """Returns what a node adds to the width while only some of its users are decided."""
    if s.kind[node] & HUB:
        return HUB_WIDTH if s.users_at[node + 1] - s.users_at[node] <= LARGE_HUB else 0
    return GAIN_WIDTH if s.kind[node] & (MINE | LONE) else 0


@compiled
def span(s: State, node: int, without: int) -> tuple[int, int]:
    """The first and the last place among the node's users."""
    first, last = FAR, -1
    for user in range(s.users_at[node], s.users_at[node + 1]):
        if s.users[user] != without:
            first = min(first, s.place[s.users[user]])
            last = max(last, s.place[s.users[user]])
    return first, last


@compiled
def line_up(s: State) -> None:
    """Sorts each part by the keys. `widths[i]` is the width before i."""
    count = 0
    for cell in range(s.cells):
        if s.kind[cell] & CHOICE:
            s.order[count] = cell
            count += 1
    sort_by(s, s.keys, s.last_key, s.order, s.widths, count)
    sort_by(s, s.part_of, s.parts, s.widths, s.order, count)
    for index in range(count):
        s.place[s.order[index]] = index
        s.widths[index] = 0
    s.widths[count] = 0
    for node in range(2 * s.cells):
        first, last = span(s, node, -1)
        if first < last:
            s.widths[first + 1] += own_width(s, node)
            s.widths[last + 1] -= own_width(s, node)
            if s.kind[node] & CHOICE:
                s.widths[first + 1] += LINK_WIDTH
                s.widths[s.place[node] + 1] -= LINK_WIDTH
    for index in range(count):
        s.widths[index + 1] += s.widths[index]
    s.work += 5 * s.cells + 50 * count


@compiled
def effort(s: State, width: int) -> int:
    return s.effort_of[min(width, WIDEST)]


@compiled
def tally_widening(s: State, choice: int, low: int, high: int) -> None:
    """Sets `tally[i - low]` to how much deciding this choice too widens the frontier before i."""
    for index in range(high - low + 2):
        s.tally[index] = 0
    for at in range(s.touched_at[choice], s.touched_at[choice + 1]):
        node = s.touched[at]
        width = own_width(s, node)
        if not width and s.kind[node] & HUB:
            continue
        first, last = span(s, node, choice)
        if last < 0:
            continue
        # Deciding it brings the node in up to its first other user, and lets it go after its last.
        s.tally[0] += width
        s.tally[max(0, min(first, high) + 1 - low)] -= width
        s.tally[max(0, min(last, high) + 1 - low)] -= width
        if s.kind[node] & CHOICE:
            s.tally[0] += LINK_WIDTH * (node != choice)
            s.tally[max(0, min(first, high) + 1 - low)] -= LINK_WIDTH
    for index in range(high - low):
        s.tally[index + 1] += s.tally[index]


@compiled
def shift_one(s: State, choice: int) -> None:
    """Moves a choice to the place nearby where the whole sweep looks cheapest."""
    here, part = s.place[choice], s.part_of[choice]
    low, high = max(s.part_at[part], here - SHIFT), min(s.part_at[part + 1], here + SHIFT)
    tally_widening(s, choice, low, high)
    best, least, change = here, 0, 0
    for index in range(here + 1, high):
        change += effort(s, s.widths[index + 1] - s.tally[index + 1 - low])
        change -= effort(s, s.widths[index])
        if change <= least:
            best, least = index, change
    change = 0
    for index in range(here - 1, low - 1, -1):
        change += effort(s, s.widths[index] + s.tally[index - low]) - effort(s, s.widths[index + 1])
        if change <= least:
            best, least = index, change
    for index in range(here, best):
        s.widths[index + 1] = s.widths[index + 2] - s.tally[index + 2 - low]
        s.order[index] = s.order[index + 1]
        s.place[s.order[index]] = index
    for index in range(here, best, -1):
        s.widths[index] = s.widths[index - 1] + s.tally[index - 1 - low]
        s.order[index] = s.order[index - 1]
        s.place[s.order[index]] = index
    s.order[best], s.place[choice] = choice, best
    s.work += 400


@compiled
def keep_better_parts(s: State) -> None:
    s.effort = 0
    for part in range(s.parts):
        total = 0
        for index in range(s.part_at[part], s.part_at[part + 1]):
            total += effort(s, s.widths[index])
        if s.part_effort[part] < 0 or total < s.part_effort[part]:
            s.part_effort[part] = total
            for index in range(s.part_at[part], s.part_at[part + 1]):
                s.choices[index] = s.order[index]
        s.effort += s.part_effort[part]
