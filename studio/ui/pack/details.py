"""A pack's title, author and introduction."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from studio.base.text import tr
from studio.ui.dialogs import FormDialog
from studio.ui.models import edits
from studio.ui.models.document import Document
from studio.ui.widgets.controls import ParagraphField, Text, TitleField

_WIDTH, _LINES = 420, 6


class DetailsDialog(FormDialog):
    """Keeps each change as it is typed, and all of them as one undo step."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, tr("Pack details"), tr("Close"))
        self.cancel.hide()
        self._document, self._begun = document, False
        self.title = TitleField(tr("Title"), partial(self._keep, "title"))
        self.author = TitleField(tr("Author"), partial(self._keep, "author"))
        hint = tr("Shown before the first level")
        self.about = ParagraphField(tr("Introduction"), partial(self._keep, "about"), hint, _LINES)
        self.about.setFixedWidth(_WIDTH)
        self.title.show_text(document.details.title)
        self.author.show_text(document.details.author)
        self.about.show_text(document.details.about)
        for field in self.title, self.author, self.about:
            self.add(field.accessibleName(), field)
        self.add("", Text(tr("A level's own title and note are in Design's panel."), "muted"))

    def _keep(self, field: str, text: str, goes_on: bool) -> None:
        details = replace(self._document.details, **{field: text})
        if details != self._document.details:
            edits.describe(self._document, details, self._begun)
            self._begun = True
