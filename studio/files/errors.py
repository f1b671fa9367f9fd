"""The one error that reading a file can raise."""

import re
from typing import Self

from studio.base.errors import InputError
from studio.base.text import tr

# Not `str.isprintable`, which rejects joiners, and emoji that are newer than Python's tables.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class FormatError(InputError):
    """Says what is wrong with a file, and where. A `place` that is a number is a line's."""

    def __init__(self, cause: str, place: int | str = "", name: str = "", **fields: object) -> None:
        self.cause = cause.format(**fields) if fields else cause
        self.place = tr("line {number}").format(number=place) if isinstance(place, int) else place
        self.name = name
        super().__init__(self.cause)

    def __str__(self) -> str:
        return tr(": ").join(part for part in (self.name, self.place, self.cause) if part)


class NoBoardsError(FormatError):
    """The file is sound but its list of boards is empty, which only the window minds."""

    def __init__(self) -> None:
        super().__init__(tr("the file holds no board"))


def no_board() -> FormatError:
    return FormatError(tr("no board was found in the text"), 1)


def at_byte(offset: int) -> str:
    return tr("byte {number}").format(number=offset + 1)


def printable(text: str) -> str:
    """Keeps a title as typed, but puts a space for what would break a line or an XML file."""
    return _UNPRINTABLE.sub(" ", text)


def quoted(text: object) -> str:
    """Makes a piece of a file fit to stand in a one-line message."""
    shown = str(text)
    shown = shown if len(shown) <= 40 else shown[:37] + "..."
    return '"' + "".join(each if each.isprintable() else " " for each in shown) + '"'


class located:
    """Gives a place, or a line's number, to any complaint inside that has none."""

    def __init__(self, place: int | str) -> None:
        self._place = place

    def place(self) -> int | str:
        return self._place

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError) and not (isinstance(error, FormatError) and error.place):
            raise FormatError(str(error), self.place()) from None
