"""What Replay can show of a board."""

from enum import StrEnum
from typing import NamedTuple

from studio.common.jobs import Job
from studio.mines.board import MineBoard
from studio.mines.mouse import Click
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Recording
from studio.render.mines_par_timelines import FewestTimeline, HindsightTimeline
from studio.render.mines_timelines import ClickTimeline, ListedTimeline, SolverTimeline


class Source(StrEnum):
    """The variants of Replay mode."""

    GAME = "game"
    FILE = "file"
    SOLVER = "solver"
    FEWEST = "fewest"


SOLUTIONS = Source.SOLVER, Source.FEWEST


class Subject(NamedTuple):
    """What a listed timeline is made from."""

    board: MineBoard
    # A game, the fewest clicks, or None for the solver's play by logic.
    moves: Recording | tuple[Click, ...] | None
    hindsight: bool

    def load(self, job: Job) -> ListedTimeline:
        if self.moves is None:
            return SolverTimeline(self.board, job)
        if isinstance(self.moves, tuple):
            return FewestTimeline(self.board, self.moves, job)
        play = Playthrough(self.board, self.moves, job)
        return HindsightTimeline(play, job) if self.hindsight else ClickTimeline(play)
