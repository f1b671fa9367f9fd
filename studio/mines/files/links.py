"""Reads the links that spell out a Minesweeper board, wherever they stand in pasted text.

LlamaSweeper and JSMinesweeper share a board as `b=SIZE&m=MINES`, with five cells in each digit.
The pencil puzzles of puzz.link and pzv.jp come as addresses and as pzprv3 files, with no total.
The game IDs of Tatham's Mines are masked, so that they give nothing away.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from math import prod
from urllib.parse import unquote

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.board.grid import Shape, cell_name, check_size
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.sample import Fit, Sample
from studio.files.grid.splitting import note_text
from studio.files.publishing.titles import named_levels
from studio.files.source import Source
from studio.files.tatham import TathamGame, TathamId, not_an_id
from studio.mines.board import COVERED, FLAGGED, MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.files.binary import unpack_mines
from studio.mines.files.grids import ClueGrid, clue_puzzles
from studio.mines.files.storage import first_position

# An e-mail wraps no line that is shorter than this.
_WRAPPED = 60
_REST_OF_LINK = re.compile(r"[\s>]*([0-9a-z.]+)[/)>\]]*")

_BOARD_LINK = re.compile(
    r"\b(?=(?:m=\w*+&)?b=(?P<size>\d{2,18}|[123])\b)(?:b=\d+&(?:\w+=\w*&){0,3})?"
    r"m=(?P<cells>\w*)(?P<clicks>&c=)?",
    re.ASCII,
)
_PRESETS = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_BITS = {ord(digit): f"{int(digit, 32):05b}" for digit in "0123456789abcdefghijklmnopqrstuv"}
_Puzzle = MinePuzzle | PositionPuzzle
# Both readers make a character of each cell: a digit, _EMPTY, or _UNTOLD for a clue that shows "?".
_EMPTY, _UNTOLD = "_", "?"
_NO_CELL = re.compile(rb"[^0-8_?]")
_MINES = (
    r"(?:^|[?&+])mines(?:_edit|_play|_test)?(?P<variant>/v:[^/\s]{0,40})?"
    r"/(?P<cols>\d{1,9})/(?P<rows>\d{1,9})(?:/(?P<cells>[-+0-9a-z.]*))?"
)
_ADDRESS = re.compile(_MINES, re.ASCII | re.IGNORECASE)
_ANY_ADDRESS = re.compile(rf"{_MINES}|(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?", _ADDRESS.flags)
# The letters stand for 1 to 20 empty cells.
_RUNS = "ghijklmnopqrstuvwxyz"
_SPELLING = {ord(run): _EMPTY * length for length, run in enumerate(_RUNS, 1)} | {ord("."): _UNTOLD}
# A file may also stand in an address, with a slash for each line's end.
_GAP = r"""[\s/,;"']{1,999}"""
_HEADER = re.compile(
    rf"(?P<variant>v:\w{{0,40}}{_GAP})?pzprv3(?:\.\d+)?{_GAP}(?P<kind>[\w-]+)"
    rf"{_GAP}(?P<rows>\d{{1,9}}){_GAP}(?P<cols>\d{{1,9}})",
    re.ASCII | re.IGNORECASE,
)
_ROW = re.compile(r"""[^\s/,;"'][^\r\n/]*""")
_IN_FILES = str.maketrans(".-", _EMPTY + _UNTOLD, " \t,;\"'\xa0\u3000")
_DETAIL = re.compile(r'"(author|source|hard|comment)": ?("(?:[^"\\\n]|\\.)++")')


@dataclass
class Link:
    """A link that was found, with a character for each cell that it spells."""

    line: int
    parts: re.Match[str]
    shape: Shape
    cells: bytearray

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def wrong_length(self) -> FormatError:
        if len(self.cells) < self.size:
            cause = tr("the link is cut off: it lacks cells of its {rows} × {cols} board")
        else:
            cause = tr("the link has more cells than its {rows} × {cols} board")
        return FormatError(cause, self.line, rows=self.shape[0], cols=self.shape[1])


def _claim(sample: Sample, pattern: re.Pattern[str]) -> Fit | None:
    """Declines a link in a comment, or beside a grid, where it only says whose the board is."""
    lines = [(text, bool(pattern.search(_unescaped(text)))) for text in sample.head]
    if not any(linked and not text.startswith(("# ", "// ")) for text, linked in lines):
        return None
    lengths = [0 if linked else len(text) for text, linked in lines]
    has_grid = any(1 < one == other < _WRAPPED for one, other in pairwise(lengths))
    return None if has_grid else Fit.SURE


def _links_in(
    source: Source,
    pattern: re.Pattern[str],
    shape_of: Callable[[re.Match[str]], Shape],
    spelling: Mapping[int, str],
) -> list[Link]:
    """Finds each link, and joins one that was wrapped. Lines without any are named in a note.

    `spelling` gives the cells that each character of the pattern's group `cells` stands for.
    """
    links: list[Link] = []

    def extend(link: Link, text: str) -> None:
        # More than this is too long, whatever it spells.
        link.cells += text[: 2 * link.size + 9].lower().translate(spelling).encode()

    for line in source.lines():
        text, before = _unescaped(line.text), len(links)
        # Markdown and HTML give a link twice: as its address and as its words.
        for parts in {found[0].lstrip("?&+"): found for found in pattern.finditer(text)}.values():
            source.job.check()
            with located(line.number):
                link = Link(line.number, parts, shape_of(parts), bytearray())
                check_size(*link.shape)
                source.budget.boards(1, link.size)
            extend(link, parts["cells"] or "")
            links.append(link)
        if len(links) > before:
            continue
        is_open = links and len(links[-1].cells) < links[-1].size
        if is_open and (rest := _REST_OF_LINK.fullmatch(text)):
            extend(links[-1], rest[1])
            continue
        source.budget.text_line(len(links))
        if any(map(str.isalnum, text[:_WRAPPED])):
            note_text(source, line.number, line.as_typed.strip())
    return links


def _unescaped(text: str) -> str:
    """Undoes the escapes of a redirecting link, of HTML and of JSON."""
    return unquote(text).replace("&amp;", "&").replace("\\/", "/").strip(" \t\"'`<")


def recognize_board_links(sample: Sample) -> Fit | None:
    return _claim(sample, _BOARD_LINK)


def read_board_links(source: Source) -> list[MinePuzzle]:
    puzzles = []
    for link in _links_in(source, _BOARD_LINK, _board_shape, _BITS):
        source.job.check()
        if link.cells.strip(b"01"):
            raise FormatError(tr("the link's mines may hold only 0 to 9 and a to v"), link.line)
        if not 0 <= len(link.cells) - link.size < 5:
            raise link.wrong_length()
        if link.parts["clicks"]:
            source.note(tr("The board was read, but not the moves made on it."))
        mines = np.frombuffer(link.cells, np.uint8, link.size) == ord("1")
        puzzles.append(MinePuzzle(MineBoard.from_mines(mines.reshape(link.shape))))
    return puzzles


def _board_shape(parts: re.Match[str]) -> Shape:
    """Takes the first half of the digits as the width, and the rest as the height."""
    size, half = parts["size"], len(parts["size"]) // 2
    return _PRESETS.get(size) or (int(size[half:]), int(size[:half]))


def recognize_addresses(sample: Sample) -> Fit | None:
    return _claim(sample, _ANY_ADDRESS)


def read_addresses(source: Source) -> list[_Puzzle]:
    links = _links_in(source, _ADDRESS, _shape, _SPELLING)
    if not links:
        raise FormatError(tr("the link holds no Minesweeper puzzle, whose address has ?mines/"))
    grids = []
    for link in links:
        # The period of a sentence is no cell.
        if link.cells[link.size :].strip(_UNTOLD.encode()):
            raise link.wrong_length()
        cells = bytes(link.cells[: link.size]).ljust(link.size, _EMPTY.encode())
        with located(link.line):
            grids.append(_clues(source, link.parts, cells))
    puzzles = list(clue_puzzles(source, grids))
    for link, puzzle in zip(links, puzzles, strict=True):
        # If the clues that are there leave one layout, no lost clue could have changed it.
        if 0 < len(link.cells) < link.size and isinstance(puzzle, PositionPuzzle):
            raise link.wrong_length()
    return puzzles


def recognize_file(sample: Sample) -> Fit | None:
    return Fit.SURE if _HEADER.search(unquote("\n".join(sample.head))) else None


def read_file(source: Source) -> list[_Puzzle]:
    text = source.text if "\n" in source.text.strip() else unquote(source.text)
    grids, notes = [], []
    for header in _HEADER.finditer(text):
        source.job.check()
        following = _HEADER.search(text, header.end())
        body = text[header.end() : following.start() if following else None]
        grids.append(_clues(source, header, _cells_in_file(source, header, body)))
        notes.append(_note_in_file(source, body))
    if not grids:
        raise FormatError(tr("expected pzprv3, mines, and the numbers of rows and columns"))
    puzzles = clue_puzzles(source, grids)
    return [replace(puzzle, note=note) for puzzle, note in zip(puzzles, notes, strict=True)]


def _cells_in_file(source: Source, header: re.Match[str], body: str) -> bytes:
    """Reads the rows of clues. As many rows of a player's marks may follow them."""
    if header["kind"].lower() != "mines":
        cause = tr("this is a puzzle of the kind {kind}, not Minesweeper")
        raise FormatError(cause, kind=quoted(header["kind"]))
    height, width = _shape(header)
    check_size(height, width)
    source.budget.boards(1, height * width)
    found = list(islice(_ROW.finditer(body), 2 * height))
    rows = [row[0].translate(_IN_FILES) for row in found]
    if len(rows) < height:
        raise FormatError(tr("the file is cut off"))
    for row, cells in zip(found[:height], rows, strict=False):
        if len(cells) != width:
            line = header.string.count("\n", 0, header.end() + row.start()) + 1
            cause = tr("the row should have {count} cells, each a period or a number from 0 to 8")
            raise FormatError(cause, line, count=width)
    if any("#" in row or "+" in row for row in rows[height:]):
        source.note(tr("The board was read, but not the moves made on it."))
    return "".join(rows[:height]).encode("ascii", "backslashreplace")


def _note_in_file(source: Source, body: str) -> str:
    """Takes the file's author as the pack's, and returns what else it says of the puzzle."""
    details = {}
    for key, value in _DETAIL.findall(body.partition("info:")[2][: 2**16]):
        with suppress(ValueError):
            details[key] = json.loads(value)
    if author := details.pop("author", ""):
        source.found.details = replace(source.found.details, author=author)
    return "\n".join(details.values())


def _shape(parts: re.Match[str]) -> Shape:
    return int(parts["rows"]), int(parts["cols"])


def _clues(source: Source, parts: re.Match[str], cells: bytes) -> ClueGrid:
    shape = _shape(parts)
    if wrong := _NO_CELL.search(cells):
        cause = tr("the clue at {cell} is not a number from 0 to 8")
        raise FormatError(cause, cell=cell_name(divmod(wrong.start(), shape[1])))
    if parts["variant"]:
        source.note(tr("The puzzle is marked as a variant, but was read by the usual rules."))
    if _UNTOLD.encode() in cells:
        source.note(tr('A clue "?" shows its number in a pencil puzzle, and is covered otherwise.'))
    grid = np.frombuffer(cells, np.int8).reshape(shape)
    return ClueGrid(np.where(grid <= ord("8"), grid - ord("0"), COVERED), safe=grid == ord(_UNTOLD))


def refit(puzzle: _Puzzle, job: Job) -> tuple[_Puzzle, str]:
    """Adds the clues that stand in for the total, and says how many."""
    from studio.mines.pencil.choosing import on_paper
    from studio.mines.pencil.uniqueness import pencil_board, without_total

    try:
        if isinstance(puzzle, MinePuzzle):
            board = on_paper(puzzle.board)
        else:
            board = pencil_board(puzzle.board, job)
        fitted = without_total(board, job)
    except UnmetError:
        # A position that no clues can make unique is written as it is.
        return puzzle, ""
    added = int((fitted.clues & ~board.clues).sum())
    remark = tr_count(
        "The address gives no mine total, so {n} clue is added to leave only one solution.",
        "The address gives no mine total, so {n} clues are added to leave only one solution.",
        added,
    )
    return MinePuzzle(fitted), remark if added else ""


def refusal(puzzles: Sequence[object]) -> str | None:
    from studio.mines.pencil.uniqueness import WALLED_IN, walled_in

    boards = {n: each.board for n, each in enumerate(puzzles, 1) if isinstance(each, MinePuzzle)}
    if not (numbers := [number for number in boards if walled_in(boards[number]).any()]):
        return None
    text = tr("{levels}: {remark}") if len(puzzles) > 1 else "{remark}"
    return text.format(levels=named_levels(numbers), remark=tr(WALLED_IN))


def caution(puzzle: _Puzzle) -> str | None:
    if isinstance(puzzle, PositionPuzzle):
        return tr("Flags are not kept.") if (puzzle.board.cells == FLAGGED).any() else None
    return None if puzzle.board.pencil else tr("An ordinary board becomes a pencil puzzle.")


def write(puzzle: _Puzzle) -> Iterator[str]:
    position = first_position(puzzle)
    cells = "".join(str(n) if n >= 0 else _EMPTY for n in position.cells.ravel().tolist())
    body = re.sub(f"{_EMPTY}{{1,20}}", lambda run: _RUNS[len(run[0]) - 1], cells)
    yield f"https://puzz.link/p?mines/{position.cols}/{position.rows}/{body}\n"


class TathamMines(TathamGame):
    description = re.compile(r"r.*|(?:(\d{1,9}),(\d{1,9}),)?([mu]?)([0-9a-fA-F]+)[,;.]*", re.ASCII)

    def read(self, source: Source, ids: list[TathamId]) -> list[MinePuzzle]:
        return [_tatham_puzzle(source, *found) for found in ids]

    def describe(self, puzzle: MinePuzzle) -> str:
        return _description(puzzle.board, "m")


def write_plain_id(puzzle: MinePuzzle) -> Iterator[str]:
    yield f"{puzzle.board.cols}x{puzzle.board.rows}:{_description(puzzle.board, 'u')}\n"


def _tatham_puzzle(
    source: Source, line: int, shape: Shape, description: re.Match[str]
) -> MinePuzzle:
    source.job.check()
    x, y, mask, digits = description.groups()
    with located(line):
        source.budget.boards(1, prod(shape))
        if digits is None:
            cause = tr("this Tatham game has no mines yet; copy its game ID after the first click")
            raise FormatError(cause)
        if len(digits) != _hex_length(shape):
            raise not_an_id()
        data = bytes.fromhex(digits + "0" * (len(digits) % 2))
        mines = unpack_mines(_unmasked(data, shape) if mask == "m" else data, shape)
        return MinePuzzle(MineBoard(mines.view(np.int8), None if x is None else (int(y), int(x))))


def _description(board: MineBoard, mask: str) -> str:
    data = np.packbits(board.mines).tobytes()
    digits = (_masked(data, board.shape) if mask == "m" else data).hex()[: _hex_length(board.shape)]
    start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return start + mask + digits


def _hex_length(shape: Shape) -> int:
    return (prod(shape) + 3) // 4


def _stirred(data: bytes, key: bytes, spare: int = 0) -> bytes:
    """Mixes the key's hashes into the data, and clears as many `spare` bits at its end."""
    stream = b""
    for block in range(len(data) // 20 + 1):
        stream += hashlib.sha1(b"%b%d" % (key, block), usedforsecurity=False).digest()
    mixed = int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])
    return (mixed >> spare << spare).to_bytes(len(data))


def _unmasked(data: bytes, shape: Shape) -> bytes:
    half = len(data) // 2
    second = _stirred(data[half:], data[:half], -prod(shape) % 8)
    return _stirred(data[:half], second) + second


def _masked(data: bytes, shape: Shape) -> bytes:
    half = len(data) // 2
    first = _stirred(data[:half], data[half:])
    return first + _stirred(data[half:], first, -prod(shape) % 8)
