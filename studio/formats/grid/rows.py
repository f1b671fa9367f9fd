"""One line of text to its cells, however they are separated or quoted."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from studio.common.text import tr
from studio.formats.errors import FormatError, at_line, printable, quoted
from studio.formats.grid.color_names import shade_of
from studio.formats.source import Line, Source

_SEPARATORS = re.compile(r"[\s,;|]+")
_UNBROKEN = re.compile(r"[\w*.]+")
_TIDY = re.compile(r"-?[\w*.](?:([ ,;\t])-?[\w*.])(?:\1-?[\w*.])*+")
_DECIMAL = re.compile(
    r"[+-]?\d{1,9}[.,]\d{0,20}(?:[eE][+-]?\d\d?)?|\+\d{1,9}|-?\d[eE][+-]\d\d?", re.ASCII
)
_INTEGER = re.compile(r"-?\d{1,9}", re.ASCII)
_RULE = re.compile(r"(?=.*(?:[-=~─━]{3}|```))[-=~─━+:|`\s]+|```\w+|sep=.")
_REMARK = re.compile(r"\s(?:#\s|#(?![0-9a-fA-F]{3}\b|[0-9a-fA-F]{6}\b)\w|//)")
# A spreadsheet's #N/A or #DIV/0! is a bad cell, and no comment.
_COMMENT = re.compile(r"""\s*["']?(?:#(?!N/A|[A-Z/0]+[!?])|//|%\s|;\s*[^\W\d]{2}|--\s|/\*)""")
_WORDY = re.compile(r"//|[^\W\d_]{2}(?<=[a-z])(?<!(?:xx|oo))|[^\W\x00-\x7f]")


class Row(NamedTuple):
    """A line split into cells."""

    line: Line
    # A string for cells that stand side by side.
    cells: Sequence[str]
    # Empty spreadsheet columns to the left.
    indent: int = 0

    @property
    def unbroken(self) -> bool:
        return isinstance(self.cells, str)

    @property
    def form(self) -> tuple[bool, int]:
        """The same for all the rows of a grid."""
        return self.unbroken, len(self.cells)

    @property
    def words(self) -> Sequence[str]:
        return [self.cells] if isinstance(self.cells, str) else self.cells

    @property
    def is_comment(self) -> bool:
        if self.line.text[0].isalnum():
            return False
        return bool(_COMMENT.match(self.line.text)) and not all(map(shade_of, self.words[:2]))

    @property
    def is_remark(self) -> bool:
        """A comment that is no row of signs."""
        return self.is_comment and (len(self.cells) < 2 or bool(_WORDY.search(self.line.text)))

    @property
    def numbers(self) -> list[int]:
        """The row's values if it holds whole numbers only, and otherwise nothing."""
        words = self.words
        return [int(word) for word in words] if all(map(is_integer, words)) else []

    @property
    def title(self) -> str:
        text = self.line.as_typed.strip().strip("\ufeff,;\t").removeprefix("//").lstrip("#% ")
        if len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"').lstrip("# ")
        return printable(text).strip()


def is_integer(word: str) -> bool:
    return bool(_INTEGER.fullmatch(word))


def is_simple(word: str) -> bool:
    """Whether this can hardly be anything but a cell."""
    if len(word) <= 1 and (word.isascii() or not word.isalpha()):
        return True
    return is_integer(word) or bool(_DECIMAL.fullmatch(word) or shade_of(word))


def rows_of(lines: Iterable[Line]) -> Iterator[Row]:
    """Leaves out the lines that hold only separators or a ruled line."""
    for line in lines:
        text = line.text
        if text.isalnum():
            yield Row(line, text)
        elif tidy := _TIDY.fullmatch(text):
            yield Row(line, text.split(tidy[1]))
        elif not is_rule(text) and (row := _split(line)).cells:
            yield row


def is_rule(text: str) -> bool:
    return len(text) < 2000 and bool(_RULE.fullmatch(text))


def _split(line: Line) -> Row:
    text = line.text
    if not _COMMENT.match(text) and (remark := _REMARK.search(text)) and "#" not in text[:1]:
        before = _SEPARATORS.split(text[: remark.start()].strip())
        if all(map(is_simple, before)) and text.count("#") <= 1:
            text = text[: remark.start()]
    fields = _fields(text, line.number)
    while fields and not fields[-1]:
        fields.pop()
    indent = next((index for index, field in enumerate(fields) if field), 0)
    fields = fields[indent:]
    words = [word for field in fields for word in _words(field)]
    if len(words) != 1:
        return Row(line, [whole_number(word) for word in words], indent)
    word = words[0]
    if " " in word and not shade_of(word):
        return Row(line, word.split(), indent)
    if "-1" in word and _UNBROKEN.fullmatch(word.replace("-1", "*")):
        return Row(line, re.findall("-1|.", word), indent)
    return Row(line, word, indent)


def _fields(text: str, number: int) -> list[str]:
    separator = next((mark for mark in "\t;|," if mark in text.strip(" ")), " ")
    if separator == " " and '"' not in text:
        return text.split()
    # Tabs that only line cells up come in runs or beside other separators.
    if separator == "\t" and re.search(r"[,;] *\t|^\t+[^\t]*$", text):
        text = text.replace("\t", " ")
        return _fields(text, number)
    try:
        fields = next(csv.reader([text.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise FormatError(tr("the line cannot be split into cells"), at_line(number)) from None
    return [field.strip() for field in fields]


def _words(field: str) -> list[str]:
    """A field is one cell, unless the line mixes its separators."""
    if field.isalnum() or _DECIMAL.fullmatch(field):
        return [field]
    field = _unquoted(field)
    if shade_of(field):
        return [field]
    parts = [_unquoted(part) for part in _SEPARATORS.split(field) if part]
    return parts if parts and all(map(is_simple, parts)) else [field]


def _unquoted(word: str) -> str:
    if word.startswith('="'):
        word = word[1:]
    if len(word) > 1 and word[0] in "'\"" and word[0] not in word[1:-1]:
        return word[1:].removesuffix(word[0]).strip()
    return word


def whole_number(word: str) -> str:
    """Spreadsheets and NumPy write 3 as 3.0, 3,00 or 3.000e+00."""
    if len(word) > 1 and _DECIMAL.fullmatch(word):
        value = float(word.replace(",", "."))
        if value.is_integer() and abs(value) < 1e9:
            return str(int(value))
    return word


def is_heading(row: Row) -> bool:
    """Whether a line above a format that begins with numbers is a title."""
    if row.is_comment:
        return True
    if any(len(word) > 1 and not is_simple(word) for word in row.words):
        return not row.unbroken or bool(re.search(r"[^\W\d_]{3}|[^\x00-\x7f]", row.line.text))
    return False


def below_headings(source: Source, hash_rows: bool = False) -> Iterator[Row]:
    """The rows after any title, without comments. With `hash_rows`, # may be a cell."""
    begun = False
    for row in rows_of(source.lines()):
        if (row.is_remark if hash_rows else row.is_comment) or (not begun and is_heading(row)):
            if not begun:
                source.entitle(row.title)
            if not row.is_comment:
                note_title(source, row)
        else:
            begun = True
            yield row


def note_title(source: Source, row: Row) -> None:
    text = row.title if row.is_remark else row.line.as_typed.strip(" ,;\t")
    note_text(source, row.line.number, text)


def note_text(source: Source, number: int, text: str) -> None:
    note = tr("Line {number}, {text}, was taken as text and not as a part of a board.")
    source.note(note.format(number=number, text=quoted(text)))
