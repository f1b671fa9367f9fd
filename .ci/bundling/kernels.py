"""Compiles every kernel of the studio that is first on the path into libraries, which it leaves
inside that studio. It runs on Linux, whose linker also writes Windows' libraries.

    kernels.py linux|windows
"""

import gc
import subprocess
import sys
import tempfile
from pathlib import Path

from llvmlite import binding as llvm

from studio.base.kernels.compiler import machine_code
from studio.base.kernels.loader import BUILT, ENTRY_POINT, Kernel, all_kernels
from studio.base.kernels.machine import X86_LEVELS

# LLVM turns some loops into calls of the C library, and has Windows check large stack frames.
WINDOWS_IMPORTS = {"memset": "msvcrt", "memcpy": "msvcrt", "memmove": "msvcrt", "__chkstk": "ntdll"}


def build(kernel: Kernel, level: str, platform: str, scratch: Path) -> None:
    code, library = scratch / "kernel.o", BUILT / kernel.library_file(level, platform)
    if platform == "win32":
        imports = "".join(f"{dll}.{name}\n" for name, dll in WINDOWS_IMPORTS.items())
        names = scratch / "kernel.def"
        names.write_text(f"IMPORTS\n{imports}EXPORTS\n{ENTRY_POINT}\n")
        triple, options = "x86_64-pc-windows-msvc", ["-m", "i386pep", "--entry=0", str(names)]
    else:
        triple, options = "x86_64-unknown-linux-gnu", ["-z", "defs", "-z", "noexecstack", "-lc"]
    target = llvm.Target.from_triple(triple)
    machine = target.create_target_machine(level, opt=3, reloc="pic", codemodel="small")
    code.write_bytes(machine_code(kernel, machine, level))
    subprocess.run(["ld", "-shared", "-s", "-o", library, code, *options], check=True)


if __name__ == "__main__":
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    gc.disable()
    BUILT.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for kernel in all_kernels():
            for level in X86_LEVELS:
                build(kernel, level, sys.argv[1].replace("windows", "win32"), Path(scratch))
