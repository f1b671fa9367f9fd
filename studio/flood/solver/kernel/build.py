"""Compiles the kernel to machine code that runs without Numba."""

from llvmlite import binding as llvm
from numba import cfunc, types

from studio.flood.solver.kernel.lowering import STATE_TYPE
from studio.flood.solver.kernel.rounds import advance
from studio.flood.solver.machine import Cpu, target_machine
from studio.flood.solver.state import ENTRY_POINT


def machine_code(cpu: Cpu) -> bytes:
    """An object file for this CPU, whose one symbol is ENTRY_POINT."""
    entry = cfunc(types.void(STATE_TYPE), error_model="numpy")(advance)
    module = llvm.parse_assembly(entry.inspect_llvm())
    for value in (*module.functions, *module.global_variables):
        if value.name == entry.native_name:
            value.name = ENTRY_POINT
        elif not value.is_declaration:
            value.linkage = "internal"
    machine = target_machine(cpu)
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
