"""Finds the .puzzle file inside a page that the studio exported."""

import re

from studio.base.text import tr
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, at_line
from studio.files.grid.claims import Fit, Sample
from studio.files.native.file import read_pack
from studio.files.source import Source

PACK_TAG = '<script type="application/json" id="puzzle-studio">'
END_TAG = "</script>"
# The pack comes first in the page, but a browser that saves it may add a little.
_HEAD = 8192


def recognize(sample: Sample) -> Fit | None:
    head = sample.source.text[:_HEAD]
    return Fit.SURE if re.match(r"\s*<", head) and PACK_TAG in head else None


def read(source: Source) -> list[Puzzle]:
    text = source.text
    tag = text.find(PACK_TAG, 0, _HEAD)
    if tag < 0:
        raise FormatError(tr("this is not a page that Puzzle Studio exported"), at_line(1))
    end = text.find(END_TAG, tag)
    if end < 0:
        raise FormatError(tr("the file is cut off"), at_line(text.count("\n") + 1))
    # With the lines above it, so that an error names a line of the page.
    return read_pack(source, "\n" * text.count("\n", 0, tag) + text[tag + len(PACK_TAG) : end])
