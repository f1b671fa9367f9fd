"""The open documents."""

import os
from collections import Counter
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from studio.ui.models.document import Document
from studio.ui.task import cancel_tasks


class Workspace(QObject):
    about_to_switch = Signal()
    # Another document, or none, is current.
    switched = Signal()
    # The list of documents, or something that is kept with one of them.
    touched = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.documents: list[Document] = []
        self.current: Document | None = None

    def add(self, document: Document, switch: bool = True) -> None:
        document.setParent(self)
        document.touched.connect(self.touched)
        document.page_changed.connect(self.touched)
        self.documents.append(document)
        if switch:
            self.switch_to(document)

    def switch_to(self, document: Document | None) -> None:
        if document is not self.current:
            self.about_to_switch.emit()
            self.current = document
            self.switched.emit()
        self.touched.emit()

    def showing(self, path: Path) -> Document | None:
        """Finds the document that came from this file, under any of its names."""
        real = os.path.realpath(path)
        return next(
            (d for d in self.documents if d.path and os.path.realpath(d.path) == real), None
        )

    def names(self) -> list[str]:
        """Names the tabs. Alike names get numbers, which last while other tabs come and go."""
        alike = Counter(document.name for document in self.documents)
        taken: set[tuple[str, int]] = set()
        for document in self.documents:
            if (document.name, document.number) in taken:
                used = {other.number for other in self.documents if other.name == document.name}
                document.number = next(number for number in count(1) if number not in used)
            taken.add((document.name, document.number))
        return [f"{d.name} {d.number}" if alike[d.name] > 1 else d.name for d in self.documents]

    def step(self, by: int) -> None:
        if self.current is not None:
            place = self.documents.index(self.current) + by
            self.switch_to(self.documents[place % len(self.documents)])

    def move(self, source: int, target: int) -> None:
        self.documents.insert(target, self.documents.pop(source))
        self.touched.emit()

    def remove(self, document: Document) -> None:
        place = self.documents.index(document)
        self.documents.remove(document)
        following = self.documents[min(place, len(self.documents) - 1)] if self.documents else None
        self.switch_to(following if document is self.current else self.current)
        stop_work(document)
        document.history.blockSignals(True)
        document.deleteLater()


def stop_work(document: Document) -> None:
    document.close_sessions()
    cancel_tasks(document)
