"""The learner grows the reference's tree on small random tables. Larger ones: cli/test_learning.py."""

import pytest
from core.comparing import BRANCHES, CRITERIA, MISSING, check_against_reference
from core.tables import random_table, sample, typed

from dtree_cli.core.learn import is_compiled

N_TABLES = 6 if is_compiled() else 2


def tables(*case, sizes=(12, 40, 25, 90, 16, 60), **shape):
    """Other ones for each case. One that `--missing drop` would empty is passed over."""
    for number, n_rows in enumerate(sizes[:N_TABLES]):
        table = random_table(repr((case, number)), n_rows, **shape)
        if any(None not in row.cells for row in table.rows):
            yield table


@pytest.mark.parametrize("missing", MISSING)
@pytest.mark.parametrize("branches", BRANCHES)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_each_criterion_shape_and_treatment_of_gaps(criterion, branches, missing):
    for table in tables(criterion, branches, missing, gaps=None if missing == "fractional" else 0.15):
        check_against_reference(table, criterion=criterion, branches=branches, missing=missing)


@pytest.mark.parametrize("missing", MISSING)
@pytest.mark.parametrize("branches", BRANCHES)
def test_c45_with_each_shape_and_treatment_of_gaps(branches, missing):
    for table in tables(branches, missing, sizes=(30, 80, 12, 150, 50, 200), gaps=0.15):
        check_against_reference(table, "c45", branches=branches, missing=missing)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"prune": "none"},
        {"prune": "none", "collapse": False},
        {"collapse": False},
        {"raising": False},
        {"mdl": False},
        {"mdl": False, "min_leaf": 1},
        {"average_gain": False},
        {"threshold": "midpoint"},
        {"min_leaf": 7},
        {"confidence": 0.0001},
        {"confidence": 0.05},
        {"confidence": 0.5},
        {"confidence": 0.7},
        {"textbook": True},
        {"textbook": True, "average_gain": True},
        {"textbook": True, "prune": "ebp", "raising": True},
    ],
    ids=str,
)
def test_c45_with_each_option(options):
    for table in tables(options, sizes=(30, 80, 12, 150, 50, 200)):
        check_against_reference(table, "c45", **options)


@pytest.mark.parametrize(
    "options",
    [
        {"min_leaf": 3},
        {"min_leaf": 2.5, "branches": "value"},
        {"min_split": 9},
        {"max_depth": 2},
        {"min_gain": 0.1},
        {"min_gain": 0.2, "criterion": "ratio"},
        {"zero_gain": "split", "criterion": "error"},
        {"ties": "last"},
        {"threshold": "value"},
        {"mdl": True},
        {"collapse": True},
        {"empty_branches": "omit"},
    ],
    ids=str,
)
def test_id3_with_each_option(options):
    for table in tables(options):
        check_against_reference(table, **options)


@pytest.mark.parametrize("algo", ["id3", "c45", "cart"])
@pytest.mark.parametrize("name", ["play.csv", "comfort.csv", "weather24.csv", "commute.csv"])
def test_the_samples(name, algo):
    assert check_against_reference(sample(name), algo).tree.n_nodes > 1


@pytest.mark.parametrize("algo", ["id3", "c45", "cart"])
def test_rows_without_a_class_teach_nothing(algo):
    for table in tables(algo, sizes=(40, 60, 20, 90)):
        rows = (row._replace(label=None) if i % 4 == 0 else row for i, row in enumerate(table.rows))
        check_against_reference(table.with_rows(rows), algo)


def test_the_best_grouping_that_leaves_enough_rows_on_both_sides():
    """In the order of their share of one class, these values have no cut with three rows a side."""
    model = check_against_reference(typed("YNNYNY", x="abcdee"), "cart", min_leaf=3)
    assert model.tree.n_leaves == 2
