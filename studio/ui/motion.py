"""Animates the board. The state has changed already, and only its drawing follows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from studio.ui.models.settings import ANIMATION
from studio.ui.painting.scene import Scene
from studio.ui.style import theme

if TYPE_CHECKING:
    from studio.ui.page import Page

# Turns the scene on show into a frame, at a share of the motion's time. The scene may have
# changed since the motion began, so that a click during one needs no care.
Motion = Callable[[Any, float], Scene]


def animate(page: "Page", motion: Motion, ms: int) -> None:
    """Starts a motion on the page's board, unless the user wants none."""
    if page.view.input is page and page.settings.get(ANIMATION) and not theme().classic:
        page.view.motions.start(motion, ms)


class Motions(QObject):
    """The motions that are under way. No timer runs while there are none."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[QVariantAnimation, Motion] = {}

    def start(self, motion: Motion, ms: int) -> None:
        clock = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=ms)
        self._running[clock] = motion
        clock.valueChanged.connect(self.moved)
        clock.finished.connect(self._drop_finished)
        clock.start()
        self.moved.emit()

    def stop(self) -> None:
        for clock in self._running:
            clock.stop()
        self._drop_finished()

    def frame(self, scene: Scene) -> Scene:
        # The oldest comes last, as it shows what was there before all the others.
        for clock, motion in reversed(self._running.items()):
            scene = motion(scene, clock.currentValue())
        return scene

    def _drop_finished(self) -> None:
        for clock in list(self._running):
            if clock.state() != QVariantAnimation.State.Running:
                del self._running[clock]
                clock.deleteLater()
                self.moved.emit()
