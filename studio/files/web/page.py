"""Writes the page, with the whole .puzzle file inside it."""

import base64
import hashlib
import html
from collections.abc import Iterator, Sequence
from string import Template

from studio.base.jobs import Job
from studio.base.paths import resource
from studio.base.text import tr
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import printable
from studio.files.limits import check_bytes
from studio.files.native.file import write_native
from studio.files.native.schema import dump
from studio.files.storage import Warn
from studio.files.web.inner_pack import END_TAG, PACK_TAG
from studio.files.web.levels import digest, levels_of
from studio.files.web.words import words

_STYLES = ("page.css", "boards.css")
_SCRIPTS = (
    "rules.js",
    "common.js",
    "flood.js",
    "mines.js",
    "cover.js",
    "viewport.js",
    "session.js",
    "main.js",
)


def write(puzzles: Sequence[Puzzle], details: PackDetails, job: Job, warn: Warn) -> Iterator[str]:
    pack, size = [], 0
    for piece in write_native(puzzles, details):
        job.check()
        pack.append(_inert(piece))
        check_bytes(size := size + len(piece))
    levels = levels_of(puzzles, job, warn)
    title = title_of(details, [level["title"] for level in levels])
    # A pack with a title is the same pack after an edit. One without is known by its boards.
    boards = [] if details.title else sorted(level["id"] for level in levels)
    data = {
        "id": digest(details.title, details.author, *boards),
        "title": title,
        "author": details.author,
        "about": details.about,
        "words": words(),
        "levels": levels,
    }
    styles = [_file(name) for name in _STYLES]
    scripts = ['"use strict";\n' + _file(name) for name in _SCRIPTS]
    yield Template(_file("page.html")).substitute(
        # The code of the language that the words are in.
        language=tr("en"),
        # The player evaluates nothing, but tools that drive a page wait on it with eval.
        policy=f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_hashes(styles)}; script-src {_hashes(scripts)} 'unsafe-eval'",
        pack=PACK_TAG + "".join(pack) + END_TAG,
        title=html.escape(printable(title[:200])),
        no_script=html.escape(tr("Open this page in a browser with JavaScript to play it.")),
        styles="\n".join(f"<style>{style}</style>" for style in styles),
        data=f'<script type="application/json" id="data">{_inert(dump(data, True))}{END_TAG}',
        scripts="\n".join(f"<script>{script}{END_TAG}" for script in scripts),
    )


def title_of(details: PackDetails, level_titles: list[str]) -> str:
    return details.title or (level_titles[0] if len(level_titles) == 1 else "") or tr("Puzzles")


def _inert(json: str) -> str:
    """With no "<", nothing in it can end its element or begin a comment."""
    return json.replace("<", "\\u003c")


def _file(name: str) -> str:
    return resource("web", name).read_text(encoding="utf-8")


def _hashes(texts: list[str]) -> str:
    """Lets exactly these run."""
    digests = (base64.b64encode(hashlib.sha256(text.encode()).digest()) for text in texts)
    return " ".join(f"'sha256-{each.decode()}'" for each in digests)
