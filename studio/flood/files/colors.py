"""Reads the labels of a sheet as the colors of Flood-it."""

import re
from collections.abc import Sequence
from string import punctuation

from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.grid import Cell, cell_name
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.labels import Draft, Evidence, Sense, Sheet
from studio.files.grid.plain import one_grid, square_side
from studio.files.grid.splitting import is_integer, is_simple, note_text
from studio.files.marks import HOLE_MARK, palette_for, shade_of
from studio.files.source import Source, used_up
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard, FloodPuzzle, Moves
from studio.flood.files.storage import FLOODTEST_SHAPE, FLOODTEST_START, is_floodtest

# Such labels come from a file that is no grid, or from a damaged one.
_NO_COLOR = re.compile(
    r"""[\x00-\x1f\x7f-\x9f\ufffd\[\](){}<>"'?!:=\\]|^[-,;/\s]$|^-?\d*[.,]\d|.{41}"""
)
_SIGNS = punctuation.replace(HOLE_MARK, "")
# These are colors only if the user says so.
_MINESWEEPER_SIGNS = frozenset(("*", "-1", "💣", "💥", "🚩"))


def sense(sheet: Sheet) -> Sense:
    """Weighs the labels as colors. Almost any can be one, so nothing ever proves this game."""
    is_wrong = _wrong_colors(sheet) or not sheet.labels.isdisjoint(_MINESWEEPER_SIGNS)
    evidence = Evidence.NONE if is_wrong else Evidence.PLAIN
    return Sense(tr("Flood-it"), evidence, lambda: _checked_puzzles(sheet))


def _wrong_colors(sheet: Sheet) -> list[str]:
    labels = {character: sheet.label(character) for character in sorted(sheet.characters)}
    wrong = [c for c, label in labels.items() if _NO_COLOR.search(label) and not shade_of(label)]
    if not sheet.source.is_named and sum(map(is_integer, labels.values())) > len(labels) / 2:
        wrong += [character for character, label in labels.items() if not is_simple(label)]
    return wrong


def _checked_puzzles(sheet: Sheet) -> Sequence[FloodPuzzle]:
    source, first = sheet.source, sheet.drafts[0]
    wrong = _wrong_colors(sheet) + ["."] * ("." in sheet.characters and not source.named_game)
    if not source.is_named and _is_prose(sheet, wrong):
        raise sheet.no_board()
    if wrong:
        raise sheet.wrong_cell(wrong[0], tr("{label} at {cell} is not a color"))
    # Beside other signs, or a single color, # is one more.
    colors = sheet.labels - {"#", HOLE_MARK}
    if "#" in sheet.characters and len(colors) > 1 and colors.isdisjoint(_SIGNS):
        source.note(tr('Each "#" was taken as a hole.'))
        sheet.characters.remove("#")
        for draft in sheet.drafts:
            draft.cells = draft.cells.replace("#", HOLE_MARK)
    if first.total and first.total.line:
        note_text(source, first.total.line.number, first.total.line.as_typed.strip())
    if _needs_start(source) and sheet.tilings == {SQUARES}:
        for draft in sheet.drafts:
            if draft.unbroken and draft.shape == FLOODTEST_SHAPE and is_floodtest(draft.cells):
                draft.start = FLOODTEST_START
                taken = tr("a floodtest board, which starts in the center")
                source.offer(taken, tr("a start at the top left"), {"start": (0, 0)})
    rows, cols = first.shape
    is_grid = len(sheet.drafts) == 1 and first.row_lines and not source.format
    if is_grid and first.unbroken and square_side(cols) > 1:
        source.offer(one_grid(rows, cols), one_per_line(square_side(cols)), {"format": "lines"})
    return flood_puzzles(sheet)


def _is_prose(sheet: Sheet, wrong: list[str]) -> bool:
    """Tells words from a grid, whose colors repeat and which has few faulty cells."""
    cells = "".join(draft.cells for draft in sheet.drafts[:100])
    is_garbled = len(set(wrong)) > 1 and 4 * sum(map(cells.count, set(wrong))) > len(cells)
    if is_garbled or (wrong and 2 * sum(map(cells.count, _SIGNS)) > len(cells)):
        return True
    labels = sorted(label.lower() for label in sheet.labels)
    is_varied = len(cells) > 3 and len(labels) > 0.6 * len(cells) and sheet.drafts[0].unbroken
    is_latin = all(label.isascii() and label.isalpha() for label in labels)
    return is_varied and is_latin and labels[-1] > "k" and not palette_for(labels)


