"""What one fit grows on, and by which rules: `Settings` turned into the kernels' terms."""

from array import array
from dataclasses import dataclass

from dtree_cli.core.coding import with_gaps_filled
from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.folds import JavaRandom, by_class, shuffled, split_fold, stratified
from dtree_cli.core.schema import Schema, index_of
from dtree_cli.core.settings import Settings
from dtree_cli.errors import DataError
from dtree_cli.kernels import codes, gaps, selection
from dtree_cli.kernels.impurity import Logs
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.rules import Rules

IMPURITIES = {"gain": codes.ENTROPY, "ratio": codes.ENTROPY, "gini": codes.GINI, "error": codes.ERROR}
_NOMINAL_TESTS = {"all": codes.EACH_VALUE, "value": codes.ONE_VALUE, "subset": codes.SUBSET}
_GAP_RULES = {"common": codes.COMMON, "common-at-node": codes.COMMON_AT_NODE, "value": codes.OWN_VALUE}
_TIES = {"first": codes.FIRST, "last": codes.LAST, "weka-id3": codes.LAST_BIT}
_VOTE_TIES = {"first": codes.FIRST, "last": codes.LAST, "parent": codes.PARENT}

J48_TOLERANCE = 1e-6
# J48 admits a test slightly under the average gain; a strict comparison grows other trees.
J48_AVERAGE_SLACK = 1e-3
# J48 leaves an attribute out of the average gain if its values number this share of the rows.
J48_MANY_VALUES = 0.3
TOLERANCE = 1e-9
SMALLEST_MEAN_WEIGHT = 1e-60  # so that products of weights do not round to zero


@dataclass(frozen=True)
class Plan:
    data: Dataset
    settings: Settings
    matrix: Matrix  # with gaps filled in, where the settings ask for that
    logs: Logs
    rules: Rules
    rows: Ints  # to grow on
    held_out: Ints | None
    threads: int


def make_plan(
    data: Dataset, matrix: Matrix, logs: Logs, settings: Settings, given: Ints, holds_out: bool, threads: int
) -> Plan:
    rows: Ints = memoryview(selection.teaching_rows(given, data.labels, data.weights, settings.weka_rules))
    if settings.missing == "drop" and len(rows):
        rows = memoryview(gaps.complete_rows(matrix, rows))
        if not len(rows):
            raise DataError(
                "Every row has a gap, so --missing drop leaves none.", "Use --missing fractional."
            )
    held_out = None
    if holds_out:
        rows, held_out = _hold_out(rows, data.labels, settings)
    rules = _rules(settings, data.schema)
    rules.has_gaps = any(matrix.has_gaps) and settings.missing != "drop"
    rules.shares_rows = rules.has_gaps or settings.branches == "subset"
    if settings.weka_rules:
        rules.many_values = _many_values(data.schema, len(given))
    elif len(rows):
        mean_weight = selection.total_weight(rows, data.weights) / len(rows)
        if mean_weight < SMALLEST_MEAN_WEIGHT:
            raise DataError(
                f"The row weights average under {SMALLEST_MEAN_WEIGHT:g}, too little to calculate with.",
                "Multiply them all by one number.",
            )
        rules.negligible *= min(1.0, mean_weight)
    # As in J48, rows that are held out or have no class lend their numbers too. Another fold's rows do not.
    if rules.moves_thresholds and len(given) < data.n_rows:
        rules.level_occurs = gaps.occurring_levels(matrix, given)
    if settings.missing == "common":
        common = (gaps.common_code(matrix, i, rows, rules.negligible) for i in range(matrix.n_attributes))
        rules.common_codes = array("i", common)
    if rules.has_gaps and settings.missing in ("common", "common-in-class"):
        groups = [rows] if settings.missing == "common" else by_class(rows, data.labels)
        matrix = with_gaps_filled(matrix, groups, rules.negligible)
    rules.most_nodes = 10_000_000 + 5 * len(rows)
    rules.most_rows = 20 * len(rows) + 250_000_000 // (matrix.n_numeric + 2)
    return Plan(data, settings, matrix, logs, rules, rows, held_out, threads)


def vote_tie_of(settings: Settings, schema: Schema) -> int:
    if settings.vote_tie in _VOTE_TIES:
        return _VOTE_TIES[settings.vote_tie]
    return index_of(settings.vote_tie, schema.classes, "class")


def _hold_out(rows: Ints, labels: Ints, settings: Settings) -> tuple[Ints, Ints]:
    """The last of some stratified folds. Without a shuffle before, this is J48's -R."""
    if len(rows) < settings.holdout:
        raise DataError(
            f"One row in {settings.holdout} is to be held out, but there are only {len(rows)}.",
            "Give validation rows with --validation FILE, or lower --holdout.",
        )
    random = JavaRandom(settings.seed)
    folds = stratified(shuffled(rows, random) if settings.holdout_shuffle else rows, labels, settings.holdout)
    growing, held_out = split_fold(folds, settings.holdout, settings.holdout - 1)
    return shuffled(growing, random), held_out


def _rules(settings: Settings, schema: Schema) -> Rules:
    rules = Rules()
    rules.impurity = IMPURITIES[settings.criterion]
    rules.uses_ratio = settings.criterion == "ratio"
    rules.needs_average_gain = settings.average_gain
    rules.charges_cuts = settings.mdl
    rules.nominal_test = _NOMINAL_TESTS[settings.branches]
    rules.missing = _GAP_RULES.get(settings.missing, codes.FRACTIONAL)
    rules.min_leaf, rules.min_split, rules.min_gain = settings.min_leaf, settings.min_split, settings.min_gain
    rules.max_depth = codes.NONE if settings.max_depth is None else min(settings.max_depth, 2**31 - 1)
    rules.splits_at_zero_gain = settings.zero_gain == "split"
    rules.root = codes.NONE if settings.root is None else schema.attribute_index(settings.root)
    rules.ties = _TIES[settings.ties]
    rules.moves_thresholds = settings.threshold == "value"
    rules.like_j48 = settings.weka_rules
    rules.negligible = J48_TOLERANCE if settings.weka_rules else TOLERANCE
    rules.tie = J48_TOLERANCE if settings.weka_rules or settings.ties == "weka-id3" else TOLERANCE
    rules.average_slack = J48_AVERAGE_SLACK if settings.weka_rules else TOLERANCE
    return rules


def _many_values(schema: Schema, n_rows: int) -> float:
    """If every attribute has many values, none is treated so."""
    many = J48_MANY_VALUES * n_rows
    all_have = all(each.is_nominal and many - len(each.values) <= J48_TOLERANCE for each in schema.attributes)
    return 0.0 if all_have else many
