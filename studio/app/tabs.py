"""A document to its entry in the list of open tabs, and back."""

from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, cast

from studio.app.tab_store import Tab
from studio.common.database import is_count
from studio.common.kind import load
from studio.formats.reading import Reading
from studio.formats.source import Options
from studio.models.document import Document, Mode
from studio.models.origin import Origin
from studio.models.profile import Profile
from studio.models.series import Series
from studio.views.ways_in import all_ways_in

# What the first release stored for a tab whose user had chosen no par to tune to.
_UNCHOSEN_TARGET = 15


def tab_of(document: Document, modified: bool, current: bool) -> Tab:
    origin, editor = document.origin, document.editor
    notes: dict[str, Any] = {"order": editor.shows_order, "target": editor.target_par}
    notes["number"] = document.number
    if origin is not None:
        notes |= {"native": origin.native, "options": dict(origin.options)}
    elif document.sample:
        notes["sample"] = document.sample
    if series := Series.of(document):
        notes |= series.stored()
    return Tab(
        key=document.key,
        copied=modified or origin is None,
        modified=modified,
        path=None if origin is None else str(origin.path),
        stamp=None if origin is None else origin.stamp,
        row=document.row,
        mode=document.mode.value,
        current=current,
        notes=notes,
    )


def origin_of(tab: Tab) -> Origin | None:
    if not tab.path:
        return None
    stored = tab.notes.get("options")
    options = {
        # JSON has no tuples.
        key: tuple(value) if isinstance(value, list) else value
        for key, value in (stored.items() if isinstance(stored, dict) else ())
        if key in Options.__optional_keys__
    }
    path = Path(tab.path).absolute()
    return Origin(path, tab.stamp, bool(tab.notes.get("native")), cast(Options, options))


def document_of(profile: Profile, tab: Tab, reading: Reading) -> Document:
    mode = Mode(tab.mode) if tab.mode in list(Mode) else Mode.DESIGN
    document = Document(profile, reading.puzzles, reading.details, mode)
    document.key, document.origin = tab.key, origin_of(tab)
    document.row = min(max(tab.row, 0), len(document.levels) - 1)
    document.sample = str(tab.notes.get("sample", ""))
    document.editor.shows_order = bool(tab.notes.get("order"))
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        if tab.notes["target"] != _UNCHOSEN_TARGET:
            document.editor.target_par = min(max(int(tab.notes["target"]), 1), 999)
    if is_count(number := tab.notes.get("number"), 1000):
        document.number = cast(int, number)
    if tab.modified:
        document.history.resetClean()
    for key, series in chain.from_iterable(ways.series.items() for ways in all_ways_in()):
        if key in tab.notes:
            load(series).restore(document, tab.notes)
    return document
