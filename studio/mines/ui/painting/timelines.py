"""Minesweeper's timelines: a game by click or by time, one opening, and the solver's logic."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.grid import Cell, cell_name
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.mines.coach import Review
from studio.mines.faces import Tiles, accent, game_tiles
from studio.mines.logic import Step, autoplay
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Action, Event, Input
from studio.mines.rules import BLANK, FLAG, QUESTION, GameState
from studio.mines.slides import Slide
from studio.mines.ui.painting.scene import MineScene
from studio.ui.painting.scene import Look, Timeline

_TICK_MS, _MOST_TICKS, _READING_MS = 40, 1_000_000, 4000


class Frame(NamedTuple):
    """What one step of a timeline shows and says."""

    state: GameState
    tiles: Tiles
    # More than one if it has a reason to step through.
    slides: tuple[Slide, ...]
    time_ms: int = 0
    # The cell to keep in view, unless the slides mark cells of their own.
    focus: Cell | None = None


def ending(state: GameState) -> Slide:
    if state.hit:
        return Slide(tr("Hit a mine"), tone="bad")
    return Slide(tr("Cleared"), tone="good") if state.over else Slide(tr("Unfinished"))


def click_label(click: int, length: int) -> str:
    return tr("Click {step} of {length}").format(step=min(click, length), length=length)


class MineTimeline(Timeline):
    """Steps through a game. Replay shows a step's `frame`, which adds marks and words."""

    play: Playthrough
    knows_mines = False

    def scene(self, step: int, look: Look) -> MineScene:
        state = self.play.state_after(self.moves_made(step))
        return MineScene.of(state.board, game_tiles(state))

    def frame(self, step: int) -> Frame:
        raise NotImplementedError

    def moves_made(self, step: int) -> int:
        return step

    def move_shown(self, step: int) -> int | None:
        """Returns the move that this step is about."""
        return None

    def step_before(self, move: int) -> int:
        """Finds the last step at which this move (from 0) is yet to be made."""
        return bisect_right(range(self.length + 1), move, key=self.moves_made) - 1

    def _ending(self, text: str = "") -> Frame:
        state, words = self.play.state, replace(ending(self.play.state), text=text)
        return Frame(state, game_tiles(state), (words,), self.play.score().time_ms)


class ListedTimeline(MineTimeline):
    """Has a title for each of `length` steps, from the first on."""

    first_step = 0

    def rows(self) -> Sequence[int]:
        """Lists the steps that Replay's list shows."""
        return range(self.first_step, self.first_step + self.length)

    def title(self, step: int) -> Slide:
        raise NotImplementedError


class GameTimeline(ListedTimeline):
    """Each step shows the board before one of a player's clicks, wasted ones included."""

    def __init__(self, play: Playthrough) -> None:
        self.play, self.clicks = play, play.counted_clicks()
        self.length = len(self.clicks)

    def label(self, step: int) -> str:
        return click_label(step + 1, self.length)

    def moves_made(self, step: int) -> int:
        return self.clicks[step].moves if step < self.length else len(self.play.moves)

    def move_shown(self, step: int) -> int | None:
        made = step < self.length and not self.clicks[step].wasted
        return self.clicks[step].moves if made else None

    def click_text(self, step: int) -> str:
        texts = {
            Action.OPEN: tr("A left click on {cell}."),
            Action.FLAG: tr("A right click on {cell}."),
            Action.CHORD: tr("A chord on {cell}."),
        }
        click, _, wasted, _ = self.clicks[step]
        text = texts[click.action].format(cell=cell_name(click.cell))
        return f"{text} {tr('It changes nothing.')}" if wasted else text


class ClickTimeline(GameTimeline):
    """Judges each click by what its player could know."""

    review: Review = ()

    def rows(self) -> Sequence[int]:
        return [step for step, click in enumerate(self.clicks) if not click.wasted]

    def stay_ms(self, step: int) -> int:
        return _TICK_MS if self.move_shown(step) is None else self.step_ms

    def pause_ms(self, step: int) -> int:
        """Tells how long a click took, since the last one that changed the board."""
        _, moves, _, time_ms = self.clicks[step]
        return time_ms - self.play.moves[moves - 1].time_ms if moves else 0

    def title(self, step: int) -> Slide:
        if (index := self.move_shown(step)) is None:
            return Slide(tr("Wasted"))
        move, checked = self.play.moves[index], index < len(self.review)
        if checked and (judgment := self.review[index]):
            return judgment.slides[0]
        if move.action is not Action.FLAG:
            return Slide(tr("First click") if checked else tr("Checking…"))
        if move.mark == FLAG and not self.play.board.mines[move.cell]:
            return Slide(tr("Wrong flag"))
        names = {FLAG: tr("Flag"), QUESTION: tr("Question mark"), BLANK: tr("Mark removed")}
        return Slide(names[move.mark])

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._ending()
        (click, moves, _, time_ms), title = self.clicks[step], self.title(step)
        state = self.play.state_after(moves)
        pressed = state.chord_cells(click.cell) if click.action is Action.CHORD else ()
        tiles = accent(game_tiles(state, pressed), {click.cell} - set(title.notes), faces.CURRENT)
        judgment = self.review[moves] if title.text else None
        slides = judgment.slides if judgment else (replace(title, text=self.click_text(step)),)
        return Frame(state, tiles, slides, time_ms, click.cell)


