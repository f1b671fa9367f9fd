"""Prints a pack as a PDF: the puzzles, then their solutions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter, QPen

from studio.base.jobs import Job, Steps
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.publishing.changes import tell_remarks
from studio.files.publishing.titles import renumbered
from studio.files.storage import Warn
from studio.ui.export import PAGE_GRIDS, Options
from studio.ui.export.drawing import VECTOR_CELL, Figure, drawing_of
from studio.ui.export.typesetting import (
    Strip,
    check_fonts,
    draw_strips,
    height_of,
    text_lines,
    without_controls,
)
from studio.ui.painting.cells import MOST_VECTOR_CELLS
from studio.ui.painting.scene import Scene
from studio.ui.painting.shapes import INK, ink_on, placed

_MOST_IMAGES = 40
# Lengths are in points.
_MARGIN, _GUTTER, _GAP, _CAPTION, _SWATCH, _NARROW = 42, 22, 6, 32, 17, 200
_LOWEST_HEADER, _TALLEST_HEADER = 44, 110
_LARGEST_CELL, _COMFORTABLE_CELL, _SMALLEST_LEGIBLE = 36, 12, 4
# So much of a long solution or note stays on its board's page.
_STRIPS_KEPT = 9
_MUTED = QColor("#4a4d57")


def pdf(
    puzzles: Sequence[Puzzle], details: PackDetails, options: Options, job: Job, warn: Warn
) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(_page_size())
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72)
    writer.setTitle(without_controls(details.title))
    writer.setCreator("Puzzle Studio")
    with QPainter(writer) as painter:
        size = QSizeF(writer.width(), writer.height())
        pages = _Pages(painter, size, writer.newPage, len(puzzles) > 1, options.per_page, job)
        tell_remarks(_print(pages, puzzles, details, options.solutions, job), len(puzzles), warn)
    levels = (puzzle.title + puzzle.note for puzzle in puzzles)
    check_fonts([details.title, details.author, details.about, *levels], warn)
    return bytes(buffer.data().data())


def images(
    puzzles: Sequence[Puzzle], details: PackDetails, options: Options, height: int, job: Job
) -> tuple[QImage, ...]:
    """Returns the first pages of `pdf`, as pictures."""
    size = _page_size().sizePoints().toSizeF()
    done: list[QImage] = []
    scale = height / size.height()
    image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)

    def turn() -> None:
        if len(done) < _MOST_IMAGES:
            done.append(image.copy())
        painter.fillRect(QRectF(QPointF(), size + QSizeF(4, 4)), Qt.GlobalColor.white)

    with QPainter(image) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.scale(scale, scale)
        pages = _Pages(painter, size, turn, len(puzzles) > 1, options.per_page, job)
        _print(pages, puzzles, details, options.solutions, job)
        turn()
    return tuple(done)


def level_name(index: int, puzzle: Puzzle) -> str:
    number = index + 1
    return f"{number}. {puzzle.title}" if puzzle.title else tr("Level {n}").format(n=number)


def _page_size() -> QPageSize:
    letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def _print(
    pages: "_Pages", puzzles: Sequence[Puzzle], details: PackDetails, solutions: bool, job: Job
) -> dict[str, list[int]]:
    """Returns what the author should know, with the numbers of the levels."""
    author = tr("By {author}").format(author=details.author) if details.author else ""
    pages.begin(details.title or tr("Puzzles"), author)
    games = dict(drawing_of(puzzle).name_and_rule() for puzzle in puzzles)
    rules = (tr("{levels}: {remark}").format(levels=g, remark=r) for g, r in games.items())
    pages.add_text(details.about, 11)
    pages.add_text("\n".join(rules), 9)
    answers, steps = [], (1 + solutions) * len(puzzles)
    remarks: dict[str, list[int]] = defaultdict(list)
    for index, puzzle in enumerate(renumbered(puzzles)):
        job.report(Steps(index, steps))
        drawing, name = drawing_of(puzzle), level_name(index, puzzle)
        question, answer = drawing.figures(puzzle, job)
        if len(games) > 1:
            caption = f"{drawing.name_and_rule()[0]} · {question.caption}"
            question = replace(question, caption=caption)
        if question.remark:
            remarks[question.remark].append(index + 1)
        pages.add(name, question, puzzle.note)
        answers.append((name, answer))
    if solutions:
        legends = dict.fromkeys(answer.legend for _, answer in answers if answer.legend)
        pages.begin(tr("Solutions"), "\n".join(legends))
        for index, (name, answer) in enumerate(answers, len(puzzles)):
            job.report(Steps(index, steps))
            pages.add(name, answer)
    return remarks


class _Pages:
    """Sets figures in rows. A row grows to hold its words, which may run on to the next page."""

    def __init__(
        self,
        painter: QPainter,
        size: QSizeF,
        new_page: Callable[[], object],
        several: bool,
        per_page: int,
        job: Job,
    ) -> None:
        self._painter, self._new_page, self._several, self._job = painter, new_page, several, job
        self._grid = PAGE_GRIDS.get(per_page) if several else None
        self._body = QRectF(QPointF(), size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self._header: list[Strip] = []
        self._number = 0
        # Where the page's figures begin, the top of the row being filled, and the lowest point.
        self._start = self._top = self._bottom = self._body.top()
        # The columns of that row, and how many of them are free.
        self._columns = self._free = 0

    def begin(self, heading: str, legend: str) -> None:
        """Starts a page. The words head every page from here, or if they are long only this one."""
        width, job = self._body.width(), self._job
        header = text_lines(heading, width, 17, INK, job, bold=True)
        header += [*text_lines(legend, width, 9, _MUTED, job), Strip(_GAP)]
        repeated = height_of(header) <= _TALLEST_HEADER
        self._header = header if repeated else []
        self._body.setTop(_MARGIN + repeated * max(height_of(header), _LOWEST_HEADER))
        self._turn()
        if not repeated:
            self._start = self._bottom = self._flow(header, self._body.left(), self._top)

    def add_text(self, text: str, size: int) -> None:
        if lines := text_lines(text, self._body.width(), size, INK, self._job):
            end = self._flow(lines, self._body.left(), self._start)
            self._start = self._bottom = end + _GUTTER / 2

    def add(self, name: str, figure: Figure, note: str = "") -> None:
        body, (wide, high) = self._body, figure.scene.geometry.extent
        full = not self._free and self._bottom > body.bottom()
        if full or (self._grid and self._start > body.top() + body.height() / 3):
            self._turn()
        # Words that would fill half of a narrow column get the page's whole width.
        for columns in self._usual_columns(figure), 1:
            width = (body.width() + _GUTTER) / columns - _GUTTER
            above, below = _words_around(name, figure, note, width, self._job)
            if height_of(above + below) < body.height() / 2:
                break
        largest = 2 * _LARGEST_CELL if self._grid else _LARGEST_CELL
        cell = min(width / wide, self._tallest(figure, columns, above, below) / high, largest)
        strips = [*above, _board(figure.scene, cell, self._job), *below]
        height = height_of(strips[: len(above) + 1 + _STRIPS_KEPT])
        if not self._free or columns != self._columns or self._top + height > body.bottom():
            self._top = self._bottom
            if self._top + height > body.bottom() and self._top > body.top():
                self._turn()
            self._columns = self._free = columns
            self._bottom = self._top + self._slot() + _GUTTER
        left = body.left() + (columns - self._free) * (width + _GUTTER)
        self._free -= 1
        self._flow(strips, left, self._top)

    def _usual_columns(self, figure: Figure) -> int:
        if self._grid:
            return self._grid[0]
        fits_half = (
            2 * max(figure.scene.geometry.extent) * _COMFORTABLE_CELL + _GUTTER
            <= self._body.width()
        )
        return 2 if self._several and fits_half and len(figure.swatches) <= 100 else 1

    def _slot(self) -> float:
        """Returns the height that the chosen grid gives a row of this page, or without one 0."""
        if self._grid is None:
            return 0
        return (self._body.bottom() - self._start + _GUTTER) / self._grid[1] - _GUTTER

    def _tallest(
        self, figure: Figure, columns: int, above: list[Strip], below: list[Strip]
    ) -> float:
        """Returns the most height that the figure's board may take."""
        page = self._body.height()
        if self._grid:
            return max(self._slot() - height_of(above + below) - 1, self._slot() / 2)
        if columns == 1:
            return page - 88 - min(height_of(above), page / 3)
        # Three rows of small figures fit on a page.
        third = (page - 2 * _GUTTER) / 3 - _CAPTION - 1
        third -= _GAP + 2 * _SWATCH if figure.swatches else 0
        return max(third, figure.scene.shape[0] * _COMFORTABLE_CELL)

    def _flow(self, strips: Sequence[Strip], left: float, top: float) -> float:
        """Draws the strips from there down, and returns their end, which may be on a later page."""
        for strip in strips:
            self._job.check()
            if top + strip.height > self._body.bottom():
                self._turn()
                top = self._top
            top = draw_strips(self._painter, [strip], left, top)
        self._bottom = max(self._bottom, top + _GUTTER)
        return top

    def _turn(self) -> None:
        if self._number:
            self._new_page()
        self._number += 1
        body = self._body
        self._start = self._top = self._bottom = body.top()
        self._free = 0
        number = text_lines(str(self._number), body.width(), 9, _MUTED, centered=True)
        draw_strips(self._painter, self._header, body.left(), _MARGIN)
        draw_strips(self._painter, number, body.left(), body.bottom() + _GAP)


