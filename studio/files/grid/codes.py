"""What the formats with one code for each board share."""

import re

from studio.base.text import tr
from studio.files.errors import FormatError, at_line, quoted
from studio.files.grid.rows import Row, is_heading, note_text
from studio.files.limits import check_puzzles
from studio.files.source import Source

_REST_OF_CODE = re.compile(r"[\w,;+/-]+", re.ASCII)


def codes_of(source: Source, beginning: re.Pattern[str]) -> list[tuple[int, str]]:
    """Each code with its line, joined again where an e-mail wrapped it, and without spaces."""
    codes: list[tuple[int, list[str]]] = []
    last = -1
    for line in source.lines():
        text = line.text.strip(" \t\"'`<>").removesuffix('",')
        row = Row(line, text.split() or [""])
        if found := beginning.search(text):
            codes.append((line.number, [text[found.start() :]]))
            check_puzzles(len(codes))
        elif line.number == last + 1 and _REST_OF_CODE.fullmatch(text) and not text.istitle():
            codes[-1][1].append(text)
        elif is_heading(row) or not text.strip(",;"):
            if text.strip(",;") and not row.comment_mark:
                note_text(source, line.number, row.title())
            continue
        else:
            raise FormatError(
                tr("{text} is not a game code").format(text=quoted(text)), at_line(line.number)
            )
        last = line.number
    return [(number, "".join("".join(parts).split())) for number, parts in codes]
