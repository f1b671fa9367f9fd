"""How Minesweeper is stored: its formats, and its three kinds of entry in a .puzzle file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from studio.base.text import tr, tr_later
from studio.board.grid import Cell
from studio.files import storage
from studio.files.limits import FileBudget
from studio.files.marks import Marks
from studio.files.source import Source
from studio.files.storage import Clue, Entry, Format, Later, Part, Rows, Storage, field_of
from studio.mines.board import FLAGGED, HOLE, OPEN, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.recording import Credit, Event, Input, Recording, Standing, iso_date

POSITION_CELLS = Marks("F.0123456789abc", FLAGGED, HOLE)
_CELLS, _STARS = Marks(".*o", hole=HOLE), Marks(".*.", hole=HOLE)
_INPUTS, _MOVE = {kind.value: kind for kind in Input}, Input.MOVE.value
_files, _shared = Later("mines.files"), Later("files")
_tatham, _read_grids = _shared.tatham, _shared.grid.plain.read_grids
_grids, _others, _binary, _links = _files.grids, _files.programs, _files.binary, _files.links
_replays = _files.replays
_gestures, _exchange, _classic = _replays.gestures, _replays.exchange, _replays.classic
_BOARDS, _ALL = ("mines", "pencil"), ("mines", "pencil", "position")
_REPLAY: dict[str, Any] = {"kinds": _BOARDS, "keeps": {Part.RECORDING}, "replay": True}
_REPLAY |= {"many": False, "start": _gestures.start_read_back, "refusal": _gestures.refusal}

# fmt: off
_FORMATS = (
    Format("counts", tr_later("Grid of counts, with -1 for a mine"), (".txt",), _grids.read_boards,
           write_all=_grids.write_counts, kinds=_BOARDS, keeps={Part.TITLE}),
    Format("bits", tr_later("Grid of 0 and 1"), (".txt",), _grids.read_boards,
           write_all=_grids.write_bits, kinds=_BOARDS, keeps={Part.TITLE}),
    Format("typed", tr_later("Minesweeper in any signs"), (".txt",), _read_grids),
    Format("position", tr_later("Minesweeper position"), (".txt",), _read_grids),
    Format("mbf", tr_later("Minesweeper board file"), (".mbf", ".abf"), _binary.read_mbf,
           _binary.write_mbf, _BOARDS, many=False, longest_side=255, magic=_binary.has_mbf_length,
           sign=(Clue.LAYOUT, _binary.recognize_hex)),
    Format("mine", tr_later("JSMinesweeper position"), (".mine",), _others.read_mine,
           _others.write_mine, _ALL, {Part.TOTAL, Part.OPEN_CELLS}, many=False,
           caution=_others.mine_caution, sign=(Clue.LAYOUT, _others.recognize_mine)),
    Format("tatham-plain", tr_later("Tatham game ID, mines not masked"), (".txt",),
           _tatham.read_ids, _links.write_plain_id, _BOARDS, {Part.START},
           caution=_tatham.caution),
    Format("uva", tr_later("UVa 10189"), (".txt",), _others.read_uva, write_all=_others.write_uva,
           kinds=_BOARDS, sign=(Clue.LAYOUT, _others.recognize_uva)),
    Format("discord", tr_later("Discord spoilers"), (".txt",), _others.read_discord,
           _others.write_discord, _BOARDS, {Part.START, Part.OPEN_CELLS}, many=False,
           caution=_others.discord_caution, sign=(Clue.PATTERN, _others.recognize_discord)),
    Format("pzprv3", tr_later("puzz.link file"), (".txt",), _links.read_file,
           sign=(Clue.SIGNATURE, _links.recognize_file)),
    Format("puzzlink", tr_later("puzz.link address"), (".txt",), _links.read_addresses,
           _links.write, _ALL, {Part.START, Part.OPEN_CELLS, Part.PENCIL}, only_clues=("pencil",),
           refit=_links.refit, pack_refusal=_links.refusal, caution=_links.caution,
           sign=(Clue.SIGNATURE, _links.recognize_addresses)),
    Format("board-link", tr_later("LlamaSweeper or JSMinesweeper link"), (".txt",),
           _links.read_board_links, sign=(Clue.SIGNATURE, _links.recognize_board_links)),
    Format("board", tr_later("Metasweeper board"), (".board",), _others.read_board,
           sign=(Clue.SIGNATURE, _others.recognize_board)),
    Format("rawvf", tr_later("RAWVF replay"), (".rawvf",), _exchange.read_rawvf,
           _exchange.write_rawvf, caution=_gestures.caution,
           sign=(Clue.SIGNATURE, _exchange.recognize_rawvf), **_REPLAY),
    Format("evf", tr_later("Metasweeper replay"), (".evf",), _exchange.read_evf,
           _exchange.write_evf, longest_side=255, magic=_exchange.is_evf,
           caution=_gestures.caution_without_marks, **_REPLAY),
    Format("avf", tr_later("Arbiter replay"), (".avf",), _classic.read_avf,
           magic=_classic.is_avf),
    Format("rmv", tr_later("Viennasweeper replay"), (".rmv",), _classic.read_rmv,
           magic=_classic.is_rmv),
    Format("mvf", tr_later("Minesweeper Clone replay"), (".mvf",), _classic.read_mvf,
           magic=_classic.is_mvf),
)
# fmt: on
P = TypeVar("P", MinePuzzle, PositionPuzzle)


class _Minesweeper(Storage[P]):
    """What boards and positions share. Unlike colors, no cell can stand in for a hole."""

    def version(self, puzzle: P) -> int:
        # A hole, or a number above 8.
        return 2 if puzzle.board.cells.tobytes().strip(b"\xfe\xff\0\1\2\3\4\5\6\7\10") else 1

    def refusal(self, puzzle: P, format: Format) -> str:
        keeps_holes = format.drawing or Part.HOLES in format.keeps
        if keeps_holes or HOLE % 256 not in puzzle.board.cells.tobytes():
            return ""
        return tr('"{format}" cannot hold a Minesweeper board with holes')


class MineStorage(_Minesweeper[MinePuzzle]):
    keys = frozenset(("events", "question_marks", "left_chord", "standing", "recorded_by"))
    formats, options, sense = _FORMATS, ("mines", "signs"), _grids.sense
    tatham = "studio.mines.files.links:TathamMines"

    def fields(self, puzzle: MinePuzzle) -> Entry:
        return {} if puzzle.recording is None else _recording_fields(puzzle.recording)

    def marks(self, entry: Entry) -> Marks:
        return _CELLS

    def puzzle(
        self, entry: Entry, board: dict[str, Any], budget: FileBudget, **texts: Any
    ) -> MinePuzzle:
        mines = MineBoard(**board)
        return MinePuzzle(mines, recording=_recording(entry, mines, budget), **texts)

    def spend(self, puzzle: MinePuzzle, budget: FileBudget) -> None:
        if puzzle.recording:
            events = puzzle.recording.events
            budget.events(len(events), sum(event.input is not Input.MOVE for event in events))

    def check_options(self, source: Source) -> None:
        if source.signs is not None:
            _files.meanings.parse_roles(source.signs)

    def chosen(self, puzzle: MinePuzzle, source: Source) -> MinePuzzle:
        start = source.start_on(puzzle.board.shape)
        return replace(puzzle, board=replace(puzzle.board, start=start)) if start else puzzle

    def grid_rows(self, puzzle: MinePuzzle) -> Rows:
        return _STARS.rows(puzzle.board.cells)

    def kind_to_state(self, pack: Sequence[MinePuzzle]) -> str:
        # Alone, either sign may be a covered cell, and beside nothing but mines a hole is safe.
        return "" if {"*", "."} <= set(_STARS.line(pack[0].board.cells)) else "mines"

    def parts(self, puzzle: MinePuzzle, format: Format) -> dict[Part, bool]:
        return {
            Part.OPEN_CELLS: OPEN in puzzle.board.cells.tobytes(),
            Part.PENCIL: puzzle.board.pencil,
            Part.RECORDING: puzzle.recording is not None,
        }


class PencilStorage(MineStorage):
    keys = frozenset(["pencil"])

    def claims(self, entry: Entry) -> bool:
        return entry.get("pencil") is True and "total" not in entry

    def fields(self, puzzle: MinePuzzle) -> Entry:
        return {"pencil": True}

    def puzzle(
        self, entry: Entry, board: dict[str, Any], budget: FileBudget, **texts: Any
    ) -> MinePuzzle:
        return MinePuzzle(MineBoard(**board, pencil=True), **texts)


class PositionStorage(_Minesweeper[PositionPuzzle]):
    keys = frozenset(("total", "total_assumed"))

    def claims(self, entry: Entry) -> bool:
        return "total" in entry

    def fields(self, puzzle: PositionPuzzle) -> Entry:
        assumed = {"total_assumed": True} if puzzle.board.total_assumed else {}
        return {"total": int(puzzle.board.total), **assumed}

    def marks(self, entry: Entry) -> Marks:
        return POSITION_CELLS

    def puzzle(
        self, entry: Entry, board: dict[str, Any], budget: FileBudget, **texts: Any
    ) -> PositionPuzzle:
        total = storage.count_of(entry, "total") or 0
        assumed = field_of(entry, "total_assumed", bool, False)
        return PositionPuzzle(Position(**board, total=total, total_assumed=assumed), **texts)

    def chosen(self, puzzle: PositionPuzzle, source: Source) -> PositionPuzzle:
        if source.mines is None:
            return puzzle
        return replace(puzzle, board=puzzle.board.with_total(source.mines))

    def kind_to_state(self, pack: Sequence[PositionPuzzle]) -> str:
        """Looks for holes, and for numbers that fit a board whose mines are one of the signs."""
        board, flags = pack[0].board, pack[0].board.cells == FLAGGED
        counts = map(board.geometry.touching.count, (flags, board.covered & ~flags))
        fits = any((count == board.cells)[board.opened].all() for count in counts)
        return "position" if fits or not board.solid.all() else ""

    def parts(self, puzzle: PositionPuzzle, format: Format) -> dict[Part, bool]:
        return {Part.START: False, Part.TOTAL: not puzzle.board.total_assumed}


def first_position(puzzle: MinePuzzle | PositionPuzzle) -> Position:
    """Returns what a player sees once the board's start has been clicked."""
    from studio.mines.rules import after_start

    board = puzzle.board
    return board if isinstance(board, Position) else after_start(board).position


