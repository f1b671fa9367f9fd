"""What each step of the search means, in a sentence and as a line of pseudocode."""

from studio.base.text import tr, tr_count, tr_later
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.search import Event, EventKind, TextbookSearch

# Each line's indent and text, and the step that it stands for.
PSEUDOCODE = (
    (0, tr_later("limit = bound of the start"), EventKind.STARTED),
    (0, tr_later("while search() finds nothing: limit += 1"), EventKind.LIMIT_RAISED),
    (0, tr_later("search():"), None),
    (1, tr_later("if depth + bound > limit: cut, and return"), EventKind.CUT),
    (1, tr_later("if all is flooded: stop, this is par"), EventKind.SOLVED),
    (1, tr_later("for each color:"), None),
    (2, tr_later("if it floods nothing: skip it"), EventKind.SKIPPED),
    (2, tr_later("play it, and search()"), EventKind.TRIED),
    (2, tr_later("take it back"), EventKind.BACKTRACKED),
)


def sentence(search: TextbookSearch, event: Event) -> str:
    node, symbols = event.node, search.board.symbols
    match event.kind:
        case EventKind.STARTED:
            return _start(search.bound).format(limit=event.limit)
        case EventKind.TRIED:
            assert node.parent
            return tr_count(
                "Tried color {color}: it floods {n} cell.",
                "Tried color {color}: it floods {n} cells.",
                (node.flooded ^ node.parent.flooded).bit_count(),
                color=symbols[event.color],
            )
        case EventKind.SKIPPED:
            return tr("Skipped color {color}, as it floods nothing.").format(
                color=symbols[event.color]
            )
        case EventKind.CUT:
            return _cut(search.bound, len(node.path), node.estimate, event.limit)
        case EventKind.BACKTRACKED:
            return tr("Backtracked: took back color {color}, a dead end under this limit.").format(
                color=symbols[event.color]
            )
        case EventKind.LIMIT_RAISED:
            return tr(
                "No solution fits the limit of {old}. Raised it to {limit} and started again."
            ).format(old=event.limit - 1, limit=event.limit)
        case EventKind.SOLVED:
            return tr_count(
                "Solved in {n} move. Every lower limit is ruled out, so par is {n}.",
                "Solved in {n} moves. Every lower limit is ruled out, so par is {n}.",
                len(node.path),
            )


def _start(bound: Bound) -> str:
    match bound:
        case Bound.NONE:
            return tr("Started with a limit of {limit}: without a bound, nothing is ruled out.")
        case Bound.COLORS:
            return tr("Started with a limit of {limit}, as each color left needs a move.")
        case Bound.DISTANCE:
            return tr("Started with a limit of {limit}, as the bound rules out fewer moves.")


def _cut(bound: Bound, depth: int, estimate: int, limit: int) -> str:
    made = tr_count("{n} move made", "{n} moves made", depth)
    if bound is Bound.NONE:
        return tr("Cut, as the limit of {limit} is passed with {made}.").format(
            made=made, limit=limit
        )
    if bound is Bound.COLORS:
        left = tr_count("{n} color left", "{n} colors left", estimate)
    else:
        left = tr_count("at least {n} more move", "at least {n} more moves", estimate)
    return tr("Cut, as {made} + {left} exceed the limit of {limit}.").format(
        made=made, left=left, limit=limit
    )
