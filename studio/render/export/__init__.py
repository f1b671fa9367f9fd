"""Pictures of puzzles, drawn by the screen's own painters. Qt loads with the first export."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from studio.common.jobs import UNWATCHED, Job
from studio.formats.puzzle import Puzzle
from studio.render.export.headless import ensure_application

if TYPE_CHECKING:
    from studio.render.export.scenes import BoardScene

EXPORTS = ("png", "svg", "gif", "pdf")


def export(
    kind: str,
    puzzles: Sequence[Puzzle],
    job: Job = UNWATCHED,
    *,
    symbols: bool = False,
    title: str = "",
    scene: "BoardScene | None" = None,
) -> bytes:
    """A PDF holds all the puzzles, under `title`; the other kinds show the first.

    A PNG or SVG shows `scene` where one is given, such as a game under way. Any thread may call
    this once the process has its QGuiApplication.
    """
    ensure_application()
    from studio.render.export import animation, booklet, scenes, stills

    if kind == "pdf":
        return booklet.pdf(puzzles, title, job)
    if kind == "gif":
        return animation.gif(puzzles[0], symbols, job)
    draw = {"png": stills.png, "svg": stills.svg}[kind]
    return draw(scene or scenes.design_scene(puzzles[0], symbols), puzzles[0].title, job)
