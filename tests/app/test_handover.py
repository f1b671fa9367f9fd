from concurrent.futures import ThreadPoolExecutor

import studio as package
from studio.app import handover
from studio.app.handover import Mailbox
from tests.flood.ui.boards import drawn, puzzle


def test_a_file_opens_in_the_running_window(studio, tmp_path):
    package.save([puzzle("1213")], path := tmp_path / "é board.puzzle")
    (running := Mailbox(studio.folder)).listen(studio.window)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(Mailbox(studio.folder).send, [str(path)])
        studio.wait(lambda: sent.done() and studio.document)
    assert sent.result() and (studio.document.path, drawn(studio)) == (path, "1213")
    del running


def test_with_no_window_or_a_hung_one_the_sender_keeps_its_files(tmp_path, monkeypatch):
    monkeypatch.setattr(handover, "_PATIENCE_SECONDS", 0.05)
    hung = Mailbox(tmp_path)
    assert not hung.send(["a.puzzle"])
    assert not Mailbox(tmp_path).send(["b.puzzle"])
    assert not list(tmp_path.rglob("*.json"))