def _words_around(
    name: str, figure: Figure, note: str, width: float, job: Job
) -> tuple[list[Strip], list[Strip]]:
    """Returns what goes above a board, and what goes below it."""
    size = 11 if width > _NARROW else 9
    above = text_lines(name, width, size, INK, job, bold=True)
    above += [*text_lines(figure.caption, width, size - 2, _MUTED), Strip(4)]
    across, swatches = int(width // _SWATCH), figure.swatches
    below = [
        Strip(_SWATCH, partial(_draw_swatches, swatches[first : first + across]))
        for first in range(0, len(swatches), across)
    ]
    below += text_lines(f"{figure.remark}\n{note}", width, 9, INK, job)
    return above, below and [Strip(_GAP), *below]


def _board(scene: Scene, cell: float, job: Job) -> Strip:
    wide, high = scene.geometry.extent
    scene = scene.bare() if cell < _SMALLEST_LEGIBLE else scene

    def draw(painter: QPainter, corner: QPointF) -> None:
        rect = QRectF(corner, QSizeF(wide, high) * cell)
        if scene.geometry.size > MOST_VECTOR_CELLS:
            image = scene.image(max(round(cell * 300 / 72), 1), job=job.quiet())
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.drawImage(rect, image)
        else:
            with placed(painter, corner, cell / VECTOR_CELL):
                scene.paint(painter, VECTOR_CELL)

    return Strip(high * cell, draw)


def _draw_swatches(swatches: Sequence[tuple[str, str]], painter: QPainter, corner: QPointF) -> None:
    side = _SWATCH - 2
    for place, (look, symbol) in enumerate(swatches):
        left, color = corner.x() + place * _SWATCH, QColor(look)
        painter.setPen(QPen(INK, 0.4))
        painter.setBrush(color)
        painter.drawRoundedRect(QRectF(left, corner.y(), side, side), 3, 3)
        size = 9 if len(symbol) < 3 else 6
        line = text_lines(symbol, 3 * side, size, ink_on(color), bold=True, centered=True)
        draw_strips(painter, line, left - side, corner.y() + (side - height_of(line)) / 2)
