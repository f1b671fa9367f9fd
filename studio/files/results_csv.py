"""Recorded games as CSV, one on each line."""

import csv
import io
from collections.abc import Mapping, Sequence

# For the games of every kind, each of which leaves the others' empty. Add only at the end.
COLUMNS = (
    *("game", "played", "rows", "cols", "mines", "deal", "ranked", "won", "finished", "seconds"),
    *("clicks", "left", "right", "chords", "wasted", "3bv", "solved_3bv", "zini", "par"),
    *("colors", "moves", "limit", "counted", "tiling", "imported"),
)
_BEGINS_A_FORMULA = tuple("=+-@＝＋－＠")


def results_csv(games: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows([_cell(game.get(column)) for column in COLUMNS] for game in games)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text}" if text.startswith(_BEGINS_A_FORMULA) else text
    return value
