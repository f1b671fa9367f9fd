"""The controls of dealt games, in either game: what to deal, and a result to pass on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Self, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from studio.base.errors import StudioError
from studio.base.text import as_sentence, tr
from studio.board.grid import MAX_SIDE, Shape
from studio.ui.dialogs import FormDialog
from studio.ui.models.session import store_preset
from studio.ui.models.settings import Setting
from studio.ui.page import Page, Shell
from studio.ui.widgets.controls import Text, number_box

Value = TypeVar("Value")


class GameBox(QComboBox, Generic[Value]):
    """A choice among values. `chosen` gets the one that the user picks."""

    def __init__(
        self, name: str, tip: str = "", chosen: Callable[[Value], object] = lambda value: None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._values: list[Value] = []
        self.activated.connect(lambda index: chosen(self._values[index]))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    def offer(
        self, labels: Mapping[Value, str], value: Value, tips: Mapping[Value, str] | None = None
    ) -> Self:
        """Lists the values by their labels, and shows one of them."""
        if list(labels) != self._values:
            self._values = list(labels)
            self.clear()
            self.addItems(list(labels.values()))
            for each, tip in (tips or {}).items():
                self.setItemData(self._values.index(each), tip, Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self._values.index(value))
        return self

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel, since scrolling the panel must not end the game."""
        event.ignore()


class NumbersDialog(FormDialog):
    """Asks for some numbers, and remarks on them as they change.

    `remark` gets the numbers. If it raises a StudioError, that is shown and bars the way.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        boxes: Sequence[QSpinBox],
        remark: Callable[..., str],
        switch: QCheckBox | None = None,
    ) -> None:
        super().__init__(parent, title, verb)
        self.boxes, self.switch, self._remark = boxes, switch, remark
        if switch is not None:
            self.add("", switch)
            switch.toggled.connect(self._check)
        for box in boxes:
            self.add(box.accessibleName(), box)
            box.valueChanged.connect(self._check)
        self.remark = Text(role="muted")
        self.remark.setFixedSize(300, 4 * self.fontMetrics().lineSpacing())
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.add("", self.remark)
        self._check()

    def numbers(self) -> tuple[int, ...]:
        """Returns none while the switch is off."""
        return tuple(box.value() for box in self.boxes if box.isEnabled())

    def _check(self) -> None:
        for box in self.boxes:
            box.setEnabled(self.switch is None or self.switch.isChecked())
        try:
            self.remark.say(self._remark(*self.numbers()))
            self.confirm.setEnabled(True)
        except StudioError as error:
            self.remark.say(as_sentence(str(error)), "bad")
            self.confirm.setEnabled(False)


def ask_custom_level(
    shell: Shell,
    setting: Setting[str],
    shape: Shape,
    least: int,
    count: QSpinBox,
    remark: Callable[[int, int, int], str],
) -> tuple[int, ...]:
    """Asks for rows, columns and a count of mines or colors, and stores them. Empty if canceled."""
    rows = number_box(tr("Rows"), least, MAX_SIDE, shape[0])
    cols = number_box(tr("Columns"), least, MAX_SIDE, shape[1])
    parent = shell.area.window()
    dialog = NumbersDialog(parent, tr("Custom game"), tr("Start"), (rows, cols, count), remark)
    if not shell.dialogs.run(dialog):
        return ()
    store_preset(shell.profile.settings, setting, dialog.numbers())
    return dialog.numbers()


def add_result_command(
    page: Page, words: Callable[[], tuple[Sequence[str], bool]], visible: Callable[[], object]
) -> QAction:
    """Adds Copy result. `words` gives phrases that spoil nothing, and whether the game had aid."""

    def copy() -> None:
        phrases, aided = words()
        line = " · ".join(["Puzzle Studio", *phrases, *[tr("aided")] * aided])
        QGuiApplication.clipboard().setText(line)
        page.shell.confirm(tr("Copied: {text}").format(text=line))

    tip = tr("One line of text, which gives nothing of the board away.")
    return page.command(tr("Copy result"), copy, tip=tip, visible=visible)
