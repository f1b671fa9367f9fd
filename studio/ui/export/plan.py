"""An export that the window is about to make: its warnings, its preview and its bytes."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QImage

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.publishing.changes import refit, with_clues
from studio.files.publishing.titles import renumbered
from studio.files.storage import Format, Warn
from studio.files.web.levels import levels_of
from studio.ui.export import Options, booklet, export, images
from studio.ui.export.drawing import VECTOR_CELL

_PAGE_LEVELS, _TEXT_LEVELS, _LINES, _LINE_LENGTH = 12, 20, 200, 300


@dataclass(frozen=True)
class Preview:
    """Holds pages, a text or a GIF, or only its caption."""

    caption: str = ""
    pages: tuple[QImage, ...] = ()
    text: str = ""
    movie: bytes = b""


@dataclass(frozen=True)
class Plan:
    format: Format
    puzzles: list[Puzzle]
    details: PackDetails
    options: Options
    # The places of the boards that are printed with clues added.
    needing_clues: list[int]

    def write(self, job: Job, warn: Warn = str) -> bytes:
        name, puzzles = self.format.name, with_clues(self.puzzles, self.needing_clues, job)
        return export(name, puzzles, job, details=self.details, warn=warn, options=self.options)

    def changes(self, job: Job) -> list[str]:
        found: list[str] = []
        refit(self.puzzles, self.format, job, found.append, self.options.spoilers)
        if self.format.name == "html":
            levels_of(self.puzzles, self.options, job, found.append)
        return found

    def preview(self, side: int, job: Job) -> Preview:
        """Makes the preview, with pictures at most `side` pixels high and wide."""
        name = self.format.name
        if not self.options.spoilers and self.options.scene is None:
            return Preview(tr("The preview could give the game away, so it shows only in Design."))
        if name == "html":
            return Preview(tr("Try it in a browser, to see the page as its players will."))
        if name in ("png", "svg"):
            return self._picture(side, job)
        if name == "gif":
            return Preview(movie=self.write(job))
        most = _PAGE_LEVELS if name == "pdf" else _TEXT_LEVELS
        part = self._first(most)
        cut = len(part.puzzles) == most < len(self.puzzles)
        caption = tr("The first {n} levels").format(n=most) if cut else ""
        if name == "pdf":
            puzzles = with_clues(part.puzzles, part.needing_clues, job)
            return Preview(caption, booklet.images(puzzles, self.details, self.options, side, job))
        data = part.write(job)
        if not self.format.is_text:
            return Preview(tr("A binary file of {n} bytes").format(n=len(data)))
        lines = data.decode("utf-8-sig").split("\n", _LINES)[:_LINES]
        return Preview(caption, text="\n".join(line.rstrip()[:_LINE_LENGTH] for line in lines))

    def _first(self, count: int) -> "Plan":
        puzzles = renumbered(self.puzzles) if self.format.drawing else self.puzzles
        fitting = [puzzle for puzzle in puzzles if self.format.holds(puzzle)]
        clues = [place for place in self.needing_clues if place < count]
        return replace(self, puzzles=fitting[:count], needing_clues=clues)

    def _picture(self, side: int, job: Job) -> Preview:
        scene = images.still(self.puzzles[0], self.options)
        usual = images.usual_cell(scene) if self.format.name == "png" else VECTOR_CELL
        whole = scene.pixels(self.options.cell or usual)
        image = scene.fitted(min(side, max(whole.width(), whole.height())), job=job)
        size = tr("{width} × {height} pixels").format(width=whole.width(), height=whole.height())
        return Preview(size, (image,))
