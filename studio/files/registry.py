"""The table of all formats: the studio's own, each game's, and those that fit any game."""

from pathlib import PurePath

from studio.base.text import tr_later
from studio.board.kind import KINDS, games
from studio.files.storage import Clue, Format, Later, Part, storage_named

_files = Later("files")
_file, _codes, _web = _files.native, _files.share_codes, _files.web
_grid, _tatham, _picture = _files.grid, _files.tatham, _files.picture
_plain, _read_grids = _grid.plain, _grid.plain.read_grids
_IN_GRIDS = {Part.HOLES, Part.TITLE, Part.NAMES}
_OF_TATHAM = tuple(kind for kind in KINDS if storage_named(kind).tatham)

# fmt: off
_TABLE = (
    Format("puzzle", tr_later("Puzzle Studio file"), (".puzzle",), _file.read_native,
           keeps=set(Part), write_pack=_file.write_native, sign=(Clue.SIGNATURE, _file.recognize)),
    Format("html", tr_later("Playable web page"), (".html", ".htm"), _web.page.read,
           keeps=set(Part), publish=_web.page.write, pack_refusal=_web.levels.nothing_to_play,
           sign=(Clue.SIGNATURE, _web.page.recognize)),
    Format("grid", tr_later("Plain grid"), (".txt", ".grid"), _read_grids,
           write_all=_plain.write_grids, keeps=_IN_GRIDS, mixed=False),
    Format("csv", tr_later("Comma-separated grid"), (".csv",), _read_grids,
           write_all=_plain.write_csv, keeps=_IN_GRIDS, mixed=False),
    Format("code", tr_later("Share code"), (".txt",), _codes.read, write_all=_codes.write,
           keeps=set(Part), sign=(Clue.SIGNATURE, _codes.recognize)),
    Format("tatham", tr_later("Tatham game ID"), (".txt",), _tatham.read_ids, _tatham.write_id,
           _OF_TATHAM, {Part.LIMIT}, colors=10, start=_tatham.start, refusal=_tatham.refusal,
           caution=_tatham.caution, sign=(Clue.PATTERN, _tatham.recognize_ids)),
    Format("tatham-save", tr_later("Tatham saved game"), (".sav",), _tatham.read_save,
           sign=(Clue.SIGNATURE, _tatham.recognize_save)),
    *dict.fromkeys(entry for game in games() for entry in storage_named(game).formats),
    Format("rows", tr_later("Plain grid without titles"), (".txt", ".tsv"), _read_grids),
    Format("joined", tr_later("One plain grid across blank lines"), (".txt",), _read_grids),
    Format("xlsx", tr_later("Excel workbook"), (".xlsx",), _read_grids),
    Format("lists", tr_later("Nested lists"), (".json", ".jsonl"), _grid.nested.read,
           sign=(Clue.PATTERN, _grid.nested.recognize)),
    Format("contest", tr_later("Counted contest cases"), (".txt",), _plain.read_contest,
           sign=(Clue.LAYOUT, _plain.recognize_contest)),
    Format("seed", tr_later("Size and cells in one word"), (".txt",), _plain.read_seeds,
           sign=(Clue.LAYOUT, _plain.recognize_seeds)),
    Format("picture", tr_later("Picture of a board"),
           (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff"),
           _picture.read_puzzle, magic=_picture.is_picture),
    Format("png", tr_later("Picture"), (".png",), drawing=True, many=False),
    Format("svg", tr_later("Vector picture"), (".svg",), drawing=True, many=False),
    Format("gif", tr_later("Animated replay"), (".gif",), drawing=True, many=False),
    Format("pdf", tr_later("Printable pack with solutions"), (".pdf",), drawing=True),
)
# fmt: on
FORMATS = {entry.name: entry for entry in _TABLE}
NATIVE, GRID = FORMATS["puzzle"], FORMATS["grid"]


def format_for_path(path: str | PurePath) -> Format | None:
    """Returns the writable format that an extension means; for .txt, the plain grid."""
    extension = PurePath(path).suffix.lower()
    return next((f for f in FORMATS.values() if f.writable and extension in f.extensions), None)
