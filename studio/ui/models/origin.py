"""Where a document came from, and how to read it again."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from studio.files.limits import MAX_BYTES
from studio.files.source import Options


def stamp_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class Origin:
    """A file, as it was when it was last read or saved."""

    path: Path
    stamp: str | None
    # Save writes only the studio's own format, since no other could hold everything.
    native: bool = True
    options: Options = field(default_factory=Options)

    def changed_on_disk(self) -> bool:
        """Compares content, as times and sizes can miss a change. A missing file loses nothing."""
        try:
            too_large = self.path.stat().st_size > MAX_BYTES
            return too_large or stamp_of(self.path.read_bytes()) != self.stamp
        except OSError:
            return False
