"""Minesweeper in other programs' files, in typed grids and in pictures."""
