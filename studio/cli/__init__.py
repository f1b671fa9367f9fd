"""The command line. A subcommand imports only what it needs, and none needs a display."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from studio.base.errors import InputError, StudioError
from studio.base.jobs import Stopped
from studio.cli.arguments import parse
from studio.console import (
    BAD_INPUT,
    INTERRUPTED,
    UNMET,
    complain,
    discard,
    prepare_streams,
    reader_left,
)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except StudioError as error:
        complain(str(error))
        return BAD_INPUT if isinstance(error, InputError) else UNMET
    except (KeyboardInterrupt, Stopped):
        return INTERRUPTED
    except MemoryError:
        complain("there is not enough memory")
        return UNMET
    except OSError as error:
        # A reader that has seen enough, such as `head`, is no reason to complain.
        if not reader_left(error):
            complain(f"{error.filename or 'standard output'}: {error.strerror or error}")
        discard(sys.stdout)
        return UNMET


def _run(argv: list[str]) -> int:
    # NumPy would start a pool of threads for large matrices, of which there are none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        arguments = parse(argv)
    except SystemExit as finished:
        return int(finished.code or 0)
    except InputError as error:
        if sys.stderr is None:
            from studio.app.crash_handler import refuse

            refuse(str(error))
        raise
    if arguments.command is None:
        from studio.app.launch import run

        return run(arguments.files)
    # Collecting garbage on the way out would take a tenth of a short command's time.
    atexit.register(gc.freeze)
    status: int = resolve_name(f"studio.cli.{arguments.run}")(arguments)
    return status
