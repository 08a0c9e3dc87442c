"""For each numeric attribute, the rows of every open node in rising order. Nothing is sorted twice."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Ints, longs
from dtree_cli.kernels.divide import Divider
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.stack import Stack


class Lists:
    """A node has the same range in each list as on the stack, with its gaps last. So it has in a spare one.

    In place of the row, an entry holds the row's position within the node, so look-ups stay in the cache.
    """

    def __init__(self, n_lists: int, capacity: int) -> None:
        self.n_lists = n_lists
        self.capacity = capacity | 8  # a power of two would put all lists into one set of the cache
        self.entries = longs((n_lists + 1) * self.capacity if n_lists else 0)

    def lend(self, other: Lists, start: int) -> None:
        """Let another thread work in place on the nodes from `start` up, which must never need more room."""
        other.entries, other.capacity = self.entries[start:], self.capacity

    def spare(self, start: int) -> int:
        return self.n_lists * self.capacity + start

    def sort(self, place: int, matrix: Matrix, stack: Stack, n_rows: int, starts: Ints) -> None:
        """Fill one list for the root, by counting ranks. `starts` is scratch, one longer than a column."""
        attribute = matrix.numeric_attribute[place]
        column, first = matrix.first_cell[attribute], place * self.capacity
        for rank in range(matrix.n_values[attribute] + 1):
            starts[rank] = 0
        for i in range(n_rows):
            starts[matrix.cells[column + (stack.entries[i] & codes.ROW_MASK)]] += 1
        start = 0
        for rank in range(matrix.n_values[attribute] + 1):
            start, starts[rank] = start + starts[rank], start
        for i in range(n_rows):
            row = stack.entries[i] & codes.ROW_MASK
            rank = matrix.cells[column + row]
            self.entries[first + starts[rank]] = rank << codes.RANK_SHIFT | stack.entries[i] - row + i
            starts[rank] += 1

    def put_ranks(self, place: int, start: int, end: int, divider: Divider) -> None:
        """Hand the divider a node's codes. They are nearer here than in the matrix."""
        for i in range(place * self.capacity + start, place * self.capacity + end):
            divider.branch[self.entries[i] & codes.ROW_MASK] = self.entries[i] >> codes.RANK_SHIFT

    def partition(self, divider: Divider, end: int) -> int:
        """Follow the rows that `divider` has just replaced by children that reach to `end`."""
        if self.n_lists == 0:
            return 0
        if end > self.capacity:
            self._enlarge(end, divider.start + divider.n_rows)
        if divider.n_branches == 2 and divider.n_shared == 0:
            for i in range(divider.n_rows):
                divider.place[i] = (divider.place[i] - i) * 2 + divider.branch[i]
            for place in range(self.n_lists):
                self._two_ways(place * self.capacity + divider.start, divider)
        else:
            for place in range(self.n_lists):
                self._many_ways(place * self.capacity, divider, end)
        return 0

    def _two_ways(self, start: int, divider: Divider) -> None:
        """Writes each entry to both sides and advances one, since a jump would be mispredicted."""
        spare = self.spare(divider.start)
        lower, upper = start, spare
        for i in range(start, start + divider.n_rows):
            entry = self.entries[i]
            move = divider.place[entry & codes.ROW_MASK]
            self.entries[lower] = self.entries[upper] = entry + (move >> 1)
            lower += move & 1
            upper += 1 - (move & 1)
        self.copy_entries(self, spare, upper, lower)

    def _many_ways(self, first: int, divider: Divider, end: int) -> None:
        spare = self.spare(divider.start)
        for branch in range(divider.n_branches):
            divider.cursor[branch] = spare + divider.first[branch] - divider.start
        for i in range(first + divider.start, first + divider.start + divider.n_rows):
            position = self.entries[i] & codes.ROW_MASK
            entry = self.entries[i] - position
            branch = divider.branch[position]
            if branch == codes.BLEND:
                self._share(entry, divider.place[position], divider)
            else:
                cursor = divider.cursor[branch]
                divider.cursor[branch] = cursor + 1
                self.entries[cursor] = entry + divider.place[position]
        self.copy_entries(self, spare, spare + end - divider.start, first + divider.start)

    def _share(self, entry: int, shared: int, divider: Divider) -> None:
        for receiver in range(divider.n_receivers):
            branch = divider.receivers[receiver]
            place = divider.shared_place[shared * divider.n_receivers + receiver]
            self.entries[divider.cursor[branch]] = entry + place
            divider.cursor[branch] += 1

    def copy_node(self, source: Lists, start: int, end: int, to: int) -> None:
        for place in range(self.n_lists):
            first = place * source.capacity
            self.copy_entries(source, first + start, first + end, place * self.capacity + to)

    def copy_entries(self, source: Lists, start: int, end: int, to: int) -> None:
        for i in range(end - start):
            self.entries[to + i] = source.entries[start + i]

    def _enlarge(self, needed: int, used: int) -> int:
        larger = Lists(self.n_lists, needed + needed // 2)
        larger.copy_node(self, 0, used, 0)
        self.entries, self.capacity = larger.entries, larger.capacity
        return 0
