"""Grids as programs print them: nested lists in JSON, Python, NumPy, C, Java or MATLAB."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import MAX_SIDE, Cell
from studio.board.kind import games
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.claims import Fit, Sample
from studio.files.grid.labels import Sheet
from studio.files.grid.margins import Total
from studio.files.grid.readers import add_tables, note_short_end, puzzles_of
from studio.files.grid.rows import Row, is_integer, is_simple, note_text, rows_of, whole_number
from studio.files.grid.tables import Table, check_rectangle
from studio.files.limits import MAX_BYTES
from studio.files.marks import HOLE_MARK, LISTED_HOLE, MINE_MARKS, shade_of
from studio.files.source import Line, Source, tiling_named

# An opening bracket that a list's content follows, as the "[8]" of a C declaration is not.
_OPENING = re.compile(
    r"""^\s*(?:[\[{(]\s*$|(?:[\w.<>\[\] ]{1,80}[=:]\s*)?(?:new\ [\w\[\] ]{1,40}?|[\w.]{1,30}\()?"""
    r"""(?P<list>\s*[\[{(]\s*(?:$|[\[{("']|"""
    r"""(?:[-\d*.e+]+|\w)\s*[,; \]]\s*(?:[-\d\[*.]|\w\b)|\w+\s*,|\d\]$)))"""
)
# A row drawn as [1][ ][x].
_BOXES = re.compile(r"(?:\[ ?. ?\] ?){3,}")
_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'[^']*+'|//.*|\#\s.*|\w+=[\w.<'"]+|[\[\]{}();:]|[^\s,;:\[\]{}()]+"""
)
# Three different letters, which a row of signs does not have side by side.
_NAME = re.compile(r"([^\W\d])(?!\1)([^\W\d])(?!\1|\2)[^\W\d]")
_CLOSING = {"[": "]", "{": "}", "(": ")"}
_CALL = re.compile(r"(?:np|numpy)\.\w+|array|tensor|matrix|new|int|char|String")
_NOTHING = ("null", "None", "nil", "nan")
_GRID_KEYS = ("cells", "board", "grid", "rows", "boards", "grids", "puzzles", "levels", "data")
_NAME_OF_PLACES = re.compile(r"mine|bomb|coord|pos|move|click", re.IGNORECASE)
_ASSIGNED = re.compile(r"(\w+)(?:\[\w*\])*\s*[=:][^=:]{0,40}$")
_DEEPEST = 8


@dataclass
class _List:
    """What stands between two brackets."""

    line: int
    closing: str
    # What it is assigned to.
    name: str = ""
    items: list["_List | _Word"] = field(default_factory=list)
    # For an object: the position among the items of each key's value.
    keys: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class _Word:
    """An item that is no list."""

    line: int
    text: str
    in_quotes: bool = False


def recognize(sample: Sample) -> Fit | None:
    lists = [text for text in sample.lines_with(_OPENING) if not _BOXES.fullmatch(text)]
    return Fit.SURE if lists else None


def read(source: Source) -> Sequence[Puzzle]:
    sheet = Sheet(source)
    add_tables(sheet, _Parser(source).tables())
    (rows, cols), cells = sheet.drafts[0].shape, sheet.drafts[0].cells
    is_pairs = cols == 2 < rows == len({cells[at : at + 2] for at in range(0, len(cells), 2)})
    if is_pairs and not source.format and all(map(is_integer, sheet.labels)):
        source.note(tr("The pairs were read as the rows of a grid, and not as places of cells."))
    note_short_end(sheet)
    return puzzles_of(sheet)


class _Parser:
    """Hands each grid on as soon as it closes, so that a long file is never held as a tree."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._open: list[_List] = []
        # Lists on consecutive lines, with no brackets around them all.
        self._loose: list[Row] = []
        self._last: Table | None = None
        self._count = 0

    def tables(self) -> Iterator[Table]:
        """Holds each back, since a click may follow it."""
        for table in self._each_table():
            check_rectangle(table.rows)
            if self._last:
                yield self._last
            self._last, self._count = table, self._count + 1
        if self._last:
            yield self._last

    def _each_table(self) -> Iterator[Table]:
        number = 1
        for number, text, _ in self._source.lines(MAX_BYTES):
            start = 0
            if not self._open:
                opening = _OPENING.match(text[:4096])
                if not opening:
                    self._source.budget.text_line(self._count)
                    if text.strip("); ") and not text.lstrip().startswith(("#", "//", "```")):
                        note_text(self._source, number, text.strip())
                    continue
                start = opening.start("list") if opening["list"] else 0
            for token in _TOKEN.finditer(text, start):
                is_outer = not self._open and token[0] in _CLOSING
                yield from self._take(number, token[0])
                if is_outer and (name := _ASSIGNED.search(text[: token.start()][-120:])):
                    self._open[0].name = name[1]
        yield from self._loose_table()
        if self._open:
            cause = tr("the file ends before the bracket of line {number} is closed")
            raise FormatError(cause, number, number=self._open[-1].line)

    def _take(self, line: int, token: str) -> Iterator[Table]:
        if token in _CLOSING:
            if len(self._open) == _DEEPEST:
                raise FormatError(tr("the lists are nested too deeply"), line)
            self._open.append(_List(line, _CLOSING[token]))
        elif not self._open:
            if token in "]}":
                raise _unmatched(line, token)
        elif token in "]})":
            if token != self._open[-1].closing:
                raise _unmatched(line, token)
            yield from self._close(self._open.pop())
        elif token == ":":
            self._key(self._open[-1])
        elif (
            token[0] in "\"'" or not ("=" in token or token.startswith(("//", "# ", "#\t")))
        ) and (len(token) < 3 or not _CALL.fullmatch(token)):
            self._add(_word(line, token))

    def _key(self, inner: _List) -> None:
        if inner.items and isinstance(key := inner.items.pop(), _Word):
            inner.keys[key.text.lower()] = len(inner.items)

    def _add(self, item: _List | _Word) -> None:
        items = self._open[-1].items
        items.append(item)
        if len(items) > MAX_SIDE * (MAX_SIDE + 1):
            raise FormatError(tr("the list is too long for any board"), item.line)

    def _close(self, done: _List) -> Iterator[Table]:
        self._source.job.check()
        in_object = bool(self._open and self._open[-1].keys)
        if done.keys:
            yield from self._object(done)
        elif in_object or (self._open and not _is_grid(done)):
            if done.items or in_object:
                self._add(done)
        elif done.name and self._last and not _is_grid(done):
            if done.name.lower() in ("click", "start"):
                self._last.start = _cell(done, first=0)
            else:
                note_text(self._source, done.line, done.name)
        elif done.items:
            rows = _rows(done, done.name)
            loose = len(rows) == 1 and not (self._open or _is_grid(done))
            if not (loose and self._loose and done.line <= self._loose[-1].line.number + 1):
                yield from self._loose_table()
            if loose and len(self._loose) <= MAX_SIDE:
                self._loose += rows
            else:
                yield from self._loose_table()
                yield Table(rows)

    def _loose_table(self) -> Iterator[Table]:
        rows, self._loose = self._loose, []
        if rows:
            yield Table(rows)

    def _object(self, done: _List) -> Iterator[Table]:
        """Takes the grid, title and start of an object such as `info --json` prints."""
        values = {key: done.items[at] for key, at in done.keys.items() if at < len(done.items)}
        lists = {key: value for key, value in values.items() if isinstance(value, _List)}
        words = {key: value.text for key, value in values.items() if isinstance(value, _Word)}
        keys = [key for key in _GRID_KEYS if key in lists and lists[key].items]
        keys = keys or [key for key, value in lists.items() if _is_grid(value)]
        if keys:
            source = self._source
            if source.game is None and words.get("game") in games():
                source.found.game = words["game"]
            total = Total(int(words["mines"][:9])) if words.get("mines", "").isdecimal() else None
            title = words.get("title") or words.get("name", "")
            start = _cell(lists.get("start"), first=1) or _cell(lists.get("click"), first=0)
            with located(done.line):
                tiling = tiling_named(words.get("tiling", SQUARES.name))
            rows = _rows(lists[keys[0]], keys[0])
            if "holes" in lists and lists["holes"].items:
                holes = {_cell(place, 1) for place in lists["holes"].items if type(place) is _List}
                for r, row in enumerate(rows):
                    cells = [LISTED_HOLE if (r, c) in holes else x for c, x in enumerate(row.cells)]
                    rows[r] = row._replace(cells=cells)
            yield Table(rows, title, start, total, tiling)


def _cell(value: _List | None, first: int) -> Cell | None:
    words = [item.text for item in value.items if isinstance(item, _Word)] if value else []
    if len(words) != 2 or not all(word.isdecimal() for word in words):
        return None
    return int(words[0][:9]) - first, int(words[1][:9]) - first


def _unmatched(line: int, token: str) -> FormatError:
    return FormatError(tr("{text} closes no bracket"), line, text=quoted(token))


def _word(line: int, token: str) -> _Word:
    if len(token) < 2 or token[0] not in "\"'" or token[-1] != token[0]:
        return _Word(line, HOLE_MARK if token in _NOTHING else token)
    try:
        return _Word(line, json.loads(token) if "\\" in token else token[1:-1], True)
    except ValueError:
        return _Word(line, token[1:-1], True)


def _is_grid(value: _List) -> bool:
    """Tells whether this holds rows, and is not itself one."""
    return any(
        isinstance(item, _List) or (item.text == ";" and not item.in_quotes) for item in value.items
    ) or _are_row_strings(value)


def _are_row_strings(value: _List) -> bool:
    rows = [item for item in value.items if isinstance(item, _Word) and item.in_quotes]
    return (
        0 < len(rows) == len(value.items)
        and all(len(row.text) > 2 for row in rows)
        and not any(_NAME.search(row.text) or shade_of(row.text) for row in rows)
    )


def _rows(grid: _List, name: str) -> list[Row]:
    rows = _split(grid)
    is_pairs = all(len(row.numbers) == 2 == len(row.cells) for row in rows)
    if is_pairs and _NAME_OF_PLACES.search(name) and max(max(row.numbers) for row in rows) > 1:
        cause = tr("{name} lists the places of cells, and only grids are read from lists")
        raise FormatError(cause.format(name=quoted(name)), grid.line)
    return rows


def _split(grid: _List) -> list[Row]:
    words = [item for item in grid.items if isinstance(item, _Word)]
    if not words:
        return [_row(item) for item in grid.items if isinstance(item, _List)]
    if len(words) < len(grid.items):
        cause = tr("{text} stands between the rows")
        raise FormatError(cause, words[0].line, text=quoted(words[0].text))
    if all(word.in_quotes and word.text for word in words) and max(len(w.text) for w in words) > 1:
        lines = [Line(word.line, word.text, word.text) for word in words]
        rows = list(rows_of(lines))
        if _by_character(lines, rows):
            return [Row(line, line.text) for line in lines]
        if len(rows) == len(words):
            return rows
    if all(word.in_quotes for word in words) and any(word.text == " " for word in words):
        # Strings in a list are rows, also if they have one cell each.
        return [_row(_List(word.line, "", items=[word])) for word in words]
    parts = [replace(grid, items=[])]
    for word in words:
        if word.text == ";":
            parts.append(_List(word.line, ""))
        else:
            parts[-1].items.append(word)
    return [_row(part) for part in parts if part.items] or [_row(parts[0])]


def _by_character(lines: list[Line], rows: list[Row]) -> bool:
    """Tells whether each character is a cell, even a space, as the `rows` make no plain grid."""
    if len({len(line.text) for line in lines}) > 1:
        return False
    labels = {cell for row in rows for cell in row.cells}
    return (
        len(rows) < len(lines)
        or len({len(row.cells) for row in rows}) > 1
        or labels < MINE_MARKS
        or any(row.line.text.strip() == row.cells != row.line.text for row in rows)
        or (any("  " in line.text for line in lines) and not all(map(is_simple, labels)))
    )


def _row(value: _List) -> Row:
    cells = [whole_number(item.text) or " " for item in value.items if isinstance(item, _Word)]
    if len(cells) < len(value.items):
        raise FormatError(tr("the lists are nested too deeply"), value.line)
    return Row(Line(value.line, " ".join(cells) or " ", ""), cells)
