"""JSON that may be large or odd, read and written within the limits of a file."""

import json
import re
from typing import Any

from studio.base.text import tr
from studio.files.errors import FormatError
from studio.files.limits import LONGEST_GAME, MAX_EVENTS
from studio.mines.recording import Input

# Decoded, a list takes thirty times the room of its text. One puzzle may have as many lists, items
# and strings as the longest game, whose events are like [0, "open", 1, 1], besides its movements.
_MOST_LISTS = LONGEST_GAME + 10_000
_MARKS_PER_LIST = {"[{": 1, ",": 4, '"': 2}
_STRING_OR_INFINITY = re.compile(r'("(?:[^"\\]++|\\.)*+")|Infinity')
_SPACED = json.JSONEncoder(ensure_ascii=False)
_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def dump(value: object, compact: bool = False) -> str:
    try:
        text = (_COMPACT if compact else _SPACED).encode(value)
    except RecursionError:
        raise _too_deep() from None
    # Python reads 1e999 as infinity, and would write a word that is no JSON.
    if "Infinity" in text:
        return _STRING_OR_INFINITY.sub(lambda found: found[1] or "1e999", text)
    return text


def parse(text: str) -> Any:
    """For what `dump` wrote."""
    try:
        return json.loads(text)
    except RecursionError:
        raise _too_deep() from None


def _too_deep() -> FormatError:
    return FormatError(tr("the lists are nested too deeply"))


def checked(text: str) -> str:
    """Returns the text of one puzzle, unless it is too costly to decode."""
    if len(text) > _MOST_LISTS:
        most = min(_MOST_LISTS + text.count(f'"{Input.MOVE}"'), MAX_EVENTS)
        if any(sum(map(text.count, m)) > each * most for m, each in _MARKS_PER_LIST.items()):
            cause = tr("a puzzle may hold at most {most:,} events, or as many lists of other data")
            raise FormatError(cause.format(most=LONGEST_GAME))
    return text
