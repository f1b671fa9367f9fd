"""Opens files, samples, and whatever is dropped or pasted."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMimeData, QTimer
from PySide6.QtGui import QGuiApplication, QImageWriter

from studio.app.saving import RecentFiles
from studio.app.workspace import Workspace
from studio.base.jobs import Job
from studio.base.paths import resource
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.picture import is_picture
from studio.files.reading import Reading, file_bytes, read_bytes
from studio.files.registry import NATIVE
from studio.files.source import Options
from studio.ui.models import edits
from studio.ui.models.document import Document, Mode, Origin, stamp_of
from studio.ui.models.pack_solver import PackSolver
from studio.ui.models.session import Series
from studio.ui.page import Shell, screens_of
from studio.ui.ways_in import all_ways_in
from studio.ui.widgets.banner import Offer

if TYPE_CHECKING:
    from studio.files.picture.reading import Memory
    from studio.ui.picture.dialog import PictureDialog

_OURS, _THEIRS, _BOTH = range(3)


class Opener:
    def __init__(self, shell: Shell, workspace: Workspace) -> None:
        self._shell, self._workspace = shell, workspace
        self.recent = RecentFiles(shell.profile.settings)
        # Of several files opened together, each has its say when its tab is first shown.
        self._untold: dict[Document, tuple[str, list[Offer]]] = {}
        # The latest Minesweeper screenshots, whose corrections serve the next ones.
        self._pictured: deque[Memory] = deque(maxlen=8)

    def choose_files(self) -> None:
        self.open_paths(self._shell.dialogs.files_to_open(self.recent.folder()))

    def open_paths(self, paths: Sequence[Path]) -> None:
        takes_folders = next(ways.folders for ways in all_ways_in() if ways.folders)
        if any(path.is_dir() for path in paths):
            takes_folders(self._shell, paths)
            return
        # Each new tab clears the banner, so what went wrong is told again at the end.
        problems = [self._shell.told for path in paths if not self._open_path(path.absolute())]
        if len(paths) > 1 and any(problems):
            self._shell.tell("\n".join(filter(None, dict.fromkeys(problems))), "bad")
        elif not any(problems):
            self.tell_notes()

    def tell_notes(self) -> None:
        """Says how the current tab's file was read, unless the user has been told."""
        for closed in self._untold.keys() - self._workspace.documents:
            del self._untold[closed]
        if (current := self._workspace.current) is not None and current in self._untold:
            notes, offers = self._untold.pop(current)
            self._shell.tell(notes, "warn", offers, whole_file=True)

    def point_out(self, disputed: Sequence[Path]) -> None:
        """Tells of files that were changed both here and elsewhere, without a question."""
        if disputed:
            names = tr(", ").join(path.name for path in disputed)
            text = tr("Another program has changed {names}. Your unsaved changes are still here.")
            choose = tr("Choose which to keep…"), lambda: self.open_paths(disputed)
            self._shell.tell(
                f"{self._shell.told} {text.format(names=names)}".strip(), "warn", [choose]
            )

    def open_sample(self, name: str, mode: Mode, row: int) -> None:
        document = next((d for d in self._workspace.documents if d.sample == name), None)
        if document is None:
            document = Document(self._shell.profile, *_sample(name), mode)
            document.sample = name
            document.choose(min(row, len(document.levels) - 1))
            self._shell.add_document(document)
            PackSolver.of(document).confirm_pars()
        self._workspace.switch_to(document)

    def open_dropped(self, data: QMimeData) -> None:
        # The program that it came from waits until the drop has been handled.
        found = _contents(data)
        QTimer.singleShot(0, self._workspace, lambda: self._open_contents(found))

    def paste(self) -> None:
        self._open_contents(_contents(QGuiApplication.clipboard().mimeData()))

    def paste_levels(self, document: Document) -> None:
        found = _contents(QGuiApplication.clipboard().mimeData())
        self._add_all(document, found if isinstance(found, list) else [found])

    def choose_levels(self, document: Document) -> None:
        self._add_all(document, self._shell.dialogs.files_to_open(self.recent.folder()))

    def _add_all(self, document: Document, sources: Sequence[Path | bytes]) -> None:
        """Adds levels, up to the first source that fails, so that its error stays in view."""
        notes: list[str] = []
        for source in sources:
            if (assumed := self._add_levels(document, source)) is None:
                notes += [self._shell.told] * bool(notes)
                break
            notes += assumed
        if notes:
            self._shell.tell(" ".join(notes).strip(), "warn")

    def _open_contents(self, found: list[Path] | bytes) -> None:
        if isinstance(found, list):
            self.open_paths(found)
        elif found.strip():
            self._open_data(found, None)
            self.tell_notes()
        else:
            self._shell.tell(tr("There is no board, code or picture to paste."), "warn")

    def _open_path(self, path: Path) -> bool:
        """Opens a file, in its one tab if it has one, whatever has happened to it meanwhile."""
        known = self._workspace.showing(path)
        data = self._shell.wait_for(tr("Opening…"), lambda job: file_bytes(path))
        if data is None:
            return False
        if known is None:
            return self._open_data(data, path)
        self._workspace.switch_to(known)
        if known.origin and known.origin.stamp == stamp_of(data):
            return True
        answer = self._ask_whose_changes(path) if known.modified else _BOTH
        if answer not in (_THEIRS, _BOTH):
            return True
        opened = self._open_data(data, path, replacing=known)
        if opened and answer == _THEIRS:
            self._workspace.remove(known)
        return opened

    def _ask_whose_changes(self, path: Path) -> int | None:
        return self._shell.dialogs.ask(
            tr("{name} has been changed by another program.").format(name=path.name),
            tr("Its tab here has unsaved changes too. Which do you want to go on with?"),
            [tr("Keep my changes"), tr("Discard mine and reload"), tr("Open both")],
        )

    def _open_data(
        self,
        data: bytes,
        path: Path | None,
        options: Options | None = None,
        replacing: Document | None = None,
    ) -> bool:
        if is_picture(data):
            return self._open_picture(data, path)
        name, chosen = path.name if path else tr("Pasted text"), options or Options()
        reading = self._shell.wait_for(
            tr("Opening…"), lambda job: read_bytes(data, name=name, job=job, **chosen)
        )
        if reading is None:
            return False
        if reading.must_ask:
            return self._ask(data, path, reading, chosen, replacing)
        mode = self._first_mode(reading)
        document = Document(self._shell.profile, reading.puzzles, reading.details, mode)
        if path is not None:
            document.origin = Origin(path, stamp_of(data), reading.format is NATIVE, chosen)
            self.recent.add(path)
        if replacing is not None and replacing in self._workspace.documents:
            if replacing.modified:
                replacing.set_origin(None)
            else:
                self._workspace.remove(replacing)
        self._shell.add_document(document)
        PackSolver.of(document).confirm_pars()

        def read_again() -> None:
            if self._ask(data, path, reading, chosen, document):
                self.tell_notes()

        notes = list(reading.notes)
        offers: list[Offer] = []
        if reading.alternatives and options is None:
            notes.insert(0, tr("Read as: {reading}.").format(reading=reading.taken))
            offers.append((tr("Read another way…"), read_again))
        if notes:
            self._untold[document] = " ".join(notes), offers
        return True

    def _first_mode(self, reading: Reading) -> Mode:
        puzzle = reading.puzzles[0]
        screens = screens_of(puzzle)
        foreign = screens.plays_imports and reading.format.keeps != NATIVE.keeps
        return Mode.PLAY if foreign else screens.first_mode(puzzle)

    def _ask(
        self,
        data: bytes,
        path: Path | None,
        reading: Reading,
        options: Options,
        replacing: Document | None,
    ) -> bool:
        from studio.ui.readings import ReadingDialog

        taken = options.copy()
        taken["game"] = reading.puzzles[0].game
        ways = [(reading.taken, taken)]
        ways += [(other.label, options | other.options) for other in reading.alternatives]
        dialog = ReadingDialog(self._shell.area.window(), data, path.name if path else "", ways)
        accepted = self._shell.dialogs.run(dialog)
        return accepted and self._open_data(data, path, dialog.options(), replacing)

    def _open_picture(self, data: bytes, path: Path | None) -> bool:
        if (dialog := self._ask_about_picture(data)) is None:
            return False
        puzzle = dialog.puzzle(path.stem if path else "")
        document = Document(self._shell.profile, [puzzle])
        if screens_of(puzzle).is_question:
            document.mode = Mode.PLAY
        else:
            document.history.resetClean()
        if dialog.shown.solves:
            document.mode = Mode.REPLAY
        self._shell.add_document(document)
        return True

    def _ask_about_picture(self, data: bytes) -> "PictureDialog | None":
        from studio.ui.picture.dialog import PictureDialog

        dialog = PictureDialog(data, self._shell.area.window(), self._pictured)
        if not self._shell.dialogs.run(dialog):
            return None
        if game := dialog.memory():
            self._pictured.append(game)
        return dialog

    def _add_levels(self, document: Document, source: Path | bytes) -> list[str] | None:
        """Returns what was assumed, or None if nothing was added."""
        path = source if isinstance(source, Path) else None
        name, game = path.name if path else tr("Pasted text"), document.puzzle.game

        def read(job: Job) -> Reading | bytes:
            data = source if isinstance(source, bytes) else file_bytes(source)
            if is_picture(data):
                return data
            reading = read_bytes(data, name=name, job=job)
            return read_bytes(data, name=name, game=game, job=job) if reading.must_ask else reading

        found = self._shell.wait_for(tr("Opening…"), read)
        if isinstance(found, Reading):
            edits.add(document, found.puzzles)
            taken = tr("Read as: {reading}.").format(reading=found.taken)
            return [taken] * bool(found.alternatives) + list(found.notes)
        if found is None or (dialog := self._ask_about_picture(found)) is None:
            return None
        edits.add(document, [dialog.puzzle(path.stem if path else "")])
        return []


def translate_untouched(document: Document) -> None:
    """Puts the studio's own words into the present language. An edit makes them the user's."""
    if series := Series.of(document):
        document.details = replace(document.details, title=tr(series.title))
    elif document.sample and not document.modified and not document.history.count():
        puzzles, document.details = _sample(document.sample)
        words = {puzzle.board: puzzle for puzzle in puzzles}
        for level in document.levels:
            if like := words.get(level.puzzle.board):
                level.puzzle = replace(level.puzzle, title=like.title, note=like.note)


def _sample(name: str) -> tuple[list[Puzzle], PackDetails]:
    reading = read_bytes(resource("samples", name).read_bytes())
    puzzles = [replace(each, title=tr(each.title), note=tr(each.note)) for each in reading.puzzles]
    return puzzles, replace(reading.details, title=tr(reading.title))


def _contents(data: QMimeData | None) -> list[Path] | bytes:
    if data is None:
        return b""
    if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return paths
    # A spreadsheet offers its cells as a picture too, and a browser a picture's address as text.
    if data.hasImage() and ("\n" not in data.text().strip()):
        buffer = QBuffer()
        QImageWriter(buffer, b"png").write(data.imageData())
        return bytes(buffer.data().data())
    return data.text().encode(errors="replace")
