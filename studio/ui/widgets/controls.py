"""Labels, buttons, fields and actions. Their roles are styled in resources/style.qss."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFocusEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from studio.base.jobs import Steps
from studio.ui.models.document import Index
from studio.ui.style import ICON_SIZE, icon

Tone = Literal["", "accent", "good", "warn", "bad"]
AnyWidget = TypeVar("AnyWidget", bound=QWidget)
Key = str | QKeySequence.StandardKey
# Gets the text, and whether it goes on from the last call with no other work in between.
Keep = Callable[[str, bool], None]

_NUMBER_PAUSE_MS = 700
_MOST_LINES = 5


class Text(QtWidgets.QLabel):
    """Always plain text, so that a title from a file cannot bring markup."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = True) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("role", role)

    def say(self, text: str, tone: Tone = "") -> None:
        """Shows the text, or hides if there is none. It must already be in a layout."""
        self.setText(text)
        set_tone(self, tone)
        self.setVisible(bool(text))


class ProgressLine(QtWidgets.QProgressBar):
    """Says only that work goes on, until a report counts its steps."""

    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False, maximum=0)
        self.setAccessibleName(name)
        self.hide()

    def show_steps(self, report: object) -> None:
        if isinstance(report, Steps):
            self.setMaximum(1000)
            self.setValue(1000 * report.done // max(report.total, 1))


class Painted(QtWidgets.QStyledItemDelegate):
    """Has a function paint each row of a list. The items fill the list's grid, if it has one."""

    def __init__(
        self, view: QWidget, paint: Callable[[QPainter, QtWidgets.QStyleOptionViewItem, int], None]
    ) -> None:
        super().__init__(view)
        self._view, self._paint = view, paint

    def sizeHint(self, option: QtWidgets.QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize() if isinstance(self._view, QtWidgets.QListView) else QSize()

    def paint(
        self, painter: QPainter, option: QtWidgets.QStyleOptionViewItem, index: Index
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint(painter, option, index.row())
        painter.restore()


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """Gives the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def discard(*widgets: QWidget | None) -> None:
    """Hides widgets and deletes them later, since one of their own handlers may be running."""
    for widget in filter(None, widgets):
        widget.hide()
        widget.deleteLater()


def set_tone(widget: QWidget, tone: Tone) -> None:
    if (widget.property("tone") or "") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def make_action(
    owner: QObject,
    text: str,
    run: Callable[[], object],
    keys: Key | Sequence[Key] = (),
    icon_name: str = "",
    tip: str = "",
) -> QAction:
    """Makes an action whose tooltip names its key."""
    action = QAction(text, owner)
    listed = [keys] if isinstance(keys, str | QKeySequence.StandardKey) else keys
    shortcuts: list[QKeySequence] = []
    for key in listed:
        found = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        # A key that is listed twice is ambiguous to Qt, and then does nothing.
        shortcuts += [shortcut for shortcut in found if shortcut not in shortcuts]
    action.setShortcuts(shortcuts)
    if icon_name:
        action.setIcon(icon(icon_name))
        action.setIconVisibleInMenu(False)
    key_name = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    name = action.iconText().removesuffix("…")
    action.setToolTip("\n".join(filter(None, [f"{name} ({key_name})" if key_name else name, tip])))
    action.triggered.connect(lambda: run())
    return action


def button(text: str, run: Callable[[], object], role: str = "") -> QtWidgets.QPushButton:
    """Makes a button that Tab reaches, but whose click leaves the keyboard on the board."""
    result = QtWidgets.QPushButton(text)
    result.setProperty("role", role)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAutoDefault(False)
    result.clicked.connect(lambda: run())
    return result


def action_button(action: QAction, role: str = "") -> QtWidgets.QPushButton:
    """Makes a text button that follows its action's text, state and visibility."""
    return _ActionButton(action, role)


class _ActionButton(QtWidgets.QPushButton):
    def __init__(self, action: QAction, role: str) -> None:
        super().__init__(autoDefault=False)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._action = action
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        action = self._action
        self.setText(action.iconText())
        self.setToolTip(action.toolTip())
        self.setEnabled(action.isEnabled())
        self.setCheckable(action.isCheckable())
        self.setChecked(action.isChecked())
        if self.parent() is not None or not action.isVisible():
            self.setVisible(action.isVisible())


def icon_button(action: QAction, role: str = "flat") -> QtWidgets.QToolButton:
    result = QtWidgets.QToolButton()
    result.setDefaultAction(action)
    result.setPopupMode(result.ToolButtonPopupMode.InstantPopup)
    result.setProperty("role", role)
    result.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return result


def number_box(name: str, least: int, most: int, value: int) -> QtWidgets.QSpinBox:
    box = named(QtWidgets.QSpinBox(minimum=least, maximum=most), name)
    box.setValue(value)
    return box


def row(*items: QWidget | QtWidgets.QLayout | None, spacing: int = 8) -> QtWidgets.QHBoxLayout:
    """Lays the items side by side, with no margins. None is a stretch."""
    layout = QtWidgets.QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QtWidgets.QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def column(*items: QWidget | QtWidgets.QLayout | None, spacing: int = 0) -> QtWidgets.QBoxLayout:
    layout = row(*items, spacing=spacing)
    layout.setDirection(layout.Direction.TopToBottom)
    return layout


class TitleField(QtWidgets.QLineEdit):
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


class ParagraphField(QtWidgets.QPlainTextEdit):
    """Takes as many lines as it is given, and more as its text needs them."""

    def __init__(self, name: str, keep: Keep, hint: str, lines: int) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The document's own margin would let half of the next line show.
        self.document().setDocumentMargin(0)
        self.setViewportMargins(2, 3, 2, 3)
        self.setSizePolicy(self.sizePolicy().horizontalPolicy(), QtWidgets.QSizePolicy.Policy.Fixed)
        self._keep, self._goes_on, self._lines = keep, False, lines
        self.textChanged.connect(self._hand_on)
        self._fit()

    def show_text(self, text: str) -> None:
        if text != self._typed():
            with QSignalBlocker(self):
                self.setPlainText(text)
            self._goes_on = False
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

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
        # Qt lays a paragraph out only once it is asked about it.
        self.blockBoundingRect(self.document().firstBlock())
        wanted = min(int(self.document().size().height()), _MOST_LINES if self.hasFocus() else 3)
        self.ensurePolished()
        margins = self.contentsMargins() + self.viewportMargins()
        lines = max(wanted, self._lines) * self.fontMetrics().lineSpacing()
        self.setFixedHeight(lines + margins.top() + margins.bottom() + 1)


def keep_when_typed(box: QtWidgets.QAbstractSpinBox) -> None:
    """Takes a number once the typing pauses, since each digit alone would be another number."""

    def keep() -> None:
        if box.hasAcceptableInput():
            box.interpretText()

    pause = QTimer(box, singleShot=True, interval=_NUMBER_PAUSE_MS)
    pause.timeout.connect(keep)
    box.lineEdit().textEdited.connect(lambda: pause.start())
