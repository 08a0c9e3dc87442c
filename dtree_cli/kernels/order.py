"""Sorting a few items in place, without the GIL."""

from dtree_cli.kernels.buffers import Floats, Ints


def sort_by(items: Ints, start: int, end: int, keys: Floats) -> None:
    """Order `items[start:end]` by `keys[item]`, keeping equal keys of a short range in their order."""
    # Shell's sort: plain insertion for a handful, and far from quadratic for more.
    gap = 1
    while 9 * gap + 7 < end - start:
        gap = 3 * gap + 1
    while gap > 0:
        for i in range(start + gap, end):
            item = items[i]
            key = keys[item]
            place = i
            while place >= start + gap and keys[items[place - gap]] > key:
                items[place] = items[place - gap]
                place -= gap
            items[place] = item
        gap //= 3
