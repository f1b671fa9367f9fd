"""Where a game lost ground: Review, for each of its moves, and Why, beside the best line."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from studio.base.text import tr, tr_count
from studio.board.grid import Cell, cells_of
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.coach import Review, Verdict
from studio.flood.design.difficulty import Difficulty, Fork
from studio.flood.ui.common import ColorText, chip, color_swatches, gain_text, noted, odds_text
from studio.flood.ui.models.game import Game, GameReview
from studio.flood.ui.models.search import Study, board_of, flood_puzzle
from studio.flood.ui.replay import MovesPage
from studio.flood.ui.scene import MoveTimeline, pins_of
from studio.ui.board_area import BoardArea
from studio.ui.models.document import Document, Mode
from studio.ui.models.par import ParSearch
from studio.ui.models.replay import Replay
from studio.ui.page import Shell
from studio.ui.widgets.controls import Text, action_button, row
from studio.ui.widgets.swatches import Swatch, SwatchList

# The variant of Replay in which the player's game takes the tempting line's place.
_OWN_GAME = "why-mine"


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
        swatches = super().swatches()
        for verdict in self._session.review.verdicts if self._session.review else ():
            lost = verdict.lost
            note = f"+{lost.least}" if lost.least else "" if lost.proven else "?"
            swatches[verdict.index] = noted(swatches[verdict.index], note)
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
        self.show_before(move)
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
    return text.format(par=review.par.text, total=review.total.text)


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
    return text.format(color=chip(move), count=lost.text, better=chip(verdict.better or 0))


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
        headline = tr("The lines part at move {move}") if fork.loss else tr("No move is lost")
        self._headline.say(headline.format(move=fork.step + 1))
        self._reason.tell(self._board, _reason(self._board, fork) if fork.loss else "")


def _reason(board: FloodBoard, fork: Fork) -> str:
    """Says what the wrong move gains now, and what it costs later."""
    state, (again, *counts) = board.after(fork.line[: fork.step]), fork.repeated
    words = {0: tr("no more"), 1: tr("once"), 2: tr("twice")}
    often, needed = (words.get(n) or tr("{count} times").format(count=n) for n in counts)
    wrong, right = fork.line[fork.step], fork.best[fork.step]
    return tr(
        "{wrong} takes {much} now, but {again} is played {often} later. "
        "The best line takes {little} with {right}, and then needs {again} {needed}."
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
        "{word}. A player who takes the most nine times in ten reaches par in {odds} games. "
        "A percentage under a move says how often that player chooses well there."
    ).format(word=tr(rated.grade.value), odds=odds_text(rated))
