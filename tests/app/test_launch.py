import logging
import os
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QObject

from studio.app import crash_handler, desktop
from studio.app.crash_handler import explain_errors
from studio.app.launch import missing_library
from studio.cli import main
from studio.ui.models.settings import THEME
from tests.faults import held_open
from tests.flood.ui.boards import drawn, puzzle

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux desktops")


@linux_only
@pytest.mark.parametrize(
    ("variables", "cause"),
    [({}, "no display"), ({"QT_QPA_PLATFORM": "unheard-of"}, "unheard-of")],
)
def test_a_window_that_cannot_open_is_explained(variables, cause):
    unset = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    done = subprocess.run(
        [sys.executable, "-m", "studio"],
        env=environment | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert cause in done.stderr
    assert "puzzle-studio --help" in done.stderr


@pytest.fixture
def boxes(monkeypatch):
    """What the system's own message box has shown."""
    shown = []
    monkeypatch.setattr(crash_handler, "_show_box", shown.append)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    return shown


@pytest.mark.parametrize(
    ("missing", "arguments", "cause"),
    [
        ("PySide6.QtWidgets", [], "Qt"),
        ("studio.app.window", [], "studio.app.window"),
        ("nothing", ["--unheard-of"], "--unheard-of"),
    ],
)
def test_with_no_console_a_failure_to_start_gets_a_box_and_a_log(
    boxes, monkeypatch, data_folder, missing, arguments, cause
):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.setattr(sys, "stderr", None)
    monkeypatch.setattr(sys, "stdout", None)
    assert main(arguments) == (2 if arguments else 1)
    assert len(boxes) == 1 and cause in boxes[0]
    assert cause in (data_folder / "errors.log").read_text("utf-8")


def test_the_box_holds_the_details_if_no_log_can(boxes, monkeypatch, data_folder):
    data_folder.write_text("a file in the way")
    monkeypatch.setitem(sys.modules, "studio.app.window", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main([]) == 1
    assert "Traceback" in boxes[0] and "errors.log" not in boxes[0]


def test_a_full_log_that_another_copy_has_open_goes_on(tmp_path):
    path = tmp_path / "errors.log"
    with closing(crash_handler._Log(path, "a", 10, 1)) as log, path.open("a"), held_open(path):
        for line in "earlier", "later":
            log.emit(logging.makeLogRecord({"msg": line}))
    assert [file.read_text() for file in sorted(tmp_path.iterdir())] == ["later\n", "earlier\n"]


QUIT_WHILE_BUSY = """
import sys, time
from studio.app import launch
from studio.app.window import MainWindow
from studio.ui.task import Task

def never_end(job):
    from PySide6.QtCore import QCoreApplication, QMetaObject, Qt
    while not any(launch.data_folder().glob("tabs/*/tabs.json")):
        time.sleep(0.1)
    QMetaObject.invokeMethod(QCoreApplication.instance(), "quit", Qt.QueuedConnection)
    time.sleep(600)

def start(window, paths, start=MainWindow.start):
    start(window, paths)
    Task(window).start(never_end)

MainWindow.start = start
sys.exit(launch.run(sys.argv[1:]))
"""


def test_quitting_leaves_a_thread_behind_without_a_crash(tmp_path):
    (board := tmp_path / "board.txt").write_text("121\n332")
    command = [sys.executable, "-X", "faulthandler", "-c", QUIT_WHILE_BUSY, board]
    done = subprocess.run(command, capture_output=True, timeout=120)
    assert done.returncode == 0 and b"fatal" not in done.stderr.lower(), done.stderr


def test_the_window_loads_without_the_solver():
    script = "import sys, studio.app.window; assert 'studio.flood.solver' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@linux_only
def test_the_window_names_its_desktop_entry_for_wayland():
    script = "from studio.app import launch; print(launch._application().desktopFileName())"
    name = subprocess.check_output([sys.executable, "-c", script], text=True).strip()
    assert f"{name}.desktop" == desktop.linux.entry_path().name


def test_the_library_that_is_really_missing_is_named():
    advice = missing_library("libxcb-icccm.so.4: cannot open shared object file: No such file")
    assert "library libxcb-icccm.so.4" in advice
    assert "apt install" in advice


def test_qt_keeps_the_reference_count_of_none(qapp):
    """PySide6 6.12.0 loses one with each call, until the interpreter aborts."""
    thing = QObject()
    before = sys.getrefcount(None)
    for _ in range(500):
        thing.setObjectName("name")
    assert sys.getrefcount(None) > before - 100


def test_an_unexpected_error_is_logged_and_explained(studio, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    explain_errors(studio.window)
    studio.open_puzzles([puzzle("123")])
    studio.click((0, 2))
    sys.excepthook(KeyError, KeyError("oops"), None)
    assert "oops" in studio.banner
    assert "Your work is safe" in studio.banner
    assert caplog.record_tuples[-1][1] == logging.ERROR
    assert '"122"' in next(studio.folder.glob("tabs/*/*.puzzle")).read_text().replace(" ", "")
    assert drawn(studio) == "122"


@pytest.mark.parametrize(
    ("button", "words"),
    [
        ("Watch a best solution", "Proven best"),
        ("Play Minesweeper", "Clicks"),
        ("Paint a puzzle", "Par 0"),
    ],
)
def test_each_job_is_one_click_from_the_first_launch(studio, button, words):
    studio.click_button(button)
    studio.wait(lambda: words in studio.texts())


def test_the_word_of_an_unexpected_error_stays_until_it_is_closed(studio, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    explain_errors(studio.window)
    sys.excepthook(KeyError, KeyError("oops"), None)
    studio.open_puzzles([puzzle("123")])
    studio.window.confirm("Saved")
    studio.window.profile.settings.set(THEME, "dark")
    studio.window.tell("Other news")
    studio.settle()
    assert "oops" in studio.banner and "Other news" in studio.banner
    studio.trigger("Dismiss")
    assert studio.banner == ""
