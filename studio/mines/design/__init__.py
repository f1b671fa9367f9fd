"""Deals Minesweeper boards, tells whether they are fair, and makes them so."""

from studio.mines.design.dealing import check_settings, deal, deal_no_guess
from studio.mines.design.fairness import Verdict, fair_starts, verdict
from studio.mines.design.repairs import move_mines, open_cells

__all__ = [
    "Verdict",
    "check_settings",
    "deal",
    "deal_no_guess",
    "fair_starts",
    "move_mines",
    "open_cells",
    "verdict",
]
