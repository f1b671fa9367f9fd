"""Makes the file operations fail, one at a time."""

import errno
import gc
import io
import math
import os
import re
import shutil
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

_OPERATIONS = "open write listdir scandir mkdir rmdir unlink rename replace chmod fsync"
# "once" fails one operation, and "from now on" that and all later ones.
KINDS = "kill", "once", "from now on"


class Killed(BaseException):
    """No operation takes effect after it, so nothing can be tidied up on the way out."""


class Fault:
    def __init__(self, kind, at):
        self.kind, self._left, self.happened = kind, at, False

    def _guarded(self, operation):
        def run(*arguments, **options):
            self._left -= 1
            if self._left == -1 or (self.happened and self.kind != "once"):
                self.happened = True
                raise Killed if self.kind == "kill" else OSError(errno.EIO, "Input/output error")
            return operation(*arguments, **options)

        return run

    @contextmanager
    def active(self):
        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            patch.setattr(os, "fsync", lambda handle: None)
            targets = [(io, "open"), *((os, name) for name in _OPERATIONS.split())]
            with suppress(ImportError):
                import fcntl

                targets.append((fcntl, "flock"))
            for module, name in targets:
                patch.setattr(module, name, self._guarded(getattr(module, name)))
            yield


@contextmanager
def held_open(path, refusals=math.inf):
    """Refuses to rename, replace or delete the file, as Windows does while a program reads it."""

    def guarded(operation):
        def run(*paths, **options):
            nonlocal refusals
            if refusals and path.name in (Path(each).name for each in paths):
                refusals -= 1
                error = PermissionError(errno.EACCES, "Access is denied", str(path))
                error.winerror = 5
                raise error
            return operation(*paths, **options)

        return run

    with pytest.MonkeyPatch.context() as patch:
        for name in "rename", "replace", "unlink":
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield


def read_tree(root):
    return {
        str(path.relative_to(root)): None if path.is_dir() else path.read_bytes()
        for path in sorted(root.rglob("*"))
    }


def write_tree(root, tree):
    shutil.rmtree(root, ignore_errors=True)
    if root.exists():
        # Unlike a real kill, ours leaves files open, and Windows cannot delete those.
        gc.collect()
        shutil.rmtree(root)
    root.mkdir(parents=True)
    for name, data in tree.items():
        (root / name).mkdir() if data is None else (root / name).write_bytes(data)


def trees_after_faults(root, tree, run, kinds=KINDS):
    """Each different state in which `run(fault)` leaves the folder, for a fault at each step."""
    found = {}
    for kind in kinds:
        for at in range(10_000):
            write_tree(root, tree)
            run(fault := Fault(kind, at))
            after = read_tree(root)
            found.setdefault(_essence(after), after)
            if not fault.happened:
                break
    return list(found.values())


def _essence(tree):
    """Without the random parts of names."""
    return frozenset(
        (re.sub(r"[0-9a-f]{12,}|\d{5,}", "", name), data)
        for name, data in tree.items()
        if not name.endswith((".lock", ".tmp"))
    )
