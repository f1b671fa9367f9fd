"""The boards that games are dealt on, and the log of those games in SQLite."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from studio.base.database import Row, Table, is_count
from studio.base.jobs import UNWATCHED, Job
from studio.base.records import Log, is_time, utc_text
from studio.base.text import tr, tr_count, tr_later
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import MAX_SIDE
from studio.board.kind import KINDS, kind_named
from studio.board.tilings import TILINGS
from studio.flood.board import MAX_COLORS, FloodPuzzle, blank_puzzle
from studio.flood.design.palette import with_palette
from studio.flood.kind import FLOOD, FloodKind
from studio.flood.rules import Solution

# The named sizes are proven far sooner.
_SEARCH_SECONDS = 4.0
FILE_NAME = "flood.sqlite"
_FLAGS = "daily", "finished", "won", "helped", "undone"
_SOUND: dict[str, Callable[[Any], bool]] = {
    "seed": lambda value: isinstance(value, str),
    "played": is_time,
    "tiling": lambda value: value is None or value in TILINGS,
    "game": lambda value: value is None or value in KINDS,
    **dict.fromkeys(_FLAGS, lambda value: value in (0, 1)),
    **dict.fromkeys(("best", "par"), lambda value: value is None or is_count(value)),
}
_MIGRATIONS = [
    [
        """CREATE TABLE games (
            rows INTEGER, cols INTEGER, colors INTEGER, daily INTEGER, seed TEXT,
            slack INTEGER, best INTEGER, par INTEGER, played REAL, time_ms INTEGER,
            moves INTEGER, clicks INTEGER, finished INTEGER, won INTEGER,
            helped INTEGER, undone INTEGER, PRIMARY KEY (rows, cols, colors, daily, seed))"""
    ],
    ["ALTER TABLE games ADD COLUMN tiling TEXT", "ALTER TABLE games ADD COLUMN game TEXT"],
]
# What the first version's games stand for, which have neither column.
_OLD = {"tiling": SQUARES.name, "game": FLOOD.name}


class Preset(NamedTuple):
    """The games that compete for one record."""

    rows: int
    cols: int
    colors: int
    daily: bool = False
    tiling: str = SQUARES.name
    game: str = FLOOD.name

    @property
    def kind(self) -> FloodKind:
        return cast(FloodKind, kind_named(self.game))

    @property
    def name(self) -> str:
        return tr(named_presets(self.kind, TILINGS[self.tiling]).get(self, "")) or self.size

    @property
    def size(self) -> str:
        return tr_count(
            "{rows} × {cols}, {n} color",
            "{rows} × {cols}, {n} colors",
            self.colors,
            rows=self.rows,
            cols=self.cols,
        )

    @property
    def dealable(self) -> bool:
        if self.tiling not in TILINGS or self.game not in KINDS:
            return False
        if not isinstance(self.kind, FloodKind):
            return False
        if self.daily:
            return self == daily_preset(self.kind)
        fits = 2 <= self.rows <= MAX_SIDE and 2 <= self.cols <= MAX_SIDE
        return fits and 2 <= self.colors <= MAX_COLORS

    def on(self, tiling: Tiling) -> "Preset":
        """Finds the preset with about as many cells and the same proportions on another tiling."""
        old, new = TILINGS[self.tiling].pitch, tiling.pitch
        wider = math.sqrt(old[0] / old[1] * new[1] / new[0])
        rows, cols = np.rint([self.rows / wider, self.cols * wider]).clip(2, MAX_SIDE)
        return Preset(int(rows), int(cols), self.colors, False, tiling.name, self.game)


def daily_preset(kind: FloodKind) -> Preset:
    return Preset(*kind.daily, daily=True, game=kind.name)


def named_presets(kind: FloodKind, tiling: Tiling) -> dict[Preset, str]:
    """Lists a tiling's sizes and the board of the day, with names that are not yet translated."""
    sizes = {Preset(*size, game=kind.name).on(tiling): name for size, name in kind.presets.items()}
    return sizes | {daily_preset(kind): tr_later("Board of the day")}


