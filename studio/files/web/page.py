"""Writes the page, with the whole .puzzle file inside it."""

import base64
import hashlib
import html
from collections.abc import Iterator, Sequence
from string import Template

from studio.base.jobs import Job
from studio.base.paths import resource
from studio.base.text import tr, tr_later
from studio.board.puzzle import PackDetails, Puzzle
from studio.files.errors import printable
from studio.files.limits import check_bytes
from studio.files.native.file import write_native
from studio.files.native.schema import dump
from studio.files.publishing.publisher import Offers
from studio.files.storage import Warn
from studio.files.web.inner_pack import END_TAG, PACK_TAG
from studio.files.web.levels import digest, levels_of, period_of
from studio.files.web.words import words

# In the order in which they run. They share one scope.
_SCRIPTS = "common grid rules hints progress paint viewport board gestures session panel cover main"
_NO_SCRIPT = tr_later(
    "This game needs JavaScript, which cannot run here. Open it in a browser. An iPhone or iPad "
    "needs a link to it on a web site, and not the file."
)


def write(
    puzzles: Sequence[Puzzle], details: PackDetails, offers: Offers, job: Job, warn: Warn
) -> Iterator[str]:
    pack, size = [], 0
    for piece in write_native(puzzles, details):
        job.check()
        pack.append(_inert(piece))
        check_bytes(size := size + len(piece))
    levels = levels_of(puzzles, offers, job, warn)
    title = title_of(details, [level["title"] for level in levels])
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
        no_script=html.escape(tr(_NO_SCRIPT)),
        style=style,
        data=f'<script type="application/json" id="data">{_inert(dump(data, True))}{END_TAG}',
        script=script,
    )


def title_of(details: PackDetails, level_titles: list[str]) -> str:
    return details.title or (level_titles[0] if len(level_titles) == 1 else "") or tr("Puzzles")


def _inert(json: str) -> str:
    """With no "<", nothing in it can end its element or begin a comment."""
    return json.replace("<", "\\u003c")


def _file(name: str) -> str:
    return resource("web", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Makes the part of a policy that lets exactly this text run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
