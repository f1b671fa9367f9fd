"""Prints a pack as a PDF: the puzzles, then their solutions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, starmap
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter

from studio.base.jobs import Job, Steps
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.publishing.changes import tell_remarks
from studio.files.publishing.titles import renumbered
from studio.files.storage import Warn
from studio.ui.export import PAGE_GRIDS, Options
from studio.ui.export.drawing import (
    VECTOR_CELL,
    Figure,
    Strip,
    check_fonts,
    draw_strips,
    drawing_of,
    height_of,
    text_lines,
    without_controls,
)
from studio.ui.painting.cells import FORMAT, MOST_VECTOR_CELLS
from studio.ui.painting.piece import Piece
from studio.ui.painting.scene import SMOOTH, Look, Scene
from studio.ui.painting.shapes import INK, ink_on, placed
from studio.ui.painting.theme import LIGHT

_MOST_IMAGES, _SWATCH_PIXELS = 40, 80
# Lengths are in points.
_MARGIN, _GUTTER, _GAP, _SWATCH, _NARROW = 42, 20, 6, 17, 200
_TALLEST_HEADER, _LOWEST_BOARD, _LARGEST_CELL = 110, 60, 128
# Unless a grid is chosen, a page holds so many figures, if their cells are at least this large.
_PUZZLES, _SOLUTIONS = (6, 11), (12, 8)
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
        remarks = _print(_Pages(painter, size, writer.newPage, job), puzzles, details, options, job)
    tell_remarks(remarks, warn)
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
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        _print(_Pages(painter, size, turn, job), puzzles, details, options, job)
        turn()
    return tuple(done)


def _page_size() -> QPageSize:
    letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def _print(
    pages: "_Pages", puzzles: Sequence[Puzzle], details: PackDetails, options: Options, job: Job
) -> list[list[str]]:
    """Prints the booklet, and returns what the author should know of each level."""
    games = dict(drawing_of(puzzle).name_and_rule() for puzzle in puzzles)
    questions, answers, look = [], [], Look(symbols=options.black_and_white)
    steps = (2 + options.solutions) * len(puzzles)
    for index, puzzle in enumerate(renumbered(puzzles)):
        job.report(Steps(index, steps))
        drawing, number = drawing_of(puzzle), index + 1
        name = f"{number}. {puzzle.title}" if puzzle.title else tr("Level {n}").format(n=number)
        question, answer = drawing.figures(puzzle, look, job)
        if len(games) > 1:
            game = drawing.name_and_rule()[0]
            question = replace(question, caption=f"{game} · {question.caption}")
            answer = replace(answer, legend=answer.legend and _said_of(game, answer.legend))
        questions.append(_Entry(name, question, puzzle.note))
        answers.append(_Entry(name, answer))
    author = tr("By {author}").format(author=details.author) if details.author else ""
    pages.begin(details.title or tr("Puzzles"), author)
    pages.add_text(details.about, 11)
    pages.add_text("\n".join(starmap(_said_of, games.items())), 9)
    chosen = (options.per_page, 0) if options.per_page and len(puzzles) > 1 else None
    for done in pages.fill(questions, *chosen or _PUZZLES):
        job.report(Steps(len(puzzles) + done, steps))
    if options.solutions:
        legends = dict.fromkeys(answer.figure.legend for answer in answers if answer.figure.legend)
        pages.begin(tr("Solutions"), "\n".join(legends))
        for done in pages.fill(answers, *chosen or _SOLUTIONS):
            job.report(Steps(2 * len(puzzles) + done, steps))
    return [[entry.figure.remark] for entry in questions]


def _said_of(game: str, words: str) -> str:
    return tr("{levels}: {remark}").format(levels=game, remark=words)


class _Entry(NamedTuple):
    name: str
    figure: Figure
    note: str = ""

    def words(self, width: float, job: Job) -> tuple[list[Strip], list[Strip]]:
        """Returns what goes above the board, and what goes below it."""
        figure, size = self.figure, 11 if width > _NARROW else 9
        above = text_lines(self.name, width, size, INK, job, bold=True, centered=True)
        above += [*text_lines(figure.caption, width, size - 2, _MUTED, centered=True), Strip(4)]
        across, swatches = int(width // _SWATCH), figure.swatches
        below = [
            Strip(_SWATCH, partial(_draw_swatches, swatches[first : first + across], width))
            for first in range(0, len(swatches), across)
        ]
        note = f"{figure.remark}\n{self.note}"
        below += text_lines(note, width, max(size - 2, 8), INK, job, centered=True)
        return above, below and [Strip(_GAP), *below]

    def cell(self, width: float, height: float) -> float:
        """Returns the cell size at which the board fills this room."""
        wide, high = self.figure.scene.geometry.extent
        return min(width / wide, height / high, _LARGEST_CELL)


class _Pages:
    """Sets figures in grids. The boards take all the room that the words leave."""

    def __init__(
        self, painter: QPainter, size: QSizeF, new_page: Callable[[], object], job: Job
    ) -> None:
        self._painter, self._new_page, self._job = painter, new_page, job
        self._body = QRectF(QPointF(), size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        self._header: list[Strip] = []
        self._number = 0
        # Where the page's free part begins.
        self._top = self._body.top()

    def begin(self, heading: str, legend: str) -> None:
        """Starts a page. The words head every page from here, or if they are long only this one."""
        width, job = self._body.width(), self._job
        header = text_lines(heading, width, 17, INK, job, bold=True)
        header += [*text_lines(legend, width, 9, _MUTED, job), Strip(2 * _GAP)]
        self._header = header if height_of(header) <= _TALLEST_HEADER else []
        self._turn()
        if not self._header:
            self._flow(header)

    def add_text(self, text: str, size: int) -> None:
        if lines := text_lines(text, self._body.width(), size, INK, self._job):
            self._flow([*lines, Strip(2 * _GAP)])

    def fill(self, entries: list[_Entry], most: int, smallest: float) -> Iterator[int]:
        """Fills page after page, and yields how many entries are done.

        A page holds fewer than `most` where their words are long, or their cells too small.
        """
        done = 0
        while done < len(entries):
            if done or self._top > self._body.center().y():
                self._turn()
            # The last few get a coarser grid, unless the grid was chosen.
            enough = [count for count in PAGE_GRIDS if count >= len(entries) - done and smallest]
            counts = [count for count in PAGE_GRIDS if count <= min([most, *enough])]
            for count in reversed(counts):
                if self._set_grid(entries[done : done + count], count, smallest):
                    break
            done = min(done + count, len(entries))
            yield done

    def _set_grid(self, entries: list[_Entry], count: int, smallest: float) -> bool:
        """Draws the entries if they fit this page's grid. One alone may run on to other pages."""
        body, (across, down) = self._body, PAGE_GRIDS[count]
        width = (body.width() + _GUTTER) / across - _GUTTER
        if count > 1 and any(entry.cell(width, body.height()) < smallest for entry in entries):
            return False
        words = [entry.words(width, self._job) for entry in entries]
        rows = [range(len(entries))[first : first + across] for first in range(0, count, across)]
        taken = [max((height_of(chain(*words[at])) for at in row), default=0) for row in rows]
        height = (body.bottom() - self._top - sum(taken) + _GUTTER) / down - _GUTTER - 1
        if count == 1:
            (above, below), entry = words[0], entries[0]
            cell = entry.cell(width, max(height, body.height() / 2))
            self._flow([*above, _board(entry.figure.scene, cell, width, self._job), *below])
            return True
        if height < _LOWEST_BOARD or any(entry.cell(width, height) < smallest for entry in entries):
            return False
        for row, words_height in zip(rows, taken, strict=True):
            for column, at in enumerate(row):
                self._job.check()
                (above, below), entry = words[at], entries[at]
                board = _board(entry.figure.scene, entry.cell(width, height), width, self._job)
                left = body.left() + column * (width + _GUTTER)
                draw_strips(self._painter, [*above, board, *below], left, self._top)
            self._top += words_height + height + _GUTTER
        return True

    def _flow(self, strips: Sequence[Strip]) -> None:
        """Draws the strips down the page, and on the next ones."""
        for strip in strips:
            self._job.check()
            if self._top + strip.height > self._body.bottom():
                self._turn()
            self._top = draw_strips(self._painter, [strip], self._body.left(), self._top)

    def _turn(self) -> None:
        if self._number:
            self._new_page()
        self._number += 1
        body = self._body
        number = text_lines(str(self._number), body.width(), 9, _MUTED, centered=True)
        self._top = draw_strips(self._painter, self._header, body.left(), body.top())
        draw_strips(self._painter, number, body.left(), body.bottom() + _GAP)


