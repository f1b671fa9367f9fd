"""Deals Minesweeper boards, tells whether they are fair, and makes them so."""

from studio.mines.dealing import Span as Span
from studio.mines.dealing import check_settings as check_settings
from studio.mines.dealing import check_span as check_span
from studio.mines.dealing import deal as deal
from studio.mines.dealing import usual_span as usual_span
from studio.mines.design.fairness import Difficulty as Difficulty
from studio.mines.design.fairness import Verdict as Verdict
from studio.mines.design.fairness import fair_starts as fair_starts
from studio.mines.design.fairness import verdict as verdict
from studio.mines.design.no_guess import daily_board as daily_board
from studio.mines.design.no_guess import deal_no_guess as deal_no_guess
from studio.mines.design.repairs import move_mines as move_mines
from studio.mines.design.repairs import open_cells as open_cells
