import json

import pytest

from studio.board.tilings import TILINGS
from studio.files.reading import read_bytes
from studio.files.writing import write_bytes
from tests.files.test_tilings import puzzles_on


@pytest.mark.parametrize(
    "game", ["flood", "flood --par 7", "mines", "mines --no-guess", "mines --pencil"]
)
def test_generate_takes_a_tiling_which_other_formats_refuse(run, game):
    status, out, _ = run(f"generate {game} --rows 5 --cols 6 --tiling hexagon --seed 1")
    pack = json.loads(out)
    assert (status, pack["version"], pack["puzzles"][0]["tiling"]) == (0, 2, "hexagon")
    status, out, err = run("convert - - --to grid", out)
    assert (status, out) == (1, "") and "only square cells" in err


@pytest.mark.parametrize("tiling", TILINGS)
def test_info_gives_the_tiling_and_the_holes_and_is_read_back(run, tiling):
    for seed in range(4):
        flood, mines, _, position = puzzles_on(tiling, holes=True, seed=seed)
        for puzzle in flood, mines, position:
            out = run("info - --json", write_bytes([puzzle], "puzzle").decode()).out
            fields = json.loads(out)
            assert (fields["tiling"], fields["cells"][5][5]) == (tiling, None)
            options = {"format": "lists"}
            board = read_bytes(out.encode(), **options).puzzles[0].board
            assert (board.tiling, board.solid.tolist()) == (
                TILINGS[tiling],
                puzzle.board.solid.tolist(),
            )
            assert board == puzzle.board or getattr(board, "pencil", False)


def test_analyze_takes_a_tiling_in_a_line_or_as_an_option(run):
    line = {"rows": ["1.", ".."], "mines": 1}
    hexagons = [[None, 0.5], [0.5, 0]]
    for options, more in ("", {"tiling": "hexagon"}), ("--tiling hexagon", {}):
        out = run(f"analyze - {options}", json.dumps(line | more)).out
        assert json.loads(out)["probabilities"] == hexagons
    assert (
        json.loads(run("analyze - --json --mines 1 --tiling hexagon", "1.\n..").out)[
            "probabilities"
        ]
        == hexagons
    )
    status, out, _ = run("analyze -", json.dumps(line | {"tiling": ["round"]}))
    assert status == 2 and "tiling must be" in json.loads(out)["error"]


def test_analyze_leaves_a_hole_blank(run):
    out = run("analyze - --mines 1 --signs hole=_", "1._\n...").out
    assert out.splitlines()[1].split() == ["1", "[1]", "33%"]
