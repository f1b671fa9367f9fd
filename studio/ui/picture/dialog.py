"""Shows what was read beside the picture, and lets the user put it right."""

from collections.abc import Sequence
from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QWidget

from studio.base.text import tr
from studio.board.grid import MAX_SIDE, Cell
from studio.board.kind import games, load
from studio.board.puzzle import Puzzle
from studio.files.picture.frame import Crop, Frame
from studio.files.picture.reading import Memory
from studio.ui.picture.crop_view import CropView
from studio.ui.picture.result_view import ResultView, labeled, show_number
from studio.ui.picture.session import USUAL_SHAPE, Mode, PictureSession
from studio.ui.task import cancel_tasks
from studio.ui.widgets.controls import Text, Tone, button, named, number_box, row
from studio.ui.widgets.tiling_chooser import TilingChooser


class PictureDialog(QDialog):
    def __init__(self, data: bytes, parent: QWidget | None, past: Sequence[Memory] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Board from a picture"))
        self._session = session = PictureSession(data, past, self)
        self.crop_view = CropView()
        self.game = named(QComboBox(), tr("Game"))
        self._views: dict[Mode, ResultView[Any]] = {}
        self._stack = QtWidgets.QStackedWidget()
        for name, kind in games().items():
            self.game.addItem(tr(kind.label), name)
            for drawn, make in zip((False, True), load(kind.picture_views), strict=True):
                self._views[Mode(name, drawn)] = view = make()
                view.past = past
                self._stack.addWidget(view)
                view.cell_chosen.connect(self.crop_view.show_current)
                view.changed.connect(self._describe)
        self.drawn = QCheckBox(tr("It is a drawing or a photo"))
        self.drawn.setToolTip(tr("Makes a level that looks like the picture."))
        self.rows = number_box(tr("Rows"), 1, MAX_SIDE, USUAL_SHAPE[0])
        self.cols = number_box(tr("Columns"), 1, MAX_SIDE, USUAL_SHAPE[1])
        self.tiling = TilingChooser(side=24)
        self.snap = QCheckBox(tr("Snap to cells"))
        self.snap.setChecked(True)
        self.whole = QCheckBox(tr("Whole picture"))
        self._find = button(tr("Find again"), lambda: session.search())
        self._heading, self._hint = Text(role="heading"), Text(role="muted")
        self.message = Text()
        buttons = QDialogButtonBox()
        self.confirm = buttons.addButton(tr("Use this board"), buttons.ButtonRole.AcceptRole)
        buttons.addButton(tr("Cancel"), buttons.ButtonRole.RejectRole).setAutoDefault(False)
        self.confirm.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._lay_out(buttons)

        session.changed.connect(self._follow)
        session.searched.connect(self._show_found)
        self.crop_view.drawn.connect(session.search)
        self.crop_view.adjusted.connect(self._adjust)
        self.crop_view.cell_clicked.connect(self._choose)
        self.drawn.clicked.connect(session.set_drawn)
        self.game.currentIndexChanged.connect(lambda: session.choose_game(self.game.currentData()))
        self.tiling.changed.connect(lambda: session.choose_tiling(self.tiling.tiling))
        self.rows.valueChanged.connect(self._resize)
        self.cols.valueChanged.connect(self._resize)
        self.snap.toggled.connect(self._describe)
        self.whole.toggled.connect(lambda whole: self.crop_view.set_zoomed(not whole))
        self._mode: Mode | None = None
        self._follow()

    @property
    def shown(self) -> ResultView[Any]:
        return self._views[self._session.mode]

    def puzzle(self, title: str) -> Puzzle:
        """Returns the puzzle as corrected, once the dialog is accepted."""
        return self.shown.puzzle(title)

    def memory(self) -> Memory | None:
        """Returns what to remember for the next screenshot, once the dialog is accepted."""
        return self.shown.memory(self._session.picture if self._session.laid else None)

    def done(self, result: int) -> None:
        cancel_tasks(self)
        super().done(result)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        crop_help = tr(
            "Drag around the part that you want, or drag the frame's sides. Arrow keys move its "
            "top left corner, and with Shift its bottom right."
        )
        self.crop_view.setAccessibleDescription(crop_help)
        left = QtWidgets.QVBoxLayout()
        left.setSpacing(8)
        left.addWidget(self.crop_view, 1)
        left.addLayout(row(labeled(self.rows), labeled(self.cols), None, self.tiling, spacing=14))
        left.addLayout(row(self.snap, self.whole, None, self._find, spacing=14))
        grid = QtWidgets.QGridLayout(self)
        grid.setContentsMargins(20, 16, 20, 16)
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(8)
        grid.addWidget(Text(tr("Picture").upper(), "heading"), 0, 0)
        grid.addWidget(self._heading, 0, 1)
        for column, hint in enumerate((Text(crop_help, "muted"), self._hint)):
            grid.addWidget(hint, 1, column, Qt.AlignmentFlag.AlignTop)
        grid.addLayout(left, 2, 0)
        grid.addWidget(self._stack, 2, 1)
        foot = row(self.game, self.drawn, self.message, buttons, spacing=16)
        foot.setStretch(2, 1)
        foot.setContentsMargins(0, 8, 0, 0)
        grid.addLayout(foot, 3, 0, 1, 2)
        grid.setRowStretch(2, 1)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        room = self.screen().availableGeometry()
        self.resize(min(1240, room.width() - 40), min(720, room.height() - 60))

    def _choose(self, cell: Cell) -> None:
        self.shown.choose(cell)
        self.shown.view.setFocus()

    def _adjust(self, crop: Crop) -> None:
        if (frame := self._session.frame) is None:
            return
        if self._session.mode.drawn:
            shape = crop.fitting(max(frame.crop.size) / frame.pitch.prod() ** 0.5, frame.tiling)
            self._session.lay(Frame.dividing(crop, shape, frame.tiling))
        elif self.snap.isChecked():
            self._session.lay(frame.snapped(crop))
        else:
            self._session.lay(Frame.dividing(crop, frame.shape, frame.tiling))

    def _resize(self) -> None:
        if (frame := self._session.frame) is None:
            return
        cols, rows = frame.crop.size / frame.tiling.pitch
        if not self._session.mode.drawn:
            self.snap.setChecked(False)
        # The other side of a drawing follows, so that it is not stretched.
        elif self.sender() is self.rows:
            show_number(self.cols, round(self.rows.value() * cols / rows))
        else:
            show_number(self.rows, round(self.cols.value() * rows / cols))
        shape = self.rows.value(), self.cols.value()
        self._session.lay(Frame.dividing(frame.crop, shape, frame.tiling))

    def _show_found(self) -> None:
        self.crop_view.set_zoomed(not self.whole.isChecked())
        if self._session.task.error:
            self.snap.setChecked(False)

    def _follow(self) -> None:
        session = self._session
        sizes, others = (self.rows, self.cols, self.tiling), (self.snap, self.whole, self._find)
        for control in self.game, self.drawn, *sizes, *others:
            control.setEnabled(session.picture is not None)
        self.crop_view.show_picture(session.picture)
        if session.frame is not None:
            show_number(self.rows, session.frame.rows.count)
            show_number(self.cols, session.frame.cols.count)
            if not session.task.busy:
                with QSignalBlocker(self.tiling):
                    self.tiling.tiling = session.frame.tiling
        if session.mode != self._mode:
            self._show_mode(session.mode)
        for view in self._views.values():
            view.show_result(session.result if view is self.shown else None)
        self._describe()

    def _show_mode(self, mode: Mode) -> None:
        self._mode, shown = mode, self.shown
        with QSignalBlocker(self.game):
            self.game.setCurrentIndex(self.game.findData(mode.game))
        self.drawn.setChecked(mode.drawn)
        self.snap.setVisible(not mode.drawn)
        self.tiling.setVisible(not shown.squares_only)
        self._heading.setText((tr("The level") if mode.drawn else tr("What was read")).upper())
        self._hint.setText(tr(shown.hint))
        shown.view.setAccessibleDescription(tr(shown.hint))
        self._stack.setCurrentWidget(shown)
        self.crop_view.show_current(None)
        if not (self.game.hasFocus() or self.drawn.hasFocus()):
            shown.view.setFocus()

    def _describe(self) -> None:
        session, shown = self._session, self.shown
        ready = shown.ready and not session.task.busy
        self.confirm.setEnabled(ready)
        self.crop_view.by_cells = self.snap.isChecked() and not session.mode.drawn
        if session.frame is not None:
            self.crop_view.show_frame(session.frame, None if session.task.busy else shown.doubtful)
        if (cause := session.task.error) and session.picture is None:
            self._say(tr("This cannot be opened: {cause}.").format(cause=cause), "bad")
        elif cause:
            advice = tr("Nothing was read: {cause}. Fit the frame to the board and set its size.")
            self._say(advice.format(cause=cause), "bad")
        elif session.result is None:
            self._say(tr("Looking for the board…"))
        elif not session.task.busy and (said := shown.summary()):
            words, tone = said
            first = [tr("No board was found, so it is taken as a drawing.")] * session.found_none
            self._say(" ".join([*first, words]), tone)

    def _say(self, text: str, tone: Tone = "") -> None:
        if text != self.message.text():
            self.message.say(text, tone)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
