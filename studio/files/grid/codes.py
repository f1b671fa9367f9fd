"""Finds game codes in a text, among words and across wrapped lines."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from studio.base.text import tr
from studio.files.errors import FormatError, quoted
from studio.files.grid.splitting import Row, is_heading, is_word, note_text
from studio.files.limits import check_puzzles
from studio.files.source import Source, used_up

_REST_OF_CODE = re.compile(r"[\w,;+/-]+", re.ASCII)


def _goes_on(piece: str) -> bool:
    """Tells the rest of a code, which a mail program has wrapped, from a word that follows it."""
    is_plain_word = piece.isalpha() and (piece[1:].islower() or piece.isupper()) and is_word(piece)
    return bool(_REST_OF_CODE.fullmatch(piece)) and not (is_plain_word or piece in ("-", "--"))


def codes_of(source: Source, beginning: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Finds each code with its line, and joins one that was wrapped."""
    codes: list[tuple[int, list[str]]] = []
    last = -1
    for line in source.lines():
        text = line.text.strip(" \t\"'`<>").removesuffix('",')
        if found := beginning.search(text):
            codes.append((line.number, parts := text[found.start() :].split()))
            check_puzzles(len(codes))
            if len(parts) > 1 and (words := list(dropwhile(_goes_on, parts[1:]))):
                source.note(tr("{text} after the code was left out."), text=quoted(" ".join(words)))
                del parts[-len(words) :]
        elif line.number == last + 1 and _goes_on(text):
            codes[-1][1].append(text)
        elif is_heading(row := Row(line, text.split() or [""])) or not text.strip(",;"):
            source.budget.text_line(len(codes))
            if text.strip(",;") and not row.comment_mark:
                note_text(source, line.number, row.title())
            continue
        else:
            raise FormatError(tr("{text} is not a game code"), line.number, text=quoted(text))
        last = line.number
    for number, parts in used_up(codes, source.job):
        yield number, "".join(parts)
