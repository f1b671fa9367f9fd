"""The check and the exports' limits and warnings, against brute force."""

import json
from dataclasses import replace
from itertools import combinations, count

import numpy as np
import pytest

import studio
from studio.base.jobs import UNWATCHED
from studio.base.paths import resource
from studio.cli import main
from studio.files.publishing import check_pack
from studio.files.publishing.titles import renumbered
from studio.files.reading import read_bytes
from studio.files.tatham import game_id
from studio.files.writing import losses, tatham_link
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.design.palette import DEFAULT_PALETTE, change_color
from studio.mines.board import MineBoard, MinePuzzle
from studio.ui.export import export


def reach(first, near):
    seen = todo = set(first)
    while todo := {other for cell in todo for other in near(cell)} - seen:
        seen = seen | todo
    return frozenset(seen)


def true_par(board):
    """Breadth first; None if the board cannot be flooded."""
    colors = {cell: color for cell, color in np.ndenumerate(board.cells) if color >= 0}

    def play(area, color):
        def near(cell):
            row, col = cell
            sides = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
            return [side for side in sides if colors.get(side) == color]

        return reach(area, near)

    areas = {play([board.start], colors[board.start])}
    for moves in range(len(colors)):
        if any(len(area) == len(colors) for area in areas):
            return moves
        areas = {play(area, color) for area in areas for color in range(3)}
    return None


def truly_fair(board):
    """By every layout of the mines; for a pencil puzzle, whether only one fits."""
    cells = list(np.ndindex(board.shape))
    around = {a: {b for b in cells if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1} for a in cells}
    mines = {cell for cell in cells if board.mines[cell]}
    opened = {cell for cell in cells if board.cells[cell] == 2 or cell == board.start}
    layouts = [set(layout) for layout in combinations(cells, len(mines))]
    while True:
        layouts = [
            layout
            for layout in layouts
            if all(
                c not in layout and len(around[c] & layout) == len(around[c] & mines)
                for c in opened
            )
        ]
        safe = set(cells).difference(opened, *layouts)
        if board.pencil or not safe:
            return len(layouts) == 1
        opened |= safe


def flood_puzzles(total):
    rng = np.random.default_rng(1)
    for _ in range(total):
        cells = np.where(
            rng.random((4, 4)) < rng.choice([0, 0.3]), -1, rng.integers(3, size=(4, 4))
        )
        start = tuple(rng.integers(rng.choice([1, 4]), size=2).tolist())
        cells[start] = 0
        limit = int(rng.integers(8)) or None
        yield FloodPuzzle(FloodBoard(cells, start), "Title", limit=limit)


def mine_puzzles(total):
    rng = np.random.default_rng(2)
    for _ in range(total):
        order, cells = rng.permutation(12), np.zeros(12, np.int8)
        cells[order[: rng.integers(4)]] = 1
        cells[order[4 : 4 + rng.choice([0, 0, 2, 5])]] = 2
        start = divmod(int(order[-1]), 4) if rng.random() < 0.7 else None
        yield MinePuzzle(MineBoard(cells.reshape(3, 4), start, pencil=rng.random() < 0.3), "Title")


def sound(puzzle):
    if isinstance(puzzle, MinePuzzle):
        return truly_fair(puzzle.board)
    par = true_par(puzzle.board)
    return par is not None and par <= (puzzle.limit or par)


@pytest.mark.parametrize("puzzles", [flood_puzzles, mine_puzzles])
def test_a_fault_is_found_exactly_where_there_is_one_and_each_fix_mends_it(puzzles):
    faulty = 0
    for puzzle, way in zip(puzzles(150), count(), strict=False):
        faulty += not sound(puzzle)
        for _ in range(3):
            found = [each for each in check_pack([puzzle]) if "Nothing to" not in each.message]
            assert [finding.fault for finding in found] == [True] * (not sound(puzzle))
            if found:
                puzzle = found[0].fixes[way % len(found[0].fixes)].make(UNWATCHED)
        assert sound(puzzle) and puzzle.title == "Title"
    assert 30 < faulty < 120


def nothing_to_solve(puzzle):
    board = puzzle.board
    if isinstance(puzzle, FloodPuzzle):
        return true_par(board) == 0
    safe = {cell for cell in np.ndindex(board.shape) if not board.mines[cell]}

    def near(a):
        return [b for b in safe if not board.counts[a] and max(np.abs(np.subtract(a, b))) == 1]

    given = [cell for cell in safe if board.cells[cell] == 2]
    return not board.mines.any() or (not board.pencil and reach(given, near) == safe)


def test_a_level_with_nothing_to_solve_gets_a_warning(tmp_path, capsys):
    blanks = [row_puzzle([1, 1], "a"), row_puzzle([0, 0, -1], "b", limit=1)]
    for puzzle in *blanks, *flood_puzzles(30), *mine_puzzles(150):
        found = [each.fault for each in check_pack([puzzle]) if "Nothing to" in each.message]
        assert found == [False] * nothing_to_solve(puzzle)
    studio.save(blanks, path := tmp_path / "pack.puzzle")
    assert main(["check", str(path)]) == 0
    out, err = capsys.readouterr()
    assert (out, err.count("Nothing to solve")) == ("", 2)


