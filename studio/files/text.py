"""Turns bytes into plain text, and undoes what a system, an editor or a chat did to it."""

import re

from studio.base.text import tr
from studio.files.errors import FormatError, at_byte
from studio.files.limits import MAX_BYTES

# Work goes in pieces this long, so that no single call keeps other threads waiting.
PIECE = 1 << 18

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 cp1252"
_LINE_END = re.compile("\r+\n|[\r\v\f\x85\u2028\u2029]")

# What input methods and word processors put in place of ASCII.
_PLAIN_FORMS: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u3000\xa0\u2002\u2003\u2007\u2009\u202f"), " "),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-"),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\ufe0e\ufe0f\u20e3")),
    **str.maketrans({"、": ",", "。": ".", "·": ".", "…": "...", "【": "[", "】": "]"}),
    **dict(zip(map(ord, "│┃║⓪①②③④⑤⑥⑦⑧"), "|||012345678", strict=True)),
}


def plain_forms(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN_FORMS)


def unify_line_ends(text: str) -> str:
    if text.isascii() and not any(end in text for end in "\r\v\f"):
        return text
    # Each match begins at the first CR of a run, so that a long run is scanned once.
    return _LINE_END.sub("\n", re.sub("\r{3,}", lambda run: "\n" * len(run[0]), text))


def decode(data: bytes) -> str:
    import chardet

    # DOS editors end a file with Ctrl+Z.
    data = data.removesuffix(b"\x1a")
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS.split())
    if found["encoding"] is None:
        raise FormatError(tr("this is not a format that the studio knows"), at_byte(0))
    return data.decode(found["encoding"], "replace")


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
