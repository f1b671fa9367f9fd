"""The table model of the board on show."""

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from studio.board.editing import Box
from studio.board.grid import Shape
from studio.ui.models.document import ROOT, Index
from studio.ui.painting.scene import Scene

_DISPLAY = Qt.ItemDataRole.DisplayRole
_ACCESSIBLE = Qt.ItemDataRole.AccessibleTextRole


class BoardModel(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self.shape: Shape = 0, 0

    def show(self, scene: Scene | None, changed: Box | None = None) -> None:
        """Shows the scene. `changed` may narrow the repaint to the cells that differ."""
        shape, old = (0, 0) if scene is None else scene.shape, self.scene
        if shape != self.shape or (scene and old and scene.geometry.tiling != old.geometry.tiling):
            self.beginResetModel()
            self.scene, self.shape = scene, shape
            self.endResetModel()
        elif scene is not None:
            self.scene = scene
            rows, cols = (changed or Box(0, 0, *shape)).slices
            last = self.index(min(rows.stop, shape[0]) - 1, min(cols.stop, shape[1]) - 1)
            self.dataChanged.emit(self.index(rows.start, cols.start), last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.shape[1]

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if self.scene is None or not index.isValid():
            return None
        if role == _DISPLAY:
            return self.scene.text((index.row(), index.column()))
        if role == _ACCESSIBLE:
            return self.scene.describe((index.row(), index.column()))
        return None
