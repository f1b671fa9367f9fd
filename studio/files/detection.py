"""Asks the formats of the table which of them a file may be."""

import re
from pathlib import PurePath

from studio.files.grid.claims import Fit, Sample
from studio.files.registry import FORMATS, GRID, Clue, Format
from studio.files.source import ZIP_MARK, Source

# Letters, digits and separators, without a size such as 9x9 or the word that begins a pzprv3 file.
_BARE = re.compile(rb"(?:(?!\dx\d|(?i:pzprv3))[\w \t\r\n,*.]){0,65536}+")


def candidates_for(source: Source) -> tuple[list[Format], Format]:
    """Returns the formats to try, in order, and the one whose complaint to show if all fail."""
    # Bare cells hold no signature or pattern, so the formats that are told by one stay unloaded.
    if _BARE.fullmatch(source.data):
        return _by_text(Sample(source), [Clue.LAYOUT])
    # A workbook is read as the text that its cells hold.
    binary = [] if source.data.startswith(ZIP_MARK) else [f for f in FORMATS.values() if f.magic]
    found = [entry for entry in binary if entry.magic and entry.magic(source.data)]
    named = [entry for entry in binary if PurePath(source.name).suffix.lower() in entry.extensions]
    if not (found or named):
        return _by_text(Sample(source), list(Clue))
    # Text may be saved under any name.
    tried = list(dict.fromkeys(found + named)) if found else [*named, GRID]
    return tried, named[0] if named and named[0] in found else tried[0]


def _by_text(sample: Sample, clues: list[Clue]) -> tuple[list[Format], Format]:
    fits: dict[Format, Fit] = {}
    for clue in clues:
        for entry in FORMATS.values():
            if entry.sign and entry.sign[0] is clue and (claim := entry.sign[1](sample)):
                if claim.fit is Fit.SURE:
                    return [entry], entry
                fits[entry] = claim.fit
    fits[GRID] = Fit.POSSIBLE
    formats = sorted(fits, key=fits.__getitem__)
    return formats, formats[0] if fits[formats[0]] is Fit.LIKELY else GRID
