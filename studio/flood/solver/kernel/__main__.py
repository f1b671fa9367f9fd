"""The compiling process: it fills the cache and prints the code, in case there is no cache."""

import gc
import os
import sys
from contextlib import suppress

from studio.flood.solver.cache import KernelCache
from studio.flood.solver.machine import host_cpu

if __name__ == "__main__":
    # Compiling makes millions of objects, and this process is soon over.
    gc.disable()
    # Made first, so that sources edited during the compile do not pass for those compiled.
    cache = KernelCache(host_cpu())
    from studio.flood.solver.kernel.build import machine_code

    code = machine_code(host_cpu())
    cache.write(code)
    # Whoever asked may have quit by now.
    with suppress(OSError):
        sys.stdout.buffer.write(cache.sealed(code))
        sys.stdout.flush()
    os._exit(0)
