"""The lesson's page: the board, the search tree and the code, also for a projector."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
)
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QRadioButton, QWidget

from studio.base.text import tr
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.narration import PSEUDOCODE, REASONS, sentence
from studio.flood.textbook.search import Comparison, EventKind, bounds_for
from studio.flood.textbook.trail import over_branch, to_end, to_node
from studio.flood.ui.common import ColorText, board_details, chip
from studio.flood.ui.lesson.session import LessonSession, SearchTimeline
from studio.flood.ui.lesson.tree_view import TreeView
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell
from studio.ui.replay import ReplayPage
from studio.ui.widgets.controls import Text, Tone, action_button, column, row, set_tone

_LARGEST_CELL = 200
# In the presentation, the screen is so many font sizes high, or wide.
_LINES, _LETTERS = 36, 56
_TONES: dict[EventKind, Tone] = {
    EventKind.CUT: "bad",
    EventKind.LIMIT_RAISED: "warn",
    EventKind.SOLVED: "good",
}


class LessonPage(ReplayPage[SearchTimeline]):
    manual = "ida-star"

    def __init__(self, shell: Shell, document: Document) -> None:
        self.session = session = document.session(LessonSession)
        super().__init__(shell, document, session.replay)
        shell.area.attach(self, largest=_LARGEST_CELL)
        self._build_stage()
        self._build_controls()
        session.moved.connect(self._show_event)
        session.changed.connect(self._show_counts)
        hint = tr("← → step, ↑ ↓ go from node to node, and Space plays. A click goes to a node.")
        self.set_status(hint, board_details(session.board))
        self._announced = session.current
        self._show_event()
        self._show_counts()

    def take_key(self, event: QKeyEvent) -> bool:
        match event.key():
            case Qt.Key.Key_Escape:
                self.session.stop()
                self._present(False)
            case Qt.Key.Key_Up | Qt.Key.Key_Down as key:
                self._tree.choose_neighbor(later=key == Qt.Key.Key_Down)
            # A presenter's remote control sends these.
            case Qt.Key.Key_PageUp | Qt.Key.Key_PageDown as key:
                self._step(1 if key == Qt.Key.Key_PageDown else -1)
            case _:
                return super().take_key(event)
        return True

    def leave(self) -> None:
        self._present(False)
        super().leave()
        self.session.stop()
        self.session.counter.stop()

    def _build_stage(self) -> None:
        self._sum, self._reason, self._sentence = Text(role="title"), Text(), ColorText()
        self._sentence.setProperty("role", "title")
        self._tree = TreeView(self.session)
        self._left = column(self.shell.area, self._sum, self._reason, spacing=6)
        right = column(self._tree, self._sentence, spacing=6)
        for text in self._sum, self._reason, self._sentence:
            text.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._slide = _Slide()
        self._slide.closed.connect(lambda: self._present(False))
        columns = QHBoxLayout(self._slide)
        columns.addLayout(self._left, 1)
        columns.addSpacing(12)
        columns.addLayout(right, 2)
        self.under.insertWidget(0, self._slide, 1)
        self._set_type()

    def _build_controls(self) -> None:
        session = self.session

        def going_on() -> bool:
            return session.current.kind is not EventKind.SOLVED

        over = self.command(
            tr("Step over"),
            lambda: session.run_to(over_branch(session.search, session.current)),
            "O",
            tip=tr("Searches all of one color's branch in a single step."),
            enabled=going_on,
        )
        next_limit = self.command(
            tr("Next limit"),
            lambda: session.run_to(to_node(session.current.limit + 1)),
            "L",
            tip=tr("Runs until the limit is raised."),
            enabled=going_on,
        )
        self.command(tr("Previous limit"), self._previous_limit, "Shift+L")
        self._end = self.command(tr("Run to the end"), self._run_or_stop, "End", enabled=going_on)
        self.command(tr("Next bound"), self._next_bound, "B")
        present = self.command(
            tr("Present"),
            lambda: self._present(not self._slide.isWindow()),
            "F11",
            tip=tr("Fills the screen with the board, the tree and the code. Esc ends it."),
        )
        self._slide.addActions(self.actions())
        jumps = map(action_button, (over, next_limit, self._end))
        self.under.addLayout(row(*jumps, None, action_button(present)))
        self._code = Pseudocode()
        name = Text(tr("Iterative deepening A*"), "title")
        terms = Text(
            tr("In IDA*, g counts the moves made. The bound h estimates those still needed."),
            "muted",
        )
        self._about = self.panel.section("", name, terms, self._code)
        self._bounds = BoundChoice(session)
        tip = tr("Gives the unfinished searches more time.")
        self._count = self.command(tr("Count more nodes"), self._count_or_stop, tip=tip)
        self.command(tr("Copy the node counts"), self._copy_counts)
        back = self.way_to(tr("Back to the solution"), Mode.REPLAY, "", "")
        links = row(action_button(back, "link"), None, action_button(self._count, "link"))
        self.panel.section(tr("Bound and total nodes"), self._bounds, links)

    def _present(self, on: bool) -> None:
        """Makes the board, the tree and the code a window that fills the screen, or ends that."""
        slide, screen = self._slide, self.screen()
        if on == slide.isWindow():
            return
        slide.setWindowFlag(Qt.WindowType.Window, on)
        size = min(screen.size().height() // _LINES, screen.size().width() // _LETTERS)
        self._set_type(size if on else 0)
        if on:
            self._left.addWidget(self._code)
            slide.setWindowTitle(self.window().windowTitle())
            slide.setGeometry(screen.geometry())
            slide.showFullScreen()
        else:
            self._about.add(self._code)
            self.under.insertWidget(0, slide, 1)
            slide.showNormal()
        slide.activateWindow()
        self.view.setFocus()
        self._show_event()

    def _set_type(self, size: int = 0) -> None:
        """Sets the slide's font size in pixels, or with 0 the usual one."""
        self._slide.setStyleSheet(f"* {{ font-size: {size}px }}" if size else "")
        self._sum.setStyleSheet(f"font-size: {size * 3 // 2}px" if size else "")
        self._slide.setContentsMargins(size // 2, size // 2, size // 2, size // 2)
        # Steady heights keep the board and the tree from jumping between steps.
        for text, lines in (self._sentence, 2.4), (self._reason, 3 if size else 4):
            text.ensurePolished()
            text.setFixedHeight(round(lines * text.fontMetrics().lineSpacing()) + 4)

    def _show_event(self) -> None:
        session = self.session
        bound, event, running = session.search.bound, session.current, session.running
        tone = "" if running else _TONES.get(event.kind, "")
        if tone == "good" and not bound.admissible:
            tone = "bad"
        self.show_step()
        self._sentence.tell(
            session.board, sentence(event, bound, session.comparison.par, chip), tone
        )
        self._code.light(event.kind, tone)
        g, h, limit = len(event.node.path), event.node.estimate, event.limit
        over = g + h > limit
        self._sum.say(f"g + h = {g} + {h} {'>' if over else '≤'} {limit}", "bad" if over else "")
        self._reason.say(tr(REASONS[bound]), "" if bound.admissible else "bad")
        self._tree.follow(tone)
        self._bounds.show_bound(bound)
        self._end.setText(tr("Stop") if running else tr("Run to the end"))
        self.update_commands()
        if not running and event is not self._announced:
            self._announced = event
            words = f"{self._sentence.accessibleName()} {self._sum.text()}"
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._sentence, words))

    def _show_counts(self) -> None:
        self._bounds.show_counts(self.session.comparison)
        counting = self.session.counter.busy
        self._count.setText(tr("Stop counting") if counting else tr("Count more nodes"))
        self._count.setVisible(not self.session.comparison.finished)
        if not self.session.search.bound.admissible:
            # Par, which shows its claim to be wrong, may have come with the counts.
            self._show_event()

    def _previous_limit(self) -> None:
        event = self.session.current
        self.session.run_to(to_node(event.limit - (event.kind is EventKind.LIMIT_RAISED)))

    def _run_or_stop(self) -> None:
        if self.session.running:
            self.session.stop()
        else:
            self.session.run_to(to_end)

    def _count_or_stop(self) -> None:
        if self.session.counter.busy:
            self.session.counter.stop()
        else:
            self.session.count()

    def _next_bound(self) -> None:
        bounds = bounds_for(self.session.board)
        self.session.choose_bound(
            bounds[(bounds.index(self.session.search.bound) + 1) % len(bounds)]
        )

    def _copy_counts(self) -> None:
        QGuiApplication.clipboard().setText(counts_as_table(self.session.comparison))
        self.shell.tell(tr("The node counts are on the clipboard, as a table."))


