"""Exports, codes and links."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from studio.app.saving import Saver
from studio.base.atomic import write_atomically
from studio.base.errors import StudioError
from studio.base.jobs import Job
from studio.base.text import as_sentence, tr
from studio.files.registry import format_for_path
from studio.files.writing import losses, share_code, tatham_link
from studio.ui.models.document import Document, Mode
from studio.ui.page import Shell


def copy_code(shell: Shell, document: Document) -> None:
    try:
        code = share_code(document.puzzle.unsolved())
    except StudioError as error:
        shell.tell(as_sentence(str(error)), "bad")
        return
    QGuiApplication.clipboard().setText(code)
    document.shared.emit()
    shell.confirm(tr("The board's code is on the clipboard. Paste it into any Puzzle Studio."))


def copy_link(shell: Shell, document: Document) -> None:
    puzzle, spoilers = document.level.to_save(), document.may_spoil
    found = losses([puzzle.unsolved()], "tatham")
    link = shell.wait_for(
        tr("Exporting…"), lambda job: tatham_link(puzzle, job, found.append, spoilers)
    )
    if link is not None:
        QGuiApplication.clipboard().setText(link)
        document.shared.emit()
        _report(shell, tr("The link is on the clipboard."), found)


def export_file(
    shell: Shell, saver: Saver, check: Callable[[], object], document: Document
) -> None:
    from studio.ui.export_dialog import ExportDialog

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
    suggestion, label = saver.suggest(document, plan.format.extensions[0]), tr(plan.format.label)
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
    if plan.scene is None:
        document.shared.emit()
    if path is not None:
        _report(shell, tr("Exported {name}").format(name=path.name), found)
    else:
        QGuiApplication.clipboard().setText(data.decode("utf-8-sig"))
        _report(shell, tr("The text is on the clipboard."), found)


def _report(shell: Shell, done: str, warnings: list[str]) -> None:
    if warnings:
        shell.tell(" ".join([as_sentence(done), *warnings]), "warn")
    else:
        shell.confirm(done)
