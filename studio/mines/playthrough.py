"""One game, fed by events: live from the player, or from a recording."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.board.grid import Cell
from studio.mines.board import MineBoard
from studio.mines.metrics import solved_three_bv, three_bv
from studio.mines.recording import Action, Click, Event, Input, Mouse, Recording
from studio.mines.rules import BLANK, NO_SPREAD, GameState, Outcome, Spread

_NEVER = np.int32(np.iinfo(np.int32).max)
_PACE_POINTS = 400

# The game's clock, and the 3BV that was solved by then.
Pace = Sequence[tuple[int, int]]


class Clicks(NamedTuple):
    """Wasted clicks count too."""

    left: int = 0
    right: int = 0
    chords: int = 0

    def after(self, click: Click) -> "Clicks":
        return Clicks(
            self.left + (click.action is Action.OPEN),
            self.right + (click.action is Action.FLAG) - click.absorbs_right,
            self.chords + (click.action is Action.CHORD),
        )


@dataclass(frozen=True)
class Score:
    outcome: Outcome
    time_ms: int
    clicks: Clicks
    # Both leave out what was open from the start.
    three_bv: int
    solved_three_bv: int
    # The clicks that changed nothing. None for a stored game, until they have been counted.
    wasted: int | None = None

    @property
    def speed(self) -> float | None:
        """3BV per second."""
        return 1000 * self.solved_three_bv / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        """3BV per click, which chording can raise above 1."""
        return self.solved_three_bv / sum(self.clicks) if any(self.clicks) else None


class Counted(NamedTuple):
    """One of the clicks that a score counts."""

    click: Click
    # The moves before it. A wasted click is no move.
    moves: int
    wasted: bool
    time_ms: int


@dataclass(frozen=True, eq=False)
class Move:
    """A click that changed the board."""

    action: Action
    cell: Cell
    # Which of the recording's events made it, and the game's clock by then.
    event: int
    time_ms: int
    clicks_before: Clicks
    # The cells that it opened directly; a chord has several.
    targets: tuple[Cell, ...]
    spread: Spread
    mark: int
    # As the click left it.
    mouse: Mouse


class Playthrough:
    """Keeps each move's changes rather than each state, so long games on big boards stay small."""

    def __init__(self, board: MineBoard, recording: Recording | None = None, job: Job = UNWATCHED):
        """Plays the recording, if any; `feed` goes on from its end."""
        recording = recording or Recording(())
        # Not its standing, which need not hold for what is played next.
        self._settings = Recording((), recording.question_marks, recording.left_chord)
        self.board, self.mouse = board, Mouse(recording.question_marks, recording.left_chord)
        self.state = GameState.begin(board)
        self.events: list[Event] = []
        self.moves: list[Move] = []
        self.clicks, self._made = Clicks(), list[Counted]()
        # The recorder's clock when the first cell was opened.
        self.started_ms: int | None = None
        self._given = solved_three_bv(board, self.state.opened)
        self._opened_at = np.where(self.state.opened, np.int32(0), _NEVER)
        self._marked: list[int] = []
        for event in recording.events:
            job.check()
            self.feed(event)

    @property
    def recording(self) -> Recording:
        return replace(self._settings, events=tuple(self.events))

    @property
    def under_way(self) -> bool:
        return self.started_ms is not None and not self.state.over

    def time_at(self, ms: int) -> int:
        """The game's clock when the recorder's reads `ms`."""
        if self.started_ms is None:
            return 0
        return max(0, (min(ms, self.events[-1].ms) if self.state.over else ms) - self.started_ms)

    def would_open(self, event: Event) -> list[Cell]:
        """Lists the cells that this event would open directly, so that mines can be laid first."""
        click = copy(self.mouse).feed(event, self.state)
        return self.state.would_open(click) if click else []

    def move_mines(self, board: MineBoard) -> None:
        """Goes on with a layout that fits all that is open, and so gives the same game so far."""
        self.board, self.state = board, replace(self.state, board=board)

    def feed(self, event: Event) -> Move | None:
        """Events after the end of the game are dropped."""
        if self.state.over:
            return None
        self.events.append(event)
        click = self.mouse.feed(event, self.state)
        if click is None:
            return None
        before, cell, flags = self.state, click.cell, click.action is Action.FLAG
        targets = before.would_open(click)
        state = before.mark(cell, self.mouse.question_marks) if flags else before.reveal(targets)
        if targets and self.started_ms is None:
            self.started_ms = event.ms
        clicks, time_ms = self.clicks, self.time_at(event.ms)
        self.state, self.clicks = state, clicks.after(click)
        self._made.append(Counted(click, len(self.moves), state is before, time_ms))
        if state is before:
            return None
        if flags:
            self._marked.append(len(self.moves))
        when = len(self.events) - 1, time_ms, clicks
        change = tuple(targets), state.spread, int(state.marks[cell])
        self.moves.append(Move(click.action, cell, *when, *change, replace(self.mouse)))
        self._opened_at.ravel()[state.spread] = len(self.moves)
        return self.moves[-1]

    def counted_clicks(self) -> list[Counted]:
        counted, idle_right = list[Counted](), 0
        for each in self._made:
            if each.click.absorbs_right:
                # The right press that changed nothing has turned out to be half of this chord.
                del counted[idle_right]
            elif each.wasted and each.click.action is Action.FLAG:
                idle_right = len(counted)
            counted.append(each)
        return counted

    def state_after(self, moves: int) -> GameState:
        if moves >= len(self.moves):
            return self.state
        opened = self._opened_at <= moves
        marks = np.zeros(self.board.shape, np.int8)
        for index in self._marked:
            if index < moves:
                marks[self.moves[index].cell] = self.moves[index].mark
        marks[opened] = BLANK
        spread = self.moves[moves - 1].spread if moves else NO_SPREAD
        return GameState(self.board, opened, marks, spread=spread)

    def moves_after(self, events: int) -> int:
        return bisect_left(self.moves, events, key=attrgetter("event"))

    def mouse_after(self, events: int) -> Mouse:
        """Goes on from the last move before then, so that it is quick anywhere in a long game."""
        if made := self.moves_after(events):
            mouse, fed = copy(self.moves[made - 1].mouse), self.moves[made - 1].event + 1
        else:
            mouse, fed = Mouse(self._settings.question_marks, self._settings.left_chord), 0
        state = self.state_after(made)
        for event in self.events[fed:events]:
            mouse.feed(event, state)
        return mouse

    def score(self) -> Score:
        """As of the last event."""
        time_ms = self.time_at(self.events[-1].ms) if self.events else 0
        solved = solved_three_bv(self.board, self.state.opened) - self._given
        work = three_bv(self.board) - self._given
        wasted = sum(self.clicks) - len(self.moves)
        return Score(self.state.outcome, time_ms, self.clicks, work, solved, wasted)

    def pace(self, job: Job = UNWATCHED) -> Pace:
        """Samples the solved 3BV after each move; in a very long game, after evenly spaced ones."""
        count, score, points = len(self.moves), self.score(), [(0, 0)]
        for made in np.linspace(1, count, min(count, _PACE_POINTS)).round().astype(int).tolist():
            job.check()
            solved = solved_three_bv(self.board, self.state_after(made).opened)
            points.append((self.moves[made - 1].time_ms, solved - self._given))
        return [*points, (score.time_ms, score.solved_three_bv)]

    def before(self, move: int) -> "Playthrough":
        """A new game, as this one stood just before a move (from 0), with no button left held."""
        undone, earlier = self.moves[move], Playthrough(self.board, self._settings)
        earlier.events, earlier.moves = self.events[: undone.event], self.moves[:move]
        earlier.state, earlier.clicks = self.state_after(move), undone.clicks_before
        earlier._made = self._made[: bisect_right(self._made, move, key=attrgetter("moves")) - 1]
        earlier._marked = [index for index in self._marked if index < move]
        earlier._opened_at = np.where(self._opened_at <= move, self._opened_at, _NEVER)
        if len(earlier._marked) < move:
            earlier.started_ms = self.started_ms
        earlier.mouse = self.mouse_after(undone.event)
        if earlier.events:
            earlier.feed(Event(earlier.events[-1].ms, Input.CANCEL, None))
        return earlier
