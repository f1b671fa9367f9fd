"""The search, in Numba. Only the compiler imports these modules, apart from `state`."""

from studio.common.kernels.loader import Kernel

KERNEL = Kernel(__name__, "rounds")
