import re

import numpy as np
import pytest

from studio.mines import quiz
from studio.mines.board import FLAGGED
from studio.mines.game_log import Game, GameLog
from studio.mines.logic import analyze, hint
from studio.mines.logic.proof.prover import Pattern
from studio.mines.playthrough import Playthrough
from studio.mines.quiz import PATTERNS, Topic, drill, lost_positions
from studio.mines.recording import Event, Input
from tests.mines.games import drawn
from tests.mines.logic.brute import cells_in, layouts, position_of, random_positions, touching
from tests.mines.logic.checker import check, check_where_to_look, possible


def opens_a_cell(position, numbers, known):
    cells = set().union(*(touching(n, position) for n in numbers)) & cells_in(position.covered)
    return any(
        not possible(position, numbers, known | {c: True}, False) for c in cells - set(known)
    )


@pytest.mark.parametrize("topic", PATTERNS)
def test_a_drill_needs_its_pattern(topic):
    for seed in range(3):
        position = drill(topic, seed)
        analysis, flags = analyze(position), cells_in(position.cells == FLAGGED)
        assert flags <= cells_in(analysis.mines)
        known, numbers = dict.fromkeys(flags, True), sorted(cells_in(position.cells > 0))
        assert not any(opens_a_cell(position, [number], known) for number in numbers)
        advice = hint(analysis)
        assert check(position, advice.answer, flags)[advice.cell] is False
        check_where_to_look(position, advice.nudges[-1], advice.cell, flags)
        if topic in (Topic.SUPPOSING, Topic.COUNTING):
            near = [
                [a, b] for a in numbers for b in numbers if a < b and np.ptp([a, b], 0).max() < 3
            ]
            assert not any(opens_a_cell(position, pair, known) for pair in near)
            assert opens_a_cell(position, numbers, known) == (topic is Topic.SUPPOSING)
            continue
        if topic is Topic.TWO_NUMBERS:
            assert advice.proof.pattern is Pattern.TWO_NUMBERS
            continue
        line = sorted(cell for cell, note in advice.nudges[1].notes.items() if note.letter)
        assert sorted(np.ptp(line, 0)) == [0, len(line) - 1]
        digits = [position.cells[cell] for cell in line]
        left = [n - len(touching(c, position) & flags) for c, n in zip(line, digits, strict=True)]
        name = "-".join(map(str, min(left, left[::-1])))
        assert (digits != left) == (topic is Topic.REDUCED)
        assert re.fullmatch(f"(Reduced )?{name} pattern", advice.proof.label)
        assert topic in (name, Topic.REDUCED)


def test_an_answer_is_right_only_if_every_layout_agrees():
    for position in random_positions(3, 40, most_cells=12):
        analysis, flags, ways = analyze(position), position.cells == FLAGGED, layouts(position)
        covered = cells_in(position.covered)
        assert quiz.none_safe(analysis, flags).right == (covered == set().union(*ways))
        for cell in covered:
            assert quiz.opened(analysis, flags, cell).right == all(cell not in way for way in ways)
            assert quiz.flagged(analysis, flags, cell).right == all(cell in way for way in ways)


def test_only_games_lost_beside_a_safe_cell_come_back(tmp_path):
    log, ids = GameLog(tmp_path / "games.sqlite"), []
    one_two_one = drawn("*.* ... ...", start=(2, 1))
    toss = drawn("*. .. ..", start=(2, 1))
    for board, cell in (one_two_one, (0, 0)), (toss, (0, 0)), (one_two_one, (0, 1)):
        game = Game(Playthrough(board))
        for click in board.start, cell:
            game.play.feed(Event(0, Input.OPEN, click))
        log.save(game)
        ids.append(game.id)
    assert list(lost_positions(log)) == [(ids[0], position_of("...", "121", "000", total=2))]
    assert not list(lost_positions(log, ids[:1]))
    log.close()
