"""A cursor over the steps of a replay, driven by a GUI timer."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

STEP_MS = 600
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0)


class ReplayCursor(QObject):
    """`step` runs from 0, before the first step, to `length`."""

    moved = Signal(int)
    # The length, the speed or whether it plays.
    changed = Signal()

    def __init__(self, parent: QObject, length: int = 0) -> None:
        super().__init__(parent)
        self.length = length
        self.step = 0
        self.speed = 1.0
        self.playing = False
        # How many milliseconds to stay on a step at normal speed.
        self.stay: Callable[[int], float] = lambda step: STEP_MS
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)

    def set_length(self, length: int) -> None:
        self.length = length
        self._move(min(self.step, length))
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._run(self.playing)

    def seek(self, step: int) -> None:
        """Pauses, since the user has taken over."""
        self.pause()
        self._move(min(max(step, 0), self.length))

    def play(self) -> None:
        if self.step == self.length:
            self._move(0)
        self._run(True)

    def pause(self) -> None:
        self._run(False)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def _move(self, step: int) -> None:
        if step != self.step:
            self.step = step
            self.moved.emit(step)

    def _run(self, playing: bool) -> None:
        self.playing = playing and self.step < self.length
        if self.playing:
            self._timer.start(round(self.stay(self.step) / self.speed))
        else:
            self._timer.stop()
        self.changed.emit()

    def _advance(self) -> None:
        self._move(min(self.step + 1, self.length))
        self._run(self.playing)