def test_the_levels_that_a_format_leaves_out_are_named():
    flood, mines = row_puzzle([0, 1]), next(mine_puzzles(1))
    assert losses([flood, mines, flood, mines], "mbf")[0].endswith("left out: Levels 1, 3, 4.")


def test_what_is_not_decided_in_time_is_no_fault(monkeypatch):
    monkeypatch.setattr("studio.flood.publishing.CHECK_SECONDS", 0)
    monkeypatch.setattr("studio.mines.publishing.CHECK_SECONDS", 0)
    board = FloodBoard(np.random.default_rng(0).integers(6, size=(30, 30)))
    mines = MineBoard.from_mines(np.eye(5, dtype=bool), (0, 4))
    found = list(check_pack([FloodPuzzle(board, "a", limit=42), MinePuzzle(mines, "b")]))
    assert [(each.fault, "decided in time" in each.message) for each in found] == [
        (False, True)
    ] * 2


def row_puzzle(colors, title="", **fields):
    return FloodPuzzle(FloodBoard(np.array([colors])), title, **fields)


def test_the_command(tmp_path, capsys):
    path = tmp_path / "pack.puzzle"
    pack = [row_puzzle([0, 1, 2], "a"), row_puzzle([2, 0, 1]), row_puzzle([0, 1, 0], "c", limit=1)]
    studio.save(pack, path)
    assert main(["check", str(path), "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out) == {"puzzle": 3, "message": "The move limit is 1, but par is 2."}
    assert [line.partition("puzzle 2: ")[2] for line in err.splitlines()] == [
        "This board repeats level 1.",
        "This level has no title.",
    ]
    studio.save(pack[:2], path)
    assert (main(["check", str(path)]), capsys.readouterr().out) == (0, "")


@pytest.mark.parametrize("name", ["flood-it", "minesweeper"])
def test_the_samples_are_sound(name):
    assert not list(check_pack(studio.load(resource("samples", f"{name}.puzzle"))))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Level 2,Cat,Level 1", "Level 1,Cat,Level 3"),
        ("第 2 关,第 1 关", "第 1 关,第 2 关"),
        ("Hello,Level 1,Level 2", None),
        ("Level 22,Level 21", None),
        ("Level 2 again,Level 1 again", None),
    ],
)
def test_only_titles_that_name_a_place_are_renumbered(before, after):
    pack = renumbered([row_puzzle([0], title) for title in before.split(",")])
    assert ",".join(puzzle.title for puzzle in pack) == (after or before)


def test_a_tatham_limit_fits_the_board_as_exported():
    for puzzle in flood_puzzles(120):
        said = []
        text = export("tatham", [puzzle], warn=said.append)
        back = read_bytes(text).puzzles[0]
        if puzzle.board.start == (0, 0) and puzzle.board.cells.min() >= 0:
            assert text.decode().strip() == game_id(puzzle)
            assert bool(said) != sound(puzzle)
            continue
        before = true_par(puzzle.board)
        spare = 0 if before is None else max((puzzle.limit or 0) - before, 0)
        assert (back.limit or 0) == true_par(back.board) + spare
        assert f"has par {true_par(back.board)}." in said[0]


def test_the_link_of_a_board_that_starts_in_the_middle(tmp_path):
    puzzle = studio.load(resource("samples", "flood-it.puzzle"))[6]
    said = []
    assert tatham_link(replace(puzzle, limit=7), warn=said.append).endswith(",8")
    assert said == ["As exported, the board has par 8. The move limit is changed from 7 to 8."]
    with pytest.warns(UserWarning) as caught:
        studio.save(replace(puzzle, limit=7), tmp_path / "id.txt", "tatham")
    assert str(caught[-1].message).endswith(said[0])


@pytest.mark.parametrize("name", ["tatham", "tatham-plain", "mbf", "counts", "discord", "code"])
def test_an_export_warns_exactly_when_a_fair_board_becomes_unfair(name):
    for puzzle in mine_puzzles(60):
        said = []
        text = export(name, [puzzle], warn=said.append)
        back = read_bytes(text, format=name, game="mines").puzzles[0]
        assert ["needs a guess" in each for each in said] == [True] * (
            sound(puzzle) and not sound(back)
        )


@pytest.mark.parametrize(
    ("look", "alike"), [("#d63339", True), ("#d63439", True), ("#f04050", False)]
)
def test_colors_that_cannot_be_told_apart_are_a_fault_that_can_be_mended(look, alike):
    board = FloodBoard(np.array([[0, 1, 2]]))
    unused = change_color(board, 4, DEFAULT_PALETTE[0])
    found = list(check_pack([FloodPuzzle(change_color(unused, 1, look), "Title")]))
    assert [(each.message, each.fault) for each in found] == [
        ("Colors 1 and 2 cannot be told apart.", True)
    ] * alike
    for finding in found:
        assert not list(check_pack([finding.fixes[0].make(UNWATCHED)]))
