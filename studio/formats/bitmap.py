"""Mines as one bit for each cell, row by row, the highest bit first."""

import numpy as np

from studio.common.grid import Mask, Shape


def bitmap_length(shape: Shape) -> int:
    return (shape[0] * shape[1] + 7) // 8


def pack_mines(mines: Mask) -> bytes:
    return np.packbits(mines).tobytes()


def unpack_mines(data: bytes, shape: Shape) -> Mask:
    bits = np.unpackbits(np.frombuffer(data, np.uint8), count=shape[0] * shape[1])
    return bits.astype(np.bool_).reshape(shape)
