"""The short cut for long files gives what the general reader gives."""

import random

import pytest

from studio.files.errors import FormatError
from studio.files.grid import plain
from studio.files.source import Source
from studio.flood.files import solver_inputs
from tests.files.helpers import read

FILES = {
    "unbroken": "123\n3_1\n\n12\n21\n13\n\n" * 3,
    "commas": "1,2,3\r\n3,2,1\r\n\r\n" * 4,
    "mines": ". *\n1 .\n\n" * 4,
    "judge": "2\n1 0\n0 1\n3\n0 3 4\n5 1 1\n3 3 5\n" * 2 + "0\n",
}


def outcome(text):
    try:
        return read(text)
    except FormatError as error:
        return str(error)


@pytest.mark.parametrize("name", FILES)
def test_both_readers_agree_on_whole_and_damaged_files(monkeypatch, name):
    whole, rng = FILES[name], random.Random(name)
    texts = [whole]
    for _ in range(150):
        at = rng.randrange(len(whole))
        texts.append(whole[:at] + rng.choice(["", *"07 ,.\n"]) + whole[at + rng.randrange(3) :])
    with monkeypatch.context() as general_only:
        general_only.setattr(solver_inputs, "_usual_judge_drafts", lambda source: None)
        expected = list(map(outcome, texts))
    monkeypatch.setattr(plain, "_SHORTEST_IN_BULK", 0)
    short_cut = solver_inputs._usual_judge_drafts if name == "judge" else plain._in_bulk
    assert short_cut(Source(whole.encode()))
    for text, general in zip(texts, expected, strict=True):
        assert outcome(text) == general, text
