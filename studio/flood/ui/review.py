"""The review of a game, move by move."""

from studio.base.text import tr, tr_count
from studio.flood.coach import Review, Verdict
from studio.flood.ui.common import ColorText, chip, noted
from studio.flood.ui.models.game import Game, GameReview
from studio.flood.ui.replay import MovesPage
from studio.flood.ui.why import OWN_GAME
from studio.ui.models.document import Document, Mode
from studio.ui.models.par import bounds_figure
from studio.ui.page import Shell
from studio.ui.widgets.controls import Text, action_button, row
from studio.ui.widgets.swatches import Swatch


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
            OWN_GAME,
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
        move = made = timeline.move_after(step)
        words, wrong = tr("This is where the game stands.") if move is None else "", False
        if review is not None and move is not None:
            verdict = review.verdicts[step]
            words, wrong = _judgment(verdict, move), verdict.lost.least > 0
            move = verdict.better if wrong and verdict.better is not None else move
        self._verdict.tell(timeline.board, words, "warn" if wrong else "")
        self.show_before(move, made)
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
