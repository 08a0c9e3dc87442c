"""A first, quick look at a large node's sorted rows, which rules out most cuts without weighing them.

Counting the classes of a block of rows costs a fraction of sweeping it. The counts give the impurity of
the cut at the block's end, and a bound that no cut inside it can go under, in whatever order its rows lie.
"""

import math

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Floats, floats, ints, longs
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.impurity import Measure
from dtree_cli.kernels.lists import Lists

# A bound gets looser with a block's length, and tighter with the root of the rows on its smaller side.
ROWS_FOR_A_ROOT = 2.0
ROWS_FOR_A_CLASS = 4
FEWEST_ROWS = 128
MOST_BLOCKS = 4096
NO_BOUND = -1e150


class Blocks:
    """Block b holds the cuts after `edge[b]`, up to `edge[b + 1]`. Class weights are kept by place."""

    def __init__(self, lists: Lists, census: Census, measure: Measure, total: Floats) -> None:
        self.lists, self.census, self.measure, self.total = lists, census, measure, total
        most, n_labels = min(lists.capacity, MOST_BLOCKS) + 2, len(total)
        self.n_blocks = 0
        self.edge = longs(most)
        self.left_weight, self.impurity = floats(most), floats(most)  # at each edge
        self.left = floats(min(most * n_labels, 2 * lists.capacity + 3 * n_labels))  # edge after edge
        self.bound = floats(most)
        self.term = floats(n_labels)
        # Neighbouring rows are added up in four lanes, so that none has to wait for the one before.
        self.counts, self.sums = ints(4 * n_labels), floats(4 * n_labels)

    def divide(self, start: int, end: int, last: int, weight: float) -> None:
        """Cover the cuts up to `last` among the rows from `start` to `end`. Few rows get no blocks."""
        n_classes = self.census.n_classes
        self.n_blocks, self.edge[0], self.left_weight[0] = 0, start, 0.0
        if end - start < FEWEST_ROWS + 3 * ROWS_FOR_A_CLASS * n_classes:
            return
        self._begin()
        most = min(len(self.edge), len(self.left) // n_classes) - 1
        position = start
        while position < last:
            length = int(ROWS_FOR_A_ROOT * math.sqrt(min(position - start, end - position)))
            length += ROWS_FOR_A_CLASS * n_classes + 8 + (end - start) // MOST_BLOCKS
            stop = last if self.n_blocks + 1 == most else self._edge_near(position, position + length, last)
            self._count(position, stop)
            self._close(stop, weight)
            position = stop

    def is_one_run(self, block: int) -> bool:
        """Whether its rows have one number, so that its end is its only cut."""
        return self._rank(self.edge[block]) == self._rank(self.edge[block + 1] - 1)

    def _edge_near(self, start: int, wanted: int, last: int) -> int:
        """Where the number changes: before `wanted`, or else at the end of the run that fills the block."""
        if wanted >= last:
            return last
        rank = self._rank(wanted)
        if self._rank(wanted - 1) < rank:
            return wanted
        if self._rank(start) < rank:
            return self._first_above(rank - 1, start, wanted)
        return self._first_above(rank, wanted, last)

    def _first_above(self, rank: int, low: int, high: int) -> int:
        """The first position after `low` with a higher rank, or else `high`."""
        step = 1
        while low + step < high and self._rank(low + step) <= rank:
            low, step = low + step, 2 * step
        while step > 1:
            step >>= 1
            low += step * (self._rank(min(low + step, high)) <= rank)
        return min(low + 1, high)

    def _rank(self, position: int) -> int:
        return self.lists.entries[position] >> codes.RANK_SHIFT

    def _label(self, position: int) -> int:
        return self.lists.entries[position] >> codes.LABEL_SHIFT & codes.LABEL_MASK

    def _begin(self) -> None:
        for place in range(self.census.n_classes):
            self.left[place], self.term[place] = 0.0, self.measure.n_log_n(self.total[place])
            for lane in range(4):
                self.counts[4 * self.census.labels[place] + lane] = 0
                self.sums[4 * self.census.labels[place] + lane] = 0.0

    def _count(self, start: int, end: int) -> None:
        if self.census.is_counted:
            while start + 4 <= end:
                for lane in range(4):
                    self.counts[4 * self._label(start + lane) + lane] += 1
                start += 4
            for i in range(start, end):
                self.counts[4 * self._label(i) + i - start] += 1
            return
        first_row = self.census.start
        for i in range(start, end):
            weight = self.census.stack.weights[first_row + (self.lists.entries[i] & codes.ROW_MASK)]
            self.sums[4 * self._label(i) + (i & 3)] += weight

    def _close(self, stop: int, weight: float) -> None:
        block, n_classes = self.n_blocks, self.census.n_classes
        first, left_weight = (block + 1) * n_classes, 0.0
        for place in range(n_classes):
            lane = 4 * self.census.labels[place]
            left = 0.0
            if self.census.is_counted:
                left += (
                    self.counts[lane] + self.counts[lane + 1] + self.counts[lane + 2] + self.counts[lane + 3]
                )
            else:
                left += self.sums[lane] + self.sums[lane + 1] + self.sums[lane + 2] + self.sums[lane + 3]
            self.left[first + place] = left
            left_weight += left
        self.n_blocks, self.edge[block + 1], self.left_weight[block + 1] = block + 1, stop, left_weight
        if self.measure.kind == codes.ENTROPY:
            bound = self._entropy_bound(block, weight)
        else:
            self.impurity[block + 1] = self.measure.of_two_sides(self.left, first, self.total, n_classes)
            is_gini = self.measure.kind == codes.GINI
            bound = self._gini_bound(block, weight) if is_gini else self._error_bound(block, weight)
        rounding = 1e-10 * weight + 100 * self.measure.negligible  # far more than the sums can be off by
        self.bound[block] = self.impurity[block + 1] if self.is_one_run(block) else bound - rounding

    def _entropy_bound(self, block: int, weight: float) -> float:
        """n·log n is convex. The sides' terms lie above a tangent, and each class's below its chord.

        That makes the entropy at least a linear function, which is lowest if just the classes that lower
        it move. The chords' ends give the entropy at the block's end as well.
        """
        n_classes, before, after = self.census.n_classes, self.left_weight[block], self.left_weight[block + 1]
        half = (after - before) / 2
        middle = before + (math.floor(half) if self.census.is_counted else half)  # for the table's sake
        left_term, right_term = self.measure.n_log_n(middle), self.measure.n_log_n(weight - middle)
        is_inside = min(middle, weight - middle) > self.measure.negligible
        slope = left_term / middle - right_term / (weight - middle) if is_inside else 0.0
        bound = left_term + right_term - slope * (middle - before)
        gathered, first = 0.0, block * n_classes
        for place in range(n_classes):
            left = self.left[first + n_classes + place]
            term = self.measure.n_log_n(left) + self.measure.n_log_n(self.total[place] - left)
            bound += min(-self.term[place], slope * (left - self.left[first + place]) - term)
            self.term[place] = term
            gathered += term
        self.impurity[block + 1] = self.measure.n_log_n(after) + self.measure.finish(weight - after, gathered)
        return bound if is_inside else NO_BOUND

    def _gini_bound(self, block: int, weight: float) -> float:
        """A cut gains Σ d²·n / (left·right), where d is by how much a class on the left exceeds its share."""
        n_classes, before, after = self.census.n_classes, self.left_weight[block], self.left_weight[block + 1]
        sides = min(before * (weight - before), after * (weight - after))
        if sides <= self.measure.negligible * weight:
            return NO_BOUND
        squares = gathered = 0.0
        for place in range(n_classes):
            left, share = self.left[block * n_classes + place], self.total[place] / weight
            moved = self.left[(block + 1) * n_classes + place] - left
            excess = max(left + moved - share * (before + moved), share * (after - moved) - left)
            squares += excess * excess
            gathered += self.total[place] * self.total[place]
        return self.measure.finish(weight, gathered) - squares * weight / sides

    def _error_bound(self, block: int, weight: float) -> float:
        """As if each of the block's rows could be on both sides."""
        n_classes = self.census.n_classes
        left = right = 0.0
        for place in range(n_classes):
            left = max(left, self.left[(block + 1) * n_classes + place])
            right = max(right, self.total[place] - self.left[block * n_classes + place])
        return weight - left - right
