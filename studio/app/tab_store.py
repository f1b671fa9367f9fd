"""Stores one running studio's open tabs, and what is unsaved in them, in a folder.

`tabs.json` lists the tabs, and a tab that no file of the user's can restore has a `KEY.puzzle`. A
studio holds `FOLDER.lock` for as long as it runs. One that starts carries on in the first folder
that is not locked, and moves the tabs of any others there. A tab is known by its key, wherever and
however often it is named, so a kill at any step needs no repair.
"""

import hashlib
import json
import logging
import re
import shutil
import threading
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio.base.atomic import clear_drafts, move, remove, write_atomically
from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LIST = "tabs.json"
_VERSION = 1
# A key becomes a file's name, on any system.
_KEY = re.compile(r'[^/\\:*?"<>|\0-\x1f]{1,200}')


@dataclass(frozen=True)
class Tab:
    """An open tab's entry in the stored list."""

    key: str
    copied: bool = True
    modified: bool = True
    path: str | None = None
    stamp: str | None = None
    row: int = 0
    mode: str = "design"
    current: bool = False
    notes: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        kinds = (self.path or "", str), (self.row, int), (self.notes, dict)
        if not (_KEY.fullmatch(self.key) and all(isinstance(*kind) for kind in kinds)):
            raise TypeError("a field makes no sense")


class TabStore:
    def __init__(self, root: Path) -> None:
        self.folder = root / uuid.uuid4().hex
        # Where each tab's copy lies, by its key.
        self.copies: dict[str, Path] = {}
        # Why some folders could not be read. They are left for the next launch.
        self.errors: list[OSError] = []
        self._locks: dict[Path, BaseFileLock] = {}
        self._writing = threading.Lock()

    def take_over(self) -> list[Tab]:
        """Returns the tabs that closed or crashed studios left, even if nothing can be written."""
        tabs: dict[str, Tab] = {}
        try:
            folders = sorted(path for path in self.folder.parent.iterdir() if path.is_dir())
        except OSError as error:
            folders = []
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self.errors.append(error)
        for tab in (tab for folder in folders for tab in self._take(folder)):
            # The first entry is the latest, unless it was made up for a copy that had none.
            if tab.key not in tabs or tabs[tab.key] == Tab(tab.key):
                tabs[tab.key] = tab
        for key in self.copies:
            # A copy that no list names as such is still somebody's work.
            if not tabs.setdefault(key, Tab(key)).copied:
                tabs[key] = replace(tabs[key], copied=True, modified=True)
        self.folder = next(iter(self._locks), self.folder)
        if len(self._locks) > 1:
            # The next write tries again, and says why it cannot.
            with suppress(OSError, UnmetError):
                self.write(list(tabs.values()))
        return list(tabs.values())

    def write(
        self, tabs: Sequence[Tab], copies: Iterable[tuple[str, bytes]] = (), job: Job = UNWATCHED
    ) -> None:
        """Stores the list and the changed copies, by key. It may run in any thread.

        A copy is written before the list names it, and is deleted after the list has dropped it.
        """
        with self._writing:
            job.check()
            self._lock(self.folder)
            self.folder.mkdir(exist_ok=True)
            clear_drafts(self.folder)
            for key, data in copies:
                write_atomically(copy := self.folder / f"{key}.puzzle", data)
                self.copies[key] = copy
            kept = {tab.key for tab in tabs if tab.copied}
            needed = {key: copy for key, copy in self.copies.items() if key in kept}
            spared = kept | {copy.stem for copy in needed.values()}
            dropped = [copy for copy in _copies_in(self.folder) if copy.stem not in spared]
            write_atomically(self.folder / _LIST, list_bytes(tabs, [copy.stem for copy in dropped]))
            self.copies = needed
            for copy in dropped:
                remove(copy)
            for folder in list(self._locks)[1:]:
                self._absorb(folder)

    def set_aside(self, key: str) -> Path:
        with self._writing:
            aside = move(self.copies[key], self.folder.parents[1] / f"unreadable-{key}.puzzle")
            del self.copies[key]
            return aside

    def release(self) -> None:
        for folder in list(self._locks):
            self._unlock(folder)

    def _take(self, folder: Path) -> list[Tab]:
        """Locks a folder, notes its copies and returns its tabs, unless it is another's."""
        from filelock import Timeout

        try:
            self._lock(folder)
        except Timeout:
            return []
        except OSError as error:
            # Its tabs are shown all the same. The folder stays as it is, and may yet be another's.
            logging.warning("%s cannot be locked: %s", folder, error)
        try:
            if contents := _contents_of(folder):
                keys = {copy: self._free_key(copy) for copy in contents[1]}
                self.copies = {key: copy for copy, key in keys.items()} | self.copies
                renamed = {copy.stem: key for copy, key in keys.items()}
                return [replace(tab, key=renamed.get(tab.key, tab.key)) for tab in contents[0]]
        except FileNotFoundError:
            # A studio that started at the same time has just emptied it.
            pass
        except OSError as error:
            self.errors.append(error)
        self._unlock(folder)
        return []

    def _free_key(self, copy: Path) -> str:
        """Returns the copy's key, or another if other work has that one, or if it is no key."""
        key = copy.stem
        while not _KEY.fullmatch(key) or (
            key in self.copies and self.copies[key].read_bytes() != copy.read_bytes()
        ):
            key = hashlib.sha256(key.encode(errors="replace") + copy.read_bytes()).hexdigest()[:32]
        return key

    def _absorb(self, folder: Path) -> None:
        """Moves the copies that are still needed out of a folder, and deletes it."""
        for key, copy in self.copies.items():
            if copy.parent == folder:
                self.copies[key] = move(copy, self.folder / f"{key}.puzzle")
        # The list goes last, since it says which copies were dropped.
        for path in *_copies_in(folder), folder / _LIST:
            remove(path)
        shutil.rmtree(folder, ignore_errors=True)
        self._unlock(folder)
        with suppress(OSError):
            Path(f"{folder}.lock").unlink()

    def _lock(self, folder: Path) -> None:
        from filelock import FileLock

        if folder not in self._locks:
            lock = FileLock(f"{folder}.lock", blocking=False, thread_local=False)
            lock.acquire()
            self._locks[folder] = lock

    def _unlock(self, folder: Path) -> None:
        if lock := self._locks.pop(folder, None):
            with suppress(OSError):
                lock.release()


def list_bytes(tabs: Sequence[Tab], dropped: Sequence[str] = ()) -> bytes:
    """Writes the list. `dropped` names the copies that are about to go, and are nobody's work."""
    entries = [asdict(tab) for tab in tabs]
    return json.dumps({"version": _VERSION, "tabs": entries, "dropped": dropped}).encode()


def _copies_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix == ".puzzle")


def _contents_of(folder: Path) -> tuple[list[Tab], list[Path]] | None:
    """Reads a folder's entries and copies. None if it is a newer version's, and left for that."""
    tabs, copies = [], _copies_in(folder)
    try:
        content = json.loads((folder / _LIST).read_bytes())
        if content["version"] > _VERSION:
            return None
        for entry in content["tabs"]:
            with suppress(TypeError):
                tabs.append(Tab(**entry))
        copies = [copy for copy in copies if copy.stem not in content.get("dropped", ())]
    except FileNotFoundError:
        pass
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        logging.warning("the list of tabs in %s cannot be read: %s", folder, error)
    return tabs, copies
