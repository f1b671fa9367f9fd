"""Keeps the compiled kernel between launches."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import llvmlite

from studio.flood.solver.machine import Cpu

_SOLVER = Path(__file__).resolve().parent
_SEAL_BYTES = hashlib.sha256().digest_size


def _folders() -> Iterator[Path]:
    """Where Numba would look: the folder chosen for it, or else beside the code or the user's."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield _SOLVER / "__pycache__"
    import platformdirs

    yield platformdirs.user_cache_path("puzzle-studio", False)


class KernelCache:
    """A file is a digest and the code. The digest covers the sources, the compiler and the CPU
    too, so code that is damaged, out of date or for another machine is never run."""

    def __init__(self, cpu: Cpu) -> None:
        target = repr((cpu, llvmlite.__version__, os.name)).encode()
        self._name = f"flood-kernel-{hashlib.sha256(target).hexdigest()[:16]}.bin"
        sources = [
            _SOLVER / "state.py",
            _SOLVER / "machine.py",
            *sorted(_SOLVER.glob("kernel/*.py")),
        ]
        self._origin = target + b"".join(path.read_bytes() for path in sources)

    def sealed(self, code: bytes) -> bytes:
        return hashlib.sha256(self._origin + code).digest() + code

    def unsealed(self, data: bytes) -> bytes | None:
        code = data[_SEAL_BYTES:]
        return code if self.sealed(code) == data else None

    def read(self) -> bytes | None:
        for folder in _folders():
            with suppress(OSError):
                if code := self.unsealed((folder / self._name).read_bytes()):
                    return code
        return None

    def write(self, code: bytes) -> None:
        """Does nothing if no folder is writable."""
        for folder in _folders():
            draft = folder / f"{self._name}.{os.getpid()}"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(self.sealed(code))
                draft.replace(folder / self._name)
                return
            except OSError:
                with suppress(OSError):
                    draft.unlink()
