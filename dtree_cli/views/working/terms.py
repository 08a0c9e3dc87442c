"""The names of criteria, standings and reasons, for people and programs alike."""

from typing import NamedTuple

from dtree_cli.core.record import Candidate, Decision, Mix, Reason, Standing
from dtree_cli.core.settings import Settings


class Terms(NamedTuple):
    impurity: str  # of some rows
    after: str  # that, weighted over a test's branches
    drop: str  # from the one to the other
    score: str  # what the tests are compared by
    best: str
    field: str  # of the impurity, in a `Mix`

    def of(self, mix: Mix) -> float:
        return float(getattr(mix, self.field))

    def left_by(self, candidate: Candidate) -> float:
        return float(getattr(candidate, "gini_index" if self.field == "gini" else self.field))


TERMS = {
    "gain": Terms("Entropy", "Entropy after", "Gain", "gain", "highest gain", "entropy"),
    "ratio": Terms("Entropy", "Entropy after", "Gain", "gain ratio", "highest gain ratio", "entropy"),
    "gini": Terms("Gini", "Gini index", "Gini drop", "Gini drop", "largest Gini drop", "gini"),
    "error": Terms("Error", "Error after", "Error drop", "error drop", "largest error drop", "error"),
}

STANDINGS = {
    Standing.COMPETES: "competes",
    Standing.ONE_BRANCH: "one value",
    Standing.TOO_FEW_ROWS: "too few rows",
    Standing.NO_GAIN: "no gain",
    Standing.BELOW_AVERAGE: "below average",
}

_REASONS = {
    Reason.FORCED_ROOT: "forced root",
    Reason.ZERO_GAIN_SPLIT: "split at zero gain",
    Reason.EMPTY: "no rows",
    Reason.PURE: "one class",
    Reason.TOO_FEW_ROWS: "too few rows",
    Reason.MAX_DEPTH: "maximum depth",
    Reason.IDENTICAL_ROWS: "identical rows",
    Reason.NO_VALID_TEST: "no valid test",
    Reason.NO_GAIN: "no gain",
    Reason.BELOW_MIN_GAIN: "below minimum gain",
    Reason.CHI_SQUARE: "chi-square test",
    Reason.PRE_PRUNED: "pre-pruned",
    Reason.COLLAPSED: "collapsed",
    Reason.PRUNED: "pruned",
}


def reason_name(decision: Decision, settings: Settings) -> str:
    if decision.reason != Reason.BEST_SCORE:
        return _REASONS[decision.reason]
    # Where gaps are set aside, each index is of other rows, and only the drops compare.
    if settings.criterion == "gini" and all(each.known_share == 1 for each in decision.candidates):
        return "lowest Gini index"
    return TERMS[settings.criterion].best
