"""Reads and writes the two open formats for replays: .evf, in versions 3 and 4, and RAWVF."""

import re
import struct
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

import numpy as np

from studio.base.text import tr
from studio.board.grid import check_size
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.labels import Sheet
from studio.files.grid.plain import draft_below, header_number, unbroken_rows
from studio.files.grid.sample import Fit, Sample
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.binary import Bytes, unpack_mines
from studio.mines.files.grids import check_total
from studio.mines.files.replays import common
from studio.mines.files.replays.common import Tape, name_of, one_line
from studio.mines.files.replays.gestures import CELL_SIZE, gestures_of, pixel_of
from studio.mines.metrics import three_bv
from studio.mines.recording import STUDIO, Action, Credit, Input, Standing, iso_date
from studio.mines.rules import Outcome

# Code, milliseconds, x and y.
_Record = tuple[int, int, int, int]

# Metasweeper's .evf. The bits of the summary, and one of the settings.
_WON, _FAIR, _NO_FLAGS, _CONVERTED = 0x80, 0x20, 0x10, 0x08
_MARKS_ON = 0x80
_INPUTS = common.MOUSE_INPUTS | {8: Input.FLAG}
_CODES = {kind: code for code, kind in _INPUTS.items()}
_OTHER_BUTTON = 9
_TOGGLES = dict(enumerate(common.BUTTONS, 10))
_NUMBER_METRIC, _TEXT_METRIC = 200, 201
# The events that the mouse did not make, and the bytes that follow their time: the game's end, a
# cell's new look, and a metric, whose text comes on top.
_SKIPPED = dict.fromkeys((81, 82, 83, 99), 0) | dict.fromkeys(range(100, 122), 2)
_SKIPPED |= {_NUMBER_METRIC: 10, _TEXT_METRIC: 2}
_PAUSE = 255


def is_evf(data: bytes) -> bool:
    if len(data) < 15 or data[0] not in (3, 4):
        return False
    rows, cols, total = data[3], data[4], int.from_bytes(data[5:7])
    mode = int.from_bytes(data[8:10])
    return total < rows * cols and data[7] > 0 and (mode < 256 or mode == common.NO_RULES)


