"""Words, swatches and controls that several Flood-it screens use."""

import math
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from html import escape

from PySide6.QtCore import QBuffer, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QWidget

from studio.base.text import tr, tr_count
from studio.board.kind import Result
from studio.flood.board import FloodBoard, color_of
from studio.flood.dealing import Preset
from studio.flood.design.difficulty import Difficulty
from studio.flood.design.palette import palette_of
from studio.flood.rules import regions_of
from studio.flood.state import State
from studio.ui.models.document import Mode
from studio.ui.page import Page
from studio.ui.widgets.controls import Text, Tone, number_box, row
from studio.ui.widgets.panel import Section
from studio.ui.widgets.swatches import Swatch, face_picture

_HIGHEST_LIMIT = 99_999
# In a sentence, a color stands as a character of Unicode's private area, from this one on.
_FIRST_CHIP = 0xE000
_CHIP_SIDE = 18
_LONGEST_ODDS = 1_000_000


def color_swatches(board: FloodBoard, moves: Iterable[int] | None = None) -> list[Swatch]:
    """Makes a swatch for each move given, or for each of the board's colors."""
    swatches = [
        Swatch(symbol, look, tr("Color {symbol}").format(symbol=symbol))
        for symbol, look in zip(board.symbols, palette_of(board), strict=True)
    ]
    return swatches if moves is None else [swatches[color_of(move)] for move in moves]


def noted(swatch: Swatch, note: str) -> Swatch:
    return replace(swatch, note=note, name=f"{swatch.name} {note}".strip())


def board_details(board: FloodBoard) -> str:
    return Preset(*board.shape, board.colors).size


def why_unproven(board: FloodBoard) -> str:
    text = tr("This board has too many areas to prove. Solve (F5) narrows the bounds.")
    return "" if board.after().provable else text


def why_command(page: Page, key: str) -> QAction:
    level, tip = page.document.level, tr("Shows the tempting line beside the best one.")
    return page.way_to(
        tr("Why this par?"),
        Mode.REPLAY,
        "why",
        key,
        tip=tip,
        visible=lambda: level.proven and level.best_known,
    )


def gain_text(state: State, move: int) -> str:
    """Counts what a move takes: cells on a board with a start, and else areas."""
    gain = state.gain(move)
    if state.board.start:
        return tr_count("{n} cell", "{n} cells", int(gain.sum()))
    return tr_count("{n} area", "{n} areas", len(set(regions_of(state.current).labels[gain])))


def odds_text(rated: Difficulty) -> str:
    """Says in how many games the rating's player reaches par, to two digits."""
    if rated.bits > math.log2(_LONGEST_ODDS):
        return tr("under 1 of {whole:,}").format(whole=_LONGEST_ODDS)
    games = 2**rated.bits
    part, whole = (round(10 / games), 10) if games < 4 else (1, int(float(f"{games:.2g}") + 0.5))
    return tr("{part} of {whole}").format(part=part, whole=f"{whole:,}")


def chip(move: int) -> str:
    """Stands for a move's color in a sentence of a `ColorText`."""
    return chr(_FIRST_CHIP + color_of(move))


class ColorText(Text):
    """Shows the colors in a sentence as swatches, and names them to a screen reader."""

    def __init__(self, wrap: bool = True) -> None:
        super().__init__(wrap=wrap)
        self.setTextFormat(Qt.TextFormat.RichText)

    def tell(self, board: FloodBoard, sentence: str, tone: Tone = "", link: bool = False) -> None:
        swatches = dict(enumerate(color_swatches(board), _FIRST_CHIP))
        used = {code: swatch for code, swatch in swatches.items() if chr(code) in sentence}
        side, scale = max(_CHIP_SIDE, self.fontMetrics().height()), self.devicePixelRatioF()
        images = {code: _image(swatch, side, scale) for code, swatch in used.items()}
        text = escape(sentence).translate(images)
        self.say(f'<a href="#" style="text-decoration: none">{text}</a>' if link else text, tone)
        self.setAccessibleName(sentence.translate({code: s.name for code, s in used.items()}))


@lru_cache
def _image(swatch: Swatch, side: int, scale: float) -> str:
    buffer = QBuffer()
    face_picture(swatch, False, side, scale).save(buffer, "PNG")
    source = "data:image/png;base64," + b64encode(buffer.data().data()).decode()
    return f'<img src="{source}" width="{side}" height="{side}" align="middle">'


class LimitBox(Section):
    """An optional move limit."""

    # The limit, or None.
    chosen = Signal(object)

    def __init__(self, board_view: QWidget) -> None:
        super().__init__()
        self._shown: int | None = None
        self._switch = QCheckBox(tr("Move limit"))
        self._switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._number = number_box(tr("Move limit"), 0, _HIGHEST_LIMIT, 25)
        self._number.setKeyboardTracking(False)
        self._warning, self._remark = Text(), Text(role="muted")
        self.add(row(self._switch, None, self._number), self._warning, self._remark)
        self._switch.clicked.connect(self._choose)
        self._number.valueChanged.connect(self._choose)
        self._number.lineEdit().returnPressed.connect(board_view.setFocus)

    def show_limit(self, limit: int | None, result: Result | None, remark: str = "") -> None:
        """Switched on, it starts at the shortest solution known."""
        self._switch.setChecked(limit is not None)
        self._number.setVisible(limit is not None)
        offered = len(result.moves) if limit is None and result else limit
        typing = self._number.hasFocus() and limit == self._shown
        self._shown = limit
        if offered is not None and not typing:
            with QSignalBlocker(self._number):
                self._number.setValue(min(offered, _HIGHEST_LIMIT))
        hopeless = limit is not None and result is not None and limit < result.lower_bound
        self._warning.say(tr("No solution fits in this limit.") if hopeless else "", "warn")
        self._remark.say(remark)

    def _choose(self) -> None:
        self.chosen.emit(self._number.value() if self._switch.isChecked() else None)
