"""Boards, their geometry and their edits, and the kinds of puzzle."""
