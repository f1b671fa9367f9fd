"""Every format, with how it is recognized and what it can hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Flag, IntEnum, auto
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from studio.base.jobs import Job
from studio.base.text import tr_later
from studio.board.grid import MAX_SIDE, Cell, Shape
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.pack import default_start
from studio.files.source import Source
from studio.flood.board import MAX_COLORS, FloodPuzzle
from studio.mines.board import MinePuzzle, PositionPuzzle

if TYPE_CHECKING:
    from studio.files.grid.claims import Claim, Sample
    from studio.files.grid.labels import Sense, Sheet

Warn = Callable[[str], object]


class Clue(IntEnum):
    """What a format is told by. Formats are asked in this order, until one is sure."""

    # A word or a form that no other text has.
    SIGNATURE = auto()
    # A pattern that a title or a comment could also have.
    PATTERN = auto()
    # The numbers above the cells, or the lengths of the lines.
    LAYOUT = auto()


class Part(Flag):
    """What a puzzle can have besides its cells."""

    NONE = 0
    START = auto()
    HOLES = auto()
    TITLE = auto()
    NOTE = auto()
    UNKNOWN = auto()
    NAMES = auto()
    PALETTE = auto()
    LOCKS = auto()
    SOLUTION = auto()
    LIMIT = auto()
    HISTORY = auto()
    OPEN_CELLS = auto()
    PENCIL = auto()
    RECORDING = auto()
    TOTAL = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Format:
    """A line of the table. The functions about writing are given only puzzles of `kinds`."""

    name: str
    label: str
    extensions: tuple[str, ...] = (".txt",)
    read: Callable[[Source], Sequence[Puzzle]] | None = None
    write: Callable[[Iterable[Any]], Iterator[str] | Iterator[bytes]] | None = None
    kinds: tuple[type, ...] = ()
    keeps: Part = Part.NONE
    _: KW_ONLY
    # How a binary format is recognized, and how one of text is. With neither, it must be named.
    magic: Callable[[bytes], bool] | None = None
    sign: tuple[Clue, Callable[["Sample"], "Claim | None"]] | None = None
    # In place of `write`, for a format that keeps the pack's title, author and introduction.
    write_pack: Callable[[Iterable[Any], PackDetails], Iterator[str]] | None = None
    # Or this, for one that has boards to solve, and a function to warn of what it finds.
    publish: Callable[[Sequence[Any], PackDetails, Job, Warn], Iterator[str]] | None = None
    # Drawn by `render/export`, which needs Qt.
    drawing: bool = False
    # Holds a recorded game, and nothing without one.
    replay: bool = False
    many: bool = True
    # Whether puzzles of several kinds can share a file.
    mixed: bool = True
    colors: int = MAX_COLORS
    square: bool = False
    shape: Shape | None = None
    longest_side: int = MAX_SIDE
    # Asked unless the format keeps every start.
    start_read_back: Callable[[Any], Cell | None] = default_start
    # The format's own reason not to write a puzzle, and its own warning about one.
    refusal: Callable[[Any], str | None] | None = None
    caution: Callable[[Any], str | None] | None = None
    # This one is given the whole pack, so that it can name a level.
    pack_refusal: Callable[[Sequence[Any]], str | None] | None = None
    # Changes a puzzle so that it still works in this format, and says what was changed.
    refit: Callable[[Any, Job], tuple[Puzzle, str]] | None = None

    @property
    def readable(self) -> bool:
        return self.read is not None

    @property
    def writable(self) -> bool:
        return bool(self.write or self.write_pack or self.publish or self.drawing)

    @property
    def is_text(self) -> bool:
        return not (self.drawing or self.magic)

    def places_held(self, puzzles: Sequence[Puzzle]) -> list[int]:
        """Which of the puzzles a file of this format gets."""
        held = {i: puzzle for i, puzzle in enumerate(puzzles) if isinstance(puzzle, self.kinds)}
        if held and not self.mixed:
            kind = type(held[min(held)])
            held = {i: puzzle for i, puzzle in held.items() if type(puzzle) is kind}
        if self.replay:
            held = {
                i: p for i, p in held.items() if isinstance(p, MinePuzzle) and p.recording
            } or held
        return list(held) if self.many else list(held)[:1]


class _Later:
    """Stands for a function by its dotted name. Its module is loaded when it is first called."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __getattr__(self, part: str) -> "_Later":
        return _Later(f"{self.name}.{part}")

    def __call__(self, *arguments: Any) -> Any:
        module, _, function = self.name.rpartition(".")
        return getattr(import_module(f"studio.{module}"), function)(*arguments)


files, flood, mines = _Later("files"), _Later("flood.files"), _Later("mines.files")
foreign, grid, native, picture = files.foreign, files.grid, files.native, files.picture
web, replays, _inputs = files.web, mines.replays, flood.solver_inputs
_FLOOD, _MINES = (FloodPuzzle,), (MinePuzzle,)
_ALL = (FloodPuzzle, MinePuzzle, PositionPuzzle)
_IN_GRIDS = Part.HOLES | Part.TITLE | Part.NAMES

