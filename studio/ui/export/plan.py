"""An export that the window is about to make: its warnings, its preview and its bytes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.publishing.changes import refit, with_clues
from studio.files.publishing.titles import renumbered
from studio.files.storage import Format, Warn
from studio.files.web.levels import levels_of, playable_levels
from studio.files.web.page import title_of
from studio.files.writing import losses
from studio.ui.export import Options, booklet, export, images
from studio.ui.export.drawing import VECTOR_CELL, draw_strips, drawing_of, text_lines
from studio.ui.painting.scene import Look, Scene
from studio.ui.painting.theme import LIGHT

_PAGE_LEVELS, _TEXT_LEVELS, _LINES, _LINE_LENGTH = 12, 20, 200, 300
# The likeness of a web page is drawn this wide, with so many levels to a row, and then scaled.
_SIDE, _MARGIN, _GAP, _ACROSS = 440, 18, 10, 4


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
    symbols: bool
    # For a picture of a game under way.
    scene: Scene | None
    # The places of the boards that are printed with clues added.
    needing_clues: list[int]
    # False during a game, which nothing that is shown may give away.
    spoilers: bool

    def write(self, job: Job, warn: Warn = str) -> bytes:
        return export(
            self.format.name,
            with_clues(self.puzzles, self.needing_clues, job),
            job,
            symbols=self.symbols,
            details=self.details,
            scene=self.scene,
            warn=warn,
            options=self.options,
            spoilers=self.spoilers,
        )

    def losses(self) -> list[str]:
        return [] if self.format.drawing else losses(self.puzzles, self.format, self.details)

    def changes(self, job: Job) -> list[str]:
        found: list[str] = []
        refit(self.puzzles, self.format, job, found.append, self.spoilers)
        if self.format.name == "html":
            levels_of(self.puzzles, self.options, job, found.append)
        return found

    def preview(self, side: int, job: Job) -> Preview:
        """Makes the preview, with pictures at most `side` pixels high and wide."""
        name = self.format.name
        if name == "html":
            picture = _first_screen(self.puzzles, self.details, side, job)
            return Preview(tr("What the page opens with"), (picture,))
        if not self.spoilers and self.scene is None:
            return Preview(tr("The preview could give the game away, so it shows only in Design."))
        if name in ("png", "svg"):
            return self._picture(side, job)
        if name == "gif":
            return Preview(movie=self.write(job))
        most = _PAGE_LEVELS if name == "pdf" else _TEXT_LEVELS
        part = self._first(most)
        shown = len(part.puzzles)
        caption = (
            tr("The first {n} levels").format(n=shown) if shown == most < len(self.puzzles) else ""
        )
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
        first, look = self.puzzles[0], Look(symbols=self.symbols)
        scene = self.scene or drawing_of(first).still(first, look, self.options.solutions)
        usual = images.usual_cell(scene) if self.format.name == "png" else VECTOR_CELL
        whole = scene.pixels(self.options.cell or usual)
        image = scene.fitted(min(side, max(whole.width(), whole.height())), job=job)
        size = tr("{width} × {height} pixels").format(width=whole.width(), height=whole.height())
        return Preview(size, (image,))


def _first_screen(puzzles: Sequence[Puzzle], details: PackDetails, side: int, job: Job) -> QImage:
    """Draws a likeness of the web page, since Qt's essentials have no browser to show it."""
    levels, width, scale = playable_levels(puzzles), _SIDE - 2 * _MARGIN, side / _SIDE
    title = title_of(details, [each.title for each in levels.values()])
    author = tr("by {author}").format(author=details.author) if details.author else ""
    header = text_lines(title, width, 22, job=job, bold=True)
    header += text_lines(author, width, 12, QColor(LIGHT.muted), job)
    header += text_lines(details.about, width, 11, job=job)[:4]
    card = (width + _GAP) / _ACROSS - _GAP
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.stage))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        top = draw_strips(painter, header, _MARGIN, _MARGIN) + _GAP
        for place, (number, puzzle) in enumerate(list(levels.items())[:_PAGE_LEVELS]):
            row, col = divmod(place, _ACROSS)
            x, y = _MARGIN + col * (card + _GAP), top + row * (card + 16 + _GAP)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(LIGHT.panel))
            painter.drawRoundedRect(QRectF(x, y, card, card + 16), 7, 7)
            picture = (
                drawing_of(puzzle).unplayed(puzzle).fitted(round((card - 12) * scale), job=job)
            )
            square = QRectF(QPointF(), picture.size().toSizeF() / scale)
            square.moveCenter(QPointF(x + card / 2, y + card / 2))
            painter.drawImage(square, picture)
            name = text_lines(booklet.level_name(number - 1, puzzle), card - 12, 10, bold=True)
            draw_strips(painter, name[:1], x + 6, y + card - 2)
    return image
