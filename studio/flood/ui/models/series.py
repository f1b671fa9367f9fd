"""A tab that deals one game of Flood-it after another, and keeps them in the log."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from PySide6.QtCore import Signal

from studio.base.records import Records
from studio.base.text import tr
from studio.board.geometry import SQUARES
from studio.board.kind import kind_named
from studio.board.puzzle import PackDetails
from studio.board.tilings import TILINGS
from studio.flood.dealing import FILE_NAME, Deal, Entry, GameLog, Preset, daily_preset
from studio.flood.kind import FLOOD, FloodKind
from studio.flood.rules import Solution
from studio.flood.ui.models.game import Game
from studio.ui.models.document import Document, Mode
from studio.ui.models.par import ParSearch
from studio.ui.models.profile import Profile
from studio.ui.models.session import Series, Session, store_preset
from studio.ui.models.settings import Setting, Settings
from studio.ui.task import Task

SLACKS = 0, 1, 2, 3, 4, 5, 8, 12, 20
# A longer time between two moves was a break.
_LONGEST_THOUGHT_S = 60


def level_setting(game: str, custom: bool = False) -> Setting[str]:
    """Holds rows, columns and colors: of the last game, or of the last custom one."""
    return Setting(f"{game}/custom-level", "20 20 6") if custom else Setting(f"{game}/level", "")


def slack_setting(kind: FloodKind) -> Setting[int]:
    """Holds the moves that a limit allows beyond the best solution."""
    return Setting(f"{kind.name}/slack", kind.slack, choices=tuple((n, "") for n in SLACKS))


def tiling_setting(game: str) -> Setting[str]:
    return Setting(f"{game}/tiling", SQUARES.name, choices=tuple((name, "") for name in TILINGS))


def stored_preset(settings: Settings, game: str, custom: bool = False) -> Preset:
    tiling = settings.get(tiling_setting(game))
    with suppress(ValueError):
        rows, cols, colors = map(int, settings.get(level_setting(game, custom)).split())
        if (preset := Preset(rows, cols, colors, False, tiling, game)).dealable:
            return preset
    return Preset(*cast(FloodKind, kind_named(game)).usual, game=game).on(TILINGS[tiling])


def statistics_of(profile: Profile) -> GameLog:
    return profile.store(FILE_NAME, GameLog)


def new_series(profile: Profile, game: str = FLOOD.name, daily: bool = False) -> Document:
    preset = stored_preset(profile.settings, game)
    deal = Deal.new(daily_preset(preset.kind) if daily else preset)
    document = Document(profile, [deal.puzzle()], PackDetails(tr(preset.kind.label)), Mode.PLAY)
    FloodSeries(document, deal)
    return document


class FloodSeries(Series):
    counted = Signal()

    def __init__(self, document: Document, deal: Deal, left: Deal | None = None) -> None:
        super().__init__(document)
        self.deal, self.title = deal, deal.preset.kind.label
        # The last game that was left under way, to which the player can go back.
        self.left = left
        # What the search for this deal found, if it ran ahead.
        self.measured: Solution | None = None
        self._ahead: Task[tuple[Deal, Solution]] = Task(self)
        self._counter: Task[Records[Entry]] = Task(self, lambda records: self.counted.emit())
        self.log = log = statistics_of(document.profile)
        log.in_play[key := document.key] = deal
        self.destroyed.connect(lambda: log.in_play.pop(key, None))

    @classmethod
    def restore(cls, document: Document, stored: dict[str, Any]) -> None:
        """Resumes a stored series, unless its values are damaged or about another board."""
        deal, board = _read_deal(stored.get("flood-it")), document.puzzle.board
        if deal and deal.puzzle().board.plays_like(board):
            cls(document, deal, _read_deal(stored.get("flood-it-left")))

    def stored(self) -> dict[str, Any]:
        deals = {"flood-it": self.deal, "flood-it-left": self.left}
        return {
            name: [*deal.preset[:4], deal.seed, *deal.preset[4:]]
            for name, deal in deals.items()
            if deal
        }

    def prepare(self) -> None:
        """Searches the board that a new game will get."""
        preset = self._next_preset
        deal = Deal.new(preset)
        self._ahead.ensure(preset, lambda job: (deal, deal.measure(job)))

    @property
    def records(self) -> Records[Entry]:
        return self._counter.value or Records.of([])

    def count_records(self) -> None:
        """Counts the records in the background, as thousands of games would hold up a deal."""
        log, preset = self.log, self.deal.preset
        self._counter.start(lambda job: Records.of(log.history(preset)), keep_value=True)

    def new_game(self, preset: Preset | None = None) -> None:
        """Deals at once. A board that was not prepared gets its limit while it is played."""
        preset = preset or self._next_preset
        if not preset.daily:
            settings = self.document.profile.settings
            store_preset(settings, level_setting(preset.game), preset[:3])
            settings.set(tiling_setting(preset.game), preset.tiling)
        ahead = self._ahead.value
        self._ahead.clear()
        if ahead and ahead[0].preset == preset:
            self._enter(*ahead)
        else:
            self._enter(Deal.new(preset))

    def go_back(self) -> None:
        if self.left is not None:
            self._enter(self.left)

    @property
    def _next_preset(self) -> Preset:
        """A day has only one board."""
        settings, preset = self.document.profile.settings, self.deal.preset
        return stored_preset(settings, preset.game) if preset.daily else preset

    def _enter(self, deal: Deal, measured: Solution | None = None) -> None:
        document, entry = self.document, self.log.entry(self.deal)
        if entry is not None and not entry.finished and deal != self.deal:
            self.left = self.deal
        elif self.left == deal:
            self.left = None
        document.close_sessions()
        self.deal, self.measured = deal, measured
        self.log.in_play[document.key] = deal
        self.put(deal.puzzle())
        document.level.result = measured
        document.page_changed.emit()


def _read_deal(stored: Any) -> Deal | None:
    match stored:
        case [int(rows), int(cols), int(colors), bool(daily), str(seed), *more] if seed.isascii():
            preset = Preset(rows, cols, colors, daily, *map(str, more[:2]))
            return Deal(preset, seed) if preset.dealable else None
    return None


class GameKeeper(Session):
    """Gives a dealt game its limit, and keeps it in the log."""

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
            document.session(ParSearch).give_way(for_good=True)

    def follow(self) -> None:
        if FloodSeries.of(self.document) is None:
            return
        game, result = self._game, self.document.level.result
        # Another tab may be playing the board of the day too.
        stored = self._log.entry(self.entry.deal)
        slack = self.document.profile.settings.get(slack_setting(self.entry.deal.preset.kind))
        entry = stored or replace(self.entry, slack=slack)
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
