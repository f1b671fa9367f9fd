"""Replay mode: the search as it runs, and then its solution."""

from studio.common.text import tr, tr_count
from studio.flood.rules import FloodState
from studio.flood.solution import LimitTried, Solution
from studio.flood.solver import can_prove
from studio.models.document import Document, Mode
from studio.models.flood.search import SearchSession
from studio.views.flood.common import moves_text, too_large_sentence
from studio.views.flood.limits import LimitBars
from studio.views.flood.moves_page import MovesPage
from studio.views.flood.solution_stepper import SolutionStepper
from studio.views.page import Shell
from studio.views.replay import BestSection
from studio.views.widgets.bars import BarChart
from studio.views.widgets.controls import action_button, button, row
from studio.views.widgets.panel import Figures


class SolvePage(MovesPage):
    def __init__(self, shell: Shell, document: Document) -> None:
        self._search = document.session(SearchSession)
        super().__init__(shell, document, self._search.replay, notes=False)
        search = self._search
        self._solve = button(tr("Solve"), search.start, "primary")
        stop = self.command(
            tr("Stop"), search.worker.stop, "Esc", visible=lambda: search.worker.busy
        )
        watch = self.command(
            tr("Watch the search"), lambda: document.show(Mode.REPLAY, "watch"), "W"
        )
        watch.setVisible(not search.board.cut_off.any())
        self._best, self._stepper = BestSection(tr("Solution")), SolutionStepper(self)
        self._best.add(
            self._stepper, row(self._solve, action_button(stop, "primary"), action_button(watch))
        )
        self.panel.add(self._best)
        self._figures, self._limits = Figures(), LimitBars()
        self._work = self.panel.section(tr("Search"), self._figures, self._limits)
        self._chart = BarChart(tr("Cells flooded after each move"))
        self._chart.clicked.connect(self.choose_move)
        self._flooded = self.panel.section(tr("Cells flooded"), self._chart)
        self._search.changed.connect(self._show_search)
        if not self._search.started:
            self._search.start()
        self.show_moves()
        self._stepper.follow()
        self._show_search()

    def show_step(self) -> None:
        path, step = self._search.path, self.replay.step
        if path is None:
            super().show_step()
        else:
            self.spread.show(FloodState.after(self._search.board, path), speed=0)
            self.move_list.ring(-1)
        timeline = self.replay.timeline
        self._flooded.setVisible(bool(timeline.moves))
        self._chart.show_values(timeline.flooded_counts[1:] if timeline.moves else (), step)

    def _show_search(self) -> None:
        search, best = self._search, self._search.best
        busy = search.worker.busy
        self.update_commands()
        settled = best is not None and best.optimal and not search.played
        hopeless = bool(search.board.cut_off.any())
        self._solve.setVisible(not (busy or settled or hopeless))
        self._solve.setText(tr("Solve from the start") if search.played else tr("Solve"))
        self._work.setVisible(best is not None)
        self.show_step()
        if best is None:
            headline = tr("No solution") if hopeless else tr("Solving…") * busy
            self._best.show_best(headline, None, busy, search.worker.error)
            return
        headline, proven = moves_text(len(best.moves)), tr("Best from here") * bool(search.played)
        self._best.show_best(headline, best, busy, search.worker.error, self._about(best), proven)
        figures: dict[str, object] = {}
        if not best.optimal:
            figures = {tr("Best so far"): len(best.moves), tr("At least"): best.lower_bound}
        figures[tr("Nodes")] = f"{best.nodes:,}"
        seconds = f"{best.seconds:.{1 if best.seconds >= 1 else 3}f}"
        figures[tr("Time")] = tr("{seconds} s").format(seconds=seconds)
        self._figures.show_values(figures)
        limits = best.limits
        if best.optimal and not any(tried.found for tried in limits):
            # The last round is spared when a quicker search has found its solution already.
            limits += (LimitTried(len(best.moves), 0, True),)
        self._limits.show_limits(limits, busy)

    def _about(self, best: Solution) -> str:
        search, made = self._search, len(self._search.played)
        if best.optimal and made:
            text = tr("No shorter way on from there exists.")
        elif best.optimal:
            text = tr("No shorter solution exists.")
        elif search.worker.busy:
            text = tr("The board shows the path being tried. Space replays the best so far.")
        else:
            text = "" if can_prove(search.board) else too_large_sentence()
        begins = tr_count("It begins with your move.", "It begins with your {n} moves.", made)
        return f"{begins} {text}" if made else text
