"""Every game that was played, with its recording, in SQLite."""

import json
import logging
import time
import uuid
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import IntFlag
from functools import lru_cache
from heapq import merge
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

from studio.base.database import Row
from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.records import Log, utc_text
from studio.board.geometry import SQUARES
from studio.board.tilings import TILINGS
from studio.mines.board import MineBoard
from studio.mines.game_table import GAMES, layout_key, pack, unpack
from studio.mines.playthrough import Clicks, Playthrough, Score
from studio.mines.presets import Category, Deal, Preset
from studio.mines.recording import STUDIO, Credit, Recording, Standing
from studio.mines.rules import Outcome

FILE_NAME = "minesweeper.sqlite"
_TARGETS = "zini", "fewest", "fewest_bound"
_CATEGORY = "rows", "cols", "mines", "deal", "tiling"
_CLICKS = "left_clicks", "right_clicks", "chords"
_SCORE = "outcome", "time_ms", "three_bv", "solved_three_bv", "wasted"
_ENTRY = "id", "played", "aids", "resumable", "imported", *_CATEGORY, *_CLICKS, *_SCORE, *_TARGETS
_IN_CATEGORY = "(rows, cols, mines, deal) = (?, ?, ?, ?) AND tiling IS ?"
# Each dealt board counts once, by the first game on it: every later one began on a known board. A
# game with a chosen 3BV or one dealt for the solver never counts. Earlier releases noted the
# solver's deal only as a game that was seen and took no time. The numbers are those of `Aid`.
_COUNTED = """(deal IS NOT NULL AND (aids = 0 OR aids < 8
    AND (aids, time_ms, outcome) != (4, 0, 'playing')
    AND NOT EXISTS (SELECT 1 FROM games AS other WHERE other.layout = games.layout AND (
        other.aids NOT BETWEEN 1 AND 7
        OR (other.played, other.rowid) < (games.played, games.rowid)))))"""
_SEARCH_S = 1.2
# Some replay formats round a time to this.
_SAME_MS = 10
# An export works out what so many of the latest games lack, which takes some seconds.
_MOST_WORKED_OUT = 300
# What a recording that passes its checksum, but that the studio did not write, can raise.
_UNREADABLE = (ValueError, TypeError, LookupError, zlib.error)


class Aid(IntFlag):
    """Why a game sets no record. The values are stored in users' files."""

    NONE = 0
    HELP = 1
    UNDO = 2
    SEEN = 4
    # Its 3BV was chosen.
    CHOSEN = 8
    # It was dealt for the solver to play.
    SOLVER = 16
    # It was imported from a file that does not vouch for it.
    UNVOUCHED = 32


_FAIR = {Deal.SAFE: Standing.FAIR, Deal.OPENING: Standing.FAIR_OPENING}


def _standing(deal: Deal | None, aids: Aid, vouched: bool) -> Standing:
    if deal is Deal.NO_LUCK:
        return Standing.NO_LUCK
    if aids not in Aid.SEEN | Aid.CHOSEN | Aid.SOLVER:
        return Standing.AIDED
    if Aid.SEEN in aids or deal is None:
        return Standing.KNOWN_BOARD
    # Anyone can study the board of the day beforehand.
    if aids or not vouched or deal is Deal.DAILY:
        return Standing.UNKNOWN
    return _FAIR.get(deal, Standing.FAIR_NO_GUESS)


def _start_date(ended: float, time_ms: int) -> datetime:
    return datetime.fromtimestamp(max(ended - time_ms / 1000, 0), UTC)


