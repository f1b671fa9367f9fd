import gc
import threading

import pytest
from PySide6.QtCore import QObject

from studio.base.errors import UnmetError
from studio.ui.task import FAILURES, Task, running_jobs, shut_down


@pytest.fixture
def task(qtbot):
    owner = QObject()
    results = []
    task = Task(owner, results.append)
    task.results = results
    yield task
    assert shut_down(5000)
    qtbot.waitUntil(lambda: not running_jobs())


def until_stopped(job):
    while not job.stopped:
        job.report(2**40)
    return "partial"


def test_a_job_runs_in_another_thread_where_nothing_is_collected(task, qtbot):
    task.start(lambda job: (threading.get_ident(), gc.isenabled()))
    qtbot.waitUntil(lambda: not task.busy)
    ((thread, collecting),) = task.results
    assert thread != threading.get_ident()
    assert not collecting


def test_a_stopped_job_delivers_what_it_has(task, qtbot):
    task.start(until_stopped)
    qtbot.waitUntil(lambda: task.progress is not None)
    task.stop()
    qtbot.waitUntil(lambda: not task.busy)
    assert (task.progress, task.value, task.results) == (2**40, "partial", ["partial"])


def test_a_replaced_job_delivers_nothing(task, qtbot):
    task.start(until_stopped)
    task.start(lambda job: "new")
    qtbot.waitUntil(lambda: not running_jobs())
    assert task.results == ["new"]


def test_deleting_a_task_ends_its_job(task, qtbot):
    task.start(until_stopped)
    task.deleteLater()
    qtbot.waitUntil(lambda: not running_jobs())
    assert task.results == []


def test_an_error_for_the_user_arrives_as_its_message(task, qtbot):
    def refuse(job):
        raise UnmetError("no such board")

    with qtbot.waitSignal(FAILURES.happened) as failure:
        task.start(refuse)
    assert failure.args == ["no such board"] == [task.error]


def test_shutting_down_does_not_wait_for_a_job_that_cannot_stop(task):
    release = threading.Event()
    task.start(lambda job: release.wait())
    assert not shut_down(10)
    release.set()


def test_a_job_is_done_once_for_each_subject(task, qtbot):
    for subject in "aab":
        task.ensure(subject, lambda job, subject=subject: subject)
        qtbot.waitUntil(lambda: not task.busy)
    assert task.results == ["a", "b"]


def test_the_window_shows_a_failure_that_no_page_does(studio):
    def refuse(job):
        raise UnmetError("no such board")

    Task(studio.window).start(refuse)
    studio.wait_idle()
    assert studio.banner == "No such board."
