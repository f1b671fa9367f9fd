"""The pages that replay moves: Solve, the Review of a game, and Why."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from studio.base.text import tr, tr_count
from studio.board.grid import Cell, cells_of
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.coach import Review, Verdict
from studio.flood.design.counting import BestSolutions
from studio.flood.design.difficulty import Difficulty, Fork
from studio.flood.rules import LimitTried, Solution
from studio.flood.ui.common import (
    ColorText,
    board_details,
    chip,
    color_swatches,
    gain_text,
    noted,
    odds_text,
    why_command,
    why_unproven,
)
from studio.flood.ui.models.game import Game, GameReview
from studio.flood.ui.models.search import SearchSession, Study, board_of, flood_puzzle
from studio.flood.ui.scene import MoveTimeline, pins_of
from studio.flood.ui.spread import Spread
from studio.ui.board_area import BoardArea
from studio.ui.models.document import Document, Mode
from studio.ui.models.par import ParSearch, bounds_figure
from studio.ui.models.replay import Replay
from studio.ui.page import Page, Shell
from studio.ui.replay import BestSection, ReplayPage
from studio.ui.widgets.controls import Text, action_button, button, icon_button, row
from studio.ui.widgets.panel import BarChart, Figures
from studio.ui.widgets.swatches import Swatch, SwatchList

_LIMITS_SHOWN = 4
# The variant of Replay in which the player's game takes the tempting line's place.
_OWN_GAME = "why-mine"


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
        self.add_over_controls(self.move_list)
        replay.loaded.connect(self.show_moves)
        hint = tr("Space plays or pauses. Arrow keys step. Dots mark the next move's cells.")
        self.set_status(hint, board_details(replay.timeline.board))

    @property
    def next_move(self) -> int | None:
        return next(iter(self.replay.timeline.moves[self.replay.step :]), None)

    def swatches(self) -> list[Swatch]:
        return color_swatches(self.replay.timeline.board, self.replay.timeline.moves)

    def show_moves(self) -> None:
        self.move_list.show_swatches(self.swatches())
        self.show_step()

    def show_step(self) -> None:
        self.show_before(self.next_move)
        self.move_list.ring(self.replay.step - 1, passed=self.replay.step - 1)

    def show_before(self, move: int | None, mistake: int | None = None) -> None:
        """Shows the present step, with a move marked on it, and any that was made instead."""
        state = self.replay.timeline.state(self.replay.step)
        gain = None if move is None else state.gain(move)
        pins = dict.fromkeys(pins_of(state.board, mistake), "✕") | pins_of(state.board, move)
        self.spread.show(state, gain, self.replay.speed, pins)

    def puzzle_shown(self) -> FloodPuzzle:
        return replace(flood_puzzle(self.document), solution=self.replay.timeline.moves or None)

    def setting_changed(self, setting: object) -> None:
        self.spread.redraw()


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
        self._numbered: BestSolutions | None = None
        self._first = 0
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
            if best is not self._numbered:
                self._numbered, self._first = best, best.index(moves)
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


class ReviewPage(MovesPage):
    manual = "solving#Play"

    def __init__(self, shell: Shell, document: Document) -> None:
        self._session = document.session(GameReview)
        self._session.catch_up()
        super().__init__(shell, document, self._session.replay, judges=True)
        self._headline, self._summary = Text(role="title"), Text(role="muted")
        self._verdict = ColorText()
        found = self.command(tr("Next mistake"), self._next_mistake, "N", visible=self._mistakes)
        beside = self.way_to(
            tr("Beside the best"),
            Mode.REPLAY,
            _OWN_GAME,
            "Y",
            visible=lambda: self._mistakes() and document.level.proven,
        )
        back = self.way_to(tr("Back to the game"), Mode.PLAY, "", "Esc")
        go_on = self.command(tr("Go on from here"), self._go_on, "G")
        buttons = row(action_button(found), action_button(beside))
        self.panel.section(tr("Review"), self._headline, self._summary, buttons)
        self.panel.section(
            tr("This move"), self._verdict, action_button(go_on, "primary"), action_button(back)
        )
        self.set_status(tr("Arrow keys step. At a mistake, dots mark the better move."))
        self._session.changed.connect(self.show_moves)
        self.show_moves()

    def swatches(self) -> list[Swatch]:
        swatches, review = super().swatches(), self._session.review
        for index, (lost, _) in enumerate(review.verdicts if review else ()):
            note = f"+{lost.least}" if lost.least else "" if lost.proven else "?"
            swatches[index] = noted(swatches[index], note)
        return swatches

    def show_moves(self) -> None:
        super().show_moves()
        review = self._session.review
        self.update_commands()
        self._summary.say(_summary(review) if review else "")
        if review is None or review.best is None:
            self._headline.say(tr("Reviewing…"))
        elif review.mistakes:
            self._headline.say(tr_count("{n} mistake", "{n} mistakes", len(review.mistakes)))
        else:
            self._headline.say(tr("No mistakes found") if review.undecided else tr("No mistakes"))

    def show_step(self) -> None:
        timeline, step, review = self.replay.timeline, self.replay.step, self._session.review
        move = self.next_move
        words, wrong = tr("This is where the game stands.") if move is None else "", False
        if review is not None and move is not None:
            verdict = review.verdicts[step]
            words, wrong = _judgment(verdict, move), verdict.lost.least > 0
            move = verdict.better if wrong and verdict.better is not None else move
        self._verdict.tell(timeline.board, words, "warn" if wrong else "")
        self.show_before(move, self.next_move)
        self.move_list.ring(step)

    def _mistakes(self) -> list[int]:
        return self._session.review.mistakes if self._session.review else []

    def _next_mistake(self) -> None:
        self.replay.seek(min(self._mistakes(), key=lambda step: step <= self.replay.step))

    def _go_on(self) -> None:
        self.document.session(Game).go_to(self.replay.step)
        self.document.show(Mode.PLAY)


def _summary(review: Review) -> str:
    if review.undecided:
        return tr_count("{n} move is undecided.", "{n} moves are undecided.", review.undecided)
    text = tr("Par is {par}; the best total after these moves is {total}.")
    return text.format(par=bounds_figure(*review.par), total=bounds_figure(*review.total))


def _judgment(verdict: Verdict, move: int) -> str:
    lost = verdict.lost
    if not lost.most:
        text = tr("{color} kept the best total.")
    elif not lost.least:
        text = tr("{color} is not proven good or bad.")
    else:
        text = tr("{color} lost one move.") if lost.most == 1 else tr("{color} lost {count} moves.")
    if verdict.better is not None and lost.least:
        text += " " + tr("The marked move, {better}, was better.")
    elif verdict.better is not None:
        text += " " + tr("The shortest finish found begins with {better}.")
    return text.format(
        color=chip(move), count=bounds_figure(*lost), better=chip(verdict.better or 0)
    )


class WhyPage(MovesPage):
    """Plays the tempting line, or the player's game, in step with the best one."""

    manual = "designing#See why a level is good"

    def __init__(self, shell: Shell, document: Document) -> None:
        self._study, self._board = document.session(Study), board_of(document)
        super().__init__(shell, document, Replay(document, MoveTimeline(self._board)), judges=True)
        self.replay.setParent(self)
        played = document.session(Game).state.moves
        self._game = played if played and document.variant == _OWN_GAME else None
        self._fork, self._best = Fork((), (), 0), MoveTimeline(self._board)
        self._other, self._best_list = BoardArea(), SwatchList(tr("Best line"), 32, notes=True)
        self._other.view.setAccessibleName(tr("Best line"))
        self._other.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._best_list.chosen.connect(self.replay.seek)
        self._titles, pair = (Text(role="title"), Text(role="title")), QGridLayout()
        pair.setHorizontalSpacing(20)
        rows: tuple[Sequence[QWidget], ...] = (
            self._titles,
            (shell.area, self._other),
            (self.move_list, self._best_list),
        )
        for side, title in enumerate(self._titles):
            title.setAlignment(Qt.AlignmentFlag.AlignCenter)
            pair.setColumnStretch(side, 1)
            for place, widgets in enumerate(rows):
                pair.addWidget(widgets[side], place, side)
        self.under.insertLayout(0, pair, 1)
        self._headline, self._reason, self._rating = Text(role="title"), ColorText(), Text()
        to_fork = self.command(
            tr("Go to the fork"), self._go_to_fork, "N", visible=lambda: self._fork.loss
        )
        swap = self.way_to(
            tr("Show greedy play") if self._game else tr("Show my game"),
            Mode.REPLAY,
            "why" if self._game else _OWN_GAME,
            "M",
            visible=lambda: played,
        )
        back = self.way_to(tr("Back to the solution"), Mode.REPLAY, "", "Esc")
        buttons = row(action_button(to_fork), action_button(swap))
        self.panel.section(tr("Why"), self._headline, self._reason, buttons)
        self._rated = self.panel.section(tr("Difficulty"), self._rating)
        self.panel.section("", action_button(back))
        document.session(ParSearch).find()
        self._study.changed.connect(self._follow)
        self._follow()

    def swatches(self) -> list[Swatch]:
        swatches, fork = super().swatches(), self._fork
        if fork.loss:
            swatches[fork.step] = noted(swatches[fork.step], "✕")
        return swatches

    def show_step(self) -> None:
        step, fork = self.replay.step, self._fork
        line, best = self.replay.timeline, self._best
        self.spread.show(
            line.state(step), line.gain_after(step), self.replay.speed, self._pins(line)
        )
        scene = best.scene(min(step, best.length), self.look)
        self._other.view.board_model.show(replace(scene, pins=self._pins(best)))
        for moves in self.move_list, self._best_list:
            moves.ring(step, passed=min(step, fork.step))

    def puzzle_shown(self) -> FloodPuzzle:
        return replace(flood_puzzle(self.document), solution=self._fork.best or None)

    def _pins(self, line: MoveTimeline) -> dict[Cell, str]:
        """Marks the next move, and with its number the one at which the lines part."""
        step, fork = self.replay.step, self._fork
        pins = pins_of(line.board, line.moves[step] if step < line.length else None)
        if not fork.loss:
            return pins
        cell = line.board.cell_of(line.moves[fork.step])
        if line.board.start and (gain := line.gain_after(fork.step)) is not None:
            cells = np.argwhere(gain)
            cell = cells_of(gain)[np.abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()]
        return pins | {cell: str(fork.step + 1)}

    def _go_to_fork(self) -> None:
        self.replay.seek(self._fork.step if self._fork.loss else 0)

    def _follow(self) -> None:
        self._study.compare(self._game)
        fork, rated = self._study.fork.value, self._study.difficulty.value
        self._rated.setVisible(rated is not None)
        self._rating.say(_rating_sentence(rated) if rated else "")
        if fork is None or self._study.fork.busy:
            self._headline.say(
                tr("Comparing…") if self._study.proven else tr("Par is not proven yet.")
            )
            self.show_moves()
        elif fork != self._fork:
            self._show_fork(fork, rated)
        self.update_commands()

    def _show_fork(self, fork: Fork, rated: Difficulty | None) -> None:
        self._fork, self._best = fork, MoveTimeline(self._board, fork.best)
        swatches = color_swatches(self._board, fork.best)
        if rated and not self._game:
            for step in rated.decisions:
                share = min(max(rated.chances[step], 0.01), 0.99)
                swatches[step] = noted(swatches[step], f"{share:.0%}")
        self._best_list.show_swatches(swatches)
        names = {None: tr("Greedy play"), fork.line: tr("Your game")}
        name = names.get(self._game, tr("Your game, ended at its best"))
        lines = (name, fork.line), (tr("Best line"), fork.best)
        for title, (words, moves) in zip(self._titles, lines, strict=True):
            title.say(f"{words} · {self.document.level.kind.moves_text(len(moves))}")
        self.replay.load(MoveTimeline(self._board, fork.line))
        self._go_to_fork()
        if fork.loss:
            self._headline.say(tr("The lines part at move {move}").format(move=fork.step + 1))
            self._reason.tell(self._board, _reason(self._board, fork))
        else:
            self._headline.say(tr("No move is lost"))
            no_trap = tr(
                "Always taking the most reaches par, so this level has no trap and both lines are "
                "the same. To add one, go to Design and tune to “Greedy fails by”."
            )
            self._reason.tell(self._board, "" if self._game else no_trap)


def _reason(board: FloodBoard, fork: Fork) -> str:
    """Says what the wrong move gains now, and what it costs later."""
    state, (again, *counts) = board.after(fork.line[: fork.step]), fork.repeated
    words = {0: tr("not at all"), 1: tr("once"), 2: tr("twice")}
    often, needed = (words.get(n) or tr("{count} times").format(count=n) for n in counts)
    wrong, right = fork.line[fork.step], fork.best[fork.step]
    return tr(
        "{wrong} takes {much} now, but from here on that line plays {again} {often}. "
        "The best line takes {little} with {right}, and plays {again} {needed}."
    ).format(
        wrong=chip(wrong),
        much=gain_text(state, wrong),
        right=chip(right),
        little=gain_text(state, right),
        again=chip(again),
        often=often,
        needed=needed,
    )


def _rating_sentence(rated: Difficulty) -> str:
    return tr(
        "{word}. A player who nearly always takes the most reaches par in {odds} games. "
        "A percentage under a move says how often that player chooses well there."
    ).format(word=tr(rated.grade.value), odds=odds_text(rated))
