"""One round: all patches that could lead to a solution within the limit, cost by cost.

Each stage is cut into tasks, which any number of threads claim. Whoever finishes the last task
plans the next stage, alone.
"""

from studio.base.kernels.layout import LANES, WORD, Words
from studio.base.kernels.lowering import (
    after,
    atomic_add,
    atomic_get,
    atomic_set,
    compiled,
    count_bits,
)
from studio.free.solver.kernel.bounds import has
from studio.free.solver.kernel.grow import grow, sources, tasks_across
from studio.free.solver.kernel.sift import keep, sift
from studio.free.solver.kernel.state import (
    BLOCKS_PER_TASK,
    NONE,
    RANKS_PER_REGION,
    Stage,
    State,
    Worker,
)

# A thread looks for a task this often, some 0.1 ms, before it returns to sleep.
_PATIENCE = 200_000


@compiled
def fill_row(s: State, row: Words, low: int, high: int) -> None:
    for word in range(s.words):
        row[word] = 0
    for region in range(low, high):
        row[region // WORD] |= 1 << region % WORD


@compiled
def measure_from(s: State, w: Worker, center: int) -> None:
    queue = after(s.by_distance, center * s.regions)
    distance = after(s.distance, center * s.regions)
    fill_row(s, w.patch, center, center + 1)
    queue[0], distance[0], count = center, 0, 1
    for at in range(s.regions):
        for link in range(s.neighbors_at[queue[at]], s.neighbors_at[queue[at] + 1]):
            other = s.neighbors[link]
            if not has(w.patch, other):
                w.patch[other // WORD] |= 1 << other % WORD
                queue[count], distance[count] = other, distance[at] + 1
                count += 1
        for word in range(s.words if at == 0 else 0):
            s.near[center * s.words + word] = w.patch[word]
    s.radius = min(s.radius, distance[s.regions - 1])


@compiled
def map_graph(s: State, w: Worker) -> None:
    s.radius = s.regions
    for region in range(s.regions):
        measure_from(s, w, region)
    hubs = s.hubs_at[0] = 0
    for color in range(s.colors):
        members = after(s.of_color, color * s.words)
        fill_row(s, members, s.color_at[color], s.color_at[color + 1])
        for region in range(s.regions):
            touched = 0
            for word in range(s.words):
                touched += count_bits(s.near[region * s.words + word] & members[word])
            if touched >= 3:
                s.hubs[hubs] = region
                hubs += 1
        s.hubs_at[color + 1] = hubs


@compiled
def hand_out(s: State, stage: int, tasks: int) -> None:
    """Offers the tasks to all threads, so it must be the last thing that planning does."""
    s.stage = stage
    s.tasks = s.unfinished[0] = tasks
    atomic_set(s.unclaimed, tasks)


@compiled
def plan_growth(s: State) -> None:
    """Hands out more patches to make; or the sifting, if the cost is done or room is short."""
    fitting = (s.offer_room - s.offered[0]) // (BLOCKS_PER_TASK * LANES)
    while s.color < s.colors and fitting:
        low, high, first, last = sources(s)
        waiting = (last - first) * tasks_across(low, high) - s.tasks_done
        if waiting:
            hand_out(s, Stage.GROW.value, min(waiting, fitting))
            return
        s.source, s.tasks_done = s.source + 1, 0
        if s.source == s.colors + s.cost // 2:
            s.color, s.source = s.color + 1, 0
    for color in range(s.colors):
        s.top_rank[color] = RANKS_PER_REGION * s.regions - 1
        s.allowance[color] = s.width if s.width else s.room
    hand_out(s, Stage.SIFT.value, s.colors)


@compiled
def plan_next_stage(s: State) -> None:
    if s.stage == Stage.GROW.value:
        s.tasks_done += s.tasks
        plan_growth(s)
        return
    for color in range(s.colors):
        if s.top_rank[color] != NONE:
            hand_out(s, Stage.SIFT.value, s.colors)
            return
    s.offered[0] = 0
    if s.color == s.colors:
        s.cost, s.color = s.cost + 1, 0
        for color in range(s.colors):
            s.cost_at[s.cost * s.colors + color] = s.kept[color]
    if s.found != NONE or s.cost > s.limit or (s.full and not s.width):
        hand_out(s, Stage.OVER.value, 0)
    else:
        plan_growth(s)


@compiled
def begin(s: State, w: Worker) -> None:
    """Keeps each region as a patch of no cost."""
    s.dropped = s.full = s.cost = s.source = s.tasks_done = 0
    s.found, s.color = NONE, s.colors
    for index in range(s.colors * RANKS_PER_REGION * s.regions):
        s.first_offer[index] = NONE
    for color in range(s.colors):
        s.kept[color], s.cost_at[color], s.top_rank[color] = 0, 0, NONE
        for region in range(s.color_at[color], s.color_at[color + 1]):
            fill_row(s, w.patch, region, region + 1)
            for word in range(s.words):
                w.patch[s.words + word] = s.near[region * s.words + word]
            keep(s, color, w.patch, NONE, region)
    plan_next_stage(s)


def advance(w: Worker) -> None:
    """The entry point. One thread maps the graph and begins a round before others join it."""
    s, looks = w.state, 0
    if s.stage == Stage.MAP.value:
        map_graph(s, w)
        s.stage = Stage.OVER.value
    if s.stage == Stage.BEGIN.value:
        begin(s, w)
    while looks < _PATIENCE and w.work <= w.pause_at and s.stage != Stage.OVER.value:
        looks += 1
        unclaimed = atomic_get(s.unclaimed)
        if unclaimed > 0:
            unclaimed = atomic_add(s.unclaimed, -1)
        if unclaimed > 0:
            if s.stage == Stage.GROW.value:
                grow(s, w, s.tasks_done + s.tasks - unclaimed)
            else:
                sift(s, w, s.tasks - unclaimed)
            if atomic_add(s.unfinished, -1) == 1:
                plan_next_stage(s)
            looks = 0
    w.over = s.stage == Stage.OVER.value
