"""What a kind of puzzle adds to the menus, the start page and the settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from studio.board.kind import all_kinds, load
from studio.board.puzzle import Puzzle
from studio.ui.models.document import Document
from studio.ui.models.settings import Setting
from studio.ui.page import Shell
from studio.ui.painting.scene import Scene
from studio.ui.widgets.controls import Key


class Way(NamedTuple):
    """A menu item, or a link or a card on the start page."""

    # Not yet translated.
    label: str
    run: Callable[[Shell], object]
    keys: Key | tuple[()] = ()
    # Makes it a card.
    picture: Callable[[], Scene] | None = None


@dataclass(frozen=True)
class WaysIn:
    """Its module loads at start-up, so it should name what is slow to load with `later`."""

    # Heads its settings and its keys. Not yet translated.
    title: str
    new: Sequence[Way] = ()
    play: Sequence[Way] = ()
    samples: Sequence[Way] = ()
    statistics: Sequence[Way] = ()
    # By their place among those of all kinds.
    start_page: Mapping[int, Way] = field(default_factory=dict)
    # Takes the folders that are dropped on the window.
    folders: Callable[[Shell, Sequence[Path]], object] | None = None
    # A first level of this kind, for a pack.
    blank: Callable[[], Puzzle] | None = None
    settings: Sequence[Setting[Any]] = ()
    # The menu's name and the setting, if boards can keep a size of cells.
    cell_size: tuple[str, Setting[int]] | None = None
    # Names the pairs of a key and its meaning that no menu shows.
    keys: str = ""
    # Names the class of each `Series`, by the key under which it is stored with its tab.
    series: Mapping[str, str] = field(default_factory=dict)


def all_ways_in() -> list[WaysIn]:
    return [load(kind.ways_in) for kind in all_kinds()]


def later(name: str, *terms: object) -> Callable[..., Any]:
    """Stands for the function "module:name", imported on use, with these last arguments."""
    return lambda *arguments: load(name)(*arguments, *terms)


def designing(blank: Callable[[], Puzzle]) -> Callable[[Shell], None]:
    return lambda shell: shell.add_document(Document(shell.profile, [blank()]))


def dealing(new_series: str, *terms: object) -> Callable[[Shell], None]:
    """Opens a tab by the named function, which takes the profile and the terms."""
    return lambda shell: shell.add_document(load(new_series)(shell.profile, *terms))
