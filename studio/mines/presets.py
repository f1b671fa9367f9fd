"""The sizes that games are dealt in, and what is promised of the first click."""

from enum import StrEnum
from functools import cache
from math import sqrt
from typing import NamedTuple

from studio.base.text import tr, tr_count, tr_later
from studio.board.geometry import SQUARES, Tiling


class Preset(NamedTuple):
    """A size and a number of mines on a tiling, which players call a level."""

    rows: int
    cols: int
    mines: int
    tiling: Tiling = SQUARES

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def name(self) -> str:
        named = levels_on(self.tiling).get(self)
        name = tr(named) if named else self.size
        return name if self.tiling is SQUARES else f"{name} · {self.tiling.title()}"

    @property
    def size(self) -> str:
        sides = {"rows": self.rows, "cols": self.cols}
        return tr_count(
            "{rows} × {cols}, {n} mine", "{rows} × {cols}, {n} mines", self.mines, **sides
        )


BEGINNER, INTERMEDIATE, EXPERT = Preset(9, 9, 10), Preset(16, 16, 40), Preset(16, 30, 99)
NAMES = {
    BEGINNER: tr_later("Beginner"),
    INTERMEDIATE: tr_later("Intermediate"),
    EXPERT: tr_later("Expert"),
}


@cache
def levels_on(tiling: Tiling) -> dict[Preset, str]:
    """Gives the classic levels the same outline, and about as many cells, on any tiling.

    Records are kept by these numbers, so they must not change.
    """
    stretch = sqrt(tiling.pitch[0] / tiling.pitch[1])
    levels = {}
    for like, name in NAMES.items():
        rows, cols = round(like.rows * stretch), round(like.cols / stretch)
        mines = round(like.mines * rows * cols / (like.rows * like.cols))
        levels[Preset(rows, cols, mines, tiling)] = name
    return levels


class Deal(StrEnum):
    """A kind of game, with records of its own. The values are stored in users' files."""

    SAFE = "safe"
    OPENING = "opening"
    NO_GUESS = "no-guess"
    EASY = "no-guess-easy"
    MEDIUM = "no-guess-medium"
    HARD = "no-guess-hard"
    EVIL = "no-guess-evil"
    NO_LUCK = "no-luck"
    DAILY = "daily"

    @property
    def label(self) -> str:
        return tr(DEAL_NAMES[self]) if self in DEAL_NAMES else tr("Board of the day")

    @property
    def promise(self) -> str:
        return tr(_PROMISES[self]) if self in _PROMISES else ""

    def on(self, preset: Preset) -> "Deal":
        """Gives the nearest kind that can be dealt: few mines or neighbors leave no Evil board."""
        roomy = preset.mines >= 30 and preset.tiling.geometry(preset.shape).touching.most >= 8
        return Deal.HARD if self is Deal.EVIL and not roomy else self

    @property
    def marks_start(self) -> bool:
        """Whether the board is dealt before the first click, which must then fall on its start."""
        return self in (Deal.EVIL, Deal.DAILY)


class Category(NamedTuple):
    """The games that compete for one record."""

    preset: Preset
    deal: Deal


DAILY = Category(INTERMEDIATE, Deal.DAILY)
# The kinds that any level can be dealt in.
DEAL_NAMES = {
    Deal.SAFE: tr_later("First click is safe"),
    Deal.OPENING: tr_later("First click opens an area"),
    Deal.NO_GUESS: tr_later("No guessing needed"),
    Deal.EASY: tr_later("No guessing, easy"),
    Deal.MEDIUM: tr_later("No guessing, medium"),
    Deal.HARD: tr_later("No guessing, hard"),
    Deal.EVIL: tr_later("No guessing, evil"),
    Deal.NO_LUCK: tr_later("No luck"),
}
_PROMISES = {
    Deal.EASY: tr_later("One number at a time clears the board."),
    Deal.MEDIUM: tr_later("Some step needs two numbers together."),
    Deal.HARD: tr_later("Some step needs three or more numbers, or the mine total."),
    Deal.EVIL: tr_later("Needs such steps again and again. Start at the green cross."),
    Deal.NO_LUCK: tr_later("A guess that has to be made is safe, and any other hits a mine."),
}
