"""An open file: its levels, where it came from, and the undo steps that change them."""

import hashlib
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar, cast

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from studio.base.text import plain_tip, tr
from studio.board.board import Board
from studio.board.kind import Kind, Rating, Result
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.files.limits import MAX_BYTES
from studio.files.source import Options
from studio.ui.models.editor import Editor
from studio.ui.models.profile import Profile
from studio.ui.models.session import AnySession, Session

AnyPuzzle = TypeVar("AnyPuzzle", bound=Puzzle)
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_UNDO_STEPS = 1000


class Mode(StrEnum):
    DESIGN = "design"
    PLAY = "play"
    REPLAY = "replay"


@dataclass(eq=False, slots=True)
class Level:
    """Keeps its identity while its puzzle is edited and the pack is reordered."""

    puzzle: Puzzle
    # What the solver has shown about this very board since it was opened.
    result: Result | None = None
    # With the board that it is about, so that an edit voids it.
    _rated: tuple[Board, Rating] | None = None

    @property
    def rating(self) -> Rating | None:
        rated = self._rated
        return rated[1] if rated and rated[0].plays_like(self.puzzle.board) else None

    def rate(self, rating: Rating) -> None:
        self._rated = self.puzzle.board, rating

    @property
    def proven(self) -> bool:
        return self.result is not None and self.result.optimal

    @property
    def kind(self) -> Kind[Any]:
        return self.puzzle.kind

    @property
    def over_limit(self) -> bool:
        """Whether par is proven to lie above the move limit."""
        limit = self.kind.limit(self.puzzle)
        return limit is not None and self.result is not None and limit < self.result.lower_bound

    @property
    def best_known(self) -> int | None:
        moves = self.kind.stored_moves(self.puzzle) if self.result is None else self.result.moves
        return None if moves is None else len(moves)

    def record(self, result: Result) -> None:
        """Keeps the better of each bound, the file's included. It is no edit."""
        stored = self.kind.stored_moves(self.puzzle)
        if self.result is not None:
            result = result.merged(self.result)
        elif stored and len(stored) < len(result.moves) and self.kind.solves(self.puzzle, stored):
            result = replace(result, moves=stored)
        self.result = result

    def to_save(self) -> Puzzle:
        if self.result is None:
            return self.puzzle
        solved: Puzzle = self.kind.with_solution(self.puzzle, self.result.moves)
        return solved


def stamp_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class Origin:
    """A file, as it was when it was last read or saved."""

    path: Path
    stamp: str | None
    # Save writes only the studio's own format, since no other could hold everything.
    native: bool = True
    options: Options = field(default_factory=Options)

    def changed_on_disk(self) -> bool:
        """Compares content, as times and sizes can miss a change. A missing file loses nothing."""
        try:
            too_large = self.path.stat().st_size > MAX_BYTES
            return too_large or stamp_of(self.path.read_bytes()) != self.stamp
        except OSError:
            return False


class Swap(QUndoCommand):
    """Its function exchanges the document's state with another, so undo and redo are the same."""

    def __init__(self, label: str, swap: Callable[[], None]) -> None:
        super().__init__(label)
        self._swap = swap

    def redo(self) -> None:
        self._swap()

    undo = redo


