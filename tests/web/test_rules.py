"""Seeded random games, played with the page's own controls and under the Python rules."""

import json

import numpy as np

from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.state import FloodState
from studio.free.board import FreeBoard, FreePuzzle
from studio.free.rules import FreeState
from studio.mines.board import HOLE, MineBoard, MinePuzzle
from studio.mines.pencil.marking import Mark, Marking
from studio.mines.rules import FLAG, GameState

PLAY_KEYS = """keys => JSON.stringify(keys.map(key => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    return [document.body.dataset.state, session.game.played, [...session.game.flooded]];
}))"""
PLAY_CLICKS = """clicks => JSON.stringify(clicks.map(([cell, type]) => {
    const cells = [...document.querySelectorAll("[role=gridcell]")];
    cells[cell].dispatchEvent(new MouseEvent(type, {bubbles: true}));
    return [document.body.dataset.state, cells.map(each => each.ariaLabel)];
}))"""
PLAY_COLORS = """clicks => JSON.stringify(clicks.map(([cell, key]) => {
    const cells = [...document.querySelectorAll("[role=gridcell]")];
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    cells[cell].click();
    return [document.body.dataset.state, cells.map(each => each.ariaLabel)];
}))"""


def play(player, script, number, moves):
    """All in one call, and as text, which is many times faster than a call for each move."""
    call = f"([number, moves]) => (location.hash = number, route(), ({script})(JSON.parse(moves)))"
    return json.loads(player.page.evaluate(call, [number, json.dumps(moves)]))


def random_tiling(rng):
    return list(TILINGS.values())[rng.integers(len(TILINGS))]


def place_of(board, spot):
    """Counts the page's elements before a cell's. Holes have none."""
    return int(board.solid.ravel()[:spot].sum())


def random_flood(rng):
    while True:
        cells = rng.choice(6, rng.integers(1, 9, 2), p=[0.1, 0.2, 0.2, 0.2, 0.2, 0.1]) - 1
        start = tuple(rng.integers(cells.shape).tolist())
        cells[start] = 0
        board = FloodBoard(cells.astype(np.int8), start, tiling=random_tiling(rng))
        if not board.cut_off.any():
            return FloodPuzzle(board, limit=int(rng.integers(12)) if rng.random() < 0.5 else None)


def flood_outcome(state, limit):
    return "won" if state.solved else "lost" if len(state.moves) == limit else "playing"


def test_flood_it(desktop):
    rng, endings = np.random.default_rng(1), set()
    puzzles = [random_flood(rng) for _ in range(20)]
    desktop.open(puzzles)
    for number, puzzle in enumerate(puzzles, 1):
        keys, expected = rng.choice(list("123456u"), 50).tolist(), []
        state = FloodState.after(puzzle.board)
        for key in keys:
            if key == "u":
                state = FloodState.after(puzzle.board, state.moves[:-1])
            elif flood_outcome(state, puzzle.limit) == "playing":
                state = state.play(int(key) - 1)
            outcome = flood_outcome(state, puzzle.limit)
            expected.append([outcome, len(state.moves), state.flooded.ravel().tolist()])
        assert play(desktop, PLAY_KEYS, number, keys) == expected, number
        endings.add(outcome)
    assert endings == {"playing", "won", "lost"}


def test_free_flood_it(desktop):
    rng, endings, puzzles = np.random.default_rng(4), set(), []
    for number in range(20):
        cells = rng.choice(4, rng.integers(2, 5, 2), p=[0.1, 0.3, 0.3, 0.3]).astype(np.int8) - 1
        cells.flat[:3] = 0, 1, 2
        board = FreeBoard(cells, target="2" if number % 2 else None, tiling=random_tiling(rng))
        puzzles.append(FreePuzzle(board))
    desktop.open(puzzles)
    for number, puzzle in enumerate(puzzles, 1):
        board, clicks, expected = puzzle.board, [], []
        state = FreeState.after(board)
        for spot in rng.choice(np.flatnonzero(board.solid), 14).tolist():
            color = int(rng.integers(3))
            if not state.solved:
                state = state.play(board.move_at(board.geometry.cell(spot), color))
            clicks.append([place_of(board, spot), str(color + 1)])
            colors = [f"color {each + 1}" for each in state.current.cells[board.solid]]
            expected.append(["won" if state.solved else "playing", colors])
        assert play(desktop, PLAY_COLORS, number, clicks) == expected, number
        endings.add(state.solved)
    assert endings == {True, False}


def random_mines(rng):
    cells = rng.choice([0, 1, 2, HOLE], rng.integers(2, 9, 2), p=[0.74, 0.15, 0.03, 0.08])
    return MinePuzzle(MineBoard(cells.astype(np.int8), tiling=random_tiling(rng)))


def seen(state):
    """The numbers, and the flags until the end of the game shows the mines."""
    flags = (state.marks == FLAG) & (not state.over)
    words = np.where(state.opened, state.board.counts.astype(str), np.where(flags, "flag", ""))
    return words[state.board.solid]


def test_minesweeper(desktop):
    rng, endings, chords = np.random.default_rng(2), set(), 0
    puzzles = [random_mines(rng) for _ in range(30)]
    desktop.open(puzzles)
    for number, puzzle in enumerate(puzzles, 1):
        board, clicks, states = puzzle.board, [], [GameState.begin(puzzle.board)]
        for index in rng.choice(np.flatnonzero(board.solid), rng.integers(5, 120)).tolist():
            state, cell = states[-1], divmod(index, board.cols)
            flag = bool(board.mines[cell]) != (rng.random() < 0.08)
            move = state.mark if flag else state.chord if state.opened[cell] else state.open
            states.append(move(cell))
            chords += move == state.chord and states[-1] is not state
            clicks.append([place_of(board, index), "contextmenu" if flag else "click"])
        shown = play(desktop, PLAY_CLICKS, number, clicks)
        for (outcome, labels), state in zip(shown, states[1:], strict=True):
            kept = [w if w.isdigit() or (w, outcome) == ("flag", "playing") else "" for w in labels]
            assert (outcome, kept) == (state.outcome, seen(state).ravel().tolist()), number
        endings.add(outcome)
    assert endings == {"playing", "won", "lost"} and chords > 10


def test_pencil_puzzles(desktop):
    rng, endings = np.random.default_rng(3), set()
    boards = [MineBoard(rng.integers(0, 3, (2, 4), np.int8), pencil=True) for _ in range(12)]
    desktop.open([MinePuzzle(board) for board in boards])
    for number, board in enumerate(boards, 1):
        state, clicks, expected = Marking.begin(board), [], []
        for index in rng.integers(8, size=40).tolist():
            mark = Mark.MINE if rng.random() < 0.7 else Mark.SAFE
            chosen = np.arange(8).reshape(2, 4) == index
            state = state.mark(chosen, state.toggled(divmod(index, 4), mark))
            clicks.append([index, "contextmenu" if mark is Mark.MINE else "click"])
            expected.append(("won" if state.won else "playing", state.mines.ravel().tolist()))
        shown = play(desktop, PLAY_CLICKS, number, clicks)
        assert [(end, [w == "flag" for w in words]) for end, words in shown] == expected, number
        endings.add(state.won)
    assert endings == {True, False}
