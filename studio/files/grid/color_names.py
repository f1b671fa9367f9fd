"""The colors that labels in a file can stand for."""

import re
from collections.abc import Sequence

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


def color_key(label: str) -> str:
    """Equal for two spellings of one name, such as "Light Blue" and "light_blue"."""
    return re.sub("[ _-]", "", label.lower()).removesuffix("色")


def shade_of(label: str) -> str | None:
    if len(label) > 20:
        return None
    key = color_key(label)
    if _HEX.fullmatch(key):
        return key if len(key) == 7 else "#" + "".join(2 * digit for digit in key[1:])
    return _NAMED.get(key)


def palette_for(symbols: Sequence[str]) -> tuple[str, ...]:
    """Empty unless every symbol names a color of its own."""
    shades = [shade_of(symbol) for symbol in symbols]
    if None in shades and len(symbols) >= 3:
        shades = [_INITIALS.get(symbol.lower()) for symbol in symbols]
    known = tuple(shade for shade in shades if shade)
    return known if len(set(known)) == len(symbols) else ()
