"""Numbers, weights and tables at the edges of what can be learnt from."""

import math
import random
import sys
from fractions import Fraction

import pytest
from core.comparing import BRANCHES, CRITERIA, MISSING, assert_same, check_against_reference, nested
from core.tables import fit, lines, random_table, typed

from dtree_cli.core.predict import accuracy
from dtree_cli.errors import DataError
from dtree_cli.files.model_json import load_model, save_model

LARGEST, SMALLEST = sys.float_info.max, math.ulp(0.0)
PRUNERS = ("none", "ebp", "rep", "pep", "ccp")

algos = pytest.mark.parametrize("algo", ["id3", "c45", "cart"])


def up(number):
    return math.nextafter(number, math.inf)


def reloaded(model):
    save_model(model, "model.json")
    return load_model("model.json").model


def scaled(table, factor):
    return table.with_rows(row._replace(weight=row.weight * factor) for row in table.rows)


@pytest.mark.parametrize("threshold", ["midpoint", "value"])
@pytest.mark.parametrize(
    ("low", "high"),
    [
        (1e308, LARGEST),
        (-LARGEST, -1e308),
        (-LARGEST, LARGEST),
        (-LARGEST, up(-LARGEST)),
        (0.0, SMALLEST),
        (-SMALLEST, -0.0),
        (-SMALLEST, SMALLEST),
        (SMALLEST, 2 * SMALLEST),
        (1.0, up(1.0)),
        (up(1.0), up(up(1.0))),
        (-1.0, up(-1.0)),
        (up(-1.0), up(up(-1.0))),
        (2.0**53, 2.0**53 + 2),
        (2.0**31 - 1, 2.0**31),
        (-999_999_999.0, 999_999_999.0),
        (-3.0, -2.0),
    ],
)
def test_a_threshold_parts_any_two_numbers(low, high, threshold):
    table = typed("YNNY", x=[high, low, low, high])
    model = reloaded(fit(table, threshold=threshold).model)
    middle = float((Fraction(low) + Fraction(high)) / 2)
    assert model.tree.threshold[0] == (middle if threshold == "midpoint" and middle < high else low)
    assert accuracy(model, table.dataset()) == 1


@algos
@pytest.mark.parametrize("others", [[1.0, 1.0], [0.5, 0.5], [0.5] * 250])
def test_minus_zero_is_zero(algo, others):
    table = typed("NNYY" + "Z" * len(others), x=[-0.0, -0.0, 0.0, 0.0, *others])
    tree = fit(
        table, algo, prune="none", min_leaf=1, threshold="value", mdl=False, weka_rules=False
    ).model.tree
    assert tree.n_leaves == 2
    assert str(tree.threshold[0]) == "0.0"


def test_j48_does_not_cut_between_numbers_that_are_close():
    assert lines(typed("NNNYYY", x=[1.0] * 3 + [1.000009] * 3), "c45") == [": N (6.0/3.0)"]
    assert lines(typed("NNNYYY", x=[1.0] * 3 + [1.000011] * 3), "c45") == [
        "x <= 1: N (3.0)",
        "x > 1: Y (3.0)",
    ]


