"""Paints Minesweeper, for the screen and for export alike."""
