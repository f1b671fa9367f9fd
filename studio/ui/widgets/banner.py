"""A message over the foot of the window, which blocks nothing and hides no control."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QPushButton

from studio.base.text import tr
from studio.ui.style import icon
from studio.ui.widgets.controls import (
    Text,
    Tone,
    button,
    discard,
    icon_button,
    make_action,
    row,
    set_tone,
)

Offer = tuple[str, Callable[[], object]]
_LONGEST = 600
# Pages keep this much free at their foot.
_PAGE_MARGIN = 10


class Message(NamedTuple):
    text: str = ""
    tone: Tone = ""
    offers: Sequence[Offer] = ()
    whole_file: bool = False


class Banner(QFrame):
    """Shows a passing message, which the next replaces, under notices that stay until closed."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._notices: dict[str, Message] = {}
        self.passing = Message()
        self.setProperty("role", "banner")
        self.message = Text()
        self.message.setMinimumWidth(100)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._offers: list[QPushButton] = []
        self._offer_row = row()
        self._closer = icon_button(make_action(self, "", self._close))
        self.setLayout(layout := row(self.message, self._offer_row, self._closer, spacing=6))
        layout.setContentsMargins(16, 0, 8, 0)
        layout.setStretch(0, 1)
        self.restyle()

    def restyle(self) -> None:
        """Takes up the present theme and language."""
        action = self._closer.defaultAction()
        action.setIcon(icon("close"))
        action.setText(tr("Dismiss"))
        action.setToolTip(tr("Dismiss"))
        self._show()

    def tell(self, message: Message) -> None:
        self.passing = message
        self._announce(message.text)

    def place(self) -> None:
        """Covers the status bar. More lines than one take their room from the page."""
        window, shown = self._window, not self.isHidden()
        height = self.heightForWidth(window.width())
        self.setGeometry(0, window.height() - height, window.width(), height)
        self.raise_()
        if (center := window.centralWidget()) is not None:
            covered = height - window.statusBar().height() - _PAGE_MARGIN
            center.setContentsMargins(0, 0, 0, max(covered, 0) * shown)

    def dismiss(self) -> None:
        if self.passing.text:
            self.tell(Message())

    def hold(
        self, topic: str, text: str, tone: Tone = "warn", offers: Sequence[Offer] = ()
    ) -> None:
        """Shows a notice until it is closed, or its topic has another or an empty one."""
        self._notices[topic] = Message(text, tone, offers)
        self._announce(text)

    def _close(self) -> None:
        self._notices.clear()
        self.tell(Message())

    def _announce(self, text: str) -> None:
        self._show()
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, _shortened(text)))

    def _show(self) -> None:
        messages = [each for each in (*self._notices.values(), self.passing) if each.text]
        self.message.setText("\n".join(_shortened(each.text) for each in messages))
        # An offer may hold on to a whole file.
        discard(*self._offers)
        self._offers = [self._offer(*offer) for each in messages for offer in each.offers]
        if messages:
            set_tone(self, messages[0].tone)
        self.setVisible(bool(messages))
        self.place()

    def _offer(self, label: str, run: Callable[[], object]) -> QPushButton:
        def take() -> None:
            self.dismiss()
            run()

        result = button(label.replace("&", "&&"), take, "primary")
        self._offer_row.addWidget(result)
        result.show()
        self.setTabOrder(self._closer, result)
        self.setTabOrder(result, self._closer)
        return result


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
