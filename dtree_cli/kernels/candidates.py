"""Each attribute's best test at the node that is being searched."""

from typing import Any

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import floats, ints, octets
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.impurity import Measure
from dtree_cli.kernels.rules import Rules


class Candidates:
    """The searches write here, the chooser reads, and `explain` shows these very numbers."""

    def __init__(self, n_attributes: int, rules: Rules, measure: Measure, census: Census) -> None:
        self.rules = rules
        self.measure = measure
        self.census = census
        self.impurity = 0.0  # of the node's rows

        self.standing = ints(n_attributes)
        self.has_test = octets(n_attributes)
        self.is_averaged = octets(n_attributes)
        self.raw_gain = floats(n_attributes)  # by the criterion's measure
        self.cost = floats(n_attributes)  # the MDL correction
        self.gain = floats(n_attributes)
        self.split_info = floats(n_attributes)
        self.score = floats(n_attributes)
        self.gap_code = ints(n_attributes)  # what a gap stands for, or NONE

        # Of a numeric attribute.
        self.lower = ints(n_attributes)  # the ranks on either side of the cut
        self.upper = ints(n_attributes)
        self.n_cuts = ints(n_attributes)
        self.smallest_side = floats(n_attributes)

        self.is_thorough = False  # whether to work out figures that cannot change the choice
        self.most_tried = 0  # two-way tests to note for each attribute
        # (attribute, midpoint, routes, impurity, gain, score)
        self.tried: list[tuple[int, float, Any, float, float, float]] = []

    def start_node(self) -> None:
        gathered = self.measure.gather(self.census.weights, 0, self.census.n_classes)
        self.impurity = self.measure.finish(self.census.weight, gathered)

    def rule_out(self, attribute: int, standing: int) -> None:
        self.standing[attribute] = standing
        self.has_test[attribute] = self.is_averaged[attribute] = False
        self.raw_gain[attribute] = self.cost[attribute] = self.gain[attribute] = 0.0
        self.split_info[attribute] = self.score[attribute] = 0.0

    def enter(self, attribute: int, raw_gain: float, cost: float, split_info: float) -> None:
        gain = raw_gain - cost
        self.standing[attribute] = codes.COMPETES
        self.has_test[attribute] = self.is_averaged[attribute] = True
        self.raw_gain[attribute], self.cost[attribute], self.gain[attribute] = raw_gain, cost, gain
        self.split_info[attribute] = split_info
        self.score[attribute] = self.score_of(gain, split_info)

    def score_of(self, gain: float, split_info: float) -> float:
        return self.measure.ratio(gain, split_info) if self.rules.uses_ratio else gain
