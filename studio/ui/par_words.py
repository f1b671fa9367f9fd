"""How both games speak of par, and of its bounds while there is no proof."""

from studio.base.text import tr
from studio.board.kind import Result


def par_text(result: Result) -> str:
    if result.optimal:
        return tr("Par {par}").format(par=len(result.moves))
    return tr("Par {least} to {most}").format(least=result.lower_bound, most=len(result.moves))


def bounds_figure(least: int, most: int) -> str:
    if least == most:
        return str(most)
    return tr("between {least} and {most}").format(least=least, most=most)


def bounds_sentence(result: Result) -> str:
    return tr("The best is between {least} and {most}.").format(
        least=result.lower_bound, most=len(result.moves)
    )
