"""Files, codes and pictures to puzzles and back.

`reading` and `writing` are the ways in, and `registry` is the table of all formats. Each game adds
its own formats, and says how it is stored, through a `Storage`.
"""
