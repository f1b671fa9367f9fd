"""Works a real window with mouse and key events, as a user would."""

import importlib
import pkgutil
from collections import deque
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel

from studio.app.window import MainWindow
from studio.ui.dialogs import Dialogs
from studio.ui.models.document import Document, Mode
from studio.ui.task import running_jobs, shut_down

LEFT, RIGHT, MIDDLE = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.RightButton,
    Qt.MouseButton.MiddleButton,
)
PLAIN = Qt.KeyboardModifier.NoModifier
ROOT = Path(__file__).resolve().parents[1]


class ScriptedDialogs(Dialogs):
    """Takes answers from a queue: a button's text, a path, a color, None for Cancel, or a
    function that works a dialog and returns False to cancel it."""

    def __init__(self, parent, answers):
        super().__init__(parent)
        self.answers = answers
        self.asked = []

    def _next(self, what):
        self.asked.append(what)
        assert self.answers, f"unexpected dialog: {what}"
        return self.answers.popleft()

    def run(self, dialog):
        fill_in = self._next(dialog.windowTitle())
        dialog.show()
        accepted = fill_in is not None and fill_in(dialog) is not False
        dialog.done(QDialog.DialogCode.Accepted if accepted else QDialog.DialogCode.Rejected)
        self.parent.activateWindow()
        QTest.qWaitForWindowActive(self.parent)
        dialog.deleteLater()
        return accepted

    def ask(self, question, detail, answers):
        answer = self._next(question)
        return None if answer is None else list(answers).index(answer)

    def files_to_open(self, folder):
        return [self._next("open")]

    folder_to_open = files_to_open

    def file_to_save(self, title, suggestion, kind):
        return self._next(title)

    def color(self, current):
        return self._next("color")


def _words(label):
    """A sentence with swatches in it is read as a screen reader would."""
    return (
        label.accessibleName()
        if label.textFormat() == Qt.TextFormat.RichText and label.accessibleName()
        else label.text()
    )


class Driver:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.answers = deque()
        self._buttons = Qt.MouseButton.NoButton
        self.launch()

    def launch(self, paths=()):
        self.window = MainWindow(self.folder)
        self.window.dialogs = ScriptedDialogs(self.window, self.answers)
        self.window.resize(1280, 800)
        self.window.show()
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.window.start(paths)
        self.settle()

    def quit(self, answer="Keep for later"):
        self.answers.clear()
        self.answers.append(answer)
        assert self.window.close()
        self.answers.clear()
        assert shut_down(20_000), "a thread is left over"
        self.window.deleteLater()
        self.settle()
        assert running_jobs() == 0

    def restart(self):
        self.quit()
        self.launch()

    @property
    def page(self):
        return self.window.page

    @property
    def document(self):
        return self.window.workspace.current

    @property
    def view(self):
        return self.window.area.view

    @property
    def scene(self):
        return self.view.board_model.scene

    @property
    def banner(self):
        return self.window.banner.message.text() if self.window.banner.isVisible() else ""

    def open_puzzles(self, puzzles, mode=Mode.DESIGN):
        self.window.add_document(Document(self.window.profile, puzzles, mode=mode))
        self.settle()
        return self.document

    def open_file(self, path):
        self.answers.appendleft(path)
        self.key("Ctrl+O")

    def settle(self):
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, condition, timeout=120_000):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=timeout)

    def wait_idle(self):
        def is_idle():
            # The end of one job may start the next by way of a timer.
            before = running_jobs()
            self.settle()
            return before == running_jobs() == 0

        self.wait(is_idle)

    def press(self, cell, button=LEFT, modifiers=PLAIN):
        self._buttons |= button
        self._mouse(QEvent.Type.MouseButtonPress, cell, button, modifiers)

    def move(self, cell, modifiers=PLAIN):
        self._mouse(QEvent.Type.MouseMove, cell, Qt.MouseButton.NoButton, modifiers)

    def release(self, cell, button=LEFT, modifiers=PLAIN):
        self._buttons &= ~button
        self._mouse(QEvent.Type.MouseButtonRelease, cell, button, modifiers)

    def click(self, cell, button=LEFT, modifiers=PLAIN):
        self.drag([cell], button, modifiers)

    def drag(self, cells, button=LEFT, modifiers=PLAIN):
        self.press(cells[0], button, modifiers)
        for cell in cells[1:]:
            self.move(cell, modifiers)
        self.release(cells[-1], button, modifiers)

    def activate(self):
        """No window manager hands the keys back when a dialog or a popup closes."""
        if QApplication.activeWindow() is None:
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow)

    def key(self, *names):
        """Goes through the window, so that shortcuts and focus work as they do for a user."""
        for name in names:
            self.activate()
            combination = QKeySequence(name)[0]
            handle = self.window.windowHandle()
            QTest.keyClick(handle, combination.key(), combination.keyboardModifiers())
            self.settle()

    def action(self, text):
        actions = self.window.findChildren(QAction)
        return next(action for action in actions if action.text() == text and action.isEnabled())

    def trigger(self, text):
        self.action(text).trigger()
        self.settle()

    def click_button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        found = [button for button in buttons if button.isVisible() and button.text() == text]
        assert found, f"no button {text!r}"
        assert found[0].isEnabled(), f"{text!r} is disabled"
        QTest.mouseClick(found[0], LEFT)
        self.settle()

    def click_item(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(index).center())
        self.settle()

    def texts(self):
        """All the words on show."""
        labels = self.window.findChildren(QLabel)
        return "\n".join(_words(label) for label in labels if label.isVisible())

    def _mouse(self, kind, cell, button, modifiers):
        viewport = self.view.viewport()
        point = QPointF(self.view.center_of(cell))
        event = QMouseEvent(
            kind, point, viewport.mapToGlobal(point), button, self._buttons, modifiers
        )
        QApplication.sendEvent(viewport, event)
        self.settle()


def import_the_window():
    """Imports what is otherwise imported at its first use, but for what only compiles kernels."""
    skipped = "kernel", "__main__", "desktop.windows"
    for module in pkgutil.walk_packages([str(ROOT / "studio")], "studio."):
        if not any(part in module.name for part in skipped):
            importlib.import_module(module.name)
