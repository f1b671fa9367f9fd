"""One round of IDA*, depth first over batches of states.

With room enough, a batch is all the states of its depth. With less, the rest of a depth waits on
the stack while the first part is searched: less is dominated, and nothing is lost. A beam is the
same search with each batch cut down to its best states; a merged round unites the worst instead.

Each stage is cut into tasks, which any number of threads claim. Whoever finishes the last task
plans the next stage, alone. No result depends on who did what.
"""

from studio.base.kernels.layout import LANES
from studio.base.kernels.lowering import atomic_add, atomic_get, atomic_set, compiled
from studio.flood.solver.kernel.count import count_a_slice
from studio.flood.solver.kernel.expand import NOT_SOLVED, expand_block, make_root
from studio.flood.solver.kernel.graph import map_board, spell_moves
from studio.flood.solver.kernel.merge import close_gaps, find_threshold, merge_block
from studio.flood.solver.kernel.sift import (
    SORTED_AT_ONCE,
    close_wave,
    plan_wave,
    sift_block,
    sort_piece,
    tabulate_block,
)
from studio.flood.solver.kernel.state import Stage, State, Worker

# `unclaimed` is this or less once the round is over.
OVER = -(2**62)
# A thread looks for a task this often, some 0.1 ms, before it returns to sleep.
PATIENCE = 200_000


@compiled
def hand_out(s: State, stage: int, items: int, per_task: int) -> None:
    """Offers the tasks to all threads, so it must be the last thing that planning does."""
    s.stage = stage
    s.tasks = s.unfinished[0] = (items + per_task - 1) // per_task
    atomic_set(s.unclaimed, s.tasks)


@compiled
def end_round(s: State, stage: int) -> None:
    s.stage = stage
    atomic_set(s.unclaimed, OVER)


