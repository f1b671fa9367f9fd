from studio.base.paths import resource
from studio.mines.design import verdict
from studio.mines.logic import Reasoning
from studio.mines.logic.proof.prover import Pattern
from studio.mines.pencil.marking import Walkthrough
from tests.files.helpers import read_file
from tests.mines.design.test_dealing import cleared_by_analysis

LESSONS = {
    "First steps": Reasoning.ONE_NUMBER,
    "Two at a time": Reasoning.TWO_NUMBERS,
    "Count what is left": Reasoning.MINE_TOTAL,
    "Chain of thought": Reasoning.MANY_NUMBERS,
}


def test_every_sample_is_fair_and_each_lesson_needs_its_reasoning():
    puzzles = read_file(resource("samples", "minesweeper.puzzle")).puzzles
    boards = {puzzle.title: puzzle.board for puzzle in puzzles if not puzzle.board.pencil}
    assert len(boards) == 18
    for title, board in boards.items():
        assert board.start is not None and verdict(board).fair, title
        assert cleared_by_analysis(board), title
    assert verdict(boards["Black diamond"]).evil
    assert {title: verdict(boards[title]).hardest for title in LESSONS} == LESSONS


def test_every_pencil_sample_is_solved_by_one_or_two_numbers_and_the_total():
    puzzles = read_file(resource("samples", "minesweeper.puzzle")).puzzles
    boards = [puzzle.board for puzzle in puzzles if puzzle.board.pencil]
    assert len(boards) == 3
    for board in boards:
        solution = Walkthrough(board)
        assert not solution.unproven.any()
        assert Pattern.SUPPOSING not in {step.why.pattern for step in solution.proofs}
