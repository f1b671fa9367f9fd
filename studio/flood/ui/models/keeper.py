"""Gives a dealt game its limit, and keeps it in the log."""

import time
from dataclasses import replace

from studio.flood.game_log import Entry
from studio.flood.solution import Solution
from studio.flood.ui.models.game import Game
from studio.flood.ui.models.par import LivePar
from studio.flood.ui.models.series import SLACK, FloodSeries
from studio.ui.models.document import Document, Session

# A longer time between two moves was a break.
_LONGEST_THOUGHT_S = 60


class GameKeeper(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        series = FloodSeries.of(document)
        assert series is not None
        self._series, self._log, self._game = series, series.log, document.session(Game)
        self._best = None if series.measured is None else len(series.measured.moves)
        self._played = self._game.played
        self.entry = Entry(series.deal, 0)
        self._measuring = self.task(self._take_measure)
        self._game.changed.connect(self.follow)
        self._game.help_noted.connect(self.follow)
        document.result_changed.connect(self.follow)
        series.count_records()
        self.follow()
        if self.entry.best is None:
            self._measuring.start(series.deal.measure)
        if self._measuring.busy or series.measured:
            document.session(LivePar).give_way(for_good=True)

    def follow(self) -> None:
        if FloodSeries.of(self.document) is None:
            return
        game, result = self._game, self.document.level.result
        # Another tab may be playing the board of the day too.
        stored = self._log.entry(self.entry.deal)
        entry = stored or replace(self.entry, slack=self.document.profile.settings.get(SLACK))
        # An ending holds, unless it came before the limit was known.
        decided = entry.finished and entry.best is not None
        if result is not None and result.optimal:
            entry = replace(entry, par=len(result.moves))
        if entry.best is None:
            entry = replace(entry, best=entry.par or self._best)
        if game.limit != entry.limit:
            # That is a change of the game, which leads here again.
            game.set_limit(entry.limit)
            return
        if not decided:
            entry = self._played_on(entry)
        self.entry, self._played = entry, game.played
        if entry != stored and (stored or game.played):
            self._log.save(entry)
            if entry.finished or (stored and stored.finished):
                self._series.left = None
                self._series.count_records()
                self.document.touched.emit()
        if entry.best is not None:
            self._series.prepare()
        self.changed.emit()

    def _played_on(self, entry: Entry) -> Entry:
        game, now = self._game, time.time()
        if game.played > self._played or not entry.clicks:
            thought = min(max(now - entry.played, 0), _LONGEST_THOUGHT_S) if entry.clicks else 0
            clicks = max(entry.clicks + game.played - self._played, game.played)
            time_ms = entry.time_ms + round(1000 * thought)
            entry = replace(entry, played=now, time_ms=time_ms, clicks=clicks)
        return replace(
            entry,
            moves=game.played,
            finished=game.over,
            won=game.won,
            helped=entry.helped or (game.helped and not entry.finished),
            undone=entry.undone or game.played < self._played,
        )

    def _take_measure(self, best: Solution) -> None:
        self._best = len(best.moves)
        self.document.record(best)
