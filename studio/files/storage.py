"""What the readers and writers ask of each kind of puzzle, and how a format is described."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Flag, IntEnum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.grid import MAX_SIDE, Cell, Shape
from studio.board.kind import kind_named, load
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import FormatError
from studio.files.limits import FileBudget
from studio.files.marks import Marks

if TYPE_CHECKING:
    from studio.files.grid.claims import Fit, Sample
    from studio.files.grid.labels import Sense, Sheet
    from studio.files.publishing import Offers
    from studio.files.source import Source

P = TypeVar("P", bound=Puzzle)
Value = TypeVar("Value")
# A puzzle of a .puzzle file, as plain JSON values.
Entry = dict[str, Any]
# The rows of a plain grid: strings for cells side by side, and otherwise lists of cells.
Rows = Sequence[Sequence[str]]
LARGEST_NUMBER = 2**31 - 1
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
    TILING = auto()
    # Those of a game whose boards are read as another's, such as Free Flood-it.
    RULES = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Format:
    """A line of the table. The functions about writing are given only puzzles of `kinds`."""

    name: str
    label: str
    extensions: tuple[str, ...] = (".txt",)
    read: Callable[["Source"], Sequence[Puzzle]] | None = None
    write: Callable[[Iterable[Any]], Iterator[str] | Iterator[bytes]] | None = None
    # By their names in `KINDS`. With none, a format that can be written holds every kind.
    kinds: tuple[str, ...] = ()
    keeps: Part = Part.NONE
    _: KW_ONLY
    # How a binary format is recognized, and how one of text is. With neither, it must be named.
    magic: Callable[[bytes], bool] | None = None
    sign: tuple[Clue, Callable[["Sample"], "Fit | None"]] | None = None
    # In place of `write`, for a format that keeps the pack's title, author and introduction.
    write_pack: Callable[[Sequence[Any], PackDetails, Job], Iterator[str]] | None = None
    # Or this, for one that has boards to solve, and a function to warn of what it finds.
    publish: Callable[[Sequence[Any], PackDetails, "Offers", Job, Warn], Iterator[str]] | None = (
        None
    )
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
        return bool(self.write or self.write_pack or self.publish or self.drawing)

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
        held = {i: puzzle for i, puzzle in enumerate(puzzles) if self.holds(puzzle)}
        if held and not self.mixed:
            kind = type(held[min(held)])
            held = {i: puzzle for i, puzzle in held.items() if type(puzzle) is kind}
        if self.replay:
            held = {i: p for i, p in held.items() if p.has_game} or held
        return list(held) if self.many else list(held)[:1]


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
    value = entry.get(key)
    if value is None:
        return default
    if type(value) is not kind:
        raise invalid(key)
    return value


def count_of(entry: Entry, key: str) -> int | None:
    if entry.get(key) is None:
        return None
    value = field_of(entry, key, int, 0)
    if not 0 <= value <= LARGEST_NUMBER:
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
