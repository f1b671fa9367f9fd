"""Asks what to export, shows it, and says beforehand what would be dropped or changed."""

from functools import partial

from PySide6.QtCore import QBuffer, QByteArray, QDir, QSize, Qt, QTemporaryFile, QUrl
from PySide6.QtGui import QDesktopServices, QFontDatabase, QMovie, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLayout,
    QPlainTextEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from studio.base.text import as_sentence, tr
from studio.board.puzzle import NO_DETAILS, Puzzle
from studio.files.publishing import Finding, check_pack
from studio.files.publishing.changes import paper_warnings, unsolvable
from studio.files.publishing.titles import about_levels
from studio.files.registry import FORMATS, NATIVE
from studio.files.storage import Format
from studio.files.writing import losses, obstacle
from studio.ui.export import PAGE_GRIDS, Options
from studio.ui.export.drawing import drawing_of
from studio.ui.export.plan import Plan, Preview
from studio.ui.models.document import Document
from studio.ui.models.settings import SYMBOLS
from studio.ui.pack.check import tally
from studio.ui.painting.scene import Scene
from studio.ui.task import Task, cancel_tasks
from studio.ui.widgets.controls import Text, button, icon_button, make_action, named, row

_CELLS, _LONGEST_SIDE = (8, 16, 24, 32, 48, 64, 96, 128), 8000
_STILLS = "png", "svg"
_WIDTH, _MOST_NAMED = 400, 4
_SIDE, _MARGIN = 440, 10


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        game: Puzzle | None = None,
        animated: Puzzle | None = None,
        scene: Scene | None = None,
    ) -> None:
        """Offers replays if `game` has a recording. A GIF shows `animated`, a picture `scene`."""
        super().__init__(parent)
        self.setWindowTitle(tr("Export"))
        self._document, self._animated, self._scene = document, animated, scene
        self._games: list[Puzzle] = [game] if game and game.has_game else []
        self._all = [level.to_save() for level in document.levels]
        self.to_clipboard = self.wants_check = False
        self._known: dict[Puzzle, list[Finding]] = {}
        self._add_formats()
        self._add_fields()
        self._lay_out()
        # Why the format refuses the puzzles, and what it drops. Only this holds the export back.
        self._gate = Task[tuple[str | None, list[str]]](self, shows_error=True)
        self._judge = Task[list[Finding]](self, shows_error=True)
        self._fitter = Task[list[str]](self, shows_error=True)
        # The places among the puzzles of those that could not be solved on paper.
        self._paper = Task[list[int]](self, self._draw_if_mended, shows_error=True)
        self._painter = Task[Preview](self, shows_error=True)
        self._trial = Task[bytes](self, self._open_in_browser, shows_error=True)
        for task in self._gate, self._fitter, self._paper, self._trial:
            task.changed.connect(self._show_warnings)
        for signal in self._judge.changed, self._paper.changed, self.add_clues.toggled:
            signal.connect(self._show_findings)
        self._painter.changed.connect(self._show_preview)
        self.add_clues.toggled.connect(self._show_warnings)
        self.add_clues.toggled.connect(self._draw)
        self._check()

    def target(self) -> Format:
        return FORMATS[self.format.currentData() or self.other_format.currentData()]

    def puzzles(self) -> list[Puzzle]:
        target = self.target()
        if target.replay:
            return self._games
        if target.name == "gif" and self._animated is not None:
            return [self._animated]
        whole = target.many and self.whole_pack.isChecked()
        return self._all if whole else [self._all[self._document.row]]

    def plan(self) -> Plan:
        target, document = self.target(), self._document
        harmless = all(each.kind.name in target.only_clues for each in self.puzzles())
        options = Options(
            solutions=self.solutions.isChecked() or not self._has_solutions(),
            hints=self.hints.isChecked(),
            cell=self.cell.currentData(),
            per_page=self.per_page.currentData(),
            black_and_white=self.black_and_white.isChecked(),
            symbols=document.profile.settings.get(SYMBOLS),
            scene=self._scene if target.name in _STILLS else None,
            spoilers=harmless or document.may_spoil,
        )
        # Nobody looks for a pack's title in the replay of one game.
        details = NO_DETAILS if target.replay else document.details
        mended = self._paper.value if self.add_clues.isChecked() and target.many else None
        return Plan(target, self.puzzles(), details, options, mended or [])

    def done(self, result: int) -> None:
        cancel_tasks(self)
        if result:
            self._document.editor.exported_as = self.format.currentData(), self.target().name
        super().done(result)

    def _add_formats(self) -> None:
        """Lists the formats that people share, and folds those of other programs into one entry."""
        self.format = named(QComboBox(maxVisibleItems=20), tr("Format"))
        self.other_format = named(QComboBox(maxVisibleItems=20), tr("Other format"))
        # A pack is most often published whole, and one board drawn.
        is_pack = len(self._all) > 1
        for entry in sorted(
            FORMATS.values(),
            key=lambda f: (not (is_pack and f.publish), not f.drawing, not f.publish, not f.replay),
        ):
            wanted = entry is not NATIVE and (self._games or not entry.replay)
            if wanted and entry.holds(self._document.puzzle):
                usual = entry.drawing or entry.replay or entry.name in ("html", "code", "grid")
                usual |= self._document.puzzle.kind.name in entry.only_clues
                box = self.format if usual else self.other_format
                box.addItem(f"{tr(entry.label)} ({entry.extensions[0]})", entry.name)
        if self.other_format.count():
            self.format.addItem(tr("For another program"), "")
        last = self._document.editor.exported_as
        for box, name in zip((self.format, self.other_format), last, strict=False):
            box.setCurrentIndex(max(box.findData(name), 0))

    def _add_fields(self) -> None:
        self.whole_pack = QCheckBox(tr("All {n} levels").format(n=len(self._all)))
        self.solutions = QCheckBox(tr("With solutions"))
        self.hints = QCheckBox(tr("With hints for Minesweeper"))
        self.black_and_white = QCheckBox(tr("For a black and white printer"))
        self.black_and_white.setChecked(self._document.profile.settings.get(SYMBOLS))
        for check_box in self.whole_pack, self.solutions, self.hints:
            check_box.setChecked(True)
        self.cell = named(QComboBox(), tr("Cell size"))
        self.per_page = named(QComboBox(), tr("Levels to a page"))
        for box in self.cell, self.per_page:
            box.addItem(tr("Automatic"), 0)
        for size in _CELLS:
            if size * max(self._document.puzzle.board.shape) <= _LONGEST_SIDE:
                self.cell.addItem(tr("{n} pixels").format(n=size), size)
        for count in PAGE_GRIDS:
            self.per_page.addItem(str(count), count)
        why = tr("This is the board as it is on screen. For the puzzle itself, export from Design.")
        self._as_shown = Text(why, "muted")
        self.add_clues = QCheckBox(tr("Add the missing clues, and print as a pencil puzzle"))
        self.add_clues.setToolTip(tr("Only the export changes, and not your board."))
        self.warning, self.changes, self.fairness, self.doubts = (Text() for _ in range(4))
        self.verdict = Text(role="muted")
        self.verdict.setContentsMargins(0, 10, 0, 0)
        self._review = button(tr("Review and fix…"), self._leave_for_check, "link")

    def _lay_out(self) -> None:
        self._form, self.pane = QFormLayout(), PreviewPane()
        self._form.setSpacing(10)
        for box in self.format, self.other_format, self.cell, self.per_page:
            self._form.addRow(box.accessibleName(), box)
            box.currentIndexChanged.connect(self._check)
        for check_box in self.whole_pack, self.solutions, self.hints, self.black_and_white:
            self._form.addRow(check_box)
            check_box.toggled.connect(self._check)
        self._form.addRow(self._as_shown)
        words, scroller = QWidget(), QScrollArea(widgetResizable=True)
        notes = QVBoxLayout(words)
        notes.setContentsMargins(0, 8, 0, 0)
        findings = self.verdict, self.fairness, self.doubts
        for part in self.changes, self.warning, self.add_clues, *findings:
            notes.addWidget(part)
        notes.addLayout(row(self._review, None))
        notes.addStretch()
        scroller.setWidget(words)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFixedWidth(_WIDTH)
        scroller.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.confirm = button(tr("Export…"), self.accept)
        self._copy = button(tr("Copy as text"), self._accept_as_text)
        self._try = button(tr("Try in a browser"), lambda: self._trial.start(self.plan().write))
        buttons = row(self._copy, self._try, None, button(tr("Cancel"), self.reject), self.confirm)
        column = QVBoxLayout()
        column.addLayout(self._form)
        column.addWidget(scroller, 1)
        column.addLayout(buttons)
        both = row(column, self.pane, spacing=20)
        both.setContentsMargins(20, 20, 20, 14)
        both.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(both)
        self.confirm.setDefault(True)
        self.format.setFocus()

    def _has_solutions(self) -> bool:
        """Tells whether this export could show or hide any."""
        if self.target().name in _STILLS:
            return self._scene is None and drawing_of(self._document.puzzle).hides_solution
        if self.target().publish:
            return not all(each.kind.has_secrets for each in self.puzzles())
        if self.target().name == "code":
            return any(each.unsolved() != each for each in self.puzzles())
        return self.target().name == "pdf"

    def _check(self) -> None:
        for task in self._gate, self._paper, self._trial:
            task.clear()
        plan, known = self.plan(), self._known
        target, puzzles = plan.format, plan.puzzles
        for field, shown in (
            (self.other_format, not self.format.currentData()),
            (self.hints, bool(target.publish) and any(each.kind.has_secrets for each in puzzles)),
            (self.whole_pack, target.many and len(self._all) > 1),
            (self.solutions, self._has_solutions()),
            (self.cell, target.name in _STILLS),
            (self._as_shown, plan.options.scene is not None),
            (self.black_and_white, target.name == "pdf"),
            (self.per_page, target.name == "pdf" and len(puzzles) > 1),
        ):
            self._form.setRowVisible(field, shown)
        spared = None if plan.options.spoilers else self._all[self._document.row]
        self._judge.ensure(
            (puzzles, spared),
            lambda job: list(check_pack(puzzles, job, spared=spared, known=known)),
        )
        self._fitter.start(plan.changes)
        if not target.drawing:
            lost = partial(losses, puzzles, target, plan.details)
            self._gate.start(lambda job: (obstacle(puzzles, target), lost()))
        elif plan.options.spoilers:
            self._paper.start(lambda job: unsolvable(puzzles, target, job))
        self._draw()

    def _draw(self) -> None:
        side = round(_SIDE * self.devicePixelRatioF())
        self._painter.start(partial(self.plan().preview, side))

    def _draw_if_mended(self, places: list[int]) -> None:
        if self.plan().needing_clues:
            self._draw()

    def _show_preview(self) -> None:
        painter = self._painter
        words = as_sentence(painter.error) if painter.error else tr("Drawing the preview…")
        self.pane.show_preview(painter.value or Preview(words))

    def _show_warnings(self) -> None:
        plan, target, places = self.plan(), self.target(), self._paper.value or []
        refusal, lost = self._gate.value or (self._gate.error, [])
        allowed = target.drawing or (self._gate.value is not None and not refusal)
        self._copy.setVisible(target.is_text and not target.publish)
        self._try.setVisible(bool(target.publish) and plan.options.spoilers)
        for control in self.confirm, self._copy, self._try:
            control.setEnabled(allowed and not self._trial.busy)
        self.add_clues.setVisible(bool(places) and target.many)
        if refusal:
            self.changes.say("")
            self.warning.say(as_sentence(refusal), "bad")
            return
        tasks = self._fitter, self._paper, self._trial
        errors = [as_sentence(task.error) for task in tasks if task.error]
        self.changes.say("\n".join((self._fitter.value or []) + errors), "warn")
        warnings = lost + paper_warnings(places, len(plan.puzzles))
        self.warning.say("\n".join(warnings), "" if plan.needing_clues else "warn")

    def _show_findings(self) -> None:
        judge, findings = self._judge, self._judge.value or []
        on_paper = [] if self.plan().needing_clues else [Finding("")] * len(self._paper.value or [])
        result = as_sentence(judge.error) if judge.error else tally(findings + on_paper)
        verdict = tr("Check before publishing: {result}").format(result=result)
        self.verdict.say(tr("Checking…") if judge.busy else verdict)
        self.fairness.say(self._listed([each for each in findings if each.fault]), "bad")
        self._review.setVisible(can_review := bool(findings) and self._document.may_spoil)
        doubts = [each for each in findings if not (each.fault or (each.minor and can_review))]
        self.doubts.say(self._listed(doubts), "warn")

    def _listed(self, findings: list[Finding]) -> str:
        total = len(self.puzzles())
        lines = [about_levels([it.index + 1], total, it.message) for it in findings[:_MOST_NAMED]]
        return "\n".join(lines + ["…"] * (len(findings) > _MOST_NAMED))

    def _open_in_browser(self, data: bytes) -> None:
        # The file lasts as long as the tab, so that the browser can reload it.
        page = QTemporaryFile(QDir.temp().filePath("puzzle-studio-XXXXXX.html"), self._document)
        written = page.open() and page.write(data) == len(data) and page.flush()
        if not (written and QDesktopServices.openUrl(QUrl.fromLocalFile(page.fileName()))):
            self._trial.error = tr("the page could not be opened in a browser")

    def _leave_for_check(self) -> None:
        self.wants_check = True
        self.reject()

    def _accept_as_text(self) -> None:
        self.to_clipboard = True
        self.accept()


class PreviewPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.preview, self._page = Preview(), 0
        self.picture = named(Text(role="stage"), tr("Preview"))
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.text = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), tr("Preview"))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.caption = Text(role="muted", wrap=False)
        self._turns = [
            icon_button(make_action(self, label, run, key, name))
            for label, run, key, name in (
                (tr("Previous page"), lambda: self._turn(self._page - 1), "PgUp", "previous"),
                (tr("Next page"), lambda: self._turn(self._page + 1), "PgDown", "next"),
            )
        ]
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for view in self.picture, self.text:
            view.setFixedSize(_SIDE + 2 * _MARGIN, _SIDE + 2 * _MARGIN)
            column.addWidget(view)
        self.caption.setFixedHeight(32)
        column.addLayout(row(self.caption, None, *self._turns))

    def show_preview(self, preview: Preview) -> None:
        self.preview = preview
        if movie := self.picture.movie():
            movie.deleteLater()
        self.picture.clear()
        if preview.movie:
            self._play(preview.movie)
        self.text.setPlainText(preview.text)
        self.picture.hide()
        self.text.setVisible(bool(preview.text))
        self.picture.setVisible(not preview.text)
        self._turn(0)

    def _play(self, data: bytes) -> None:
        movie = QMovie(self)
        buffer = QBuffer(movie)
        buffer.setData(QByteArray(data))
        movie.setDevice(buffer)
        movie.jumpToFrame(0)
        size, room = movie.frameRect().size(), QSize(_SIDE, _SIDE)
        movie.setScaledSize(size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).boundedTo(size))
        self.picture.setMovie(movie)
        movie.start()

    def _turn(self, page: int) -> None:
        preview, count = self.preview, len(self.preview.pages)
        self._page, words = page, [preview.caption]
        if count:
            picture = QPixmap.fromImage(preview.pages[page])
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            self.picture.setPixmap(picture)
        elif not (preview.text or preview.movie):
            self.picture.setText(words.pop())
        if count > 1:
            words.append(tr("Page {page} of {count}").format(page=page + 1, count=count))
        self.caption.setText(" · ".join(filter(None, words)))
        for turn, enabled in zip(self._turns, (page > 0, page + 1 < count), strict=True):
            turn.setVisible(count > 1)
            turn.defaultAction().setEnabled(enabled)
