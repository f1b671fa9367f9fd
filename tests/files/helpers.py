import numpy as np
from hypothesis import strategies as st

from studio.files.reading import file_bytes, read_bytes
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard, FloodPuzzle
from studio.mines.board import MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.recording import Event, Input, Recording


def read(text, **options):
    return read_bytes(text.encode() if isinstance(text, str) else text, **options)


def read_file(path, **options):
    return read_bytes(file_bytes(path), name=str(path), **options)


def picture(puzzle):
    """A board as one string: cells apart by spaces, rows by slashes."""
    board = puzzle.board
    if isinstance(puzzle, FloodPuzzle):
        marks = [*board.symbols, "_"]
    else:
        marks = ".*o" if isinstance(puzzle, MinePuzzle) else "012345678F."
    return " / ".join(" ".join(marks[cell] for cell in row) for row in board.cells.tolist())


def pictures(text, **options):
    return [picture(puzzle) for puzzle in read(text, **options).puzzles]


def pattern(board):
    """The cells with colors numbered by first appearance, which relabeling does not change."""
    seen = {HOLE: HOLE}
    return [[seen.setdefault(c, len(seen)) for c in row] for row in board.cells.tolist()]


def random_cells(draw, shape, low, high):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    return rng.integers(low, high, shape, dtype=np.int8, endpoint=True)


def cells_in(shape):
    return st.tuples(st.integers(0, shape[0] - 1), st.integers(0, shape[1] - 1))


shapes = st.tuples(st.integers(1, 12), st.integers(1, 12)) | st.sampled_from(
    [(19, 19), (2, 36), (36, 36), (3, 2), (3, 3)]
)
titles = st.text(max_size=12)


@st.composite
def flood_puzzles(draw, shapes=shapes, most_colors=36, extras=True):
    shape = draw(shapes)
    symbols = draw(
        st.integers(1, most_colors).map(lambda count: DEFAULT_SYMBOLS[:count])
        | st.sampled_from([tuple("012345"), ("red", "blue", "green"), ("7", "10", "11")])
    )
    if extras and draw(st.booleans()):
        symbols = tuple(
            draw(st.lists(st.text(min_size=1, max_size=3), min_size=1, max_size=8, unique=True))
        )
    last = len(symbols) - 1
    cells = random_cells(draw, shape, HOLE if extras else 0, last)
    if not extras:
        return FloodPuzzle(FloodBoard(cells, symbols=symbols))
    start = draw(cells_in(shape))
    cells[start] = 0
    palette = draw(st.sampled_from([(), tuple(f"#0000{n:02x}" for n in range(last + 1))]))
    history = tuple(draw(st.lists(st.integers(0, last), max_size=5)))
    board = FloodBoard(cells, start, draw(locks(shape)), symbols, palette)
    limit, played = draw(st.none() | st.integers(0, 99)), draw(st.integers(0, len(history)))
    return FloodPuzzle(board, draw(titles), None, limit, history, played)


@st.composite
def locks(draw, shape):
    return random_cells(draw, shape, 0, 1).astype(bool) if draw(st.booleans()) else None


@st.composite
def mine_puzzles(draw, extras=True):
    shape = draw(shapes)
    cells = random_cells(draw, shape, 0, 2 if extras else 1)
    start = draw(st.none() | cells_in(shape))
    if start:
        cells[start] = 0
    if not extras:
        return MinePuzzle(MineBoard(cells, start))
    events = st.builds(
        Event, st.integers(-999, 10**7), st.sampled_from(Input), st.none() | cells_in(shape)
    )
    recordings = st.builds(
        Recording, st.lists(events, max_size=4).map(tuple), st.booleans(), st.booleans()
    )
    board = MineBoard(cells, start, draw(locks(shape)))
    return MinePuzzle(board, draw(titles), draw(st.none() | recordings))


@st.composite
def position_puzzles(draw):
    cells = random_cells(draw, draw(shapes), -2, 8)
    return PositionPuzzle(Position(cells, total=draw(st.integers(0, int((cells < 0).sum())))))


any_puzzles = flood_puzzles() | mine_puzzles() | position_puzzles()
