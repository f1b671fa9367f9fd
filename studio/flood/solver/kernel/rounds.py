"""One round of IDA*, depth first over batches of states.

With room enough, a batch is all the states of its depth. With less, the rest of a depth waits on
the stack while the first part is searched: less is dominated, and nothing is lost. A beam is the
same search with each batch cut down to its best states.
"""

from studio.flood.solver.kernel.expand import NOT_SOLVED, expand, make_root
from studio.flood.solver.kernel.graph import map_board, spell_moves
from studio.flood.solver.kernel.lowering import compiled
from studio.flood.solver.kernel.sift import sift_some, sort_some
from studio.flood.solver.state import LANES, Stage, State


@compiled
def begin(s: State) -> None:
    make_root(s)
    s.depth = s.nodes = s.dropped = s.split = s.child_count = 0
    s.first_row[0] = s.first_step[0] = s.expanded[0] = 0
    s.batch_size[0] = 1
    if s.root_bound > s.limit:
        s.stage = Stage.FAILED.value
    elif s.root_bound == 0:
        s.stage = Stage.FOUND.value
        spell_moves(s, 0, 0)
    else:
        s.stage = Stage.EXPAND.value


@compiled
def room_for_children(s: State) -> int:
    """Half of what is free, to leave room for deeper batches; but always one state's children.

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
    s.batch_size[depth + 1] = s.expanded[depth + 1] = 0
    s.merged = s.merged_left = s.sifted = s.closed_blocks = s.closed_rows = 0
    s.sorted_run = 1
    s.stage = Stage.SORT.value


@compiled
def expand_some(s: State) -> None:
    room = room_for_children(s)
    parents = min(min(LANES, room) // s.colors, s.batch_size[s.depth] - s.expanded[s.depth])
    if parents and s.child_count + parents * s.colors <= room:
        step = expand(s, parents)
        if step != NOT_SOLVED:
            s.stage = Stage.FOUND.value
            spell_moves(s, s.depth + 1, step)
    elif s.child_count:
        start_batch(s)
    elif s.depth:
        s.depth -= 1
    else:
        s.stage = Stage.FAILED.value


def advance(s: State) -> None:
    """The entry point. On a pause, `moves` is the path to the state expanded last."""
    while s.stage < Stage.MAPPED.value:
        if s.stage == Stage.MAP.value:
            map_board(s)
            s.stage = Stage.MAPPED.value
        elif s.stage == Stage.BEGIN.value:
            begin(s)
        elif s.work > s.pause_at:
            last = max(s.expanded[s.depth] - 1, 0)
            spell_moves(s, s.depth, s.steps[s.first_step[s.depth] + last])
            return
        elif s.stage == Stage.EXPAND.value:
            expand_some(s)
        elif s.stage == Stage.SORT.value:
            sort_some(s)
            if s.sorted_run >= s.child_count:
                s.stage = Stage.SIFT.value
        else:
            sift_some(s)
            if s.sifted == s.child_count:
                s.depth, s.child_count, s.stage = s.depth + 1, 0, Stage.EXPAND.value
