"""UVa 10189. Its input is "rows columns" and a grid, repeated until "0 0"."""

from collections.abc import Iterable, Iterator, Sequence

from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, at_line, quoted
from studio.files.grid.claims import Claim, Fit, Sample
from studio.files.grid.labels import Sheet
from studio.files.grid.rows import below_headings
from studio.files.grid.sized import draft_below
from studio.files.grid.writers import rows_text
from studio.files.source import Source
from studio.files.text.marks import Marks
from studio.mines.board import MinePuzzle
from studio.mines.files.grids import mine_puzzles, read_boards

_COUNTS = Marks("*012345678", -1)


def recognize(sample: Sample) -> Claim | None:
    """A lone grid under its size needs no format of its own, unless the size looks like a row."""
    if not sample.header(2):
        return None
    signs = {cell for row in sample.body[1:21] for cell in row.cells}
    is_closed = sample.body[-1].numbers == [0, 0] and not all(map(str.isalnum, signs))
    if not (is_closed or "*" in signs or signs == {"."}):
        return None
    return Claim(Fit.POSSIBLE if sample.body[0].form == sample.body[1].form else Fit.LIKELY)


def read(source: Source) -> Sequence[Puzzle]:
    """The problem's input, or its output, which is plain grids under titles."""
    is_output = source.text.lstrip().startswith("Field")
    return read_boards(source) if is_output else _read_input(source)


def _read_input(source: Source) -> Sequence[Puzzle]:
    sheet = Sheet(source)
    rows = below_headings(source)
    size: list[int] = []
    for header in rows:
        size = header.numbers
        if size == [0, 0]:
            if extra := next(rows, None):
                raise FormatError(
                    tr("there is more after the closing 0"), at_line(extra.line.number)
                )
            break
        if len(size) != 2:
            raise FormatError(
                tr("expected the numbers of rows and columns, not {text}").format(
                    text=quoted(header.line.text)
                ),
                at_line(header.line.number),
            )
        sheet.add(draft_below(sheet, header, rows, (size[0], size[1])))
    # A lone grid under its size may as well be a position.
    return mine_puzzles(sheet, any_signs=bool(source.format or sheet.drafts[1:] or size == [0, 0]))


def write(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    """The output that UVa 10189 asks for."""
    for index, puzzle in enumerate(puzzles):
        yield "\n" * bool(index) + f"Field #{index + 1}:\n"
        yield rows_text(_COUNTS.rows(puzzle.board.counts))
