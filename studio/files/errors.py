"""The one error that reading a file can raise."""

import re
from types import TracebackType

from studio.base.errors import InputError
from studio.base.text import tr

# Not `str.isprintable`, which rejects joiners, and emoji that are newer than Python's tables.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class FormatError(InputError):
    def __init__(self, cause: str, place: str = "", name: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        self.name = name

    def __str__(self) -> str:
        return tr(": ").join(part for part in (self.name, self.place, self.cause) if part)


class NoBoardsError(FormatError):
    """The file is sound but its list of boards is empty, which only the window minds."""

    def __init__(self) -> None:
        super().__init__(tr("the file holds no board"))


def no_board() -> FormatError:
    return FormatError(tr("no board was found in the text"), at_line(1))


def at_line(number: int) -> str:
    return tr("line {number}").format(number=number)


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

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, InputError) and not (isinstance(error, FormatError) and error.place):
            place = at_line(self._place) if isinstance(self._place, int) else self._place
            raise FormatError(str(error), place) from None