def _recording_fields(recording: Recording) -> Entry:
    entry: Entry = {k: True for k in ("question_marks", "left_chord") if getattr(recording, k)}
    if recording.standing is not Standing.UNKNOWN:
        entry["standing"] = recording.standing.value
    program, player, date = recording.credit
    credit = {"program": program, "player": player, "date": date and date.isoformat()}
    if any(credit.values()):
        entry["recorded_by"] = {key: text for key, text in credit.items() if text}
    entry["events"] = [
        [int(ms), kind.value, *(int(index) + 1 for index in cell or ())]
        for ms, kind, cell in recording.events
    ]
    return entry


def _recording(entry: Entry, board: MineBoard, budget: FileBudget) -> Recording | None:
    if entry.get("events") is None:
        return None
    written, events = field_of(entry, "events", list, list[Any]()), []
    budget.events(len(written), sum(type(e) is not list or _MOVE not in e for e in written))
    # Checked once and shared, since a long game comes back to each cell many times.
    cells: dict[tuple[object, ...], Cell | None] = {(): None}
    try:
        for ms, kind, *place in written:
            if (key := tuple(place)) not in cells:
                cells[key] = cell = storage.cell_of(place, "events")
                if not board.contains(cell):
                    raise ValueError
            if not (isinstance(ms, int) and abs(ms) <= storage.LARGEST_NUMBER):
                raise ValueError
            events.append(Event(ms, _INPUTS[kind], cells[key]))
    except (ValueError, TypeError, KeyError):
        raise storage.invalid("events") from None
    return Recording(
        tuple(events),
        field_of(entry, "question_marks", bool, False),
        field_of(entry, "left_chord", bool, False),
        Standing.stored_as(entry.get("standing")),
        _credit(entry.get("recorded_by")),
    )


def _credit(stored: object) -> Credit:
    """Takes what cannot be understood as unknown, since the game plays the same without it."""
    fields = stored if isinstance(stored, dict) else {}
    program, player, date = (
        v if isinstance(v := fields.get(k), str) else "" for k in Credit._fields
    )
    return Credit(program, player, iso_date(date))
