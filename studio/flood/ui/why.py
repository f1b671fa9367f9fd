"""Why a level is good: where the tempting line parts from the best one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from studio.base.text import tr
from studio.board.grid import Cell, cells_of
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.design.difficulty import Difficulty, Fork
from studio.flood.ui.common import ColorText, chip, color_swatches, gain_text, noted, odds_text
from studio.flood.ui.models.game import Game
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
OWN_GAME = "why-mine"


class WhyPage(MovesPage):
    """Plays the tempting line, or the player's game, in step with the best one."""

    manual = "designing#See why a level is good"

    def __init__(self, shell: Shell, document: Document) -> None:
        self._study, self._board = document.session(Study), board_of(document)
        super().__init__(shell, document, Replay(document, MoveTimeline(self._board)), judges=True)
        self.replay.setParent(self)
        played = document.session(Game).state.moves
        self._game = played if played and document.variant == OWN_GAME else None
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
            "why" if self._game else OWN_GAME,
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
        pins = pins_of(line.board, line.move_after(step))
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
