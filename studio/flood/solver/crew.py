"""Runs a kernel's rounds in slices: on the caller's thread, and on helpers for idle cores."""

import ctypes
import threading
import time
from abc import ABC, abstractmethod
from functools import partial
from typing import ClassVar

from studio.base.kernels.layout import SharedState
from studio.base.kernels.loader import Kernel
from studio.base.parallel import Cores, MemoryCap

_NAP_SECONDS = 0.0002
# Enough for any Flood-it board of up to 1024 regions.
_UNCAPPED_HELPER_BYTES = 2**18


class Crew(ABC):
    """The threads that share a state. Each calls the kernel with a worker of its own.

    The kernel returns when the worker's `work` passes `pause_at`, when it finds no task for a
    while, or when the round is `over`.
    """

    # The work of a few milliseconds, and what each worker's own arrays take.
    slice_work: ClassVar[int]
    _worker_bytes: int

    def __init__(self, kernel: Kernel, state: SharedState, worker: type[SharedState]) -> None:
        self._kernel, self._state = kernel.load(), state
        self._new_worker = partial(worker, state=ctypes.addressof(state))
        self._leader = self._new_worker()
        self._workers = [self._leader]
        self._helpers: list[threading.Thread] = []
        # It is None between rounds.
        self._round_memory: object = None

    @property
    def work(self) -> int:
        """A measure of the time taken, which is the same on every machine."""
        return sum(worker.work for worker in self._workers)

    def advance(self, work: int | None = None, worker: SharedState | None = None) -> bool:
        """Does a slice of the round, and tells whether the round is over."""
        worker = worker or self._leader
        worker.pause_at = worker.work + (self.slice_work if work is None else work)
        self._kernel(ctypes.addressof(worker))
        if not worker.over and worker.work <= worker.pause_at:
            time.sleep(_NAP_SECONDS)
        return bool(worker.over)

    def hire(self, cores: Cores, memory: MemoryCap) -> None:
        """Puts a thread on each idle core until that is wanted. Call it after the first slice."""

        # It holds the round's memory too, in case Ctrl+C comes before it is on the list.
        def assist(own_round: object) -> None:
            with cores, memory.reserve(self._worker_bytes):
                self._workers.append(worker := self._new_worker())
                _memory = self._equip(worker)
                while self._round_memory is own_round and cores.idle >= 0:
                    if self.advance(worker=worker):
                        break

        for _ in range(cores.idle):
            if self._worker_bytes > max(memory.on_offer, _UNCAPPED_HELPER_BYTES):
                return
            helper = threading.Thread(target=assist, args=[self._round_memory], daemon=True)
            helper.start()
            self._helpers = [*filter(threading.Thread.is_alive, self._helpers), helper]

    def close(self) -> None:
        """Sends the helpers away, and frees the round's memory. Its results stay."""
        self._round_memory = None
        while self._helpers:
            self._helpers[-1].join()
            self._helpers.pop()

    @abstractmethod
    def _equip(self, worker: SharedState) -> object:
        """Gives a worker its arrays, and returns their memory."""
