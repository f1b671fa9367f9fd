"""The memory that Python and a kernel share: one state of 64-bit fields, and its arrays."""

import ctypes
from typing import Annotated, ClassVar, NamedTuple, Protocol, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

WORD = 64
# A kernel can work on this many states at once: one bit of a SIMD vector for each.
LANES = 256
_ALIGNMENT = 64

Item = TypeVar("Item")
# One bit per lane. A kernel combines them like the bits of an int.
Lanes = Annotated[int, "lanes"]
# How many items each of some arrays holds.
Sizes = dict[str, int]


class Pointer(Protocol[Item]):
    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, value: Item) -> None: ...


class Bytes(Pointer[int], Protocol):
    """8 bits an item."""


class Ints(Pointer[int], Protocol):
    """32 bits an item."""


class Words(Pointer[int], Protocol):
    """64 bits an item."""


class Columns(Pointer[Lanes], Protocol):
    """LANES states transposed: item i tells which of them have bit i."""


_ITEM_BYTES: dict[object, int] = {Bytes: 1, Ints: 4, Words: 8, Columns: LANES // 8}


class Layout(NamedTuple):
    """Where some arrays lie in one block of memory."""

    sizes: Sizes
    offsets: tuple[tuple[str, int], ...]
    size: int


class SharedState(ctypes.Structure):
    """A state as Python holds it: 64 bits a field, with arrays as their addresses."""

    item_bytes: ClassVar[dict[str, int]]

    @classmethod
    def layout(cls, sizes: Sizes) -> Layout:
        offsets, end = [], 0
        for name, count in sizes.items():
            offsets.append((name, end))
            end += count * cls.item_bytes[name]
            end += -end % _ALIGNMENT
        return Layout(sizes, tuple(offsets), end + _ALIGNMENT)

    def allocate(self, sizes: Sizes) -> NDArray[np.uint8]:
        return self.lay_out(self.layout(sizes))

    def lay_out(self, layout: Layout) -> NDArray[np.uint8]:
        """Points arrays into one new block, which the caller keeps. Unused pages cost nothing."""
        memory = np.empty(layout.size, np.uint8)
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory.data))
        address += -address % _ALIGNMENT
        for name, offset in layout.offsets:
            setattr(self, name, address + offset)
        return memory


def shared_type(state: type) -> type[SharedState]:
    """Mirrors a class whose annotations name the fields: ints, Pointers and other states."""
    fields = get_type_hints(state)
    members = {
        "_fields_": [(name, ctypes.c_int64) for name in fields],
        "item_bytes": {name: _ITEM_BYTES.get(kind) for name, kind in fields.items()},
    }
    return type("Shared", (SharedState,), members)
