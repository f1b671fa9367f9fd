"""An open file: a list model of its levels."""

import hashlib
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar, cast

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QUndoCommand, QUndoStack

from studio.base.text import plain_tip, tr
from studio.board.board import Board
from studio.board.kind import Kind, Rating, Result
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.files.limits import MAX_BYTES
from studio.files.publishing.titles import at_place, number_in, place_names
from studio.files.source import Options
from studio.ui.models.editor import Editor
from studio.ui.models.profile import Profile
from studio.ui.task import Task, Value, cancel_tasks

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_UNDO_STEPS = 1000
_LONGEST_TIP = 400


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


class Mode(StrEnum):
    DESIGN = "design"
    PLAY = "play"
    REPLAY = "replay"


class Session(QObject):
    """State about the current board, such as a game or a search, that outlives a page.

    It is closed when the board is edited or another level is chosen, and its tasks with it,
    so nothing about an older board can reach the screen.
    """

    changed = Signal()

    def __init__(self, document: "Document") -> None:
        super().__init__(document)
        self.document = document

    def task(
        self,
        done: Callable[[Value], object] | None = None,
        report: Callable[[Any], object] | None = None,
        shows_error: bool = False,
    ) -> Task[Value]:
        """Makes a task whose every change is a change of this session."""
        task = Task(self, done, report, shows_error)
        task.changed.connect(self.changed)
        return task

    def close(self) -> None:
        # A page that heard of it would ask for a new session, while the board is still the old one.
        self.blockSignals(True)
        cancel_tasks(self)

    def retranslate(self) -> None:
        """Gets rid of words in the old language: by closing, unless it holds the user's play."""
        self.document.close_session(type(self))


AnySession = TypeVar("AnySession", bound=Session)
AnyPuzzle = TypeVar("AnyPuzzle", bound=Puzzle)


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
        self._sessions: dict[type[Session], Session] = {}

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
        return self.mode is Mode.DESIGN or (
            self.mode is Mode.REPLAY and not self.level.kind.has_secrets
        )

    @property
    def name(self) -> str:
        only = self.puzzle.title if len(self.levels) == 1 else ""
        return self.details.title or (self.path.name if self.path else only) or tr("Untitled")

    def puzzle_as(self, kind: type[AnyPuzzle]) -> AnyPuzzle:
        """For the sessions and pages of one kind, which exist only while such a puzzle is shown."""
        assert isinstance(self.puzzle, kind)
        return self.puzzle

    def set_origin(self, origin: Origin | None) -> None:
        self.origin, self.sample = origin, ""
        self.touched.emit()

    def level_name(self, row: int) -> str:
        return self.levels[row].puzzle.title or tr("Level {number}").format(number=row + 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.levels)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.level_name(index.row())
        if index.isValid() and role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(self.level_name(index.row())[:_LONGEST_TIP])
        return None

    def session(self, kind: type[AnySession]) -> AnySession:
        """The current board's session of this kind, made on first use."""
        if kind not in self._sessions:
            self._sessions[kind] = kind(self)
        return cast(AnySession, self._sessions[kind])

    def open_session(self, kind: type[AnySession]) -> AnySession | None:
        """The current board's session of this kind, if it has one."""
        return cast(AnySession | None, self._sessions.get(kind))

    def close_sessions(self) -> None:
        while self._sessions:
            self.close_session(next(reversed(self._sessions)))

    def close_session(self, kind: type[Session]) -> None:
        session = self._sessions.pop(kind)
        session.close()
        # It lives on until the event loop deletes it, and must hear of no other board.
        self.disconnect(session)
        session.deleteLater()

    def retranslate(self) -> None:
        for session in reversed(list(self._sessions.values())):
            session.retranslate()

    def show(self, mode: Mode, variant: str = "") -> None:
        if (mode, variant) != (self.mode, self.variant):
            self.mode, self.variant = mode, variant
            self.page_changed.emit()

    def choose(self, row: int) -> None:
        if row != self.row and 0 <= row < len(self.levels):
            self.close_sessions()
            self.row = row
            self._enter_level()

    def edit_board(self, board: Board, label: str, goes_on: bool = False) -> None:
        if board != self.puzzle.board:
            self.edit(self.puzzle.with_board(board), label, goes_on)

    def edit(self, puzzle: Puzzle, label: str, goes_on: bool = False) -> None:
        """One undo step, unless nothing changes or this `goes_on` with the last, of that label."""
        if puzzle != self.puzzle:
            dropped = self.puzzle.has_game and not puzzle.has_game
            self._do(_EditLevels(self, {self.level: puzzle}, label), goes_on)
            if dropped:
                self.game_dropped.emit()

    def edit_levels(self, puzzles: Mapping[Level, Puzzle], label: str) -> None:
        """Changes several levels in one undo step."""
        if changes := {level: new for level, new in puzzles.items() if new != level.puzzle}:
            self.history.push(_EditLevels(self, changes, label))

    def arrange(self, levels: list[Level], row: int, label: str) -> None:
        """Adds, deletes or reorders levels in one undo step, and shows the one at `row`."""
        if levels != self.levels:
            self.history.push(_ArrangeLevels(self, levels, row, label))

    def describe(self, details: PackDetails, goes_on: bool = False) -> None:
        if details != self.details:
            self._do(_DescribePack(self, details), goes_on)

    def record(self, result: Result) -> None:
        self.level.record(result)
        self.refresh(self.row)
        self.result_changed.emit()

    def refresh(self, row: int) -> None:
        self.dataChanged.emit(self.index(row), self.index(row))

    def refresh_all(self) -> None:
        self.dataChanged.emit(self.index(0), self.index(len(self.levels) - 1))

    def _do(self, step: QUndoCommand, goes_on: bool) -> None:
        history = self.history
        if (
            goes_on
            and history.undoText() == step.text()
            and self.modified
            and not history.canRedo()
        ):
            # The last step already holds the state to go back to.
            step.redo()
            history.indexChanged.emit(history.index())
        else:
            history.push(step)

    def _enter_level(self) -> None:
        self.variant = ""
        self.editor.forget_board()
        self.page_changed.emit()


