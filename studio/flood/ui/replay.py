"""The base of the pages that replay moves, and Solve."""

import math
from dataclasses import replace
from itertools import pairwise

from PySide6.QtWidgets import QWidget

from studio.base.text import tr, tr_count
from studio.flood.board import FloodPuzzle
from studio.flood.rules import LimitTried, Solution
from studio.flood.ui.common import board_details, color_swatches, why_command, why_unproven
from studio.flood.ui.models.search import SearchSession, Study, flood_puzzle
from studio.flood.ui.scene import MoveTimeline, pins_of
from studio.flood.ui.spread import Spread
from studio.ui.models.document import Document, Mode
from studio.ui.models.replay import Replay
from studio.ui.page import Page, Shell
from studio.ui.replay import BestSection, ReplayPage
from studio.ui.widgets.controls import Text, action_button, button, icon_button, row
from studio.ui.widgets.panel import BarChart, Figures
from studio.ui.widgets.swatches import Swatch, SwatchList

_LIMITS_SHOWN = 4


class MovesPage(ReplayPage[MoveTimeline]):
    """Replays a list of moves. A subclass fills the panel, then calls `show_moves`.

    On a page that `judges` the moves, they have notes, and the board stands before the ringed one.
    """

    manual = "solving#Solve and replay"

    def __init__(
        self, shell: Shell, document: Document, replay: Replay[MoveTimeline], judges: bool
    ) -> None:
        super().__init__(shell, document, replay)
        self.spread = Spread(self)
        self.move_list = SwatchList(tr("Moves"), side=32, notes=judges)
        self.move_list.chosen.connect(lambda index: replay.seek(index + (not judges)))
        self.under.insertWidget(self.under.indexOf(self.controls), self.move_list)
        replay.loaded.connect(self.show_moves)
        self.settings.changed.connect(self.show_step)
        hint = tr("Space plays or pauses. Arrow keys step. Dots mark the next move's cells.")
        self.set_status(hint, board_details(replay.timeline.board))

    def swatches(self) -> list[Swatch]:
        return color_swatches(self.replay.timeline.board, self.replay.timeline.moves)

    def show_moves(self) -> None:
        self.move_list.show_swatches(self.swatches())
        self.show_step()

    def show_step(self) -> None:
        self.show_before(self.replay.timeline.move_after(self.replay.step))
        self.move_list.ring(self.replay.step - 1, passed=self.replay.step - 1)

    def show_before(self, move: int | None, mistake: int | None = None) -> None:
        """Shows the present step, with a move marked on it, and any that was made instead."""
        state = self.replay.timeline.state(self.replay.step)
        gain = None if move is None else state.gain(move)
        pins = dict.fromkeys(pins_of(state.board, mistake), "✕") | pins_of(state.board, move)
        self.spread.show(state, gain, self.replay.speed, pins)

    def puzzle_shown(self) -> FloodPuzzle:
        return replace(flood_puzzle(self.document), solution=self.replay.timeline.moves or None)


