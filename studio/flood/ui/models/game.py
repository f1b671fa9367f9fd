"""A game of Flood-it, which is kept from one launch to the next, with its hints and review."""

import hashlib
import json
import time
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from studio.board.board import Board
from studio.flood.board import Moves, color_of
from studio.flood.coach import Hint, Review, Span, hint, losing_moves, review
from studio.flood.rules import Solution, two_star_goal
from studio.flood.state import State
from studio.flood.ui.models.search import flood_puzzle, flood_result, learn
from studio.flood.ui.scene import MoveTimeline
from studio.ui.models.document import Document
from studio.ui.models.profile import FLOOD_GAME, FLOOD_HELP, FLOOD_RECORD, Progress
from studio.ui.models.replay import Replay
from studio.ui.models.session import Session
from studio.ui.task import Task

# Help counts against a star until a game is begun this long after it.
_HELP_LASTS_S = 24 * 60 * 60


@dataclass(frozen=True)
class Record:
    """The player's best on a board. The names are stored in users' files."""

    moves: int
    # The star: whether `unaided` is known to be par.
    par: bool
    # The best without help.
    unaided: int | None


def record_on(progress: Progress, board: Board) -> Record | None:
    if not (stored := progress.get(board, FLOOD_RECORD)):
        return None
    # Earlier releases did not note help.
    return Record(stored["moves"], stored["par"], stored.get("unaided", stored["moves"]))


class Game(Session):
    """The moves played on the board on show."""

    help_noted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        puzzle = flood_puzzle(document)
        self.board = puzzle.board
        self._progress = document.profile.progress
        # The file's own game and limit hold until the player has played on from them.
        self._origin: list[Any] = [list(puzzle.history), puzzle.played, puzzle.limit]
        # Earlier releases kept one game for each board.
        read = partial(self._progress.get, self.board)
        stored = read(self._name) or read(FLOOD_GAME)
        mine = stored and stored["origin"] == self._origin
        # Only the board can tell which colors there are.
        mine = mine and all(color_of(move) < self.board.colors for move in stored["game"][0])
        history, played, limit = stored["game"] if mine else self._origin
        self.history: Moves = tuple(history)
        self.limit: int | None = limit
        self.state = self.board.after(self.history[:played])
        # The color in the hand of a player who may play anywhere.
        self.ink = 0
        document.puzzle_changed.connect(self._follow_design)

    @property
    def _name(self) -> str:
        """Levels with one board and different limits or saved games each keep their own game."""
        return f"{FLOOD_GAME} {hashlib.sha256(json.dumps(self._origin).encode()).hexdigest()[:16]}"

    @property
    def played(self) -> int:
        return len(self.state.moves)

    @property
    def won(self) -> bool:
        return self.state.solved and (self.limit is None or self.played <= self.limit)

    @property
    def over(self) -> bool:
        return self.state.solved or (self.limit is not None and self.played >= self.limit)

    @property
    def helped(self) -> bool:
        """It is kept with the board, so that neither a restart nor another tab forgets it."""
        return bool(self._progress.get(self.board, FLOOD_HELP))

    @property
    def stars(self) -> int:
        """Three for par without help, two for nearly par, and one for any other win."""
        if not self.won or (result := self.document.level.result) is None:
            return int(self.won)
        near = self.played <= two_star_goal(len(result.moves))
        record = record_on(self._progress, self.board)
        return 1 + near + bool(self.played == result.lower_bound and record and record.par)

    def note_help(self) -> None:
        self._progress.put(self.board, FLOOD_HELP, int(time.time()))
        self.help_noted.emit()

    def play(self, move: int) -> None:
        if not self.over and (state := self.state.play(move)) is not self.state:
            helped_at = 0 if self.played else self._progress.get(self.board, FLOOD_HELP)
            if helped_at and time.time() - helped_at >= _HELP_LASTS_S:
                self._progress.put(self.board, FLOOD_HELP, 0)
            self.history = state.moves
            self._enter(state)

    def go_to(self, played: int) -> None:
        """Goes to the position after so many moves. The later ones can still be redone."""
        self._enter(self.board.after(self.history[:played]))

    def set_limit(self, limit: int | None) -> None:
        self.limit = limit
        self._enter(self.state)

    def canUndo(self) -> bool:
        return self.played > 0

    def canRedo(self) -> bool:
        return self.played < len(self.history) and not self.over

    def undo(self) -> None:
        self.go_to(self.played - 1)

    def redo(self) -> None:
        self.go_to(self.played + 1)

    def update_record(self) -> None:
        """Stores a better score. Call it when par is proven too, which may follow the win."""
        old, result = record_on(self._progress, self.board), self.document.level.result
        scores = [self.played] * self.won + ([old.moves] if old else [])
        if not scores:
            return
        unaided = old.unaided if old else None
        if self.won and not self.helped and (unaided is None or self.played < unaided):
            unaided = self.played
        star = bool(old and old.par) or bool(result and result.lower_bound == unaided)
        if (record := Record(min(scores), star, unaided)) != old:
            self._progress.put(self.board, FLOOD_RECORD, asdict(record))
            self.document.refresh()

    def _follow_design(self) -> None:
        """Replaces the player's limit by a new one from the designer. The game goes on."""
        limit = flood_puzzle(self.document).limit
        if limit != self._origin[-1]:
            self._origin[-1] = limit
            self.set_limit(limit)

    def _enter(self, state: State) -> None:
        self.state = state
        game = [self.history, self.played, self.limit]
        self._progress.put(self.board, self._name, {"origin": self._origin, "game": game})
        result = self.document.level.result
        if state.solved and result is not None and self.played < len(result.moves):
            self.document.record(Solution(state.moves, result.lower_bound))
        self.update_record()
        self.changed.emit()


