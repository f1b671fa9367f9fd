"""Boards as a text file labels them, before the labels are given a meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from studio.common.grid import Cell, Grid, Shape, cell_name, check_size
from studio.common.text import tr
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard, FloodPuzzle, Moves
from studio.formats.errors import FormatError, at_line, located, quoted
from studio.formats.grid.color_names import color_key, palette_for, shade_of
from studio.formats.grid.rows import is_integer, is_simple
from studio.formats.source import Source
from studio.formats.text.marks import HOLE_MARK

# Labels of several characters are stood in for by private-use characters.
_FIRST_STAND_IN, _STAND_INS = 0xF0000, 0xFFFE


@dataclass(slots=True)
class Draft:
    """A board of labels, of either game. Cells and moves have one character for each label."""

    line: int
    shape: Shape
    cells: str
    title: str = ""
    start: Cell | None = None
    limit: int | None = None
    solution: str | None = None
    history: str = ""
    played: int = 0
    # The line of each row, if each has its own.
    row_lines: Sequence[int] = ()
    # The number of mines that the file gives, and whether that leaves out the flagged ones.
    total: int | None = None
    counts_down: bool = False

    def line_of(self, cell: Cell) -> int:
        return self.row_lines[cell[0]] if self.row_lines else self.line

    def cell_at(self, index: int) -> Cell:
        return divmod(index, self.shape[1])

    def grid(self, values: dict[int, int]) -> Grid:
        """`values` maps characters to cell values, as unsigned bytes."""
        data = self.cells.translate(values).encode("latin-1")
        return np.frombuffer(data, np.int8).reshape(self.shape)


class Sheet:
    """The drafts of one file, and the labels that they share."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.drafts: list[Draft] = []
        self.characters: set[str] = set()
        self._erase: dict[int, None] = {}
        self._stand_ins: dict[str, str] = {}
        self._labels: dict[str, str] = {}

    def encode(self, labels: Sequence[str]) -> str:
        if isinstance(labels, str):
            return labels
        joined = "".join(labels)
        if len(joined) == len(labels):
            return joined
        known = self._stand_ins
        return "".join([known.get(label) or self._stand_in(label) for label in labels])

    def _stand_in(self, label: str) -> str:
        if len(label) == 1:
            return self._stand_ins.setdefault(label, label)
        key = color_key(label) if shade_of(label) else label
        if key not in self._stand_ins:
            if len(self._labels) == _STAND_INS:
                raise _too_many_colors(_STAND_INS)
            character = chr(_FIRST_STAND_IN + len(self._labels))
            self._stand_ins[key] = character
            self._labels[character] = label
        return self._stand_ins.setdefault(label, self._stand_ins[key])

    def label(self, character: str) -> str:
        return self._labels.get(character, character)

    @property
    def labels(self) -> set[str]:
        return set(map(self.label, self.characters))

    def add(self, draft: Draft) -> None:
        with located(draft.line):
            check_size(*draft.shape)
            if len(draft.cells) != draft.shape[0] * draft.shape[1]:
                raise FormatError(tr("the rows are not all of one length"))
            self.source.budget.boards(1, len(draft.cells))
            for moves in filter(None, (draft.history, draft.solution)):
                self.source.budget.moves(len(moves))
        # Several times quicker than a set, and most boards bring no new label.
        if new := (draft.cells + draft.history + (draft.solution or "")).translate(self._erase):
            self.characters.update(new)
            self._erase |= dict.fromkeys(map(ord, new))
        self.drafts.append(draft)

    def each(self) -> Iterator[Draft]:
        """Uses the drafts up, so that a long file is not held twice nor freed in one pause."""
        total = len(self.drafts)
        self.drafts.reverse()
        for index in range(total):
            self.source.job.check()
            if not index % 1024:
                self.source.progress(index, total)
            yield self.drafts.pop()

    def find(self, character: str) -> tuple[Draft, Cell]:
        draft = next(draft for draft in self.drafts if character in draft.cells)
        return draft, draft.cell_at(draft.cells.index(character))

    def flood_puzzles(self) -> list[FloodPuzzle]:
        """A label has the same color on every board, unless there are too many or of two sorts."""
        for character in sorted(self.characters):
            if min(self.label(character)) < " ":
                raise self.wrong_cell(character, tr("{label} at {cell} is not a color"))
        self._note_slips()
        colors = self.characters - {HOLE_MARK}
        is_mixed = len({bool(shade_of(self.label(color))) for color in colors}) > 1
        shared = _Colors(self, colors) if len(colors) <= MAX_COLORS and not is_mixed else None
        puzzles = []
        for draft in self.each():
            with located(draft.line):
                own = shared or _Colors(self, set(draft.cells) - {HOLE_MARK})
                puzzles.append(own.puzzle(draft, self._start(draft)))
        return puzzles

    def _start(self, draft: Draft) -> Cell:
        if draft.start is not None or draft.cells[0] != HOLE_MARK:
            return draft.start or (0, 0)
        solid = draft.cells.lstrip(HOLE_MARK)
        if not solid:
            raise FormatError(tr("the board has only holes"))
        start = draft.cell_at(len(draft.cells) - len(solid))
        if self.source.start is None:
            self.source.note(
                tr("The top left cell is a hole, so the start is {cell}.").format(
                    cell=cell_name(start)
                )
            )
        return start

    def _note_slips(self) -> None:
        """Any label is a color, so a typing slip would otherwise pass as one more."""
        labels = self.labels - {HOLE_MARK}
        for label in sorted(labels):
            if label != label.lower() and label.lower() in labels:
                self.source.note(
                    tr("{one} and {other} were read as different colors.").format(
                        one=quoted(label), other=quoted(label.lower())
                    )
                )
                break
        if odd := self.odd_one_out():
            draft, cell = self.find(odd)
            self.source.note(
                tr(
                    "{label} on line {number} is unlike the other cells, "
                    "and was read as a color of its own."
                ).format(label=quoted(self.label(odd)), number=draft.line_of(cell))
            )

    def odd_one_out(self) -> str | None:
        """A rare label among numbers, names of colors or letters, that is no such thing."""
        characters = self.characters - {HOLE_MARK}
        for is_usual in (is_integer, shade_of, is_simple):
            odd = sorted(c for c in characters if not is_usual(self.label(c)))
            if 0 < len(odd) <= min(len(characters) - len(odd), 2) and len(characters) > 2:
                drafts = self.drafts[:100]
                found = sum(draft.cells.count(c) for draft in drafts for c in odd)
                cells = sum(len(draft.cells) for draft in drafts)
                # A tenth color written "a" is as common as the others.
                if found == 1 or 4 * found * len(characters) < cells:
                    return odd[0]
        return None

    def wrong_cell(self, character: str, complaint: str) -> FormatError:
        """`complaint` has the fields {label} and {cell}."""
        draft, cell = self.find(character)
        cause = complaint.format(label=quoted(self.label(character)), cell=cell_name(cell))
        return FormatError(cause, at_line(draft.line_of(cell)))


