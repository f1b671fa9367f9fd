"""An optional move limit."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from studio.base.text import tr
from studio.board.kind import Result
from studio.ui.widgets.controls import Text, number_box, row
from studio.ui.widgets.panel import Section

_HIGHEST = 99_999


class LimitBox(Section):
    # The limit, or None.
    chosen = Signal(object)

    def __init__(self, board_view: QWidget) -> None:
        super().__init__()
        self._board_view = board_view
        self._shown: int | None = None
        self._switch = QCheckBox(tr("Move limit"))
        self._switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._number = number_box(tr("Move limit"), 0, _HIGHEST, 25)
        self._number.setKeyboardTracking(False)
        self._warning = Text()
        self.add(row(self._switch, None, self._number), self._warning)
        self._switch.clicked.connect(self._choose)
        self._number.valueChanged.connect(self._choose)
        self._number.lineEdit().returnPressed.connect(self._give_back_focus)

    def show_limit(self, limit: int | None, result: Result | None) -> None:
        """Switched on, it starts at the shortest solution known."""
        self._switch.setChecked(limit is not None)
        self._number.setVisible(limit is not None)
        offered = len(result.moves) if limit is None and result else limit
        typing = self._number.hasFocus() and limit == self._shown
        self._shown = limit
        if offered is not None and not typing:
            with QSignalBlocker(self._number):
                self._number.setValue(min(offered, _HIGHEST))
        hopeless = limit is not None and result is not None and limit < result.lower_bound
        self._warning.say(tr("No solution fits in this limit.") if hopeless else "", "warn")

    def _choose(self) -> None:
        self.chosen.emit(self._number.value() if self._switch.isChecked() else None)

    def _give_back_focus(self) -> None:
        self._board_view.setFocus()
