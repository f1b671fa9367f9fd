import pytest

from studio.base.paths import resource
from studio.flood.design.difficulty import Grade, assess
from studio.flood.rules import solves
from studio.flood.solver import solve_within
from studio.flood.textbook import Bound, solve_textbook
from tests.files.helpers import read_file

SAMPLES = read_file(resource("samples", "flood-it.puzzle")).puzzles


@pytest.mark.parametrize("puzzle", SAMPLES, ids=lambda puzzle: puzzle.title)
def test_every_stored_solution_is_par(puzzle):
    par = len(puzzle.solution)
    assert solves(puzzle.board, puzzle.solution)
    assert solve_within(puzzle.board, par - 1) is None
    if par <= 11:
        assert len(solve_textbook(puzzle.board, bound=Bound.DISTANCE).moves) == par


def test_the_levels_get_harder():
    graded = [assess(puzzle.board, time_limit=None) for puzzle in SAMPLES]
    scores = [difficulty.score for difficulty in graded]
    assert scores == sorted(scores)
    assert {difficulty.grade for difficulty in graded} == set(Grade)
    assert all(difficulty.greedy_gap for difficulty in graded[2:])


def test_the_figures_of_the_lesson_in_the_manual():
    lesson = SAMPLES[2]
    assert (lesson.title, lesson.solution) == ("Less is more", (2, 1, 2, 0, 1))
    assert len(lesson.board.after().greedy_moves()) == 7
    page = resource("manual", "ida-star.md").read_text(encoding="utf-8")
    for bound in Bound:
        found = solve_textbook(lesson.board, bound=bound)
        counts = " + ".join(str(tried.nodes) for tried in found.limits)
        assert f"| {bound.label} | {found.limits[0].limit} | {counts} | {found.nodes} |" in page
        assert f"{found.nodes} | {len(found.moves)} |" in page
