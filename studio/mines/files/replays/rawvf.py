"""RAWVF: "Key: value" lines, the board, and a line for each event."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

import numpy as np

from studio.base.text import tr
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.claims import Fit, Sample
from studio.files.grid.labels import Sheet
from studio.files.grid.sized import draft_below, header_number, unbroken_rows
from studio.files.source import Source
from studio.mines.board import MineBoard, MinePuzzle
from studio.mines.files.grids import check_total
from studio.mines.files.replays.gestures import CELL_SIZE, gestures_of, pixel_of
from studio.mines.files.replays.tape import Tape, arbiter_date, date_after, one_line
from studio.mines.metrics import three_bv
from studio.mines.recording import STUDIO, Credit, Input, Standing, iso_date
from studio.mines.rules import Outcome

_LONGEST_HEADER = 1000
_CREDIT_KEYS = ("program", "version", "player", "timestamp")
_CODES = ("mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt")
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
_STANDINGS = {mode: standing for standing, mode in _MODES.items()} | {"density": Standing.FAIR}
_LEVELS = {(8, 8, 10): "beginner", (16, 16, 40): "intermediate", (16, 30, 99): "expert"}


def recognize(sample: Sample) -> Fit | None:
    head = "\n".join(sample.head)
    keys = set(re.findall(r"^(rawvf_version|width|height|mines) *:", head.lower(), re.MULTILINE))
    return Fit.SURE if "rawvf_version" in keys or len(keys) == 3 else None


def read(source: Source) -> list[MinePuzzle]:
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
    standing = _STANDINGS.get(header.get("mode", ""), Standing.UNKNOWN)
    program, version, player, stamp = (header.get(key, "") for key in _CREDIT_KEYS)
    credit = Credit(one_line(f"{program} {version}"), one_line(player), _date(stamp))
    return tape.puzzles(credit, marks, header.get("superclick") == "on", standing)


def _date(stamp: str) -> datetime | None:
    """Reads a date in any program's form: ISO 8601, Arbiter's, or the seconds since 1970."""
    if re.fullmatch(r"[0-9]{9,10}", stamp):
        return date_after(10**6 * int(stamp))
    return iso_date(stamp) or arbiter_date(stamp)


def _add_event(tape: Tape, text: str) -> None:
    timed = _TIMED.fullmatch(text)
    if not timed:
        return
    seconds, code, rest = timed.groups("")
    pixels = _PIXELS.search(rest)
    if code in _CODES and (pixels or code == "mt"):
        x, y = map(int, pixels.groups()) if pixels else (-1, -1)
        tape.add(round(float(seconds.replace(",", ".")) * 1000), Input(code), x, y)
    elif code in _CODES or len(code) < 2:
        raise FormatError(tr("the event {text} is damaged or cut off"), text=quoted(text))


def write(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for puzzle in puzzles:
        board, game = puzzle.board, gestures_of(puzzle, question_marks=True)
        program, player, date = game.credit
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
            "Time": f"{game.score.time_ms / 1000:.3f}",
            "BBBV": three_bv(board),
        }
        if game.score.outcome is not Outcome.PLAYING:
            header["Status"] = game.score.outcome.value
        yield from (f"{key}: {value}\n" for key, value in header.items() if value != "")
        yield "Board:\n"
        yield from ("".join(row) + "\n" for row in np.where(board.mines, "*", "0"))
        yield "Events:\n"
        for ms, kind, cell in game.events:
            x, y = pixel_of(cell, board.shape)
            place = f" {x // CELL_SIZE + 1} {y // CELL_SIZE + 1} ({x} {y})"
            yield f"{ms / 1000:.3f} {kind}{place * (kind is not Input.TOGGLE_QUESTION_MARKS)}\n"
