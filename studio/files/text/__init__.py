"""Bytes to lines of text, and the characters that stand for cells."""