def _too_many_colors(count: int) -> FormatError:
    return FormatError(
        tr("a board has at most {most} colors, not {count}").format(most=MAX_COLORS, count=count)
    )


def _order(label: str) -> tuple[bool, int, str]:
    return (False, int(label), label) if is_integer(label) else (True, 0, label)


class _Colors:
    """The numbering of a set of labels."""

    def __init__(self, sheet: Sheet, characters: set[str]) -> None:
        if len(characters) > MAX_COLORS:
            raise _too_many_colors(len(characters))
        if characters and characters <= set("0123456789"):
            # A digit keeps its color when a lower one happens to be missing.
            lowest = min(int(min(characters)), 1)
            characters = set(map(str, range(lowest, int(max(characters)) + 1)))
        ordered = sorted(characters, key=lambda character: _order(sheet.label(character)))
        self._symbols = tuple(map(sheet.label, ordered))
        self._palette = palette_for(self._symbols)
        self._values = {ord(character): index for index, character in enumerate(ordered)}
        self._values[ord(HOLE_MARK)] = HOLE % 256

    def puzzle(self, draft: Draft, start: Cell) -> FloodPuzzle:
        board = FloodBoard(draft.grid(self._values), start, None, self._symbols, self._palette)
        solution = None if draft.solution is None else self._moves(draft.solution)
        history = self._moves(draft.history) if draft.history else ()
        return FloodPuzzle(board, draft.title, solution, draft.limit, history, draft.played)

    def _moves(self, characters: str) -> Moves:
        return tuple(self._values[ord(character)] for character in characters)
