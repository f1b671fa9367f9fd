"""What a level's author has to say to its player."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from studio.base.text import tr
from studio.ui.widgets.controls import Text, named

_SHORT, _LINES = 240, 3


def note_view(note: str) -> QWidget:
    """A long note scrolls, so that the board keeps its room."""
    if len(note) <= _SHORT and note.count("\n") < _LINES:
        label = Text(note)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        label.setMinimumWidth(1)
        return label
    view = named(QPlainTextEdit(note, readOnly=True, tabChangesFocus=True), tr("Note"))
    view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    view.setFixedHeight((_LINES + 1) * view.fontMetrics().lineSpacing() + 4)
    return view
