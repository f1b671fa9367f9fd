"""The page that steps through the textbook search."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QGuiApplication,
    QKeyEvent,
    QResizeEvent,
)

from studio.common.errors import UnmetError
from studio.common.text import tr
from studio.flood.board import FloodPuzzle
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.comparison import bounds_for
from studio.flood.textbook.events import Kind
from studio.flood.textbook.narration import sentence
from studio.flood.textbook.trail import over_branch, to_end, to_node
from studio.models.document import Document, Mode
from studio.models.flood.watch import SearchTimeline, WatchSession
from studio.render.flood import FloodScene
from studio.views.flood.common import board_details, color_swatches
from studio.views.flood.watch.bounds import BoundChoice, counts_as_table
from studio.views.flood.watch.code import Pseudocode
from studio.views.flood.watch.tree import TreePane
from studio.views.page import Page, Shell
from studio.views.replay import ReplayPage
from studio.views.widgets.controls import Text, Tone, action_button, row, set_tone
from studio.views.widgets.swatches import Swatch, SwatchList

# Wider than usual, so that the tree and the table stand side by side.
_PANEL_WIDTH, _WIDEST_PANEL = 384, 520
_TONES: dict[Kind, Tone] = {Kind.CUT: "bad", Kind.LIMIT_RAISED: "warn", Kind.SOLVED: "good"}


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
        going_on = event.kind is not Kind.SOLVED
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
