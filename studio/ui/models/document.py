"""An open file: a list model of its levels."""

import uuid
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QUndoStack

from studio.base.text import plain_tip, tr
from studio.board.board import Board
from studio.board.kind import Result
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.ui.models import edits
from studio.ui.models.editor import Editor
from studio.ui.models.level import Level
from studio.ui.models.origin import Origin
from studio.ui.models.profile import Profile
from studio.ui.models.session import AnySession, Sessions

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_UNDO_STEPS = 1000


class Mode(StrEnum):
    DESIGN = "design"
    PLAY = "play"
    REPLAY = "replay"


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
        self.sessions = Sessions(self)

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
        """For the sessions and pages of one kind, which exist only while such a puzzle is shown."""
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
        """The current board's session of this kind, made on first use."""
        return self.sessions.get(kind)

    def show(self, mode: Mode, variant: str = "") -> None:
        if (mode, variant) != (self.mode, self.variant):
            self.mode, self.variant = mode, variant
            self.page_changed.emit()

    def choose(self, row: int) -> None:
        if row != self.row and 0 <= row < len(self.levels):
            self.sessions.close_all()
            self.row = row
            self.enter_level()

    def edit_board(self, board: Board, label: str, goes_on: bool = False) -> None:
        if board != self.puzzle.board:
            self.edit(self.puzzle.with_board(board), label, goes_on)

    def edit(self, puzzle: Puzzle, label: str, goes_on: bool = False) -> None:
        """One undo step, unless nothing changes or this `goes_on` with the last, of that label."""
        if puzzle != self.puzzle:
            dropped = self.puzzle.has_game and not puzzle.has_game
            edits.edit_levels(self, {self.level: puzzle}, label, goes_on)
            if dropped:
                self.game_dropped.emit()

    def record(self, result: Result) -> None:
        self.level.record(result)
        self.refresh(self.row)
        self.result_changed.emit()

    def refresh(self, row: int) -> None:
        self.dataChanged.emit(self.index(row), self.index(row))

    def refresh_all(self) -> None:
        self.dataChanged.emit(self.index(0), self.index(len(self.levels) - 1))

    def enter_level(self) -> None:
        self.variant = ""
        self.editor.forget_board()
        self.page_changed.emit()
