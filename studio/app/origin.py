"""Where a document came from, and how to read it again."""

import hashlib
from pathlib import Path

from studio.formats.limits import MAX_BYTES
from studio.formats.source import Options
from studio.models.document import Document


def stamp_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def changed_on_disk(path: Path, stamp: str | None) -> bool:
    """Compares content, since times and sizes can miss a change. A missing file loses nothing."""
    try:
        return path.stat().st_size > MAX_BYTES or stamp_of(path.read_bytes()) != stamp
    except OSError:
        return False


def set_origin(document: Document, path: Path, stamp: str, native: bool, options: Options) -> None:
    document.path, document.stamp = path, stamp
    document.notes.pop("sample", None)
    document.notes.update(native=native, options=options)
    document.touched.emit()


def own_file(document: Document) -> Path | None:
    """The file that Save may write. One in another format could not hold everything."""
    return document.path if document.notes.get("native") else None