class Coach(Session):
    """Works out hints and the colors' costs for the present position. A move clears them."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.session(Game)
        # The last hint's position and game, which later hints go on from.
        self._last: tuple[Moves, Solution] | None = None
        self.shows_costs = False
        self.hinter: Task[Hint | None] = self.task(self._take_hint)
        self._pricer: Task[dict[int, bool | None]] = self.task()
        self._game.changed.connect(self._follow_game)

    @property
    def costs(self) -> dict[int, bool | None]:
        """For each color, whether it loses a move, or None while that is undecided."""
        return self._pricer.value or self._pricer.progress or {}

    @property
    def _known(self) -> list[Solution]:
        known = [result] if (result := flood_result(self.document)) else []
        if self._last and self._game.state.moves[: len(self._last[0])] == self._last[0]:
            known.append(self._last[1])
        return known

    def ask_hint(self) -> None:
        state, known = self._game.state, self._known
        self.hinter.start(lambda job: hint(state, job=job, known=known))

    def show_costs(self, shown: bool) -> None:
        self.shows_costs = shown
        self._pricer.clear()
        state, known = self._game.state, self._known
        if shown and not self._game.over:
            self._pricer.start(lambda job: losing_moves(state, job=job, known=known))
        self.changed.emit()

    def _follow_game(self) -> None:
        self.hinter.clear()
        self.show_costs(self.shows_costs)

    def _take_hint(self, found: Hint | None) -> None:
        made = self._game.state.moves
        if found is not None:
            self._last = made, found.game
            # Where no move does harm, the start needs as many moves as any later position.
            bounds_par = not (made and self._game.state.can_harm)
            learn(self.document, found.game.moves, (found.total.least - len(made)) * bounds_par)


class GameReview(Session):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.session(Game)
        self.replay = Replay(self, MoveTimeline(self._game.board))
        self.worker: Task[Review] = self.task(self._finish)

    @property
    def review(self) -> Review | None:
        return self.worker.value or self.worker.progress

    def catch_up(self) -> None:
        """Reviews the game as it stands, unless that is done already with all that is known."""
        board, moves, known = self._game.board, self._game.state.moves, flood_result(self.document)
        if moves != self.replay.timeline.moves:
            self.worker.clear()
            self.replay.load(MoveTimeline(board, moves))
        elif not self._is_behind(known):
            return
        self.worker.start(lambda job: review(board, moves, job=job, known=known))

    def _is_behind(self, known: Solution | None) -> bool:
        if known is None or self.review is None or self.worker.busy:
            return False
        return self.review.par != Span(known.lower_bound, len(known.moves))

    def _finish(self, found: Review) -> None:
        if found.mistakes and self.replay.step == 0 and not self.replay.playing:
            self.replay.seek(found.mistakes[0])
        if found.best is not None:
            learn(self.document, found.best, found.par.least)
