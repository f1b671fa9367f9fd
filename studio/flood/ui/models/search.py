"""The search that the user asked for, and the replay of what it finds."""

import math
from dataclasses import replace

from studio.flood.board import Moves
from studio.flood.coach import solve_on
from studio.flood.kind import FLOOD
from studio.flood.solution import SearchProgress, Solution
from studio.flood.ui.models.par import flood_puzzle, flood_result
from studio.flood.ui.scene import MoveTimeline
from studio.ui.models.document import Document, Session
from studio.ui.models.par import ParSearch
from studio.ui.models.replay import Replay


class SearchSession(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.board = flood_puzzle(document).board
        self.replay = Replay(self, MoveTimeline(self.board))
        self.started = False
        # The player's moves that the search goes on from. Every count here includes them.
        self.played: Moves = ()
        self.best: Solution | None = None
        self.worker = self.task(self._finish, self._take_progress, shows_error=True)
        document.result_changed.connect(self._follow_result)

    @property
    def trying(self) -> SearchProgress | None:
        """What is being tried, unless the user is replaying the best so far."""
        progress: SearchProgress | None = self.worker.progress
        return progress if self.worker.busy and not self._replaying else None

    @property
    def _replaying(self) -> bool:
        return self.replay.playing or self.replay.step != len(self.played)

    def start(self, played: Moves = ()) -> None:
        """Goes on from all that is known, until par is proven or the user stops it."""
        self.document.session(ParSearch).give_way(for_good=not played)
        self.worker.clear()
        puzzle, earlier = flood_puzzle(self.document), flood_result(self.document)
        known = [game for game in (earlier, self.best if played == self.played else None) if game]
        self.started, self.played, self.best = True, played, None
        self.replay.load(MoveTimeline(self.board, played), len(played))
        if played:
            state = self.board.after(played)
            self.worker.start(lambda job: solve_on(state, known, job, math.inf))
        elif earlier is not None and earlier.optimal:
            self._finish(earlier)
            self.changed.emit()
        else:
            self.worker.start(
                lambda job: FLOOD.solve(puzzle, earlier, job=job, time_limit=math.inf)
            )

    def _take_progress(self, progress: SearchProgress) -> None:
        self._take(progress.best)
        if not self._replaying:
            self._load_best()

    def _follow_result(self) -> None:
        """Takes over the result of another search, which may have gone farther."""
        if self.best is not None and not self.played and not self.worker.busy:
            self.best = flood_result(self.document)
            self._load_best()
            self.changed.emit()

    def _finish(self, result: Solution) -> None:
        self._take(result)
        self._load_best()
        if not self._replaying:
            self.replay.play()

    def _take(self, result: Solution) -> None:
        if not self.played:
            self.document.record(result)
            self.best = flood_result(self.document)
            return
        made = len(self.played)
        self.best = replace(
            result,
            moves=self.played + result.moves,
            lower_bound=made + result.lower_bound,
            limits=tuple(replace(tried, limit=made + tried.limit) for tried in result.limits),
        )

    def _load_best(self) -> None:
        if self.best is not None and self.best.moves != self.replay.timeline.moves:
            self.replay.load(MoveTimeline(self.board, self.best.moves), len(self.played))
