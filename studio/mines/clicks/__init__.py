"""The fewest clicks that clear a known board. resources/manual/clicks.md gives the method."""

from studio.mines.clicks.anytime import ClickSolution, solve, solve_from
from studio.mines.clicks.problem import zini

__all__ = ["ClickSolution", "solve", "solve_from", "zini"]