def _board(scene: Scene, cell: float, width: float, job: Job) -> Strip:
    size = QSizeF(*scene.geometry.extent) * cell

    def draw(painter: QPainter, corner: QPointF) -> None:
        corner += QPointF((width - size.width()) / 2, 0)
        if scene.geometry.size > MOST_VECTOR_CELLS:
            image = scene.image(max(round(cell * 300 / 72), 1), job=job.quiet())
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.drawImage(QRectF(corner, size), image)
        else:
            with placed(painter, corner, cell / VECTOR_CELL):
                scene.paint(painter, VECTOR_CELL)

    return Strip(size.height(), draw)


def _draw_swatches(
    swatches: Sequence[tuple[str, str]], width: float, painter: QPainter, corner: QPointF
) -> None:
    left = corner.x() + (width - len(swatches) * _SWATCH) / 2
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    for place, swatch in enumerate(swatches):
        square = QRectF(left + place * _SWATCH, corner.y(), _SWATCH, _SWATCH)
        painter.drawImage(square, _swatch_image(*swatch))


@lru_cache(maxsize=1024)
def _swatch_image(color: str, text: str) -> QImage:
    """Draws a swatch as a picture, which a PDF stores only once."""
    image = QImage(_SWATCH_PIXELS, _SWATCH_PIXELS, FORMAT)
    image.fill(0)
    with QPainter(image) as painter:
        piece = Piece.box(painter, QRectF(image.rect()), _SWATCH_PIXELS, LIGHT)
        piece.raise_up(color, 0.08)
        piece.write(text, ink_on(QColor(color)))
    return image
