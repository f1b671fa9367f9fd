"""Deals Minesweeper boards, tells whether they are fair, and makes them so."""

from studio.mines.design.dealing import (
    Span,
    check_settings,
    check_span,
    daily_board,
    deal,
    deal_no_guess,
    usual_span,
)
from studio.mines.design.fairness import Difficulty, Verdict, fair_starts, verdict
from studio.mines.design.repairs import move_mines, open_cells

__all__ = [
    "Difficulty",
    "Span",
    "Verdict",
    "check_settings",
    "check_span",
    "daily_board",
    "deal",
    "deal_no_guess",
    "fair_starts",
    "move_mines",
    "open_cells",
    "usual_span",
    "verdict",
]