class Document(QAbstractListModel):
    """What one tab holds."""

    # Another level, mode or variant is to be shown.
    page_changed = Signal()
    # The current level's puzzle is another value.
    puzzle_changed = Signal()
    # The current level's result, whichever search it came from.
    result_changed = Signal()
    # The whole puzzle, hidden parts included, has been saved, exported or copied.
    shared = Signal()
    # An edit has made a recorded or unfinished game impossible, and so dropped it.
    game_dropped = Signal()
    # Something that is saved or restored with the document has changed.
    touched = Signal()

    def __init__(
        self,
        profile: Profile,
        puzzles: Sequence[Puzzle],
        details: PackDetails = NO_DETAILS,
        mode: Mode = Mode.DESIGN,
    ) -> None:
        super().__init__()
        self.profile = profile
        self.levels = [Level(puzzle) for puzzle in puzzles]
        self.details = details
        self.origin: Origin | None = None
        # The built-in pack that it shows, until it is saved.
        self.sample = ""
        # Names its tab from one launch to the next.
        self.key = uuid.uuid4().hex
        # Tells it from other tabs of the same name.
        self.number = 1
        self.row = 0
        # Those that are selected in the list.
        self.selected: set[Level] = set()
        self.mode = mode
        # Which of a mode's pages is shown, where it has several.
        self.variant = ""
        # Counts the times that solutions worth saving came in without an edit.
        self.findings = 0
        self.editor = Editor(self)
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_UNDO_STEPS)
        self.history.indexChanged.connect(self.touched)
        self.history.cleanChanged.connect(self.touched)
        # Those on the current board, at most one of each class.
        self.sessions: dict[type[Session], Session] = {}

    @property
    def level(self) -> Level:
        return self.levels[self.row]

    @property
    def chosen(self) -> set[Level]:
        """The levels that a command on the pack acts on."""
        return self.selected if self.level in self.selected else {self.level}

    @property
    def puzzle(self) -> Puzzle:
        return self.level.puzzle

    @property
    def path(self) -> Path | None:
        return None if self.origin is None else self.origin.path

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def may_spoil(self) -> bool:
        """Whether verdicts may show. Minesweeper's Replay can be of a game under way."""
        secret = self.level.kind.has_secrets
        return self.mode is Mode.DESIGN or (self.mode is Mode.REPLAY and not secret)

    @property
    def name(self) -> str:
        only = self.puzzle.title if len(self.levels) == 1 else ""
        name = self.details.title or (self.path.name if self.path else only)
        return " ".join(name.splitlines()) or tr("Untitled")

    def puzzle_as(self, kind: type[AnyPuzzle]) -> AnyPuzzle:
        """Narrows the puzzle's type, for the sessions and pages that only its kind has."""
        assert isinstance(self.puzzle, kind)
        return self.puzzle

    def set_origin(self, origin: Origin | None) -> None:
        self.origin, self.sample = origin, ""
        self.touched.emit()

    def level_name(self, row: int) -> str:
        title = " ".join(self.levels[row].puzzle.title.splitlines())
        return title or tr("Level {number}").format(number=row + 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.levels)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.level_name(index.row())
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(self.level_name(index.row()))
        return None

    def session(self, kind: type[AnySession]) -> AnySession:
        """Returns the current board's session of this kind, which is made on first use."""
        if kind not in self.sessions:
            self.sessions[kind] = kind(self)
        return cast(AnySession, self.sessions[kind])

    def close_sessions(self) -> None:
        while self.sessions:
            self.sessions.popitem()[1].close()

    def show(self, mode: Mode, variant: str = "") -> None:
        if (mode, variant) != (self.mode, self.variant):
            self.mode, self.variant = mode, variant
            self.page_changed.emit()

    def choose(self, row: int) -> None:
        if row != self.row and 0 <= row < len(self.levels):
            self.close_sessions()
            self.row = row
            self.enter_level()

    def edit_board(self, board: Board, label: str, goes_on: bool = False) -> None:
        if board != self.puzzle.board:
            self.edit(self.puzzle.with_board(board), label, goes_on)

    def edit(self, puzzle: Puzzle, label: str, goes_on: bool = False) -> None:
        """Changes the puzzle in an undo step. One that `goes_on` joins the last of its label."""
        if puzzle != self.puzzle:
            dropped = self.puzzle.has_game and not puzzle.has_game
            self.edit_levels({self.level: puzzle}, label, goes_on)
            if dropped:
                self.game_dropped.emit()

    def edit_levels(
        self, puzzles: Mapping[Level, Puzzle], label: str, goes_on: bool = False
    ) -> None:
        shown = self.level
        others = {level: Level(new) for level, new in puzzles.items() if new != level.puzzle}

        def swap() -> None:
            self.choose(self.levels.index(shown))
            for level, other in others.items():
                if level is shown and level.puzzle.board != other.puzzle.board:
                    self.close_sessions()
                    self.editor.follow(other.puzzle.board)
                if not level.puzzle.board.plays_like(other.puzzle.board):
                    level.result, other.result = other.result, level.result
                level.puzzle, other.puzzle = other.puzzle, level.puzzle
            self.refresh()
            self.puzzle_changed.emit()

        if others:
            self.do(label, swap, goes_on)

    def do(self, label: str, swap: Callable[[], None], goes_on: bool = False) -> None:
        """Makes an undo step of a function that exchanges the present state with another."""
        history = self.history
        if goes_on and history.undoText() == label and self.modified and not history.canRedo():
            # The last step already holds the state to go back to.
            swap()
            history.indexChanged.emit(history.index())
        else:
            history.push(Swap(label, swap))

    def record(self, result: Result) -> None:
        self.level.record(result)
        self.dataChanged.emit(self.index(self.row), self.index(self.row))
        self.result_changed.emit()

    def refresh(self) -> None:
        """Has the lists of levels repaint the rows that are in view."""
        self.dataChanged.emit(self.index(0), self.index(len(self.levels) - 1))

    def enter_level(self) -> None:
        self.variant = ""
        self.editor.forget_board()
        self.page_changed.emit()
