"""Keeps the open tabs in the tab store, so that they return after a quit, a crash or a kill."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QObject, QTimer, Signal

from studio.app.tab_store import Tab, TabStore
from studio.app.workspace import Workspace
from studio.base.atomic import cause_of
from studio.base.database import is_count
from studio.base.errors import StudioError, UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.kind import load
from studio.board.symmetry import Symmetry
from studio.files.reading import Reading, file_bytes, read_bytes
from studio.files.registry import NATIVE
from studio.files.source import Options
from studio.files.writing import write_bytes
from studio.ui.models.document import Document, Mode, Origin, stamp_of
from studio.ui.models.pack_solver import PackSolver
from studio.ui.models.profile import Profile
from studio.ui.models.session import Series
from studio.ui.page import Shell
from studio.ui.task import Task
from studio.ui.ways_in import all_ways_in

_DELAY_MS = 400
_RETRY_MS = 3000
# What the first release stored for a tab whose user had chosen no par to tune to.
_UNCHOSEN_TARGET = 15

# For each copy in the store, by its key, a value that changes whenever its document does.
_Versions = dict[str, object]


class _Reopened(NamedTuple):
    tab: Tab
    reading: Reading
    # Whether another program has changed the file of a tab with unsaved work.
    disputed: bool = False


class Recovery(QObject):
    """Stores the open tabs as they change, and brings them back at the next launch."""

    # Why unsaved work is not safe; empty once it is again.
    trouble_changed = Signal(str)

    def __init__(self, workspace: Workspace, profile: Profile) -> None:
        super().__init__(workspace)
        self._workspace, self._profile = workspace, profile
        self._store = TabStore(profile.folder / "tabs")
        self.closed = False
        self.trouble = ""
        # Tabs whose loading was canceled, or failed for now, stay in the store for the next launch.
        self._unopened: list[Tab] = []
        # An unchanged copy is not written again.
        self._stored: _Versions = {}
        self._task = Task[_Versions | StudioError](self, self._take_outcome)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._store_in_background)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._schedule)
        workspace.touched.connect(self._schedule)

    @property
    def busy(self) -> bool:
        """Whether some change is not in the store yet."""
        return self._timer.isActive() or self._task.busy

    def restore(self, shell: Shell) -> list[Path]:
        """Reopens the stored tabs. Returns the files that were changed both here and elsewhere."""
        self._unopened = tabs = self._store.take_over()
        problems = [_kept_for_later(f"{e.filename}: {e.strerror}") for e in self._store.errors]
        reading = tr("Opening…"), lambda job: [self._read(tab, job) for tab in tabs]
        results = shell.wait_for(*reading) if tabs else []
        if results is None or self.closed:
            return []
        reopened = [result for result in results if isinstance(result, _Reopened)]
        problems += [result for result in results if isinstance(result, str)]
        left = self._store.copies.keys() - {each.tab.key for each in reopened}
        self._unopened = [tab for tab in tabs if tab.key in left]
        current, disputed = None, []
        for each in reopened:
            document = _document_of(self._profile, each.tab, each.reading)
            self._workspace.add(document, switch=False)
            current = document if each.tab.current or current is None else current
            disputed += [document.path] if document.path and each.disputed else []
        if tabs:
            self._workspace.switch_to(current or self._workspace.current)
        if current is not None:
            PackSolver.of(current).confirm_pars()
        if problems:
            shell.tell("\n".join(problems), "warn")
        elif any(each.tab.modified for each in reopened):
            shell.tell(tr("Your unsaved work is back."))
        return disputed

    def store_now(self, discarded: Collection[Document] = ()) -> bool:
        """Stores all changes in this thread, and tells whether that worked."""
        self._take_outcome(self._begin_write(discarded)(UNWATCHED))
        return not self.trouble

    def catch_up(self, shell: Shell, discarded: Collection[Document] = ()) -> bool:
        """Stores all changes while the window stays alive. False if the user cancels."""
        if not (self.busy or discarded):
            return True
        outcome = shell.wait_for(tr("Saving…"), self._begin_write(discarded))
        if outcome is None:
            self._schedule()
        else:
            self._take_outcome(outcome)
        return outcome is not None

    def close(self, discarded: Collection[Document], anyway: bool = False) -> bool:
        """Hands the tabs to the next launch. False if changes that are to stay cannot be kept."""
        kept = any(d.modified and d not in discarded for d in self._workspace.documents)
        if not self.store_now(discarded) and kept and not anyway:
            return False
        self.closed = True
        self._store.release()
        return True

    def _schedule(self) -> None:
        # It is not restarted, so that steady painting cannot put the write off forever.
        if not self._timer.isActive() and not self.closed:
            self._timer.start()

    def _store_in_background(self) -> None:
        if self._task.busy:
            self._timer.start()
        else:
            self._task.start(self._begin_write(()))

    def _begin_write(
        self, discarded: Collection[Document]
    ) -> Callable[[Job], _Versions | StudioError]:
        """Returns a job that stores the tabs as they are now, in place of any write that is due."""
        self._timer.stop()
        self._task.cancel()
        store, tabs, packs = self._store, list(self._unopened), {}
        versions: _Versions = {}
        for document in self._workspace.documents:
            if document in discarded and document.path is None:
                continue
            modified = document.modified and document not in discarded
            tabs.append(tab := _tab_of(document, modified, document is self._workspace.current))
            if tab.copied:
                levels, details = document.levels, document.details
                versions[tab.key] = details, document.findings, [each.puzzle for each in levels]
                if versions[tab.key] != self._stored.get(tab.key):
                    packs[tab.key] = [each.to_save() for each in levels], details
        # Should the job be cut short, the changed copies may or may not be in the store.
        self._stored = {key: version for key, version in versions.items() if key not in packs}

        def write(job: Job) -> _Versions | StudioError:
            copies = (
                (key, write_bytes(puzzles, NATIVE, details, job))
                for key, (puzzles, details) in packs.items()
            )
            try:
                store.write(tabs, copies, job)
            except (OSError, StudioError) as error:
                # The names of the store's own files would mean nothing to the user.
                return UnmetError(f"{cause_of(error)} ({store.folder.parent})")
            return versions

        return write

    def _take_outcome(self, outcome: _Versions | StudioError) -> None:
        trouble = ""
        if isinstance(outcome, StudioError):
            if not self.trouble:
                logging.warning("unsaved work cannot be kept: %s", outcome)
            text = tr("Unsaved work cannot be kept safe: {cause}")
            trouble = self.trouble or text.format(cause=outcome)
            self._retry.start()
        else:
            self._stored = outcome
        if trouble != self.trouble:
            self.trouble = trouble
            self.trouble_changed.emit(trouble)

    def _read(self, tab: Tab, job: Job) -> _Reopened | str:
        """Reads a tab's copy or file, in a task's thread. A text says why that failed."""
        origin, copy = _origin_of(tab), self._store.copies.get(tab.key)
        if copy is None:
            if tab.copied or origin is None:
                return _not_reopened(tr("its unsaved work is missing"))
            try:
                return _read_file(tab, origin, job)
            except StudioError as error:
                return _not_reopened(error)
        try:
            data = file_bytes(copy)
        except StudioError as error:
            return _kept_for_later(error)
        try:
            reading = read_bytes(data, name=copy.name, job=job)
        except StudioError as error:
            with suppress(OSError):
                text = tr("Unsaved work could not be read, and is kept as {path}")
                return text.format(path=self._store.set_aside(tab.key))
            return _kept_for_later(error)
        if origin is None or not origin.changed_on_disk():
            return _Reopened(tab, reading)
        with suppress(StudioError):
            saved = _read_file(tab, origin, job)
            if _work_in(saved.reading) == _work_in(reading):
                # The studio saved this very work, and was killed before it could note that.
                return saved
        return _Reopened(tab, reading, disputed=tab.modified)


def _read_file(tab: Tab, origin: Origin, job: Job) -> _Reopened:
    data = file_bytes(origin.path)
    reading = read_bytes(data, name=origin.path.name, job=job, **origin.options)
    return _Reopened(replace(tab, modified=False, stamp=stamp_of(data)), reading)


def _work_in(reading: Reading) -> object:
    """Leaves out the solutions, which a search may add between two writes."""
    return reading.details, [puzzle.unsolved() for puzzle in reading.puzzles]


def _not_reopened(cause: object) -> str:
    return tr("A tab could not be opened again: {cause}").format(cause=cause)


def _kept_for_later(cause: object) -> str:
    text = tr("Some tabs cannot be read now, and are kept for the next launch: {cause}")
    return text.format(cause=cause)


def _tab_of(document: Document, modified: bool, current: bool) -> Tab:
    origin, editor = document.origin, document.editor
    notes: dict[str, Any] = {"order": editor.overlay == "order", "target": editor.target_par}
    notes |= {"number": document.number, "symmetry": editor.symmetry.value}
    if origin is not None:
        notes |= {"native": origin.native, "options": dict(origin.options)}
    elif document.sample:
        notes["sample"] = document.sample
    if series := Series.of(document):
        notes |= series.stored()
    return Tab(
        key=document.key,
        copied=modified or origin is None,
        modified=modified,
        path=None if origin is None else str(origin.path),
        stamp=None if origin is None else origin.stamp,
        row=document.row,
        mode=document.mode.value,
        current=current,
        notes=notes,
    )


def _origin_of(tab: Tab) -> Origin | None:
    if not tab.path:
        return None
    stored = tab.notes.get("options")
    options = {
        # JSON has no tuples.
        key: tuple(value) if isinstance(value, list) else value
        for key, value in (stored.items() if isinstance(stored, dict) else ())
        if key in Options.__optional_keys__
    }
    path = Path(tab.path).absolute()
    return Origin(path, tab.stamp, bool(tab.notes.get("native")), cast(Options, options))


def _document_of(profile: Profile, tab: Tab, reading: Reading) -> Document:
    mode = Mode(tab.mode) if tab.mode in list(Mode) else Mode.DESIGN
    document = Document(profile, reading.puzzles, reading.details, mode)
    document.key, document.origin = tab.key, _origin_of(tab)
    document.row = min(max(tab.row, 0), len(document.levels) - 1)
    document.sample = str(tab.notes.get("sample", ""))
    document.editor.overlay = "order" * bool(tab.notes.get("order"))
    with suppress(ValueError):
        document.editor.symmetry = Symmetry(tab.notes.get("symmetry"))
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        if tab.notes["target"] != _UNCHOSEN_TARGET:
            document.editor.target_par = min(max(int(tab.notes["target"]), 1), 999)
    if is_count(number := tab.notes.get("number"), 1000):
        document.number = cast(int, number)
    if tab.modified:
        document.history.resetClean()
    for key, series in chain.from_iterable(ways.series.items() for ways in all_ways_in()):
        if key in tab.notes:
            load(series).restore(document, tab.notes)
    return document
