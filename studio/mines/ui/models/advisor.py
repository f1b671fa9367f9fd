"""Help for the board on show: chances, hints, the slides that explain them, and par."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.grid import Cell, Mask
from studio.mines import faces
from studio.mines.board import Position, PositionPuzzle
from studio.mines.clicks import zini
from studio.mines.coach import judge_move
from studio.mines.faces import Tiles, accent
from studio.mines.game_log import Game
from studio.mines.hindsight import best_total, standing
from studio.mines.logic import Analysis, Contradiction, Hint, Judgment, analyze, hint
from studio.mines.logic.hints import start_hint
from studio.mines.playthrough import Playthrough
from studio.mines.slides import Slide
from studio.mines.ui.models.series import board_of
from studio.ui.models.document import Document
from studio.ui.models.par import ParSearch
from studio.ui.models.session import Session
from studio.ui.task import Task


class Deck(QObject):
    turned = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.slides: tuple[Slide, ...] = ()
        self.index = 0

    @property
    def slide(self) -> Slide | None:
        return self.slides[self.index] if self.slides else None

    def show(self, slides: tuple[Slide, ...] = ()) -> None:
        """The same slides stay where they were turned to. The caller redraws."""
        if slides != self.slides:
            self.slides, self.index = slides, 0

    def close(self) -> None:
        self.show()
        self.turned.emit()

    def can_turn(self, by: int) -> bool:
        return 0 <= self.index + by < len(self.slides)

    def turn(self, by: int) -> None:
        if self.can_turn(by):
            self.index += by
            self.turned.emit()


# The last chances stay this long while the next are counted, or they would blink at each click.
_LINGER_MS = 100


class Advice(NamedTuple):
    analysis: Analysis | None = None
    hint: Hint | None = None
    problem: str = ""
    # Numbers that contradict each other.
    at_odds: tuple[Cell, ...] = ()


class _Request(NamedTuple):
    near: Cell
    flags: Mask | None


def _advise(position: Position, known: Analysis | None, asked: _Request | None, job: Job) -> Advice:
    try:
        analysis = known or analyze(position, job=job)
    except Contradiction as error:
        return Advice(problem=str(error), at_odds=error.cells)
    return Advice(analysis, asked and hint(analysis, job=job, near=asked.near, flags=asked.flags))


class Advisor(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, checks: bool = False) -> None:
        """One that `checks` analyzes each position unasked, to find numbers that are at odds."""
        super().__init__(parent)
        self.shows_chances, self._checks = False, checks
        # A quiz leaves out a hint's first stage, which would answer its question.
        self.first_stage = 0
        self.position: Position | None = None
        self.advice = Advice()
        # A cell that is safe by the rules, whatever the numbers say.
        self._start: Cell | None = None
        self._asked: _Request | None = None
        self.deck = Deck(self)
        self.deck.turned.connect(self.changed)
        self._lingering: Analysis | None = None
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._stop_lingering)
        self._task = Task(self, self._take, shows_error=True)
        self._task.changed.connect(self._follow_task)

    @property
    def busy(self) -> bool:
        return self._task.busy and self._lingering is None

    @property
    def only_checks(self) -> bool:
        return not (self.shows_chances or self._asked)

    @property
    def analysis(self) -> Analysis | None:
        return self.advice.analysis or self._lingering

    def follow(self, position: Position | None, start: Cell | None = None) -> None:
        """None when there is nothing to analyze. The caller redraws."""
        if position == self.position:
            return
        last = self.analysis
        alike = last is not None and position is not None and last.position.shape == position.shape
        self._lingering = last if alike else None
        if alike and not self._linger.isActive():
            self._linger.start()
        self.position, self.advice, self._asked = position, Advice(), None
        self.deck.show()
        self._start = start if position and start and position.cells[start] < 0 else None
        self._task.cancel()
        if self.shows_chances or self._checks:
            self._begin_chances()

    def show_chances(self, shown: bool) -> None:
        self.shows_chances = shown
        if shown:
            self._begin_chances()
        self.changed.emit()

    def ask_hint(self, near: Cell, flags: Mask | None = None) -> None:
        if self._start is None:
            self._asked = _Request(near, flags)
            self._work()
        else:
            self._show_hint(start_hint(self._start))
        self.changed.emit()

    def follow_mark(self, cell: Cell) -> None:
        """What a hint says of a flag that is not proven may no longer hold."""
        analysis = self.advice.analysis
        marked = any(cell in slide.notes for slide in self.deck.slides)
        if marked and analysis is not None and not analysis.mines[cell]:
            self.deck.show()

    def decorate(self, tiles: Tiles) -> Tiles:
        if self.shows_chances and (analysis := self.analysis) is not None:
            tiles = faces.with_chances(tiles, analysis)
        return accent(tiles.copy(), self.advice.at_odds, faces.AT_ODDS)

    def _begin_chances(self) -> None:
        """They know only the numbers, so a covered start is pointed out beside them."""
        if self._start is not None:
            self.deck.show(start_hint(self._start).answer)
        if self.advice.analysis is None:
            self._work()

    def _work(self) -> None:
        if self.position is not None:
            self._task.start(partial(_advise, self.position, self.advice.analysis, self._asked))

    def _take(self, advice: Advice) -> None:
        self.advice, self._asked = advice, None
        if advice.hint is not None:
            self._show_hint(advice.hint)
        self._stop_lingering()

    def _show_hint(self, found: Hint) -> None:
        """The chances have given away all that the first stages would."""
        self.advice = self.advice._replace(hint=found)
        nudges = () if self.shows_chances else found.nudges[self.first_stage :]
        self.deck.show(nudges + found.answer)

    def _follow_task(self) -> None:
        if self._task.error:
            self._take(Advice(problem=self._task.error))

    def _stop_lingering(self) -> None:
        self._lingering = None
        self._linger.stop()
        self.changed.emit()


class GameAdvisor(Advisor):
    """Also judges a loss, after which the chances are those from before the fatal click."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._judge = Task(self, self._show_verdict)
        # A game's end puts the chances away, to show the mines. Undo brings them back.
        self._over = self._had_chances = False

    @property
    def has_helped(self) -> bool:
        return self.advice.analysis is not None or self.advice.hint is not None

    def reset(self) -> None:
        """Puts all help away, so that the next game begins without any."""
        self.shows_chances = self._had_chances = False
        self.follow(None)

    def follow_game(self, game: Game, judged: bool) -> None:
        play, state = game.play, game.play.state
        self._judge.cancel()
        if state.over != self._over:
            self._over = state.over
            shown = self._had_chances and not state.over
            self.shows_chances, self._had_chances = shown, self.shows_chances
            self.follow(None)
        if not state.hit:
            self.follow(None if game.undealt or state.over else state.position, play.board.start)
            return
        self.follow(play.state_after(len(play.moves) - 1).position)
        if judged:
            self._judge.start(partial(judge_move, play, len(play.moves) - 1))

    def _show_verdict(self, judgment: Judgment | None) -> None:
        assert judgment is not None, "a click on a mine is always judged"
        verdict, *proof = judgment.slides
        headline = tr("Lost: {verdict}").format(verdict=verdict.headline.lower())
        self.deck.show((replace(verdict, headline=headline), *proof))
        self.changed.emit()


