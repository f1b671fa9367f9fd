import itertools
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # Off the screen, Qt does not ask Windows for its fonts.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart():
    """A kernel that has changed since the install is compiled now, and on no test's time."""
    from studio.base.kernels.loader import all_kernels

    for kernel in all_kernels():
        kernel.load()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the real user's settings, statistics or unsaved work."""
    folder = tmp_path / "user-data"
    monkeypatch.setenv("PUZZLE_STUDIO_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Where the studio asks for fresh randomness, every run of a test gets the same."""
    make, seeds = np.random.default_rng, itertools.count()
    monkeypatch.setattr(
        np.random, "default_rng", lambda seed=None: make(next(seeds) if seed is None else seed)
    )


@pytest.fixture(scope="session")
def shared():
    """The reference cases that lie beside the checkout; their licenses keep them out of it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference cases in ../shared are not here")
    return folder


@pytest.fixture
def studio(qtbot, qapp, data_folder):
    """The main window. Closing it checks that no thread is left."""
    from studio.app.language import apply_language
    from tests.driver import Driver

    driver = Driver(qtbot, data_folder)
    yield driver
    unanswered = list(driver.answers)
    driver.quit()
    # The language belongs to the application, which all tests share.
    apply_language("en")
    # Off the screen, the clipboard outlives Python, and crashes at exit over copied cells.
    qapp.clipboard().clear()
    assert not unanswered, "an expected dialog never came"
