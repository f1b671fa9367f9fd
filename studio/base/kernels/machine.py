"""Knows this machine's CPU, and links machine code into this process. That needs no Numba."""

from contextlib import suppress
from typing import Any

from llvmlite import binding as llvm

_TRIPLE = llvm.get_process_triple()
ARCHITECTURE = _TRIPLE.partition("-")[0]
# Runs on every CPU of an architecture.
_GENERIC = "generic"
# What each level of x86-64 adds to the one before.
X86_LEVELS = {
    "x86-64-v2": "cx16 popcnt sahf sse3 sse4.1 sse4.2 ssse3",
    "x86-64-v3": "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl",
}
# The levels of CPU that a wheel has code for.
LEVELS = list(X86_LEVELS) if ARCHITECTURE == "x86_64" else [_GENERIC]


def best_level() -> str:
    """Returns the highest level whose instructions this CPU has, all of them."""
    best = _GENERIC
    if ARCHITECTURE == "x86_64":
        features = llvm.get_host_cpu_features()
        for level, added in X86_LEVELS.items():
            if not all(map(features.get, added.split())):
                break
            best = level
    return best


def target_machine(level: str) -> Any:
    """Describes this system to LLVM, for code that `link` can load."""
    # Older versions of llvmlite need this call, and newer ones refuse it.
    with suppress(RuntimeError):
        llvm.initialize()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(_TRIPLE)
    # The same models as Numba's own, which the linker is known to handle on each system.
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        level, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


def link(code: bytes, function: str) -> int:
    """Loads an object file, and returns the address of one of its functions."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine(_GENERIC))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    address: int = engine.get_function_address(function)
    # Never freed: a thread may still be running the code while the process exits.
    engine.detach()
    return address
