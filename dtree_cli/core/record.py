"""The learner's own record of what it weighed, for `explain` and `predict --why`."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from dtree_cli.core.conditions import Condition
from dtree_cli.core.dataset import Floats, Ints
from dtree_cli.core.schema import Attribute
from dtree_cli.kernels import codes


class Mix(NamedTuple):
    """Some rows' class weights and how impure they are."""

    weight: float
    classes: dict[int, float]  # by label; absent classes are left out
    entropy: float
    gini: float
    error: float  # the share that is not of the majority class


class Standing(Enum):
    """Whether a candidate could win, or why not."""

    COMPETES = codes.COMPETES
    ONE_BRANCH = codes.ONE_BRANCH  # the rows all have one value, or none
    TOO_FEW_ROWS = codes.SMALL_BRANCHES  # no test leaves `min_leaf` (or J48's least) in two branches
    NO_GAIN = codes.GAINS_NOTHING  # a numeric test without gain under J48's rules, or after the MDL cost
    BELOW_AVERAGE = codes.BELOW_AVERAGE  # the average-gain filter


class Alternative(NamedTuple):
    """One of the two-way tests that were tried on an attribute."""

    conditions: tuple[Condition, Condition]  # a threshold here is always the midpoint
    impurity: float  # by the criterion, weighted over the branches
    gain: float  # the drop in that impurity, times the known share
    gain_ratio: float | None  # only where the ratio picks among them (--branches value)
    is_best: bool
    is_tied: bool  # with the best, which came first
    sides: tuple[dict[int, float], dict[int, float]] | None  # class weights, if the node is small


class Detail(NamedTuple):
    """What a candidate's arithmetic starts from."""

    branches: list[tuple[Condition, Mix]]  # of the rows whose value is known or filled in
    known: Mix
    set_aside: dict[int, float]  # the class weights of the other rows
    filled_with: str | None  # under the `common` and `common-at-node` strategies, if a row had a gap
    neighbours: tuple[float, float] | None  # the numbers on either side of a threshold
    alternatives: list[Alternative]  # empty unless asked for


class Candidate(NamedTuple):
    """An attribute's best test at one node. With no test, the gains are 0."""

    attribute: Attribute
    standing: Standing
    has_test: bool  # a test with a branch for each value has its figures even if it is not allowed
    known_share: float  # below 1 only where gaps are set aside
    missing_weight: float  # of the rows with a gap, whatever the strategy does with them

    # Weighted over the branches.
    entropy: float
    gini_index: float
    error: float

    drop_on_known: float  # in the criterion's impurity
    information_gain: float  # in bits, times the known share, before the MDL cost
    mdl_cost: float  # log2(n_cuts) / the node's weight, or 0
    gain: float  # information_gain - mdl_cost
    split_info: float
    gain_ratio: float  # gain / split_info
    score: float  # what the attributes are compared by: gain, gain ratio, or the drop in Gini or error

    first_branch: Condition | None  # of a two-way test; a threshold is as the tree holds it
    midpoint: float | None
    n_cuts: int  # thresholds that were allowed
    smallest_side: float  # the weight that each side of a threshold needed
    is_many_valued: bool  # J48 leaves its gain out of the average
    detail: Detail | None  # for the best candidate, and for all if alternatives were asked for

    @property
    def threshold(self) -> float | None:
        return None if self.midpoint is None or self.first_branch is None else self.first_branch.threshold


class Reason(Enum):
    """Why a node has its test, or has none."""

    BEST_SCORE = codes.BEST_SCORE
    FORCED_ROOT = codes.FORCED_ROOT
    ZERO_GAIN_SPLIT = codes.ZERO_GAIN_SPLIT
    EMPTY = codes.EMPTY
    PURE = codes.PURE
    TOO_FEW_ROWS = codes.TOO_FEW_ROWS  # under `min_split`, or twice `min_leaf`
    MAX_DEPTH = codes.MAX_DEPTH
    IDENTICAL_ROWS = codes.IDENTICAL_ROWS  # no attribute tells the rows apart
    NO_VALID_TEST = codes.NO_VALID_TEST
    NO_GAIN = codes.NO_GAIN
    BELOW_MIN_GAIN = codes.BELOW_MIN_GAIN
    CHI_SQUARE = codes.CHI_SQUARE
    PRE_PRUNED = codes.PRE_PRUNED
    COLLAPSED = codes.COLLAPSED
    PRUNED = codes.PRUNED


@dataclass(frozen=True)
class Decision:
    """What happened at one node of the final tree."""

    node: int
    path: list[Condition]
    raised_from: list[Condition] | None  # where it was grown, if raising moved it; the figures are from there
    rows: Ints  # of the dataset, from 0
    row_weights: Floats
    mix: Mix
    candidates: list[Candidate]  # empty where no search was made: a pure node, say
    average_gain: float | None
    best: Candidate | None  # the search's winner, even if a later step made the node a leaf
    tied: list[Candidate]  # the others whose score equals the winner's
    reason: Reason
    tied_classes: list[int]  # the labels that share the majority, if there are several
    cut_by: PruningStep | None  # the step that made it a leaf

    @property
    def chosen(self) -> Candidate | None:
        """The candidate whose test the tree holds here."""
        splits = self.reason in (Reason.BEST_SCORE, Reason.FORCED_ROOT, Reason.ZERO_GAIN_SPLIT)
        return self.best if splits else None


class PruningStep(NamedTuple):
    """One decision of a pass. `node` is a node of `Fit.grown`.

    | stage     | figures                                                                          |
    | chi2      | statistic, degrees_of_freedom, p_value, level                                    |
    | pre-prune | if_leaf, if_split (validation weight right in the whole tree), validation_weight |
    | collapse  | leaf_errors, subtree_errors                                                      |
    | ebp       | rows, errors, as_leaf, as_tree, as_branch (absent without raising)               |
    | rep       | if_kept, if_leaf (validation weight right in the whole tree), validation_weight  |
    | pep       | rows, leaves, subtree_corrected_errors, standard_error, leaf_corrected_errors    |
    """

    stage: str
    node: int
    figures: dict[str, float]
    outcome: str  # kept, cut or raised


class Link(NamedTuple):
    """A subtree's risk, and what it saves of that for each leaf that it adds."""

    as_leaf: float
    as_tree: float
    leaves: int

    @property
    def strength(self) -> float:
        return (self.as_leaf - self.as_tree) / (self.leaves - 1)


class AlphaStep(NamedTuple):
    """One tree of the cost-complexity sequence. Nodes are those of `Fit.grown`."""

    alpha: float
    cut: list[int]
    leaves: int
    risk: float
    links: dict[int, Link]  # of the inner nodes that remain; left empty for a large tree
    held_out_error: float | None  # by cross-validation or on the validation rows, if they chose alpha
    is_chosen: bool


class Visit(NamedTuple):
    """A node that a row reached, in depth-first order."""

    node: int
    share: float  # of the row: below 1 once it has been divided
    is_blended: bool  # the value was missing or had no branch, so the row went down every branch
