"""The page that steps through a timeline of any game, and its parts."""

from typing import Generic

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSlider

from studio.base.text import as_sentence, tr
from studio.board.kind import Result
from studio.ui.dealing import GameBox
from studio.ui.models.document import Document
from studio.ui.models.par import bounds_sentence
from studio.ui.models.replay import SPEEDS, AnyTimeline, Replay
from studio.ui.models.settings import SYMBOLS
from studio.ui.page import Page, Shell
from studio.ui.painting.scene import Look, Timeline
from studio.ui.style import icon, theme
from studio.ui.widgets.controls import Text, icon_button, make_action, named, row
from studio.ui.widgets.panel import Headline, Section


class ReplayPage(Page, Generic[AnyTimeline]):
    """The board over the replay's controls. A subclass fills the panel, then calls `show_step`."""

    uses_cursor = False

    def __init__(self, shell: Shell, document: Document, replay: Replay[AnyTimeline]) -> None:
        super().__init__(shell, document)
        self.replay = replay
        self._back = make_action(self, tr("Step back"), lambda: self._step(-1), (), "previous")
        self._play = make_action(self, tr("Play back"), replay.toggle)
        self._forward = make_action(self, tr("Step forward"), lambda: self._step(1), (), "next")
        self._slider = named(QSlider(Qt.Orientation.Horizontal), tr("Replay position"))
        self._slider.valueChanged.connect(replay.seek)
        self._place = Text(wrap=False)
        self._place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._speed = GameBox(tr("Replay speed"), tr("Replay speed"), replay.set_speed)
        self._slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        back, forward = icon_button(self._back, ""), icon_button(self._forward, "")
        buttons = row(back, icon_button(self._play, "primary"), forward, spacing=4)
        self.controls = row(buttons, self._slider, self._place, self._speed, spacing=12)
        self.under.addLayout(self.controls)
        replay.moved.connect(self.show_step)
        replay.moved.connect(self._show_controls)
        replay.changed.connect(self._show_controls)
        self._show_controls()

    @property
    def look(self) -> Look:
        return Look(self.settings.get(SYMBOLS))

    def show_step(self) -> None:
        if (timeline := self.replay.timeline) is not None:
            self.show_scene(timeline.scene(self.replay.step, self.look))

    def take_key(self, event: QKeyEvent) -> bool:
        """Space plays or pauses, left and right step, Home and End jump."""
        replay, key = self.replay, event.key()
        targets: dict[int, int] = {Qt.Key.Key_Left: replay.step - 1, Qt.Key.Key_Home: 0}
        targets |= {Qt.Key.Key_Right: replay.step + 1, Qt.Key.Key_End: replay.length}
        if key in targets:
            replay.seek(targets[key])
        elif key == Qt.Key.Key_Space:
            replay.toggle()
        return key in targets or key == Qt.Key.Key_Space

    def leave(self) -> None:
        self.replay.pause()

    def _step(self, by: int) -> None:
        self.replay.seek(self.replay.step + by)

    def _show_controls(self) -> None:
        replay = self.replay
        timeline: Timeline | None = replay.timeline
        with QSignalBlocker(self._slider):
            self._slider.setRange(0, replay.length)
            self._slider.setValue(replay.step)
        # A steady width keeps the slider from shifting under the pointer.
        widest = timeline.label(replay.length) if timeline else ""
        self._place.setMinimumWidth(self._place.fontMetrics().horizontalAdvance(widest) + 4)
        self._place.setText(timeline.label(replay.step) if timeline else "")
        self._speed.offer({speed: f"{speed:g}×" for speed in SPEEDS}, replay.speed)
        self._play.setIcon(icon("pause" if replay.playing else "play", theme().on_accent))
        self._play.setText(tr("Pause") if replay.playing else tr("Play back"))
        self._play.setToolTip(tr("Play or pause (Space)"))
        for action in self._back, self._play, self._forward:
            action.setEnabled(replay.length > 0)


class BestSection(Section):
    """The length of the best solution so far, and whether it is proven."""

    def __init__(self, heading: str = "") -> None:
        super().__init__(heading)
        self._headline, self._about, self._error = Headline(), Text(role="muted"), Text()
        self.add(self._headline, self._about, self._error)

    def show_best(
        self,
        headline: str,
        best: Result | None,
        searching: bool,
        error: str,
        about: str = "",
        proven: str = "",
    ) -> None:
        """Shows `about` after the bounds, and `proven` in place of the usual badge."""
        self._headline.text.say(headline)
        self._error.say(error and as_sentence(error), "bad")
        if best is None:
            self._headline.badge.say("")
        elif best.optimal:
            self._headline.badge.say(proven or tr("Proven best"), "good")
        else:
            self._headline.badge.say(tr("Searching") if searching else tr("Not proven"), "warn")
            about = f"{bounds_sentence(best)} {about}".strip()
        self._about.say(about)
