"""The board in Design: turns gestures into uses of the tool, and draws the marks above it."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath, QPen, QTransform

from studio.base.text import tr
from studio.board.board import Board
from studio.board.grid import Cell, Mask
from studio.board.symmetry import Symmetry
from studio.ui.board_view import Pointer
from studio.ui.design.tools import TOOLS, Brush, Pan, Picker, Start, Tool
from studio.ui.models.document import Document
from studio.ui.page import Page, Shell
from studio.ui.painting.cells import CellPainter, codes_of
from studio.ui.painting.piece import Outline, Piece
from studio.ui.painting.scene import Scene
from studio.ui.painting.shapes import INK, PAPER, path, stroke
from studio.ui.style import theme

_SHIFT = Qt.KeyboardModifier.ShiftModifier
_SMALLEST_WITH_CORNER = 16


class Canvas(Page):
    """A page whose board is painted on."""

    manual = "designing"
    # What a cell holds once it is moved away or cleared.
    blank = 0
    # What the right button paints; with None it picks.
    right_ink: int | None = None

    def __init__(self, shell: Shell, document: Document) -> None:
        super().__init__(shell, document)
        self.editor = document.editor
        self.editor.kind = type(self)
        self._use: Tool | None = None
        # The button that began the use; NoButton for the keyboard.
        self._held = Qt.MouseButton.NoButton
        self._last_painted: Cell | None = None
        document.puzzle_changed.connect(self._drop_use)

    @property
    def shown_board(self) -> Board:
        return self.editor.draft or self.document.puzzle.board

    def scene_of(self, board: Board) -> Scene:
        raise NotImplementedError

    def paint_overlay(self, painter: QPainter, size: float) -> None:
        editor, board = self.editor, self.shown_board
        cells = CellPainter(painter, board.geometry, size, theme())
        cells.mark_holes(board.solid)
        if board.locks is not None:
            paint_locks(cells, board.locks)
        paint_symmetry(cells, editor.symmetry)
        if editor.before is not None and editor.draft is None and not editor.overlay:
            changed, before = board.cells != editor.before.cells, self.scene_of(editor.before)
            paint_changes(cells, changed, before)
        if editor.selection is not None:
            _stroke_two_tone(cells, _border(cells, editor.selected(board)), 2, Qt.PenStyle.DotLine)

    def board_pressed(self, pointer: Pointer) -> None:
        if pointer.cell is None or self._held != Qt.MouseButton.NoButton:
            return
        right = pointer.button == Qt.MouseButton.RightButton
        tool, ink, origin = TOOLS[self.editor.tool], self.editor.ink, pointer.cell
        if pointer.modifiers & Qt.KeyboardModifier.AltModifier or (
            right and self.right_ink is None
        ):
            tool = Picker
        elif right:
            tool, ink = Brush, self.right_ink
        if tool is Brush and pointer.modifiers & _SHIFT:
            origin = self._last_painted or origin
        self._held = pointer.button
        self._begin(tool, ink, origin, pointer.modifiers)
        self._drag(pointer.cell, pointer.modifiers)

    def board_moved(self, pointer: Pointer) -> None:
        if self._held != Qt.MouseButton.NoButton:
            self._drag(pointer.place, pointer.modifiers)

    def board_released(self, pointer: Pointer) -> None:
        if pointer.button == self._held:
            self._drag(pointer.place, pointer.modifiers)
            self.finish_stroke()

    def board_interrupted(self) -> None:
        self.finish_stroke()

    def board_cursor_moved(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> None:
        self._drag(cell, modifiers)
        self.show_hint()

    def leave(self) -> None:
        self._drop_use()

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self._drop_use()
            self.view.setFocus()
            self.editor.forget_board()
            self.editor.changed.emit()
            return True
        if event.key() != Qt.Key.Key_Space or not self.view.hasFocus():
            return False
        self.view.show_cursor()
        if self._use is not None:
            self.finish_stroke()
            return True
        tool = TOOLS[self.editor.tool]
        self._begin(tool, self.editor.ink, self.view.cursor_cell, event.modifiers())
        self._drag(self.view.cursor_cell, event.modifiers())
        if not (tool.two_points or event.modifiers() & _SHIFT):
            self.finish_stroke()
        return True

    def finish_stroke(self) -> None:
        use, draft = self._use, self.editor.draft
        self._drop_use()
        if use is not None and draft is not None:
            self.document.edit_board(draft, tr(use.label))
            self.editor.changed.emit()
            self.tell_of_start(use.refused)

    def tell_of_start(self, refused: bool) -> None:
        if refused:
            warning = tr("The start stays as it was: it cannot be on a hole or a mine.")
            offer = tr("Move the start"), partial(self.editor.take, Start.name)
            self.shell.tell(warning, "warn", [] if self.editor.tool == Start.name else [offer])

    def show_hint(self) -> None:
        """Explains the tool for the mouse or for the keyboard, whichever was used last."""
        tool = TOOLS[self.editor.tool]
        if not self.view.cursor_shown:
            picks = tool.paints and self.right_ink is None
            hints = [tr(tool.hint), tr("Right click picks a color.") * picks]
            hints.append(tr("Arrow keys and Space work too.") * (tool is not Pan))
        elif tool.two_points or self._use is not None:
            hints = [tr("Arrow keys move. Space begins, and Space ends. Esc cancels.")]
        else:
            hints = [tr("Arrow keys move. Space uses the tool. Shift+Space begins a stroke.")]
        self.set_status(" ".join(filter(None, hints)))

    def _begin(
        self, tool: type[Tool], ink: int | None, origin: Cell, modifiers: Qt.KeyboardModifier
    ) -> None:
        board = self.document.puzzle.board
        control = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
        self._use = tool(self.editor, board, ink or 0, self.blank, origin, control)

    def _drag(self, place: Cell, modifiers: Qt.KeyboardModifier) -> None:
        if self._use is not None:
            self.editor.draft = self._use.drag(place, bool(modifiers & _SHIFT))
            self._last_painted = place
            self.editor.changed.emit()

    def _drop_use(self) -> None:
        self._use, self._held, self.editor.draft = None, Qt.MouseButton.NoButton, None


def paint_locks(cells: CellPainter, locks: Mask) -> None:
    if cells.detailed:
        cells.stamp(codes_of(locks), _draw_hatching)
    else:
        cells.fill(locks, QColor(128, 128, 128, 120))


def _draw_hatching(piece: Piece, _: int) -> None:
    """Hatches a cell in light and dark, to show on any color."""
    lines = path(" ".join(f"M{x / 4 - 1} 1 L{x / 4 + 1} -1" for x in range(-6, 7)))
    for shift, color in (0, "#6e000000"), (piece.snap(0.03), "#82ffffff"):
        stroke(piece.painter, lines.translated(shift, 0), color, piece.snap(0.02))


def paint_changes(cells: CellPainter, changed: Mask, before: Scene) -> None:
    """Outlines each changed cell, and shows in its corner what it was."""
    painter, size, corners = cells.painter, cells.size, QPainterPath()
    for cell in cells.visible(changed) if size >= _SMALLEST_WITH_CORNER else ():
        polygon = [QPointF(*corner) * size for corner in cells.geometry.polygon(cell)]
        first, reach = polygon[0], 0.5 * size / QLineF(*polygon[:2]).length()
        corners.moveTo(first)
        corners.lineTo(first + (polygon[1] - first) * reach)
        # It bulges toward the center, since a blunt corner would lie under the outline.
        corners.quadTo(cells.square(cell).center(), first + (polygon[-1] - first) * reach)
    if not corners.isEmpty():
        painter.save()
        painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
        painter.setClipPath(_border(cells, changed, 0.07), Qt.ClipOperation.IntersectClip)
        before.draw(cells)
        painter.restore()
    cells.outline(changed)


def paint_symmetry(cells: CellPainter, symmetry: Symmetry) -> None:
    """Draws the mirror lines, or a small cross at the center of a turn."""
    size = cells.size
    x, y = (length * size for length in symmetry.center(cells.geometry) or (0, 0))
    arm = max(size / 2, 8)
    across, down = {
        Symmetry.NONE: (0, 0),
        Symmetry.LEFT_RIGHT: (0, y),
        Symmetry.TOP_BOTTOM: (x, 0),
        Symmetry.BOTH: (x, y),
    }.get(symmetry, (arm, arm))
    lines = path(f"M{x - across} {y} L{x + across} {y} M{x} {y - down} L{x} {y + down}")
    _stroke_two_tone(cells, lines, 1, Qt.PenStyle.DashLine)


def _border(cells: CellPainter, mask: Mask, inset: float = 0) -> QPainterPath:
    outline = Outline(cells.geometry, mask).path(inset)
    return QTransform.fromScale(cells.size, cells.size).map(outline)


def _stroke_two_tone(
    cells: CellPainter, line: QPainterPath, width: int, style: Qt.PenStyle
) -> None:
    for pen in QPen(INK, width), QPen(PAPER, width, style):
        cells.painter.strokePath(line, pen)
