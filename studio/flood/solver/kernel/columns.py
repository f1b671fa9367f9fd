"""Turns rows of states into columns and back, and counts in columns."""

from studio.base.kernels.layout import LANES, WORD, Columns, Lanes
from studio.base.kernels.lowering import after, any_lane, as_words, compiled, repeated, word_of
from studio.flood.solver.kernel.state import Rows

PARTS = LANES // WORD


@compiled
def swapped(first: Lanes, second: Lanes, shift: int, low_bits: int) -> tuple[Lanes, Lanes]:
    moved = ((first >> shift) ^ second) & repeated(low_bits)
    return first ^ (moved << shift), second ^ moved


@compiled
def swap_quarters(square: Columns, gap: int, wide_bits: int, narrow_bits: int) -> None:
    """Two of a transposition's six passes at once, which halves the loads and stores."""
    for group in range(WORD // 4):
        at = after(square, 4 * (group & -gap) + (group & (gap - 1)))
        a, c = swapped(at[0], at[2 * gap], 2 * gap, wide_bits)
        b, d = swapped(at[gap], at[3 * gap], 2 * gap, wide_bits)
        at[0], at[gap] = swapped(a, b, gap, narrow_bits)
        at[2 * gap], at[3 * gap] = swapped(c, d, gap, narrow_bits)


@compiled
def transpose(columns: Columns, words: int) -> None:
    """Flips each square of 64 × 64 bits over its diagonal. Doing it again undoes it."""
    for word in range(words):
        square = after(columns, WORD * word)
        swap_quarters(square, 16, 0x00000000FFFFFFFF, 0x0000FFFF0000FFFF)
        swap_quarters(square, 4, 0x00FF00FF00FF00FF, 0x0F0F0F0F0F0F0F0F)
        swap_quarters(square, 1, 0x3333333333333333, 0x5555555555555555)


@compiled
def lane_place(lane: int) -> int:
    return (lane & WORD - 1) * PARTS + lane // WORD


@compiled
def lane_words(columns: Columns, lane: int) -> Rows:
    """Before or after a transposition, word w of the lane's row is item `w * LANES` of this."""
    return after(as_words(columns), lane_place(lane))


@compiled
def load_rows(columns: Columns, rows: Rows, count: int, copies: int, words: int) -> None:
    """Puts each row in `copies` lanes running. The lanes left over repeat the last row."""
    # Multiplying by this and shifting divides a lane's number by `copies`.
    inverse, target, used = (1 << 16) // copies + 1, as_words(columns), count * copies
    for word in range(words):
        square, last = after(columns, word * WORD), repeated(rows[(count - 1) * words + word])
        for bit in range(WORD):
            square[bit] = last
        for lane in range(used - copies):
            row = lane * inverse >> 16
            target[word * LANES + lane_place(lane)] = rows[row * words + word]
    transpose(columns, words)


@compiled
def save_row(row: Rows, transposed: Columns, lane: int, words: int) -> None:
    source = lane_words(transposed, lane)
    for word in range(words):
        row[word] = source[word * LANES]


@compiled
def copy_row(target: Rows, source: Rows, words: int) -> None:
    for word in range(words):
        target[word] = source[word]


@compiled
def unite_rows(target: Rows, source: Rows, words: int) -> None:
    for word in range(words):
        target[word] |= source[word]


@compiled
def is_subset(row: Rows, other: Rows, words: int) -> bool:
    word = words - 1
    while word >= 0 and not row[word] & ~other[word]:
        word -= 1
    return word < 0


@compiled
def copy_columns(target: Columns, source: Columns, words: int) -> None:
    for region in range(WORD * words):
        target[region] = source[region]


@compiled
def has_lane(lanes: Lanes, lane: int) -> bool:
    return word_of(lanes, lane // WORD) >> lane % WORD & 1 != 0


@compiled
def add_bits(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """In each lane, the low and the high bit of a + b + c."""
    return a ^ b ^ c, (a & b) | ((a ^ b) & c)


@compiled
def tally_missing(tally: Columns, columns: Columns, low: int, high: int) -> None:
    """Adds how many of these regions each lane lacks to its count, whose bit b is `tally[b]`.

    `low` and `high` are multiples of 8.
    """
    ones, twos, fours = tally[0], tally[1], tally[2]
    for region in range(low, high, 8):
        at = after(columns, region)
        ones, a = add_bits(ones, ~at[0], ~at[1])
        ones, b = add_bits(ones, ~at[2], ~at[3])
        twos, first = add_bits(twos, a, b)
        ones, a = add_bits(ones, ~at[4], ~at[5])
        ones, b = add_bits(ones, ~at[6], ~at[7])
        twos, second = add_bits(twos, a, b)
        fours, carry = add_bits(fours, first, second)
        bit = 3
        while any_lane(carry):
            tally[bit], carry = tally[bit] ^ carry, tally[bit] & carry
            bit += 1
    tally[0], tally[1], tally[2] = ones, twos, fours
