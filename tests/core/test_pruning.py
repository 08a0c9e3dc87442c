"""Each pruner on the samples, with figures worked out by arithmetic.

play.csv                            weather24.csv
0 Outlook          9 Yes, 5 No      0 outlook              12 yes, 12 no
  1 Sunny: Humidity    2, 3           1 overcast: hum           4, 5
  2 Overcast           4, 0           2 sunny                   7, 0
  3 Rain: Wind         3, 2           3 rainy: tem              1, 7
                                        6 hot: windy            1, 1, and an empty branch
                                        7 mild   0, 5      8 cool   0, 1
"""

from math import sqrt

import pytest
from core.tables import fit, lines, rows_like, sample, typed
from pytest import approx

from dtree_cli.errors import DataError
from dtree_cli.views.text import tree_lines

PLAY, WEATHER = sample("play.csv"), sample("weather24.csv")
PLAY_TREE = [
    "Outlook = Sunny",
    "|   Humidity = High: No (3.0)",
    "|   Humidity = Normal: Yes (2.0)",
    "Outlook = Overcast: Yes (4.0)",
    "Outlook = Rain",
    "|   Wind = Weak: Yes (3.0)",
    "|   Wind = Strong: No (2.0)",
]
WITHOUT_HUMIDITY = ["Outlook = Sunny: No (5.0/2.0)", *PLAY_TREE[3:]]
WITHOUT_RAINY_TESTS = [
    "outlook = overcast",
    "|   hum = high: no (5.0)",
    "|   hum = normal: yes (4.0)",
    "outlook = sunny: yes (7.0)",
    "outlook = rainy: no (8.0/1.0)",
]
# Humidity gets the first of these wrong. Wind gets the last one right, which a leaf would not.
CHECKS = ("Sunny,Mild,Normal,Weak,No", "Sunny,Hot,High,Weak,No", "Overcast,Hot,High,Weak,Yes")
WINDY = "Rain,Mild,High,Strong,No"


def pruned(table, algo="id3", **options):
    """The tree's lines, and by node the outcome and the figures."""
    result = fit(table, algo, record=True, **options)
    return tree_lines(result.model), {x.node: (x.outcome, *x.figures.values()) for x in result.pruning}


def flawless(n, confidence=0.25):
    """The errors expected of a leaf that gets n rows right: at this rate that happens with this chance."""
    return n * (1 - confidence ** (1 / n))


def limit(n, wrong):
    """The upper end of Wilson's interval at 25%, with half an error more for continuity."""
    z, seen = 0.6744897501960816, wrong + 0.5
    return (seen + z * z / 2 + z * sqrt(seen * (1 - seen / n) + z * z / 4)) * n / (n + z * z)


def test_reduced_error_cuts_what_harms_the_validation_rows():
    tree, steps = pruned(PLAY, prune="rep", validation=rows_like(PLAY, *CHECKS, WINDY))
    assert tree == WITHOUT_HUMIDITY
    assert steps == {1: ("cut", 3, 4, 4), 3: ("kept", 4, 3, 4), 0: ("kept", 4, 1, 4)}


def test_reduced_error_keeps_a_subtree_on_a_tie_unless_asked():
    checks = rows_like(PLAY, *CHECKS)
    assert lines(PLAY, prune="rep", validation=checks) == WITHOUT_HUMIDITY
    tree = lines(PLAY, prune="rep", validation=checks, cut_on_tie=True)
    assert tree == [*WITHOUT_HUMIDITY[:2], "Outlook = Rain: Yes (5.0/2.0)"]


def test_reduced_error_divides_a_validation_row_with_a_gap():
    """Two fifths of the row take Humidity = Normal, and are wrong there."""
    _, steps = pruned(PLAY, prune="rep", validation=rows_like(PLAY, "Sunny,Hot,?,Weak,No"))
    assert steps[1] == approx(("cut", 3 / 5, 1, 1))


