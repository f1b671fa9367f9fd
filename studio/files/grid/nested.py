"""Grids as programs print them: nested lists in JSON, Python, NumPy, C, Java or MATLAB."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import MAX_SIDE, Cell
from studio.board.kind import games
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, quoted
from studio.files.grid import splitting
from studio.files.grid.labels import Sheet
from studio.files.grid.margins import Total
from studio.files.grid.plain import note_short_end, puzzles_of
from studio.files.grid.sample import Fit, Sample
from studio.files.grid.splitting import Row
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
# Comments, keyword arguments, and the names of types and functions.
_SYNTAX = re.compile(
    r"""//.*|#\s.*|(?!["']).*=.*|(?:np|numpy)\.\w+|array|tensor|matrix|new|int|char|String"""
)
_NOTHING = ("null", "None", "nil", "nan")
_GRID_KEYS = ("cells", "board", "grid", "rows", "boards", "grids", "puzzles", "levels", "data")
_NAME_OF_PLACES = re.compile(r"mine|bomb|coord|pos|move|click", re.IGNORECASE)
_ASSIGNED = re.compile(r"(\w+)(?:\[\w*\])*\s*[=:][^=:]{0,40}$")
_DEEPEST = 8


@dataclass(slots=True)
class _Item:
    """A word or, if it has a `closing` bracket, a list of items. An object's items have names."""

    line: int
    # Its key, or what it is assigned to.
    name: str
    text: str = ""
    in_quotes: bool = False
    closing: str = ""
    items: list["_Item"] = field(default_factory=list)


def recognize(sample: Sample) -> Fit | None:
    lists = [text for text in sample.lines_with(_OPENING) if not _BOXES.fullmatch(text)]
    return Fit.SURE if lists else None


def read(source: Source) -> Sequence[Puzzle]:
    sheet = _Parser(source).sheet()
    (rows, cols), cells = sheet.drafts[0].shape, sheet.drafts[0].cells
    is_pairs = cols == 2 < rows == len({cells[at : at + 2] for at in range(0, len(cells), 2)})
    if is_pairs and not source.format and all(map(splitting.is_integer, sheet.labels)):
        source.note(tr("The pairs were read as the rows of a grid, and not as places of cells."))
    note_short_end(sheet)
    return puzzles_of(sheet)


class _Parser:
    """Hands each grid on as soon as it closes, so that a long file is never held as a tree."""

    def __init__(self, source: Source) -> None:
        self._source, self._sheet = source, Sheet(source)
        self._open: list[_Item] = []
        # Lists on consecutive lines, with no brackets around them all.
        self._loose: list[Row] = []
        self._key = ""

    def sheet(self) -> Sheet:
        number = 1
        for number, text, _ in self._source.lines(MAX_BYTES):
            start = 0
            if not self._open:
                if not (opening := _OPENING.match(text[:4096])):
                    self._source.budget.text_line(len(self._sheet.drafts))
                    if text.strip("); ") and not text.lstrip().startswith(("#", "//", "```")):
                        splitting.note_text(self._source, number, text.strip())
                    continue
                start = opening.start("list") if opening["list"] else 0
            with located(number):
                for token in _TOKEN.finditer(text, start):
                    if not self._open:
                        name = _ASSIGNED.search(text, max(token.start() - 120, 0), token.start())
                        self._key = name[1] if name else ""
                    self._take(number, token[0])
        self._add_loose()
        if self._open:
            cause = tr("the file ends before the bracket of line {number} is closed")
            raise FormatError(cause, number, number=self._open[-1].line)
        if not self._sheet.drafts:
            raise self._sheet.no_board()
        return self._sheet

    def _take(self, line: int, token: str) -> None:
        inner = self._open[-1] if self._open else None
        if token in _CLOSING:
            if len(self._open) == _DEEPEST:
                raise FormatError(tr("the lists are nested too deeply"))
            self._open.append(_Item(line, self._key, closing=_CLOSING[token]))
        elif inner and token == inner.closing:
            self._close(self._open.pop())
        elif token in ("]", "}") or (inner and token == ")"):
            raise FormatError(tr("{text} closes no bracket"), text=quoted(token))
        elif inner is None or _SYNTAX.fullmatch(token):
            return
        elif token != ":":
            inner.items.append(_Item(line, self._key, *_word(token)))
        if inner and len(inner.items) > MAX_SIDE * (MAX_SIDE + 1):
            raise FormatError(tr("the list is too long for any board"))
        self._key = inner.items.pop().text.lower() if token == ":" and inner and inner.items else ""

    def _close(self, done: _Item) -> None:
        self._source.job.check()
        if any(item.name for item in done.items[:1] + done.items[-1:]):
            self._add_object(done)
        elif self._open and (done.name or not _is_grid(done)):
            self._open[-1].items += [done] * bool(done.items)
        elif done.name and self._sheet.drafts and not _is_grid(done):
            if done.name.lower() in ("click", "start"):
                self._sheet.drafts[-1].start = _cell(done, first=0)
            else:
                splitting.note_text(self._source, done.line, done.name)
        elif done.items:
            is_row = not _is_grid(done)
            if not is_row or (self._loose and done.line > self._loose[-1].line.number + 1):
                self._add_loose()
            self._loose += (rows := _rows(done))
            if not is_row or len(rows) > 1 or len(self._loose) > MAX_SIDE:
                self._add_loose()

    def _add_loose(self) -> None:
        if self._loose:
            self._sheet.add_rows(splitting.check_rectangle(self._loose))
        self._loose = []

    def _add_object(self, done: _Item) -> None:
        """Takes the grid, title and start of an object such as `info --json` prints."""
        lists = {item.name: item for item in done.items if item.closing}
        words = {item.name: item.text for item in done.items}
        grids = [lists[key] for key in _GRID_KEYS if key in lists]
        if not (grids := grids or list(filter(_is_grid, lists.values()))):
            return
        if words.get("game") in games():
            self._source.found.game = words["game"]
        if "open" in lists:
            self._source.note(tr("Open cells are not read from lists; a .puzzle file keeps them."))
        rows = _rows(grids[0])
        if "holes" in lists:
            holes = {_cell(place, first=1) for place in lists["holes"].items}
            for r, row in enumerate(rows):
                cells = [LISTED_HOLE if (r, c) in holes else x for c, x in enumerate(row.cells)]
                rows[r] = row._replace(cells=cells)
        self._sheet.add_rows(
            splitting.check_rectangle(rows),
            title=words.get("title") or words.get("name", ""),
            start=_cell(lists.get("start"), first=1) or _cell(lists.get("click"), first=0),
            total=Total(int(words["mines"][:9])) if words.get("mines", "").isdecimal() else None,
            tiling=tiling_named(words.get("tiling", SQUARES.name)),
        )


