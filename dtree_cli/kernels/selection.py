"""Shuffling and picking rows. The shuffle and the stratification are Weka's, so that folds are too."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, Ints, ints

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython


class JavaRandom:
    """The linear congruential generator that java.util.Random documents."""

    def __init__(self, seed: int) -> None:
        self.multiplier = 0x5DEECE66D
        self.state = (seed ^ 0x5DEECE66D) % 2**48

    def _draw(self) -> int:
        # In two halves, so that the product stays within 64 bits.
        low, high = self.state & 0xFFFFFF, self.state >> 24
        low = low * self.multiplier + 11
        high = (high * self.multiplier + (low >> 24)) & 0xFFFFFF
        self.state = high << 24 | low & 0xFFFFFF
        return self.state >> 17

    def below(self, n: int) -> int:
        drawn = self._draw()
        if n & (n - 1) == 0:
            return n * drawn >> 31
        while (drawn - drawn % n + n - 1) >> 31:
            drawn = self._draw()
        return drawn % n

    def shuffle(self, rows: Ints) -> None:
        with cython.nogil:
            for i in range(len(rows) - 1, 0, -1):
                other = self.below(i + 1)
                rows[i], rows[other] = rows[other], rows[i]


def all_rows(n: int) -> Ints:
    rows = ints(n)
    for row in range(n):
        rows[row] = row
    return rows


def grouped_by_class(rows: Ints, labels: Ints) -> Ints:
    """Each class in turn is swapped to the front, which is not a stable sort."""
    grouped, their_labels = ints(len(rows)), ints(len(rows))
    for i in range(len(rows)):
        grouped[i], their_labels[i] = rows[i], labels[rows[i]]
    end = 0
    while end < len(rows):
        label, start = their_labels[end], end
        for i in range(start, len(rows)):
            if their_labels[i] == label:
                grouped[end], grouped[i] = grouped[i], grouped[end]
                their_labels[i] = their_labels[end]
                end += 1
    return grouped


def dealt(rows: Ints, n_folds: int) -> Ints:
    """Every `n_folds`-th row from the first, then from the second, and so on."""
    result, n_dealt = ints(len(rows)), 0
    for fold in range(n_folds):
        i = fold
        while i < len(rows):
            result[n_dealt] = rows[i]
            n_dealt, i = n_dealt + 1, i + n_folds
    return result


def teaching_rows(rows: Ints, labels: Ints, weights: Floats, keeps_weightless: bool) -> Ints:
    """Those that have a class."""
    kept, n_kept = ints(len(rows) + 1), 0
    for i in range(len(rows)):
        kept[n_kept] = rows[i]
        if labels[rows[i]] != codes.MISSING and (keeps_weightless or weights[rows[i]] > 0):
            n_kept += 1
    return kept[:n_kept]


def class_ends(grouped: Ints, labels: Ints) -> list[int]:
    """Where each class ends among rows that are grouped by class."""
    ends = []
    for i in range(1, len(grouped) + 1):
        if i == len(grouped) or labels[grouped[i]] != labels[grouped[i - 1]]:
            ends.append(i)
    return ends


def total_weight(rows: Ints, weights: Floats) -> float:
    total = 0.0
    for i in range(len(rows)):
        total += weights[rows[i]]
    return total
