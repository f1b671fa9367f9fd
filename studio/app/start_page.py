"""What the window shows while nothing is open."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPaintEvent, QPixmap
from PySide6.QtWidgets import QFrame, QToolButton, QVBoxLayout, QWidget

from studio.app.opening import Opener
from studio.base.text import tr
from studio.ui.levels import picture_of
from studio.ui.page import Shell
from studio.ui.ways_in import Way, all_ways_in
from studio.ui.widgets.controls import Text, button, row

_PICTURE_SIDE, _CARD = 120, QSize(164, 192)


class StartPage(QFrame):
    def __init__(self, shell: Shell, opener: Opener) -> None:
        super().__init__()
        self.setProperty("role", "stage")
        self._shell, self._column = shell, QVBoxLayout(self)
        places = {place: way for ways in all_ways_in() for place, way in ways.start_page.items()}
        ways = [places[place] for place in sorted(places)]
        self._undrawn = {self._card(way): way.picture for way in ways if way.picture}
        cards = list(self._undrawn)
        links = [button(tr(way.label), partial(way.run, shell)) for way in ways if not way.picture]
        recent = [
            button(path.name[:28].replace("&", "&&"), partial(opener.open_paths, [path]), "link")
            for path in opener.recent.paths()[:4]
        ]
        self.setFocusProxy(cards[0])
        self._column.setSpacing(10)
        self._column.addStretch(2)
        self._say("Puzzle Studio", "headline")
        self._say(tr("Design, solve and play Flood-it and Minesweeper."), "muted")
        self._add_row(cards, 18)
        self._add_row([button(tr("Open a file…"), opener.choose_files), *links], 14)
        self._say(
            tr("Drop or paste a file, a code, a screenshot, or a picture for a level."), "muted"
        )
        if recent:
            self._column.addSpacing(14)
            self._say(tr("Recent").upper(), "heading")
            self._add_row(recent, 0)
        self._column.addStretch(3)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Leaves the pictures until now: the window shows sooner, and tabs may take its place."""
        super().paintEvent(event)
        QTimer.singleShot(0, self, self._draw_pictures)

    def _draw_pictures(self) -> None:
        while self._undrawn:
            card, scene = self._undrawn.popitem()
            card.setIcon(QIcon(picture_of(scene(), _PICTURE_SIDE, self.devicePixelRatioF())))

    def _say(self, words: str, role: str) -> None:
        self._column.addWidget(text := Text(words, role))
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def _add_row(self, widgets: Sequence[QWidget], gap: int) -> None:
        self._column.addSpacing(gap)
        self._column.addLayout(row(None, *widgets, None, spacing=10))

    def _card(self, way: Way) -> QToolButton:
        card = QToolButton()
        card.setProperty("role", "card")
        card.setText(tr(way.label))
        (blank := QPixmap(1, 1)).fill(Qt.GlobalColor.transparent)
        card.setIcon(QIcon(blank))
        card.setIconSize(QSize(_PICTURE_SIDE, _PICTURE_SIDE + 14))
        card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        card.setMinimumSize(_CARD)
        card.setCursor(Qt.CursorShape.PointingHandCursor)
        card.clicked.connect(lambda: way.run(self._shell))
        return card
