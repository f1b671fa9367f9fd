"""Keeps Python's cycle collector on the GUI thread.

Left to itself it runs wherever memory is allocated, and would destroy widgets in a worker.
"""

import gc

from PySide6.QtCore import QAbstractEventDispatcher


def collect_on_gui_thread() -> None:
    if gc.isenabled():
        gc.disable()
        QAbstractEventDispatcher.instance().aboutToBlock.connect(_collect_if_due)


def collect_anywhere() -> None:
    if not gc.isenabled():
        QAbstractEventDispatcher.instance().aboutToBlock.disconnect(_collect_if_due)
        gc.enable()


def _collect_if_due() -> None:
    young, middle, old = gc.get_count()
    if young > 5_000:
        # A full collection takes tens of milliseconds, so it is rare.
        gc.collect(2 if old > 50 else 1 if middle > 5 else 0)
