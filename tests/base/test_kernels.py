"""Building, finding and loading kernels. `.ci/installed` checks real installs and bundles."""

import ast
import ctypes
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from studio.base.errors import StudioError, UnmetError
from studio.base.kernels import loader, machine
from studio.base.kernels.loader import STUDIO, Kernel, all_kernels
from studio.flood.solver import search, solve
from studio.flood.solver.kernel import KERNEL
from tests.flood.solver.reference import random_board

BOARD = random_board(0, 14, 14, 6)
DOUBLING = """
from {compiler}.lowering import compiled

class State:
    number: int

@compiled
def advance(s: State) -> None:
    s.number *= {factor}
"""
each_kernel = pytest.mark.parametrize("kernel", all_kernels(), ids=lambda kernel: kernel.package)


def anew(kernel):
    """The kernel as the next launch has it."""
    return Kernel(*kernel.module.rsplit(".", 1))


@pytest.fixture
def small(tmp_path, monkeypatch):
    """Makes a kernel that multiplies a number, in a copy of the compiler with an empty cache."""
    home, compiler = tmp_path / "studio", Path(loader.__file__).parent
    shutil.copytree(compiler.parent, home / compiler.parent.name)
    (home / "__init__.py").touch()
    (home / "small/kernel").mkdir(parents=True)
    (home / "small/kernel/__init__.py").write_text(
        f"from {loader.__name__} import Kernel\nKERNEL = Kernel(__name__, 'main')"
    )
    monkeypatch.setattr(loader, "STUDIO", home)
    monkeypatch.setattr(loader, "BUILT", tmp_path / "built")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_: tmp_path / "cache")

    def make(factor):
        text = DOUBLING.format(compiler=loader.__package__, factor=factor)
        (home / "small/kernel/main.py").write_text(text)
        return Kernel("studio.small.kernel", "main")

    return make


def run_on_seven(kernel):
    number = ctypes.c_int64(7)
    kernel.load()(ctypes.addressof(number))
    return number.value