# fmt: off
_TABLE = (
    Format("puzzle", tr_later("Puzzle Studio file"), (".puzzle",),
           native.file.read_native, None, _ALL, ~Part.NONE, write_pack=native.file.write_native,
           sign=(Clue.SIGNATURE, native.file.recognize)),
    Format("html", tr_later("Playable web page"), (".html", ".htm"),
           web.inner_pack.read, None, _ALL, ~Part.NONE, publish=web.page.write,
           pack_refusal=web.levels.nothing_to_play,
           sign=(Clue.SIGNATURE, web.inner_pack.recognize)),
    Format("grid", tr_later("Plain grid"), (".txt", ".grid"),
           grid.readers.read_grids, grid.writers.write_grids, _ALL, _IN_GRIDS, mixed=False,
           start_read_back=grid.writers.start_in_text),
    Format("csv", tr_later("Comma-separated grid"), (".csv",),
           grid.readers.read_grids, grid.writers.write_csv, _ALL, _IN_GRIDS, mixed=False),
    Format("code", tr_later("Share code"), (".txt",),
           native.share_codes.read, native.share_codes.write, _ALL, ~Part.NONE,
           sign=(Clue.SIGNATURE, native.share_codes.recognize)),
    Format("tatham", tr_later("Tatham game ID"), (".txt",),
           foreign.tatham.read_ids, foreign.tatham.write_ids, _FLOOD + _MINES, Part.LIMIT,
           colors=10, refusal=foreign.tatham.refusal, caution=foreign.tatham.caution,
           start_read_back=foreign.tatham.start_read_back,
           sign=(Clue.PATTERN, foreign.tatham.recognize_ids)),

    Format("judge", tr_later("POJ 4007 judge input"), (".txt",),
           _inputs.read_judge, _inputs.write_judge, _FLOOD, colors=6, square=True,
           sign=(Clue.LAYOUT, _inputs.recognize_judge)),
    Format("lines", tr_later("One board on each line"), (".txt",),
           flood.lines.read_lines, flood.lines.write_lines, _FLOOD, square=True,
           caution=flood.lines.caution, start_read_back=flood.lines.start_read_back,
           sign=(Clue.LAYOUT, flood.lines.recognize)),
    Format("floodtest", tr_later("floodtest boards"), (".txt",),
           _inputs.read_floodtest, _inputs.write_floodtest, _FLOOD, colors=6, shape=(19, 19),
           start_read_back=_inputs.floodtest_start),
    Format("colorfill", tr_later("ColorFill game ID"), (".txt",),
           flood.colorfill.read, flood.colorfill.write, _FLOOD, Part.START | Part.HISTORY,
           colors=6, sign=(Clue.SIGNATURE, flood.colorfill.recognize)),
    Format("puchert", tr_later("Puchert's solver input"), (".in",),
           _inputs.read_puchert, _inputs.write_puchert, _FLOOD, Part.START | Part.NAMES, many=False,
           sign=(Clue.LAYOUT, _inputs.recognize_puchert)),
    Format("99problems", tr_later("99problems board"), (".txt",),
           _inputs.read_99problems, _inputs.write_99problems, _FLOOD, many=False,
           sign=(Clue.LAYOUT, _inputs.recognize_99problems)),

    Format("counts", tr_later("Grid of counts, with -1 for a mine"), (".txt",),
           mines.grids.read_boards, grid.writers.write_counts, _MINES, Part.TITLE),
    Format("bits", tr_later("Grid of 0 and 1"), (".txt",),
           mines.grids.read_boards, grid.writers.write_bits, _MINES, Part.TITLE),
    Format("mbf", tr_later("Minesweeper board file"), (".mbf", ".abf"),
           mines.mbf.read, mines.mbf.write, _MINES, many=False, longest_side=255,
           magic=mines.mbf.has_mbf_length, sign=(Clue.LAYOUT, mines.mbf.recognize_hex)),
    Format("mine", tr_later("JSMinesweeper position"), (".mine",),
           mines.jsminesweeper.read, mines.jsminesweeper.write, (PositionPuzzle, MinePuzzle),
           Part.TOTAL | Part.OPEN_CELLS, many=False, caution=mines.jsminesweeper.caution,
           sign=(Clue.LAYOUT, mines.jsminesweeper.recognize)),
    Format("tatham-plain", tr_later("Tatham game ID, mines not masked"), (".txt",),
           foreign.tatham.read_ids, foreign.tatham.write_plain_ids, _MINES, Part.START,
           refusal=foreign.tatham.refusal, caution=foreign.tatham.caution),
    Format("uva", tr_later("UVa 10189"), (".txt",),
           mines.uva.read, mines.uva.write, _MINES, sign=(Clue.LAYOUT, mines.uva.recognize)),
    Format("discord", tr_later("Discord spoilers"), (".txt",),
           mines.discord.read, mines.discord.write, _MINES, Part.START | Part.OPEN_CELLS,
           many=False, caution=mines.discord.caution,
           sign=(Clue.PATTERN, mines.discord.recognize)),
    Format("pzprv3", tr_later("puzz.link file"), (".txt",),
           mines.puzzlink.read_file, sign=(Clue.SIGNATURE, mines.puzzlink.recognize_file)),
    Format("puzzlink", tr_later("puzz.link address"), (".txt",),
           mines.puzzlink.read_addresses, mines.puzzlink.write, (PositionPuzzle, MinePuzzle),
           Part.START | Part.OPEN_CELLS | Part.PENCIL, refit=mines.puzzlink.refit,
           pack_refusal=mines.puzzlink.refusal, caution=mines.puzzlink.caution,
           sign=(Clue.SIGNATURE, mines.puzzlink.recognize_addresses)),
    Format("board-link", tr_later("LlamaSweeper or JSMinesweeper link"), (".txt",),
           mines.links.read, sign=(Clue.SIGNATURE, mines.links.recognize)),

    Format("rows", tr_later("Plain grid without titles"), (".txt", ".tsv"),
           grid.readers.read_grids),
    Format("joined", tr_later("One plain grid across blank lines"), (".txt",),
           grid.readers.read_grids),
    Format("xlsx", tr_later("Excel workbook"), (".xlsx",), grid.readers.read_grids),
    Format("lists", tr_later("Nested lists"), (".json", ".jsonl"),
           grid.nested.read, sign=(Clue.PATTERN, grid.nested.recognize)),
    Format("typed", tr_later("Minesweeper in any signs"), (".txt",),
           grid.readers.read_grids),
    Format("contest", tr_later("Counted contest cases"), (".txt",),
           foreign.contest.read, sign=(Clue.LAYOUT, foreign.contest.recognize)),
    Format("seed", tr_later("Size and cells in one word"), (".txt",),
           foreign.seeds.read, sign=(Clue.LAYOUT, foreign.seeds.recognize)),
    Format("position", tr_later("Minesweeper position"), (".txt",), mines.grids.read_positions),
    Format("tatham-save", tr_later("Tatham saved game"), (".sav",),
           foreign.tatham.read_save, sign=(Clue.SIGNATURE, foreign.tatham.recognize_save)),
    Format("board", tr_later("Metasweeper board"), (".board",),
           mines.metasweeper.read, sign=(Clue.SIGNATURE, mines.metasweeper.recognize)),

    Format("rawvf", tr_later("RAWVF replay"), (".rawvf",),
           replays.rawvf.read, replays.rawvf.write, _MINES, Part.RECORDING, many=False, replay=True,
           start_read_back=replays.gestures.start_read_back, refusal=replays.gestures.refusal,
           caution=replays.gestures.caution, sign=(Clue.SIGNATURE, replays.rawvf.recognize)),
    Format("evf", tr_later("Metasweeper replay"), (".evf",),
           replays.evf.read, replays.evf.write, _MINES, Part.RECORDING, many=False, replay=True,
           longest_side=255, start_read_back=replays.gestures.start_read_back,
           refusal=replays.gestures.refusal, caution=replays.evf.caution, magic=replays.evf.is_evf),
    Format("avf", tr_later("Arbiter replay"), (".avf",),
           replays.avf.read, magic=replays.avf.is_avf),
    Format("rmv", tr_later("Viennasweeper replay"), (".rmv",),
           replays.rmv.read, magic=replays.rmv.is_rmv),
    Format("mvf", tr_later("Minesweeper Clone replay"), (".mvf",),
           replays.mvf.read, magic=replays.mvf.is_mvf),

    Format("picture", tr_later("Picture of a board"),
           (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"),
           picture.read_puzzle, magic=picture.is_picture),

    Format("png", tr_later("Picture"), (".png",), kinds=_ALL, drawing=True, many=False),
    Format("svg", tr_later("Vector picture"), (".svg",), kinds=_ALL, drawing=True, many=False),
    Format("gif", tr_later("Animated replay"), (".gif",), kinds=_ALL, drawing=True, many=False),
    Format("pdf", tr_later("Printable pack with solutions"), (".pdf",), kinds=_ALL, drawing=True),
)
# fmt: on

FORMATS = {entry.name: entry for entry in _TABLE}
# The games that are asked what the labels of a grid mean.
GRID_GAMES: dict[str, Callable[["Sheet"], "Sense"]] = {
    "flood": flood.colors.sense,
    "mines": mines.grids.sense,
}
NATIVE, GRID = FORMATS["puzzle"], FORMATS["grid"]


def format_for_path(path: str | PurePath) -> Format | None:
    """The writable format that an extension means; for .txt, the plain grid."""
    extension = PurePath(path).suffix.lower()
    return next((f for f in FORMATS.values() if f.writable and extension in f.extensions), None)
