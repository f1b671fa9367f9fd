"""The mine total of a position, and the question for it while it is only assumed."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QSpinBox

from studio.base.text import tr, tr_count
from studio.mines.board import Position
from studio.mines.logic import standard_total
from studio.ui.widgets.controls import Text, button, named, row
from studio.ui.widgets.panel import Section

_UNKNOWN = -1


class _TotalBox(QSpinBox):
    """Empty for a total that is not known."""

    def __init__(self) -> None:
        super().__init__(minimum=_UNKNOWN)
        self.setKeyboardTracking(False)
        self.lineEdit().setPlaceholderText("?")
        # Where the arrows begin.
        self.assumed = 0

    def textFromValue(self, value: int) -> str:
        return "" if value == _UNKNOWN else super().textFromValue(value)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text else _UNKNOWN

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text, place) if text else (QValidator.State.Acceptable, "", 0)

    def stepBy(self, steps: int) -> None:
        super().stepBy(self.assumed - _UNKNOWN if self.value() == _UNKNOWN else steps)


class TotalSection(Section):
    # None if the total is not known.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.box = named(_TotalBox(), tr("Mines in all"))
        self.box.valueChanged.connect(lambda n: self.chosen.emit(None if n == _UNKNOWN else n))
        self._question = Text()
        self._offer = button("", lambda: self.chosen.emit(self._standard))
        self._standard: int | None = None
        self.add(row(Text(tr("Mines in all"), "muted"), None, self.box))
        self.add(self._question, self._offer)

    def show_total(self, position: Position) -> None:
        total, assumed = position.total, position.total_assumed
        self.box.assumed = total
        self.box.blockSignals(True)
        # Setting either would wipe out a total that is being typed.
        if (most := max(position.cells.size, total)) != self.box.maximum():
            self.box.setMaximum(most)
        if (shown := _UNKNOWN if assumed else total) != self.box.value():
            self.box.setValue(shown)
        self.box.blockSignals(False)
        question = tr("How many mines are there, with the flagged ones?")
        self._question.say(question if assumed else "", "warn")
        self._standard = standard = standard_total(position.shape)
        self._offer.setText(
            tr_count("{n} mine, the standard", "{n} mines, the standard", standard or 0)
        )
        self._offer.setVisible(assumed and standard is not None)
