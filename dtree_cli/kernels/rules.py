"""The settings of one fit, as numbers."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Bytes, Ints, ints, octets


class Rules:
    """`core` overwrites what it needs to; these are the rules of plain ID3."""

    def __init__(self) -> None:
        self.impurity = codes.ENTROPY
        self.uses_ratio = False
        self.needs_average_gain = False
        self.charges_cuts = False  # the MDL correction
        self.nominal_test = codes.EACH_VALUE
        self.missing = codes.FRACTIONAL
        self.common_codes: Ints = ints(0)  # by attribute, under COMMON
        self.has_gaps = False  # a gap may divide a row, so that children need more room than their parent
        self.shares_rows = False  # a gap may, or in pruning a value that has no branch

        self.min_leaf = 0.0
        self.min_split = 0.0
        self.min_gain = 0.0
        self.max_depth = codes.NONE
        self.splits_at_zero_gain = False
        self.root = codes.NONE
        self.ties = codes.FIRST

        self.moves_thresholds = False  # down to a value in the data
        self.level_occurs: Bytes = octets(0)  # which values those are; empty if all

        self.like_j48 = False
        self.tie = 1e-9  # scores closer than this are equal
        self.negligible = 1e-9  # weights closer than this are equal
        self.average_slack = 1e-9
        self.many_values = 0.0  # an attribute with so many stays out of the average gain; 0 if none does

        # Past these sizes a kernel raises OverflowError, instead of using up the memory.
        self.most_nodes = 0
        self.most_rows = 0
