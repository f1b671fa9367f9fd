"""What each step of the search means, in a sentence and as a line of pseudocode."""

from collections.abc import Callable

from studio.base.text import tr, tr_count, tr_later
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.search import Event, EventKind

# Each line's indent and text, and the step that it stands for.
PSEUDOCODE = (
    (0, tr_later("limit = h of the start"), EventKind.STARTED),
    (0, tr_later("while search() finds nothing: limit += 1"), EventKind.LIMIT_RAISED),
    (0, tr_later("search():"), None),
    (1, tr_later("if g + h > limit: cut, and return"), EventKind.CUT),
    (1, tr_later("if all is flooded: stop, this is par"), EventKind.SOLVED),
    (1, tr_later("for each color:"), None),
    (2, tr_later("if it floods nothing: skip it"), EventKind.SKIPPED),
    (2, tr_later("play it, and search()"), EventKind.TRIED),
    (2, tr_later("take it back"), EventKind.BACKTRACKED),
)
# What each bound counts, and how the board shows it.
REASONS = {
    Bound.NONE: tr_later("With no bound, h is 0: it counts nothing on the board."),
    Bound.COLORS: tr_later("h counts the colors left, as each needs a move."),
    Bound.DISTANCE: tr_later(
        "h counts the moves of an easier game: finish a color, or else play all at once."
    ),
    Bound.AREAS: tr_later("h counts the areas left. That is too much: a move can take several."),
}


def sentence(event: Event, bound: Bound, par: int | None, name: Callable[[int], str]) -> str:
    """Says what has happened. `name` gives what stands for a color, and `par` may be unknown."""
    node, limit = event.node, event.limit
    match event.kind:
        case EventKind.STARTED:
            text = tr("Started with a limit of {limit}, which is h of the start.")
        case EventKind.TRIED:
            assert node.parent
            return tr_count(
                "Tried {color}: it floods {n} cell.",
                "Tried {color}: it floods {n} cells.",
                (node.flooded ^ node.parent.flooded).bit_count(),
                color=name(event.color),
            )
        case EventKind.SKIPPED:
            return tr("Skipped {color}, as it floods nothing.").format(color=name(event.color))
        case EventKind.CUT:
            text = tr("Cut: {g} made and {h} to go exceed the limit of {limit}.")
        case EventKind.BACKTRACKED:
            text = tr("Backtracked: took back {color}, a dead end under this limit.")
            return text.format(color=name(event.color))
        case EventKind.LIMIT_RAISED:
            text = tr(
                "No solution fits the limit of {old}. Raised it to {limit} and started again."
            )
        case EventKind.SOLVED if bound.admissible:
            return tr_count(
                "Solved in {n} move. Every lower limit is ruled out, so par is {n}.",
                "Solved in {n} moves. Every lower limit is ruled out, so par is {n}.",
                len(node.path),
            )
        case EventKind.SOLVED if par is None:
            text = tr("It claims par {g}, but a bound that overestimates proves nothing.")
        case EventKind.SOLVED if par == len(node.path):
            text = tr("It claims par {g}, and is right by luck: this bound can overestimate.")
        case EventKind.SOLVED:
            text = tr(
                "Wrong: it claims par {g}, but par is {par}. As h was too high, so was the limit."
            )
    return text.format(g=len(node.path), h=node.estimate, limit=limit, old=limit - 1, par=par)