def read_evf(source: Source) -> list[MinePuzzle]:
    with Bytes(source.data) as file:
        if (version := file.number()) not in (3, 4):
            raise common.unknown_version()
        summary, settings, rows, cols, total, cell_size, mode = file.unpack("4BHBH")
        check_size(rows, cols)
        credit, writer = _read_description(file, version, summary)
        board = MineBoard.from_mines(unpack_mines(file.take((rows * cols + 7) // 8), (rows, cols)))
        check_total(board, total)
        tape, held = Tape(source, board, cell_size), set[Input]()
        for code, ms, x, y in _records_3(file) if version == 3 else _records_4(source, file):
            tape.add(ms, _input(code, held), x, y)
    standing = common.standing_in_mode(source, mode)
    # Only a win may have the bit. The studio marks its other unfair games by their mode.
    vouched = summary & _FAIR or (writer == STUDIO.encode() and not summary & _WON)
    if standing.fair and not vouched:
        standing = Standing.UNKNOWN
    return tape.puzzles(credit, bool(settings & _MARKS_ON), standing)


def _read_description(file: Bytes, version: int, summary: int) -> tuple[Credit, bytes]:
    """Returns the credit, and the name of the program that wrote this very file.

    The game is played again, so its 3BV and its time are not needed.
    """
    if version == 3:
        file.take(5)
        program, player, _, _, digits, *_ = (file.string() for _ in range(8))
        start, writer = int(digits) if digits.isdigit() and len(digits) < 20 else 0, program
    else:
        (start,) = file.unpack("8xQ8x")
        program = writer = file.string()
        if summary & _CONVERTED:
            writer, _encoding = file.string(), file.string()
        player, _contest, _nickname = file.string(), file.string(), file.string()
        file.take(file.number(2))
    return Credit(name_of(program, True), name_of(player, True), common.date_after(start)), writer


def _records_3(file: Bytes) -> Iterator[_Record]:
    while (code := file.number()) not in (0, 255):
        yield code, file.number(3), file.number(2), file.number(2)


def _records_4(source: Source, file: Bytes) -> Iterator[_Record]:
    for _metric in range(file.number(2)):
        file.string()
    ms = x = y = 0
    while code := file.number():
        source.job.check()
        ms += file.number(2 if code == _PAUSE else 1)
        if code in _SKIPPED:
            file.take(_SKIPPED[code])
            if code == _TEXT_METRIC:
                file.string()
        elif code != _PAUSE:
            x += file.number(2, signed=True)
            y += file.number(2, signed=True)
            yield code, ms, x, y


def _input(code: int, held: set[Input]) -> Input:
    """Decodes an event, whose meaning may depend on the buttons that are `held`."""
    if code == _OTHER_BUTTON:
        kind = Input.RIGHT_DOWN if Input.LEFT_DOWN in held else Input.LEFT_DOWN
    elif code in _TOGGLES:
        down, up = _TOGGLES[code]
        kind = up if down in held else down
    else:
        kind = common.input_of(code, _INPUTS)
    held.add(kind)
    held.difference_update(down for down, up in common.BUTTONS if kind is up)
    return kind


def write_evf(puzzle: MinePuzzle) -> Iterator[bytes]:
    """Writes version 4, never as official, and without the checksum that only Metasweeper makes."""
    # ms_toollib ignores the setting for question marks, and would lose track of the flags.
    board, (game, play) = puzzle.board, gestures_of(puzzle, question_marks=False)
    won, time_ms = play.score().outcome is Outcome.WON, play.score().time_ms
    flagless = all(move.action is not Action.FLAG for move in play.moves)
    summary = _WON * won | _FAIR * (won and game.standing.fair) | _NO_FLAGS * flagless
    summary |= _CONVERTED * game.credit.converted
    yield struct.pack(">5BHB", 4, summary, 0, *board.shape, board.total, CELL_SIZE)
    yield struct.pack(">HHI", common.MODES[game.standing], three_bv(board), time_ms)
    yield _description(game.credit, time_ms)
    # No metrics follow the mines.
    yield np.packbits(board.mines).tobytes() + bytes(2)
    last_ms, last_x, last_y = game.events[0].ms, 0, 0
    for ms, kind, cell in game.events:
        wait, (x, y) = ms - last_ms, pixel_of(cell, board.shape)
        while wait > 0xFF:
            pause = min(wait, 0xFFFF)
            yield struct.pack(">BH", _PAUSE, pause)
            wait -= pause
        yield struct.pack(">BBhh", _CODES[kind], wait, x - last_x, y - last_y)
        last_ms, last_x, last_y = ms, x, y
    yield bytes(3)


def _description(credit: Credit, time_ms: int) -> bytes:
    start = max(((credit.date or common.EPOCH) - common.EPOCH) // timedelta(microseconds=1), 0)
    converter = (STUDIO, "utf-8") if credit.converted else ()
    # The country is unknown. There is no contest and no nickname, and the device's id is empty.
    names = credit.program, *converter, credit.player, "", ""
    texts = b"".join(name.encode() + b"\0" for name in names)
    return struct.pack(">2sQQ", b"XX", start, start + 1000 * time_ms) + texts + bytes(2)


# RAWVF: "Key: value" lines, the board, and a line for each event.
_LONGEST_HEADER = 1000
_CREDIT_KEYS = ("program", "version", "player", "timestamp")
_WORDS = ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt")
_TIMED = re.compile(r"(-?\d{1,9}(?:[.,]\d{1,9})?)(?:\s+(\S+)(.*))?", re.ASCII)
_PIXELS = re.compile(r"\(\s*(-?\d{1,9})\s+(-?\d{1,9})\s*\)", re.ASCII)
# The format has no words for the two kinder deals, which must not pass for classic. "upk" is
# "unfair prior knowledge".
_MODES = {
    Standing.FAIR: "classic",
    Standing.FAIR_OPENING: "opening",
    Standing.FAIR_NO_GUESS: "no-guess",
    Standing.KNOWN_BOARD: "upk",
    Standing.AIDED: "cheat",
}
_NAMED_STANDINGS = {mode: standing for standing, mode in _MODES.items()} | {
    "density": Standing.FAIR
}
_LEVELS = {(8, 8, 10): "beginner", (16, 16, 40): "intermediate", (16, 30, 99): "expert"}


def recognize_rawvf(sample: Sample) -> Fit | None:
    head = "\n".join(sample.head)
    keys = set(re.findall(r"^(rawvf_version|width|height|mines) *:", head.lower(), re.MULTILINE))
    return Fit.SURE if "rawvf_version" in keys or len(keys) == 3 else None


def read_rawvf(source: Source) -> list[MinePuzzle]:
    lines = source.lines()
    header: dict[str, str] = {}
    last = 1
    for line in islice(lines, _LONGEST_HEADER):
        key, _, value = (part.strip() for part in line.text.partition(":"))
        key, last = key.lower(), line.number
        if key == "board":
            break
        header[key] = value if key in _CREDIT_KEYS else value.lower()
    with located(last):
        height, width, total = (header_number(header, key) for key in ("Height", "Width", "Mines"))
        draft = draft_below(Sheet(source), last, unbroken_rows(lines), (height, width))
        board = MineBoard.from_mines(np.array(list(draft.cells)).reshape(draft.shape) == "*")
        check_total(board, total)
        tape = Tape(source, board, header_number(header, "SquareSize", "16"))
    for line in lines:
        with located(line.number):
            _add_event(tape, line.text.strip())
    marks = "on" in (header.get("marks"), header.get("questionmarks"))
    standing = _NAMED_STANDINGS.get(header.get("mode", ""), Standing.UNKNOWN)
    program, version, player, stamp = (header.get(key, "") for key in _CREDIT_KEYS)
    credit = Credit(one_line(f"{program} {version}"), one_line(player), _date(stamp))
    return tape.puzzles(credit, marks, standing, header.get("superclick") == "on")


def _date(stamp: str) -> datetime | None:
    """Reads a date in any program's form: ISO 8601, Arbiter's, or the seconds since 1970."""
    if re.fullmatch(r"[0-9]{9,10}", stamp):
        return common.date_after(10**6 * int(stamp))
    return iso_date(stamp) or common.arbiter_date(stamp)


def _add_event(tape: Tape, text: str) -> None:
    timed = _TIMED.fullmatch(text)
    if not timed:
        return
    seconds, code, rest = timed.groups("")
    pixels = _PIXELS.search(rest)
    if code in _WORDS and (pixels or code == "mt"):
        x, y = map(int, pixels.groups()) if pixels else (-1, -1)
        tape.add(round(float(seconds.replace(",", ".")) * 1000), Input(code), x, y)
    elif code in _WORDS or len(code) < 2:
        raise FormatError(tr("the event {text} is damaged or cut off"), text=quoted(text))


def write_rawvf(puzzle: MinePuzzle) -> Iterator[str]:
    board, (game, play) = puzzle.board, gestures_of(puzzle, question_marks=True)
    (program, player, date), score = game.credit, play.score()
    header = {
        "RawVF_Version": "Rev6",
        "Program": program,
        # The format has no key for this, and its readers skip those that they do not know.
        "ConvertedBy": STUDIO if game.credit.converted else "",
        "Player": player,
        "Timestamp": date.isoformat() if date else "",
        "Level": _LEVELS.get((board.rows, board.cols, board.total), "custom"),
        "Width": board.cols,
        "Height": board.rows,
        "Mines": board.total,
        "Marks": "On" if game.question_marks else "Off",
        "Mode": _MODES.get(game.standing, _MODES[Standing.KNOWN_BOARD]),
        "Time": f"{score.time_ms / 1000:.3f}",
        "BBBV": three_bv(board),
    }
    if score.outcome is not Outcome.PLAYING:
        header["Status"] = score.outcome.value
    yield from (f"{key}: {value}\n" for key, value in header.items() if value != "")
    yield "Board:\n"
    yield from ("".join(row) + "\n" for row in np.where(board.mines, "*", "0"))
    yield "Events:\n"
    for ms, kind, cell in game.events:
        x, y = pixel_of(cell, board.shape)
        place = f" {x // CELL_SIZE + 1} {y // CELL_SIZE + 1} ({x} {y})"
        yield f"{ms / 1000:.3f} {kind}{place * (kind is not Input.TOGGLE_QUESTION_MARKS)}\n"
