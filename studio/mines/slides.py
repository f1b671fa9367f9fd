"""One picture of an explanation: a sentence, and the marks on the board that it speaks of.

In the words, [A] stands for the cell that bears the letter A.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

from studio.base.text import tr, tr_later
from studio.board.grid import Cell, cell_name

Tone = Literal["", "good", "warn", "bad"]
LETTER = re.compile(r"\[([A-Z])\]")
# Numbers take these letters and the colors in turn. Covered cells take the others, in plain ink.
NUMBER_LETTERS, CELL_LETTERS, COLORS = "ABCDEFGHJKLMPQRS", "XYZWV", 8
# For all the numbers of a step that has too many to tell apart.
CROWD = "N"
_MOST_SPOKEN = 8


class Sign(Enum):
    SAFE = tr_later("proven safe")
    MINE = tr_later("proven to be a mine")
    IF_SAFE = tr_later("would be safe")
    IF_MINE = tr_later("would be a mine")
    GUESS = tr_later("a guess")
    WRONG_FLAG = tr_later("wrong flag")


class Annotation(NamedTuple):
    letter: str = ""
    # The letters of the numbers that speak of this cell.
    tints: str = ""
    sign: Sign | None = None
    # Whether this very step gives the sign.
    fresh: bool = False

    def describe(self) -> list[str]:
        words = [self.letter] * bool(self.letter)
        words += [tr("beside {letter}").format(letter=letter) for letter in self.tints]
        return words + ([tr(self.sign.value)] if self.sign else [])


Annotations = Mapping[Cell, Annotation]


@dataclass(frozen=True)
class Slide:
    headline: str
    text: str = ""
    tone: Tone = ""
    notes: Annotations = field(default_factory=dict)
    # Names the pattern, and counts the steps.
    caption: str = ""
    # What the way to the next slide is called, if not simply the next step.
    onward: str = ""
    # Whether the rest of the board had better fade.
    spotlight: bool = False

    @property
    def focus(self) -> Cell | None:
        """Where the cursor goes: to the cell to open, and never to a mine if it can be helped."""

        def rank(cell: Cell) -> tuple[bool, ...]:
            letter, _, sign, fresh = self.notes[cell]
            return bool(letter), sign in (Sign.SAFE, Sign.GUESS), sign is None, fresh

        return max(self.notes, key=rank, default=None)

    def spoken(self) -> str:
        """Words the slide with rows and columns, for those who cannot see the letters."""
        places = {note.letter: cell for cell, note in self.notes.items() if note.letter != CROWD}

        def place(found: re.Match[str]) -> str:
            cell = places.pop(found[1], None)
            return found[1] if cell is None else f"{found[1]} ({cell_name(cell)})"

        decided = [
            f"{cell_name(cell)}: {tr(note.sign.value)}."
            for cell, note in self.notes.items()
            if note.fresh and note.sign
        ]
        words = LETTER.sub(place, f"{self.headline}. {self.text}".removeprefix(". "))
        return " ".join([words, *decided[:_MOST_SPOKEN], self.caption]).strip()


def color_of(letter: str) -> int | None:
    """Gives a letter's color by its index, or None for plain ink."""
    if letter in CELL_LETTERS:
        return None
    return NUMBER_LETTERS.index(letter) % COLORS if letter != CROWD else 0
