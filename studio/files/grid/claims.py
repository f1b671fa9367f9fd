"""Shows a format the beginning of a text, so that it can claim the file, and finds codes in it."""

import re
from enum import IntEnum, auto
from functools import cached_property
from itertools import dropwhile, islice

from studio.base.text import tr
from studio.files.errors import FormatError, quoted
from studio.files.grid.rows import Row, is_heading, is_remark, note_text, rows_of
from studio.files.limits import MAX_BYTES, check_puzzles
from studio.files.source import Line, Source

_MOST_LINES = 600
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
    """The beginning of a text. Each view of it is made when a format first asks for it."""

    def __init__(self, source: Source) -> None:
        self.source = source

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

    @cached_property
    def _lines(self) -> list[Line]:
        lines, size = [], 0
        for line in islice(self.source.lines(MAX_BYTES), _MOST_LINES):
            lines.append(line._replace(text=line.text[:_MOST_CHARACTERS]))
            size += len(line.text)
            if size > _MOST_CHARACTERS:
                break
        if not lines:
            raise FormatError(tr("the file is empty"), 1)
        return lines


_REST_OF_CODE = re.compile(r"[\w,;+/-]+", re.ASCII)


def codes_of(source: Source, beginning: re.Pattern[str]) -> list[tuple[int, str]]:
    """Finds each code with its line, and joins one that an e-mail wrapped."""
    codes: list[tuple[int, list[str]]] = []
    last = -1
    for line in source.lines():
        text = line.text.strip(" \t\"'`<>").removesuffix('",')
        row = Row(line, text.split() or [""])
        if found := beginning.search(text):
            codes.append((line.number, [text[found.start() :]]))
            check_puzzles(len(codes))
        elif line.number == last + 1 and _REST_OF_CODE.fullmatch(text) and not text.istitle():
            codes[-1][1].append(text)
        elif is_heading(row) or not text.strip(",;"):
            source.budget.text_line(len(codes))
            if text.strip(",;") and not row.comment_mark:
                note_text(source, line.number, row.title())
            continue
        else:
            raise FormatError(tr("{text} is not a game code"), line.number, text=quoted(text))
        last = line.number
    return [(number, "".join("".join(parts).split())) for number, parts in codes]