@dataclass
class Game:
    """A playthrough, with what decides whether it can set a record."""

    play: Playthrough
    # None for a board that was painted or loaded.
    deal: Deal | None = None
    aids: Aid = Aid.NONE
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    # False for a game that goes on from a recording which is not known to be fair.
    vouched: bool = True
    # When its first cell opened. The log notes that as it first saves the game.
    date: datetime | None = None
    # A game for par is a puzzle: nothing of it is kept.
    for_par: bool = False
    # The moves of a saved game, until they have been played again.
    saved: Recording | None = None

    @classmethod
    def resumed(cls, board: MineBoard, deal: Deal | None, aids: Aid, saved: Recording) -> Self:
        vouched, date = saved.standing.fair, saved.credit.date
        return cls(Playthrough(board), deal, aids, vouched=vouched, date=date, saved=saved)

    @property
    def preset(self) -> Preset:
        board = self.play.board
        return Preset(*board.shape, board.total, board.tiling)

    @property
    def recording(self) -> Recording:
        """With its standing and its credit, which the playthrough does not know."""
        date = self.date or _start_date(time.time(), self.play.score().time_ms)
        standing = _standing(self.deal, self.aids, self.vouched)
        return replace(self.play.recording, standing=standing, credit=Credit(STUDIO, date=date))

    @property
    def ranked(self) -> bool:
        """Whether it can set a record."""
        return self.deal is not None and not self.aids

    @property
    def disclosed(self) -> bool:
        """Whether the figures that give cells away may be shown."""
        helped = self.aids & (Aid.HELP | Aid.UNDO) and not self.undealt
        return self.play.state.over or bool(helped)

    @property
    def marks_start(self) -> bool:
        return self.deal is not None and self.deal.marks_start

    @property
    def undealt(self) -> bool:
        """Whether its mines are yet to be placed."""
        return self.deal is not None and self.play.board.start is None


class ClickTargets(NamedTuple):
    """What a game's clicks are measured against."""

    zini: int
    # The fewest clicks that were found, and a proven bound below them.
    fewest: int
    bound: int

    @property
    def par(self) -> int | None:
        return self.fewest if self.fewest == self.bound else None


@dataclass(frozen=True, slots=True)
class Entry:
    """A game as the history lists it, without its moves."""

    id: str
    # Seconds since 1970.
    played: float
    preset: Preset
    deal: Deal | None
    aids: Aid
    # A game that was given up stays at Outcome.PLAYING.
    score: Score
    # None until they have been worked out.
    targets: ClickTargets | None = None
    resumable: bool = False
    counted: bool = True
    imported: bool = False

    @property
    def finished(self) -> bool:
        return self.score.outcome is not Outcome.PLAYING

    @property
    def won(self) -> bool:
        return self.score.outcome is Outcome.WON

    @property
    def aided(self) -> bool:
        """Whether a dealt game had aid. On a painted or loaded board none matters."""
        return self.deal is not None and self.aids is not Aid.NONE

    @property
    def ranked(self) -> bool:
        return self.deal is not None and not self.aids

    @property
    def cost(self) -> int:
        return self.score.time_ms

    @property
    def complete(self) -> bool:
        return self.targets is not None and self.score.wasted is not None


class Summary(NamedTuple):
    """The counted games, and those of them that were won without aid."""

    games: int = 0
    wins: int = 0
    best_ms: int | None = None


