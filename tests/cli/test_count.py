import pytest

from studio.base.parallel import memory_cap
from studio.flood.design import counting

FORK = "solve - --start 1,3 --count"


@pytest.mark.parametrize("method", ["fast", "textbook"])
def test_the_count_joins_the_line_and_the_json(run, method):
    assert run(f"{FORK} --method {method}", "2314\n").out == "3 (3 best solutions)\n"
    assert run(f"{FORK} --method {method} --json", "2314\n").objects[0]["best_solutions"] == 3
    assert run("solve - --count", "2314\n").out == "3 (1 best solution)\n"
    assert "best_solutions" not in run("solve - --json", "2314\n").objects[0]


def test_a_count_that_runs_out_is_null_and_says_why(run, monkeypatch):
    monkeypatch.setattr(counting, "memory_cap", lambda megabytes: memory_cap(1e-6))
    outcome = run(f"{FORK} --json", "2314\n")
    assert (outcome.status, outcome.objects[0]["best_solutions"]) == (0, None)
    assert "memory ran out" in outcome.err
    assert run(FORK, "2314\n").out == "3 (best solutions not counted)\n"


def test_an_unproven_par_has_no_count(run):
    run("generate flood --rows 30 --cols 30 --seed 1 -o a.puzzle")
    outcome = run("solve a.puzzle --count --json --time-limit 0")
    assert outcome.objects[0]["best_solutions"] is None and "not proven" in outcome.err


def test_unique_goes_with_par(run):
    run("generate flood --rows 6 --cols 6 --par 8 --unique --count 2 --seed 1 -o a.puzzle")
    assert run("solve a.puzzle --count --jobs 2").out == "8 (1 best solution)\n" * 2
