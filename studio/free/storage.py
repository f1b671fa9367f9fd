"""How Free Flood-it is stored: as Flood-it is, with a target, and with a cell in each move."""

from dataclasses import replace
from typing import Any

from studio.base.errors import InputError
from studio.base.text import tr
from studio.files.source import Source
from studio.files.storage import Entry, Format, Part, field_of, invalid
from studio.flood.board import FloodBoard, FloodPuzzle, Moves
from studio.flood.design.palette import add_color
from studio.flood.files.storage import FloodStorage
from studio.free.board import FreeBoard, FreePuzzle
from studio.free.kind import FREE


class FreeStorage(FloodStorage):
    keys = FloodStorage.keys | {"target"}
    formats, options, read_as, tatham = (), ("target",), "flood", ""
    puzzle_class = FreePuzzle

    def version(self, puzzle: FloodPuzzle) -> int:
        return 2

    def fields(self, puzzle: FloodPuzzle) -> Entry:
        assert isinstance(puzzle, FreePuzzle)
        target = puzzle.board.target
        return super().fields(puzzle) | ({} if target is None else {"target": target})

    def board(self, entry: Entry, fields: dict[str, Any]) -> FreeBoard:
        target = field_of(entry, "target", str, "") or None
        if (board := FreeBoard(**fields, target=target)).target != target:
            raise invalid("target")
        return board

    def write_moves(self, board: FloodBoard, moves: Moves) -> object:
        return FREE.spell(FloodPuzzle(board), moves)

    def read_moves(self, board: FloodBoard, written: object) -> Moves | None:
        if not isinstance(written, list):
            return None
        moves = []
        for move in written:
            if not (isinstance(move, list) and list(map(type, move)) == [int, int, str]):
                return None
            cell = move[0] - 1, move[1] - 1
            if not (board.contains(cell) and move[2] in board.symbols):
                return None
            moves.append(board.move_at(cell, board.symbols.index(move[2])))
        return tuple(moves)

    def chosen(self, puzzle: FloodPuzzle, source: Source) -> FreePuzzle:
        free, target = FREE.adopt(puzzle), source.target
        if target is None:
            return free
        board: FloodBoard = free.board
        if target not in board.symbols:
            # A grid of numbers cannot name a color that none of its cells has.
            if not all(map(str.isdecimal, (target, *board.symbols))):
                text = tr("the target, {symbol}, is not one of the board's colors")
                raise InputError(text.format(symbol=target))
            source.note(tr("No cell has the target color, {symbol}.").format(symbol=target))
            board = replace(add_color(board), symbols=(*board.symbols, target))
        assert isinstance(board, FreeBoard)
        return free.with_board(replace(board, target=target))

    def plain_start(self, puzzle: FloodPuzzle, format: Format) -> None:
        return None

    def parts(self, puzzle: FloodPuzzle, format: Format) -> dict[Part, bool]:
        return super().parts(puzzle, format) | {Part.RULES: True}