class GameLog(Log[Entry, Category]):
    """With no category, the history is that of all painted and loaded boards."""

    table, columns = GAMES, (*_ENTRY, _COUNTED)

    def __init__(self, path: Path, read_only: bool = False) -> None:
        super().__init__(path, read_only)
        # The games on this copy's tabs. The history leaves them out until they end, since their
        # figures and replays would give cells away.
        self.in_play: set[str] = set()
        # Games that were given up but may yet go on, until the history has listed them.
        self.unlisted: set[str] = set()

    def save(self, game: Game, resumable: bool = False) -> None:
        recording = game.recording
        game.date = recording.credit.date
        self.database.put(_row(game, recording, time.time()) | {"resumable": resumable})

    def add_imported(self, game: Game, recording: Recording, began: float) -> bool:
        """Adds a game from a file. Returns False if the log has it already, from any source."""
        row = _row(game, recording, began + game.play.score().time_ms / 1000)
        same = f"WHERE layout = ? AND outcome = ? AND abs(time_ms - ?) <= {_SAME_MS}"
        if self.database.count(same, [row["layout"], row["outcome"], row["time_ms"]]):
            return False
        self.database.put(row | {"imported": True})
        return True

    def unfinished(self, board: MineBoard) -> list[Entry]:
        """The games with these mines that can be resumed, newest first."""
        query = "WHERE layout = ? AND resumable ORDER BY played DESC"
        return self._select(query, [layout_key(board)])

    def resume(self, board: MineBoard, in_play_too: bool = True) -> Game | None:
        """Takes over this board's unfinished game, under a new id, with its moves yet to be fed.

        Another running copy may still be playing it, and then keeps its own game under the old.
        """
        for entry in self.unfinished(board):
            saved = self.load(entry.id) if in_play_too or entry.id not in self.in_play else None
            if saved and saved[0].start == board.start and (saved[0].cells == board.cells).all():
                game = Game.resumed(board, entry.deal, entry.aids, saved[1])
                self._amend(entry.id, id=game.id)
                return game
        return None

    def note(self, game: Game, **values: object) -> None:
        """Keeps the game's aids and these values, and leaves its moves as they were last saved."""
        self._amend(game.id, aids=int(game.aids), **values)

    def work_out(self, entry: Entry, job: Job = UNWATCHED) -> Entry:
        """Completes the entry with all that its recording tells, and keeps that."""
        # It may have been done since the history was read.
        entry = entry if entry.complete else self.entry(entry.id) or entry
        if entry.complete or (saved := self.load(entry.id)) is None:
            return entry
        wasted = entry.score.wasted
        if wasted is None:
            wasted = Playthrough(*saved, job).score().wasted
        targets = entry.targets or _measure(saved[0], job)
        self._amend(entry.id, wasted=wasted, **dict(zip(_TARGETS, targets, strict=True)))
        return replace(entry, score=replace(entry.score, wasted=wasted), targets=targets)

    def entry(self, game_id: str) -> Entry | None:
        return next(iter(self._select(GAMES.by_key, [game_id])), None)

    def load(self, game_id: str) -> tuple[MineBoard, Recording] | None:
        for row in self.database.select([*self.columns, "game"], GAMES.by_key, [game_id]):
            try:
                entry, (board, recording) = self._entry(row), unpack(row["game"])
                # An aid may have been noted since the moves were saved.
                standing = _standing(entry.deal, entry.aids, recording.standing.fair)
                # Earlier releases stored only when a game ended.
                date = recording.credit.date or _start_date(entry.played, entry.cost)
                own = replace(recording, standing=standing, credit=Credit(STUDIO, date=date))
                return board, recording if entry.imported else own
            except _UNREADABLE as error:
                logging.warning("a recorded game could not be read: %s", error)
        return None

    def seen(self, board: MineBoard) -> bool:
        return self.database.count("WHERE layout = ?", [layout_key(board)]) > 0

    def summary(self, preset: Preset, deal: Deal) -> Summary:
        """Counts the games and wins. One whose tab was closed counts as given up."""
        count, terms = self.database.count, _stored(preset, deal)
        # The plus sign and the bound on the aids lead SQLite to the right indexes.
        running = f"WHERE id = ? AND resumable AND {_IN_CATEGORY.replace('rows', '+rows')}"
        games = count(f"WHERE {_IN_CATEGORY} AND aids < 8 AND {_COUNTED}", terms)
        games -= sum(count(f"{running} AND {_COUNTED}", [each, *terms]) for each in self.in_play)
        won = f"WHERE {_IN_CATEGORY} AND aids = 0 AND outcome = 'won'"
        best = self.database.select(["time_ms"], f"{won} ORDER BY time_ms LIMIT 1", terms)
        return Summary(games, count(won, terms), best[0]["time_ms"] if best else None)

    def categories(self) -> list[Category]:
        rows = self.database.distinct(_CATEGORY, "WHERE deal IS NOT NULL")
        return [
            Category(_preset(*size, tiling), Deal(deal))
            for *size, deal, tiling in map(dict.values, rows)
        ]

    def newest(self) -> Iterator[Entry]:
        """Reads the games of all categories, newest first, for a use that shows none of them."""
        kinds = [*self.categories(), None]
        histories = (chain.from_iterable(Log.pages(self, kind)) for kind in kinds)
        return merge(*histories, key=lambda entry: -entry.played)

    def lessons(self, entry: Entry, learn: Callable[[Playthrough], object], job: Job) -> Any:
        """Returns the JSON that `learn` makes of a game, and keeps it. None if it is damaged."""
        for row in self.database.select(["lessons"], GAMES.by_key, [entry.id]):
            with suppress(ValueError, TypeError):
                return json.loads(row["lessons"])
        if (saved := self.load(entry.id)) is None:
            return None
        self._amend(entry.id, lessons=(text := json.dumps(learn(Playthrough(*saved, job)))))
        return json.loads(text)

    def pages(self, category: Category | None) -> Iterator[list[Entry]]:
        for page in super().pages(category):
            self.unlisted.difference_update(entry.id for entry in page)
            yield page

    def exported(self, job: Job = UNWATCHED) -> list[dict[str, object]]:
        """Leaves out the games that can still be resumed."""
        entries = [entry for entry in self.newest() if not entry.resumable][::-1]
        lacking = [index for index, entry in enumerate(entries) if not entry.complete]
        for done, index in enumerate(lacking := lacking[-_MOST_WORKED_OUT:]):
            job.check()
            job.report(Steps(done, len(lacking)))
            entries[index] = self.work_out(entries[index], job)
        return [_fields(entry) for entry in entries]

    def _entry(self, row: Row) -> Entry:
        clicks = Clicks(row["left_clicks"], row["right_clicks"], row["chords"])
        work = row["three_bv"], row["solved_three_bv"]
        score = Score(Outcome(row["outcome"]), row["time_ms"], clicks, *work, row["wasted"])
        figures = [row[column] for column in _TARGETS]
        targets = None if None in figures else ClickTargets(*figures)
        preset = _preset(row["rows"], row["cols"], row["mines"], row["tiling"])
        terms = row["id"], row["played"], preset, row["deal"] and Deal(row["deal"])
        marks = (bool(row[column]) for column in ("resumable", _COUNTED, "imported"))
        return Entry(*terms, Aid(row["aids"]), score, targets, *marks)

    def _condition(self, category: Category | None) -> tuple[str, Sequence[object]]:
        return (_IN_CATEGORY, _stored(*category)) if category else ("deal IS NULL", ())

    def _is_in_play(self, entry: Entry) -> bool:
        return entry.id in self.in_play

    def _amend(self, game_id: str, **values: object) -> None:
        self.database.amend([game_id], values)


