"""The best threshold for a numeric attribute."""

import math

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import floats
from dtree_cli.kernels.candidates import Candidates
from dtree_cli.kernels.impurity import Logs, Measure
from dtree_cli.kernels.lists import Lists
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.neighbours import Neighbours
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.sweep import Sweep

# J48 wants a tenth of the rows of an average class on each side of a cut, but never more than 25.
SIDE_SHARE = 0.1
LARGEST_SMALL_SIDE = 25.0
ENDLESS = 1e150


class Thresholds:
    """A position in a sorted list stands for the cut just before that entry."""

    def __init__(self, matrix: Matrix, lists: Lists, candidates: Candidates, logs: Logs) -> None:
        self.matrix, self.lists, self.candidates = matrix, lists, candidates
        self.rules, self.census = candidates.rules, candidates.census
        self.measure = Measure(self.rules.impurity, self.rules.negligible, logs)  # not shared by threads
        self.sweep = Sweep(lists, self.census, self.measure, logs)
        self.neighbours = Neighbours(matrix, lists)
        self.gap_classes = floats(matrix.n_classes)
        self.attribute = 0
        self.start = self.end = 0  # of the rows whose number is known
        self.first = self.last = 0  # the cuts that leave enough on both sides
        self.known = self.before = self.covered = 0.0
        self.best = 0
        self.best_gain = self.best_left = 0.0

    def search(self, attribute: int, to_beat: float, is_thorough: bool) -> None:
        """Unless it is thorough, the search gives up on cuts that gain nothing or less than `to_beat`."""
        self._open(attribute)
        self.candidates.n_cuts[attribute] = 0
        if self.start == self.end or self._rank(self.start) == self._rank(self.end - 1):
            self.candidates.rule_out(attribute, codes.ONE_BRANCH)
            return
        self._find_range()
        if not self.neighbours.has_cut(self.first, self.last):
            self.candidates.rule_out(attribute, codes.SMALL_BRANCHES)
            return
        self.sweep.open(self.start, self.end, self.first, self.last, self.known)
        if is_thorough or not self._find_best(self._floor(to_beat)):
            self._find_best(-1.0)
        self._enter(is_thorough)

    def _open(self, attribute: int) -> None:
        """Find the rows to sweep, their class weights, and the impurity that a cut is to lower."""
        self.attribute = attribute
        self.neighbours.open(attribute, self.rules.like_j48)
        self.start = self.matrix.place[attribute] * self.lists.capacity + self.census.start
        all_end = self.end = self.start + self.census.end - self.census.start
        if self.matrix.has_gaps[attribute]:
            while self.end > self.start and self._rank(self.end - 1) == self.matrix.n_values[attribute]:
                self.end -= 1
        self.candidates.gap_code[attribute] = codes.NONE
        if self.rules.missing == codes.COMMON_AT_NODE and self.end > self.start:
            self._fill_with_median(all_end)
            all_end = self.end
        for place in range(self.census.n_classes):
            self.sweep.known[place] = self.census.weights[place]
        self.known = self.covered = self.census.weight
        self.before = self.candidates.impurity
        if self.end < all_end:
            self._set_gaps_aside(all_end)

    def _set_gaps_aside(self, all_end: int) -> None:
        n_classes = self.census.n_classes
        for place in range(n_classes):
            self.gap_classes[place] = 0.0
        for i in range(self.end, all_end):
            label = self.lists.entries[i] >> codes.LABEL_SHIFT & codes.LABEL_MASK
            self.gap_classes[self.census.place[label]] += self._weight(i)
        self.known = 0.0
        for place in range(n_classes):
            weight = max(self.census.weights[place] - self.gap_classes[place], 0.0)
            self.sweep.known[place] = weight
            self.known += weight
        if self.rules.missing == codes.OWN_VALUE:
            self.candidates.gap_code[self.attribute] = self.matrix.n_values[self.attribute]
            self.before -= self.measure.impurity(self.gap_classes, 0, n_classes)
        else:
            self.before = self.measure.impurity(self.sweep.known, 0, n_classes)
            self.covered = self.known

    def _fill_with_median(self, all_end: int) -> None:
        """Go on with a copy of the list, in which the gaps stand at the median."""
        half = self.census.weight
        for i in range(self.end, all_end):
            half -= self._weight(i)
        half = half / 2 - self.rules.negligible
        middle = self.start
        while middle < self.end - 1 and half > self._weight(middle):
            half -= self._weight(middle)
            middle += 1
        median = self._rank(middle)
        self.candidates.gap_code[self.attribute] = median
        n_gaps = all_end - self.end
        if n_gaps > 0:
            spare = self.lists.spare(self.census.start)
            gaps = spare + middle - self.start
            self.lists.copy_entries(self.lists, self.start, middle, spare)
            self.lists.copy_entries(self.lists, middle, self.end, gaps + n_gaps)
            lowering = self._rank(self.end) - median << codes.RANK_SHIFT
            for i in range(n_gaps):
                self.lists.entries[gaps + i] = self.lists.entries[self.end + i] - lowering
            self.start, self.end = spare, spare + all_end - self.start

    def _find_range(self) -> None:
        side = self.rules.min_leaf
        if self.rules.like_j48:
            share = SIDE_SHARE * self.known / self.matrix.n_classes
            if share - side >= self.rules.negligible:
                side = LARGEST_SMALL_SIDE if share - LARGEST_SMALL_SIDE > self.rules.negligible else share
        self.candidates.smallest_side[self.attribute] = side
        self.first, self.last = self.start + 1, self.end - 1
        # J48 counts rows here, whatever they weigh.
        if self.rules.like_j48 and 2 * side - (self.end - self.start) > self.rules.negligible:
            self.first = self.end
        lacking = side - self.rules.negligible - self._weight(self.start)
        while lacking >= 0 and self.first <= self.last:
            lacking -= self._weight(self.first)
            self.first += 1
        lacking = side - self.rules.negligible - self._weight(self.end - 1)
        while lacking >= 0 and self.first <= self.last:
            self.last -= 1
            lacking -= self._weight(self.last)

    def _floor(self, to_beat: float) -> float:
        """A gain that the best cut is known to exceed, or that it must exceed to matter."""
        floor = to_beat
        if self.rules.charges_cuts:
            n_cuts = self.neighbours.fewest_cuts(self.first, self.last)
            floor = max(to_beat, 0.0) + self._cost(n_cuts) if n_cuts > 1 else to_beat
        lowest = ENDLESS
        for block in range(1, self.sweep.blocks.n_blocks + 1):
            edge, impurity = self.sweep.blocks.edge[block], self.sweep.blocks.impurity[block]
            if impurity < lowest and edge >= self.first and self.neighbours.is_cut(edge):
                lowest = impurity
        return max(floor, (self.before - lowest) / self.census.weight - 3 * self.rules.tie)

    def _find_best(self, floor: float) -> bool:
        """Going up, a cut takes over when it gains clearly more than the best so far.

        Cuts up to `floor` are passed over. Returns False if one of them might have kept the lead.
        """
        weight, tie = self.census.weight, self.rules.tie
        self.best, self.best_gain = codes.NONE, 0.0 if self.rules.like_j48 else -1.0
        bar = self.before - floor * weight if floor > 0 else ENDLESS
        notes_every = n_seen = 0
        if self.candidates.most_tried > 0:
            n_cuts = self.neighbours.count_cuts(self.first, self.last)
            notes_every = 1 + (n_cuts - 1) // self.candidates.most_tried
        self.sweep.rewind()
        while self.sweep.advance(bar):
            if not self.neighbours.is_cut(self.sweep.position):
                continue
            gain = self.measure.gain(self.before - self.sweep.impurity, self.covered, weight)
            if floor > 0 and gain - floor < 1.001 * tie:
                return False
            if gain - self.best_gain > tie:
                self.best, self.best_gain, self.best_left = self.sweep.position, gain, self.sweep.left_weight
            if notes_every == 0:
                bar = self.before - (self.best_gain + 0.999 * tie) * weight
            elif n_seen % notes_every == 0:
                self._note(gain)
            n_seen += 1
        return True

    def _cost(self, n_cuts: int) -> float:
        """The MDL correction: the bits that it takes to name one of so many cuts, for each row."""
        return math.log2(n_cuts) / self.census.weight

    def _enter(self, is_thorough: bool) -> None:
        attribute, weight = self.attribute, self.census.weight
        cost = 0.0
        if is_thorough or (self.rules.charges_cuts and self.best != codes.NONE):
            n_cuts = self.candidates.n_cuts[attribute] = self.neighbours.count_cuts(self.first, self.last)
            cost = self._cost(n_cuts) if self.rules.charges_cuts else 0.0
        if self.best == codes.NONE:
            self.candidates.rule_out(attribute, codes.GAINS_NOTHING)
            return
        logs = self.measure.n_log_n(self.best_left) + self.measure.n_log_n(self.known - self.best_left)
        self.candidates.enter(
            attribute, self.best_gain, cost, self.measure.split_info(logs, self.known, weight)
        )
        self.candidates.lower[attribute] = self._rank(self.best - 1)
        self.candidates.upper[attribute] = self._rank(self.best)
        if (self.rules.like_j48 or cost > 0) and self.best_gain - cost < self.rules.tie:
            self.candidates.standing[attribute] = codes.GAINS_NOTHING
            self.candidates.is_averaged[attribute] = False

    def _rank(self, position: int) -> int:
        return self.lists.entries[position] >> codes.RANK_SHIFT

    def _weight(self, position: int) -> float:
        return self.census.stack.weights[self.census.start + (self.lists.entries[position] & codes.ROW_MASK)]

    def _note(self, gain: float) -> None:
        position = self.sweep.position
        middle = self.midpoint(self.attribute, self._rank(position - 1), self._rank(position))
        # Under OWN_VALUE the gaps' branch was taken out of `before`.
        remaining = self.sweep.impurity
        if self.covered != self.known:
            remaining += self.candidates.impurity - self.before
        self.candidates.tried.append((self.attribute, middle, (), remaining / self.covered, gain, gain))

    def midpoint(self, attribute: int, lower: int, upper: int) -> float:
        low, high = self.matrix.level(attribute, lower), self.matrix.level(attribute, upper)
        middle = (low + high) / 2 if abs(low) + abs(high) < ENDLESS else low / 2 + high / 2
        return middle if middle < high else low

    def write_test(self, attribute: int, nodes: Nodes, node: int) -> int:
        """Returns the number of branches."""
        cut, beyond = self.candidates.lower[attribute], self.candidates.upper[attribute]
        threshold = self.midpoint(attribute, cut, beyond)
        # Other nodes' rows may have numbers between the two.
        while beyond - cut > 1:
            middle = (cut + beyond) >> 1
            if self.matrix.level(attribute, middle) <= threshold:
                cut = middle
            else:
                beyond = middle
        if self.rules.moves_thresholds:
            if len(self.rules.level_occurs) > 0:
                while not self.rules.level_occurs[self.matrix.first_level[attribute] + cut]:
                    cut -= 1
            threshold = self.matrix.level(attribute, cut)
        nodes.test[node], nodes.cut[node], nodes.threshold[node] = codes.THRESHOLD, cut, threshold
        return 3 if self.candidates.gap_code[attribute] == self.matrix.n_values[attribute] else 2
