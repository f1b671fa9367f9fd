import gc
import threading

import pytest
from PySide6.QtCore import QObject

from studio.common.errors import UnmetError
from studio.workers.worker import Worker, running_jobs, shut_down


@pytest.fixture
def worker(qtbot):
    owner = QObject()
    worker = Worker(owner)
    worker.results = []
    worker.finished.connect(worker.results.append)
    yield worker
    assert shut_down(5000)
    qtbot.waitUntil(lambda: not running_jobs())


def until_stopped(job):
    while not job.stopped:
        job.report(2**40)
    return "partial"


def test_a_job_runs_in_another_thread_where_nothing_is_collected(worker, qtbot):
    worker.start(lambda job: (threading.get_ident(), gc.isenabled()))
    qtbot.waitUntil(lambda: not worker.busy)
    ((thread, collecting),) = worker.results
    assert thread != threading.get_ident()
    assert not collecting


def test_a_stopped_job_delivers_what_it_has(worker, qtbot):
    with qtbot.waitSignal(worker.progressed) as report:
        worker.start(until_stopped)
    worker.stop()
    qtbot.waitUntil(lambda: not worker.busy)
    assert (report.args, worker.results) == ([2**40], ["partial"])


def test_a_replaced_job_delivers_nothing(worker, qtbot):
    worker.start(until_stopped)
    worker.start(lambda job: "new")
    qtbot.waitUntil(lambda: not running_jobs())
    assert worker.results == ["new"]


def test_deleting_a_worker_ends_its_job(worker, qtbot):
    worker.start(until_stopped)
    worker.deleteLater()
    qtbot.waitUntil(lambda: not running_jobs())
    assert worker.results == []


def test_an_error_for_the_user_arrives_as_its_message(worker, qtbot):
    def refuse(job):
        raise UnmetError("no such board")

    with qtbot.waitSignal(worker.failed) as failure:
        worker.start(refuse)
    assert failure.args == ["no such board"]


def test_shutting_down_does_not_wait_for_a_job_that_cannot_stop(worker):
    release = threading.Event()
    worker.start(lambda job: release.wait())
    assert not shut_down(10)
    release.set()
