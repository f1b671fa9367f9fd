"""Asks what to export, shows it, and says beforehand what would be dropped or changed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from studio.common.puzzle import NO_DETAILS
from studio.common.text import as_sentence, tr
from studio.formats.pack.check import Finding, check_pack
from studio.formats.pack.paper import paper_warnings, unsolvable
from studio.formats.pack.titles import named_levels
from studio.formats.puzzle import Puzzle
from studio.formats.registry import FORMATS, NATIVE, Format
from studio.formats.writing import obstacle
from studio.mines.board import MinePuzzle
from studio.models.document import Document
from studio.models.settings import SYMBOLS
from studio.render.export.drawing import drawing_of
from studio.render.export.options import PAGE_GRIDS, Options
from studio.render.export.plan import Plan, Preview
from studio.render.scene import Scene
from studio.views.export_preview import SIDE, PreviewPane
from studio.views.pack.check import tally
from studio.views.widgets.controls import Text, button, named, row
from studio.workers.worker import Worker, cancel_workers

_CELLS, _LONGEST_SIDE = (8, 16, 24, 32, 48, 64, 96, 128), 8000
_WIDTH, _MOST_NAMED = 400, 4


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        game: Puzzle | None = None,
        animated: Puzzle | None = None,
        scene: Scene | None = None,
    ) -> None:
        """Replays are offered if `game` has a recording. A GIF shows `animated`, and a picture
        the `scene`, where they are given."""
        super().__init__(parent)
        self.setWindowTitle(tr("Export"))
        self._document, self._animated, self._scene = document, animated, scene
        self._games: list[Puzzle] = (
            [game] if isinstance(game, MinePuzzle) and game.recording else []
        )
        self._all = [level.to_save() for level in document.levels]
        # A player must not learn whether the game under way needs a guess.
        self._spoilers = document.may_spoil
        self.to_clipboard = self.wants_check = False
        # The places among the puzzles of those that could not be solved on paper.
        self._unsolvable: list[int] = []
        self._checked: list[Puzzle] = []
        self._known: dict[Puzzle, list[Finding]] = {}
        fitting = [
            entry
            for entry in FORMATS.values()
            if isinstance(document.puzzle, entry.kinds) and (self._games or not entry.replay)
        ]
        fitting.remove(NATIVE)
        # A pack is most often published whole, and one board drawn.
        is_pack = len(self._all) > 1
        self._targets = sorted(
            fitting,
            key=lambda f: (not (is_pack and f.publish), not f.drawing, not f.publish, not f.replay),
        )
        self._add_fields()
        self._lay_out()
        # Only the first holds the export back; the others can take seconds.
        self._gate, self._judge, self._fitter, self._reader, self._painter = (
            Worker(self) for _ in range(5)
        )
        self._gate.finished.connect(self._show_verdict)
        self._judge.finished.connect(self._show_findings)
        self._fitter.finished.connect(lambda found: self.changes.say("\n".join(found), "warn"))
        self._reader.finished.connect(self._show_unsolvable)
        self._painter.finished.connect(self.pane.show_preview)
        self._painter.failed.connect(
            lambda cause: self.pane.show_preview(Preview(as_sentence(cause)))
        )
        self.format.currentIndexChanged.connect(self._check)
        self.whole_pack.toggled.connect(self._check)
        self.add_clues.toggled.connect(lambda: self._show_unsolvable(self._unsolvable))
        for signal in self.solutions.toggled, self.add_clues.toggled:
            signal.connect(self._draw)
        for box in self.cell, self.per_page:
            box.currentIndexChanged.connect(self._draw)
        self._check()

    def target(self) -> Format:
        return self._targets[self.format.currentIndex()]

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
        solutions = self.solutions.isChecked() or not self._has_solutions()
        return Plan(
            target,
            self.puzzles(),
            # Nobody looks for a pack's title in the replay of one game.
            NO_DETAILS if target.replay else document.details,
            Options(solutions, self.cell.currentData(), self.per_page.currentData()),
            document.profile.settings.get(SYMBOLS),
            self._scene if self._is_still() else None,
            self._unsolvable if self.add_clues.isChecked() and target.many else [],
            self._spoilers,
        )

    def done(self, result: int) -> None:
        cancel_workers(self)
        super().done(result)

    def _add_fields(self) -> None:
        self.format = named(QComboBox(maxVisibleItems=20), tr("Format"))
        for target in self._targets:
            self.format.addItem(f"{tr(target.label)} ({target.extensions[0]})", target.name)
        self.whole_pack = QCheckBox(tr("All {n} levels").format(n=len(self._all)))
        self.solutions = QCheckBox(tr("With solutions"))
        for check_box in self.whole_pack, self.solutions:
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
        self._as_shown = Text(
            tr("This is the board as it is on screen. For the puzzle itself, export from Design."),
            "muted",
        )
        self.add_clues = QCheckBox(tr("Add the missing clues, and print as a pencil puzzle"))
        self.add_clues.setToolTip(tr("Only the export changes, and not your board."))
        self.warning, self.changes, self.fairness, self.doubts = (Text() for _ in range(4))
        self.verdict = Text(role="muted")
        self.verdict.setContentsMargins(0, 10, 0, 0)
        self._review = button(tr("Review and fix…"), self._leave_for_check, "link")

    def _lay_out(self) -> None:
        self._form, self.pane = QFormLayout(), PreviewPane()
        self._form.setSpacing(10)
        for box in self.format, self.cell, self.per_page:
            self._form.addRow(box.accessibleName(), box)
        for line in self.whole_pack, self.solutions, self._as_shown:
            self._form.addRow(line)
        words, scroller = QWidget(), QScrollArea(widgetResizable=True)
        notes = QVBoxLayout(words)
        notes.setContentsMargins(0, 8, 0, 0)
        for part in self.changes, self.warning, self.add_clues, self.verdict, self.fairness:
            notes.addWidget(part)
        notes.addWidget(self.doubts)
        notes.addLayout(row(self._review, None))
        notes.addStretch()
        scroller.setWidget(words)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFixedWidth(_WIDTH)
        scroller.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        buttons, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self.confirm = buttons.addButton(tr("Export…"), roles.AcceptRole)
        buttons.addButton(tr("Cancel"), roles.RejectRole)
        self._copy = buttons.addButton(tr("Copy as text"), roles.ActionRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._copy.clicked.connect(self._accept_as_text)
        self.confirm.setDefault(True)
        column = QVBoxLayout()
        column.addLayout(self._form)
        column.addWidget(scroller, 1)
        column.addWidget(buttons)
        both = row(column, self.pane, spacing=20)
        both.setContentsMargins(20, 20, 20, 14)
        both.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(both)
        self.format.setFocus()

    def _is_still(self) -> bool:
        return self.target().name in ("png", "svg")

    def _has_solutions(self) -> bool:
        """Whether this export could show or hide any."""
        if self._is_still():
            return self._scene is None and drawing_of(self._document.puzzle).hides_solution
        if self.target().name == "code":
            return any(each.unsolved() != each for each in self.puzzles())
        return self.target().name == "pdf"

    def _check(self) -> None:
        self._show_unsolvable([])
        plan, known = self.plan(), self._known
        target, puzzles = plan.format, plan.puzzles
        for field, shown in (
            (self.whole_pack, target.many and len(self._all) > 1),
            (self.solutions, self._has_solutions()),
            (self.cell, self._is_still()),
            (self._as_shown, plan.scene is not None),
            (self.per_page, target.name == "pdf" and len(puzzles) > 1),
        ):
            self._form.setRowVisible(field, shown)
        if puzzles != self._checked:
            self._checked = puzzles
            self.verdict.say(tr("Checking…"))
            self.fairness.say("")
            self.doubts.say("")
            self._review.hide()
            spared = None if self._spoilers else self._all[self._document.row]
            self._judge.start(
                lambda job: list(check_pack(puzzles, job, spared=spared, known=known))
            )
        self.changes.say("")
        self._fitter.start(plan.changes)
        self._reader.cancel()
        self._gate.cancel()
        self.confirm.setEnabled(target.drawing)
        self._copy.setEnabled(False)
        if not target.drawing:
            self._gate.start(lambda job: (obstacle(puzzles, target), plan.losses()))
        elif self._spoilers:
            self._reader.start(lambda job: unsolvable(puzzles, target, job))
        self._draw()

    def _draw(self) -> None:
        plan, side = self.plan(), round(SIDE * self.devicePixelRatioF())
        self.pane.show_preview(Preview(tr("Drawing the preview…")))
        self._painter.start(lambda job: plan.preview(side, job))

    def _show_verdict(self, verdict: tuple[str | None, list[str]]) -> None:
        refusal, lost = verdict
        if refusal:
            self._fitter.cancel()
            self.changes.say("")
            self.warning.say(as_sentence(refusal), "bad")
        else:
            self.warning.say("\n".join(lost), "warn")
        self.confirm.setEnabled(not refusal)
        self._copy.setEnabled(not refusal and self.target().is_text)

    def _show_unsolvable(self, places: list[int]) -> None:
        self._unsolvable = places
        self.add_clues.setVisible(bool(places) and self.target().many)
        warnings = paper_warnings(places, len(self.puzzles()))
        mended = bool(self.plan().needing_clues)
        self.warning.say("\n".join(warnings), "" if mended else "warn")
        if mended:
            self._draw()

    def _show_findings(self, findings: list[Finding]) -> None:
        verdict = tr("{levels}: {remark}").format(
            levels=tr("Check before publishing"), remark=tally(findings)
        )
        self.verdict.say(verdict)
        self.fairness.say(self._listed([each for each in findings if each.fault]), "bad")
        doubts = [each for each in findings if not (each.fault or each.minor)]
        self.doubts.say(self._listed(doubts), "warn")
        self._review.setVisible(bool(findings) and self._spoilers)

    def _listed(self, findings: list[Finding]) -> str:
        line = tr("{levels}: {remark}") if len(self._checked) > 1 else "{remark}"
        lines = [
            line.format(levels=named_levels([each.index + 1]), remark=each.message)
            for each in findings[:_MOST_NAMED]
        ]
        return "\n".join(lines + ["…"] * (len(findings) > _MOST_NAMED))

    def _leave_for_check(self) -> None:
        self.wants_check = True
        self.reject()

    def _accept_as_text(self) -> None:
        self.to_clipboard = True
        self.accept()
