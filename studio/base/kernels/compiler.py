"""Compiles a kernel to machine code that runs without Numba."""

import gc
import re
import sys
import zlib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, get_type_hints

from llvmlite import binding as llvm

from studio.base.kernels.loader import ENTRY_POINT, Kernel
from studio.base.kernels.machine import target_machine


@cache
def _intermediate_code(kernel: Kernel) -> tuple[str, str]:
    """Returns LLVM's text of the kernel, which suits any CPU, and its entry point's name there."""
    from numba import cfunc, types

    from studio.base.kernels.lowering import numba_type

    advance = import_module(kernel.module).advance
    state = next(iter(get_type_hints(advance).values()))
    entry = cfunc(types.void(numba_type(state)), error_model="numpy")(advance)
    return entry.inspect_llvm(), entry.native_name


def machine_code(kernel: Kernel, machine: Any, level: str) -> bytes:
    """Makes an object file for any LLVM target machine. Its one symbol is ENTRY_POINT."""
    text, entry = _intermediate_code(kernel)
    if level == "x86-64-v3":
        # LLVM would order the instructions for a CPU of 2013. This allows no further ones.
        text = re.sub(r"(?m)^(define .*) \{$", r'\1 "tune-cpu"="znver2" {', text)
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if value.name == entry:
            value.name = ENTRY_POINT
        elif not value.is_declaration:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The loops are short and already work on vectors.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    # LLVM would end the process on a symbol that it cannot find when the code is loaded.
    for value in (*module.functions, *module.global_variables):
        if value.is_declaration and not value.name.startswith("llvm."):
            raise RuntimeError(f"the kernel must stand alone, but needs {value.name}")
    return bytes(machine.emit_object(module))


def main() -> None:
    """Runs as the process that `loader.build` starts, given FOLDER LEVEL... PACKAGE."""
    # Compiling makes millions of objects, and this process is soon over.
    gc.disable()
    folder, *levels, package = sys.argv[1:]
    try:
        kernel = import_module(package).KERNEL
        for level in levels:
            code = machine_code(kernel, target_machine(level), level)
            Path(folder, kernel.code_file(level)).write_bytes(zlib.compress(code))
    except Exception as error:
        # Numba's errors run to many lines. The first is for the user.
        print(f"{type(error).__name__}: {error}".strip().splitlines()[0])
        raise
