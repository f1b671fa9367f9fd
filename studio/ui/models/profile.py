"""Opens the user's settings and databases, and tells the window of trouble with them."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, TypeVar, cast

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from studio.base.database import Database
from studio.base.parallel import SHARED_MEMORY
from studio.base.text import tr
from studio.ui.models.progress import Progress
from studio.ui.models.settings import MEMORY_MB, Settings
from studio.ui.task import Task, cancel_tasks

_RETRY_MS = 1000


class Store(Protocol):
    """A database in the user's folder."""

    database: Database


AnyStore = TypeVar("AnyStore", bound=Store)


class Profile(QObject):
    # A topic, and what the user should know of it; empty once that no longer holds.
    noticed = Signal(str, str)
    _changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.settings = Settings(folder / "settings.ini")
        self._stores: dict[str, Store] = {}
        self.settings.changed.connect(self._cap_memory)
        self._cap_memory()
        self._said: dict[str, str] = {}
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._retry_databases)
        # A database may be used in any thread, and in the middle of painting.
        self._changed.connect(self._look_after_files, Qt.ConnectionType.QueuedConnection)
        self._changed.emit()

    def _cap_memory(self) -> None:
        SHARED_MEMORY.megabytes = self.settings.get(MEMORY_MB)

    @property
    def progress(self) -> Progress:
        return self.store("progress.sqlite", Progress)

    def store(self, file_name: str, open_store: Callable[[Path], AnyStore]) -> AnyStore:
        """Returns the store in this file of the user's folder, which is opened on first use."""
        if file_name not in self._stores:
            self._stores[file_name] = store = open_store(self.folder / file_name)
            store.database.on_change = self._changed.emit
            self._changed.emit()
            if store.database.unchecked:
                Task[None](self).start(store.database.check)
        return cast(AnyStore, self._stores[file_name])

    def close(self) -> None:
        self.settings.flush()
        cancel_tasks(self)
        while self._stores:
            self._stores.popitem()[1].database.close()

    def _retry_databases(self) -> None:
        for store in self._stores.values():
            store.database.retry()

    def _look_after_files(self) -> None:
        if aside := self.settings.set_aside_as:
            text = tr("The settings were damaged and have been reset. The old file is {path}")
            self._say("settings", text.format(path=aside))
        for name, store in self._stores.items():
            database = store.database
            if aside := database.set_aside_as:
                text = tr("{name} was damaged. All sound results are kept. The old file is {path}")
                self._say(f"{name} damaged", text.format(name=name, path=aside))
            text = tr("New results cannot be written to {name}: {cause}")
            self._say(name, database.trouble and text.format(name=name, cause=database.trouble))
            if database.standing_in and not self._retry.isActive():
                self._retry.start()

    def _say(self, topic: str, text: str) -> None:
        if text != self._said.get(topic, ""):
            self._said[topic] = text
            self.noticed.emit(topic, text)
