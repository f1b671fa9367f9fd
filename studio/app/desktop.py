"""Adds the studio to the application menu of a Linux desktop."""

import re
import sys
from pathlib import Path

import platformdirs

from studio.common.atomic import write_atomically
from studio.common.errors import UnmetError
from studio.common.paths import resource

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Puzzle Studio
Comment=Design, solve and play Flood-it and Minesweeper
Comment[zh_CN]=设计、求解并游玩 Flood-it 和扫雷
Exec={python} -m studio %F
Icon={icon}
Terminal=false
Categories=Game;LogicGame;
StartupWMClass=puzzle-studio
"""


def install() -> Path:
    path = _entry_path()
    entry = _ENTRY.format(python=_quoted(sys.executable), icon=resource("icons", "app.svg"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnmetError(f"cannot create {path.parent}: {error.strerror}") from error
    write_atomically(path, entry.encode())
    return path


def remove() -> Path:
    path = _entry_path()
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UnmetError(f"cannot remove {path}: {error.strerror}") from error
    return path


def _entry_path() -> Path:
    if sys.platform in ("win32", "darwin"):
        raise UnmetError("desktop entries are for Linux and other Unix desktops")
    return platformdirs.user_data_path() / "applications" / "puzzle-studio.desktop"


def _quoted(argument: str) -> str:
    """The Exec key's quoting, and then the escapes of any value of a desktop entry."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
