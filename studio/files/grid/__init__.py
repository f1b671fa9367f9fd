"""Typed and spreadsheet grids. Text passes through rows, blocks, rectangles and labels."""
