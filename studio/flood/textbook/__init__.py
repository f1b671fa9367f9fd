"""The textbook IDA*, in plain Python: for teaching, and as a check on the fast solver."""

from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.search import solve_textbook

__all__ = ["Bound", "solve_textbook"]
