"""`generate mines` with a difficulty or a range of 3BV."""

import hashlib

import pytest

import studio
from tests.mines.design.rating import left_clicks, word_for

BEGINNER = "generate mines --rows 9 --cols 9 --mines 10"


@pytest.mark.parametrize("word", ["easy", "medium", "hard"])
@pytest.mark.parametrize("more", ["", "--3bv 25-27 --start 1,9"])
def test_boards_have_the_difficulty_that_was_asked(run, word, more):
    line = f"{BEGINNER} --no-guess --difficulty {word} {more} --count 3 --seed 2"
    made = run(line)
    assert made == run(line) and (made.status, made.err) == (0, "")
    boards = [puzzle.board for puzzle in studio.loads(made.out)]
    assert [word_for(board) for board in boards] == [word] * 3
    assert all(facts["no_guess"] for facts in run("info - --json", made.out).objects)
    if more:
        assert all(board.start == (0, 8) and 25 <= left_clicks(board) <= 27 for board in boards)


@pytest.mark.parametrize("more", ["", "--start center", "--no-guess"])
def test_any_board_can_have_a_range(run, more):
    made = run(f"{BEGINNER} --3bv 4-4 {more} --count 2 --seed 2")
    assert [left_clicks(puzzle.board) for puzzle in studio.loads(made.out)] == [4, 4]


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--difficulty easy", 2, "add --no-guess"),
        ("--no-guess --difficulty awful", 2, "medium"),
        ("--pencil --no-guess --difficulty easy", 2, "--pencil"),
        ("--pencil --3bv 1-9", 2, "--pencil"),
        ("--3bv 9-1", 2, "LOW-HIGH"),
        ("--3bv 9", 2, "LOW-HIGH"),
        ("--3bv 0-0", 1, "impossible"),
        ("--3bv 72-99", 1, "impossible"),
        ("--mines 1 --3bv 20-30", 1, "found no"),
        ("--mines 0 --no-guess --difficulty medium", 1, "found no"),
    ],
)
def test_bad_and_unmet_requests(run, options, status, cause):
    made = run(f"{BEGINNER} {options} --seed 1")
    assert (made.status, made.out) == (status, "") and cause in made.err


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ("--rows 9 --cols 9 --mines 10 --count 5", "591c23bfd7eb"),
        ("--rows 16 --cols 30 --mines 99 --no-guess --count 8", "68d312803c94"),
    ],
)
def test_a_seed_gives_the_boards_of_release_078d8e9(run, options, digest):
    made = run(f"generate mines {options} --seed 5 --to tatham-plain")
    assert hashlib.sha256(made.out.encode()).hexdigest().startswith(digest)
