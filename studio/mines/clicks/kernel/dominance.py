"""Finds whether a kept plan is at least as good as a child, however the rest is decided.

It is, if the clicks that it has saved so far pay for each click that only the child may save
later. A gain that only the first holds pays too, for one that cannot come without it.

A table screens the kept plans, LANES at a time. That only saves time: `dominates` has the last
word, and a plan that is wrongly passed over merely leaves one more to keep. A block of the table
has a column for each gain, each link and each cost, with a lane for each plan that has that gain,
reaches that link, or costs no more.
"""

from studio.base.kernels.layout import LANES, WORD, Columns, Lanes, Words
from studio.base.kernels.lowering import (
    after,
    any_lane,
    as_words,
    compiled,
    count_bits,
    lowest_bit,
    repeated,
    word_of,
)
from studio.mines.clicks.kernel.state import BLOCK, CHAINS, COST, COSTS, GAINS, HEAD, REACH, State


@compiled
def pay_for_links(s: State, links: int, spare: int) -> tuple[int, int]:
    """The most joins that these links can give a chain, less those that `spare` gains pay for;
    and the gains still spare. Links that are all near each other give one join at most."""
    owed = 0
    while links & s.hubs:
        links &= ~s.near[lowest_bit(links & s.hubs)]
        owed += 1
    while links:
        first = lowest_bit(links)
        links &= links - 1
        payers, rest = spare & s.with_link[first], links & s.near[first]
        while rest:
            other = lowest_bit(rest)
            rest &= rest - 1
            if not payers or payers & s.with_link[other]:
                payers &= s.with_link[other]
                links &= ~(1 << other)
                rest &= s.near[other]
        owed += not payers
        spare ^= payers & -payers
    return owed, spare


@compiled
def dominates(s: State, plan: Words, other: Words) -> bool:
    slack = other[COST] - plan[COST]
    lacking, spare = other[GAINS] & ~plan[GAINS], plan[GAINS] & ~other[GAINS]
    # Most plans fail even if every spare gain pays, and all the missing links are one join.
    if slack + count_bits(spare) < count_bits(lacking) + (other[REACH] & ~plan[REACH] != 0):
        return False
    while lacking and slack >= 0:
        payers = spare & s.with_gain[lowest_bit(lacking)]
        lacking &= lacking - 1
        slack -= not payers
        spare ^= payers & -payers
    # Each chain of the other is matched with one of the plan's, or with none. Two that are
    # matched with the same one can make a join more than it can.
    matched = 0
    for theirs in range(HEAD, HEAD + other[CHAINS]):
        if slack < 0:
            return False
        chain = other[theirs]
        least, left, match = 2 * WORD, spare, 0
        for index in range(plan[CHAINS]):
            if least and chain & plan[HEAD + index]:
                owed, unspent = pay_for_links(s, chain & ~plan[HEAD + index], spare)
                owed += matched >> index % WORD & 1
                if owed < least:
                    least, left, match = owed, unspent, 1 << index % WORD
        if not match or match & matched:
            owed, unspent = pay_for_links(s, chain, spare)
            if owed <= least:
                least, left, match = owed, unspent, 0
        slack, spare, matched = slack - least, left, matched | match
    return slack >= 0


WORDS = LANES // WORD
LINKS_AT, COSTS_AT = WORD, 2 * WORD
# The child's needs are a list of columns. Any column meets a need, up to one marked END_OF_NEED;
# it costs a click to miss any of the needs up to one marked END_OF_CLICK.
END_OF_NEED, END_OF_CLICK = 256, 512
# Plans are passed over if they miss more than this many clicks, however cheap they are.
MOST_MISSED = 5
# With fewer plans than this, it is quicker to try each.
FEW = 24


@compiled
def cost_level(s: State, plan: Words) -> int:
    return min(plan[COST] - s.least_cost + MOST_MISSED, COSTS - 1)


@compiled
def set_lane(words: Words, columns: int, lane: int) -> None:
    while columns:
        words[lowest_bit(columns) * WORDS] |= lane
        columns &= columns - 1


@compiled
def enter_in_table(s: State, index: int) -> None:
    plan, block = after(s.next_pool, s.plans[index]), after(s.table, index // LANES * BLOCK)
    if index % LANES == 0:
        for column in range(BLOCK):
            block[column] = repeated(0)
    words, lane = after(as_words(block), index % LANES // WORD), 1 << index % WORD
    set_lane(words, plan[GAINS], lane)
    set_lane(after(words, LINKS_AT * WORDS), plan[REACH], lane)
    set_lane(after(words, COSTS_AT * WORDS), (1 << COSTS) - (1 << cost_level(s, plan)), lane)


@compiled
def add_need(s: State, column: int, payers: int) -> None:
    while payers:
        s.needs[s.need_count] = lowest_bit(payers)
        s.need_count += 1
        payers &= payers - 1
    s.needs[s.need_count] = column | END_OF_NEED
    s.need_count += 1


@compiled
def list_needs(s: State, child: Words) -> None:
    s.need_count, gains, links = 0, child[GAINS], child[REACH]
    while gains:
        add_need(s, lowest_bit(gains), s.with_gain[lowest_bit(gains)] & ~child[GAINS])
        s.needs[s.need_count - 1] |= END_OF_CLICK
        gains &= gains - 1
    while links:
        rest = links
        while rest:
            link = lowest_bit(rest)
            add_need(s, LINKS_AT + link, s.with_link[link] & ~child[GAINS])
            links &= ~(1 << link)
            rest &= s.near[link] & links
        s.needs[s.need_count - 1] |= END_OF_CLICK


@compiled
def rivals(s: State, block: Columns, cost: int) -> Lanes:
    """Finds a block's lanes that may dominate. `left2` could still miss two clicks, and so on."""
    left0, left1, left2 = block[cost], block[cost - 1], block[cost - 2]
    left3, left4, left5 = block[cost - 3], block[cost - 4], block[cost - 5]
    some, every = repeated(0), repeated(-1)
    for index in range(s.need_count):
        need = s.needs[index]
        some |= block[need & END_OF_NEED - 1]
        if need & END_OF_NEED:
            some, every = repeated(0), every & some
        if need & END_OF_CLICK:
            left0, left1, left2 = (
                left0 & every | left1,
                left1 & every | left2,
                left2 & every | left3,
            )
            left3, left4, left5 = left3 & every | left4, left4 & every | left5, left5 & every
            every = repeated(-1)
            if not any_lane(left0):
                break
    return left0


@compiled
def is_dominated(s: State, child: Words) -> bool:
    if s.plan_count < FEW:
        for index in range(s.plan_count):
            if dominates(s, after(s.next_pool, s.plans[index]), child):
                return True
        return False
    while s.tabled < s.plan_count:
        enter_in_table(s, s.tabled)
        s.tabled += 1
    list_needs(s, child)
    s.work += 300
    for first in range(0, s.plan_count, LANES):
        lanes = rivals(s, after(s.table, first // LANES * BLOCK), COSTS_AT + cost_level(s, child))
        s.work += 50
        for word in range(WORDS if any_lane(lanes) else 0):
            rest = word_of(lanes, word)
            while rest:
                plan = s.plans[first + word * WORD + lowest_bit(rest)]
                rest &= rest - 1
                s.work += 80
                if dominates(s, after(s.next_pool, plan), child):
                    return True
    return False
