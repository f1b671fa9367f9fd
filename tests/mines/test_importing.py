import os
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

import studio as api
from studio.base.jobs import Job
from studio.mines.board import MinePuzzle
from studio.mines.game_log import FILE_NAME, GameLog
from studio.mines.importing import import_replays
from studio.mines.presets import EXPERT, Deal, Preset
from studio.mines.recording import Credit, Standing
from studio.mines.ui.models.settings import statistics_of
from tests.mines.games import drawn, script

DATE = datetime(2019, 5, 4, tzinfo=UTC)


def save(path, board, standing=Standing.FAIR, date=DATE):
    path.parent.mkdir(exist_ok=True)
    credit = Credit("Another program", "A player", date)
    recording = replace(script("open00 open02"), standing=standing, credit=credit)
    api.save([MinePuzzle(drawn(board), recording=recording)], path)


@pytest.fixture
def log(tmp_path):
    with closing(GameLog(tmp_path / FILE_NAME)) as log:
        yield log


def test_each_game_joins_once_with_its_own_date_and_only_a_fair_one_counts(log, tmp_path):
    folder = tmp_path / "replays"
    save(folder / "fair.evf", ".*.*")
    save(folder / "deeper" / "the same.rawvf", ".*.*")
    save(folder / "aided.rawvf", ".*..", Standing.AIDED, date=None)
    os.utime(folder / "aided.rawvf", (0, 86400))
    (folder / "bad.evf").write_bytes(b"\x03 cut off")
    (folder / "notes.txt").write_text("not a replay")
    done = import_replays(log, [folder, tmp_path / "missing.evf"])
    assert (done.added, len(done.known)) == (2, 1)
    assert [path.name for path in done.problems] == ["bad.evf", "missing.evf"]
    assert all(path.name in problem for path, problem in done.problems.items())
    fair, aided = log.newest()
    assert (round(fair.played), round(aided.played)) == (DATE.timestamp(), 86400)
    assert (fair.imported, fair.counted, aided.imported, aided.counted) == (True, True, True, False)
    assert log.summary(Preset(1, 4, 2), Deal.SAFE).wins == 1
    assert log.load(fair.id)[1].credit.player == "A player"
    assert import_replays(log, [folder]).added == 0


def test_a_game_on_a_painted_board_is_said_to_be_with_those(log, tmp_path):
    save(tmp_path / "painted.puzzle", ".*.*o")
    done = import_replays(log, [tmp_path / "painted.puzzle"])
    assert done.category is None and len(log.history(None)) == 1


def test_a_stopped_import_keeps_what_it_added(log, tmp_path):
    for board in ".*.*", ".*..", ".*...":
        save(tmp_path / "replays" / f"{len(board)}{board.count('*')}.evf", board)
    job = Job(lambda steps: steps.done and job.stop())
    assert import_replays(log, [tmp_path / "replays"], job).added == len([*log.newest()]) == 2


def test_a_dropped_folder_of_real_replays_joins_the_history(studio, shared):
    studio.window.opener.open_paths([shared / "mines/files"])
    assert "replays were added" in studio.banner
    assert statistics_of(studio.window.profile).summary(EXPERT, Deal.SAFE).wins == 3


def test_the_statistics_take_a_folder_and_find_its_games_under_any_kind(studio, tmp_path):
    def choose_level(dialog):
        index = dialog.preset.findText(Preset(1, 4, 2).name)
        dialog.preset.setCurrentIndex(index)
        dialog.preset.activated.emit(index)
        listed.append(len(dialog.history.entries))

    def import_folder(dialog):
        studio.click_button("Import a folder…", dialog)
        assert dialog.isVisible() and [entry.imported for entry in dialog.history.entries] == [True]
        assert "1 replay was added. Skipped, with no readable game: 1 (bad.evf)." in studio.texts()
        return False

    save(tmp_path / "replays/good.evf", ".*.*")
    (tmp_path / "replays/bad.evf").write_bytes(b"\x03 cut off")
    listed = []
    studio.answers.extend([import_folder, tmp_path / "replays", choose_level])
    studio.key("Ctrl+G")
    studio.key("F4")
    studio.key("F4")
    assert listed == [1]
