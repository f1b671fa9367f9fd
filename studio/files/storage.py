"""What the readers and writers ask of each kind of puzzle, and how a format is described."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum, StrEnum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from studio.base.jobs import Job
from studio.base.text import tr, tr_later
from studio.board.grid import MAX_SIDE, Cell, Shape
from studio.board.kind import kind_named, load
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import FormatError
from studio.files.limits import FileBudget
from studio.files.marks import Marks

if TYPE_CHECKING:
    from studio.files.grid.labels import Sense, Sheet
    from studio.files.grid.sample import Fit, Sample
    from studio.files.publishing import Offers
    from studio.files.source import Source

P = TypeVar("P", bound=Puzzle)
Value = TypeVar("Value")
# A puzzle of a .puzzle file, as plain JSON values.
Entry = dict[str, Any]
# The rows of a plain grid: strings for cells side by side, and otherwise lists of cells.
Rows = Sequence[Sequence[str]]
LARGEST_NUMBER = 2**31 - 1
Pieces = Iterable[str | bytes]
Warn = Callable[[str], object]


class Clue(IntEnum):
    """What a format is told by. Formats are asked in this order, until one is sure."""

    # A word or a form that no other text has.
    SIGNATURE = auto()
    # A pattern that a title or a comment could also have.
    PATTERN = auto()
    # The numbers above the cells, or the lengths of the lines.
    LAYOUT = auto()


class Part(StrEnum):
    """What a puzzle can have besides its cells, with the warning of a format that drops it."""

    START = tr_later("The start cell is not kept.")
    HOLES = tr_later("Holes are not kept: they take the start cell's color.")
    TITLE = tr_later("Titles are not kept.")
    NOTE = tr_later("Notes are not kept.")
    UNKNOWN = tr_later("Keys that other programs added to the file are not kept.")
    NAMES = tr_later("The names of the colors are not kept.")
    PALETTE = tr_later("The palette is not kept.")
    LOCKS = tr_later("Locked cells are no longer locked.")
    SOLUTION = tr_later("The stored solution is not kept.")
    LIMIT = tr_later("The move limit is not kept.")
    HISTORY = tr_later("The moves played so far are not kept.")
    OPEN_CELLS = tr_later("Cells that are open from the start become covered.")
    PENCIL = tr_later("A pencil puzzle becomes an ordinary Minesweeper board.")
    RECORDING = tr_later("The recorded game is not kept.")
    TOTAL = tr_later("The number of mines is not kept.")
    RULES = tr_later("The rules are not kept: the board is read back as an ordinary one.")
    # A format that lacks this refuses the board instead.
    TILING = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Format:
    """A line of the table. The functions about writing are given only puzzles of `kinds`."""

    name: str
    label: str
    extensions: tuple[str, ...] = (".txt",)
    read: Callable[["Source"], Sequence[Puzzle]] | None = None
    write: Callable[[Any], Pieces] | None = None
    # By their names in `KINDS`. With none, a format that can be written holds every kind.
    kinds: tuple[str, ...] = ()
    keeps: Set[Part] = frozenset()
    _: KW_ONLY
    # How a binary format is recognized, and how one of text is. With neither, it must be named.
    magic: Callable[[bytes], bool] | None = None
    sign: tuple[Clue, Callable[["Sample"], "Fit | None"]] | None = None
    # In place of `write`, which takes one puzzle, where one's text depends on the others.
    write_all: Callable[[Iterable[Any]], Pieces] | None = None
    # Or this, for a format that keeps the pack's title, author and introduction.
    write_pack: Callable[[Sequence[Any], PackDetails, Job], Pieces] | None = None
    # Or this, for one that has boards to solve, and a function to warn of what it finds.
    publish: Callable[[Sequence[Any], PackDetails, "Offers", Job, Warn], Pieces] | None = None
    # The kinds of which it holds only what their player sees anyway.
    only_clues: tuple[str, ...] = ()
    # Drawn by `ui/export`, which needs Qt.
    drawing: bool = False
    # Holds a recorded game, and nothing without one.
    replay: bool = False
    many: bool = True
    # Whether puzzles of several kinds can share a file.
    mixed: bool = True
    colors: int | None = None
    square: bool = False
    shape: Shape | None = None
    longest_side: int = MAX_SIDE
    # The start with which a board is read back, if that is neither its own nor the game's usual.
    start: Callable[[Any], Cell | None] | None = None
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
        return bool(self.write or self.write_all or self.write_pack or self.publish or self.drawing)

    @property
    def is_text(self) -> bool:
        return not (self.drawing or self.magic)

    def holds(self, puzzle: Puzzle) -> bool:
        return puzzle.kind.name in self.kinds if self.kinds else self.writable

    def start_read_back(self, puzzle: Puzzle) -> Cell | None:
        if Part.START in self.keeps:
            return puzzle.board.start
        return self.start(puzzle) if self.start else storage_of(puzzle).plain_start(puzzle, self)

    def places_held(self, puzzles: Sequence[Puzzle]) -> list[int]:
        """Lists which of the puzzles a file of this format gets."""
        held = list(range(len(puzzles) * self.writable))
        if self.kinds:
            held = [index for index in held if puzzles[index].kind.name in self.kinds]
        if not self.mixed:
            held = [index for index in held if type(puzzles[index]) is type(puzzles[held[0]])]
        if self.replay:
            held = [index for index in held if puzzles[index].has_game] or held
        return held if self.many else held[:1]


class Later:
    """Stands for a function by its dotted name. Its module is loaded when it is first called."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __getattr__(self, part: str) -> "Later":
        return Later(f"{self.name}.{part}")

    def __call__(self, *arguments: Any) -> Any:
        return load(f"studio.{self.name}")(*arguments)


