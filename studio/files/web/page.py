"""Writes the page with the whole .puzzle file inside it, and finds that file again."""

import base64
import hashlib
import html
import re
from collections.abc import Iterator, Sequence
from string import Template

from studio.base.jobs import Job
from studio.base.paths import resource
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import FormatError, printable
from studio.files.grid.sample import Fit, Sample
from studio.files.limits import check_bytes
from studio.files.native import dump, read_pack, write_native
from studio.files.publishing import Offers
from studio.files.source import Source, decode
from studio.files.storage import Warn
from studio.files.web.levels import digest, levels_of, period_of
from studio.files.web.words import words

PACK_TAG = '<script type="application/json" id="puzzle-studio">'
END_TAG = "</script>"
# The pack comes first in the page, but a browser that saves it may add a little.
_HEAD = 8192
# In the order in which they run. They share one scope.
_SCRIPTS = "common grid rules hints progress paint viewport board gestures session panel cover main"


def recognize(sample: Sample) -> Fit | None:
    head = sample.source.text[:_HEAD]
    return Fit.SURE if re.match(r"\s*<", head) and PACK_TAG in head else None


def read(source: Source) -> list[Puzzle]:
    text = decode(source.data)
    tag = text.find(PACK_TAG, 0, _HEAD)
    if tag < 0:
        raise FormatError(tr("this is not a page that Puzzle Studio exported"), 1)
    end = text.find(END_TAG, tag)
    if end < 0:
        raise FormatError(tr("the file is cut off"), text.count("\n") + 1)
    # With the lines above it, so that an error names a line of the page.
    return read_pack(source, "\n" * text.count("\n", 0, tag) + text[tag + len(PACK_TAG) : end])


def write(
    puzzles: Sequence[Puzzle], details: PackDetails, offers: Offers, job: Job, warn: Warn
) -> Iterator[str]:
    pack, size = [], 0
    for piece in write_native(puzzles, details):
        job.check()
        pack.append(_inert(piece))
        check_bytes(size := size + len(piece))
    levels = levels_of(puzzles, offers, job, warn)
    title = details.title or (levels[0]["title"] if len(levels) == 1 else "") or tr("Puzzles")
    # A pack with a title is the same pack after an edit. One without is known by its boards.
    boards = [] if details.title else sorted(level["id"] for level in levels)
    data = {
        "id": digest(details.title, details.author, *boards),
        "title": title,
        "author": details.author,
        "about": details.about,
        "words": words(),
        "tilings": {t.name: period_of(t) for t in dict.fromkeys(p.board.tiling for p in puzzles)},
        "levels": levels,
    }
    style = _file("page.css")
    script = '"use strict";\n' + "\n".join(_file(f"{name}.js") for name in _SCRIPTS.split())
    # A byte order mark outranks whatever charset a server declares.
    yield "\ufeff" + Template(_file("page.html")).substitute(
        # The code of the language that the words are in.
        language=tr("en"),
        # The player evaluates nothing, but tools that drive a page wait on it with eval.
        policy=f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_hash(style)}; script-src {_hash(script)} 'unsafe-eval'",
        pack=PACK_TAG + "".join(pack) + END_TAG,
        title=html.escape(printable(title[:200])),
        no_script=html.escape(tr("This game needs JavaScript, which cannot run here.")),
        advice=html.escape(tr("Open it in a browser. On an iPhone, use a link, not the file.")),
        style=style,
        data=f'<script type="application/json" id="data">{_inert(dump(data, True))}{END_TAG}',
        script=script,
    )


def _inert(json: str) -> str:
    """Escapes "<", so that nothing in the text can end its element or begin a comment."""
    return json.replace("<", "\\u003c")


def _file(name: str) -> str:
    return resource("web", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Makes the part of a policy that lets exactly this text run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
