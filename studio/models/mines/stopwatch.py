"""The recorder's clock."""

from PySide6.QtCore import QElapsedTimer


class Stopwatch:
    def __init__(self) -> None:
        self._timer = QElapsedTimer()
        self._before_ms = 0

    @property
    def running(self) -> bool:
        return self._timer.isValid()

    @property
    def ms(self) -> int:
        return self._before_ms + (self._timer.elapsed() if self.running else 0)

    def start(self) -> None:
        if not self.running:
            self._timer.start()

    def stop(self) -> None:
        self._before_ms = self.ms
        self._timer.invalidate()

    def set(self, ms: int) -> None:
        self._before_ms = ms
        if self.running:
            self._timer.restart()
