"""Choosing a node's test among the attributes' candidates."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.candidates import Candidates
from dtree_cli.kernels.impurity import Logs
from dtree_cli.kernels.lists import Lists
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.thresholds import Thresholds
from dtree_cli.kernels.values import Values


class Chooser:
    def __init__(self, matrix: Matrix, lists: Lists, candidates: Candidates, logs: Logs) -> None:
        self.matrix, self.candidates, self.rules = matrix, candidates, candidates.rules
        self.thresholds = Thresholds(matrix, lists, candidates, logs)
        self.values = Values(matrix, candidates)
        self.has_thresholds = False  # whether other threads have searched the next node's numbers
        self.best = codes.NONE
        self.average_gain = 0.0

    def choose(self, is_root: bool) -> int:
        """Search the node whose census was taken last. Sets `best`, and returns the reason."""
        is_forced = is_root and self.rules.root != codes.NONE
        self._search(is_forced)
        if self.rules.needs_average_gain:
            self._drop_those_below_average()
        if is_forced:
            self.best = self.rules.root if self.candidates.has_test[self.rules.root] else codes.NONE
            return codes.NO_VALID_TEST if self.best == codes.NONE else codes.FORCED_ROOT
        self.best = self._highest_score()
        if self.best == codes.NONE:
            return self._why_none_competes()
        score, gain = self.candidates.score[self.best], self.candidates.gain[self.best]
        if (score if self.rules.like_j48 else gain) <= self.rules.tie:
            return codes.ZERO_GAIN_SPLIT if self.rules.splits_at_zero_gain else codes.NO_GAIN
        return codes.BELOW_MIN_GAIN if self.rules.min_gain - score > self.rules.tie else codes.BEST_SCORE

    def write_test(self, attribute: int, nodes: Nodes, node: int) -> int:
        """Give a leaf this attribute's test, and empty children."""
        if self.matrix.is_numeric[attribute]:
            n_branches = self.thresholds.write_test(attribute, nodes, node)
        else:
            n_branches = self.values.write_test(attribute, nodes, node)
        first_child = nodes.add_leaves(n_branches)
        nodes.attribute[node], nodes.first_child[node], nodes.n_children[node] = (
            attribute,
            first_child,
            n_branches,
        )
        nodes.gap_code[node] = self.candidates.gap_code[attribute]
        if self.rules.missing == codes.COMMON:
            nodes.gap_code[node] = self.rules.common_codes[attribute]
        nodes.route_gaps(node)
        return 0

    def _search(self, is_forced: bool) -> int:
        self.candidates.start_node()
        self.values.tally.count_packed()
        is_thorough = is_forced or self.candidates.is_thorough
        may_skip = not (is_thorough or self.rules.uses_ratio)
        to_beat = -1.0
        for attribute in range(self.matrix.n_attributes):
            if not self.matrix.is_numeric[attribute]:
                self.values.search(attribute, to_beat)
            elif not self.has_thresholds:
                self.thresholds.search(attribute, to_beat, is_thorough)
            if may_skip and self.candidates.standing[attribute] == codes.COMPETES:
                to_beat = max(to_beat, self.candidates.gain[attribute] - 100 * self.rules.tie)
        self.has_thresholds = False
        return 0

    def _drop_those_below_average(self) -> None:
        total, n_averaged = 0.0, 0
        for attribute in range(self.matrix.n_attributes):
            if self.candidates.is_averaged[attribute] and not self.is_many_valued(attribute):
                total += self.candidates.gain[attribute]
                n_averaged += 1
        # With nothing to average, J48 lets no test pass.
        self.average_gain = total / n_averaged if n_averaged else -1.0
        for attribute in range(self.matrix.n_attributes):
            is_below = self.candidates.gain[attribute] < self.average_gain - self.rules.average_slack
            if self.candidates.standing[attribute] == codes.COMPETES and (is_below or n_averaged == 0):
                self.candidates.standing[attribute] = codes.BELOW_AVERAGE

    def is_many_valued(self, attribute: int) -> bool:
        if self.rules.many_values == 0 or self.matrix.is_numeric[attribute]:
            return False
        return self.rules.many_values - self.matrix.n_values[attribute] <= self.rules.tie

    def _highest_score(self) -> int:
        margin = self.rules.tie  # by which a later attribute must lead
        if self.rules.ties != codes.FIRST:
            margin = -self.rules.tie if self.rules.ties == codes.LAST else 0.0
        best, best_score = codes.NONE, -1.0
        for attribute in range(self.matrix.n_attributes):
            score = self.candidates.score[attribute]
            if self.candidates.standing[attribute] == codes.COMPETES and score - best_score > margin:
                best, best_score = attribute, score if score > self.rules.tie else 0.0
        return best

    def _why_none_competes(self) -> int:
        reason = codes.IDENTICAL_ROWS
        for attribute in range(self.matrix.n_attributes):
            if self.candidates.standing[attribute] == codes.GAINS_NOTHING:
                return codes.NO_GAIN
            if self.candidates.standing[attribute] != codes.ONE_BRANCH:
                reason = codes.NO_VALID_TEST
        return reason
