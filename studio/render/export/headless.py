"""Starts Qt for drawing alone, where no window has."""

import sys

from studio.common.errors import UnmetError
from studio.common.text import tr
from studio.render.qt_platform import try_plugin


def ensure_application() -> None:
    """Fonts need an application."""
    try:
        from PySide6.QtWidgets import QApplication

        if QApplication.instance() is not None:
            return
        arguments = ["puzzle-studio"]
        # Elsewhere the native platform needs no display, and the offscreen one has no fonts.
        if sys.platform == "linux":
            try_plugin("offscreen")
            arguments += ["-platform", "offscreen", "-platformtheme", "generic"]
    except (ImportError, OSError) as error:
        raise UnmetError(
            tr("drawing needs Qt, which cannot be loaded: {cause}").format(cause=error)
        ) from error
    # A process gets one application, so it is of the kind that can also open windows later.
    QApplication(arguments)
