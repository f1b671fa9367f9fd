"""Minesweeper's timelines: a game by click or by time, one opening, and the solver's logic."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.grid import Cell, cell_name
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.mines.coach import Review
from studio.mines.faces import Tiles, accent, game_tiles
from studio.mines.logic import Judgment, Step, autoplay
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Action, Event, Input
from studio.mines.rules import BLANK, FLAG, QUESTION, GameState, Outcome
from studio.mines.slides import Slide, Tone
from studio.mines.ui.painting.scene import MineScene
from studio.ui.painting.scene import Look, Timeline

_TICK_MS, _MOST_TICKS, _READING_MS = 40, 1_000_000, 4000


@dataclass(frozen=True, eq=False)
class Frame:
    """What one step of a timeline shows and says."""

    state: GameState
    tiles: Tiles
    headline: str
    text: str = ""
    tone: Tone = ""
    time_ms: int = 0
    # The cell to keep in view.
    focus: Cell | None = None
    # A reason with marks of its own, which takes the place of the words.
    slides: tuple[Slide, ...] = ()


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

    def _ending(self, time_ms: int) -> Frame:
        state = self.play.state
        endings: dict[Outcome, tuple[str, Tone]] = {
            Outcome.WON: (tr("Cleared"), "good"),
            Outcome.LOST: (tr("Hit a mine"), "bad"),
            Outcome.PLAYING: (tr("Unfinished"), ""),
        }
        headline, tone = endings[state.outcome]
        return Frame(state, game_tiles(state), headline, "", tone, time_ms)


class ListedTimeline(MineTimeline):
    """Has a title for each of `length` steps, from the first on."""

    first_step = 0

    def title(self, step: int) -> tuple[str, Tone]:
        raise NotImplementedError


class ClickTimeline(ListedTimeline):
    """Each step shows the board as the player saw it, with the coming click marked."""

    def __init__(self, play: Playthrough) -> None:
        self.play, self.length = play, len(play.moves)
        self.review: Review = ()

    def label(self, step: int) -> str:
        return click_label(step + 1, self.length)

    def move_shown(self, step: int) -> int | None:
        return step if step < self.length else None

    def judgment(self, step: int) -> Judgment | None:
        return self.review[step] if step < len(self.review) else None

    def title(self, step: int) -> tuple[str, Tone]:
        move = self.play.moves[step]
        if judgment := self.judgment(step):
            return judgment.slides[0].headline, judgment.slides[0].tone
        if move.action is not Action.FLAG:
            return tr("First click") if step < len(self.review) else tr("Checking…"), ""
        if move.mark == FLAG and not self.play.board.mines[move.cell]:
            return tr("Wrong flag"), ""
        names = {FLAG: tr("Flag"), QUESTION: tr("Question mark"), BLANK: tr("Mark removed")}
        return names[move.mark], ""

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._ending(self.play.score().time_ms)
        state, move = self.play.state_after(step), self.play.moves[step]
        judgment = self.judgment(step)
        tiles = game_tiles(state, move.targets if move.action is Action.CHORD else ())
        text = {
            Action.OPEN: tr("Opens {cell}."),
            Action.FLAG: tr("Marks {cell}."),
            Action.CHORD: tr("Opens around {cell}."),
        }[move.action].format(cell=cell_name(move.cell))
        slides = judgment.slides if judgment and judgment.slides[0].text else ()
        if not (slides and move.cell in slides[0].notes):
            accent(tiles, [move.cell], faces.CURRENT)
        headline, tone = self.title(step)
        return Frame(state, tiles, headline, text, tone, move.time_ms, move.cell, slides)


class TimedTimeline(MineTimeline):
    """The game as it looked, pointer and pressed cells included, in ticks of its clock."""

    def __init__(self, play: Playthrough) -> None:
        self.play = play
        self._time_ms = play.score().time_ms
        self.step_ms = max(_TICK_MS, self._time_ms // _MOST_TICKS)
        # Step 0 is the moment before the first cell opens.
        self.length = -(-self._time_ms // self.step_ms) + 1
        self._times = [event.ms - (play.started_ms or 0) for event in play.events]
        self._move_events = [move.event for move in play.moves]

    def label(self, step: int) -> str:
        now, end = max(self._clock(step), 0) / 1000, self._time_ms / 1000
        return tr("{now:.1f} of {end:.1f} s").format(now=now, end=end)

    def moves_made(self, step: int) -> int:
        return bisect_right(self._move_events, self._events_fed(step) - 1)

    def step_before(self, move: int) -> int:
        if move >= len(self.play.moves):
            return self.length
        return -(-self.play.moves[move].time_ms // self.step_ms)

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._ending(self._time_ms)
        state = self.play.state_after(self.moves_made(step))
        mouse = self.play.mouse_after(self._events_fed(step))
        tiles = accent(game_tiles(state, mouse.pressed(state)), [mouse.cell], faces.CURRENT)
        text = tr("The square follows the player's pointer.")
        return Frame(state, tiles, tr("Real time"), text, "", max(self._clock(step), 0), mouse.cell)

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
        self._before = play.state_after(move)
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
        return [divmod(index, board.cols) for index in waiting.tolist()]

    def frame(self, step: int) -> Frame:
        board, done, queue = self.play.board, self._move.spread[:step], self.queue(step)
        opened, marks = self._before.opened.copy(), self._before.marks.copy()
        opened.ravel()[done], marks.ravel()[done] = True, BLANK
        state = replace(self._before, opened=opened, marks=marks)
        tiles = game_tiles(state)
        for waiting in queue:
            tiles[waiting] = faces.QUEUED
        accent(tiles, queue[:1], faces.CLUE)
        cell = divmod(int(done[-1]), board.cols) if step else None
        if cell is None:
            text = tr("The click joins the queue. Dotted cells wait, and the ringed one is next.")
        elif board.counts[cell]:
            text = tr("Opened {cell}: a number, so nothing joins the queue.")
        else:
            text = tr("Opened {cell}: a zero, so its covered neighbors join the back of the queue.")
        headline = tr_count("{n} cell in the queue", "{n} cells in the queue", len(queue))
        text = text.format(cell=cell_name(cell or self._move.cell))
        accent(tiles, [cell], faces.CURRENT)
        return Frame(state, tiles, headline, text, time_ms=self._move.time_ms, focus=cell)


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

    def title(self, step: int) -> tuple[str, Tone]:
        made = self._made(step)
        if made.guess:
            return (tr("Guess: hit a mine"), "bad") if made.lost else (tr("Guess"), "warn")
        return made.name or _action(made), ""

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._ending(0)
        made, state = self._made(step), self.play.state_after(self.moves_made(step))
        headline, tone = self.title(step) if made.guess else (_action(made), "")
        slide = made.slides(self.play.board.total)[step - self._slides[self._index(step)]]
        slides = (replace(slide, headline=headline, tone=tone),)
        return Frame(state, game_tiles(state), headline, slide.text, tone, 0, slide.focus, slides)

    def _index(self, step: int) -> int:
        return bisect_right(self._slides, step) - 1

    def _made(self, step: int) -> Step:
        return self.steps[self._index(step)]


def _action(step: Step) -> str:
    if step.opens:
        return tr_count("Open {n} safe cell", "Open {n} safe cells", len(step.opens))
    return tr_count("Flag {n} mine", "Flag {n} mines", len(step.flags))