class SolvePage(MovesPage):
    def __init__(self, shell: Shell, document: Document) -> None:
        self._search = document.session(SearchSession)
        super().__init__(shell, document, self._search.replay, judges=False)
        search = self._search
        self._solve = button(tr("Solve"), search.start, "primary")
        stop = self.command(
            tr("Stop"), search.worker.stop, "Esc", visible=lambda: search.worker.busy
        )
        watch = self.way_to(tr("Watch the search"), Mode.REPLAY, "watch", "W")
        watch.setVisible(search.board.start is not None and not search.board.cut_off.any())
        why = why_command(self, "Y")
        self._best, self._stepper = BestSection(tr("Solution")), SolutionStepper(self)
        self._best.add(
            self._stepper,
            row(self._solve, action_button(stop, "primary")),
            row(action_button(why), action_button(watch)),
        )
        self.panel.add(self._best)
        self._figures, self._leap = Figures(), Text(role="muted")
        self._limits = BarChart(tr("Nodes at each depth limit"), 76)
        self._limits.setToolTip(tr("Nodes at each depth limit, on a logarithmic scale"))
        self._work = self.panel.section(tr("Search"), self._figures, self._limits, self._leap)
        self._chart = BarChart(tr("Cells flooded after each move"))
        self._chart.clicked.connect(self.move_list.chosen)
        self._flooded = self.panel.section(tr("Cells flooded"), self._chart)
        self._search.changed.connect(self._show_search)
        if not self._search.started:
            self._search.start()
        self.show_moves()
        self._stepper.follow()
        self._show_search()

    def show_step(self) -> None:
        search, timeline = self._search, self.replay.timeline
        if (trying := search.trying) is None:
            super().show_step()
        else:
            self.spread.show(search.board.after(search.played + trying.path), trying.patch, 0)
            self.move_list.ring(-1)
        charted = bool(timeline.moves and search.board.start)
        self._flooded.setVisible(charted)
        self._chart.show_values(timeline.flooded_counts[1:] if charted else (), self.replay.step)

    def _show_search(self) -> None:
        search, best = self._search, self._search.best
        busy = search.worker.busy
        self.update_commands()
        settled = best is not None and best.optimal and not search.played
        hopeless = bool(search.board.cut_off.any())
        self._solve.setVisible(not (busy or settled or hopeless))
        self._solve.setText(tr("Solve from the start") if search.played else tr("Solve"))
        self._work.setVisible(best is not None and bool(best.nodes or not best.optimal))
        self.show_step()
        if best is None:
            headline = tr("No solution") if hopeless else tr("Solving…") * busy
            self._best.show_best(headline, None, busy, search.worker.error)
            return
        headline = self.document.level.kind.moves_text(len(best.moves))
        proven = tr("Best from here") * bool(search.played)
        self._best.show_best(headline, best, busy, search.worker.error, self._about(best), proven)
        figures: dict[str, object] = {}
        if not best.optimal:
            figures = {tr("Best so far"): len(best.moves), tr("At least"): best.lower_bound}
        figures[tr("Nodes")] = f"{best.nodes:,}"
        seconds = f"{best.seconds:.{1 if best.seconds >= 1 else 3}f}"
        figures[tr("Time")] = tr("{seconds} s").format(seconds=seconds)
        self._figures.show_values(figures)
        self._show_limits(best, busy)

    def _show_limits(self, best: Solution, busy: bool) -> None:
        limits = best.limits
        if best.optimal and not any(tried.found for tried in limits):
            # The last round is spared when a quicker search has found its solution already.
            limits += (LimitTried(len(best.moves), 0, True),)
        limits = limits[-_LIMITS_SHOWN:]
        words = {
            True: tr("found"),
            False: tr("none"),
            None: tr("searching") if busy else tr("stopped"),
        }
        labels = [f"{tr('Limit {limit}').format(limit=t.limit)}\n{words[t.found]}" for t in limits]
        self._limits.setVisible(len(limits) > best.optimal)
        self._limits.show_values([math.log(t.nodes + 2) for t in limits], len(limits), labels)
        leaps = any(later.limit - tried.limit > 1 for tried, later in pairwise(limits))
        self._leap.say(tr("Limits are skipped: one that fails rules out all below it.") * leaps)

    def _about(self, best: Solution) -> str:
        search, made = self._search, len(self._search.played)
        if best.optimal and made:
            text = tr("No shorter way on from there exists.")
        elif best.optimal:
            text = tr("No shorter solution exists.")
        elif search.worker.busy:
            text = tr("The board shows what is being tried. Space replays the best so far.")
        else:
            text = why_unproven(search.board)
        begins = tr_count("It begins with your move.", "It begins with your {n} moves.", made)
        return f"{begins} {text}" if made else text


class SolutionStepper(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._search = page.document.session(SearchSession)
        self._count = count = page.document.session(Study)
        # The solution that is shown first is number 1, wherever it lies in the count's order.
        self._first: int | None = None
        self._steps = [
            page.command(tr("Previous best solution"), lambda: self._step(-1), "[", "previous"),
            page.command(tr("Next best solution"), lambda: self._step(1), "]", "next"),
        ]
        self._again = page.command(tr("Count"), count.count, tip=tr("With no time limit."))
        self._stop = page.command(tr("Stop counting"), count.counter.cancel)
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
        count.count_once()
        best = count.counter.value
        shown = bool(count.count_text and moves) and not self._search.played
        several = shown and best is not None and best.count > 1 and len(moves) == best.par
        self.setVisible(shown)
        self._again.setVisible(shown and best is None and not count.counter.busy)
        self._stop.setVisible(shown and count.counter.busy)
        for step, arrow in zip(self._steps, self._buttons, strict=True):
            step.setEnabled(several)
            arrow.setVisible(several)
        text = count.count_text
        if several and best is not None:
            if self._first is None:
                self._first = best.index(moves)
            text = tr("Best solution {place:,} of {count:,}").format(
                place=(best.index(moves) - self._first) % best.count + 1, count=best.count
            )
        self._text.setText(text)

    def _step(self, by: int) -> None:
        """Shows the position at which the two solutions part."""
        best, replay = self._count.counter.value, self._search.replay
        assert best is not None
        before = replay.timeline.moves
        moves = best.solution((best.index(before) + by) % best.count)
        fork = next(at for at, move in enumerate(moves) if move != before[at])
        replay.load(MoveTimeline(self._search.board, moves), fork)
