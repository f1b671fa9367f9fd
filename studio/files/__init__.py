"""Files, codes and pictures to puzzles and back.

`reading` and `writing` are the ways in, and `registry` is the table of all formats. Each folder
but `text` and `pack` holds a family of them.
"""