class TimedTimeline(MineTimeline):
    """The game as it looked, pointer and pressed cells included, in ticks of its clock."""

    def __init__(self, play: Playthrough) -> None:
        self.play = play
        self._time_ms = play.score().time_ms
        self.step_ms = max(_TICK_MS, self._time_ms // _MOST_TICKS)
        # Step 0 is the moment before the first cell opens.
        self.length = -(-self._time_ms // self.step_ms) + 1
        self._times = [event.ms - (play.started_ms or 0) for event in play.events]

    def label(self, step: int) -> str:
        now, end = max(self._clock(step), 0) / 1000, self._time_ms / 1000
        return tr("{now:.1f} of {end:.1f} s").format(now=now, end=end)

    def moves_made(self, step: int) -> int:
        return self.play.moves_after(self._events_fed(step))

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._ending()
        state = self.play.state_after(self.moves_made(step))
        mouse = self.play.mouse_after(self._events_fed(step))
        tiles = accent(game_tiles(state, mouse.pressed(state)), [mouse.cell], faces.CURRENT)
        words = Slide(tr("Real time"), tr("The square follows the player's pointer."))
        return Frame(state, tiles, (words,), max(self._clock(step), 0), mouse.cell)

    def _clock(self, step: int) -> int:
        return min((step - 1) * self.step_ms, self._time_ms)

    def _events_fed(self, step: int) -> int:
        if step == self.length:
            return len(self._times)
        return bisect_right(self._times, self._clock(step))


class OpeningTimeline(MineTimeline):
    """One click's opening, a cell at a time."""

    step_ms = 300

    def __init__(self, play: Playthrough, move: int) -> None:
        self.play, self._index, self._move = play, move, play.moves[move]
        self.length = len(self._move.spread)

    def label(self, step: int) -> str:
        return tr("Cell {step} of {length}").format(step=step, length=self.length)

    def moves_made(self, step: int) -> int:
        return self._index

    def queue(self, step: int) -> list[Cell]:
        """Lists the cells that wait, first to last, once so many have been opened."""
        board, spread = self.play.board, self._move.spread
        zeros = np.zeros(board.shape, np.bool_)
        zeros.ravel()[spread[:step]] = board.counts.ravel()[spread[:step]] == 0
        reached = board.geometry.touching.beside(zeros)
        for cell in self._move.targets:
            reached[cell] = True
        waiting = spread[step:][reached.ravel()[spread[step:]]]
        return list(map(board.geometry.cell, waiting.tolist()))

    def frame(self, step: int) -> Frame:
        board, done, queue = self.play.board, self._move.spread[:step], self.queue(step)
        state = self.play.state_after(self._index).with_open(done)
        tiles = game_tiles(state)
        for waiting in queue:
            tiles[waiting] = faces.QUEUED
        accent(tiles, queue[:1], faces.CLUE)
        cell = board.geometry.cell(int(done[-1])) if step else None
        if cell is None:
            text = tr("The click joins the queue. Dotted cells wait, and the ringed one is next.")
        elif board.counts[cell]:
            text = tr("Opened {cell}: a number, so nothing joins the queue.")
        else:
            text = tr("Opened {cell}: a zero, so its covered neighbors join the back of the queue.")
        headline = tr_count("{n} cell in the queue", "{n} cells in the queue", len(queue))
        text = text.format(cell=cell_name(cell or self._move.cell))
        accent(tiles, [cell], faces.CURRENT)
        return Frame(state, tiles, (Slide(headline, text),), self._move.time_ms, cell)


class SolverTimeline(ListedTimeline):
    """A step for each slide of each proof, on the board as it is before the solver acts on it."""

    step_ms = 900

    def __init__(self, board: MineBoard, job: Job = UNWATCHED) -> None:
        self.steps, self.play = autoplay(board, job=job), Playthrough(board)
        # Before each proof, and after the last: the slides shown and the moves made.
        self._slides = [0, *accumulate(step.length for step in self.steps)]
        self.moves_before, self.length = [0], self._slides[-1]
        for step in self.steps:
            job.check()
            for kind, cells in (Input.FLAG, step.flags), (Input.OPEN, step.opens):
                for cell in cells:
                    self.play.feed(Event(0, kind, cell))
            self.moves_before.append(len(self.play.moves))

    def label(self, step: int) -> str:
        return super().label(min(step + 1, self.length))

    def stay_ms(self, step: int) -> int:
        """Stays longer on a reason with a name, which takes reading."""
        return _READING_MS if step < self.length and self._made(step).name else self.step_ms

    def moves_made(self, step: int) -> int:
        return self.moves_before[self._index(step)]

    def move_shown(self, step: int) -> int | None:
        moves = range(self.moves_made(step), self.moves_made(min(step + 1, self.length)))
        return max(moves, key=lambda move: len(self.play.moves[move].spread), default=None)

    def title(self, step: int) -> Slide:
        made = self._made(step)
        if made.lost:
            return Slide(tr("Guess: hit a mine"), tone="bad")
        return Slide(tr("Guess"), tone="warn") if made.guess else Slide(made.name or _action(made))

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._ending()
        made, state = self._made(step), self.play.state_after(self.moves_made(step))
        title = self.title(step) if made.guess else Slide(_action(made))
        slide = made.slides(self.play.board.total)[step - self._slides[self._index(step)]]
        slide = replace(slide, headline=title.headline, tone=title.tone)
        return Frame(state, game_tiles(state), (slide,))

    def _index(self, step: int) -> int:
        return bisect_right(self._slides, step) - 1

    def _made(self, step: int) -> Step:
        return self.steps[self._index(step)]


def _action(step: Step) -> str:
    if step.opens:
        return tr_count("Open {n} safe cell", "Open {n} safe cells", len(step.opens))
    return tr_count("Flag {n} mine", "Flag {n} mines", len(step.flags))
