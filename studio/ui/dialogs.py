"""Every question that blocks goes through here, so that a test can answer in the user's place."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLayout,
    QMessageBox,
    QWidget,
)

from studio.base.text import tr


class Dialogs:
    def __init__(self, parent: QWidget | None = None) -> None:
        self.parent = parent

    def run(self, dialog: QDialog) -> bool:
        """The dialog can still be read afterward, until control returns to the event loop."""
        accepted = dialog.exec() == QDialog.DialogCode.Accepted
        dialog.deleteLater()
        return accepted

    def ask(self, question: str, detail: str, answers: Sequence[str]) -> int | None:
        """Which answer was chosen, or None for Cancel. The first is the default."""
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Puzzle Studio", "", parent=self.parent)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{question}\n\n{detail}".strip())
        buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
        box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(buttons[0])
        self.run(box)
        return next((i for i, each in enumerate(buttons) if each is box.clickedButton()), None)

    def files_to_open(self, folder: Path) -> list[Path]:
        names, _ = QFileDialog.getOpenFileNames(self.parent, tr("Open"), str(folder))
        return [Path(name) for name in names]

    def file_to_save(self, title: str, suggestion: Path, kind: str) -> Path | None:
        picker = QFileDialog(self.parent, title, str(suggestion.parent))
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setNameFilter(f"{kind} (*{suggestion.suffix})")
        # The picker adds the suffix itself, so that it asks before replacing that very file.
        picker.setDefaultSuffix(suggestion.suffix)
        picker.selectFile(suggestion.name)
        return Path(picker.selectedFiles()[0]) if self.run(picker) else None

    def color(self, current: str) -> str | None:
        color = QColorDialog.getColor(QColor(current), self.parent, tr("Change color"))
        return color.name() if color.isValid() else None


class FormDialog(QDialog):
    """Labeled fields above a button that says what will happen."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(20, 20, 20, 16)
        self._form.setHorizontalSpacing(16)
        self._form.setVerticalSpacing(10)
        self._form.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.buttons = QDialogButtonBox()
        self.confirm = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel = self.buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.buttons.setMinimumWidth(300)
        self._form.addRow(self.buttons)
        self._last: QWidget | None = None

    def show_field(self, field: QWidget, shown: bool) -> None:
        self._form.setRowVisible(field, shown)

    def add(self, label: str, field: QWidget) -> None:
        """With no label the field takes the whole width."""
        place = self._form.rowCount() - 1
        if label:
            self._form.insertRow(place, label, field)
        else:
            self._form.insertRow(place, field)
        if field.focusPolicy() == Qt.FocusPolicy.NoFocus:
            return
        if self._last is None:
            field.setFocus()
        else:
            self.setTabOrder(self._last, field)
        self._last = field
