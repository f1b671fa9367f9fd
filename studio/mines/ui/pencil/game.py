"""A pencil game: its marks, their undo history, and what is kept of them."""

from studio.mines.pencil.marking import Marking
from studio.mines.ui.models.series import board_of
from studio.ui.models.document import Document, Session

# In a board's progress.
MARKS, SOLVED = "pencil-marks", "pencil-solved"
_UNDO_STEPS = 1000


class PencilGame(Session):
    """It has no clock, and no part in the statistics."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        board = board_of(document)
        self.marking = Marking.from_text(board, document.profile.progress.get(board, MARKS))
        self._states, self._at = [self.marking], 0

    def sketch(self, marking: Marking) -> None:
        """Shows the marks of a stroke under way, which `commit` makes one undo step."""
        if marking is not self.marking:
            self.marking = marking
            self.changed.emit()

    def commit(self) -> None:
        if self.marking is not self._states[self._at]:
            self._states = [*self._states[: self._at + 1][-_UNDO_STEPS:], self.marking]
            self._go_to(len(self._states) - 1)

    def play(self, marking: Marking) -> None:
        self.sketch(marking)
        self.commit()

    def restart(self) -> None:
        """Undo brings the marks back."""
        if self.marking.marks.any():
            self.play(Marking.begin(self.marking.board))

    def retranslate(self) -> None:
        """Stays open, with its undo history, since it keeps no words."""

    def canUndo(self) -> bool:
        return self._at > 0

    def canRedo(self) -> bool:
        return self._at + 1 < len(self._states)

    def undo(self) -> None:
        self._go_to(max(self._at - 1, 0))

    def redo(self) -> None:
        self._go_to(min(self._at + 1, len(self._states) - 1))

    def _go_to(self, at: int) -> None:
        self._at, self.marking = at, self._states[at]
        document, board = self.document, self.marking.board
        document.profile.progress.put(board, MARKS, self.marking.text)
        if self.marking.won:
            document.profile.progress.put(board, SOLVED, True)
            document.refresh(document.row)
        self.changed.emit()