class Deal(NamedTuple):
    preset: Preset
    seed: str

    @classmethod
    def new(cls, preset: Preset) -> "Deal":
        fresh = np.random.default_rng().bytes(16).hex()
        return cls(preset, date.today().isoformat() if preset.daily else fresh)

    def puzzle(self) -> FloodPuzzle:
        rows, cols, colors, _, tiling, _ = preset = self.preset
        blank = blank_puzzle(rows, cols, colors, TILINGS[tiling]).board
        cells = preset.kind.dealt_cells(blank.geometry, colors, self.seed)
        return preset.kind.adopt(FloodPuzzle(with_palette(blank.with_cells(cells))))

    def measure(self, job: Job = UNWATCHED) -> Solution:
        """Solves the board, for its move limit. The day's is proven, however slow the machine."""
        seconds = math.inf if self.preset.daily else _SEARCH_SECONDS
        return self.puzzle().board.after().solve_for(job, time_limit=seconds)


def _flaws(row: Row) -> list[str]:
    return [name for name, value in row.items() if not _SOUND.get(name, is_count)(value)]


_GAMES = Table("games", ("rows", "cols", "colors", "daily", "seed"), _MIGRATIONS, _flaws)


@dataclass(frozen=True, slots=True)
class Entry:
    """A game up to its first ending. One that was given up is not finished."""

    deal: Deal
    slack: int
    # The shortest solution that the deal's search found; None until that search has ended.
    best: int | None = None
    par: int | None = None
    # When the last move was made, in seconds since 1970.
    played: float = 0
    time_ms: int = 0
    moves: int = 0
    # The moves that were taken back count here too.
    clicks: int = 0
    finished: bool = False
    won: bool = False
    helped: bool = False
    undone: bool = False
    counted: ClassVar[bool] = True

    @property
    def limit(self) -> int | None:
        return None if self.best is None else self.best + self.slack

    @property
    def aided(self) -> bool:
        return self.helped or self.undone

    @property
    def over_par(self) -> int | None:
        return self.moves - self.par if self.won and self.par is not None else None

    cost = over_par


class GameLog(Log[Entry, Preset]):
    """With no preset, the history is that of all."""

    table, columns = _GAMES, _GAMES.columns

    def __init__(self, path: Path, read_only: bool = False) -> None:
        super().__init__(path, read_only)
        # The game on each of this copy's tabs, by the tab's key.
        self.in_play: dict[str, Deal] = {}

    def save(self, entry: Entry) -> None:
        row = asdict(entry)
        preset, seed = row.pop("deal")
        self.database.put(row | preset._asdict() | {"seed": seed})

    def entry(self, deal: Deal) -> Entry | None:
        return next(iter(self._select(_GAMES.by_key, [*deal.preset[:4], deal.seed])), None)

    def presets(self) -> list[Preset]:
        return [_preset(row) for row in self.database.distinct(Preset._fields)]

    def exported(self, job: Job = UNWATCHED) -> list[dict[str, object]]:
        return [_fields(entry) for entry in self.history(job=job)]

    def _entry(self, row: Row) -> Entry:
        figures = {name: row[name] for name in self.columns if name not in (*_GAMES.key, *_OLD)}
        figures |= {name: bool(row[name]) for name in _FLAGS if name in figures}
        return Entry(Deal(_preset(row), row["seed"]), **figures)

    def _condition(self, category: Preset | None) -> tuple[str, Sequence[object]]:
        where = (
            "(rows, cols, colors, daily, ifnull(tiling, ?), ifnull(game, ?)) = (?, ?, ?, ?, ?, ?)"
        )
        return (where, [*_OLD.values(), *category]) if category else ("1", ())

    def _is_in_play(self, entry: Entry) -> bool:
        # Copied, since the window's thread may change it.
        return entry.deal in list(self.in_play.values())


def _preset(row: Row) -> Preset:
    tiling, game = (row[name] or old for name, old in _OLD.items())
    return Preset(row["rows"], row["cols"], row["colors"], bool(row["daily"]), tiling, game)


def _fields(entry: Entry) -> dict[str, object]:
    rows, cols, colors, daily, tiling, game = entry.deal.preset
    return {
        "game": game,
        "played": utc_text(entry.played),
        "rows": rows,
        "cols": cols,
        "deal": "daily" if daily else "random",
        "ranked": not entry.aided,
        "won": entry.won,
        "finished": entry.finished,
        "seconds": entry.time_ms / 1000,
        "clicks": entry.clicks,
        "par": entry.par,
        "colors": colors,
        "moves": entry.moves,
        "limit": entry.limit,
        "counted": entry.counted,
        "tiling": tiling,
    }
