"""The replay controls of both games."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from studio.common.text import tr
from studio.models.replay import SPEEDS, ReplayCursor
from studio.views.style import icon, theme
from studio.views.widgets.controls import Text, icon_button, make_action, named, row


def _move_of(step: int, length: int) -> str:
    return tr("Move {step} of {length}").format(step=step, length=length)


class ReplayBar(QWidget):
    def __init__(self, cursor: ReplayCursor, label: Callable[[int, int], str] = _move_of) -> None:
        super().__init__()
        self._cursor, self._label = cursor, label
        self._back = make_action(self, tr("Step back"), lambda: self._step(-1), (), "previous")
        self._play = make_action(self, tr("Play back"), cursor.toggle)
        self._forward = make_action(self, tr("Step forward"), lambda: self._step(1), (), "next")
        self._slider = named(QSlider(Qt.Orientation.Horizontal), tr("Replay position"))
        self._slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._slider.valueChanged.connect(cursor.seek)
        self._place = Text(wrap=False)
        self._place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._speed = named(QComboBox(), tr("Replay speed"))
        self._speed.setToolTip(tr("Replay speed"))
        self._speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self._speed.activated.connect(lambda index: cursor.set_speed(SPEEDS[index]))
        buttons = row(
            icon_button(self._back, ""),
            icon_button(self._play, "primary"),
            icon_button(self._forward, ""),
            spacing=4,
        )
        self.setLayout(row(buttons, self._slider, self._place, self._speed, spacing=12))
        cursor.moved.connect(self._follow)
        cursor.changed.connect(self._follow)
        self._follow()

    def take_key(self, event: QKeyEvent) -> bool:
        """Space plays or pauses, left and right step, Home and End jump."""
        match event.key():
            case Qt.Key.Key_Space:
                self._cursor.toggle()
            case Qt.Key.Key_Left:
                self._step(-1)
            case Qt.Key.Key_Right:
                self._step(1)
            case Qt.Key.Key_Home:
                self._cursor.seek(0)
            case Qt.Key.Key_End:
                self._cursor.seek(self._cursor.length)
            case _:
                return False
        return True

    def _step(self, by: int) -> None:
        self._cursor.seek(self._cursor.step + by)

    def _follow(self) -> None:
        cursor = self._cursor
        with QSignalBlocker(self._slider):
            self._slider.setRange(0, cursor.length)
            self._slider.setValue(cursor.step)
        # A steady width keeps the slider from shifting under the pointer.
        widest = self._label(cursor.length, cursor.length)
        self._place.setMinimumWidth(self._place.fontMetrics().horizontalAdvance(widest) + 4)
        self._place.setText(self._label(cursor.step, cursor.length))
        self._speed.setCurrentIndex(SPEEDS.index(cursor.speed))
        self._play.setIcon(icon("pause" if cursor.playing else "play", theme().on_accent))
        self._play.setText(tr("Pause") if cursor.playing else tr("Play back"))
        self._play.setToolTip(tr("Play or pause (Space)"))
        for action in self._back, self._play, self._forward:
            action.setEnabled(cursor.length > 0)
