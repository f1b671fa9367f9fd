"""Finds a kernel's machine code for this CPU, and makes a function of it.

Installing the studio compiles the code. Only if there is none for today's sources, as in a
checkout whose kernel has changed, is it compiled on first use, into the user's cache.
"""

import ctypes
import hashlib
import os
import sys
import threading
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from studio.base.errors import StudioError
from studio.base.paths import bundle_folder
from studio.base.text import tr

# Takes the address of a state. As with any ctypes function, the GIL is released while it runs.
Advance = Callable[[int], None]
_ADVANCE = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
ENTRY_POINT = "advance"

_HERE = Path(__file__).resolve().parent
STUDIO = _HERE.parents[1]
BUILT = _HERE / "built"


class Kernel:
    def __init__(self, package: str, module: str) -> None:
        """The function `advance(state)` of this module of the package is the entry point."""
        self.package, self.module = package, f"{package}.{module}"
        folders = _HERE, STUDIO.parent.joinpath(*package.split("."))
        self.sources = [path for folder in folders for path in sorted(folder.glob("*.py"))]
        # Taken as Python imports the state's layout, so that only code for that one is ever found.
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in self.sources))
        self._name = "-".join([*package.split(".")[1:-1], digest.hexdigest()[:16]])
        self._turn = threading.Lock()
        self._advance: Advance | None = None

    def code_file(self, level: str) -> str:
        """Names the compressed object file for this system and a level of CPU."""
        from studio.base.kernels.machine import ARCHITECTURE

        return f"{self._name}-{sys.platform}-{ARCHITECTURE}-{level}.bin"

    def library_file(self, level: str, platform: str = sys.platform) -> str:
        """Names the shared library that a bundle has in its place, since it lacks LLVM's linker."""
        return f"{self._name}-{level}.{'dll' if platform == 'win32' else 'so'}"

    def load(self) -> Advance:
        """Returns the entry point, to any thread. Only the first call takes time."""
        with self._turn:
            if self._advance is None:
                self._advance = self._open_library() if bundle_folder() else self._link_code()
            return self._advance

    def _open_library(self) -> Advance:
        import numpy as np

        found = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
        # NumPy itself needs the second level.
        level = next((n for n in (4, 3) if f"X86_V{n}" in found), 2)
        path = BUILT / self.library_file(f"x86-64-v{level}")
        try:
            # Asked first, since PyInstaller answers a missing library with advice for programmers.
            path.stat()
            return _ADVANCE((ENTRY_POINT, ctypes.CDLL(str(path))))
        except OSError as error:
            text = tr("the solver could not be loaded; unpack the studio again ({reason})")
            raise StudioError(text.format(reason=error)) from error

    def _link_code(self) -> Advance:
        # Imported only now, to keep LLVM out of the program's start-up.
        from studio.base.kernels.machine import best_level, link

        level = best_level()
        code = _read(BUILT / self.code_file(level)) or self._cached_code(level)
        return _ADVANCE(link(code, ENTRY_POINT))

    def _cached_code(self, level: str) -> bytes:
        import shutil
        import tempfile

        import platformdirs

        cached = platformdirs.user_cache_path("puzzle-studio", False) / self.code_file(level)
        if code := _read(cached):
            return code
        with tempfile.TemporaryDirectory() as scratch:
            build([self], [level], Path(scratch))
            fresh = Path(scratch, cached.name)
            with suppress(OSError):
                cached.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(fresh, cached)
            if code := _read(fresh):
                return code
        raise _not_compiled(tr("its sources changed while the studio was running"))


def _read(path: Path) -> bytes | None:
    """Returns None for a file that is missing, or whose checksum shows it damaged or unfinished."""
    try:
        return zlib.decompress(path.read_bytes())
    except (OSError, zlib.error):
        return None


def _not_compiled(reason: str) -> StudioError:
    return StudioError(tr("the solver could not be compiled ({reason})").format(reason=reason))


def all_kernels() -> list[Kernel]:
    folders = (path.parent for path in sorted(STUDIO.rglob("kernel/__init__.py")))
    return [import_module(".".join(f.relative_to(STUDIO.parent).parts)).KERNEL for f in folders]


def build(kernels: Iterable[Kernel], levels: Iterable[str], folder: Path) -> None:
    """Writes each kernel's `code_file` for each level. Each kernel has a process of its own."""
    import subprocess
    from concurrent.futures import ThreadPoolExecutor

    # Numba's debugging settings would spoil the code.
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    # The whole kernel is optimized once at the end, which is quicker than function by function.
    settings["NUMBA_OPT"] = "0"
    # Not by PYTHONPATH, from which pip's isolated build strips a checkout that is installed.
    path = [str(STUDIO.parent), *map(str, sys.path)]
    script = f"import sys; sys.path[:] = {path!a}; from {__package__}.compiler import main; main()"
    command = [sys.executable, "-P", "-c", script, str(folder), *levels]

    def compile_one(kernel: Kernel) -> None:
        done = subprocess.run(
            [*command, kernel.package],
            env=settings,
            capture_output=True,
            text=True,
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        if done.returncode:
            error = _not_compiled(done.stdout.strip() or f"exit status {done.returncode}")
            error.add_note(done.stderr)
            raise error

    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_one, kernels))
