"""Review: the player's own game, with the moves that lost ground."""

from dataclasses import replace

from studio.base.text import tr, tr_count
from studio.flood.ui.models.coach import GameReview
from studio.flood.ui.models.game import Game
from studio.flood.ui.moves_page import MovesPage
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.widgets.controls import Text, action_button, row
from studio.ui.widgets.swatches import Swatch


class ReviewPage(MovesPage):
    """The board stands just before the ringed move."""

    manual = "solving#Play"

    def __init__(self, shell: Shell, document: Document) -> None:
        self._session = document.session(GameReview)
        self._session.catch_up()
        super().__init__(shell, document, self._session.replay, notes=True)
        self._headline, self._summary, self._verdict = (
            Text(role="title"),
            Text(role="muted"),
            Text(),
        )
        self._next = self.command(tr("Next mistake"), self._next_mistake, "N")
        back = self.command(tr("Back to the game"), lambda: document.show(Mode.PLAY), "Esc")
        go_on = self.command(tr("Go on from here"), self._go_on, "G")
        self.panel.section(
            tr("Review"), self._headline, self._summary, row(action_button(self._next), None)
        )
        self.panel.section(
            tr("This move"), self._verdict, action_button(go_on, "primary"), action_button(back)
        )
        self.set_status(tr("Arrow keys step. At a mistake, dots mark the better move."))
        self._session.changed.connect(self.show_moves)
        self.show_moves()

    def swatches(self) -> list[Swatch]:
        swatches = super().swatches()
        for verdict in self._session.review.verdicts if self._session.review else ():
            note = (
                f"+{verdict.lost.text}" if verdict.mistake else "" if verdict.lost.proven else "?"
            )
            swatches[verdict.index] = replace(
                swatches[verdict.index], note=note, name=verdict.sentence
            )
        return swatches

    def choose_move(self, index: int) -> None:
        self.replay.seek(index)

    def show_moves(self) -> None:
        super().show_moves()
        review = self._session.review
        self._next.setVisible(bool(review and review.mistakes))
        self._summary.say(review.sentence if review else "")
        if review is None or not review.complete:
            self._headline.say(tr("Reviewing…"))
        elif review.mistakes:
            self._headline.say(tr_count("{n} mistake", "{n} mistakes", len(review.mistakes)))
        else:
            self._headline.say(tr("No mistakes") if review.proven else tr("No mistakes found"))

    def show_step(self) -> None:
        timeline, step, review = self.replay.timeline, self.replay.step, self._session.review
        state, marked = timeline.state(step), timeline.gain_after(step)
        if review is not None and step < len(review.verdicts):
            verdict = review.verdicts[step]
            self._verdict.say(verdict.sentence, "warn" if verdict.mistake else "")
            if verdict.mistake and verdict.better is not None:
                marked = state.gain(verdict.better)
        else:
            self._verdict.say(tr("This is where the game stands.") if marked is None else "")
        self.spread.show(state, marked, self.replay.speed)
        self.move_list.ring(step)

    def _next_mistake(self) -> None:
        places = (
            [each.index for each in self._session.review.mistakes] if self._session.review else []
        )
        if places:
            later = (place for place in places if place > self.replay.step)
            self.replay.seek(next(later, places[0]))

    def _go_on(self) -> None:
        self.document.session(Game).go_to(self.replay.step)
        self.document.show(Mode.PLAY)