@pytest.mark.parametrize("options", [{"prune": "rep"}, {"pre_prune": True}])
def test_without_validation_rows_a_seeded_share_of_each_class_is_held_out(options):
    first, again, other = (fit(WEATHER, seed=seed, **options) for seed in (1, 1, 2))
    assert first.model.tree.class_weights(0) == {0: 8, 1: 8}
    assert list(first.rows) == list(again.rows)
    assert set(first.rows) != set(other.rows)
    assert fit(WEATHER, holdout=4, **options).model.tree.class_weights(0) == {0: 9, 1: 9}
    held_out = WEATHER.with_rows(row for i, row in enumerate(WEATHER.rows) if i not in list(first.rows))
    growing = WEATHER.with_rows(WEATHER.rows[i] for i in first.rows)
    assert fit(growing, validation=held_out, **options).model == first.model


@pytest.mark.parametrize("options", [{"prune": "rep"}, {"pre_prune": True}, {"prune": "ccp"}])
def test_validation_rows_without_a_class_are_refused(options):
    with pytest.raises(DataError, match="No validation row"):
        fit(PLAY, validation=PLAY.with_rows(row._replace(label=None) for row in PLAY.rows), **options)


def test_pre_pruning_splits_only_where_the_validation_rows_gain():
    tree, steps = pruned(PLAY, pre_prune=True, validation=rows_like(PLAY, *CHECKS, WINDY))
    assert tree == WITHOUT_HUMIDITY
    assert steps == {0: ("kept", 1, 3, 4), 1: ("cut", 3, 2, 4), 3: ("kept", 3, 4, 4)}


def test_pre_pruning_stops_on_a_tie_and_misses_the_gain_further_down():
    checks = rows_like(PLAY, WINDY)
    assert lines(PLAY, pre_prune=True, validation=checks) == [": Yes (14.0/5.0)"]
    assert lines(PLAY, prune="rep", validation=checks) == PLAY_TREE


def test_pessimistic_pruning_charges_half_an_error_a_leaf():
    tree, steps = pruned(WEATHER, prune="pep")
    assert tree == WITHOUT_RAINY_TESTS
    assert steps == {
        0: approx(("kept", 24, 8, 4, sqrt(4 * 20 / 24), 12.5)),
        1: approx(("kept", 9, 2, 1, sqrt(1 * 8 / 9), 4.5)),
        3: approx(("cut", 8, 5, 2.5, sqrt(2.5 * 5.5 / 8), 1.5)),
    }


def test_pessimistic_pruning_does_not_charge_for_an_omitted_branch():
    _, steps = pruned(WEATHER, prune="pep", empty_branches="omit")
    assert steps[3] == approx(("cut", 8, 4, 2, sqrt(2 * 6 / 8), 1.5))


def test_a_subtree_must_lead_by_a_standard_error():
    """Two pure leaves count 1 ± 0.95 errors: better than a leaf with 1.5, but not clearly, as against 2.5."""
    assert lines(typed("YYYYYYYYYN", x="aaaaaaaaab"), prune="pep") == [": Y (10.0/1.0)"]
    assert lines(typed("YYYYYYYYNN", x="aaaaaaaabb"), prune="pep") == ["x = a: Y (8.0)", "x = b: N (2.0)"]


def test_error_based_pruning_compares_upper_limits():
    tree, steps = pruned(WEATHER, prune="ebp")
    assert tree == WITHOUT_RAINY_TESTS
    assert steps == {
        1: approx(("kept", 9, 4, limit(9, 4), flawless(5) + flawless(4))),
        6: approx(("kept", 2, 1, limit(2, 1), 2 * 0.75)),
        3: approx(("cut", 8, 1, limit(8, 1), 3 * 0.75 + flawless(5))),
        0: approx(("kept", 24, 12, limit(24, 12), flawless(5) + flawless(4) + flawless(7) + limit(8, 1))),
    }


def test_a_lower_confidence_prunes_more():
    assert lines(PLAY, "c45") == PLAY_TREE
    tree, steps = pruned(PLAY, prune="ebp", confidence=0.001)
    assert tree == [": Yes (14.0/5.0)"]
    assert steps[1][4] == approx(flawless(3, 0.001) + flawless(2, 0.001))


