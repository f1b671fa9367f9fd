"""Whether one plan is at least as good as another, however the rest is decided.

It is, if the clicks that it has saved so far pay for each click that only the other may save
later. A gain that only the first holds pays too, for one that cannot come without it.
"""

from studio.common.kernels.layout import WORD, Words
from studio.common.kernels.lowering import compiled, lowest_bit
from studio.mines.clicks.kernel.state import CHAINS, COST, GAINS, HEAD, State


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
