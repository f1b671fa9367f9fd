"""Undoes what a chat or a forum does to a grid's lines."""

import re

from studio.base.text import tr

_LONGEST = 2**17
_QUOTE = re.compile(r"(?<![^\r\n])(?:> ?)*>(?: |(?![^\r\n]))")
_WORD = re.compile(r"[^\W\d_]{3}|雷")
# Perhaps with a total, after one more slash or on a line of its own.
_SLASHED = re.compile(
    r"([^/:\n]{2,600}(?:/[^/:\n]{2,600})+?)(?:[/\n]([^/\n]{0,40}(?:[Mm]ine|left|雷).{0,40}))?"
)


def without_quote_marks(text: str) -> str:
    """Takes the > off each line, if all lines without one are words."""
    if len(text) <= _LONGEST and (quotes := len(_QUOTE.findall(text))):
        others = [line for line in text.splitlines() if line.strip() and not _QUOTE.match(line)]
        if (quotes > 1 or not others) and all(map(_WORD.search, others)):
            return _QUOTE.sub("", text)
    return text


def as_rows(quoted: str) -> tuple[str, tuple[str, ...]]:
    """Returns the text with a line for each row and no quote marks, and notes on that."""
    if len(quoted) > _LONGEST:
        return quoted, ()
    text = without_quote_marks(quoted)
    notes = [tr("The > before each line was left out.")] * (text != quoted)
    if "/" in text and text.count("/") <= 256 and (found := _SLASHED.fullmatch(text.strip())):
        rows = [row.strip() for row in found[1].split("/")]
        if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            text = "\n".join([*rows, found[2] or ""])
            notes.append(tr("Each / was taken as the end of a row."))
    return text, tuple(notes)
