"""The files by which freedesktop.org's desktops know a program and its kind of file."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from studio.base.atomic import write_atomically
from studio.base.paths import bundle_folder, resource
from studio.base.text import tr

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Puzzle Studio
Comment=Design, solve and play Flood-it and Minesweeper
Comment[zh_CN]=设计、求解并游玩 Flood-it 和扫雷
Exec={command} %F
Icon={icon}
Terminal=false
Categories=Game;LogicGame;
MimeType=application/x-puzzle-studio;
StartupWMClass=puzzle-studio
"""
# Other programs use the extension too, and then the content decides.
_FILE_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-puzzle-studio">
    <comment>Puzzle Studio pack</comment>
    <comment xml:lang="zh_CN">Puzzle Studio 关卡包</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.puzzle"/>
    <magic><match type="string" offset="0:40" value='"puzzle-studio"'/></magic>
  </mime-type>
</mime-info>
"""
_ENTRY_FILE = "applications/puzzle-studio.desktop"
_TYPE_FILE = "mime/packages/puzzle-studio.xml"
_TYPE_ICON = "icons/hicolor/scalable/mimetypes/application-x-puzzle-studio.svg"
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}
_INDEXING_SECONDS = 60


def entry_path() -> Path:
    return platformdirs.user_data_path() / _ENTRY_FILE


def install(warn: Callable[[str], object]) -> None:
    # Without -P, Python would import from the folder of the file that was clicked.
    command = _quoted(sys.executable) + ("" if bundle_folder() else " -P -m studio")
    icon = resource("icons", "app.svg")
    entry = _ENTRY.format(command=_value(command), icon=_value(str(icon)))
    files = {
        _TYPE_ICON: icon.read_bytes(),
        _TYPE_FILE: _FILE_TYPE.encode(),
        _ENTRY_FILE: entry.encode(errors="surrogateescape"),
    }
    for name, content in files.items():
        path = platformdirs.user_data_path() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    for tool in _reindex():
        warn(tr("a double click may not open files, as {tool} did not run").format(tool=tool))


def remove() -> None:
    for name in _ENTRY_FILE, _TYPE_FILE, _TYPE_ICON:
        (platformdirs.user_data_path() / name).unlink(missing_ok=True)
    _reindex()


def _reindex() -> list[str]:
    """Renews the desktop's indexes, and returns the tools that are missing or have failed."""
    failed = []
    for tool, folder in _INDEXERS.items():
        command = [tool, str(platformdirs.user_data_path() / folder)]
        try:
            subprocess.run(command, capture_output=True, check=True, timeout=_INDEXING_SECONDS)
        except (OSError, subprocess.SubprocessError):
            failed.append(tool)
    return failed


def _quoted(argument: str) -> str:
    """Quotes an argument for the Exec key."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%") + '"'


def _value(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\n", "\\n")
