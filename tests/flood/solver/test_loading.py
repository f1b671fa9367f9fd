"""Getting the kernel: first and later launches, and caches that are damaged or missing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from studio.common.jobs import Job
from studio.flood.rules import solves
from studio.flood.solution import Phase
from studio.flood.solver import anytime, cache, loader, solve, solve_all, warm_up
from studio.flood.solver.cache import KernelCache
from studio.flood.solver.machine import Cpu, host_cpu
from tests.flood.solver.reference import random_board

BOARD = random_board(0, 14, 14, 6)
LAUNCH = """
import sys
from studio.common.jobs import Job
from studio.flood.solver import solve
from tests.flood.solver.reference import random_board
assert "llvmlite" not in sys.modules
phases = set()
solution = solve(random_board(0, 14, 14, 6), job=Job(lambda report: phases.add(report.phase.name)))
print(solution.moves, "COMPILING" in phases, "numba" in sys.modules)
"""


@pytest.fixture(scope="module")
def code():
    warm_up()
    return KernelCache(host_cpu()).read() or pytest.skip("there is nowhere to keep the kernel")


@pytest.fixture
def compilers(code, tmp_path, monkeypatch):
    """A first launch. Its compiling processes only print the code, once a file `go` exists."""
    (tmp_path / "code").write_bytes(KernelCache(host_cpu()).sealed(code))
    script = (
        "import os, sys, time\n"
        "while not os.path.exists('go'): time.sleep(0.01)\n"
        "sys.stdout.buffer.write(open('code', 'rb').read())"
    )
    started = []

    def start():
        command = [sys.executable, "-c", script]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path))
        return started[-1]

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(loader, "_start_compiler", start)
    monkeypatch.setattr(anytime, "LOADER", loader.Loader())
    yield started
    for process in started:
        with process:
            process.kill()


def test_a_first_launch_compiles_for_a_plain_cpu_and_later_ones_load(tmp_path):
    def launch():
        settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic"}
        command, home = [sys.executable, "-c", LAUNCH], Path(__file__).parents[3]
        return subprocess.Popen(command, env=settings, cwd=home, stdout=subprocess.PIPE, text=True)

    moves = solve(BOARD).moves
    assert launch().communicate()[0] == f"{moves} True False\n"
    for process in [launch(), launch()]:
        assert process.communicate()[0] == f"{moves} False False\n"


def test_nothing_waits_for_the_compiler(compilers, tmp_path):
    job = Job(lambda progress: progress.phase is Phase.COMPILING and job.stop())
    for solution in (solve(BOARD, job=job), solve(BOARD, time_limit=0.01)):
        assert solves(BOARD, solution.moves) and 6 < solution.lower_bound < len(solution.moves)
    warming = Job(lambda phase: phase is Phase.COMPILING and warming.stop())
    warm_up(warming)
    (tmp_path / "go").touch()
    assert all(solution.optimal for solution in solve_all([BOARD] * 4, jobs=4))
    assert len(compilers) == 1


def test_no_folder_need_be_writable(compilers, code, tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    (tmp_path / "go").touch()
    KernelCache(host_cpu()).write(code)
    assert solve(BOARD).optimal and len(compilers) == 1


@pytest.mark.parametrize("kept", [0, 10, 5000, None])
def test_a_damaged_cache_is_compiled_again(compilers, code, tmp_path, kept):
    KernelCache(host_cpu()).write(code)
    (file,) = (tmp_path / "cache").iterdir()
    data = file.read_bytes()
    file.write_bytes(data[:kept] if kept is not None else data.replace(code[900:920], b"?" * 20))
    (tmp_path / "go").touch()
    assert solve(BOARD).optimal and len(compilers) == 1


def test_without_a_child_process_it_compiles_here(compilers, code, monkeypatch):
    build = type(sys)("build")
    build.machine_code = lambda cpu: code
    monkeypatch.setitem(sys.modules, "studio.flood.solver.kernel.build", build)
    monkeypatch.setattr(loader, "_start_compiler", lambda: None)
    assert solve(BOARD).optimal
    assert KernelCache(host_cpu()).read() == code


def test_a_read_only_install_uses_the_users_cache_and_stale_code_is_refused(tmp_path, monkeypatch):
    (tmp_path / "state.py").write_text("one release")
    (tmp_path / "machine.py").touch()
    (tmp_path / "__pycache__").write_text("a file, where the folder should be")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(cache, "_SOLVER", tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_: tmp_path / "user")
    KernelCache(Cpu("a", "")).write(b"code")
    assert KernelCache(Cpu("a", "")).read() == b"code"
    assert KernelCache(Cpu("a", "+avx512f")).read() is None
    (tmp_path / "state.py").write_text("the next release")
    assert KernelCache(Cpu("a", "")).read() is None


def test_a_tiny_board_may_need_no_kernel(compilers):
    assert solve(random_board(0, 2, 3, 3)).optimal and not compilers
