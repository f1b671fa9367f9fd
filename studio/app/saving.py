"""Saves, exports and shares documents, and asks before anything is lost."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from studio.app.recovery import Recovery
from studio.app.workspace import Workspace
from studio.base.atomic import write_atomically
from studio.base.errors import UnmetError
from studio.base.jobs import Job
from studio.base.text import as_sentence, tr, tr_count
from studio.files.registry import NATIVE, format_for_path
from studio.files.writing import losses, share_code, tatham_link, write_bytes
from studio.ui.models.document import Document, Mode, Origin, stamp_of
from studio.ui.models.session import Series
from studio.ui.models.settings import Setting, Settings
from studio.ui.page import Shell

_SAVE, _DISCARD, _KEEP = range(3)
_MOST_NAMED = 12

_RECENT = Setting("files/recent", "")
_MOST_RECENT = 10


class RecentFiles:
    """The files that were last opened or saved."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        return [Path(line) for line in self._settings.get(_RECENT).split("\n") if line]

    def add(self, path: Path) -> None:
        paths = [path, *(other for other in self.paths() if other != path)]
        self._settings.set(_RECENT, "\n".join(map(str, paths[:_MOST_RECENT])))

    def folder(self) -> Path:
        """Returns the folder in which a file picker starts."""
        return next((path.parent for path in self.paths() if path.parent.is_dir()), Path.home())