class PositionSession(Session):
    """Checks the position that is being painted, and tells its answers only on request."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.advisor = Advisor(self, checks=True)
        self.advisor.follow(self.position)

    @property
    def position(self) -> Position:
        """Drills replace it without an edit, so the page has the advisor follow again."""
        return self.document.puzzle_as(PositionPuzzle).board


_FIRST_SECONDS = 60.0


class MinePar(ParSearch):
    """Works only when a page asks, so that no search starts during a timed game."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._patience = _FIRST_SECONDS
        self._zini: Task[int] = self.task()
        self._total: Task[int | None] = self.task()

    @property
    def zini(self) -> int | None:
        return self._zini.value

    @property
    def best_total(self) -> int | None:
        """The fewest clicks in which the game last followed can still end, if that is proven."""
        return self._total.value

    def solve(self) -> None:
        """The search that the user asks for. After one that ran out of time it gets more."""
        self.search(self._patience)

    def search_on(self) -> None:
        self._patience *= 2
        self.solve()

    def find_zini(self) -> None:
        board = board_of(self.document)
        self._zini.ensure(board, partial(zini, board))

    def follow(self, play: Playthrough) -> None:
        """Works out the game's best total. The last one stays on show until then."""
        work = partial(best_total, *standing(play))
        self._total.ensure((play.state, play.clicks), work, keep_value=True)

    def rest(self) -> None:
        self._zini.cancel()
        self._total.clear()
        if self.solver.busy or self.document.level.result is None:
            self.give_way(for_good=False)
