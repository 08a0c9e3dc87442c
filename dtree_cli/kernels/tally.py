"""The table of classes by values, for the nominal attributes at one node."""

from dtree_cli.kernels import codes, order
from dtree_cli.kernels.buffers import enlarged, floats, ints
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.impurity import Measure
from dtree_cli.kernels.matrix import Matrix

N_TOTALS = 3
MOST_CELLS = 400_000_000


class Tally:
    """A table has a row for each class at the node, then the totals that `Measure.of_slots` adds.

    It has a slot, or column, for each value, and a last one for gaps. The packed attributes stand side
    by side in one table. Any other attribute gets a table above that, of the values that occur.
    """

    def __init__(self, matrix: Matrix, census: Census, measure: Measure) -> None:
        self.matrix, self.census, self.measure = matrix, census, measure
        self.table = floats(1)
        self.packed_end = 0
        self.fetched = 0  # never read, but without it the compiler would drop `_fetch`

        # The open attribute's table, and where its rows of totals start.
        self.first = self.stride = self.n_slots = 0
        self.weights = self.logs = self.impurities = 0
        self.is_packed = True

        self.slot_values = ints(matrix.most_values + 1)
        self.slot_of = ints(matrix.most_values + 1)  # by code: the slot plus one; all zero between calls
        self.keys = floats(matrix.most_values + 1)

    def count_packed(self) -> int:
        n_packed = self.matrix.n_packed
        stride = self.matrix.first_slot[n_packed]
        self.packed_end = self._clear(0, stride)
        for i in range(self.census.start, self.census.end if n_packed else 0):
            if (i - self.census.start) & 255 == 0:
                self._fetch(i, min(i + 256, self.census.end))
            entry, weight = self.census.stack.entries[i], self.census.stack.weights[i]
            first = self.census.place[entry >> codes.LABEL_SHIFT & codes.LABEL_MASK] * stride
            row = (entry & codes.ROW_MASK) * n_packed
            for place in range(n_packed):
                self.table[first + self.matrix.first_slot[place] + self.matrix.packed[row + place]] += weight
        self.measure.of_slots(self.table, 0, stride, stride, self.census.n_classes)
        return 0

    def _fetch(self, start: int, end: int) -> None:
        """Bring rows into the cache. A loop that only reads can wait for many of them at once."""
        n_packed, fetched = self.matrix.n_packed, 0
        for i in range(start, end):
            row = (self.census.stack.entries[i] & codes.ROW_MASK) * n_packed
            fetched += self.matrix.packed[row] + self.matrix.packed[row + n_packed - 1]
        self.fetched = fetched

    def open(self, attribute: int, in_order: bool) -> int:
        """`in_order`: whether the slots must rise by value."""
        place = self.matrix.place[attribute]
        self.is_packed = place != codes.NONE
        if self.is_packed:
            self.first, self.stride = (
                self.matrix.first_slot[place],
                self.matrix.first_slot[self.matrix.n_packed],
            )
            self.n_slots = self.matrix.n_values[attribute] + 1
        else:
            self._count_alone(attribute, in_order)
        self.weights = self.first + self.census.n_classes * self.stride
        self.logs = self.weights + self.stride
        self.impurities = self.logs + self.stride
        return 0

    def value(self, slot: int) -> int:
        return slot if self.is_packed else self.slot_values[slot]

    def merge(self, slot: int, into: int) -> None:
        for place in range(self.census.n_classes):
            row = self.first + place * self.stride
            self.table[row + into] += self.table[row + slot]
            self.table[row + slot] = 0.0
        self.measure.of_slots(self.table, self.first, self.n_slots, self.stride, self.census.n_classes)

    def _count_alone(self, attribute: int, in_order: bool) -> int:
        column = self.matrix.first_cell[attribute]
        self._list_values(column, self.matrix.n_values[attribute], in_order)
        self.first, self.stride = self.packed_end, self.n_slots
        self._clear(self.first, self.stride)
        for i in range(self.census.start, self.census.end):
            entry = self.census.stack.entries[i]
            first = (
                self.first + self.census.place[entry >> codes.LABEL_SHIFT & codes.LABEL_MASK] * self.stride
            )
            slot = self.slot_of[self.matrix.cells[column + (entry & codes.ROW_MASK)]] - 1
            self.table[first + slot] += self.census.stack.weights[i]
        for slot in range(self.n_slots):
            self.slot_of[self.slot_values[slot]] = 0
        self.measure.of_slots(self.table, self.first, self.n_slots, self.stride, self.census.n_classes)
        return 0

    def _list_values(self, column: int, gap: int, in_order: bool) -> None:
        n_slots = 0
        self.slot_of[gap] = 1
        for i in range(self.census.start, self.census.end):
            code = self.matrix.cells[column + (self.census.stack.entries[i] & codes.ROW_MASK)]
            self.slot_values[n_slots] = code
            n_slots += 1 - self.slot_of[code]
            self.slot_of[code] = 1
        if in_order and gap < 16 * n_slots:
            n_slots = 0
            for value in range(gap):
                self.slot_values[n_slots] = value
                n_slots += self.slot_of[value]
        elif in_order:
            for slot in range(n_slots):
                self.keys[self.slot_values[slot]] = self.slot_values[slot]
            order.sort_by(self.slot_values, 0, n_slots, self.keys)
        self.slot_values[n_slots] = gap
        self.n_slots = n_slots + 1
        for slot in range(self.n_slots):
            self.slot_of[self.slot_values[slot]] = slot + 1

    def _clear(self, first: int, stride: int) -> int:
        """Make room for a table, and return its end."""
        end = first + (self.census.n_classes + N_TOTALS) * stride
        if end > len(self.table):
            self._enlarge(end)
        for cell in range(first, first + self.census.n_classes * stride):
            self.table[cell] = 0.0
        return end

    def _enlarge(self, n: int) -> int:
        if n > MOST_CELLS:
            raise OverflowError("cells")
        self.table = enlarged(self.table, n)
        return 0