class Saver:
    def __init__(self, shell: Shell, recovery: Recovery) -> None:
        self._shell, self._recovery = shell, recovery
        self._recent = RecentFiles(shell.profile.settings)

    def save(self, document: Document) -> bool:
        origin = document.origin
        if origin is None or not origin.native:
            return self.save_as(document)
        path = origin.path
        if origin.changed_on_disk():
            answer = self._shell.dialogs.ask(
                tr("{name} has been changed by another program.").format(name=path.name),
                tr("Saving over it would lose those changes."),
                [tr("Save as…"), tr("Overwrite")],
            )
            if answer != 1:
                return answer == 0 and self.save_as(document)
        return self._write(document, path)

    def save_as(self, document: Document) -> bool:
        suggestion = self.suggest(document, NATIVE.extensions[0])
        path = self._shell.dialogs.file_to_save(tr("Save as"), suggestion, tr(NATIVE.label))
        return path is not None and self._write(document, path)

    def suggest(self, document: Document, extension: str) -> Path:
        if document.path is not None:
            return document.path.with_suffix(extension)
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", document.name).strip()[:60]
        return self._recent.folder() / f"{name}{extension}"

    def may_close(self, document: Document) -> bool:
        if not document.modified:
            return True
        question = tr("Save the changes to {name}?").format(name=document.name)
        answer = self._shell.dialogs.ask(question, "", [tr("Save"), tr("Discard")])
        return answer == _DISCARD or (answer == _SAVE and self.save(document))

    def may_quit(self, workspace: Workspace) -> list[Document] | None:
        """Asks about unsaved work. Returns the documents to discard, or None to stay."""
        documents = workspace.documents
        unsaved = [document for document in documents if document.modified]
        if not unsaved:
            return []
        tabs = dict(zip(documents, workspace.names(), strict=True))
        names = [f"• {tabs[document]}" for document in unsaved[:_MOST_NAMED]]
        names += ["…"] * (len(unsaved) > _MOST_NAMED)
        later = tr("Changes that you keep for later are here again at the next launch.")
        answer = self._shell.dialogs.ask(
            tr_count(
                "Save the changes to {name}?",
                "Save the changes to {n} files?",
                len(unsaved),
                name=unsaved[0].name,
            ),
            "\n".join([*names, "", later]) if len(unsaved) > 1 else later,
            [tr("Save"), tr("Discard"), tr("Keep for later")],
        )
        if answer == _DISCARD:
            return unsaved
        return [] if answer == _KEEP or (answer == _SAVE and all(map(self.save, unsaved))) else None

    def _write(self, document: Document, path: Path) -> bool:
        # After a kill, a stored copy that is older than the file would pass for unsaved work.
        if not self._recovery.catch_up(self._shell):
            return False
        puzzles, details = [level.to_save() for level in document.levels], document.details
        findings, dealt = document.findings, Series.of(document)

        def write(job: Job) -> str | UnmetError:
            data = write_bytes(puzzles, NATIVE, details, job)
            job.check()
            try:
                write_atomically(path, data)
            except UnmetError as error:
                return error
            return stamp_of(data)

        stamp = self._shell.wait_for(tr("Saving…"), write)
        if isinstance(stamp, UnmetError):
            offer = tr("Save as…"), lambda: self.save_as(document)
            self._shell.tell(as_sentence(str(stamp)), "bad", [offer])
        if not isinstance(stamp, str):
            return False
        # Solve all goes on meanwhile.
        if document.findings == findings:
            document.history.setClean()
        document.set_origin(Origin(path, stamp))
        document.shared.emit()
        if dealt and document.mode is Mode.PLAY:
            # A saved board is the user's own, so its page deals no more.
            document.page_changed.emit()
        self._recent.add(path)
        self._recovery.catch_up(self._shell)
        self._shell.confirm(tr("Saved {name}").format(name=path.name))
        return True

    def copy_code(self, document: Document) -> None:
        puzzle = document.puzzle.unsolved()
        done = tr("The board's code is on the clipboard. Paste it into any Puzzle Studio.")
        self._copy(document, lambda job: share_code(puzzle), done)

    def copy_link(self, document: Document) -> None:
        puzzle, spoilers = document.level.to_save(), document.may_spoil
        found, done = losses([puzzle.unsolved()], "tatham"), tr("The link is on the clipboard.")
        self._copy(
            document, lambda job: tatham_link(puzzle, job, found.append, spoilers), done, found
        )

    def _copy(
        self, document: Document, make: Callable[[Job], str], done: str, notes: Sequence[str] = ()
    ) -> None:
        if (text := self._shell.wait_for(tr("Exporting…"), make)) is not None:
            QGuiApplication.clipboard().setText(text)
            document.shared.emit()
            self._report(done, notes)

    def export(self, check: Callable[[], object], document: Document) -> None:
        from studio.ui.export_dialog import ExportDialog

        shell = self._shell
        page, shown = shell.page, shell.area.view.board_model.scene
        game, animated = (page.game_shown(), page.puzzle_shown()) if page else (None, None)
        # A picture of a game must not give its mines away.
        scene = None if document.mode is Mode.DESIGN else shown
        dialog = ExportDialog(shell.area.window(), document, game, animated, scene)
        if not shell.dialogs.run(dialog):
            if dialog.wants_check:
                check()
            return
        plan, to_clipboard = dialog.plan(), dialog.to_clipboard
        suggestion, label = self.suggest(document, plan.format.extensions[0]), tr(plan.format.label)
        path = None if to_clipboard else shell.dialogs.file_to_save(tr("Export"), suggestion, label)
        if path is None and not to_clipboard:
            return
        meant = path and format_for_path(path)
        if path and meant and path.suffix.lower() not in (*plan.format.extensions, ".txt"):
            cause = tr(
                'Nothing was exported: the name {name} means "{meant}", but "{format}" was chosen.'
            )
            shell.tell(cause.format(name=path.name, meant=tr(meant.label), format=label), "bad")
            return
        found: list[str] = []

        def write(job: Job) -> bytes:
            data = plan.write(job, found.append)
            job.check()
            if path is not None:
                write_atomically(path, data)
            return data

        data = shell.wait_for(tr("Exporting…"), write)
        if data is None:
            return
        if plan.options.scene is None:
            document.shared.emit()
        if path is not None:
            self._report(tr("Exported {name}").format(name=path.name), found)
        else:
            QGuiApplication.clipboard().setText(data.decode("utf-8-sig"))
            self._report(tr("The text is on the clipboard."), found)

    def _report(self, done: str, warnings: Sequence[str]) -> None:
        if warnings:
            self._shell.tell(" ".join([as_sentence(done), *warnings]), "warn")
        else:
            self._shell.confirm(done)
