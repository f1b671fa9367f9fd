"""What the window shows while nothing is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QToolButton, QVBoxLayout

from studio.base.text import tr
from studio.ui.widgets.banner import Offer
from studio.ui.widgets.controls import Text, button, row

PICTURE_SIDE = 120


@dataclass(frozen=True)
class Card:
    """A large button with a picture."""

    title: str
    picture: QIcon
    run: Callable[[], object]


class Welcome(QFrame):
    def __init__(
        self, cards: Sequence[Card], links: Sequence[Offer], recent: Sequence[Offer]
    ) -> None:
        super().__init__()
        self.setProperty("role", "stage")
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addStretch(2)
        self._say(column, Text("Puzzle Studio", "headline"))
        self._say(column, Text(tr("Design, solve and play Flood-it and Minesweeper."), "muted"))
        column.addSpacing(18)
        buttons = [self._card(card) for card in cards]
        self.setFocusProxy(buttons[0])
        column.addLayout(row(None, *buttons, None, spacing=14))
        column.addSpacing(14)
        column.addLayout(row(None, *(button(*link) for link in links), None))
        self._say(
            column,
            Text(
                tr("Drop or paste a file, a code, a screenshot, or a picture for a level."),
                "muted",
            ),
        )
        if recent:
            column.addSpacing(14)
            self._say(column, Text(tr("Recent").upper(), "heading"))
            column.addLayout(row(None, *(button(*link, "link") for link in recent), None))
        column.addStretch(3)

    @staticmethod
    def _say(column: QVBoxLayout, text: Text) -> None:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column.addWidget(text)

    @staticmethod
    def _card(card: Card) -> QToolButton:
        result = QToolButton()
        result.setProperty("role", "card")
        result.setText(card.title)
        result.setIcon(card.picture)
        result.setIconSize(QSize(PICTURE_SIDE, PICTURE_SIDE + 14))
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        result.setFixedSize(208, 196)
        result.setCursor(Qt.CursorShape.PointingHandCursor)
        result.clicked.connect(lambda: card.run())
        return result
