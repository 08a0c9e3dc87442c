"""Moving a node's sorted rows from the right side of a cut to the left, one by one.

Each measure keeps running sums that only the moved row's class changes, so a step costs the same for any
number of classes. In a large node, only the blocks that might hold a better cut are swept.
"""

from dtree_cli.kernels import codes
from dtree_cli.kernels.blocks import Blocks
from dtree_cli.kernels.buffers import floats, ints
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.impurity import Logs, Measure
from dtree_cli.kernels.lists import Lists

NEVER = -1e150  # a bar that no impurity is under


class Sweep:
    """The rows from `start` up to `position` are on the left. Class weights are kept by label."""

    def __init__(self, lists: Lists, census: Census, measure: Measure, logs: Logs) -> None:
        self.lists = lists
        self.census = census
        self.measure = measure
        self.n_log_n, self.rise = logs.n_log_n, logs.rise
        n_labels = len(census.counts)
        self.known = floats(n_labels)  # the class weights to sweep, by place
        self.blocks = Blocks(lists, census, measure, self.known)
        self.total, self.left = floats(n_labels), floats(n_labels)
        self.total_count, self.left_count = ints(n_labels), ints(n_labels)
        self.term, self.ceiling = floats(n_labels), floats(n_labels)
        self.start = self.position = self.settled = self.n_rows = 0
        self.first = self.last = 0  # the cuts to look at
        self.stop = self.next_block = 0  # the sums are good for going on up to `stop`
        self.weight = self.left_weight = self.left_sum = self.right_sum = self.ceiling_sum = self.scale = 0.0
        self.impurity = 0.0  # of both sides together, where `advance` stopped

    def open(self, start: int, end: int, first: int, last: int, weight: float) -> None:
        """`known` must hold the class weights of these rows."""
        self.start, self.n_rows, self.weight = start, end - start, weight
        self.first, self.last = first, last
        self.blocks.divide(start, end, last, weight)

    def rewind(self) -> None:
        self.position = self.stop = self.start
        self.next_block = 0
        if self.blocks.n_blocks == 0:
            self._enter(0, self.last)

    def advance(self, bar: float) -> bool:
        """Stop at the next change of number where the impurity is under `bar`. False if there is none."""
        while not self._advance_to(self.stop, bar):
            block = self.next_block
            while block < self.blocks.n_blocks and (
                self.blocks.bound[block] >= bar or self.blocks.edge[block + 1] < self.first
            ):
                block += 1
            if block == self.blocks.n_blocks:
                return False
            self.next_block, end = block + 1, self.blocks.edge[block + 1]
            if self.blocks.is_one_run(block):
                self.position = self.stop = end
                self.left_weight, self.impurity = self.blocks.left_weight[block + 1], self.blocks.bound[block]
                return True
            self._enter(block, end)
        return True

    def _enter(self, block: int, end: int) -> None:
        """Set the sums to what they are at the block's start."""
        self.position = self.settled = self.blocks.edge[block]
        self.stop, self.left_weight = end, self.blocks.left_weight[block]
        self.left_sum = self.right_sum = self.ceiling_sum = 0.0
        self.scale = max(self.n_rows, codes.FEWEST_LOGS) / self.census.weight
        for place in range(self.census.n_classes):
            label, total = self.census.labels[place], self.known[place]
            left = self.blocks.left[block * self.census.n_classes + place] if block else 0.0
            self.total[label], self.left[label] = total, left
            if self.measure.kind != codes.ENTROPY:
                self.left_sum = self.measure.with_class(self.left_sum, left)
                self.right_sum = self.measure.with_class(self.right_sum, total - left)
            elif self.census.is_counted:
                n_left, n_total = int(left), int(total)
                self.left_count[label], self.total_count[label] = n_left, n_total
                self.right_sum += self.n_log_n[n_left] + self.n_log_n[n_total - n_left]
            else:
                self.term[label] = self.ceiling[label] = 0.0
                self._settle_class(label)
                self.ceiling[label] = self._above(left * self.scale) + self._above(
                    (total - left) * self.scale
                )
                self.ceiling_sum += self.ceiling[label]
        self._advance_to(self.first - 1, NEVER)

    def _advance_to(self, end: int, bar: float) -> bool:
        if self.position >= end:
            return False
        if self.measure.kind == codes.GINI:
            return self._advance_gini(end, bar)
        if self.measure.kind == codes.ERROR:
            return self._advance_error(end, bar)
        if self.census.is_counted:
            return self._advance_counts(end, bar)
        while self._advance_weights(end, bar):
            self._settle()
            if self.impurity < bar:
                return True
        return False

    def _ends_run(self, position: int) -> bool:
        return (self.lists.entries[position - 1] ^ self.lists.entries[position]) >> codes.RANK_SHIFT != 0

    def _advance_counts(self, end: int, bar: float) -> bool:
        """Entropy where every row weighs 1, so that all logarithms come from the table."""
        gathered = self.right_sum  # of both sides
        n_left, n_rows = self.position - self.start, self.n_rows
        for i in range(self.position, end):
            label = self.lists.entries[i] >> codes.LABEL_SHIFT & codes.LABEL_MASK
            moved = self.left_count[label]
            self.left_count[label] = moved + 1
            gathered += self.rise[moved + 1] - self.rise[self.total_count[label] - moved]
            n_left += 1
            impurity = self.n_log_n[n_left] + self.n_log_n[n_rows - n_left] - gathered
            if impurity < bar and self._ends_run(i + 1):
                self.position, self.right_sum = i + 1, gathered
                self.left_weight, self.impurity = n_left, impurity
                return True
        self.position, self.right_sum = end, gathered
        return False

    def _advance_weights(self, end: int, bar: float) -> bool:
        """Stops wherever the entropy might be under the bar, going by the table's neighbouring counts.

        Entropy scales with the weights, and scaled up they lie closer to whole numbers.
        """
        first_row, scale = self.census.start, self.scale
        left_weight, ceiling_sum, whole = self.left_weight, self.ceiling_sum, self.weight * scale
        scaled_bar = bar * scale + 1e-6
        position = self.position
        found = False
        while position < end and not found:
            entry = self.lists.entries[position]
            label = entry >> codes.LABEL_SHIFT & codes.LABEL_MASK
            weight = self.census.stack.weights[first_row + (entry & codes.ROW_MASK)]
            left = self.left[label] + weight
            self.left[label] = left
            left_weight += weight
            ceiling = self._above(left * scale) + self._above((self.total[label] - left) * scale)
            ceiling_sum += ceiling - self.ceiling[label]
            self.ceiling[label] = ceiling
            floor = self._below(left_weight * scale) + self._below(whole - left_weight * scale)
            position += 1
            found = floor - ceiling_sum < scaled_bar and self._ends_run(position)
        self.position, self.left_weight, self.ceiling_sum = position, left_weight, ceiling_sum
        return found

    def _above(self, weight: float) -> float:
        """At least n·log n, as the curve is convex: the chord over this unit."""
        count = int(weight)
        return self.n_log_n[count] + (weight - count) * self.rise[count + 1]

    def _below(self, weight: float) -> float:
        """At most n·log n: the chord over the unit before, extended."""
        count = int(weight)
        return self.n_log_n[count] + (weight - count) * self.rise[count]

    def _settle(self) -> None:
        """The exact entropy. Takes logarithms only for the classes that moved since the last time."""
        if self.position - self.settled < self.census.n_classes:
            for i in range(self.settled, self.position):
                self._settle_class(self.lists.entries[i] >> codes.LABEL_SHIFT & codes.LABEL_MASK)
        else:
            for place in range(self.census.n_classes):
                self._settle_class(self.census.labels[place])
        self.settled = self.position
        sides = self.measure.n_log_n(self.left_weight) + self.measure.n_log_n(self.weight - self.left_weight)
        self.impurity = sides - self.right_sum

    def _settle_class(self, label: int) -> None:
        left = self.left[label]
        term = self.measure.n_log_n(left) + self.measure.n_log_n(self.total[label] - left)
        self.right_sum += term - self.term[label]
        self.term[label] = term

    def _advance_gini(self, end: int, bar: float) -> bool:
        first_row, whole, purity_bar = self.census.start, self.weight, self.weight - bar
        left_weight, left_sum, right_sum = self.left_weight, self.left_sum, self.right_sum
        position = self.position
        found = False
        while position < end and not found:
            entry = self.lists.entries[position]
            label = entry >> codes.LABEL_SHIFT & codes.LABEL_MASK
            weight = self.census.stack.weights[first_row + (entry & codes.ROW_MASK)]
            left = self.left[label]
            self.left[label] = left + weight
            left_sum += weight * (2 * left + weight)
            right_sum -= weight * (2 * (self.total[label] - left) - weight)
            left_weight += weight
            right_weight = whole - left_weight
            position += 1
            # The Gini formula, multiplied out so that most steps need no division.
            if left_sum * right_weight + right_sum * left_weight >= purity_bar * left_weight * right_weight:
                found = self._ends_run(position) and self._is_under(bar, left_weight, left_sum, right_sum)
        self.position, self.left_weight = position, left_weight
        self.left_sum, self.right_sum = left_sum, right_sum
        return found

    def _advance_error(self, end: int, bar: float) -> bool:
        while self.position < end:
            entry = self.lists.entries[self.position]
            label = entry >> codes.LABEL_SHIFT & codes.LABEL_MASK
            weight = self.census.stack.weights[self.census.start + (entry & codes.ROW_MASK)]
            was_largest = self.total[label] - self.left[label] >= self.right_sum
            self.left[label] += weight
            self.left_weight += weight
            self.left_sum = max(self.left_sum, self.left[label])
            if was_largest:
                self.right_sum = 0.0
                for place in range(self.census.n_classes):
                    other = self.census.labels[place]
                    self.right_sum = max(self.right_sum, self.total[other] - self.left[other])
            self.position += 1
            if self.weight - self.left_sum - self.right_sum < bar and self._ends_run(self.position):
                self._is_under(bar, self.left_weight, self.left_sum, self.right_sum)
                return True
        return False

    def _is_under(self, bar: float, left_weight: float, left_sum: float, right_sum: float) -> bool:
        left = self.measure.finish(left_weight, left_sum)
        self.impurity = left + self.measure.finish(self.weight - left_weight, right_sum)
        return self.impurity < bar
