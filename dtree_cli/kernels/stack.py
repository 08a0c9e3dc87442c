"""The rows of the open nodes, each node's in one range."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Ints, enlarged, floats, ints, longs
from dtree_cli.kernels.matrix import Matrix


class Stack:
    """An entry holds a row and its label. Its rank is 1 if a gap has divided the row, and 0 otherwise."""

    def __init__(self, capacity: int, most_rows: int) -> None:
        self.entries = longs(capacity)
        self.weights = floats(capacity)
        self.most_rows = most_rows

    def load(self, matrix: Matrix, rows: Ints) -> None:
        self.reserve(len(rows))
        for i in range(len(rows)):
            label = matrix.labels[rows[i]]
            self.entries[i] = label << codes.LABEL_SHIFT | rows[i]
            self.weights[i] = matrix.weights[rows[i]]

    def copy(self, source: Stack, start: int, end: int, to: int) -> None:
        """The ranges may overlap if rows move down."""
        for i in range(end - start):
            self.entries[to + i] = source.entries[start + i]
        for i in range(end - start):
            self.weights[to + i] = source.weights[start + i]

    def reserve(self, n: int) -> int:
        if n > len(self.entries):
            self._enlarge(n)
        return 0

    def _enlarge(self, n: int) -> int:
        if n > self.most_rows:
            raise OverflowError("rows")
        self.entries = enlarged(self.entries, 2 * n)
        self.weights = enlarged(self.weights, 2 * n)
        return 0

    def rows(self, start: int, end: int) -> Ints:
        rows = ints(end - start)
        for i in range(end - start):
            rows[i] = self.entries[start + i] & codes.ROW_MASK
        return rows
