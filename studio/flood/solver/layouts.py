"""How much of each array the kernel needs. It checks no index, so these must be enough.

They are cached, since working them out takes a good part of a small board's time.
"""

from functools import lru_cache

from studio.common.kernels.layout import LANES, WORD, Layout, Sizes
from studio.flood.solver.kernel.state import COLOR_SLOTS, SharedState, SharedWorker

# For each child that a proof's batch has room for, its stack has room for this many rows and steps.
ROWS_PER_CHILD, STEPS_PER_CHILD = 2, 6


@lru_cache(maxsize=16)
def for_board(cells: int, sides: int) -> Layout:
    return SharedState.layout(
        dict.fromkeys(("color_of", "members", "neighbors_at", "horizon", "moves"), cells + 1)
        | dict.fromkeys(("first_row", "first_step", "batch_size", "expanded"), cells + 1)
        | dict.fromkeys(("neighbors", "borders"), sides * cells)
        | {"scratch": 4 * cells + COLOR_SLOTS}
        | dict.fromkeys(("board_color", "members_at", "borders_at", "playing"), COLOR_SLOTS + 1)
        | dict.fromkeys(("unclaimed", "unfinished", "children_made", "solved_step"), 1)
    )


@lru_cache(maxsize=16)
def for_worker(words: int, colors: int) -> Layout:
    return SharedWorker.layout(
        dict.fromkeys(("reached", "ahead", "further", "outlook"), words * WORD)
        | dict.fromkeys(("group_first", "group_last", "group_best", "group_fork", "pending"), LANES)
        | {"finished": colors, "tally": WORD, "unions": words * LANES}
    )


def _for_round(words: int, children: int, sifted: int, own: Sizes) -> Layout:
    blocks = sifted // LANES + 1
    return SharedState.layout(
        dict.fromkeys(("child_steps", "child_ranks", "order", "spare_order"), children)
        | {"table": blocks * words * WORD, "in_any": blocks * words, "in_all": blocks * words}
        | own
    )


@lru_cache(maxsize=64)
def for_beam(words: int, colors: int, depth: int, width: int) -> Layout:
    children = width * colors
    # A wave of children is laid after the states kept, before it is sifted.
    rows = 1 + min(children, width + width // 4 + 2 * LANES)
    own = {"children": children * words, "stack": rows * words, "steps": width * (depth + 2)}
    return _for_round(words, children, rows, own)


@lru_cache(maxsize=32)
def for_proof(words: int, colors: int, depth: int, room: int) -> Layout:
    # However full the stack is, one state's children fit at each depth.
    children, reserve = max(room, colors), colors * (depth + 2) + 1
    own = {
        "children": children * 2 * words,
        "stack": (ROWS_PER_CHILD * room + reserve) * words,
        "steps": STEPS_PER_CHILD * room + reserve,
    }
    return _for_round(words, children, children, own)
