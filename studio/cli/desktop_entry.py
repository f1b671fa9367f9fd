"""`desktop-entry`: the studio in the desktop's menu."""

from argparse import Namespace

from studio.app import desktop
from studio.cli.console import DONE


def run(arguments: Namespace) -> int:
    print(f"Removed {desktop.remove()}" if arguments.remove else f"Wrote {desktop.install()}")
    return DONE