class Storage(Generic[P]):
    """How one kind of puzzle is read and written. `Kind.storage` names a subclass."""

    # The keys that `fields` can write, besides those that every puzzle has.
    keys: ClassVar[frozenset[str]] = frozenset()
    # Only a game's first kind needs the rest. First come its own rows of the table of formats.
    formats: ClassVar[tuple[Format, ...]] = ()
    # The options of a `Source` that only this game has, and that therefore name it.
    options: ClassVar[tuple[str, ...]] = ()
    # What the labels of a plain grid mean. Or else, the game whose boards `chosen` takes over.
    sense: ClassVar[Callable[["Sheet"], "Sense"]]
    read_as: ClassVar[str] = ""
    # Its `TathamGame`, as "module:class".
    tatham: ClassVar[str] = ""

    def claims(self, entry: Entry) -> bool:
        """Tells whether an entry of this game is of this kind. Its first kind is asked last."""
        return True

    def version(self, puzzle: P) -> int:
        """Returns the first version of the .puzzle file that can hold the puzzle on squares."""
        return 1

    def fields(self, puzzle: P) -> Entry:
        """Returns the kind's own part of an entry. A field with its default value is left out."""
        return {}

    def marks(self, entry: Entry) -> Marks:
        """Returns the characters in which the entry's cells are written."""
        raise NotImplementedError

    def puzzle(self, entry: Entry, board: dict[str, Any], budget: FileBudget, **texts: Any) -> P:
        """Builds the puzzle, or raises InputError. `board` holds the fields of every `Board`."""
        raise NotImplementedError

    def spend(self, puzzle: P, budget: FileBudget) -> None:
        """Spends on the puzzle's moves what the reader of a file will."""

    def check_options(self, source: "Source") -> None:
        """Raises InputError for a malformed value of one of its `options`."""

    def chosen(self, puzzle: P, source: "Source") -> P:
        """Applies the user's choices to a puzzle that was read."""
        return puzzle

    def grid_rows(self, puzzle: P) -> Rows:
        return self.marks(self.fields(puzzle)).rows(puzzle.board.cells)

    def kind_to_state(self, pack: Sequence[P]) -> str:
        """Returns the kind to name above a pack's rows, if they could be read as anything else."""
        return ""

    def plain_start(self, puzzle: P, format: Format) -> Cell | None:
        """Returns the start with which the board is read from a format that stores none."""
        return None

    def parts(self, puzzle: P, format: Format) -> dict[Part, bool]:
        """Tells which of the kind's own parts the puzzle has, and so could lose in the format."""
        return {}

    def refusal(self, puzzle: P, format: Format) -> str:
        """Returns why the format cannot hold the puzzle at all, with the field {format}."""
        return ""


@cache
def storage_named(kind: str) -> Storage[Any]:
    storage: Storage[Any] = load(kind_named(kind).storage)()
    return storage


def storage_of(puzzle: Puzzle) -> Storage[Any]:
    return storage_named(puzzle.kind.name)


def invalid(key: str) -> FormatError:
    return FormatError(tr('"{field}" does not hold a valid value'), field=key)


def field_of(entry: Entry, key: str, kind: type[Value], default: Value) -> Value:
    if (value := entry.get(key)) is None:
        return default
    if type(value) is not kind:
        raise invalid(key)
    return value


def count_of(entry: Entry, key: str) -> int | None:
    value: int | None = entry.get(key)
    if not (value is None or (type(value) is int and 0 <= value <= LARGEST_NUMBER)):
        raise invalid(key)
    return value


def strings_of(entry: Entry, key: str) -> list[str]:
    values: list[str] = field_of(entry, key, list, [])
    if not set(map(type, values)) <= {str}:
        raise invalid(key)
    return values


def cell_of(value: object, key: str) -> Cell:
    if not (isinstance(value, list) and list(map(type, value)) == [int, int]):
        raise invalid(key)
    return value[0] - 1, value[1] - 1