@pytest.mark.parametrize("n_rows", [40, 320])
def test_only_the_order_of_numbers_matters(n_rows):
    """Neighbours one ulp apart, among numbers of every size and sign."""
    chance = random.Random(n_rows)
    numbers = {-LARGEST, LARGEST, 0.0, SMALLEST, -SMALLEST}
    while len(numbers) < n_rows:
        number = chance.uniform(-1, 1) * 10.0 ** chance.randint(-320, 308)
        numbers |= {number, up(number), up(up(number))}
    rising, ranks = sorted(numbers), chance.sample(range(len(numbers)), len(numbers))
    labels = "".join("NY"[rank // (n_rows // 20) % 2] for rank in ranks)
    table = typed(labels, x=[rising[rank] for rank in ranks])
    model, by_rank = (fit(each, threshold="value").model for each in (table, typed(labels, x=ranks)))
    assert model.tree.weight == by_rank.tree.weight
    for node in range(model.tree.n_nodes):
        if not model.tree.is_leaf(node):
            assert model.tree.threshold[node] == rising[int(by_rank.tree.threshold[node])]
    assert accuracy(reloaded(model), table.dataset()) == 1


@pytest.mark.parametrize("factor", [1e-55, 1e-30, 1e-9, 1e-3, 1e6, 1e12, 1e49])
@pytest.mark.parametrize("gaps", [0, 0.1])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_unit_of_the_weights_does_not_matter(criterion, gaps, factor):
    table = random_table(1, 40, ["real", 3, "count"], 3, gaps, "real", 0.3)
    model = reloaded(fit(scaled(table, factor), criterion=criterion).model)
    assert_same(nested(model), nested(fit(table, criterion=criterion).model), factor)


def test_weights_whose_products_would_round_to_zero_are_refused():
    table = random_table(1, 40, ["real", 3, "count"], 3, 0, "real", 0.3)
    with pytest.raises(DataError, match="too little"):
        fit(scaled(table, 1e-300), criterion="gini")


@pytest.mark.parametrize("factor", [1e-30, 1e12, 1e49])
@pytest.mark.parametrize("missing", ["common", "common-at-node"])
def test_the_unit_of_the_weights_does_not_change_the_common_value(missing, factor):
    table = random_table(2, 40, ["real", 3, "count"], 3, 0.2, "real", 0.3)
    model = fit(scaled(table, factor), missing=missing).model
    assert_same(nested(model), nested(fit(table, missing=missing).model), factor)


@algos
@pytest.mark.parametrize("prune", ["none", "ebp", "pep", "ccp"])
def test_one_row_is_a_leaf(algo, prune):
    assert lines(typed("Y", x=[1.5], z="a"), algo, prune=prune) == [": Y (1.0)"]


@pytest.mark.parametrize("options", [{"prune": "rep"}, {"pre_prune": True}])
def test_no_rows_can_be_held_out_of_two(options):
    with pytest.raises(DataError, match="only 2"):
        fit(typed("NY", x="ab"), **options)


@algos
@pytest.mark.parametrize("prune", PRUNERS)
def test_one_class_is_a_leaf(algo, prune):
    model = fit(typed("YYYYYY", x=[1, 2, 3, 4, 5, 6], z="ababab"), algo, prune=prune, zero_gain="split").model
    assert (model.tree.n_nodes, model.class_name(0)) == (1, "Y")


@algos
def test_identical_rows_of_different_classes_are_a_leaf(algo):
    table = typed("NYYNY", x=[2.5] * 5, z="aaaaa")
    assert lines(table, algo, zero_gain="split") == [": Y (5.0/2.0)"]


@algos
@pytest.mark.parametrize("branches", BRANCHES)
@pytest.mark.parametrize("missing", [name for name in MISSING if name != "drop"])
def test_columns_of_gaps_alone_are_passed_over(algo, branches, missing):
    gaps = {"number": [None] * 6, "value": "??????"}
    options = {"branches": branches, "missing": missing}
    assert lines(typed("NNYYYY", **gaps), algo, **options) == [": Y (6.0/2.0)"]
    model = check_against_reference(typed("NNNYYY", **gaps, x=[1, 2, 3, 4, 5, 6]), algo, **options)
    assert reloaded(model).tree.tested == [2]


def test_dropping_every_row_is_refused():
    with pytest.raises(DataError, match="Every row has a gap"):
        fit(typed("NY", x=[1, None], z="?a"), missing="drop")


@algos
def test_a_class_for_each_row(algo):
    labels = "".join(map(chr, range(0x4E00, 0x4E00 + 40)))
    check_against_reference(typed(labels, x=list(range(40)), z="abcd" * 10), algo)
