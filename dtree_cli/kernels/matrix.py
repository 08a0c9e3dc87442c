"""The training columns, coded once and shared by every thread and fold."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, Ints, floats, ints, longs, octets

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython

MOST_PACKED_VALUES = 32


class Matrix:
    """A cell's code is its value's position, or its number's rank. A gap's code is `n_values`.

    Nominal attributes with few values are packed row by row, so that one pass tallies them all.
    The others lie column after column in `cells`.
    """

    def __init__(self, n_values: list[int], labels: Ints, weights: Floats, n_classes: int) -> None:
        """`n_values` has NONE for a numeric attribute."""
        self.n_rows = len(labels)
        self.n_attributes = len(n_values)
        self.n_classes = n_classes
        self.labels = labels
        self.weights = weights
        self.n_values = ints(self.n_attributes)
        self.is_numeric = octets(self.n_attributes)
        self.has_gaps = octets(self.n_attributes)
        self.place = ints(self.n_attributes)  # among the numeric or the packed attributes, or else NONE
        self.numeric_attribute = ints(self.n_attributes)
        self.first_slot = ints(self.n_attributes + 1)  # a packed attribute has a slot for each code
        self.first_cell = longs(self.n_attributes)  # NONE for a packed attribute
        self.n_numeric = self.n_packed = self.most_values = 0
        for attribute in range(self.n_attributes):
            self._declare(attribute, n_values[attribute])
        self.packed = octets(self.n_rows * self.n_packed)
        self.cells = ints(self.n_rows * (self.n_attributes - self.n_packed))

        # The distinct numbers of each attribute, rising. Room that stays unused costs nothing.
        self.levels = floats(self.n_rows * self.n_numeric)
        self.n_levels = 0
        self.first_level = longs(self.n_attributes)
        self.closeness = 1e-5  # J48 does not cut between neighbours that are this close
        self.close_ranks = ints(self.n_attributes)  # ranks further apart than this never are

    def _declare(self, attribute: int, n_values: int) -> None:
        self.n_values[attribute] = n_values
        self.most_values = max(self.most_values, n_values)
        self.place[attribute] = codes.NONE
        self.first_cell[attribute] = (attribute - self.n_packed) * self.n_rows
        if n_values == codes.NONE:
            self.is_numeric[attribute] = True
            self.place[attribute] = self.n_numeric
            self.numeric_attribute[self.n_numeric] = attribute
            self.n_numeric += 1
        elif n_values <= MOST_PACKED_VALUES:
            self.place[attribute] = self.n_packed
            self.first_cell[attribute] = codes.NONE
            self.first_slot[self.n_packed + 1] = self.first_slot[self.n_packed] + n_values + 1
            self.n_packed += 1

    def put_values(self, attribute: int, column: Ints, start: int, end: int) -> None:
        gap = self.n_values[attribute]
        lowest = 0
        with cython.nogil:
            for row in range(start, end):
                code = column[row]
                lowest |= code
                self.put(attribute, row, gap if code < 0 else code)
        if lowest < 0:
            self.has_gaps[attribute] = True

    def put(self, attribute: int, row: int, code: int) -> None:
        if self.first_cell[attribute] == codes.NONE:
            self.packed[row * self.n_packed + self.place[attribute]] = code
        else:
            self.cells[self.first_cell[attribute] + row] = code

    def code(self, attribute: int, row: int) -> int:
        if self.first_cell[attribute] == codes.NONE:
            return self.packed[row * self.n_packed + self.place[attribute]]
        return self.cells[self.first_cell[attribute] + row]

    def twin(self) -> Matrix:
        """A matrix with the same codes, which may be changed."""
        kinds = [codes.NONE if self.is_numeric[i] else self.n_values[i] for i in range(self.n_attributes)]
        twin = Matrix(kinds, self.labels, self.weights, self.n_classes)
        twin.cells[:], twin.packed[:], twin.has_gaps[:] = self.cells, self.packed, self.has_gaps
        twin.n_values, twin.close_ranks = self.n_values, self.close_ranks
        twin.levels, twin.first_level, twin.n_levels = self.levels, self.first_level, self.n_levels
        return twin

    def level(self, attribute: int, rank: int) -> float:
        return self.levels[self.first_level[attribute] + rank]


def is_compiled() -> bool:
    return bool(cython.compiled)
