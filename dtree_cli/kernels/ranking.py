"""Coding a numeric column by rank, so that nothing later has to compare or sort numbers."""

from dtree_cli.kernels import codes, order
from dtree_cli.kernels.buffers import Floats, Longs, floats, ints, longs
from dtree_cli.kernels.matrix import Matrix

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython

DIGIT_BITS = 11
N_DIGITS = 3
FEW_ROWS = 200


class Ranker:
    """One thread's scratch."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.keys = longs(2 * matrix.n_rows)
        self.rows = ints(matrix.n_rows + 1)
        self.levels = floats(matrix.n_rows)
        self.starts = ints(1 << DIGIT_BITS)
        self.n_known = self.n_levels = 0
        self.lowest = self.highest = 0.0

    def rank(self, attribute: int, numbers: Floats, bits: Longs) -> None:
        """`bits` is the memory of `numbers`, read as integers."""
        matrix = self.matrix
        with cython.nogil:
            if self._has_few_whole_numbers(numbers):
                self._rank_by_table(matrix.first_cell[attribute], numbers)
            else:
                self._sort(numbers, bits)
                self._rank_in_order(matrix.first_cell[attribute], numbers)
        # Holding the GIL makes this reservation safe.
        first = matrix.first_level[attribute] = matrix.n_levels
        matrix.n_levels += self.n_levels
        matrix.n_values[attribute] = self.n_levels
        matrix.has_gaps[attribute] = self.n_known < matrix.n_rows
        with cython.nogil:
            for rank in range(self.n_levels):
                matrix.levels[first + rank] = self.levels[rank] + 0.0  # makes -0 plain 0
            matrix.close_ranks[attribute] = self._most_close_ranks()

    def _has_few_whole_numbers(self, numbers: Floats) -> bool:
        lowest, highest = 1e9, -1e9
        n_known = 0
        for row in range(len(numbers)):
            number = numbers[row]
            if number == number:
                if abs(number) >= 1e9:
                    return False
                whole = int(number)
                if whole != number:
                    return False
                lowest, highest = min(lowest, number), max(highest, number)
                n_known += 1
        self.lowest, self.highest, self.n_known = lowest, highest, n_known
        return n_known > 0 and highest - lowest < len(numbers)

    def _rank_by_table(self, first: int, numbers: Floats) -> None:
        span = int(self.highest - self.lowest + 1)
        for offset in range(span + 1):
            self.rows[offset] = 0
        for row in range(len(numbers)):
            offset = int(numbers[row] - self.lowest) if numbers[row] == numbers[row] else span
            self.matrix.cells[first + row] = offset
            self.rows[offset] = 1
        n_levels = 0
        for offset in range(span):
            occurs = self.rows[offset]
            self.rows[offset] = n_levels
            self.levels[n_levels] = self.lowest + offset
            n_levels += occurs
        self.rows[span] = self.n_levels = n_levels
        if n_levels < span:
            for row in range(len(numbers)):
                self.matrix.cells[first + row] = self.rows[self.matrix.cells[first + row]]

    def _sort(self, numbers: Floats, bits: Longs) -> None:
        """List the rows that have a number, in rising order."""
        n_known = 0
        for row in range(len(numbers)):
            self.rows[n_known] = row
            n_known += numbers[row] == numbers[row]
        self.n_known = n_known
        if n_known <= FEW_ROWS:
            order.sort_by(self.rows, 0, n_known, numbers)
            return
        self._make_keys(bits)
        first = self._sort_keys()
        start = 0
        for i in range(n_known):
            key = self.keys[first + i]
            self.rows[i] = key & codes.ROW_MASK
            if i + 1 == n_known or (key ^ self.keys[first + i + 1]) > codes.ROW_MASK:
                if i > start:
                    self._finish_run(start, i + 1, numbers)
                start = i + 1

    def _make_keys(self, bits: Longs) -> None:
        """A key is the row, under the leading bits in which the numbers differ."""
        lowest = highest = _sortable(bits[self.rows[0]])
        for i in range(self.n_known):
            key = self.keys[i] = _sortable(bits[self.rows[i]])
            lowest, highest = min(lowest, key), max(highest, key)
        shift = 0
        while (highest - lowest) >> shift >> (N_DIGITS * DIGIT_BITS):
            shift += 1
        for i in range(self.n_known):
            self.keys[i] = (self.keys[i] - lowest) >> shift << codes.LABEL_SHIFT | self.rows[i]

    def _sort_keys(self) -> int:
        """A radix sort between the two halves of `keys`. Returns where the result starts."""
        n_known, n_digits, digit_bits = self.n_known, N_DIGITS, DIGIT_BITS
        mask = (1 << digit_bits) - 1
        source, target = 0, n_known
        for digit in range(n_digits):
            shift = codes.LABEL_SHIFT + digit * digit_bits
            for value in range(mask + 1):
                self.starts[value] = 0
            for i in range(source, source + n_known):
                self.starts[self.keys[i] >> shift & mask] += 1
            start = target
            for value in range(mask + 1):
                start, self.starts[value] = start + self.starts[value], start
            for i in range(source, source + n_known):
                key = self.keys[i]
                place = self.starts[key >> shift & mask]
                self.starts[key >> shift & mask] = place + 1
                self.keys[place] = key
            source, target = target, source
        return source

    def _finish_run(self, start: int, end: int, numbers: Floats) -> None:
        """These rows share their leading bits. Mostly they are equal."""
        for i in range(start + 1, end):
            if numbers[self.rows[i]] < numbers[self.rows[i - 1]]:
                order.sort_by(self.rows, start, end, numbers)
                return

    def _rank_in_order(self, first: int, numbers: Floats) -> None:
        rank = -1
        previous = 0.0
        for i in range(self.n_known):
            self.levels[i] = numbers[self.rows[i]]  # in a loop of its own, to wait for many rows at once
        for i in range(self.n_known):
            number = self.levels[i]
            rank += (i == 0) | (number != previous)
            self.levels[rank] = previous = number
            self.matrix.cells[first + self.rows[i]] = rank
        self.n_levels = rank + 1
        if self.n_known < len(numbers):
            for row in range(len(numbers)):
                if numbers[row] != numbers[row]:
                    self.matrix.cells[first + row] = self.n_levels

    def _most_close_ranks(self) -> int:
        most = rank = 0
        while rank + most + 1 < self.n_levels:
            if self.levels[rank] + self.matrix.closeness < self.levels[rank + most + 1]:
                rank += 1
            else:
                most += 1
        return most


def _sortable(bits: int) -> int:
    """An integer that rises with the number. It is halved, so that differences cannot overflow."""
    one = 1
    return (bits >> 1) ^ (bits >> 63 & (one << 62) - 1)
