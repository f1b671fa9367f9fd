"""Asks the formats of the table which of them a file may be."""

import re
from pathlib import PurePath
from typing import NamedTuple

from studio.formats.grid.claims import Fit, Sample
from studio.formats.registry import FORMATS, GRID, Clue, Format
from studio.formats.source import ZIP_MARK, Source

# Letters, digits and separators, without a size such as 9x9 or the word that begins a pzprv3 file.
_BARE = re.compile(rb"(?:(?!\dx\d|(?i:pzprv3))[\w \t\r\n,*.]){0,65536}+")


class Candidates(NamedTuple):
    """The formats to try, in order. The first that reads the whole file is taken."""

    formats: list[Format]
    # Whose complaint to show if none does.
    blamed: Format
    # Whether to tell the user of a later format that can read the file too.
    rivals: bool = False


def candidates_for(source: Source) -> Candidates:
    # Bare cells hold no signature or pattern, so the formats that are told by one stay unloaded.
    if _BARE.fullmatch(source.data):
        return _by_text(Sample(source), [clue for clue in Clue if clue > Clue.PATTERN])
    # A workbook is read as the text that its cells hold.
    binary = None if source.data.startswith(ZIP_MARK) else _by_bytes(source)
    return binary or _by_text(Sample(source), list(Clue))


def _by_bytes(source: Source) -> Candidates | None:
    extension = PurePath(source.name).suffix.lower()
    found = [entry for entry in FORMATS.values() if entry.magic and entry.magic(source.data)]
    named = [entry for entry in FORMATS.values() if entry.magic and extension in entry.extensions]
    # Text may be saved under any name.
    if not found:
        return Candidates([*named, GRID], named[0]) if named else None
    tried = found + [entry for entry in named if entry not in found]
    return Candidates(tried, named[0] if named and named[0] in found else tried[0])


def _by_text(sample: Sample, clues: list[Clue]) -> Candidates:
    for index, clue in enumerate(clues):
        for entry in FORMATS.values():
            if not (entry.sign and entry.sign[0] is clue and (claim := entry.sign[1](sample))):
                continue
            match claim.fit:
                case Fit.SURE:
                    return Candidates([entry], entry)
                case Fit.LIKELY:
                    return Candidates([entry, GRID], entry, claim.rival)
                case Fit.POSSIBLE:
                    return Candidates([entry, GRID], GRID, claim.rival)
                case Fit.UNLIKELY:
                    return Candidates([GRID, entry], GRID, claim.rival)
                case Fit.UNLESS_TITLE:
                    return Candidates([entry, *_by_text(sample, clues[index + 1 :]).formats], entry)
    return Candidates([GRID], GRID)
