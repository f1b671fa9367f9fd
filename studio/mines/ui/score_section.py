"""The figures in Play's panel: this game against par, and the player's records."""

from dataclasses import replace

from PySide6.QtGui import QAction

from studio.base.text import tr
from studio.mines.game_log import Aid
from studio.mines.playthrough import Score
from studio.mines.rules import Outcome
from studio.mines.ui import common
from studio.mines.ui.models.game import GameSession
from studio.mines.ui.models.par import MinePar
from studio.mines.ui.painting.par_timelines import clicks_text
from studio.mines.ui.par import par_figure, split_text
from studio.ui.widgets.controls import Text, action_button, row
from studio.ui.widgets.panel import NO_VALUE, PENDING, Figures, Section


class ScoreSection(Section):
    def __init__(self, session: GameSession, par: MinePar) -> None:
        super().__init__(tr("This game"))
        self._session, self._par = session, par
        self._verdict, self._split = Text(), Text(role="muted")
        self._figures, self._aids = Figures(), Text(role="muted")
        self._figures.setToolTip(
            tr(
                "3BV is the fewest left clicks that clear the board, and efficiency is 3BV per "
                "click. Par is the fewest with flags and chords, and ZiNi a quick estimate of it. "
                "They are hidden during a fair game, since they give cells away."
            )
        )
        self._split.setToolTip(tr("A wasted click changed nothing."))
        self.add(self._verdict, self._split, self._figures, self._aids)

    @property
    def _disclosed(self) -> bool:
        """Whether the figures that give cells away may be shown."""
        game = self._session.game
        return game.play.state.over or (
            bool(game.aids & (Aid.HELP | Aid.UNDO)) and not game.undealt
        )

    def follow_game(self) -> None:
        session, par, state = self._session, self._par, self._session.play.state
        if not self._disclosed:
            par.rest()
        else:
            par.find()
            par.find_zini()
            if state.hit or session.keeper.for_par:
                par.follow(session.play)
        self.show_figures()

    def show_figures(self) -> None:
        session, disclosed = self._session, self._disclosed
        score = replace(session.play.score(), time_ms=session.recorder.time_ms)
        values = common.score_figures(score, disclosed)
        summed_up = session.play.state.over or session.keeper.for_par
        if summed_up:
            if not session.play.state.hit:
                del values[tr("Clicks")]
            values[tr("ZiNi")] = PENDING if self._par.zini is None else str(self._par.zini)
        else:
            result = session.document.level.result
            values[tr("Par")] = par_figure(result) if disclosed else tr("at the end")
        if score.outcome is Outcome.WON or session.keeper.for_par:
            # A win's headline has the time.
            del values[tr("Time")]
        if session.keeper.for_par:
            del values[tr("3BV per second")]
        self._figures.show_values(values)
        split = tr("Clicks: {split}; {wasted} wasted")
        self._split.say(
            split.format(split=split_text(score), wasted=score.wasted) if summed_up else ""
        )
        self._verdict.say(self._verdict_words(score) if summed_up else "")
        self._aids.say(self._aid_words())

    def _verdict_words(self, score: Score) -> str:
        result, total = self._session.document.level.result, self._par.best_total
        if score.outcome is Outcome.WON:
            text = tr("You took {clicks}; par is {par}.")
        elif score.outcome is Outcome.PLAYING:
            text = tr("{clicks} so far; par is {par}.")
        elif result is None or not result.optimal or total is None:
            text = tr("You made {clicks}; par is {par}.")
        elif total > len(result.moves):
            text = tr("Par is {fewest}. Before the mine, you could still have finished in {total}.")
        else:
            text = tr("Par is {fewest}. Before the mine, it was still within your reach.")
        clicks, fewest = clicks_text(sum(score.clicks)), result and clicks_text(len(result.moves))
        text = text.format(clicks=clicks, fewest=fewest, par=par_figure(result), total=total)
        if self._par.proven or not self._par.solver.busy:
            return text
        return f"{text} {tr('Still searching…')}"

    def _aid_words(self) -> str:
        session = self._session
        if session.keeper.for_par:
            return tr("A game for par stays out of the records.")
        aids = session.game.aids if session.keeper.category else Aid.NONE
        if aids & Aid.HELP:
            return tr("No record: this game had help.")
        if aids & Aid.UNDO:
            return tr("No record: a move was taken back.")
        if aids & Aid.CHOSEN:
            return tr("No record: this game's 3BV was chosen.")
        return tr("No record: this board was seen or shared.") if aids else ""


class RecordsSection(Section):
    """The player's records in the kind of game on show."""

    def __init__(self, session: GameSession, statistics: QAction) -> None:
        super().__init__(tr("Records"))
        self._session, self._figures = session, Figures()
        self.add(self._figures, row(action_button(statistics, "link"), None))

    def follow_game(self) -> None:
        keeper, game = self._session.keeper, self._session.game
        # Advice, par, and the reason for a loss need the room.
        crowded = game.play.state.hit or keeper.for_par or (game.play.under_way and game.aids)
        self.setVisible(keeper.category is not None and not crowded)
        games, wins, best_ms = keeper.summary
        won = tr("{rate:.0%} of {games}").format(rate=wins / (games or 1), games=games)
        self._figures.show_values(
            {
                tr("Best time"): common.seconds(best_ms),
                tr("Won without aid"): won if games else NO_VALUE,
            }
        )
