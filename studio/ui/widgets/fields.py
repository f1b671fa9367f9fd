"""Fields in which no text waits: each change is handed on as it is typed."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit

# Gets the text, and whether it goes on from the last call with no other work in between.
Keep = Callable[[str, bool], None]

_NUMBER_PAUSE_MS = 700
_MOST_LINES = 5


class TitleField(QLineEdit):
    def __init__(self, name: str, keep: Keep) -> None:
        super().__init__(placeholderText=name, maxLength=1 << 30)
        self.setAccessibleName(name)
        self._keep, self._goes_on = keep, False
        self.textChanged.connect(self._hand_on)

    def show_text(self, text: str) -> None:
        if text != self.text().strip():
            with QSignalBlocker(self):
                self.setText(text)
            self.setCursorPosition(0)
            self._goes_on = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._goes_on = False

    def _hand_on(self, text: str) -> None:
        goes_on, self._goes_on = self._goes_on, True
        self._keep(text.strip(), goes_on)


class ParagraphField(QPlainTextEdit):
    """Takes as many lines as it is given, and more while it is typed in."""

    def __init__(self, name: str, keep: Keep, hint: str, lines: int) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._keep, self._goes_on, self._lines = keep, False, lines
        self.textChanged.connect(self._hand_on)
        self._fit()

    def show_text(self, text: str) -> None:
        if text != self._typed():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self._goes_on = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._fit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._goes_on = False
        self._fit()
        self.verticalScrollBar().setValue(0)

    def _typed(self) -> str:
        # Not `toPlainText`, which turns a no-break space into a plain one.
        return self.document().toRawText().replace("\u2029", "\n").strip()

    def _hand_on(self) -> None:
        goes_on, self._goes_on = self._goes_on, True
        self._keep(self._typed(), goes_on)
        self._fit()

    def _fit(self) -> None:
        wanted = min(int(self.document().size().height()), _MOST_LINES) if self.hasFocus() else 0
        self.ensurePolished()
        margins = self.contentsMargins()
        around = margins.top() + margins.bottom() + 2 * round(self.document().documentMargin())
        self.setFixedHeight(
            max(wanted, self._lines) * self.fontMetrics().lineSpacing() + around + 2
        )


def keep_when_typed(box: QAbstractSpinBox) -> None:
    """Takes a number once the typing pauses, since each digit alone would be another number."""

    def keep() -> None:
        if box.hasAcceptableInput():
            box.interpretText()

    pause = QTimer(box, singleShot=True, interval=_NUMBER_PAUSE_MS)
    pause.timeout.connect(keep)
    box.lineEdit().textEdited.connect(lambda: pause.start())
