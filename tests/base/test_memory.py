import math

import pytest

from studio.base.parallel import SHARED_MEMORY, MemoryCap
from studio.ui.models.settings import MEMORY_MB


def test_reservations_together_stay_under_the_cap_and_each_leaves_room():
    cap = MemoryCap(16)
    offer = cap.on_offer
    with cap.reserve(math.inf) as first, cap.reserve(100) as second, cap.reserve(2**40) as third:
        assert first == offer > third > second == 100
        assert first + second + third < 16 * 2**20
        cap.megabytes = 1
        assert cap.on_offer == 0
        cap.megabytes = 16
    with pytest.raises(KeyError), cap.reserve(math.inf):
        raise KeyError
    assert cap.on_offer == offer


def test_the_shared_cap_follows_the_setting(studio):
    for megabytes in (128, MEMORY_MB.default):
        studio.window.profile.settings.set(MEMORY_MB, megabytes)
        assert SHARED_MEMORY.megabytes == megabytes
