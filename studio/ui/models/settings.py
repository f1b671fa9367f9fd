"""The user's settings. Keys are stored in users' files: add to them, and rename none."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QLockFile, QObject, QSettings, Signal

from studio.base.atomic import set_aside
from studio.base.parallel import DEFAULT_MEMORY_MB
from studio.base.text import tr_later

Value = TypeVar("Value", bool, int, str)


@dataclass(frozen=True)
class Setting(Generic[Value]):
    key: str
    default: Value
    # For the settings dialog, marked with `tr_later`.
    label: str = ""
    choices: tuple[tuple[Value, str], ...] = ()


THEME = Setting(
    "look/theme",
    "system",
    tr_later("Theme"),
    (
        ("system", tr_later("Follow the system")),
        ("light", tr_later("Light")),
        ("dark", tr_later("Dark")),
    ),
)
LANGUAGE = Setting(
    "look/language",
    "system",
    tr_later("Language"),
    (("system", tr_later("Follow the system")), ("en", "English"), ("zh_CN", "简体中文")),
)
ANIMATION = Setting("look/animation", True, tr_later("Animate moves"))
CLASSIC = Setting("look/classic", False, tr_later("Classic look"))
SIDE_PANEL = Setting("look/side-panel", True, tr_later("Side panel"))
SYMBOLS = Setting("flood/symbols", False, tr_later("Show each color's symbol on its cells"))
SHOW_PAR = Setting("flood/show-par", True, tr_later("Show par as the goal while playing"))
MEMORY_MB = Setting(
    "flood/memory-mb",
    DEFAULT_MEMORY_MB,
    tr_later("Memory for all searches"),
    ((128, "128 MB"), (512, "512 MB"), (2048, "2 GB"), (8192, "8 GB")),
)


class Settings(QObject):
    """The settings file. QSettings merges two running studios' changes, and writes atomically."""

    changed = Signal(object)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.set_aside_as: Path | None = None
        if _is_damaged(path):
            try:
                self.set_aside_as = set_aside(path)
                logging.warning("%s is damaged, and is kept as %s", path, self.set_aside_as.name)
            except OSError as error:
                logging.warning("%s is damaged: %s", path, error)
        # QSettings would wait half a minute for an empty lock that a kill has left.
        # Qt removes none that a running studio holds.
        for suffix in "lock", "lock.rmlock":
            QLockFile(f"{path}.{suffix}").removeStaleLockFile()
        self._store = QSettings(str(path), QSettings.Format.IniFormat, self)

    def get(self, setting: Setting[Value]) -> Value:
        """Returns the stored value, or the default if there is none that makes sense."""
        text = str(self._store.value(setting.key, setting.default))
        value: Any = text
        if isinstance(setting.default, bool):
            value = {"true": True, "false": False}.get(text.lower(), setting.default)
        elif isinstance(setting.default, int):
            value = int(text) if re.fullmatch(r"-?\d{1,9}", text) else setting.default
        if setting.choices and value not in dict(setting.choices):
            return setting.default
        return cast(Value, value)

    def set(self, setting: Setting[Value], value: Value) -> None:
        if value != self.get(setting):
            self._store.setValue(setting.key, value)
            self.changed.emit(setting)

    def flush(self) -> None:
        self._store.sync()


def _is_damaged(path: Path) -> bool:
    try:
        # Not `splitlines`, which also breaks at characters that a value may hold.
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        return True
    except OSError:
        return False
    return not all("=" in line or line.strip()[:1] in ("", "[", ";", "#") for line in lines)
