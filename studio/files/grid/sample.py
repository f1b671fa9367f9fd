"""Shows each format the first lines of a text, so that it can claim the file."""

import re
from enum import IntEnum, auto
from functools import cached_property
from itertools import dropwhile, islice

from studio.base.text import tr
from studio.files.errors import FormatError
from studio.files.grid.splitting import MOST_LINES, Row, is_heading, is_remark, rows_of
from studio.files.limits import MAX_BYTES
from studio.files.source import Line, Source

_MOST_CHARACTERS = 2**18


class Fit(IntEnum):
    """How well a text fits a format. The formats that claim it are tried in this order."""

    # No other format is tried.
    SURE = auto()
    # If no format can read the text, this one's complaint is shown, and not the plain grid's.
    LIKELY = auto()
    POSSIBLE = auto()
    # Tried after the plain grid.
    UNLIKELY = auto()


class Sample:
    """The beginning of a text. It is decoded, and split into rows, only if a format asks."""

    def __init__(self, source: Source) -> None:
        self.source = source

    @cached_property
    def _lines(self) -> list[Line]:
        lines, size = [], 0
        for line in islice(self.source.lines(MAX_BYTES), MOST_LINES):
            lines.append(line._replace(text=line.text[:_MOST_CHARACTERS]))
            if (size := size + len(line.text)) > _MOST_CHARACTERS:
                break
        if not lines:
            raise FormatError(tr("the file is empty"), 1)
        return lines

    @cached_property
    def head(self) -> list[str]:
        """The first lines, without the quotes and brackets that a chat puts round them."""
        return [line.text.strip(" \t\"'`<>")[:4096] for line in self._lines[:40]]

    def lines_with(self, pattern: re.Pattern[str]) -> list[str]:
        return [text for text in self.head if not text.startswith("#") and pattern.search(text)]

    @cached_property
    def rows(self) -> list[Row]:
        return list(rows_of(self._lines))

    @cached_property
    def body(self) -> list[Row]:
        """The rows below any title, without comments."""
        return [row for row in dropwhile(is_heading, self.rows) if not is_remark(row)]

    def header(self, count: int) -> list[int]:
        """Returns the first row's numbers, if it has just that many and other rows follow."""
        numbers = self.body[0].numbers if len(self.body) > 1 else []
        return numbers if len(numbers) == count else []

    @cached_property
    def is_even(self) -> bool:
        """Whether all rows have one form, so that a header of numbers may be a grid's first row."""
        return len({row.form for row in self.body}) == 1
