"""Adds the studio to the user's menu of applications, and has it open .puzzle files."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from studio.base.errors import UnmetError
from studio.base.text import as_sentence, tr

if TYPE_CHECKING:
    from studio.ui.page import Shell

if sys.platform == "win32":
    from studio.app.desktop import windows as _system
else:
    from studio.app.desktop import linux as _system

POSSIBLE = sys.platform != "darwin"


def is_installed() -> bool:
    return _system.entry_path().exists()


def install(warn: Callable[[str], object]) -> Path:
    """Adds the studio to the menu, and returns the entry's path."""
    with _changing():
        _system.install(warn)
    return _system.entry_path()


def remove() -> Path:
    with _changing():
        _system.remove()
    return _system.entry_path()


def add_or_remove(shell: "Shell") -> None:
    """Asks in the window which of the two is wanted, and does it."""
    if is_installed():
        question = tr("Puzzle Studio is in your menu of applications.")
        detail = tr("Add it again if you have moved its folder or unpacked a newer version.")
        answers = [tr("Add again"), tr("Remove")]
    else:
        question = tr("Add Puzzle Studio to your menu of applications?")
        detail = tr("A double click will then open .puzzle files. You can undo this here.")
        answers = [tr("Add")]
    answer = shell.dialogs.ask(question, detail, answers)
    if answer is None:
        return
    adding = answer == 0
    warnings: list[str] = []
    entry = shell.wait_for(
        tr("Saving…"), lambda job: install(warnings.append) if adding else remove()
    )
    if warnings:
        shell.tell(as_sentence(warnings[0]), "warn")
    elif entry and adding:
        shell.confirm(tr("Added to the menu of applications"))
    elif entry:
        shell.confirm(tr("Removed from the menu of applications"))


@contextmanager
def _changing() -> Iterator[None]:
    if not POSSIBLE:
        raise UnmetError("desktop entries are for Windows, Linux and other Unix desktops")
    try:
        yield
    except OSError as error:
        place = error.filename or tr("the desktop's settings")
        text = tr("cannot change {place}: {cause}")
        raise UnmetError(text.format(place=place, cause=error.strerror or error)) from error
