"""Splits lines into cells, however they are separated, quoted or drawn."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import gcd
from string import ascii_lowercase
from typing import NamedTuple

from studio.base.text import tr, tr_count
from studio.board.grid import MAX_SIDE, cell_name
from studio.files.errors import FormatError, printable, quoted
from studio.files.marks import LISTED_HOLE, shade_of
from studio.files.source import Line, Source

# So many lines hold the largest board, with its title.
MOST_LINES = MAX_SIDE + 50

_SEPARATORS = re.compile(r"[\s,;|]+")
_UNBROKEN = re.compile(r"[\w*.]+")
_TIDY = re.compile(r" *+-?[\w*.]([ ,;\t]) *+-?[\w*.](?:\1 *+-?[\w*.])*+ *+")
# Three cells or more, since 1.5 and "Mines: 4" are no rows.
_PARTED = re.compile(r" *+[^\W_]++ ?([-./:+~\\]) ?[^\W_]++(?: ?\1 ?[^\W_]++)++ *+")
_DECIMAL = re.compile(
    r"[+-]?\d{1,9}[.,]\d{0,20}(?:[eE][+-]?\d\d?)?|\+\d{1,9}|-?\d[eE][+-]\d\d?", re.ASCII
)
# A spreadsheet may write text as ="1". The closing quote may have gone with another field.
_QUOTED = re.compile(r"""=?(['"])([^'"]++)\1?""")
_INTEGER = re.compile(r"-?\d{1,9}", re.ASCII)
_RULE = re.compile(r"(?=.*(?:[-=~─-╿]{3}|```))[-=~─-╿+:|`\s]+|```[A-Za-z]\w*|sep=.")
_REMARK = re.compile(r"\s(?:#\s+\w{2}|#(?![0-9a-fA-F]{3}\b|[0-9a-fA-F]{6}\b)\w{2}|//\s*\w{2}).*")
# A spreadsheet's #N/A or #DIV/0! is a bad cell, and no comment.
_COMMENT = re.compile(r"""\s*["']?(#(?!N/A|[A-Z/0]+[!?]\W)|//|%\s|;(?=\s*[^\W\d]{2})|--\s|/\*)""")
# A row drawn as [1][ ][x], whose open cells may stand bare between the boxes.
_BOX = re.compile(r"\[ ?(.|-\d|1\d) ?\]|(?<!\w)([0-8F])(?!\w)")
_EMOJI_NAME = re.compile(r":\w{1,40}:")
DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI = {f":{name}:": str(digit) for digit, name in enumerate(DIGIT_NAMES)}
_EMOJI |= {":bomb:": "💣", ":boom:": "💥", ":triangular_flag_on_post:": "🚩"}
_NO_WORD = re.compile(rf"[ -@_]*|{_EMOJI_NAME.pattern}|{LISTED_HOLE}")
_LETTERS = re.compile("[A-Za-z]+")
# With what a wrong encoding makes of letters, and without the signs of Chinese Minesweeper.
_OTHER_LETTER = re.compile(r"[^\W\d\x00-\x7f雷旗空口]|[\x80-\xa3\xa5-\xd6\ufffd\ue000-\uf8ff]")
_VOWEL = re.compile("[aeiouAEIOU]|[A-Z][a-z]")
_COLUMN_NAME = re.compile(r"[A-Za-z]+_?\d+")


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
        return isinstance(self.cells, str) or len(self.cells) == 1, len(self.cells)

    @property
    def words(self) -> Sequence[str]:
        return [self.cells] if isinstance(self.cells, str) else self.cells

    @property
    def comment_mark(self) -> str:
        found = not self.line.text[:1].isalnum() and _COMMENT.match(self.line.text)
        is_color = found and shade_of(self.words[0]) and all(map(is_simple, self.words[:2]))
        return found[1] if found and not is_color else ""

    @property
    def has_word(self) -> bool:
        if isinstance(self.cells, str):
            return is_word(self.cells)
        return any(_COLUMN_NAME.fullmatch(cell) or is_word(cell) for cell in set(self.cells))

    @property
    def numbers(self) -> list[int]:
        """The row's values if it holds whole numbers only, and otherwise nothing."""
        words = self.words
        return [int(word) for word in words] if all(map(is_integer, words)) else []

    def error(self, cause: str) -> FormatError:
        """Makes an error at this line, whose text fills the field {text}."""
        return FormatError(cause, self.line.number, text=quoted(self.line.text))

    def title(self, below: str = ",;") -> str:
        """Returns the line without a comment mark, or the separators that the row `below` has."""
        text = self.line.as_typed.strip("\ufeff \t").strip("".join(set(",;") & set(below)))
        if len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"')
        return printable(re.sub(r"^(?:#+|//|%)", "", text)).strip()


def is_integer(word: str) -> bool:
    return bool(_INTEGER.fullmatch(word))


def is_simple(word: str) -> bool:
    """Tells whether this can hardly be anything but one cell."""
    if (len(word) <= 1 and (word.isascii() or not word.isalpha())) or word == LISTED_HOLE:
        return True
    return is_integer(word) or bool(_DECIMAL.fullmatch(word) or shade_of(word))


def is_word(text: str) -> bool:
    """Tells language from cells, which repeat letters, lack vowels or follow the alphabet."""
    if _NO_WORD.fullmatch(text) or shade_of(text):
        return False
    letters = "" if text.isascii() else "".join(_OTHER_LETTER.findall(text[:200]))
    if not all(map(shade_of, letters)):
        return True
    for run in _LETTERS.findall(text[:200]):
        lower = run.lower()
        are_cells = max(lower) <= "j" or (len(run) > 2 and lower in ascii_lowercase)
        is_varied = len(set(run)) > 1 + (len(run) > 3) and _VOWEL.search(run)
        if is_varied and not (are_cells and run in (lower, run.upper())):
            return True
    return False


def is_rule(text: str) -> bool:
    return not text[:1].isdigit() and len(text) < 2000 and bool(_RULE.fullmatch(text))


def rows_of(lines: Iterable[Line]) -> Iterator[Row]:
    """Leaves out the lines that hold only separators or a ruled line."""
    rows = map(row_of, lines)
    return (row for row in rows if row.cells and not is_rule(row.line.text))


def odd_separator(source: Source) -> str:
    """Finds a sign, such as - or :, that stands between every two cells of every row."""
    forms = Counter[tuple[str, int]]()
    for line in islice(source.lines(), MOST_LINES):
        if parted := _PARTED.fullmatch(line.text):
            forms[parted[1], line.text.count(parted[1])] += 1
        elif (row := row_of(line)).cells and not (is_heading(row) or is_rule(line.text)):
            return ""
    sign = min(forms)[0] if len(forms) == 1 < forms.total() else ""
    # It is a cell in a position, if the user names it, and as the period that the studio writes.
    is_cell = source.mines is not None or sign in (source.signs or "") + "." * source.is_named
    return "" if is_cell else sign


def without_separator(line: Line, sign: str) -> Line:
    is_parted = _PARTED.fullmatch(line.text)
    return line._replace(text=line.text.replace(sign, " ")) if is_parted else line


def row_of(line: Line) -> Row:
    text = line.text
    if "`" in text and not is_rule(text):
        text = text.replace("`", "")
    if text.isalnum() or _UNBROKEN.fullmatch(text):
        return Row(line, [text] if text == LISTED_HOLE else text)
    if tidy := _TIDY.fullmatch(text):
        return Row(line, text.replace(tidy[1], " ").split())
    if ":" in text:
        text = _EMOJI_NAME.sub(lambda name: f" {_EMOJI.get(name[0], name[0])} ", text)
    if "]" in text and not _BOX.sub("", text).strip(" \t,;|"):
        return Row(line, [boxed or bare for boxed, bare in _BOX.findall(text)])
    remark = not _COMMENT.match(text) and _REMARK.search(text)
    if remark and is_word(remark[0]) and not is_word(text[: remark.start()]):
        text = text[: remark.start()]
    fields = _fields(text, line.number)
    while fields and not fields[-1]:
        fields.pop()
    indent = next((index for index, field in enumerate(fields) if field), 0)
    words = [word for field in fields[indent:] for word in _words(field)]
    if len(words) != 1:
        return Row(line, [whole_number(word) for word in words], indent)
    word = words[0]
    if " " in word and not shade_of(word):
        return Row(line, word.split(), indent)
    if "-1" in word and _UNBROKEN.fullmatch(word.replace("-1", "*")) and word.count("1") > 1:
        return Row(line, re.findall("-1|.", word), indent)
    return Row(line, ["-1"] if word == "-1" else word, indent)


def _fields(text: str, number: int) -> list[str]:
    separator = next((mark for mark in "\t;|," if mark in text.strip(" ")), " ")
    if separator == " " and '"' not in text:
        return text.split()
    # Tabs that only line cells up come in runs or beside other separators.
    if separator == "\t" and re.search(r"[,;] *\t|^\t+[^\t]*$", text):
        return _fields(text.replace("\t", " "), number)
    try:
        fields = next(csv.reader([text.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise FormatError(tr("the line cannot be split into cells"), number) from None
    return [field.strip() for field in fields]


def _words(field: str) -> list[str]:
    """Splits a field only if the line mixes its separators."""
    field = _unquoted(field)
    if len(field) < 2 or field.isalnum() or _DECIMAL.fullmatch(field) or shade_of(field):
        return [field]
    parts = [_unquoted(part) for part in _SEPARATORS.split(field) if part]
    return parts if parts and not any(map(is_word, parts)) else [field]


def _unquoted(word: str) -> str:
    return found[2].strip() if (found := _QUOTED.fullmatch(word)) else word


def whole_number(word: str) -> str:
    """Turns 3.0, 3,00 and 3.000e+00, as spreadsheets and NumPy write it, into 3."""
    if len(word) > 1 and _DECIMAL.fullmatch(word):
        value = float(word.replace(",", "."))
        if value.is_integer() and abs(value) < 1e9:
            return str(int(value))
    return word


def with_blank_cells(texts: list[str], labeled: list[int], indent: int) -> list[Sequence[str]]:
    """Splits rows in which an empty field or a space is a cell, which is then " ".

    Labels above may give the columns. The first `indent` ones are no cells if they are blank.
    """
    if all(text.lstrip().startswith("|") for text in texts):
        taken = texts[0].index("|") + 1
        texts = [text.lstrip()[1:] for text in texts]
        labeled, indent = [column - taken for column in labeled], 0
    if all(text.rstrip().endswith("|") for text in texts):
        texts = [text.rstrip()[:-1] for text in texts]
    if any(mark in text for text in texts for mark in "|,;\t"):
        return [[f.strip(" \"'") or " " for f in re.split(r"[|,;\t]", text)] for text in texts]
    used = {column for text in texts for column, sign in enumerate(text) if sign != " "} or {0}
    first, left = min(used), min(indent, *used)
    pitch = gcd(*(column - first for column in used)) or 1
    # A few signs may stand in every other column by chance.
    has_numbers = any(map(str.isdigit, "".join(texts)))
    if len(used) < (2 + bool((first - left) % pitch) if has_numbers else 4):
        pitch = 1
    columns: Sequence[int] = range(left + (first - left) % pitch, max(map(len, texts)), pitch)
    if used <= set(labeled) and labeled[0] >= 0:
        columns = labeled
    return ["".join([text[at : at + 1] or " " for at in columns]) for text in texts]


def is_heading(row: Row) -> bool:
    """Tells whether a line above a format that begins with numbers is a title."""
    return bool(row.comment_mark) or row.has_word


def below_headings(source: Source) -> Iterator[Row]:
    """Yields the rows after any title, without comments. Below the first, # may be a cell."""
    begun = False
    for row in rows_of(source.lines()):
        if is_remark(row) if begun else is_heading(row):
            if not begun:
                source.entitle(row.title())
            if not row.comment_mark:
                note_text(source, row.line.number, row.title())
        else:
            begun = True
            yield row


def is_remark(row: Row) -> bool:
    """Tells whether this is a comment, and no row of signs that begins like one."""
    return bool(row.comment_mark) and (row.has_word or len(row.cells) < 2)


def note_text(source: Source, number: int, text: str) -> None:
    note = tr("Line {number}, {text}, was taken as text and not as a part of a board.")
    source.note(note, number=number, text=quoted(text))


def too_tall(line: Line) -> FormatError:
    """Makes the error for the line that holds the first row too many."""
    return FormatError(tr("a board has at most {most} rows"), line.number, most=MAX_SIDE)


def check_rectangle(rows: list[Row]) -> list[Row]:
    """Returns the rows, or names the first that is of another length or has an empty cell."""
    widths = [len(row.cells) for row in rows]
    if len({row.unbroken for row in rows}) > 1 and any(
        len(cell) > 1 and cell != "-1" for row in rows for cell in row.cells
    ):
        # Among words, a line without separators is one word.
        widths = [len(row.words) for row in rows]
    if min(widths) != max(widths):
        width = Counter(widths).most_common(1)[0][0]
        index = next(index for index, found in enumerate(widths) if found != width)
        cause = tr_count(
            "row {row} has {n} cell, but row {other} has {width}",
            "row {row} has {n} cells, but row {other} has {width}",
            widths[index],
            row=index + 1,
            other=widths.index(width) + 1,
            width=width,
        )
        raise FormatError(cause, rows[index].line.number)
    indent = min(row.indent for row in rows)
    for index, row in enumerate(rows):
        if row.indent > indent or (not row.unbroken and "" in row.cells):
            column = 0 if row.indent > indent else row.cells.index("")
            cause = tr("{cell} is empty; write _ for a hole, or . for a covered cell")
            raise FormatError(cause, row.line.number, cell=cell_name((index, column)))
    if len(rows) > MAX_SIDE:
        raise too_tall(rows[MAX_SIDE].line)
    return rows
