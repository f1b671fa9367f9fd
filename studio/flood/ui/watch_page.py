"""Watch the search: the page that steps through the textbook IDA*."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QGuiApplication,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton, QVBoxLayout, QWidget

from studio.base.errors import UnmetError
from studio.base.text import tr, tr_later
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.narration import PSEUDOCODE, sentence
from studio.flood.textbook.search import Comparison, EventKind, bounds_for
from studio.flood.textbook.trail import over_branch, to_end, to_node
from studio.flood.ui.common import board_details, color_swatches
from studio.flood.ui.models.watch import SearchTimeline, WatchSession
from studio.flood.ui.scene import FloodScene
from studio.flood.ui.watch_tree import TreePane
from studio.ui.models.document import Document, Mode
from studio.ui.page import Page, Shell
from studio.ui.replay import ReplayPage
from studio.ui.widgets.controls import Text, Tone, action_button, row, set_tone
from studio.ui.widgets.swatches import Swatch, SwatchList

# Wider than usual, so that the tree and the table stand side by side.
_PANEL_WIDTH, _WIDEST_PANEL = 384, 520
_TONES: dict[EventKind, Tone] = {
    EventKind.CUT: "bad",
    EventKind.LIMIT_RAISED: "warn",
    EventKind.SOLVED: "good",
}
_INDENT = 16
_TIPS = {
    Bound.NONE: tr_later("Assumes nothing about the moves still needed."),
    Bound.COLORS: tr_later("Each color that is not yet flooded needs at least one more move."),
    Bound.DISTANCE: tr_later(
        "The fast solver's bound: adds the moves needed even if they could play all colors at once."
    ),
}


def watch_page(shell: Shell, document: Document) -> Page:
    board = document.puzzle_as(FloodPuzzle).board
    try:
        board.check_solvable()
    except UnmetError as error:
        page = _NothingToSearch(shell, document)
        problem = tr("There is nothing to search: {cause}.").format(cause=error)
        page.panel.section(tr("Search"), Text(problem), action_button(_add_way_back(page)))
        page.show_scene(FloodScene(board, dimmed=board.cut_off))
        return page
    return WatchPage(shell, document)


def _add_way_back(page: Page) -> QAction:
    return page.command(tr("Back to the solution"), lambda: page.document.show(Mode.REPLAY))


class _NothingToSearch(Page):
    manual = "ida-star"


class WatchPage(ReplayPage[SearchTimeline]):
    manual = "ida-star"

    def __init__(self, shell: Shell, document: Document) -> None:
        self.session = session = document.session(WatchSession)
        super().__init__(shell, document, session.replay)
        self._way_back = _add_way_back(self)
        self._build_stage()
        self._build_panel()
        session.moved.connect(self._show_event)
        session.changed.connect(self._show_counts)
        hint = tr("Arrow keys step. Space plays or pauses. Home starts over.")
        self.set_status(hint, board_details(session.board))
        self._announced = session.current
        self._show_event()
        self._show_counts()

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self.session.stop()
            return True
        return super().take_key(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setFixedWidth(min(max(_PANEL_WIDTH, 2 * self.width() // 5), _WIDEST_PANEL))

    def leave(self) -> None:
        super().leave()
        self.session.stop()
        self.session.counter.stop()

    def _build_stage(self) -> None:
        session = self.session
        self._over = self.command(
            tr("Step over"),
            lambda: session.run_to(over_branch(session.search, session.current)),
            "O",
            tip=tr("Searches all of one color's branch in a single step."),
        )
        self._next_limit = self.command(
            tr("Next limit"),
            lambda: session.run_to(to_node(session.current.limit + 1)),
            "L",
            tip=tr("Runs until the limit is raised."),
        )
        self._end = self.command(tr("Run to the end"), self._run_or_stop, "End")
        legend = Text(tr("Outlined: flooded. Bright: frontier. Dark: untouched."), "muted")
        self._sentence = Text()
        self._sentence.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        for text in legend, self._sentence:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.add_over_controls(text)
        jumps = map(action_button, (self._over, self._next_limit, self._end))
        self.under.addLayout(row(None, *jumps, None))

    def _build_panel(self) -> None:
        session = self.session
        self._limit = Text(role="title", wrap=False)
        self._sum = Text()
        self._path = SwatchList(tr("Path"), side=26, most_rows=2)
        path = row(Text(tr("Path"), "muted", wrap=False))
        path.addWidget(self._path, 1)
        name = Text(tr("IDA*: iterative deepening A*"), "title", wrap=False)
        self._code = Pseudocode()
        self.panel.section("", name, self._code)
        self.panel.section(
            "", row(self._limit, None, action_button(self._way_back, "link")), self._sum, path
        )
        self._tree = TreePane(session.search, session.current)
        self._tree.chosen.connect(session.run_to)
        self.panel.add(self._tree, 1)
        self._bounds = BoundChoice(session.board)
        self._bounds.chosen.connect(self._choose_bound)
        self.command(tr("Next bound"), self._next_bound, "B")
        self._count = self.command(
            tr("Count on"), self._count_or_stop, tip=tr("Gives the unfinished searches more time.")
        )
        self.command(tr("Copy the node counts"), self._copy_counts)
        heading = Text(tr("Bound and total nodes").upper(), "heading", wrap=False)
        self.panel.section("", row(heading, None, action_button(self._count, "link")), self._bounds)

    def _show_event(self) -> None:
        session = self.session
        search, event, running = session.search, session.current, session.running
        self.show_step()
        self._sentence.setText(sentence(search, event))
        set_tone(self._sentence, tone := "" if running else _TONES.get(event.kind, ""))
        self._code.light(event.kind, tone)
        self._show_position()
        self._tree.show_event(search, event, running and event is not self._announced)
        self._bounds.show_bound(search.bound)
        going_on = event.kind is not EventKind.SOLVED
        self._over.setEnabled(going_on)
        self._next_limit.setEnabled(going_on)
        self._end.setEnabled(going_on)
        self._end.setText(tr("Stop") if running else tr("Run to the end"))
        if not running and event is not self._announced:
            self._announced = event
            spoken = QAccessibleAnnouncementEvent(self._sentence, self._sentence.text())
            QAccessible.updateAccessibility(spoken)

    def _show_position(self) -> None:
        board, event = self.session.board, self.session.current
        depth, bound, limit = len(event.node.path), event.node.estimate, event.limit
        self._limit.setText(tr("Limit {limit}").format(limit=limit))
        over = depth + bound > limit
        text = (
            tr("Depth {depth} + bound {bound} = {total}, over the limit")
            if over
            else tr("Depth {depth} + bound {bound} = {total}, within the limit")
        )
        self._sum.say(
            text.format(depth=depth, bound=bound, total=depth + bound), "bad" if over else ""
        )
        made = color_swatches(board, event.node.path)
        self._path.show_swatches(made + [Swatch("", None, tr("a move to spare"))] * (limit - depth))
        self._path.ring(depth - 1)

    def _show_counts(self) -> None:
        self._bounds.show_counts(self.session.comparison)
        counting = self.session.counter.busy
        self._count.setText(tr("Stop counting") if counting else tr("Count on"))
        self._count.setVisible(not self.session.comparison.finished)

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

    def _choose_bound(self, bound: Bound) -> None:
        if bound is not self.session.search.bound:
            self.session.choose_bound(bound)

    def _next_bound(self) -> None:
        bounds = bounds_for(self.session.board)
        self._choose_bound(bounds[(bounds.index(self.session.search.bound) + 1) % len(bounds)])

    def _copy_counts(self) -> None:
        QGuiApplication.clipboard().setText(counts_as_table(self.session.comparison))
        self.shell.tell(tr("The node counts are on the clipboard, as a table."))


class Pseudocode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        self._lines: dict[EventKind | None, Text] = {}
        for depth, text, kind in PSEUDOCODE:
            self._lines[kind] = line = Text(tr(text), "code", wrap=False)
            line.setIndent(4 + depth * _INDENT)
            column.addWidget(line)

    def light(self, current: EventKind, tone: Tone) -> None:
        for kind, line in self._lines.items():
            set_tone(line, (tone or "accent") if kind is current else "")


class BoundChoice(QWidget):
    chosen = Signal(object)

    def __init__(self, board: FloodBoard) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        self._group = QButtonGroup(self)
        self._counts = {bound: Text("…", wrap=False) for bound in Bound}
        self._fast = Text("…", wrap=False)
        for place, (bound, count) in enumerate(self._counts.items()):
            choice = QRadioButton(bound.label)
            choice.setToolTip(tr(_TIPS[bound]))
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(choice, place)
            grid.addWidget(choice, place, 0, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(count, place, 1, Qt.AlignmentFlag.AlignRight)
            if bound not in bounds_for(board):
                choice.setEnabled(False)
                count.setText(tr("board too large"))
        fast = Text(tr("Fast search (Solve)"), "muted", wrap=False)
        fast.setToolTip(tr("What Solve runs. It also skips positions that cannot do better."))
        grid.addWidget(fast, len(Bound), 0)
        grid.addWidget(self._fast, len(Bound), 1, Qt.AlignmentFlag.AlignRight)
        self._group.idClicked.connect(self._choose)

    def show_bound(self, bound: Bound) -> None:
        self._group.button(list(Bound).index(bound)).setChecked(True)

    def show_counts(self, comparison: Comparison) -> None:
        for bound, event in comparison.reached.items():
            count = f"{event.total_nodes:,}"
            if event.kind is not EventKind.SOLVED:
                count = tr("over {count} (at limit {limit})").format(count=count, limit=event.limit)
            self._counts[bound].setText(count)
            self._group.button(list(Bound).index(bound)).setAccessibleDescription(count)
        if (fast := comparison.fast) is None:
            return
        if fast.optimal and not fast.nodes:
            self._fast.setText(tr("none: its first guess met the bound"))
            self._fast.setToolTip(
                tr("A solution as short as the bound is the best, so nothing is left to search.")
            )
        else:
            self._fast.setText(_count(fast.nodes, fast.optimal))

    def _choose(self, place: int) -> None:
        self.chosen.emit(list(Bound)[place])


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
