"""The manual, the list of shortcuts and the About box."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6 import QtWidgets
from PySide6.QtCore import QSize, Qt, QUrl, qVersion
from PySide6.QtGui import (
    QAction,
    QKeySequence,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QWidget

from studio.base.paths import bundle_folder, data_folder, resource
from studio.base.text import tr, tr_later
from studio.board.kind import load
from studio.ui.dialogs import FormDialog
from studio.ui.ways_in import all_ways_in
from studio.ui.widgets.controls import Text, named, row

if TYPE_CHECKING:
    from studio.app.window import MainWindow

PAGES = (
    "designing", "solving", "free", "ida-star", "minesweeper", "patterns", "publishing", "files",
    "look", "pictures", "installing", "mines-records", "formats", "command-line", "changelog",
    "difficulty", "solver", "free-solver", "mines-analysis", "clicks", "performance",
    "architecture",
)  # fmt: skip

_BOARD_KEYS = (
    (tr_later("Arrow keys"), tr_later("Move the cursor, or step through a replay")),
    (tr_later("Space"), tr_later("Use the tool at the cursor, or play and pause a replay")),
    (tr_later("Shift+Space"), tr_later("Begin a stroke; Space ends it")),
    ("[  ]", tr_later("Previous or next paint")),
    (tr_later("Ctrl+wheel"), tr_later("Zoom")),
)


class Manual(QtWidgets.QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.contents = named(QtWidgets.QListWidget(), tr("Contents"))
        self.contents.setFixedWidth(220)
        self.contents.setSpacing(3)
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text = named(QtWidgets.QTextBrowser(openExternalLinks=True), tr("Manual"))
        self._paths = [resource("manual", f"{page}.md") for page in PAGES]
        for path in self._paths:
            self.contents.addItem(path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# "))
        _lay_out(self, tr("Manual"), QSize(980, 620), self.contents, self.text)
        self.contents.currentRowChanged.connect(self._open)
        self.text.sourceChanged.connect(self._follow)
        self.contents.setCurrentRow(0)

    def turn_to(self, topic: str) -> None:
        name, _, heading = topic.partition("#")
        self.contents.setCurrentRow(PAGES.index(name))
        self._scroll_to(heading)

    def _scroll_to(self, heading: str) -> None:
        """Finds a heading by its words, since Qt gives those of Markdown no anchors."""
        document, top = self.text.document(), 0.0
        for block in _headings(document):
            if _letters(block.text()) == _letters(heading):
                top = document.documentLayout().blockBoundingRect(block).top()
        # Asking for the size finishes the layout, on which the scroll bar's range depends.
        document.size()
        self.text.verticalScrollBar().setValue(round(top - document.documentMargin()))

    def _open(self, place: int) -> None:
        url = QUrl.fromLocalFile(self._paths[place])
        if url.fileName() != self.text.source().fileName():
            self.text.setSource(url, QTextDocument.ResourceType.MarkdownResource)

    def _follow(self, url: QUrl) -> None:
        names = [path.name for path in self._paths]
        if url.fileName() in names:
            self.contents.setCurrentRow(names.index(url.fileName()))
        _give_air(self.text.document())
        self._scroll_to(url.fragment())


def _letters(heading: str) -> str:
    """Keeps what a heading and a link to it have in common."""
    return re.sub(r"\W", "", heading.lower())


def _headings(document: QTextDocument) -> Iterator[QTextBlock]:
    blocks = map(document.findBlockByNumber, range(1, document.blockCount()))
    return (block for block in blocks if block.blockFormat().headingLevel())


def _give_air(document: QTextDocument) -> None:
    """Fits pictures to the page, and adds the space that Qt's headings and tables lack."""
    document.setDocumentMargin(14)
    cursor = QTextCursor(document)
    while not (cursor := document.find("\N{OBJECT REPLACEMENT CHARACTER}", cursor)).isNull():
        picture = cursor.charFormat().toImageFormat()
        picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        cursor.setCharFormat(picture)
    for block in _headings(document):
        look = block.blockFormat()
        look.setTopMargin(18)
        look.setBottomMargin(6)
        QTextCursor(block).setBlockFormat(look)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            grid = table.format()
            grid.setCellPadding(4)
            grid.setBorder(0)
            grid.setBorderCollapse(False)
            table.setFormat(grid)


