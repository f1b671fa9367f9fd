"""Starts Qt for drawing alone, where no window has."""

import ctypes
import sys
from pathlib import Path

from studio.common.errors import UnmetError
from studio.common.text import tr


def ensure_application() -> None:
    """Fonts need an application. Qt aborts on a plugin that will not load, so it is tried first."""
    try:
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication

        if QApplication.instance() is not None:
            return
        arguments = ["puzzle-studio"]
        # Elsewhere the native platform needs no display, and the offscreen one has no fonts.
        if sys.platform == "linux":
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            ctypes.CDLL(str(plugins / "platforms" / "libqoffscreen.so"))
            arguments += ["-platform", "offscreen", "-platformtheme", "generic"]
    except (ImportError, OSError) as error:
        raise UnmetError(
            tr("drawing needs Qt, which cannot be loaded: {cause}").format(cause=error)
        ) from error
    # A process gets one application, so it is of the kind that can also open windows later.
    QApplication(arguments)
