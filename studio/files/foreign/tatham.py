"""Game IDs, links and save files of Simon Tatham's Flood and Mines. Sizes are width x height."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from string import digits
from urllib.parse import unquote

from studio.base.text import tr
from studio.board.grid import Cell, Shape, check_size
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, at_line, located, quoted
from studio.files.grid.claims import Claim, Fit, Sample
from studio.files.grid.codes import codes_of
from studio.files.grid.labels import Draft, Sheet
from studio.files.grid.margins import is_sequence
from studio.files.source import Source
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.files.colorfill import wrong_count
from studio.flood.files.colors import flood_puzzles
from studio.flood.files.history import without_idle_moves
from studio.flood.files.numbering import filled, marks_from
from studio.flood.rules import regions_of
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import bitmap_length, pack_mines, unpack_mines

_MOST_RECORDS = 100_000
_PARAMS = r"(\d{1,9})(?:[x×](\d{1,9}))?(?:[cmnXY]\d{1,9}|a){0,8}"
_BEGINNING = re.compile(
    rf"(?:^|(?<=\.html#)){_PARAMS}(?::|%3[Aa]|(?:#|%23)(?=\w{{4}}))|^\d{{1,3}}x\d\w{{0,12}}#"
    rf"|(?<=\s)\d{{1,3}}x\d{{1,3}}\w{{0,12}}:(?=\w)"
    r"|^\d{1,3}x\d{1,3}(?:[cmn]\d{1,5}){1,2}$",
    re.ASCII,
)
_ID = re.compile(rf"{_PARAMS}(?:([:#])(.*))?", re.ASCII)
_FLOOD = re.compile(r"(\d+),(\d{0,9})[,;.]*", re.ASCII)
_MINES = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-fA-F]+)[,;.]*", re.ASCII)
_RECORD = re.compile(r"(\w+) *:(\d{1,9}):(.*)", re.ASCII)


def recognize_ids(sample: Sample) -> Claim | None:
    lines, head = sample.lines_with(_BEGINNING), sample.head
    # A grid's row may begin like an ID: with its label, or with numbers and then # for a cell.
    has_labels = is_sequence([line.partition(":")[0] for line in lines])
    has_hashes = len(head) > 1 and all(re.match(r"[0-8]+[^x]?#", line) for line in lines)
    if not lines or has_labels or has_hashes:
        return None
    # A title such as "3x3:" looks like the beginning of an ID.
    return Claim(Fit.LIKELY if lines == head[:1] and len(head) > 1 else Fit.SURE)


def recognize_save(sample: Sample) -> Claim | None:
    return Claim() if sample.head[0].startswith("SAVEFILE:") else None


def read_ids(source: Source) -> list[Puzzle]:
    sheet = Sheet(source)
    mines: list[MinePuzzle | None] = []
    for line, code in codes_of(source, _BEGINNING):
        source.job.check()
        with located(line):
            found = _parse(line, unquote(code))
            if isinstance(found, MineBoard):
                source.budget.boards(1, found.cells.size)
        if isinstance(found, Draft):
            sheet.add(found)
        mines.append(MinePuzzle(found) if isinstance(found, MineBoard) else None)
    floods = iter(flood_puzzles(sheet))
    return [puzzle or next(floods) for puzzle in mines]


def _parse(line: int, code: str) -> Draft | MineBoard:
    parts = _ID.fullmatch(code)
    if not parts:
        raise FormatError(tr("{text} is not a game code").format(text=quoted(code)))
    width, height, mark, description = parts.groups()
    if mark != ":":
        raise FormatError(
            tr(
                "this Tatham ID gives only a seed or settings, and no cells; copy the game ID, "
                "which has a colon, from Game > Specific"
            )
        )
    shape = int(height or width), int(width)
    check_size(*shape)
    if flood := _FLOOD.fullmatch(description):
        if len(flood[1]) != shape[0] * shape[1]:
            raise wrong_count(len(flood[1]), shape)
        return Draft(line, shape, flood[1], limit=int(flood[2] or 0) or None)
    if description.startswith("r"):
        raise FormatError(
            tr("this Tatham game has no mines yet; copy its game ID after the first click")
        )
    mines = _MINES.fullmatch(description)
    if not mines or len(mines[4]) != _hex_length(shape):
        raise FormatError(tr("the ID is cut off, or is not one of Tatham's Flood or Mines"))
    data = bytes.fromhex(mines[4] + "0" * (len(mines[4]) % 2))
    start = None if mines[1] is None else (int(mines[2]), int(mines[1]))
    return MineBoard.from_mines(
        unpack_mines(_unmasked(data, shape) if mines[3] == "m" else data, shape), start
    )


def _hex_length(shape: Shape) -> int:
    return (shape[0] * shape[1] + 3) // 4


def _stirred(data: bytes, key: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    stream = b"".join(
        hashlib.sha1(b"%b%d" % (key, n), usedforsecurity=False).digest() for n in blocks
    )
    return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))


def _second_half(data: bytes, key: bytes, shape: Shape) -> bytes:
    """The bits after the last cell must be zero, since they are hashed too."""
    data = _stirred(data, key)
    spare = -(shape[0] * shape[1]) % 8
    return data[:-1] + bytes([data[-1] >> spare << spare])


def _unmasked(data: bytes, shape: Shape) -> bytes:
    half = bitmap_length(shape) // 2
    second = _second_half(data[half:], data[:half], shape)
    return _stirred(data[:half], second) + second


def _masked(data: bytes, shape: Shape) -> bytes:
    half = bitmap_length(shape) // 2
    first = _stirred(data[:half], data[half:])
    return first + _second_half(data[half:], first, shape)


def game_id(puzzle: FloodPuzzle | MinePuzzle, masked: bool = True) -> str:
    size = f"{puzzle.board.cols}x{puzzle.board.rows}:"
    match puzzle:
        case FloodPuzzle():
            cells = marks_from(digits, puzzle.board, keep_symbols=False).line(filled(puzzle.board))
            return f"{size}{cells},{_limit(puzzle)}"
        case MinePuzzle(board=board):
            data = pack_mines(board.mines)
            text = (_masked(data, board.shape) if masked else data).hex()[
                : _hex_length(board.shape)
            ]
            start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
            return f"{size}{start}{'m' if masked else 'u'}{text}"


def start_read_back(puzzle: FloodPuzzle | MinePuzzle) -> Cell | None:
    """Of the two games, only Mines stores a start."""
    match puzzle:
        case FloodPuzzle():
            return 0, 0
        case MinePuzzle():
            return puzzle.board.start


def _limit(puzzle: FloodPuzzle) -> int:
    """Flood needs a limit, so a board without one gets a number that can be reached."""
    from studio.flood.solver.greedy import greedy_moves

    board = puzzle.board
    if puzzle.limit is not None:
        return puzzle.limit
    if puzzle.solution is not None and board.start == (0, 0) and board.cells.min() >= 0:
        return len(puzzle.solution)
    return len(greedy_moves(regions_of(FloodBoard(filled(board), symbols=board.symbols))))


def refusal(puzzle: FloodPuzzle | MinePuzzle) -> str | None:
    """His games check the size of an ID as if they were to make a new board."""
    if isinstance(puzzle, FloodPuzzle) and puzzle.board.cells.size < 2:
        return tr("Tatham's game takes no board of fewer than {least} cells").format(least=2)
    return None


def caution(puzzle: FloodPuzzle | MinePuzzle) -> str | None:
    """Such an ID is still written, since the studio reads it back and scripts may rely on that."""
    if isinstance(puzzle, MinePuzzle) and puzzle.board.cells.size < 10:
        return tr("Tatham's Mines takes no board of fewer than 10 cells, or 9 in older versions.")
    return None


def write_ids(puzzles: Iterable[FloodPuzzle | MinePuzzle]) -> Iterator[str]:
    return (game_id(puzzle) + "\n" for puzzle in puzzles)


def write_plain_ids(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    return (game_id(puzzle, masked=False) + "\n" for puzzle in puzzles)


def _records(source: Source) -> Iterator[tuple[int, str, str]]:
    for line in source.lines():
        record = _RECORD.fullmatch(line.text.strip())
        if not record or len(record[3]) != int(record[2]):
            raise FormatError(tr("the record is damaged or cut off"), at_line(line.number))
        yield line.number, record[1], record[3]


def read_save(source: Source) -> list[Puzzle]:
    fields: dict[str, tuple[int, str]] = {}
    steps: list[tuple[int, str, str]] = []
    last = 1
    for last, key, value in _records(source):
        if key in ("MOVE", "SOLVE", "RESTART"):
            steps.append((last, key, value))
        else:
            fields[key] = last, value
        if len(steps) + len(fields) > _MOST_RECORDS:
            raise FormatError(tr("the replay is too long"), at_line(last))
    for key in ("GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"):
        if key not in fields:
            raise FormatError(tr("the record {key} is missing").format(key=key), at_line(last))
    line, game = fields["GAME"]
    if game not in ("Flood", "Mines"):
        raise FormatError(
            tr("this is a game of {game}, not of Flood or Mines").format(game=quoted(game)),
            at_line(line),
        )
    line, description = fields["DESC"]
    with located(line):
        found = _parse(line, f"{fields['CPARAMS'][1]}:{description}")
    if isinstance(found, MineBoard):
        source.note(tr("The board was read, but not the moves made on it."))
        return [MinePuzzle(found)]
    states = [str(number + 1) for number in range(len(steps) + 1)]
    if fields["NSTATES"][1] != states[-1] or fields["STATEPOS"][1] not in states:
        raise FormatError(tr("the list of moves is damaged or cut off"), at_line(last))
    _replay(found, steps, states.index(fields["STATEPOS"][1]))
    sheet = Sheet(source)
    sheet.add(found)
    return [without_idle_moves(source, flood_puzzles(sheet)[0])]


def _replay(draft: Draft, steps: list[tuple[int, str, str]], made: int) -> None:
    """The first `made` steps were taken; the others were undone."""
    moves: list[str] = []
    for index, (line, key, value) in enumerate(steps):
        if key == "RESTART":
            if index >= made:
                break
            moves, draft.played = [], 0
        elif key == "MOVE" and re.fullmatch("M[0-9]", value):
            moves.append(value[1])
            draft.played += index < made
        elif re.fullmatch("S(?:[0-9],)*+[0-9]?", value):
            draft.solution = "".join(moves) + value[1::2]
        else:
            raise FormatError(tr("the moves do not fit the board"), at_line(line))
    draft.history = "".join(moves)
