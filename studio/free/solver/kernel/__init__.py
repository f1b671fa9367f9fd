"""The search over patches, in Numba. Only the compiler imports these modules, but for `state`."""

from studio.base.kernels.loader import Kernel

KERNEL = Kernel(__name__, "rounds")
