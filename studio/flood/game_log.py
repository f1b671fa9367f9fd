"""Every dealt game of either kind of Flood-it that was begun, in SQLite."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from studio.base.database import Row, Table, is_count
from studio.base.jobs import UNWATCHED, Job
from studio.base.records import Log, is_time, utc_text
from studio.board.geometry import SQUARES
from studio.board.kind import KINDS
from studio.board.tilings import TILINGS
from studio.flood.dealing import Deal, Preset
from studio.flood.kind import FLOOD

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

    @property
    def limit(self) -> int | None:
        return None if self.best is None else self.best + self.slack

    @property
    def aided(self) -> bool:
        return self.helped or self.undone

    @property
    def counted(self) -> bool:
        return True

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