def one_per_line(side: int) -> str:
    return tr("one {side} × {side} board on each line").format(side=side)


def flood_puzzles(sheet: Sheet) -> list[FloodPuzzle]:
    """Gives a label one color on all boards, unless there are too many, or names beside others."""
    for character in sorted(sheet.characters):
        if min(sheet.label(character)) < " ":
            raise sheet.wrong_cell(character, tr("{label} at {cell} is not a color"))
    _note_slips(sheet)
    colors = sheet.characters - {HOLE_MARK}
    is_mixed = len({bool(shade_of(sheet.label(color))) for color in colors}) > 1
    shared = _Colors(sheet, colors) if len(colors) <= MAX_COLORS and not is_mixed else None
    puzzles = []
    for draft in used_up(sheet.drafts, sheet.source.job):
        with located(draft.line):
            own = shared or _Colors(sheet, set(draft.cells) - {HOLE_MARK})
            puzzles.append(own.puzzle(draft, _start(sheet, draft)))
    return puzzles


def _needs_start(source: Source) -> bool:
    """Tells whether nobody has given the start, and the boards are not for a game without one."""
    return source.start is None and source.chosen_game in (None, FloodPuzzle.game)


def _start(sheet: Sheet, draft: Draft) -> Cell:
    if draft.start is not None or draft.cells[0] != HOLE_MARK:
        return draft.start or (0, 0)
    if not (solid := draft.cells.lstrip(HOLE_MARK)):
        raise FormatError(tr("the board has only holes"))
    start = divmod(len(draft.cells) - len(solid), draft.shape[1])
    if _needs_start(sheet.source):
        note = tr("The top left cell is a hole, so the start is {cell}.")
        sheet.source.note(note, cell=cell_name(start))
    return start


def _note_slips(sheet: Sheet) -> None:
    """Names likely typing slips, which would otherwise pass as one more color."""
    labels = sheet.labels - {HOLE_MARK}
    for label in sorted(label for label in labels if label.lower() in labels - {label})[:1]:
        note = tr("{one} and {other} were read as different colors.")
        sheet.source.note(note, one=quoted(label), other=quoted(label.lower()))
    cells = "".join(draft.cells for draft in sheet.drafts[:100])
    # A rare label among numbers, names of colors or letters, that is no such thing.
    for is_usual in (is_integer, shade_of, is_simple):
        odd = sorted(c for c in sheet.characters - {HOLE_MARK} if not is_usual(sheet.label(c)))
        found = sum(map(cells.count, odd))
        # A tenth color written "a" is as common as the others.
        is_rare = found == 1 or 4 * found * len(labels) < len(cells) or is_usual is shade_of
        is_rare |= not set(odd).isdisjoint(_SIGNS)
        if 0 < len(odd) <= min(len(labels) - len(odd), 2) and len(labels) > 2 and is_rare:
            note = tr(
                "{label} on line {number} is unlike the other cells, "
                "and was read as a color of its own."
            )
            sheet.source.note(note, label=quoted(sheet.label(odd[0])), number=sheet.find(odd[0])[0])
            return


def _order(label: str) -> tuple[bool, int, str]:
    return (False, int(label), label) if is_integer(label) else (True, 0, label)


class _Colors:
    """The numbering of a set of labels."""

    def __init__(self, sheet: Sheet, characters: set[str]) -> None:
        if len(characters) > MAX_COLORS:
            cause = tr("a board has at most {most} colors, not {count}")
            raise FormatError(cause, most=MAX_COLORS, count=len(characters))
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
        cells = draft.grid(self._values)
        board = FloodBoard(cells, start, None, self._symbols, self._palette, tiling=draft.tiling)
        solution = None if draft.solution is None else self._moves(draft.solution)
        history = self._moves(draft.history) if draft.history else ()
        return FloodPuzzle(board, draft.title, solution, draft.limit, history, draft.played)

    def _moves(self, characters: str) -> Moves:
        return tuple(self._values[ord(character)] for character in characters)