def show_manual(window: MainWindow) -> None:
    _show_once(manual := window.findChild(Manual) or Manual(window))
    if window.page is not None:
        manual.turn_to(window.page.manual)


def show_shortcuts(window: MainWindow) -> None:
    """Lists the keys of the menus, with those of the mode on show, and then those of boards."""
    # QAction.menu() is of no use: PySide 6.9 takes the menu for deleted once the action is let go.
    menus = {menu.menuAction(): menu for menu in window.findChildren(QtWidgets.QMenu)}
    groups = {top.iconText(): list(_shortcuts([top], menus)) for top in window.menuBar().actions()}
    own_keys = {ways.title: load(ways.keys) for ways in all_ways_in() if ways.keys}
    for title, listed in ({tr_later("Board"): _BOARD_KEYS} | own_keys).items():
        groups[tr(title)] = [(tr(meaning), tr(keys)) for keys, meaning in listed]
    tree = named(QtWidgets.QTreeWidget(columnCount=2), tr("Keyboard shortcuts"))
    tree.setHeaderHidden(True)
    (bold := tree.font()).setBold(True)
    for title, lines in groups.items():
        (group := QtWidgets.QTreeWidgetItem(tree, [title])).setFont(0, bold)
        group.addChildren([QtWidgets.QTreeWidgetItem(list(line)) for line in lines])
    tree.expandAll()
    tree.resizeColumnToContents(0)
    dialog = QtWidgets.QDialog(window)
    _lay_out(dialog, tr("Keyboard shortcuts"), QSize(760, 600), tree)
    _show_once(dialog)


def _lay_out(dialog: QtWidgets.QDialog, title: str, size: QSize, *views: QtWidgets.QFrame) -> None:
    dialog.setWindowTitle(title)
    dialog.setLayout(row(*views))
    dialog.setContentsMargins(10, 10, 4, 4)
    dialog.resize(size)
    for view in views:
        view.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)


def _shortcuts(
    actions: Sequence[QAction], menus: dict[QAction, QtWidgets.QMenu]
) -> Iterator[tuple[str, str]]:
    for action in actions:
        if action in menus:
            yield from _shortcuts(menus[action].actions(), menus)
        elif action.shortcuts():
            # Qt also binds keys that few keyboards have, such as "Undo" and F14.
            first, *others = action.shortcuts()
            keys = [first, *(key for key in others if re.search(r"^.$|\+", key.toString()))][:2]
            text = QKeySequence.listToString(keys, QKeySequence.SequenceFormat.NativeText)
            yield action.iconText(), text


def show_about(window: QWidget) -> None:
    from importlib import metadata

    dialog = FormDialog(window, tr("About Puzzle Studio"), tr("Close"))
    dialog.cancel.hide()
    dialog.add("", Text(f"Puzzle Studio {metadata.version('puzzle-studio')}", "title"))
    dialog.add("", Text(tr("Design, solve and play Flood-it and Minesweeper.")))
    if bundle := bundle_folder():
        _add_libraries(dialog, bundle / "licenses")
    else:
        dialog.add("", Text(f"Qt {qVersion()}", "muted"))
    dialog.add("", Text(tr("Your data is in {folder}").format(folder=data_folder()), "muted"))
    _show_once(dialog)


def _add_libraries(dialog: FormDialog, folder: Path) -> None:
    tree = named(QtWidgets.QTreeWidget(), tr("Libraries"))
    tree.setRootIsDecorated(False)
    tree.setHeaderLabels([tr("Library"), tr("Version"), tr("License")])
    tree.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
    tree.setFixedSize(660, 260)
    # The user may have deleted the folder.
    with suppress(OSError, ValueError):
        for library in json.loads((folder / "libraries.json").read_bytes()):
            QtWidgets.QTreeWidgetItem(tree, library)
    tree.resizeColumnToContents(0)
    dialog.add("", tree)
    notice = tr(
        "Qt and PySide6 are used under the GNU LGPL, version 3. The license texts, and where to "
        "get Qt's source, are in {folder}"
    )
    dialog.add("", Text(notice.format(folder=folder), "muted"))


def _show_once(dialog: QtWidgets.QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
    dialog.raise_()
