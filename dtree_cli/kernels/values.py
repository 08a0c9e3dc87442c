"""The test for a nominal attribute."""

import math

from dtree_cli.kernels import codes
from dtree_cli.kernels.candidates import Candidates
from dtree_cli.kernels.groups import Groups
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.tally import Tally


class Values:
    def __init__(self, matrix: Matrix, candidates: Candidates) -> None:
        self.matrix, self.candidates = matrix, candidates
        self.rules, self.measure, self.census = candidates.rules, candidates.measure, candidates.census
        self.tally = Tally(matrix, self.census, self.measure)
        self.groups = Groups(self.tally, candidates)
        self.n_slots = 0  # without the gaps' slot, unless a gap is a value
        self.known = self.before = 0.0

    def search(self, attribute: int, to_beat: float) -> int:
        """A two-way test that cannot gain `to_beat` is not looked for."""
        is_multiway = self.rules.nominal_test == codes.EACH_VALUE
        self._open(attribute, not is_multiway or self.rules.ties == codes.LAST_BIT)
        enough = max(self.rules.min_leaf - self.rules.negligible, 0.0)
        remaining = logs = 0.0
        n_branches = n_large = 0
        for slot in range(self.n_slots):
            n_branches += self.tally.table[self.tally.weights + slot] > 0
            n_large += self.tally.table[self.tally.weights + slot] > enough
            logs += self.tally.table[self.tally.logs + slot]
            remaining += self.tally.table[self.tally.impurities + slot]
        if n_branches < 2 or (is_multiway and n_large < 2):
            self.candidates.rule_out(attribute, codes.ONE_BRANCH if n_branches < 2 else codes.SMALL_BRANCHES)
            # With no minimum, J48 takes an empty branch for a large one, and averages in a gain of 0.
            if self.rules.like_j48 and enough == 0 and self.matrix.n_values[attribute] > 1:
                self.candidates.is_averaged[attribute] = True
            return 0
        gain = self.measure.gain(self.before - remaining, self.known, self.census.weight)
        if is_multiway:
            split_info = self.measure.split_info(logs, self.known, self.census.weight)
            self.candidates.enter(attribute, gain, 0.0, split_info)
            if self.rules.ties == codes.LAST_BIT and self.known == self.census.weight:
                self.candidates.score[attribute] = self._gain_as_weka_id3()
        elif gain < to_beat:  # merging branches never gains
            self.candidates.rule_out(attribute, codes.GAINS_NOTHING)
        else:
            self._find_known_classes()
            self.groups.search(attribute, self.n_slots, self.known, self.before)
        return 0

    def write_test(self, attribute: int, nodes: Nodes, node: int) -> int:
        """Returns the number of branches."""
        nodes.test[node] = self.rules.nominal_test
        nodes.start_routes(node)
        if self.rules.nominal_test == codes.EACH_VALUE:
            self._open(attribute, True)
            for slot in range(self.n_slots):
                if self.tally.table[self.tally.weights + slot] > 0:
                    nodes.add_route(node, self.tally.value(slot), nodes.n_routes[node])
            return nodes.n_routes[node]
        self.search(attribute, -1.0)
        for member in range(self.groups.n_members):
            branch = self.groups.branch(member)
            if branch == 0 or self.rules.nominal_test == codes.SUBSET:
                nodes.add_route(node, self.tally.value(self.groups.slots[member]), branch)
        return 2

    def _open(self, attribute: int, in_order: bool) -> int:
        self.tally.open(attribute, in_order or self.rules.missing == codes.COMMON_AT_NODE)
        gap_slot = self.n_slots = self.tally.n_slots - 1
        self.known, self.before = self.census.weight, self.candidates.impurity
        self.candidates.gap_code[attribute] = codes.NONE
        if self.rules.missing == codes.OWN_VALUE:
            self.candidates.gap_code[attribute] = self.matrix.n_values[attribute]
            self.n_slots += 1
        elif self.rules.missing == codes.COMMON_AT_NODE and gap_slot > 0:
            common = self._most_common_slot()
            self.candidates.gap_code[attribute] = self.tally.value(common)
            if self.tally.table[self.tally.weights + gap_slot] > 0:
                self.tally.merge(gap_slot, common)
        elif self.tally.table[self.tally.weights + gap_slot] > 0:
            self.known = 0.0
            for slot in range(self.n_slots):
                self.known += self.tally.table[self.tally.weights + slot]
            self._find_known_classes()
            self.before = self.measure.impurity(self.groups.both, 0, self.census.n_classes)
        return 0

    def _most_common_slot(self) -> int:
        common, weights = 0, self.tally.weights
        for slot in range(self.n_slots):
            if self.tally.table[weights + slot] - self.tally.table[weights + common] > self.rules.negligible:
                common = slot
        return common

    def _find_known_classes(self) -> None:
        for place in range(self.census.n_classes):
            weight = self.census.weights[place]
            if self.n_slots < self.tally.n_slots:
                weight -= self.tally.table[self.tally.first + place * self.tally.stride + self.n_slots]
            self.groups.both[place] = max(weight, 0.0)

    def _gain_as_weka_id3(self) -> float:
        """The same gain, rounded step for step as Weka's Id3 rounds it: its last bit settles ties there."""
        logs = 0.0
        for place in range(self.census.n_classes):
            logs -= self.census.weights[place] * _weka_log2(self.census.weights[place])
        gain = logs / self.known + _weka_log2(self.known)
        for slot in range(self.n_slots):
            weight = self.tally.table[self.tally.weights + slot]
            if weight > 0:
                logs = 0.0
                for place in range(self.census.n_classes):
                    cell = self.tally.table[self.tally.first + place * self.tally.stride + slot]
                    logs -= cell * _weka_log2(cell)
                gain -= weight / self.known * (logs / weight + _weka_log2(weight))
        return gain


def _weka_log2(weight: float) -> float:
    return math.log(weight) / math.log(2) if weight > 0 else 0.0
