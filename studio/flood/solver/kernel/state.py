"""The memory that Python and the compiled kernel share.

All of a search's state is here, so a thread can return from the kernel after a slice of work and
resume. That gives progress, Stop and Ctrl+C with no flag for the kernel to watch.
"""

from enum import IntEnum

from studio.base.kernels.layout import Bytes, Columns, Ints, Words, shared_type

# A cell is one signed byte, so arrays of this length hold whatever colors a board has.
COLOR_SLOTS = 128

# States one after another, each `words` 64-bit words with a bit per region. As Columns, LANES
# states are transposed: item r tells which of them have reached region r.
Rows = Words


class Stage(IntEnum):
    """What the kernel is doing. The stages from EXPAND to SIFT are shared out as tasks."""

    MAP = 0
    BEGIN = 1
    EXPAND = 2
    SORT = 3
    MERGE = 4
    TABULATE = 5
    SIFT = 6
    FOUND = 7
    FAILED = 8
    COUNT = 9


class State:
    """What all threads share. A list of lists is two arrays: list i is `x[x_at[i]:x_at[i + 1]]`."""

    stage: int
    tasks: int
    # Single numbers that threads change atomically.
    unclaimed: Words
    unfinished: Words
    children_made: Words
    solved_step: Words

    # The board. `beside` is the geometry's table: `sides` neighbors for each cell, or below 0.
    cells: Bytes
    size: int
    beside: Ints
    sides: int
    start: int

    # Its regions, numbered by distance from the start, and its colors, numbered without gaps.
    regions: int
    words: int
    colors: int
    color_of: Ints
    board_color: Ints
    neighbors: Ints
    neighbors_at: Ints
    # For each color, farthest first: its regions, and the regions that touch one of them.
    members: Ints
    members_at: Ints
    borders: Ints
    borders_at: Ints
    # The regions below i and all their neighbors are below horizon[i].
    horizon: Ints
    # For each color, the lanes that play it.
    playing: Columns
    scratch: Ints

    # One round. Depths count the moves that are not free. A beam has a width; a merged round has
    # a number of children to spare from merging in each batch; an exact round has neither.
    limit: int
    width: int
    spared: int
    root_bound: int
    nodes: int
    # Whether a beam dropped a state, a batch was merged, and a depth took more than one batch.
    dropped: int
    merged: int
    split: int
    moves: Ints
    move_count: int

    # The stack: one batch for each depth. A step is `parent * colors + color`, with the parent
    # counted within its batch; steps outlast their rows, to spell out the path.
    depth: int
    stack: Rows
    stack_room: int
    steps: Ints
    steps_room: int
    first_row: Ints
    first_step: Ints
    batch_size: Ints
    expanded: Ints
    # How many parents are being expanded, or how many children sifted.
    wave: int

    # The children of the top batch, on their way to become the next. Each takes `stride` words:
    # its row and, if they are to be merged, its outlook.
    children: Rows
    merging: int
    stride: int
    children_room: int
    child_count: int
    child_steps: Ints
    child_ranks: Ints
    order: Ints
    spare_order: Ints
    codes: Words
    spare_codes: Words
    sorted_run: int
    threshold: int
    sifted: int

    # The batch being made, transposed in blocks.
    table: Columns
    closed_blocks: int


class Census:
    """A count of the best solutions, which one thread makes."""

    par: int
    # For each LANES regions, and then for each region, which of them are its neighbors.
    near: Columns
    # For each color, its regions and those that touch one. Then three rows for the bound.
    members: Rows
    borders: Rows
    ahead: Rows
    spread: Rows
    fresh: Rows

    # For each depth: its set, the moves left that are not free, and the colors still to try.
    path: Rows
    left: Ints
    untried: Ints
    playing: Ints
    # For each depth and color: how promising it is until it is tried, and then where it leads.
    gains: Ints
    tried: Ints
    # Whether the move to try is the only one, which spares long corridors the bound.
    forced: int

    # The sets on best solutions, each numbered after all that it leads to, and their hash table.
    count: int
    set_room: int
    sets: Rows
    leads_to: Ints
    slots: Ints

    # The reached sets that fail, transposed in a chain of blocks for each number of moves left.
    blocks: int
    block_room: int
    failures: Columns
    earlier_block: Ints
    last_block: Ints
    failed: Ints


class Worker:
    """What each thread has to itself."""

    state: State
    census: Census
    # Only the leader writes the state's `moves`.
    leads: int
    # Roughly in CPU cycles. The thread returns when `work` passes `pause_at`.
    work: int
    pause_at: int
    over: int

    # The states in the lanes, two copies for the bound, and a third from part of the way through
    # it. Then the lanes that have finished each color, and the sums behind each lane's rank.
    reached: Columns
    ahead: Columns
    further: Columns
    outlook: Columns
    finished: Columns
    tally: Columns

    # The groups of children that may be merged, and a list for any task's own use.
    unions: Rows
    group_first: Ints
    group_last: Ints
    group_best: Ints
    group_fork: Ints
    pending: Ints


SharedSearch, SharedCensus, SharedWorker = map(shared_type, (State, Census, Worker))
