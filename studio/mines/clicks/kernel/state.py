"""The memory that Python and the compiled kernel share. The kernel returns after each slice of
work and resumes from here."""

from enum import IntEnum

from studio.base.kernels.layout import WORD, Bytes, Columns, Ints, Words, shared_type

# What a node is, as bits. A node is a cell's spot, or after them the root: the hub of all that is
# open.
CHOICE = 1  # it may be chorded
FREE = 2  # and the chord itself costs nothing
ROOTED = 4  # it is open already
LONE = 8  # a covered number that no opening will open
MINE = 16  # it takes a click to flag
HUB = 32  # it opens its neighbors, and they open it, like a zero
NEEDED = 64  # the kernel found it needed, and nothing near it has been left out since

# A plan is one way to decide the choices so far: these words, and then for each chain the links
# that it reaches. REACH is all of those together. Plans of a low RANK are sifted first.
COST, GAINS, REACH, TRAIL, RANK, CHAINS, HEAD = range(7)
RANKS = 8192
# The columns of a block of the table: gains, links and this many costs.
COSTS = 24
BLOCK = 2 * WORD + COSTS
# The most that the frontier's width counts for.
WIDEST = 511


class Stage(IntEnum):
    """What the kernel does next. It returns at DONE and the stages after it."""

    MAP = 0
    REDUCE = 1
    LINE_UP = 2
    SHIFT = 3
    BEGIN = 4
    STEP = 5
    EXPAND = 6
    SIFT = 7
    DONE = 8
    NO_ROOM = 9
    # The frontier needs more bits than a word has.
    TOO_WIDE = 10


class State:
    """The fields by name. A list of lists is two arrays: list i is `x[x_at[i]:x_at[i + 1]]`."""

    stage: int
    # Roughly in nanoseconds. The kernel returns when `work` passes `pause_at`.
    work: int
    pause_at: int
    # How far the stage has come, and how many times SHIFT moves each choice.
    cursor: int
    passes: int

    # The problem. Node `cells - 1` is the root, and node `cells + i` the second click that a
    # question mark on mine i takes. `around` is the geometry's table: `most_around` neighbors for
    # each cell, or below 0.
    cells: int
    around: Ints
    most_around: int
    kind: Bytes
    hub_of: Ints

    # The choices; for each node, what it touches and which choices touch it.
    count: int
    choices: Ints
    touched: Ints
    touched_at: Ints
    users: Ints
    users_at: Ints
    # For each node, zero between uses.
    marks: Words
    changed: int
    # For each choice, the last one that it was tried as a stand-in for.
    tried_for: Ints

    # The order of the sweep. `choices` holds the best one found for each part of the board.
    # LINE_UP sorts the cells by their keys, which are at most `last_key`.
    keys: Words
    last_key: int
    parts: int
    part_of: Words
    part_at: Ints
    part_effort: Words
    effort: int
    order: Ints
    place: Ints
    widths: Ints
    effort_of: Words
    tally: Ints

    # The frontier. A gain is a click that a later chord will save, and a link is a hub or an
    # undecided choice that a chain can reach. Each has a bit for as long as it matters.
    step: int
    waiting: Ints
    gain_bit: Words
    link_bit: Words
    gain_node: Ints
    link_node: Ints
    gains: int
    links: int
    hubs: int
    # By bit: the links that are sure to share a chain with this one, and the gains that are sure
    # to be taken if this gain or link is.
    near: Words
    with_gain: Words
    with_link: Words

    # The choice being decided: its clicks if no mine is flagged, its gains, the links by which a
    # chain joins it and those that it reaches, and the bits that come and go with it.
    price: int
    mines: int
    lones: int
    joins: int
    reaches: int
    new_lones: int
    new_hubs: int
    old_gains: int
    old_links: int

    # The plans that are kept and their children, each as its offset in a pool.
    most_plans: int
    may_drop: int
    dropped: int
    pool_room: int
    pool: Words
    next_pool: Words
    next_used: int
    plans: Ints
    plan_count: int
    children: Ints
    child_count: int
    ranked: Ints
    # For each chord of a kept plan: the entry of the chord before it, and the cell.
    trail: Ints
    trail_room: int
    trail_used: int
    nodes: int

    # The first `tabled` plans, transposed, and what a child needs of them.
    table: Columns
    tabled: int
    least_cost: int
    needs: Ints
    need_count: int

    # The result: the clicks that the chords add, which is negative, and the chorded cells.
    cost: int
    chorded: Bytes


Shared = shared_type(State)