def _cell(value: _Item | None, first: int) -> Cell | None:
    words = [item.text for item in value.items] if value else []
    if len(words) != 2 or not all(word.isdecimal() for word in words):
        return None
    return int(words[0][:9]) - first, int(words[1][:9]) - first


def _word(token: str) -> tuple[str, bool]:
    """Returns the text, and whether it stood in quotes."""
    if len(token) < 2 or token[0] not in "\"'" or token[-1] != token[0]:
        return HOLE_MARK if token in _NOTHING else token, False
    with suppress(ValueError):
        return json.loads(token) if "\\" in token else token[1:-1], True
    return token[1:-1], True


def _is_grid(value: _Item) -> bool:
    """Tells whether this holds rows, as lists, parted by ; or as strings, and is not itself one."""
    if any(item.closing or (item.text == ";" and not item.in_quotes) for item in value.items):
        return True
    texts = [item.text if item.in_quotes else "" for item in value.items] or [""]
    return all(len(text) > 2 and not (_NAME.search(text) or shade_of(text)) for text in texts)


def _rows(grid: _Item) -> list[Row]:
    rows = _split(grid)
    is_pairs = all(len(row.numbers) == 2 == len(row.cells) for row in rows)
    if is_pairs and _NAME_OF_PLACES.search(grid.name) and max(max(r.numbers) for r in rows) > 1:
        cause = tr("{name} lists the places of cells, and only grids are read from lists")
        raise FormatError(cause.format(name=quoted(grid.name)), grid.line)
    return rows


def _split(grid: _Item) -> list[Row]:
    if not (words := [item for item in grid.items if not item.closing]):
        return [_row(item.line, item.items) for item in grid.items]
    if len(words) < len(grid.items):
        cause = tr("{text} stands between the rows")
        raise FormatError(cause, words[0].line, text=quoted(words[0].text))
    lines = [Line(word.line, word.text, word.text) for word in words]
    # Strings are rows if one is longer than a cell, or is a space. A mine, -1, is one cell.
    are_rows = any(word.text != "-1" and len(word.text.strip()) != 1 for word in words)
    if are_rows and all(word.in_quotes and word.text for word in words):
        if _by_character(lines, rows := list(splitting.rows_of(lines))):
            return [Row(line, line.text) for line in lines]
        if len(rows) == len(words):
            return rows
    parts = [list(part) for ends, part in groupby(words, lambda w: w.text == ";") if not ends]
    return [_row(part[0].line, part) for part in parts] or [_row(grid.line, [])]


def _by_character(lines: list[Line], rows: list[Row]) -> bool:
    """Tells whether each character is a cell, even a space, as the `rows` make no plain grid."""
    labels = {cell for row in rows for cell in row.cells}
    return len({len(line.text) for line in lines}) == 1 and (
        len(rows) < len(lines)
        or len({len(row.cells) for row in rows}) > 1
        or labels < MINE_MARKS
        or any(row.line.text.strip() == row.cells != row.line.text for row in rows)
        or (any("  " in line.text for line in lines) and not all(map(splitting.is_simple, labels)))
    )


def _row(line: int, items: list[_Item]) -> Row:
    if any(item.closing for item in items):
        raise FormatError(tr("the lists are nested too deeply"), line)
    cells = [splitting.whole_number(item.text) or " " for item in items]
    return Row(Line(line, " ".join(cells), ""), cells)
