"""Help for the board on show: chances, hints, and the slides that explain them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from studio.base.jobs import Job
from studio.base.text import tr
from studio.board.grid import Cell, Mask
from studio.mines import faces
from studio.mines.board import Position
from studio.mines.coach import judge_move
from studio.mines.faces import Tiles, accent
from studio.mines.game_log import Game
from studio.mines.logic import Analysis, Contradiction, Hint, analyze, hint
from studio.mines.logic.hints import start_hint
from studio.mines.presets import Deal
from studio.mines.slides import Slide
from studio.ui.task import Task

# The last chances stay this long while the next are counted, or they would blink at each click.
_LINGER_MS = 100
_Hinter = Callable[..., Hint | None]


class Advice(NamedTuple):
    analysis: Analysis | None = None
    hint: Hint | None = None
    problem: str = ""
    # Numbers that contradict each other.
    at_odds: tuple[Cell, ...] = ()


def _advise(position: Position, known: Analysis | None, asked: _Hinter | None, job: Job) -> Advice:
    try:
        analysis = known or analyze(position, job=job)
    except Contradiction as error:
        return Advice(problem=str(error), at_odds=error.cells)
    return Advice(analysis, asked(analysis, job=job) if asked else None)


class Advisor(QObject):
    """Analyzes one position, and holds the slides that are being told about it."""

    changed = Signal()

    def __init__(self, parent: QObject, checks: bool = False, first_stage: int = 0) -> None:
        """One that `checks` analyzes each position unasked, to find numbers that are at odds.

        A hint begins at `first_stage`, so that a quiz can leave out what answers its question.
        """
        super().__init__(parent)
        self.shows_chances, self._checks, self._first_stage = False, checks, first_stage
        self.position: Position | None = None
        self.advice = Advice()
        self.slides: tuple[Slide, ...] = ()
        self.index = 0
        # A cell that is safe by the rules, whatever the numbers say.
        self._start: Cell | None = None
        self._asked: _Hinter | None = None
        self._lingering: Analysis | None = None
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._stop_lingering)
        self._task: Task[Advice] = Task(self, shows_error=True)
        self._task.ended.connect(self._take)

    @property
    def keeps_waiting(self) -> bool:
        """Whether the user waits for chances or a hint."""
        wanted = self.shows_chances or self._asked is not None
        return wanted and self._task.busy and self._lingering is None

    @property
    def analysis(self) -> Analysis | None:
        return self.advice.analysis or self._lingering

    @property
    def slide(self) -> Slide | None:
        slide = self.slides[self.index] if self.slides else None
        # Chances that were asked for must not fade.
        return replace(slide, spotlight=False) if slide and self.shows_chances else slide

    def tell(self, slides: tuple[Slide, ...] = ()) -> None:
        """Shows these slides. The same ones stay where they were turned to. The caller redraws."""
        if slides != self.slides:
            self.slides, self.index = slides, 0

    def show(self, slides: tuple[Slide, ...] = ()) -> None:
        self.tell(slides)
        self.changed.emit()

    def can_turn(self, by: int) -> bool:
        return 0 <= self.index + by < len(self.slides)

    def turn(self, by: int) -> None:
        if self.can_turn(by):
            self.index += by
            self.changed.emit()

    def follow(self, position: Position | None, start: Cell | None = None) -> None:
        """Turns to another position, or to none. The caller redraws."""
        if position == self.position:
            return
        last = self.analysis
        alike = last is not None and position is not None and last.position.shape == position.shape
        self._lingering = last if alike else None
        if alike and not self._linger.isActive():
            self._linger.start()
        self.position, self.advice, self._asked = position, Advice(), None
        self.tell()
        self._start = start if position and start and position.cells[start] < 0 else None
        self._task.cancel()
        if self.shows_chances or self._checks:
            self._begin_chances()

    def toggle_chances(self) -> None:
        self.shows_chances = not self.shows_chances
        if self.shows_chances:
            self._begin_chances()
        self.changed.emit()

    def ask_hint(self, near: Cell, flags: Mask | None = None) -> None:
        if self._start is None:
            self._asked = partial(hint, near=near, flags=flags)
            self._work()
        else:
            self._show_hint(start_hint(self._start))
        self.changed.emit()

    def follow_mark(self, cell: Cell) -> None:
        """Drops the slides about a cell whose mark has changed, unless it is a proven mine."""
        analysis = self.advice.analysis
        marked = any(cell in slide.notes for slide in self.slides)
        if marked and analysis is not None and not analysis.mines[cell]:
            self.tell()

    def decorate(self, tiles: Tiles) -> Tiles:
        if self.shows_chances and (analysis := self.analysis) is not None:
            tiles = faces.with_chances(tiles, analysis)
        return accent(tiles.copy(), self.advice.at_odds, faces.AT_ODDS)

    def _begin_chances(self) -> None:
        """Counts the chances, and points out a covered start, of which they know nothing."""
        if self._start is not None:
            self.tell(start_hint(self._start).answer)
        if self.advice.analysis is None:
            self._work()

    def _work(self) -> None:
        if self.position is not None:
            self._task.start(partial(_advise, self.position, self.advice.analysis, self._asked))

    def _take(self) -> None:
        self.advice, self._asked = self._task.value or Advice(problem=self._task.error), None
        if self.advice.hint is not None:
            self._show_hint(self.advice.hint)
        self._stop_lingering()

    def _show_hint(self, found: Hint) -> None:
        """Tells a hint. Beside the chances it skips the first stages, which they give away."""
        self.advice = self.advice._replace(hint=found)
        nudges = () if self.shows_chances else found.nudges[self._first_stage :]
        self.tell(nudges + found.answer)

    def _stop_lingering(self) -> None:
        self._lingering = None
        self._linger.stop()
        self.changed.emit()


class GameAdvisor(Advisor):
    """Also judges a loss, after which the chances are those from before the fatal click."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._judge = Task(self, self.show)
        # A game's end puts the chances away, to show the mines. Undo brings them back.
        self._over = self._had_chances = False

    @property
    def has_helped(self) -> bool:
        return self.advice.analysis is not None or self.advice.hint is not None

    def reset(self) -> None:
        """Puts all help away, so that the next game begins without any."""
        self.shows_chances = self._had_chances = False
        self.follow(None)

    def follow_game(self, game: Game) -> None:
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
        if not game.for_par:
            self._judge.start(partial(_verdict, game))


def _verdict(game: Game, job: Job) -> tuple[Slide, ...]:
    judgment = judge_move(game.play, len(game.play.moves) - 1, job)
    assert judgment is not None, "a click on a mine is always judged"
    verdict, *proof = judgment.slides
    headline = tr("Lost: {verdict}").format(verdict=verdict.headline.lower())
    text = f"{verdict.text} {game.deal.promise}" if game.deal is Deal.NO_LUCK else verdict.text
    return replace(verdict, headline=headline, text=text), *proof
