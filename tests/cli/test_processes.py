"""The command line as scripts meet it: real pipes, signals and devices, and no display."""

import errno
import io
import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from studio import console
from studio.cli import main

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


def start(command, **streams):
    return subprocess.Popen(
        [sys.executable, "-m", "studio", *command.split()], encoding="utf-8", **PIPES | streams
    )


def test_a_bot_gets_each_answer_before_it_sends_the_next():
    with start("analyze - --json") as process:
        for rows, best in ((["1.."], [1, 3]), (["..1"], [1, 1])):
            print(json.dumps({"rows": rows, "mines": 1}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["best"] == best
        process.stdout.close()
        print('{"rows": ["1."], "mines": 1}', file=process.stdin, flush=True)
        # The bot has gone, which ends the command without a word.
        assert (process.wait(), process.stderr.read()) == (1, "")


@pytest.fixture
def interruptible():
    """Under nohup or a script's &, SIGINT is ignored, and a child would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl+C to a whole console only")
def test_ctrl_c_keeps_the_results_so_far(interruptible):
    hard = "".join(random.Random(1).choices("123456789", k=900))
    Path("boards.txt").write_text(f"{'1' * 35}2\n{hard}\n")
    with start("solve boards.txt") as process:
        assert process.stdout.readline() == "1\n"
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == (("", ""), 130)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_full_disk():
    with Path("/dev/full").open("w") as full, start("info -", stdout=full) as process:
        told = process.communicate("121\n332")[1]
    assert (process.returncode, told) == (
        1,
        "puzzle-studio: standard output: No space left on device\n",
    )


def test_a_closed_standard_error_does_not_change_the_exit_status():
    with start("solve -") as process:
        process.stderr.close()
        print("no board", file=process.stdin)
        process.stdin.close()
        assert process.wait() == 2


def test_every_letter_gets_through_a_pipe():
    Path("扫雷.txt").write_text("121\n332")
    with start("info 扫雷.txt") as found, start("info Сапёр.txt") as missing:
        assert "2 × 3" in found.communicate()[0]
        assert "Сапёр.txt" in missing.communicate()[1]


@pytest.mark.parametrize(("chosen", "name"), [("", "扫雷".encode()), ("cp1252", rb"\u626b\u96f7")])
def test_windows_gets_utf_8_unless_the_user_chose_otherwise(monkeypatch, chosen, name):
    monkeypatch.setattr(console, "_WINDOWS", True)
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    monkeypatch.setattr(sys, "stderr", told := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["info", "扫雷"]) == 2
    assert name in told.detach().getvalue()


@pytest.mark.parametrize("windows", [True, False])
def test_only_on_windows_is_an_invalid_argument_a_closed_pipe(run, monkeypatch, windows):
    def refuse(text):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))

    monkeypatch.setattr(console, "_WINDOWS", windows)
    monkeypatch.setattr(sys.stdout, "write", refuse)
    status, _, told = run("info -", "121\n332")
    assert (status, bool(told)) == (1, not windows)


@pytest.mark.parametrize(("windows", "typed"), [(True, '"*=mine"'), (False, "'*=mine'")])
def test_advice_is_quoted_for_the_systems_shell(monkeypatch, windows, typed):
    monkeypatch.setattr(console, "_WINDOWS", windows)
    assert (console.shell_quoted("*=mine"), console.shell_quoted("2,2")) == (typed, "2,2")


@pytest.mark.parametrize("board", ["121\n332", "*..\n...\n..*"])
def test_a_quick_solve_takes_time_though_the_clock_is_coarse(run, monkeypatch, board):
    """On Windows, up to Python 3.12, time.monotonic moves only 64 times a second."""
    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    assert 0 < run("solve - --json", board).objects[0]["seconds"] < 60


def test_python_use_imports_no_qt():
    Path("board.txt").write_text("121\n332")
    script = (
        "import sys, studio; assert 'numpy' not in sys.modules;"
        "assert studio.solve(studio.load('board.txt')[0]).moves == 3;"
        "assert not {'PySide6', 'PIL'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_picture_needs_no_display():
    with start("convert - board.png") as process:
        assert process.communicate("121\n332") == ("", "")
    assert Path("board.png").read_bytes().startswith(b"\x89PNG")
