"""One cap on the memory of searches that run at the same time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

DEFAULT_MEMORY_MB = 512
# No search gets all that is free, so a hint asked for during a long proof still finds room.
_LARGEST_SHARE = 0.75


class MemoryCap:
    """A cap that any thread may reserve from. Nobody waits: a search makes do with its grant."""

    def __init__(self, megabytes: float) -> None:
        # A change applies to the reservations made after it.
        self.megabytes = megabytes
        self._reserved = 0
        self._turn = threading.Lock()

    @property
    def on_offer(self) -> int:
        """The most bytes that a reservation would get now."""
        return int(min(_LARGEST_SHARE * max(self.megabytes * 2**20 - self._reserved, 0), 2**62))

    @contextmanager
    def reserve(self, wanted: float) -> Iterator[int]:
        """Grants at most this many bytes, and perhaps none, until the block ends."""
        with self._turn:
            granted = int(min(wanted, self.on_offer))
            self._reserved += granted
        try:
            yield granted
        finally:
            with self._turn:
                self._reserved -= granted


# For every search that is given no cap of its own. The window keeps it at the user's setting.
SHARED_MEMORY = MemoryCap(DEFAULT_MEMORY_MB)


def memory_cap(megabytes: float | None) -> MemoryCap:
    """A cap of this size for one caller alone, or else the shared one."""
    return SHARED_MEMORY if megabytes is None else MemoryCap(megabytes)