class _Swap(QUndoCommand):
    """Holds the state that the document does not have, so undo and redo are the same swap."""

    def undo(self) -> None:
        self.redo()


class _EditLevels(_Swap):
    def __init__(self, document: Document, puzzles: Mapping[Level, Puzzle], label: str) -> None:
        super().__init__(label)
        self._document, self._shown = document, document.level
        self._others = {level: Level(puzzle) for level, puzzle in puzzles.items()}

    def redo(self) -> None:
        document = self._document
        document.choose(document.levels.index(self._shown))
        for level, other in self._others.items():
            if level is self._shown and level.puzzle.board != other.puzzle.board:
                document.close_sessions()
                document.editor.follow(other.puzzle.board)
            if not level.puzzle.board.plays_like(other.puzzle.board):
                level.result, other.result = other.result, level.result
            level.puzzle, other.puzzle = other.puzzle, level.puzzle
        document.refresh_all()
        document.puzzle_changed.emit()


class _DescribePack(_Swap):
    def __init__(self, document: Document, details: PackDetails) -> None:
        super().__init__(tr("Pack details"))
        self._document, self._other = document, details

    def redo(self) -> None:
        self._document.details, self._other = self._other, self._document.details


class _ArrangeLevels(_Swap):
    def __init__(self, document: Document, levels: list[Level], row: int, label: str) -> None:
        super().__init__(label)
        self._document = document
        self._other = levels, row
        before = document.levels
        # A title such as "Level 2" follows its level, and so does that of a copy.
        numbered = {
            order[index]
            for order in (before, levels)
            for index in place_names([level.puzzle for level in order])
        }
        numbered |= {
            new
            for new in set(levels) - set(before)
            if 0 < (number_in(new.puzzle.title) or 0) <= len(levels)
        }
        self._worded = {
            level: replace(level.puzzle, title=at_place(level.puzzle.title, index))
            for index, level in enumerate(levels)
            if level in numbered and number_in(level.puzzle.title) != index + 1
        }

    def redo(self) -> None:
        document = self._document
        document.close_sessions()
        document.beginResetModel()
        (document.levels, document.row), self._other = self._other, (document.levels, document.row)
        for level, other in self._worded.items():
            level.puzzle, self._worded[level] = other, level.puzzle
        document.endResetModel()
        document._enter_level()
