"""A tab that deals one game of Flood-it after another."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal

from studio.base.records import Records
from studio.base.text import tr, tr_later
from studio.board.puzzle import PackDetails
from studio.flood.board import FloodPuzzle
from studio.flood.dealing import CLASSIC, Deal, Preset
from studio.flood.game_log import FILE_NAME, Entry, GameLog
from studio.flood.solution import Solution
from studio.ui.models.document import Document, Mode
from studio.ui.models.profile import Profile
from studio.ui.models.series import Series, store_preset
from studio.ui.models.settings import Setting, Settings
from studio.ui.task import Task

# Rows, columns and colors.
LEVEL = Setting("flood/level", "14 14 6")
CUSTOM_LEVEL = Setting("flood/custom-level", "20 20 6")
# The moves that a limit allows beyond the best solution.
SLACK = Setting("flood/slack", 5, choices=tuple((n, "") for n in (0, 1, 2, 3, 4, 5, 8, 12, 20)))


def stored_preset(settings: Settings, setting: Setting[str]) -> Preset:
    with suppress(ValueError):
        rows, cols, colors = map(int, settings.get(setting).split())
        if (preset := Preset(rows, cols, colors)).dealable:
            return preset
    return CLASSIC


def statistics_of(profile: Profile) -> GameLog:
    return profile.store(FILE_NAME, GameLog)


def new_series(profile: Profile, preset: Preset | None = None) -> Document:
    deal = Deal.new(preset or stored_preset(profile.settings, LEVEL))
    puzzles = [FloodPuzzle(deal.board())]
    document = Document(profile, puzzles, PackDetails(tr("Flood-it")), Mode.PLAY)
    FloodSeries(document, deal)
    return document


class FloodSeries(Series):
    title = tr_later("Flood-it")
    counted = Signal()

    def __init__(self, document: Document, deal: Deal, left: Deal | None = None) -> None:
        super().__init__(document)
        self.deal = deal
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
        """Values that are damaged, or about another board, leave the board the user's own."""
        deal, board = _read_deal(stored.get("flood-it")), document.puzzle.board
        if deal and isinstance(document.puzzle, FloodPuzzle) and deal.board().plays_like(board):
            cls(document, deal, _read_deal(stored.get("flood-it-left")))

    def stored(self) -> dict[str, Any]:
        deals = {"flood-it": self.deal, "flood-it-left": self.left}
        return {name: [*deal.preset, deal.seed] for name, deal in deals.items() if deal}

    def prepare(self) -> None:
        """Searches the board that a new game will get."""
        preset = self._next_preset
        deal = Deal.new(preset)
        self._ahead.ensure(preset, lambda job: (deal, deal.measure(job)))

    @property
    def records(self) -> Records[Entry]:
        return self._counter.value or Records.of([])

    def count_records(self) -> None:
        """In the background, as thousands of games would hold up a deal."""
        log, preset = self.log, self.deal.preset
        self._counter.start(lambda job: Records.of(log.history(preset)), keep_value=True)

    def new_game(self, preset: Preset | None = None) -> None:
        """It never waits: a board that was not prepared gets its limit while it is played."""
        preset = preset or self._next_preset
        if not preset.daily:
            store_preset(self.document.profile.settings, LEVEL, preset[:3])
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
        return stored_preset(settings, LEVEL) if preset.daily else preset

    def _enter(self, deal: Deal, measured: Solution | None = None) -> None:
        document, entry = self.document, self.log.entry(self.deal)
        if entry is not None and not entry.finished and deal != self.deal:
            self.left = self.deal
        elif self.left == deal:
            self.left = None
        document.close_sessions()
        self.deal, self.measured = deal, measured
        self.log.in_play[document.key] = deal
        self.put(FloodPuzzle(deal.board()))
        document.level.result = measured
        document.page_changed.emit()


def _read_deal(stored: Any) -> Deal | None:
    match stored:
        case [int(rows), int(cols), int(colors), bool(daily), str(seed)] if seed.isascii():
            preset = Preset(rows, cols, colors, daily)
            return Deal(preset, seed) if preset.dealable else None
    return None
