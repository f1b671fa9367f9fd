"""Paints boards with a QPainter, for the screen and for export alike."""
