"""A message above the page, which blocks nothing."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from studio.common.text import tr
from studio.views.widgets.controls import (
    Text,
    Tone,
    button,
    icon_button,
    make_action,
    row,
    set_tone,
)

Offer = tuple[str, Callable[[], object]]
_LONGEST = 600


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.message = Text()
        self.message.setMinimumWidth(100)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._offers: list[QPushButton] = []
        self._offer_row = row()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 5, 8, 5)
        layout.addWidget(self.message, 1)
        layout.addLayout(self._offer_row)
        self._closer = icon_button(make_action(self, tr("Dismiss"), self.dismiss, (), "close"))
        layout.addWidget(self._closer)
        self.hide()

    def tell(self, text: str, tone: Tone = "", offers: Sequence[Offer] = ()) -> None:
        text = text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
        self.message.setText(text)
        set_tone(self, tone)
        self._withdraw_offers()
        self._offers = [self._offer(*offer) for offer in offers]
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def dismiss(self) -> None:
        self._withdraw_offers()
        self.hide()

    def _withdraw_offers(self) -> None:
        """An offer may hold on to a whole file."""
        while self._offers:
            self._offers[-1].hide()
            self._offers.pop().deleteLater()

    def _offer(self, label: str, run: Callable[[], object]) -> QPushButton:
        def take() -> None:
            self.dismiss()
            run()

        result = button(label.replace("&", "&&"), take, "primary")
        self._offer_row.addWidget(result)
        self.setTabOrder(self._closer, result)
        self.setTabOrder(result, self._closer)
        return result
