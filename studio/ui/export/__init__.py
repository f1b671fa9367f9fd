"""Makes the bytes of every format. Drawings use the screen's painters, and load Qt on demand."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.files.publishing import Offers
from studio.files.publishing.changes import refit
from studio.files.registry import FORMATS
from studio.files.storage import Warn
from studio.files.writing import obstacle, write_bytes
from studio.ui.painting.qt_platform import try_plugin

if TYPE_CHECKING:
    from studio.ui.painting.scene import Scene

# Columns and rows, by the levels to a page.
PAGE_GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}


@dataclass(frozen=True)
class Options(Offers):
    """The choices that an export offers. A size of 0 is chosen to suit the boards."""

    # In pixels, for PNG and SVG.
    cell: int = 0
    per_page: int = 0
    # For a PDF: pale colors, each named by its symbol in every cell.
    black_and_white: bool = False
    # For the other drawings: each color's symbol in its cells.
    symbols: bool = False
    # What a PNG or an SVG shows in place of the puzzle, such as a game under way.
    scene: "Scene | None" = None
    # False during a game, which no warning may give away.
    spoilers: bool = True


USUAL = Options()


def export(
    name: str,
    puzzles: Sequence[Puzzle],
    job: Job = UNWATCHED,
    *,
    details: PackDetails = NO_DETAILS,
    warn: Warn = str,
    options: Options = USUAL,
) -> bytes:
    """Returns the file's bytes. A PDF holds all the puzzles; other drawings the first.

    Any thread may call this once the process has its QGuiApplication. `warn` is told how the
    puzzles play differently as exported.
    """
    if cause := obstacle(puzzles, name):
        raise UnmetError(cause)
    if not FORMATS[name].drawing:
        kept = puzzles if options.solutions else [puzzle.unsolved() for puzzle in puzzles]
        fitted = refit(kept, FORMATS[name], job, warn, options.spoilers)
        return write_bytes(fitted, name, details, job, warn, options)
    _ensure_application()
    from studio.ui.export import booklet, images

    if name == "pdf":
        return booklet.pdf(puzzles, details, options, job, warn)
    if name == "png":
        return images.png(puzzles[0], options, job, warn)
    return (images.gif if name == "gif" else images.svg)(puzzles[0], options, job)


def _ensure_application() -> None:
    """Starts Qt where no window has, since fonts need an application."""
    try:
        from PySide6.QtCore import QLoggingCategory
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
    # Qt would print a line for each font that lacks a title's script.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    # A process gets one application, so it is of the kind that can also open windows later.
    QApplication(arguments)