def test_raising_puts_the_largest_branch_in_its_parents_place():
    """Given the three rows of z = b as well, the test on w beats both the subtree and a leaf."""
    table = typed("NNYYYNNNN", z="aaaaaabbb", w="qppqqpppp")
    assert lines(table) == ["z = a", "|   w = q: Y (3.0/1.0)", "|   w = p: N (3.0/1.0)", "z = b: N (3.0)"]
    assert lines(table, prune="ebp") == [": N (9.0/3.0)"]
    result = fit(table, prune="ebp", raising=True, record=True)
    assert tree_lines(result.model) == ["w = q: Y (3.0/1.0)", "w = p: N (6.0/1.0)"]
    step = next(step for step in result.pruning if step.outcome == "raised")
    as_tree, as_branch = 2 * limit(3, 1) + flawless(3), limit(3, 1) + limit(6, 1)
    assert list(step.figures.values()) == approx([9, 3, limit(9, 3), as_tree, as_branch])


def test_collapsing_undoes_a_test_that_saves_no_error():
    table = typed("YYYYYYYN", x="aaaabbbb")
    assert lines(table) == ["x = a: Y (4.0)", "x = b: Y (4.0/1.0)"]
    assert pruned(table, collapse=True) == ([": Y (8.0/1.0)"], {0: ("cut", 1, 1)})
    assert lines(PLAY, collapse=True) == PLAY_TREE


def test_the_alpha_sequence_cuts_the_weakest_link_first():
    """Under rainy, four more leaves save one error in 24. Then the root's three save 11: less each than 4."""
    steps = fit(WEATHER, prune="ccp", alpha=0, record=True).alphas
    assert [(step.cut, step.leaves) for step in steps] == [([], 8), ([3], 4), ([0], 1)]
    assert [step.alpha for step in steps] == approx([0, 1 / 24 / 4, 11 / 24 / 3])
    assert [step.risk for step in steps] == approx([0, 1 / 24, 12 / 24])
    strengths = {node: link.strength * 24 for node, link in steps[0].links.items()}
    assert strengths == approx({0: 12 / 7, 1: 4, 3: 1 / 4, 6: 1 / 2})


@pytest.mark.parametrize(
    ("alpha", "n_leaves"), [(0, 8), (0.0104, 8), (1 / 96, 4), (0.152, 4), (11 / 72, 1), (9, 1)]
)
def test_an_alpha_cuts_the_links_that_are_no_stronger(alpha, n_leaves):
    assert fit(WEATHER, prune="ccp", alpha=alpha).model.tree.n_leaves == n_leaves


def test_the_cost_may_be_the_impurity():
    """The root's Gini index is 1 - (9² + 5²)/14², and four more leaves bring it to 0."""
    steps = fit(PLAY, criterion="gini", prune="ccp", ccp_cost="impurity", alpha=0, record=True).alphas
    assert [step.alpha for step in steps] == approx([0, 90 / 196 / 4])


def test_validation_rows_pick_the_smallest_of_the_best_trees():
    checks = rows_like(WEATHER, "sunny,hot,high,not,yes", "rainy,mild,high,not,no")
    result = fit(WEATHER, prune="ccp", validation=checks, record=True)
    assert [(x.held_out_error, x.is_chosen) for x in result.alphas] == [(0, False), (0, True), (0.5, False)]
    assert (result.alpha, tree_lines(result.model)) == (approx(1 / 96), WITHOUT_RAINY_TESTS)


def test_chi_square_keeps_a_test_only_below_the_level():
    """At the root, χ² = 3.547 on two degrees of freedom, so p = exp(-χ²/2) = 0.170."""
    assert lines(PLAY, chi2=0.169) == [": Yes (14.0/5.0)"]
    tree, steps = pruned(PLAY, chi2=0.17)
    assert tree == PLAY_TREE
    assert steps[0] == approx(("kept", 3.5467, 2, 0.1698, 0.17), abs=1e-4)
    assert steps[1] == approx(("kept", 5, 1, 0.0253, 0.17), abs=1e-4)


def test_a_single_leaf_claims_no_held_out_error_that_was_not_measured():
    """Exclusive or grows no test, and no row of it can be told from the other three."""
    (step,) = fit(typed("NYYN", a="ppqq", b="pqpq"), prune="ccp", record=True).alphas
    assert step.held_out_error in (None, 1)
