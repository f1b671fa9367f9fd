"""A format's module is loaded only when it is needed."""

import pkgutil
import subprocess
import sys

import pytest

import studio
from studio.files.registry import FORMATS

HEAVY = {"PIL", "numba", "studio.mines.files.replays", "studio.files.web", "studio.files.native"}
HEAVY |= {"studio.files.tatham", "studio.mines.logic"}


def loaded_by(script):
    command = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, text=True).split())


def test_the_window_starts_without_any_reader():
    loaded = loaded_by("import studio.app.window")
    assert "studio.files.registry" in loaded
    assert not loaded & {*HEAVY, "studio.files.grid.plain"}


def test_a_grid_of_digits_loads_no_format_that_it_cannot_be():
    loaded = loaded_by(r"import studio; studio.loads('1 2 1\n3 3 2')")
    assert "studio.files.grid.plain" in loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize("entry", FORMATS.values(), ids=FORMATS)
def test_every_function_that_the_table_names_exists(entry):
    fields = (*vars(entry).values(), *(entry.sign or ()))
    for named in (field for field in fields if callable(field) and "name" in vars(field)):
        assert callable(pkgutil.resolve_name(f"studio.{named.name}"))


def test_a_puzzle_file_loads_no_detector_and_no_binary_reader(tmp_path):
    studio.save(studio.loads("1 2 1\n3 3 2"), path := tmp_path / "one.puzzle")
    loaded = loaded_by(f"import studio; studio.load({str(path)!r})")
    assert "studio.files.native" in loaded
    assert not loaded & {"chardet", "studio.mines.files.replays"}
