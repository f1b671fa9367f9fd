"""How Flood-it is stored: its formats, its part of a .puzzle file, and its colors as characters."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

import numpy as np

from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Grid
from studio.files import storage
from studio.files.limits import FileBudget
from studio.files.marks import HOLE_MARK, Marks, palette_for, shade_of, with_hole_mark
from studio.files.source import Source
from studio.files.storage import Clue, Entry, Format, Later, Part, Rows, Storage, invalid
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, MAX_COLORS, FloodBoard, FloodPuzzle, Moves

# Of the boards with as many cells, only this shape fits the limit on a side.
is_floodtest = re.compile("[1-6]{361}").fullmatch
FLOODTEST_SHAPE, FLOODTEST_START = (19, 19), (9, 9)

_PLAIN_LABEL = re.compile(r"[^\W_]\w*")
_SHADE = re.compile("#[0-9a-fA-F]{6}")
_files = Later("flood.files")
_inputs, _ids, _FLOOD = _files.solver_inputs, _files.ids, ("flood",)

# fmt: off
_FORMATS: tuple[Format, ...] = (
    Format("judge", tr_later("POJ 4007 judge input"), (".txt",), _inputs.read_judge,
           write_all=_inputs.write_judge, kinds=_FLOOD, colors=6, square=True,
           sign=(Clue.LAYOUT, _inputs.recognize_judge)),
    Format("lines", tr_later("One board on each line"), (".txt",), _inputs.read_lines,
           _inputs.write_lines, _FLOOD, square=True, caution=_inputs.lines_caution,
           start=_inputs.lines_start, sign=(Clue.LAYOUT, _inputs.recognize_lines)),
    Format("floodtest", tr_later("floodtest boards"), (".txt",), _inputs.read_floodtest,
           _inputs.write_floodtest, _FLOOD, colors=6, shape=FLOODTEST_SHAPE,
           start=lambda puzzle: FLOODTEST_START),
    Format("colorfill", tr_later("ColorFill game ID"), (".txt",), _ids.read_colorfill,
           _ids.write_colorfill, _FLOOD, {Part.START, Part.HISTORY}, colors=6,
           sign=(Clue.SIGNATURE, _ids.recognize_colorfill)),
    Format("puchert", tr_later("Puchert's solver input"), (".in",), _inputs.read_puchert,
           _inputs.write_puchert, _FLOOD, {Part.START, Part.NAMES}, many=False,
           sign=(Clue.LAYOUT, _inputs.recognize_puchert)),
    Format("99problems", tr_later("99problems board"), (".txt",), _inputs.read_99problems,
           _inputs.write_99problems, _FLOOD, many=False,
           sign=(Clue.LAYOUT, _inputs.recognize_99problems)),
)
# fmt: on


class FloodStorage(Storage[FloodPuzzle]):
    keys = frozenset(("symbols", "palette", "solution", "limit", "history", "played"))
    formats, sense = _FORMATS, _files.colors.sense
    tatham = "studio.flood.files.ids:TathamFlood"
    puzzle_class: type[FloodPuzzle] = FloodPuzzle

    def fields(self, puzzle: FloodPuzzle) -> Entry:
        board, joined = puzzle.board, "".join(puzzle.board.symbols)
        entry: Entry = {"symbols": joined if len(joined) == board.colors else list(board.symbols)}
        if board.palette:
            entry["palette"] = list(board.palette)
        if puzzle.solution is not None:
            entry["solution"] = self.write_moves(board, puzzle.solution)
        if puzzle.limit is not None:
            entry["limit"] = int(puzzle.limit)
        if puzzle.history:
            entry["history"] = self.write_moves(board, puzzle.history)
            entry["played"] = int(puzzle.played)
        return entry

    def marks(self, entry: Entry) -> Marks:
        return color_marks(_symbols(entry))

    def puzzle(
        self, entry: Entry, board: dict[str, Any], budget: FileBudget, **texts: Any
    ) -> FloodPuzzle:
        symbols, palette = _symbols(entry), tuple(storage.strings_of(entry, "palette"))
        if palette and not (len(palette) == len(symbols) and all(map(_SHADE.fullmatch, palette))):
            raise invalid("palette")
        colored = self.board(entry, board | {"symbols": symbols, "palette": palette})
        game: dict[str, Any] = {"limit": storage.count_of(entry, "limit")}
        for key in "history", "solution":
            if (written := entry.get(key)) is not None:
                budget.moves(len(written) if isinstance(written, str | list) else 0)
                game[key] = self.read_moves(colored, written)
                if game[key] is None:
                    raise invalid(key)
        if (played := storage.count_of(entry, "played") or 0) > len(game.get("history", ())):
            raise invalid("played")
        return self.puzzle_class(colored, played=played, **game, **texts)

    def board(self, entry: Entry, fields: dict[str, Any]) -> FloodBoard:
        fields["start"] = fields["start"] or (0, 0)
        return FloodBoard(**fields)

    def write_moves(self, board: FloodBoard, moves: Moves) -> object:
        return color_marks(board.symbols).text(moves)

    def read_moves(self, board: FloodBoard, written: object) -> Moves | None:
        """Returns None for what `write_moves` could not have made."""
        if not isinstance(written, str) or HOLE_MARK in written:
            return None
        return color_marks(board.symbols).values(written)

    def spend(self, puzzle: FloodPuzzle, budget: FileBudget) -> None:
        for moves in filter(None, (puzzle.solution, puzzle.history)):
            budget.moves(len(moves))

    def chosen(self, puzzle: FloodPuzzle, source: Source) -> FloodPuzzle:
        start = source.start_on(puzzle.board.shape)
        # This drops the moves if they were made from another start.
        return puzzle.with_board(replace(puzzle.board, start=start)) if start else puzzle

    def grid_rows(self, puzzle: FloodPuzzle) -> Rows:
        board, labels = puzzle.board, plain_labels(puzzle.board.symbols)
        # Alone on its line, "10" would be read as two cells.
        if len("".join(labels)) > len(labels) and board.cols > 1:
            return label_rows(board, labels)
        rows = color_marks(labels).rows(board.cells)
        line = "".join(rows)
        moves_start = is_floodtest(line) and board.start != FLOODTEST_START
        # Letters side by side may spell a title.
        has_letters = line.encode().translate(None, b"_0123456789")
        return list(map(list, rows)) if moves_start or has_letters else rows

    def kind_to_state(self, pack: Sequence[FloodPuzzle]) -> str:
        rows = self.grid_rows(pack[0])
        first = {cell for row in rows for cell in row}
        # One or two signs, such as x, 0 or 9, may be Minesweeper's, and one row may be a title.
        are_plain = first <= set("12345678") or all(map(shade_of, first))
        are_plain |= len(first - {HOLE_MARK}) > 2 and len(rows) > 1
        # A number alone on its line may be a size.
        are_plain &= len(rows[0]) > 1 and all(map(_are_usual, {p.board.symbols for p in pack}))
        return "" if are_plain else "flood"

    def plain_start(self, puzzle: FloodPuzzle, format: Format) -> Cell | None:
        board = puzzle.board
        if format.name == "grid" and board.start == FLOODTEST_START:
            line = "".join(row for row in self.grid_rows(puzzle) if isinstance(row, str))
            if is_floodtest(line):
                return FLOODTEST_START
        return 0, 0

    def parts(self, puzzle: FloodPuzzle, format: Format) -> dict[Part, bool]:
        symbols, palette = puzzle.board.symbols, puzzle.board.palette
        names_kept = Part.NAMES in format.keeps and plain_labels(symbols) == symbols
        return {
            Part.HOLES: HOLE % 256 in puzzle.board.cells.tobytes(),
            Part.NAMES: any(len(symbol) > 1 and not symbol.isdecimal() for symbol in symbols),
            Part.PALETTE: bool(palette) and not (names_kept and palette == palette_for(symbols)),
            Part.SOLUTION: puzzle.solution is not None,
            Part.LIMIT: puzzle.limit is not None,
            Part.HISTORY: bool(puzzle.history),
        }

    def refusal(self, puzzle: FloodPuzzle, format: Format) -> str:
        most = format.colors or MAX_COLORS
        if puzzle.board.colors > most and len(used_colors(puzzle.board)) > most:
            return tr('"{format}" holds at most {colors} colors')
        return ""


def _symbols(entry: Entry) -> tuple[str, ...]:
    text = entry.get("symbols", "123456")
    return _checked_symbols(
        text if type(text) is str else tuple(storage.strings_of(entry, "symbols"))
    )


@lru_cache(64)
def _checked_symbols(written: Sequence[str]) -> tuple[str, ...]:
    """Checks the symbols once, so that the boards of a long pack share one tuple."""
    if not (0 < len(written) <= MAX_COLORS and len(set(written)) == len(written) and all(written)):
        raise invalid("symbols")
    return tuple(written)


@lru_cache(64)
def color_marks(symbols: tuple[str, ...]) -> Marks:
    """Uses the symbols themselves if each is one character, and otherwise 1, 2, 3, ..."""
    own = all(len(symbol) == 1 and symbol != HOLE_MARK for symbol in symbols)
    return with_hole_mark("".join(symbols if own else DEFAULT_SYMBOLS[: len(symbols)]))


def used_colors(board: FloodBoard) -> list[int]:
    return sorted(set(board.cells.tobytes()) - {HOLE % 256})


def marks_from(alphabet: str, board: FloodBoard, keep_symbols: bool = True) -> Marks:
    """Needs an alphabet with a character for each color that the board uses."""
    if keep_symbols and set(alphabet).issuperset(board.symbols):
        return with_hole_mark("".join(board.symbols))
    used = used_colors(board)
    if keep_symbols and all(board.symbols[color] in set(alphabet) for color in used):
        chosen = {color: board.symbols[color] for color in used}
    elif used[-1] < len(alphabet):
        chosen = {color: alphabet[color] for color in used}
    else:
        chosen = dict(zip(used, alphabet, strict=False))
    return with_hole_mark("".join(chosen.get(color, "?") for color in range(board.colors)))


@lru_cache(64)
def plain_labels(symbols: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the symbols, unless a reader could take one for a separator, a mine or a formula."""
    plain = all(_PLAIN_LABEL.fullmatch(s) or (shade_of(s) and " " not in s) for s in symbols)
    return symbols if plain else DEFAULT_SYMBOLS[: len(symbols)]


def _are_usual(symbols: tuple[str, ...]) -> bool:
    """Allows numbers, colors and the alphabet. Others may pass for a title or a position."""
    labels = plain_labels(symbols)
    in_order = "".join(labels).lower() in ascii_lowercase or labels[:9] == DEFAULT_SYMBOLS[:9]
    return in_order or all(map(str.isdecimal, labels)) or bool(palette_for(labels))


def label_rows(board: FloodBoard, labels: tuple[str, ...]) -> list[list[str]]:
    with_hole = (*labels, HOLE_MARK)
    return [[with_hole[color] for color in row] for row in board.cells.tolist()]


def filled(board: FloodBoard) -> Grid:
    """Gives the holes the start's color, for formats that have none."""
    if HOLE % 256 not in board.cells.tobytes():
        return board.cells
    return np.where(board.cells == HOLE, board.cells[board.start], board.cells)
