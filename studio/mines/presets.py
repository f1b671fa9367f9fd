"""The sizes that games are dealt in, and what is promised of the first click."""

from enum import StrEnum
from typing import NamedTuple

from studio.base.text import tr, tr_count, tr_later


class Preset(NamedTuple):
    """A size and a number of mines, which players call a level."""

    rows: int
    cols: int
    mines: int

    @property
    def name(self) -> str:
        return tr(NAMES[self]) if self in NAMES else self.size

    @property
    def size(self) -> str:
        return tr_count(
            "{rows} × {cols}, {n} mine",
            "{rows} × {cols}, {n} mines",
            self.mines,
            rows=self.rows,
            cols=self.cols,
        )


BEGINNER, INTERMEDIATE, EXPERT = Preset(9, 9, 10), Preset(16, 16, 40), Preset(16, 30, 99)
NAMES = {
    BEGINNER: tr_later("Beginner"),
    INTERMEDIATE: tr_later("Intermediate"),
    EXPERT: tr_later("Expert"),
}


class Deal(StrEnum):
    """Each has records of its own. The values are stored in users' files."""

    SAFE = "safe"
    OPENING = "opening"
    NO_GUESS = "no-guess"
    EASY = "no-guess-easy"
    MEDIUM = "no-guess-medium"
    HARD = "no-guess-hard"

    @property
    def label(self) -> str:
        return tr(DEAL_NAMES[self])


class Category(NamedTuple):
    """The games that compete for one record."""

    preset: Preset
    deal: Deal


DEAL_NAMES = {
    Deal.SAFE: tr_later("First click is safe"),
    Deal.OPENING: tr_later("First click opens an area"),
    Deal.NO_GUESS: tr_later("No guessing needed"),
    Deal.EASY: tr_later("No guessing, easy"),
    Deal.MEDIUM: tr_later("No guessing, medium"),
    Deal.HARD: tr_later("No guessing, hard"),
}
