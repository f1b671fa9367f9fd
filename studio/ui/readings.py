"""Asks which way a file is to be read, with a preview of each."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QLabel, QRadioButton, QWidget

from studio.base.text import as_sentence, tr, tr_count
from studio.files.reading import Reading, read_bytes
from studio.files.source import Options
from studio.ui.dialogs import FormDialog
from studio.ui.export.drawing import drawing_of
from studio.ui.levels import picture_of
from studio.ui.page import screens_of
from studio.ui.painting.scene import Look
from studio.ui.task import Task
from studio.ui.widgets.controls import Text, named

_PREVIEW = 240


class ReadingDialog(FormDialog):
    def __init__(
        self, parent: QWidget, data: bytes, name: str, ways: Sequence[tuple[str, Options]]
    ) -> None:
        super().__init__(parent, tr("How should this be read?"), tr("Open"))
        self._data, self._name, self._ways = data, name, ways
        self.choices = QButtonGroup(self)
        self.add("", Text(tr("This can be read in more than one way.")))
        for number, (label, _) in enumerate(ways):
            choice = QRadioButton((label[:1].upper() + label[1:]).replace("&", "&&"))
            self.choices.addButton(choice, number)
            self.add("", choice)
        self._picture = named(QLabel(alignment=Qt.AlignmentFlag.AlignCenter), tr("Preview"))
        self._picture.setMinimumSize(_PREVIEW + 120, _PREVIEW)
        self.summary = Text(role="muted")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.add("", self._picture)
        self.add("", self.summary)
        self._task: Task[Reading] = Task(self, shows_error=True)
        self._task.ended.connect(self._preview)
        self.choices.idToggled.connect(self._read)
        self.choices.button(0).setChecked(True)

    def options(self) -> Options:
        return self._ways[self.choices.checkedId()][1]

    def _read(self) -> None:
        data, name, options = self._data, self._name, self.options()
        self._task.start(lambda job: read_bytes(data, name=name, job=job, **options))

    def _preview(self) -> None:
        if (reading := self._task.value) is None:
            self._picture.clear()
            self.summary.setText(as_sentence(self._task.error))
            return
        first = reading.puzzles[0]
        # A board's mines are on show, or its readings would look alike; a puzzle's answer is not.
        scene = drawing_of(first).still(first, Look(), solved=not screens_of(first).plays_imports)
        self._picture.setPixmap(picture_of(scene, _PREVIEW, self.devicePixelRatioF()))
        (rows, cols), n = first.board.shape, len(reading.puzzles)
        text = tr_count(
            "One board of {rows} × {cols}",
            "{n} boards; the first is {rows} × {cols}",
            n,
            rows=rows,
            cols=cols,
        )
        self.summary.setText(text)
