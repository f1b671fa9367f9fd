"""What the drawn exports ask of each kind of puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from studio.base.jobs import Job
from studio.board.kind import load
from studio.board.puzzle import Puzzle
from studio.ui.painting.scene import Look, Scene, Timeline

P = TypeVar("P", bound=Puzzle)

# Vectors are drawn with cells of this size, at which the painters show every detail.
VECTOR_CELL = 40


@dataclass(frozen=True)
class Figure:
    """A board on a printed page, with what is set around it."""

    caption: str
    scene: Scene
    # A row of squares under the board, each with its color and its symbol.
    swatches: Sequence[tuple[str, str]] = ()
    # How to read a solution. It stands once, under the heading of the solutions.
    legend: str = ""
    # A fault, which is printed under the board and told to the author.
    remark: str = ""


class Drawing(Generic[P]):
    """Draws one kind of puzzle for export. It may use QtGui, but no widget."""

    # Whether a picture of the puzzle differs with and without its solution.
    hides_solution = False

    def name_and_rule(self) -> tuple[str, str]:
        """Returns the game's name, and its rule as a booklet states it."""
        raise NotImplementedError

    def still(self, puzzle: P, look: Look, solved: bool) -> Scene:
        """Returns the picture for a PNG or an SVG."""
        raise NotImplementedError

    def unplayed(self, puzzle: P) -> Scene:
        """Returns the board as a player first sees it."""
        return self.still(puzzle, Look(), solved=False)

    def timeline(self, puzzle: P, job: Job) -> Timeline:
        """Returns the puzzle's stored moves, or else a solution, for a GIF."""
        raise NotImplementedError

    def figures(self, puzzle: P, look: Look, job: Job) -> tuple[Figure, Figure]:
        """Returns a PDF's question and answer. With symbols, both read in black and white."""
        raise NotImplementedError

    def png_notes(self, puzzle: P, cell: int) -> dict[str, str]:
        """Returns the text that lets a PNG with cells of this size open as the same board."""
        return {}


def drawing_of(puzzle: Puzzle) -> Drawing[Any]:
    drawing: Drawing[Any] = load(puzzle.kind.drawing)()
    return drawing
