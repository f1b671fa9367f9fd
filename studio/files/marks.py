"""What stands for a cell in a file: one character for each value, or the name of a color."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from studio.base.text import tr
from studio.board.grid import Grid, cell_name
from studio.files.errors import FormatError, quoted

HOLE_MARK = "_"
# The label of a cell that a file lists among its holes. Unlike the mark, it means nothing else.
LISTED_HOLE = "hole"
MINE_MARKS = frozenset(("*", "-1", "💣", "💥"))

_HEX = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
# Shades chosen to look like their names and still be told apart side by side.
_SHADES = {
    "#e03c3c": "red 红 紅 🟥 🔴",
    "#2f6fde": "blue 蓝 藍 🟦 🔵",
    "#2fa44f": "green 绿 綠 🟩 🟢",
    "#f7d633": "yellow 黄 黃 🟨 🟡",
    "#f58a1f": "orange 橙 橘 🟧 🟠",
    "#8445bc": "purple 紫 🟪 🟣",
    "#8a5a33": "brown 棕 褐 🟫 🟤",
    "#26262b": "black 黑 ⬛ ⚫",
    "#f4f4f0": "white 白 ⬜ ⚪",
    "#8e9097": "gray grey 灰",
    "#f79ac4": "pink 粉 粉红",
    "#35cfe0": "cyan aqua 青",
    "#dd3cc4": "magenta fuchsia 品红 洋红",
    "#a5de37": "lime",
    "#13838a": "teal",
    "#1b2a75": "navy darkblue 深蓝",
    "#7d1c2c": "maroon darkred 深红",
    "#7f8022": "olive",
    "#b78af0": "violet",
    "#4b2a9b": "indigo 靛",
    "#d4a419": "gold 金",
    "#c5c8ce": "silver lightgray lightgrey 银",
    "#e8dab5": "beige 米",
    "#c9a273": "tan",
    "#40d6b4": "turquoise",
    "#ff7f63": "coral",
    "#f9a08f": "salmon",
    "#c0123c": "crimson",
    "#d5c8f5": "lavender",
    "#a3cdf7": "lightblue skyblue 浅蓝 天蓝",
    "#a4e8a8": "lightgreen mint 浅绿",
    "#175c2c": "darkgreen 深绿",
    "#55575e": "darkgray darkgrey",
}
_NAMED = {name: shade for shade, names in _SHADES.items() for name in names.split()}
_INITIALS = {
    name[0]: _NAMED[name]
    for name in ("red", "green", "blue", "yellow", "orange", "purple", "cyan", "magenta", "white")
}


class Marks:
    """`characters` stand for the values from `lowest` upward, and HOLE_MARK for any `hole`."""

    def __init__(self, characters: str, lowest: int = 0, hole: int | None = None) -> None:
        marks = dict(enumerate(characters, lowest)) | ({} if hole is None else {hole: HOLE_MARK})
        self.characters = "".join(marks.values())
        self._to_mark = {value % 256: mark for value, mark in marks.items()}
        self._to_byte = {ord(mark): value % 256 for value, mark in marks.items()}
        self._erase = dict.fromkeys(self._to_byte)

    def text(self, values: Iterable[int]) -> str:
        return "".join([self._to_mark[value % 256] for value in map(int, values)])

    def line(self, cells: Grid) -> str:
        return cells.tobytes().decode("latin-1").translate(self._to_mark)

    def rows(self, cells: Grid) -> list[str]:
        line, width = self.line(cells), cells.shape[1]
        return [line[start : start + width] for start in range(0, len(line), width)]

    def values(self, text: str) -> tuple[int, ...] | None:
        """Reads the marks, or returns None if the text holds any other character."""
        if text.translate(self._erase):
            return None
        return tuple(memoryview(text.translate(self._to_byte).encode("latin-1")).cast("b"))

    def grid(self, rows: Sequence[str]) -> Grid:
        width = len(rows[0])
        if len(set(map(len, rows))) > 1:
            index = next(index for index, row in enumerate(rows) if len(row) != width)
            raise FormatError(tr("row {row} is not as long as the first row"), row=index + 1)
        line = "".join(rows)
        if others := line.translate(self._erase):
            raise FormatError(
                tr("{label} at {cell} is not one of {marks}"),
                label=quoted(others[0]),
                cell=cell_name(divmod(line.index(others[0]), width)),
                marks=quoted(self.characters),
            )
        data = line.translate(self._to_byte).encode("latin-1")
        return np.frombuffer(data, np.int8).reshape(len(rows), width)


@lru_cache(64)
def with_hole_mark(colors: str) -> Marks:
    """Returns the marks of a board of colors, whose holes come just before its first color."""
    return Marks(colors, hole=-1)


def color_key(label: str) -> str:
    """Gives two spellings of a name, such as "Light Blue" and "light_blue", one key."""
    return re.sub("[ _-]", "", label.lower()).removesuffix("色")


def shade_of(label: str) -> str | None:
    if len(label) > 20:
        return None
    if _HEX.fullmatch(code := label.lower()):
        return code if len(code) == 7 else "#" + "".join(2 * digit for digit in code[1:])
    return _NAMED.get(color_key(label))


def palette_for(symbols: Sequence[str]) -> tuple[str, ...]:
    """Returns the colors that the symbols name, or nothing unless each names its own."""
    shades = [shade_of(symbol) for symbol in symbols]
    if None in shades and len(symbols) >= 3:
        shades = [_INITIALS.get(symbol.lower()) for symbol in symbols]
    known = tuple(shade for shade in shades if shade)
    return known if len(set(known)) == len(symbols) else ()
