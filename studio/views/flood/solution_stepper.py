"""Steps a replay through all the best solutions."""

from PySide6.QtWidgets import QWidget

from studio.common.text import tr
from studio.flood.counting import BestSolutions
from studio.models.flood.count import SolutionCount
from studio.models.flood.search import SearchSession
from studio.render.flood import MoveTimeline
from studio.views.page import Page
from studio.views.widgets.controls import Text, action_button, icon_button, row


class SolutionStepper(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._search = page.document.session(SearchSession)
        self._count = count = page.document.session(SolutionCount)
        # The solution that is shown first is number 1, wherever it lies in the count's order.
        self._numbered: BestSolutions | None = None
        self._first = 0
        self._steps = [
            page.command(tr("Previous best solution"), lambda: self._step(-1), "[", "previous"),
            page.command(tr("Next best solution"), lambda: self._step(1), "]", "next"),
        ]
        self._again = page.command(tr("Count"), count.count, tip=tr("With no time limit."))
        self._stop = page.command(tr("Stop counting"), count.stop)
        self._stop.setIconText(tr("Stop"))
        self._text, self._buttons = Text(), [icon_button(step) for step in self._steps]
        links = action_button(self._again, "link"), action_button(self._stop, "link")
        layout = row(self._text, *self._buttons, *links, spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for signal in count.changed, self._search.changed, self._search.replay.loaded:
            signal.connect(self.follow)

    def follow(self) -> None:
        count, moves = self._count, self._search.replay.timeline.moves
        count.find()
        best = count.best
        shown = bool(count.text and moves) and not self._search.played
        several = shown and best is not None and best.count > 1 and len(moves) == best.par
        self.setVisible(shown)
        self._again.setVisible(shown and best is None and not count.worker.busy)
        self._stop.setVisible(shown and count.worker.busy)
        for step, button in zip(self._steps, self._buttons, strict=True):
            step.setEnabled(several)
            button.setVisible(several)
        text = count.text
        if several and best is not None:
            if best is not self._numbered:
                self._numbered, self._first = best, best.index(moves)
            text = tr("Best solution {place:,} of {count:,}").format(
                place=(best.index(moves) - self._first) % best.count + 1, count=best.count
            )
        self._text.setText(text)

    def _step(self, by: int) -> None:
        """Shows the position at which the two solutions part."""
        best, replay = self._count.best, self._search.replay
        assert best is not None
        before = replay.timeline.moves
        moves = best.solution((best.index(before) + by) % best.count)
        fork = next(at for at, move in enumerate(moves) if move != before[at])
        replay.load(MoveTimeline(self._search.board, moves), fork)
