"""The main window, which ties the parts together."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6 import QtGui
from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QWidget

from studio.app.language import apply_language
from studio.app.menus import Menus
from studio.app.opening import Opener, translate_untouched
from studio.app.page_host import PageHost
from studio.app.recovery import Recovery
from studio.app.saving import Saver
from studio.app.top_bar import TopBar
from studio.app.workspace import Workspace, stop_work
from studio.base.jobs import Job
from studio.base.paths import resource
from studio.base.text import as_sentence, tr, tr_later
from studio.board.grid import Cell, cell_name
from studio.ui.board_area import BoardArea
from studio.ui.dialogs import Dialogs, Result, wait_for
from studio.ui.models.document import Document, Mode
from studio.ui.models.profile import Profile
from studio.ui.models.settings import CLASSIC, LANGUAGE, SHOW_PAR, THEME, Setting
from studio.ui.page import Page
from studio.ui.style import apply_theme
from studio.ui.task import FAILURES
from studio.ui.widgets.banner import Banner, Message, Offer
from studio.ui.widgets.controls import Text, Tone, column, discard

_GEOMETRY = Setting("window/geometry", "")
# The title bar and borders come on top, and their size is unknown until the window is shown.
_FIRST_SIZE, _FRAME = QSize(1280, 800), QSize(8, 40)
_CONFIRMATION_MS = 4000
_NOT_KEPT = tr_later("If you quit now, the latest changes are lost.")


class MainWindow(QMainWindow):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.profile = Profile(folder)
        settings = self.profile.settings
        apply_language(settings.get(LANGUAGE))
        apply_theme(settings.get(THEME), settings.get(CLASSIC))
        self.dialogs = Dialogs(self)
        self.workspace = Workspace(self)
        self.area = BoardArea(self)
        self.area.hide()
        self.area.view.setObjectName("board")
        self.recovery = Recovery(self.workspace, self.profile)
        self.opener: Opener = Opener(self, self.workspace)
        self.saver: Saver = Saver(self, self.recovery)
        self._hint, self._place, self._details = (Text("", "muted", False) for _ in range(3))
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(10, 0, 10, 0)
        self.statusBar().addWidget(self._hint, 1)
        self.statusBar().addPermanentWidget(self._place)
        self.statusBar().addPermanentWidget(self._details)
        self.setWindowIcon(QtGui.QIcon(str(resource("icons", "app.svg"))))
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 560)
        if not self.restoreGeometry(QByteArray.fromHex(settings.get(_GEOMETRY).encode())):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.banner = Banner(self)
        self._quitting_anyway = False
        self.host = PageHost(self)
        self._column = column(self.host)
        self._column.setStretch(0, 1)
        self.setCentralWidget(center := QWidget())
        center.setLayout(self._column)
        self._build()
        self.workspace.about_to_switch.connect(self.settle)
        self.workspace.switched.connect(self._present)
        self.workspace.touched.connect(self.follow)
        self.area.view.pointed.connect(self._show_place)
        self.area.size_kept.connect(self._tell_cell_size)
        self.recovery.trouble_changed.connect(self._show_trouble)
        self.profile.noticed.connect(self.banner.hold)
        FAILURES.happened.connect(self._tell_failure)
        settings.changed.connect(self._take_setting)
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @property
    def page(self) -> Page | None:
        return self.host.page

    @property
    def add_level(self) -> QtGui.QAction:
        return self.menus.pack.add_level

    def start(self, paths: Sequence[str] = ()) -> None:
        """Returns to where the user was, then opens the files named on the command line."""
        disputed = self.recovery.restore(self)
        named = [Path(path).absolute() for path in paths]
        self.opener.open_paths(named)
        self.opener.point_out([path for path in disputed if path not in named])

    def come_forward(self, paths: Sequence[Path]) -> None:
        """Opens files that another launch has handed over."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.settle()
        self.opener.open_paths(paths)

    def tell(
        self, text: str, tone: Tone = "", offers: Sequence[Offer] = (), whole_file: bool = False
    ) -> None:
        self.banner.tell(Message(text, tone, offers, whole_file))

    @property
    def told(self) -> str:
        return self.banner.passing.text

    def confirm(self, text: str) -> None:
        # An earlier warning, such as that of a failed save, no longer holds.
        self.banner.dismiss()
        self.statusBar().showMessage(text, _CONFIRMATION_MS)

    def add_document(self, document: Document) -> None:
        self.workspace.add(document)

    def open_sample(self, name: str, mode: Mode = Mode.PLAY, row: int = 0) -> None:
        self.opener.open_sample(name, mode, row)

    def wait_for(self, label: str, work: Callable[[Job], Result]) -> Result | None:
        return wait_for(self, label, work)

    def settle(self) -> None:
        if self.page is not None:
            self.page.settle()

    def close_document(self, document: Document) -> bool:
        """Closes a tab. False if the user was asked about saving it, and canceled."""
        self.settle()
        shown = self.workspace.current
        self.workspace.switch_to(document if document.modified else shown)
        if closing := self.saver.may_close(document):
            self.workspace.remove(document)
        if shown in self.workspace.documents:
            self.workspace.switch_to(shown)
        return closing

    def closeEvent(self, event: QtGui.QCloseEvent) -> None:
        if self.recovery.closed:
            return
        self.settle()
        anyway, self._quitting_anyway = self._quitting_anyway, False
        discarded = [] if anyway else self.saver.may_quit(self.workspace)
        if discarded is None:
            event.ignore()
            return
        self.profile.settings.set(_GEOMETRY, bytes(self.saveGeometry().toHex().data()).decode())
        self.host.clear()
        for document in self.workspace.documents:
            stop_work(document)
        caught_up = self.recovery.catch_up(self, discarded)
        if caught_up and self.recovery.close(discarded, anyway):
            self.profile.close()
            return
        event.ignore()
        self._present()
        if caught_up:
            self._show_trouble(self.recovery.trouble)
            self.tell(tr(_NOT_KEPT), "warn", [(tr("Quit anyway"), self._quit_anyway)])

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        super().resizeEvent(event)
        self.banner.place()

    def dragEnterEvent(self, event: QtGui.QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(_as_copy(event) and (data.hasUrls() or data.hasImage() or data.hasText()))

    def dragMoveEvent(self, event: QtGui.QDragMoveEvent) -> None:
        event.setAccepted(_as_copy(event))

    def dropEvent(self, event: QtGui.QDropEvent) -> None:
        event.setAccepted(_as_copy(event))
        self.opener.open_dropped(event.mimeData())

    def _build(self) -> None:
        """Makes all that depends on the theme or the language."""
        self.area.view.setAccessibleName(tr("Board"))
        self.menus = Menus(self)
        self.top_bar = TopBar(self)
        self._column.insertWidget(0, self.top_bar)
        self.top_bar.follow()
        self._present()

    def _rebuild(self) -> None:
        self.settle()
        self.host.clear()
        self.menus.remove()
        discard(self.top_bar)
        self.banner.restyle()
        self._build()

    def _present(self) -> None:
        self.banner.dismiss()
        self.host.present(self.workspace.current)
        self.opener.tell_notes()

    def follow_page(self) -> None:
        self._place.setText("")
        self.menus.follow_page()
        self.follow()

    def follow(self) -> None:
        document, page = self.workspace.current, self.page
        name = document and document.name + (" •" if document.modified else "")
        self.setWindowTitle(f"{name} – Puzzle Studio" if name else "Puzzle Studio")
        self._hint.setText(page.hint if page else "")
        self._details.setText(page.details if page else "")
        self.menus.update_commands()

    def _tell_failure(self, message: str) -> None:
        self.tell(as_sentence(message), "bad")

    def _show_place(self, cell: Cell | None) -> None:
        self._place.setText("" if cell is None else cell_name(cell) + "    ")

    def _tell_cell_size(self, size: int) -> None:
        text = tr("Cells stay at {size} pixels. Ctrl+0 fits the board to the window again.")
        self.statusBar().showMessage(text.format(size=size) if size else "", _CONFIRMATION_MS)

    def _show_trouble(self, trouble: str) -> None:
        self.banner.hold("tabs", trouble, "warn", [(tr("Save elsewhere…"), self._save_elsewhere)])
        if not trouble and self.told == tr(_NOT_KEPT):
            self.banner.dismiss()

    def _save_elsewhere(self) -> None:
        self.settle()
        unsaved = [document for document in self.workspace.documents if document.modified]
        for document in unsaved or filter(None, [self.workspace.current]):
            self.workspace.switch_to(document)
            if not self.saver.save_as(document):
                return

    def _quit_anyway(self) -> None:
        self._quitting_anyway = True
        self.close()

    def _take_setting(self, setting: object) -> None:
        if setting is LANGUAGE:
            self.settle()
            self.host.clear()
            apply_language(self.profile.settings.get(LANGUAGE))
            for document in self.workspace.documents:
                for session in reversed(list(document.sessions.values())):
                    session.retranslate()
                translate_untouched(document)
            self._rebuild()
        elif setting in (THEME, CLASSIC):
            self._restyle()
        elif setting is SHOW_PAR and self.workspace.current is not None:
            self.workspace.current.refresh()
        self.menus.update_commands()

    def _restyle(self) -> None:
        if apply_theme(self.profile.settings.get(THEME), self.profile.settings.get(CLASSIC)):
            self._rebuild()


def _as_copy(event: QtGui.QDropEvent) -> bool:
    """Makes a drop a copy, if it can. After a move, the source would delete its file or text."""
    event.setDropAction(Qt.DropAction.CopyAction)
    return event.dropAction() == Qt.DropAction.CopyAction
