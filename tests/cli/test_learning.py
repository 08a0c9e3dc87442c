"""The learner grows the reference's tree on tables that are too large for the uncompiled kernels."""

import pytest
from core.comparing import BRANCHES, CRITERIA, MISSING, check_against_reference
from core.tables import random_table

from dtree_cli.core.learn import is_compiled

pytestmark = pytest.mark.skipif(not is_compiled(), reason="too slow without compiled kernels")

MIXED = ["real", "rounded", 4, "count", 3, "sparse"]


@pytest.mark.parametrize("gaps", [0, 0.1])
@pytest.mark.parametrize("weights", ["one", "real"])
@pytest.mark.parametrize("n_classes", [2, 20])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_top_of_a_large_tree(criterion, n_classes, weights, gaps):
    table = random_table(f"{criterion} {n_classes} {weights} {gaps}", 2000, MIXED, n_classes, gaps, weights)
    check_against_reference(table, criterion=criterion, max_depth=2)


@pytest.mark.parametrize("missing", MISSING)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_whole_tree(criterion, missing):
    branches = BRANCHES[(CRITERIA.index(criterion) + MISSING.index(missing)) % 3]
    table = random_table(f"{criterion} {missing}", 250, gaps=0.05)
    check_against_reference(table, criterion=criterion, branches=branches, missing=missing)


@pytest.mark.parametrize("algo", ["id3", "cart"])
@pytest.mark.parametrize("n_classes", [2, 5])
def test_a_whole_tree_on_plain_numbers(algo, n_classes):
    table = random_table(n_classes, 1500, ["real", "real", "rounded"], n_classes, 0, "one", 0.2)
    assert check_against_reference(table, algo).tree.n_leaves > 100


@pytest.mark.parametrize("gaps", [0, 0.1])
@pytest.mark.parametrize("weights", ["one", "real"])
@pytest.mark.parametrize(("n_classes", "n_rows"), [(2, 3000), (3, 1500), (7, 700)])
def test_c45(n_classes, weights, gaps, n_rows):
    table = random_table(
        f"{n_classes} {weights} {gaps} {n_rows}", n_rows, MIXED, n_classes, gaps, weights, 0.3
    )
    check_against_reference(table, "c45")


@pytest.mark.parametrize("seed", range(18))
def test_subtree_raising(seed):
    """Without the MDL cost, noisy labels grow deep trees with much to raise."""
    table = random_table(seed, 400, n_classes=2 + seed % 3, gaps=seed % 2 * 0.15, noise=0.4)
    check_against_reference(table, "c45", mdl=False, branches=BRANCHES[seed % 4 == 3])


@pytest.mark.parametrize("algo", ["id3", "c45"])
@pytest.mark.parametrize("n_values", [40, 300, 5000])
def test_columns_with_many_values(algo, n_values):
    check_against_reference(random_table(n_values, 400, [n_values, "real", 3, 12], 3, 0.02), algo)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("n_classes", [2, 4])
def test_the_best_of_all_groupings_of_ten_values(criterion, n_classes):
    table = random_table(criterion, 600, [10, 7, 5], n_classes, 0.05, "real", 0.5)
    check_against_reference(table, criterion=criterion, branches="subset", max_depth=3)
