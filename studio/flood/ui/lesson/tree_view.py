"""Draws the search tree, with a small board for each node. It paints only what is in sight."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from PySide6.QtCore import QCoreApplication, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollBar, QWidget

from studio.base.text import tr, tr_count, tr_later
from studio.flood.rules import LimitTried
from studio.flood.textbook.search import EventKind, Node, TextbookSearch
from studio.flood.textbook.trail import Branch, to_node
from studio.flood.ui.lesson.scene import board_at
from studio.flood.ui.lesson.session import LessonSession
from studio.flood.ui.scene import FloodScene
from studio.ui.levels import picture_of
from studio.ui.painting.shapes import path, placed, stroke
from studio.ui.style import theme
from studio.ui.widgets.controls import Tone

# The side of a node's board, and the size of a limit's heading, in font sizes.
_SMALLEST, _LARGEST = 2.1, 6
_HEADING_WIDTH, _HEADING_HEIGHT = 7.2, 3
# In sides of a node's board.
_COLUMN, _ROW, _LABEL = 1.28, 1.8, 0.42
_FEWEST_ROWS, _FEWEST_PIXELS = 5, 32
# Nodes get this small if that keeps the whole path in sight.
_FEWEST_FOR_PATH = 20
# They shrink to this share of their least size if the tree's whole width then fits.
_SQUEEZED = 0.75
# A larger board is thinned out for its picture.
_MOST_CELLS_ACROSS = 48
_BORN = attrgetter("born")
_LEFT_OUT = tr_later("Older nodes are left out. Click a limit to see its tree.")
_CROSS = path("M-1 -1 L1 1 M1 -1 L-1 1")


class TreeView(QAbstractScrollArea):
    """A node stands over the part of its branch that is in sight, so the path is never lost."""

    def __init__(self, session: LessonSession) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Search tree"))
        self.setCornerWidget(QWidget())
        self.setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        self._session = session
        # The latest step that was shown. After a step back, the nodes up to it stay, faintly.
        self._seen = session.current
        self._tone: Tone = ""
        self.follow("")

    def follow(self, tone: Tone) -> None:
        """Shows the session's step, and scrolls to it. The tone is that of the step."""
        event, branches = self._session.current, self._session.place.branches
        if not 0 < event.number < self._seen.number:
            self._seen = event
        self._tone = tone
        self._grown = branches[: bisect_right(branches, self._seen.number, key=_BORN)]
        latest = branches[bisect_right(branches, event.number, key=_BORN) - 1]
        self.path = list(_upward(latest))[-len(event.node.path) - 1 :]
        em = self.fontInfo().pixelSize()
        self._top = (_HEADING_HEIGHT + 0.8) * em
        width, height = self.viewport().width(), self.viewport().height() - self._top
        rows = max(_FEWEST_ROWS, *(len(branch.node.path) + 1 for branch in self._grown))
        columns = self._grown[-1].first + 1
        least, tallest = max(_SMALLEST * em, _FEWEST_PIXELS), height / rows / _ROW
        widest = width / columns / _COLUMN
        fitted = min(widest if widest >= _SQUEEZED * least else least, tallest, _LARGEST * em)
        self._side = side = int(fitted if fitted >= _FEWEST_FOR_PATH else least) // 2 * 2
        down, depth = self.verticalScrollBar(), len(event.node.path)
        _reveal(self.horizontalScrollBar(), width, side * _COLUMN, columns, latest.first)
        # The root comes back into sight as soon as there is room.
        down.setValue(min(down.value(), round((depth + 4) * side * _ROW - height)))
        _reveal(down, height, side * _ROW, rows, depth)
        self.viewport().update()

    def choose_neighbor(self, later: bool) -> None:
        """Goes to the moment of the next node, or of the one before."""
        branches, now = self._session.place.branches, self._session.current
        if later:
            coming = bisect_right(branches, now.number, key=_BORN)
            if coming < len(branches):
                self._go_to(branches[coming])
            else:
                self._session.run_to(lambda event: event.total_nodes > now.total_nodes)
        elif passed := bisect_left(branches, now.number, key=_BORN):
            self._go_to(branches[passed - 1])

    def boxes(self) -> dict[Branch, QRectF]:
        """Finds where the board of each node in sight lies, parents first."""
        grown, side, width = self._grown, self._side, self.viewport().width()
        pitch, end = side * _COLUMN, grown[-1].first
        left = self.horizontalScrollBar().value() / pitch - max(width / pitch - end - 1, 0) / 2
        right, top = left + width / pitch - 1, self._top - self.verticalScrollBar().value()
        start, stop = (bisect_left(grown, x, key=lambda b: b.first) for x in (left - 1, right + 1))
        boxes = {}
        for branch in *reversed(list(_upward(grown[start]))), *grown[start + 1 : stop]:
            first, last = branch.first, min(branch.last, end)
            middle = min(max((max(first, left) + min(last, right)) / 2, first), last)
            x = round((middle - left + 0.5) * pitch - side / 2)
            boxes[branch] = QRectF(x, round(top + len(branch.node.path) * side * _ROW), side, side)
        return boxes

    def headings(self) -> dict[LimitTried, QRectF]:
        """Puts each limit's heading over its tree. Those out of sight wait at the edges."""
        em, width = self.fontInfo().pixelSize(), self.viewport().width()
        limits, event = self._seen.limits, self._session.current
        wide = max(min(_HEADING_WIDTH * em, width / len(limits)), 5.6 * em)
        fit = max(int(width / wide + 0.01), 1)
        limits = limits[: max(len(event.limits), fit)][-fit:]
        roots = {b.limit: box.center().x() for b, box in self.boxes().items() if not b.parent}
        headings, x = {}, -wide
        for place, tried in enumerate(limits):
            wanted = roots.get(tried.limit, 0 if tried.limit < min(roots) else width) - wide / 2
            x = min(max(wanted, x + wide), width - (len(limits) - place) * wide)
            now = event.limits[-1] if tried.limit == event.limit else tried
            headings[now] = QRectF(x + 2, 0, wide - 4, _HEADING_HEIGHT * em)
        return headings

    def paintEvent(self, event: QPaintEvent) -> None:
        look, boxes, now = theme(), self.boxes(), self._session.current
        lit = getattr(look, self._tone if now.kind is EventKind.SOLVED and self._tone else "accent")
        roots = {branch.limit: box for branch, box in boxes.items() if not branch.parent}
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tried, box in self.headings().items():
                current = tried.limit == now.limit
                if tried.limit in roots and not self.verticalScrollBar().value():
                    start = QPointF(box.center().x(), box.bottom())
                    _draw_edge(painter, start, roots[tried.limit], lit if current else "")
                colors = (lit, look.on_accent) if current else (look.control, look.text)
                nodes = tr_count("{n} node", "{n:,} nodes", tried.nodes)
                text = tr("Limit {limit}").format(limit=tried.limit) + "\n" + nodes
                # Its tree is out of sight, and the nodes below it are another's.
                text = "← " * (tried.limit < min(roots)) + text
                _draw_tag(painter, box, text, self.fontInfo().pixelSize(), *colors)
            if self._grown[0].born < 0 and not self.horizontalScrollBar().value():
                painter.setFont(self.font())
                painter.setPen(QColor(look.muted))
                painter.drawText(
                    QRectF(0, self._top, self.width() / 3, self.height()), tr(_LEFT_OUT)
                )
            painter.setClipRect(QRectF(0, self._top - 6, self.width(), self.height()))
            for branch, box in sorted(boxes.items(), key=lambda item: item[0] in self.path):
                if -self._side * _ROW < box.top() < self.height() + self._side:
                    painter.setOpacity(0.3 if branch.born > now.number else 1)
                    color = lit if branch in self.path else ""
                    if above := branch.parent and boxes[branch.parent]:
                        start = above.bottomLeft() + QPointF(0.5, _LABEL + 0.06) * self._side
                        _draw_edge(painter, start, box, color)
                    self._draw_node(painter, branch, box, color)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.follow(self._tone)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.verticalScrollBar().maximum():
            super().wheelEvent(event)
        else:
            QCoreApplication.sendEvent(self.horizontalScrollBar(), event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found = self._at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if found else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found, seen = self._at(event.position()), self._seen.number
        if isinstance(found, Branch):
            self._go_to(found)
        elif found:
            # Its whole tree is there at the moment when the limit is given up.
            raised = to_node(found.limit + 1)
            self._session.run_to(lambda event: raised(event) or event.number >= seen)

    def _at(self, point: QPointF) -> LimitTried | Branch | None:
        for tried, box in self.headings().items():
            if box.contains(point):
                return tried
        boxes, below = self.boxes(), self._side * _LABEL
        return next((b for b in boxes if boxes[b].adjusted(0, 0, 0, below).contains(point)), None)

    def _go_to(self, branch: Branch) -> None:
        if branch.born < 0:
            self._session.run_to(to_node(branch.limit, branch.node.path))
        else:
            self._session.replay.seek(branch.born)

    def _draw_node(self, painter: QPainter, branch: Branch, box: QRectF, lit: str) -> None:
        look, side, node, search = theme(), self._side, branch.node, self._session.search
        cut = search.cuts(node, branch.limit) and branch.born != self._session.current.number
        if lit:
            grow = side * (0.11 if branch is self.path[0] else 0.05)
            frame = box.adjusted(-grow, -grow, grow, grow + side * _LABEL)
            _draw_tag(painter, frame, "", 1, lit, lit)
            painter.fillRect(box, QColor(look.stage))
        painter.drawPixmap(box.topLeft(), _picture(search, node, side, self.devicePixelRatioF()))
        colors = (lit, look.on_accent) if lit else (look.panel, look.text)
        if cut:
            colors = look.bad_fill, look.bad
            with placed(painter, box.bottomLeft() + QPointF(0.5, _LABEL + 0.24) * side, side / 11):
                stroke(painter, _CROSS, look.bad, 0.6)
        label = QRectF(box.left(), box.bottom() + 1, side, side * _LABEL)
        _draw_tag(painter, label, f"{len(node.path)}+{node.estimate}", side * 0.34, *colors)


def _reveal(bar: QScrollBar, room: float, pitch: float, count: int, place: int) -> None:
    """Fits a bar to so many rows or columns, and scrolls until one and the next are in sight."""
    # Scrolling by whole ones cuts none at the leading edge.
    room = int(room / pitch + 0.01) * pitch
    bar.setRange(0, max(round(count * pitch - room), 0))
    bar.setPageStep(int(room))
    bar.setSingleStep(int(pitch / 2))
    bar.setValue(round(min(max(bar.value(), (place + 2) * pitch - room), place * pitch)))


def _draw_edge(painter: QPainter, start: QPointF, box: QRectF, lit: str) -> None:
    end, edge = QPointF(box.center().x(), box.top()), QPainterPath(start)
    edge.cubicTo(QPointF(start.x(), end.y()), QPointF(end.x(), start.y()), end)
    stroke(painter, edge, lit or theme().bar, box.width() * (0.08 if lit else 0.03))


def _upward(branch: Branch | None) -> Iterator[Branch]:
    while branch:
        yield branch
        branch = branch.parent


def _picture(search: TextbookSearch, node: Node, side: int, scale: float) -> QPixmap:
    position = hash((search.board, hex(node.flooded), node.path[-1:], theme()))
    key, picture = f"node {position} {side} {scale}", QPixmap()
    if not QPixmapCache.find(key, picture):
        board = board_at(search, node)
        skip = -(-max(board.shape) // _MOST_CELLS_ACROSS)
        start = board.start[0] // skip, board.start[1] // skip
        cells = board.cells[::skip, ::skip].copy()
        cells[start] = board.cells[board.start]
        thinned = replace(board, cells=cells, start=start, locks=None)
        flooded = search.bits.mask(node.flooded)[::skip, ::skip]
        picture = picture_of(FloodScene(thinned, flooded), side, scale)
        QPixmapCache.insert(key, picture)
    return picture


def _draw_tag(painter: QPainter, box: QRectF, text: str, size: float, fill: str, ink: str) -> None:
    """Draws a rounded box with a text, which is made smaller if it would not fit."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, 5, 5)
    font = painter.font()
    font.setBold(True)
    font.setPixelSize(round(size))
    wide = QFontMetricsF(font).size(0, text).width()
    font.setPixelSize(max(int(size * min((box.width() - 2) / max(wide, 1), 1)), 1))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
