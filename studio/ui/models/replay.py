"""Plays a timeline back, by a GUI timer."""

from typing import Generic, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from studio.ui.painting.scene import Timeline

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0)

AnyTimeline = TypeVar("AnyTimeline", bound=Timeline | None)


class Replay(QObject, Generic[AnyTimeline]):
    """A timeline, and the step of it that is on show: from 0, before the first, to `length`."""

    # Another timeline.
    loaded = Signal()
    # Another step, or another timeline.
    moved = Signal()
    # The length, the speed or whether it plays.
    changed = Signal()

    def __init__(self, parent: QObject, timeline: AnyTimeline) -> None:
        super().__init__(parent)
        self.timeline = timeline
        self.step, self.speed, self.playing = 0, 1.0, False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self._clock, self._due_ms = QElapsedTimer(), 0.0
        self._clock.start()

    @property
    def length(self) -> int:
        return 0 if self.timeline is None else self.timeline.length

    def load(self, timeline: AnyTimeline, step: int = 0) -> None:
        """Shows another timeline, paused at this step."""
        self.timeline = timeline
        self.step = min(max(step, 0), self.length)
        self.pause()
        self.loaded.emit()
        self.moved.emit()

    def update(self, timeline: AnyTimeline) -> None:
        """Takes a newer state of a timeline that is still growing, and plays on."""
        self.timeline = timeline
        self._move(self.step)
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._run(self.playing)

    def seek(self, step: int) -> None:
        """Goes to the step and pauses, since the user has taken over."""
        self.pause()
        self._move(step)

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
        step = min(max(step, 0), self.length)
        if step != self.step:
            self.step = step
            self.moved.emit()

    def _run(self, playing: bool) -> None:
        self.playing = playing and self.step < self.length
        if self.playing and self.timeline is not None:
            stay, now = self.timeline.stay_ms(self.step) / self.speed, self._clock.elapsed()
            # The time spent on painting comes off the next step, so that real time does not lag.
            if 0 <= (late := now - self._due_ms) < stay:
                stay -= late
            self._due_ms = now + stay
            self._timer.start(round(stay))
        else:
            self._timer.stop()
        self.changed.emit()

    def _advance(self) -> None:
        self._move(self.step + 1)
        self._run(self.playing)