def test_installed_code_is_used_until_a_source_changes(small, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    loader.BUILT.mkdir()
    loader.build([small(2)], {*machine.LEVELS, machine.best_level()}, loader.BUILT)
    assert run_on_seven(small(2)) == 14 and not (tmp_path / "cache").exists()
    assert run_on_seven(small(30)) == 210
    monkeypatch.setattr(loader, "build", lambda *_: pytest.fail("it was compiled again"))
    assert run_on_seven(small(30)) == 210


def test_a_damaged_file_is_compiled_again_and_no_folder_need_be_writable(
    small, tmp_path, monkeypatch
):
    assert run_on_seven(kernel := small(2)) == 14
    (cached,) = (tmp_path / "cache").iterdir()
    whole = cached.read_bytes()
    monkeypatch.setattr(loader, "build", lambda _, __, to: (to / cached.name).write_bytes(whole))
    for damaged in b"", whole[:10], whole[:-1], whole[:90] + b"?" * 9 + whole[99:]:
        cached.write_bytes(damaged)
        assert run_on_seven(anew(kernel)) == 14 and cached.read_bytes() == whole
    shutil.rmtree(cached.parent)
    cached.parent.write_text("a file, where the folder should be")
    assert run_on_seven(anew(kernel)) == 14


def test_compiling_finds_a_studio_that_start_up_takes_off_the_path(small, tmp_path, monkeypatch):
    """pip's isolated build does that to a checkout that it has installed before."""
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys\nsys.path[:] = [path for path in sys.path if path != {str(tmp_path)!a}]"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert run_on_seven(small(2)) == 14


def test_a_failed_compile_is_told_in_one_line(small):
    with pytest.raises(StudioError, match=r"^the solver could not be compiled \(TypingError: .*\)"):
        small("'no number'").load()


def test_code_for_sources_newer_than_the_running_program_is_refused(small):
    running = small(2)
    small(30)
    with pytest.raises(StudioError, match="sources changed"):
        running.load()


@each_kernel
def test_a_kernel_imports_only_what_its_digest_covers(kernel):
    own = [path for path in kernel.sources if path.parent.name == "kernel"]
    nodes = [node for path in own for node in ast.walk(ast.parse(path.read_bytes()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    files = {STUDIO.parent / f"{m.replace('.', '/')}.py" for m in modules if "studio" in m}
    assert files and files <= set(kernel.sources)


def test_finding_the_kernels_needs_only_what_a_build_has():
    script = (
        "import sys\n"
        "before = set(sys.modules)\n"
        f"import {loader.__name__} as loader\n"
        "print(len(loader.all_kernels()), *{m.split('.')[0] for m in set(sys.modules) - before})"
    )
    command = [sys.executable, "-c", script]
    count, *imported = subprocess.check_output(command, cwd=STUDIO.parent, text=True).split()
    assert int(count) >= 2
    assert set(imported) - sys.stdlib_module_names <= {"studio", "numpy"}


def test_a_par_needs_no_numba():
    script = (
        "import sys\n"
        "from studio.flood.solver import solve\n"
        f"from {random_board.__module__} import random_board\n"
        "assert 'llvmlite' not in sys.modules\n"
        "sys.modules['subprocess'] = sys.modules['numba'] = None\n"
        "print(solve(random_board(0, 14, 14, 6)).moves)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=STUDIO.parent, text=True)
    assert printed == f"{solve(BOARD).moves}\n"


@pytest.mark.parametrize(
    ("lacking", "level"),
    [
        ("", "x86-64-v4"),
        ("avx512vl", "x86-64-v3"),
        # As in some virtual machines, which have AVX2 all the same.
        ("bmi2", "x86-64-v2"),
        ("popcnt", "generic"),
    ],
)
def test_one_missing_instruction_rules_out_its_level_and_those_above(monkeypatch, lacking, level):
    features = {name: name != lacking for name in " ".join(machine.X86_LEVELS.values()).split()}
    monkeypatch.setattr(machine, "ARCHITECTURE", "x86_64")
    monkeypatch.setattr(machine.llvm, "get_host_cpu_features", lambda: features)
    assert machine.best_level() == level


@pytest.mark.skipif(machine.ARCHITECTURE != "x86_64", reason="only x86-64 has levels")
def test_llvm_knows_each_feature_that_a_level_asks_for():
    asked = " ".join(machine.X86_LEVELS.values()).split()
    assert set(asked) <= set(machine.llvm.get_host_cpu_features())


def test_code_for_the_plainest_cpu_gives_the_same_moves(tmp_path, monkeypatch):
    expected = solve(BOARD).moves
    loader.build([KERNEL], ["generic"], tmp_path)
    assert zlib.decompress((tmp_path / KERNEL.code_file("generic")).read_bytes())
    monkeypatch.setattr(loader, "BUILT", tmp_path)
    monkeypatch.setattr(machine, "best_level", lambda: "generic")
    monkeypatch.setattr(search, "KERNEL", anew(KERNEL))
    assert solve(BOARD).moves == expected


@pytest.mark.parametrize(
    ("extensions", "level"),
    [
        ({}, "x86-64-v2"),
        ({"found": ["X86_V3"], "not found": ["X86_V4"]}, "x86-64-v3"),
        ({"found": ["X86_V3", "X86_V4", "AVX512_ICL"]}, "x86-64-v4"),
    ],
)
def test_a_bundle_asks_for_the_best_library_and_never_compiles(monkeypatch, extensions, level):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr("numpy.show_config", lambda mode: {"SIMD Extensions": extensions})
    with pytest.raises(StudioError, match="unpack the studio again") as raised:
        anew(KERNEL).load()
    assert KERNEL.library_file(level) in str(raised.value)
    # That would say that the board has no solution.
    assert not isinstance(raised.value, UnmetError)