def _stored(preset: Preset, deal: Deal | None) -> list[object]:
    return [*preset[:3], deal, None if preset.tiling is SQUARES else preset.tiling.name]


@lru_cache
def _preset(rows: int, cols: int, mines: int, tiling: str | None) -> Preset:
    return Preset(rows, cols, mines, TILINGS[tiling or SQUARES.name])


def _row(game: Game, recording: Recording, played: float) -> Row:
    board, score = game.play.board, game.play.score()
    return {
        **dict(zip(_CATEGORY, _stored(game.preset, game.deal), strict=True)),
        **dict(zip(_CLICKS, score.clicks, strict=True)),
        **{name: getattr(score, name) for name in _SCORE},
        "id": game.id,
        "played": played,
        "aids": int(game.aids),
        "resumable": False,
        "layout": layout_key(board),
        "game": pack(board, recording),
    }


def _measure(board: MineBoard, job: Job) -> ClickTargets:
    from studio.mines import clicks

    best = clicks.solve(board, job=job.quiet(), time_limit=_SEARCH_S)
    job.check()
    return ClickTargets(clicks.zini(board, job), len(best.moves), best.lower_bound)


def _fields(entry: Entry) -> dict[str, object]:
    score, targets = entry.score, entry.targets
    return {
        "game": "mines",
        "played": utc_text(entry.played),
        **entry.preset._asdict(),
        "tiling": entry.preset.tiling.name,
        "deal": entry.deal and entry.deal.value,
        "ranked": entry.ranked,
        "won": entry.won,
        "finished": entry.finished,
        "seconds": score.time_ms / 1000,
        "clicks": sum(score.clicks),
        **score.clicks._asdict(),
        "wasted": score.wasted,
        "3bv": score.three_bv,
        "solved_3bv": score.solved_three_bv,
        "zini": targets and targets.zini,
        "par": targets and targets.par,
        "counted": entry.counted,
        "imported": entry.imported,
    }
