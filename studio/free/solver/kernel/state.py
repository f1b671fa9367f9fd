"""The memory that Python and the compiled kernel share, so that a round can pause and resume."""

from enum import IntEnum

from studio.base.kernels.layout import Columns, Ints, Words, shared_type

NONE = -1
# A task tries one patch with this many blocks of others.
BLOCKS_PER_TASK = 8
# A patch's rank is below this many times the number of regions.
RANKS_PER_REGION = 4


class Stage(IntEnum):
    MAP = 0
    BEGIN = 1
    GROW = 2
    SIFT = 3
    OVER = 4


class State:
    """What all threads share. A list of lists is two arrays: list i is `x[x_at[i]:x_at[i + 1]]`.

    A row is `words` words with a bit for each region. A patch has two: its regions, and its reach,
    which is those and their neighbors.
    """

    stage: int
    tasks: int
    # Single numbers that threads change atomically.
    unclaimed: Words
    unfinished: Words
    offered: Words

    # The graph. Its regions are numbered by color, and within a color from the outermost.
    regions: int
    words: int
    colors: int
    color_at: Ints
    neighbors: Ints
    neighbors_at: Ints
    # A row for each region, with its neighbors; and a row for each color.
    near: Words
    of_color: Words
    # For each color, the regions that touch three or more of its own.
    hubs: Ints
    hubs_at: Ints
    # For each region, all regions from the nearest to the farthest, and their distances.
    by_distance: Ints
    distance: Ints
    radius: int

    # One round. A beam keeps `width` patches of each cost and color; an exact round has no width.
    limit: int
    target: int
    width: int
    # Whether a patch was left out that might have been needed, and whether for lack of room.
    dropped: int
    full: int
    # The patch that is the whole board, and the last one kept.
    found: int
    latest: int

    # The patches kept. Number `color * room + i` is the color's i-th; those of cost k begin at
    # `cost_at[k * colors + color]`. A recolored patch has a first part, and a union has two.
    room: int
    kept: Ints
    cost_at: Ints
    rows: Words
    parts: Ints
    # The same, transposed in blocks.
    table: Columns

    # What is being made: patches of this cost and color, from a color or else from two costs.
    cost: int
    color: int
    source: int
    tasks_done: int

    # The offers that wait to be sifted, in a linked list for each color and rank.
    offer_room: int
    offer_rows: Words
    offer_parts: Ints
    next_offer: Ints
    first_offer: Words
    # For each color: the highest rank that may have offers, and how many more it may keep.
    top_rank: Ints
    allowance: Ints


class Worker:
    """What each thread has to itself."""

    state: State
    # Roughly in CPU cycles. The thread returns when `work` passes `pause_at`, or finds no task.
    work: int
    pause_at: int
    over: int
    # The patches tried.
    nodes: int

    # The patch that joins every lane, and by color the regions that it lacks.
    joined: Words
    lacking: Ints
    lacking_at: Ints
    # A block in a new color; the regions within each distance; the lanes that lack so many colors.
    recolored: Columns
    layers: Columns
    gone: Columns
    # A patch being made.
    patch: Words


SharedSearch, SharedWorker = shared_type(State), shared_type(Worker)
