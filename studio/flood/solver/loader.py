"""Gets the kernel: from the cache, or else from a child process that compiles it.

The child holds neither our GIL nor our exit. If we quit first, it still fills the cache.
"""

import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from studio.flood.solution import Phase

if TYPE_CHECKING:
    from studio.flood.solver.machine import Kernel

_POLL_SECONDS = 0.005


def _start_compiler() -> "subprocess.Popen[bytes] | None":
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    # Numba's debugging settings would spoil the code, or the output that carries it.
    kept = ("NUMBA_CACHE_DIR", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")
    settings = {k: v for k, v in os.environ.items() if k in kept or not k.startswith("NUMBA_")}
    home = Path(__file__).resolve().parents[3]
    settings["PYTHONPATH"] = os.pathsep.join([str(home), *map(str, filter(None, sys.path))])
    # The whole kernel is optimized once at the end, which is quicker than function by function.
    settings["NUMBA_OPT"] = "0"
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "studio.flood.solver.kernel"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=settings,
            start_new_session=True,
        )
    except OSError:
        return None


class Loader:
    """Has no thread of its own: whoever waits for the kernel moves the loading along."""

    def __init__(self) -> None:
        self.kernel: Kernel | None = None
        self.phase = Phase.LOADING
        self._turn = threading.Lock()
        self._compiler: subprocess.Popen[bytes] | None = None

    def poll(self) -> None:
        """Takes the next step, or waits a few milliseconds for it. Any thread may call it."""
        if self._turn.acquire(timeout=_POLL_SECONDS):
            try:
                if self.kernel is None:
                    self._step()
            finally:
                self._turn.release()

    def _step(self) -> None:
        # Imported only now, to keep LLVM out of the program's start-up.
        from studio.flood.solver.cache import KernelCache
        from studio.flood.solver.machine import host_cpu, link

        output = b""
        if self._compiler is not None:
            try:
                output = self._compiler.communicate(timeout=_POLL_SECONDS)[0]
            except subprocess.TimeoutExpired:
                return
            self._compiler = None
        cpu = host_cpu()
        cache = KernelCache(cpu)
        code = cache.unsealed(output) or cache.read()
        if code is None and self.phase is Phase.LOADING:
            self.phase = Phase.COMPILING
            self._compiler = _start_compiler()
            return
        if code is None:
            # The last resort, as it cannot be stopped: no child could be started, or it failed.
            from studio.flood.solver.kernel.build import machine_code

            code = machine_code(cpu)
            cache.write(code)
        self.kernel = link(code, cpu)


LOADER = Loader()