@compiled
def room_for_children(s: State) -> int:
    """Allots half of what is free, saving some for deeper batches; at least one state's children.

    The arrays end in a reserve for that, beyond `stack_room` and `steps_room`.
    """
    if s.width:
        return s.children_room
    free_rows = s.stack_room - s.first_row[s.depth] - s.batch_size[s.depth]
    free_steps = s.steps_room - s.first_step[s.depth] - s.batch_size[s.depth]
    return max(s.colors, min(s.children_room, free_rows // 2, free_steps // 2))


@compiled
def start_batch(s: State) -> None:
    depth, size = s.depth, s.batch_size[s.depth]
    waiting = s.expanded[depth] < size
    s.split |= waiting
    # Rows that have all been expanded are not needed again.
    s.first_row[depth + 1] = s.first_row[depth] + (size if waiting else 0)
    s.first_step[depth + 1] = s.first_step[depth] + size
    s.batch_size[depth + 1] = s.expanded[depth + 1] = s.sifted = s.closed_blocks = 0
    s.child_count, s.sorted_run = s.children_made[0], 1
    hand_out(s, Stage.SORT.value, s.child_count, SORTED_AT_ONCE)


@compiled
def plan_expansion(s: State) -> None:
    """Takes as many parents as there is room for; with none, the next batch or the one before."""
    while s.depth and not s.children_made[0] and s.expanded[s.depth] == s.batch_size[s.depth]:
        s.depth -= 1
    room, waiting = room_for_children(s), s.batch_size[s.depth] - s.expanded[s.depth]
    s.wave = min((room - s.children_made[0]) // s.colors, waiting)
    if not s.children_made[0]:
        s.merging = 0 < s.spared < min(waiting, room)
        s.stride = 2 * s.words if s.merging else s.words
    if waiting and s.wave >= min(min(LANES, room) // s.colors, waiting):
        hand_out(s, Stage.EXPAND.value, s.wave, LANES // s.colors)
    elif s.children_made[0]:
        start_batch(s)
    else:
        end_round(s, Stage.FAILED.value)


@compiled
def plan_sifting(s: State) -> None:
    if s.sifted < s.child_count:
        hand_out(s, Stage.TABULATE.value, plan_wave(s) - s.closed_blocks * LANES, LANES)
    else:
        s.depth += 1
        s.children_made[0] = 0
        plan_expansion(s)


@compiled
def plan_next_stage(s: State) -> None:
    if s.stage == Stage.EXPAND.value:
        s.expanded[s.depth] += s.wave
        s.nodes += s.wave
        if s.solved_step[0] == NOT_SOLVED:
            plan_expansion(s)
        else:
            s.depth += 1
            end_round(s, Stage.FOUND.value)
    elif s.stage == Stage.SORT.value:
        s.order, s.spare_order = s.spare_order, s.order
        s.codes, s.spare_codes = s.spare_codes, s.codes
        s.sorted_run = max(2 * s.sorted_run, SORTED_AT_ONCE)
        if s.sorted_run < s.child_count:
            hand_out(s, Stage.SORT.value, s.child_count, SORTED_AT_ONCE)
        elif s.merging and s.spared < s.child_count:
            s.merged = 1
            find_threshold(s)
            hand_out(s, Stage.MERGE.value, s.child_count, LANES)
        else:
            plan_sifting(s)
    elif s.stage == Stage.MERGE.value:
        close_gaps(s)
        plan_sifting(s)
    elif s.stage == Stage.TABULATE.value:
        hand_out(s, Stage.SIFT.value, s.batch_size[s.depth + 1] % LANES + s.wave, LANES)
    else:
        close_wave(s)
        plan_sifting(s)


@compiled
def begin(s: State, w: Worker) -> None:
    s.depth = s.nodes = s.dropped = s.merging = s.merged = s.split = s.children_made[0] = 0
    make_root(s, w)
    s.first_row[0] = s.first_step[0] = s.expanded[0] = s.steps[0] = 0
    s.batch_size[0], s.solved_step[0] = 1, NOT_SOLVED
    if s.root_bound > s.limit:
        end_round(s, Stage.FAILED.value)
    elif s.root_bound == 0:
        end_round(s, Stage.FOUND.value)
    else:
        plan_expansion(s)


@compiled
def do_task(s: State, w: Worker, task: int) -> None:
    shown = s.expanded[s.depth] - 1
    if s.stage == Stage.EXPAND.value:
        shown += 1 + task * (LANES // s.colors)
        expand_block(s, w, task)
    elif s.stage == Stage.SORT.value:
        sort_piece(s, w, task)
    elif s.stage == Stage.MERGE.value:
        merge_block(s, w, task)
    elif s.stage == Stage.TABULATE.value:
        tabulate_block(s, w, task)
    else:
        sift_block(s, w, task)
    # Only while a task is held does the stack stand still.
    if w.leads and w.work > w.pause_at:
        spell_moves(s, s.depth, s.steps[s.first_step[s.depth] + shown])
    if atomic_add(s.unfinished, -1) == 1:
        plan_next_stage(s)


@compiled
def work_a_slice(s: State, w: Worker) -> None:
    looks = 0
    while looks < PATIENCE:
        looks += 1
        unclaimed = atomic_get(s.unclaimed)
        w.over = unclaimed <= OVER
        if w.over or w.work > w.pause_at:
            return
        if unclaimed > 0:
            unclaimed = atomic_add(s.unclaimed, -1)
        if unclaimed > 0:
            do_task(s, w, s.tasks - unclaimed)
            looks = 0


def advance(w: Worker) -> None:
    """The entry point. The leader maps the board and begins a round before others join it.

    It leaves in `moves` the solution, or the path to a state that it has just worked on.
    """
    s = w.state
    if s.stage == Stage.MAP.value:
        map_board(s)
        w.over = 1
    elif s.stage == Stage.COUNT.value:
        count_a_slice(s, w.census, w)
        w.over = s.stage != Stage.COUNT.value
    else:
        if s.stage == Stage.BEGIN.value:
            begin(s, w)
        work_a_slice(s, w)
        if w.leads and w.over and s.stage == Stage.FOUND.value:
            spell_moves(s, s.depth, s.solved_step[0])
