"""A shortcut in the user's own Start menu, and the user's own keys in the registry."""

import ctypes
import sys
import winreg
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import QFile, QStandardPaths

from studio.base.errors import UnmetError
from studio.base.paths import bundle_folder
from studio.base.text import tr

assert sys.platform == "win32"

_USER, _CLASSES = winreg.HKEY_CURRENT_USER, r"Software\Classes"
_EXTENSION, _OFFERS, _KIND = ".puzzle", r".puzzle\OpenWithProgids", "PuzzleStudio.Pack"
# The value under _KIND that names the extension's earlier owner, who gets it back.
_EARLIER = "EarlierOwner"
_ASSOCIATIONS_CHANGED = 0x08000000


def entry_path() -> Path:
    menu = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation)
    return Path(menu, "Puzzle Studio.lnk")


def install(warn: Callable[[str], object]) -> None:
    program, shortcut = _program(), entry_path()
    shortcut.parent.mkdir(parents=True, exist_ok=True)
    shortcut.unlink(missing_ok=True)
    if not (file := QFile(program)).link(str(shortcut)):
        raise OSError(0, file.errorString(), str(shortcut))
    if (owner := _read(_EXTENSION)) != _KIND:
        _write(_KIND, owner, _EARLIER)
    _write(_KIND, tr("Puzzle Studio pack"))
    _write(rf"{_KIND}\DefaultIcon", f'"{program}",0')
    _write(rf"{_KIND}\shell\open\command", f'"{program}" "%1"')
    _write(_OFFERS, "", _KIND)
    _write(_EXTENSION, _KIND)
    _tell_explorer()


def remove() -> None:
    entry_path().unlink(missing_ok=True)
    if _read(_EXTENSION) == _KIND:
        if earlier := _read(_KIND, _EARLIER):
            _write(_EXTENSION, earlier)
        else:
            _delete(_EXTENSION)
    for key, name in (_OFFERS, _KIND), (_KIND, _EARLIER), (_KIND, ""):
        _delete(key, name)
    for key in rf"{_KIND}\DefaultIcon", rf"{_KIND}\shell\open\command":
        _delete(key)
    _tell_explorer()


def _program() -> Path:
    """Returns the studio's program that opens no console."""
    if bundle := bundle_folder():
        return bundle / "Puzzle Studio.exe"
    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("puzzle-studio") or ():
            if file.name == "puzzle-studio-window.exe":
                return Path(file.locate()).resolve()
    raise UnmetError(tr("the studio must first be installed with pip"))


def _read(key: str, name: str = "") -> str:
    with suppress(FileNotFoundError), winreg.OpenKey(_USER, rf"{_CLASSES}\{key}") as opened:
        return str(winreg.QueryValueEx(opened, name)[0])
    return ""


def _write(key: str, value: str, name: str = "") -> None:
    with winreg.CreateKey(_USER, rf"{_CLASSES}\{key}") as opened:
        winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, value)


def _delete(key: str, name: str = "") -> None:
    """Deletes a value, and then each key above it that is left empty."""
    with suppress(FileNotFoundError):
        path = rf"{_CLASSES}\{key}"
        with winreg.OpenKey(_USER, path, access=winreg.KEY_SET_VALUE) as opened:
            winreg.DeleteValue(opened, name)
        while path != _CLASSES and _is_empty(path):
            winreg.DeleteKey(_USER, path)
            path = path.rpartition("\\")[0]


def _is_empty(path: str) -> bool:
    with winreg.OpenKey(_USER, path) as opened:
        return winreg.QueryInfoKey(opened)[:2] == (0, 0)


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
