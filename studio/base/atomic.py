"""Replaces, moves and removes files so that a kill leaves either the old state or the new one."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from studio.base.errors import UnmetError
from studio.base.text import tr

_STEM_LENGTH = 40
# Windows: access denied, which is also said of an open target; a sharing or a lock violation.
_REFUSALS = 5, 32, 33
_PAUSES_S = 0.01, 0.02, 0.05, 0.1, 0.2, 0.4

# Bytes, or a function that fills the empty file whose path it is given.
Content = bytes | Callable[[Path], object]


def write_atomically(path: str | os.PathLike[str], content: Content) -> None:
    """Saves a file. Keeps its permissions, writes through links, and spares a read-only one."""
    try:
        _write(Path(path), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        text = tr("cannot save {path}: {cause}")
        raise UnmetError(text.format(path=path, cause=error.strerror or error)) from error


def cause_of(error: BaseException) -> str:
    """Returns the cause of a failed save or other file operation, without the path."""
    return str(getattr(error.__cause__ or error, "strerror", None) or error)


def _write(path: Path, content: Content) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old is not None and stat.S_ISDIR(old.st_mode):
        # Windows would call it forbidden.
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    if old is not None and not stat.S_ISREG(old.st_mode) and isinstance(content, bytes):
        # A pipe or a device has no content to protect, and must not be replaced by a file.
        path.write_bytes(content)
        return
    # Renaming needs only the folder's permission, so the file's own is checked here.
    if old is not None and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, tr("the file is read-only"))
    target = path.resolve()
    clear_drafts(target.parent, target.name)
    while not _replace(target, content, old):
        continue
    # The new name must survive a power cut too. Not every system can open a folder.
    with suppress(OSError):
        handle = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def clear_drafts(folder: Path, name: str | None = None) -> None:
    """Removes what killed saves left behind: of one file, or of all in the folder.

    It takes no lock, since a running save that loses its draft just writes another.
    """
    stem = ".+" if name is None else re.escape(name[:_STEM_LENGTH])
    is_draft = re.compile(rf"\.{stem}\.[0-9a-f]{{12}}\.tmp").fullmatch
    with suppress(OSError), os.scandir(folder) as entries:
        for draft in [entry.path for entry in entries if is_draft(entry.name)]:
            with suppress(OSError):
                Path(draft).unlink()


def _replace(target: Path, content: Content, old: os.stat_result | None) -> bool:
    """Writes a draft and renames it. False if another save has cleared the draft away."""
    draft = target.with_name(f".{target.name[:_STEM_LENGTH]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old is not None:
                _copy_rights(old, draft)
            if isinstance(content, bytes):
                file.write(content)
                file.flush()
            else:
                content(draft)
            _sync(file.fileno())
        try:
            move(draft, target)
        except FileNotFoundError:
            if draft.exists():
                raise
            return False
    except BaseException:
        with suppress(OSError):
            remove(draft)
        raise
    return True


def _copy_rights(old: os.stat_result, draft: Path) -> None:
    # Some file systems have neither owners nor modes.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's cache. Network disks lack this call.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, which someone may still be able to rescue."""
    return move(path, Path(f"{path}.damaged-{time.time_ns()}"))


def move(source: Path, target: Path) -> Path:
    _retry_while_held(lambda: source.replace(target))
    return target


def remove(path: Path) -> None:
    _retry_while_held(lambda: path.unlink(missing_ok=True))


def is_held(error: BaseException) -> bool:
    """Tells whether Windows refused to rename or delete a file because a program has it open."""
    return getattr(error, "winerror", None) in _REFUSALS


def _retry_while_held(operation: Callable[[], object]) -> None:
    """Waits out virus scanners, indexers and backups, which open new files for a moment."""
    for pause in *_PAUSES_S, 0:
        try:
            operation()
            return
        except OSError as error:
            if not is_held(error):
                raise
            refusal = error
        time.sleep(pause)
    cause = tr("the file is in use by another program, or is protected")
    raise PermissionError(errno.EACCES, cause, refusal.filename) from refusal
