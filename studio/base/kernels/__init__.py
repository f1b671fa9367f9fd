"""Turns a solver's inner loops, written for Numba, into machine code that runs without it.

A kernel is a package named `kernel` whose `__init__.py` sets `KERNEL` to a `loader.Kernel`. It
imports only from itself and from this package. Installing the studio compiles every such package.
"""