class _Slide(QFrame):
    """The part of the page that is presented."""

    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "stage")

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.closed.emit()


class Pseudocode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setLayout(lines := column())
        self._lines: dict[EventKind | None, Text] = {}
        for depth, text, kind in PSEUDOCODE:
            self._lines[kind] = line = Text(" " + "    " * depth + tr(text), "code", wrap=False)
            lines.addWidget(line)

    def light(self, current: EventKind, tone: Tone) -> None:
        for kind, line in self._lines.items():
            set_tone(line, (tone or "accent") if kind is current else "")


class BoundChoice(QWidget):
    def __init__(self, session: LessonSession) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        self._choices = {bound: QRadioButton(bound.label) for bound in Bound}
        self._counts = {bound: Text("…", wrap=False) for bound in Bound}
        self._fast = Text("…", wrap=False)
        for place, (bound, count) in enumerate(self._counts.items()):
            choice = self._choices[bound]
            choice.setToolTip(tr(REASONS[bound]))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.clicked.connect(lambda _, bound=bound: session.choose_bound(bound))
            grid.addWidget(choice, place, 0, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(count, place, 1, Qt.AlignmentFlag.AlignRight)
            if bound not in bounds_for(session.board):
                choice.setEnabled(False)
                count.setText(tr("board too large"))
        fast = Text(tr("Fast search (Solve)"), "muted", wrap=False)
        fast.setToolTip(tr("What Solve runs. It also skips positions that cannot do better."))
        grid.addWidget(fast, len(Bound), 0)
        grid.addWidget(self._fast, len(Bound), 1, Qt.AlignmentFlag.AlignRight)

    def show_bound(self, bound: Bound) -> None:
        self._choices[bound].setChecked(True)

    def show_counts(self, comparison: Comparison) -> None:
        for bound, event in comparison.reached.items():
            count = _count(event.total_nodes, event.kind is EventKind.SOLVED)
            self._counts[bound].setToolTip(tr("Limit {limit}").format(limit=event.limit))
            self._counts[bound].setText(count)
            self._choices[bound].setAccessibleDescription(count)
        if fast := comparison.fast:
            self._fast.setText(_count(fast.nodes, fast.optimal))
            if fast.optimal and not fast.nodes:
                self._fast.setText(tr("0: its guess met h"))


def _count(nodes: int, finished: bool) -> str:
    return f"{nodes:,}" if finished else tr("over {count}").format(count=f"{nodes:,}")


def counts_as_table(comparison: Comparison) -> str:
    """Writes the counts with tabs between them, as a spreadsheet pastes them."""
    searches = {bound.label: event.limits for bound, event in comparison.reached.items()}
    if comparison.fast is not None:
        searches[tr("Fast search")] = comparison.fast.limits
    lines = ["\t".join([tr("Bound"), tr("Limit"), tr("Nodes")])] + [
        f"{name}\t{tried.limit}\t{_count(tried.nodes, tried.found is not None)}"
        for name, limits in searches.items()
        for tried in limits
    ]
    return "\n".join(lines) + "\n"
