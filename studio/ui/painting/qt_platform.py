"""Qt aborts on a platform plugin that will not load, so the plugin is tried first."""

import ctypes
from pathlib import Path


def try_plugin(platform: str) -> None:
    """Loads a Linux plugin, or raises ImportError or OSError with the loader's own message."""
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    ctypes.CDLL(str(plugins / "platforms" / f"libq{platform}.so"))
