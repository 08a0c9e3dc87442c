"""The pruners against plain recursive ones, and chi-square against scipy, on seeded random tables."""

from array import array
from itertools import pairwise
from math import inf, sqrt

import pytest
from core.comparing import assert_same, nested
from core.reference import errors, impurity
from core.tables import fit, random_options, random_table
from pytest import approx
from scipy.stats import chi2_contingency

from dtree_cli.core.folds import JavaRandom, shuffled, split_fold, stratified
from dtree_cli.core.learn import is_compiled

seeds = pytest.mark.parametrize("seed", range(30 if is_compiled() else 6))


def case(seed, **shape):
    """Training rows, validation rows, and how to grow."""
    table = random_table(seed, 80, **{"noise": 0.3, **shape})
    options = {name: random_options(seed)[name] for name in ("criterion", "branches")}
    return (
        table.with_rows(table.rows[:50]),
        table.with_rows(table.rows[50:]),
        options | {"empty_branches": "omit"},
    )


def weight(node):
    return sum(node.classes.values())


def inner(node):
    return (
        [node, *(below for child in node.children.values() for below in inner(child))] if node.split else []
    )


def wrong_as_leaf(node, rows):
    label = min(label for label, each in node.classes.items() if each > max(node.classes.values()) - 1e-9)
    return sum(row.weight for row in rows if row.label != label)


def sent_down(node, rows):
    """Each child with its rows. One without a branch is divided as the training rows were."""
    for branch, child in node.children.items():
        own = [row for row in rows if node.split.branch(row) == branch]
        shared = [row for row in rows if node.split.branch(row) not in node.children]
        yield child, own + [row._replace(weight=row.weight * weight(child) / weight(node)) for row in shared]


def wrong(node, rows):
    return sum(wrong(*part) for part in sent_down(node, rows)) if node.split else wrong_as_leaf(node, rows)


def check(prune, training, options, /, **pruning):
    """`prune` works on the whole tree in place."""
    expected = nested(fit(training, **options).model)
    prune(expected)
    assert_same(nested(fit(training, **options, **pruning).model), expected)


@seeds
@pytest.mark.parametrize("cut_on_tie", [False, True])
def test_reduced_error(seed, cut_on_tie):
    training, validation, options = case(seed)

    def prune(node, rows=validation.rows):
        for part in sent_down(node, rows):
            prune(*part)
        if wrong(node, rows) - wrong_as_leaf(node, rows) > (-1e-9 if cut_on_tie else 1e-9):
            node.cut()

    check(prune, training, options, prune="rep", cut_on_tie=cut_on_tie, validation=validation)


@seeds
def test_pre_pruning(seed):
    training, validation, options = case(seed)

    def prune(node, rows=validation.rows):
        if wrong_as_leaf(node, rows) - sum(wrong_as_leaf(*part) for part in sent_down(node, rows)) < 1e-9:
            node.cut()
        for part in sent_down(node, rows):
            prune(*part)

    check(prune, training, options, pre_prune=True, validation=validation)


@seeds
def test_pessimistic(seed):
    training, _, options = case(seed)

    def prune(node):
        corrected = sum(errors(leaf.classes) + 0.5 for leaf in node.leaves())
        standard_error = sqrt(max(corrected * (1 - corrected / weight(node)), 0))
        if errors(node.classes) + 0.5 < corrected + standard_error + 1e-9:
            node.cut()
        for child in node.children.values():
            prune(child)

    check(prune, training, options, prune="pep")


def independence(node):
    counts = [[child.classes.get(label, 0) for label in node.classes] for child in node.children.values()]
    return chi2_contingency(counts, correction=False)


@seeds
def test_chi_square(seed):
    (training, _, options), level = case(seed), [0.01, 0.1, 0.4][seed % 3]

    def prune(node):
        if node.split and independence(node).pvalue >= level:
            node.cut()
        for child in node.children.values():
            prune(child)

    check(prune, training, options, chi2=level)


@pytest.mark.parametrize("factor", [0.05, 1, 12])
@pytest.mark.parametrize(("n_values", "n_classes"), [(2, 2), (3, 2), (4, 2), (4, 4), (5, 3), (60, 20)])
def test_the_chi_square_figures(n_values, n_classes, factor):
    table = random_table(n_values, 150, [n_values], n_classes, 0, "real", 0.7)
    table = table.with_rows(row._replace(weight=row.weight * factor) for row in table.rows)
    result = fit(table, chi2=0.05, record=True)
    expected, figures = independence(nested(result.grown)), result.pruning[0].figures
    assert (figures["statistic"], figures["degrees_of_freedom"]) == (approx(expected.statistic), expected.dof)
    assert figures["p_value"] == approx(expected.pvalue, rel=1e-6, abs=1e-300)


def weakest_links(root, measure):
    """Breiman's sequence: cuts the tree in place, and gives the alpha of each stage."""
    whole = weight(root)

    def risk(node):
        return weight(node) / whole * impurity(measure, node.classes.values())

    def strength(node):
        return (risk(node) - sum(map(risk, node.leaves()))) / (len(node.leaves()) - 1)

    alpha = 0
    while True:
        for node in [node for node in inner(root) if strength(node) < alpha + 1e-12]:
            node.cut()
        yield alpha
        if not root.split:
            return
        alpha = min(map(strength, inner(root)))


@seeds
@pytest.mark.parametrize("cost", ["error", "impurity"])
def test_the_alpha_sequence_and_its_errors_on_validation_rows(seed, cost):
    training, validation, options = case(seed)
    result = fit(training, prune="ccp", ccp_cost=cost, validation=validation, record=True, **options)
    root, whole = nested(result.grown), sum(row.weight for row in validation.rows)
    alphas = weakest_links(root, "error" if cost == "error" else options["criterion"])
    for step, alpha in zip(result.alphas, alphas, strict=True):
        assert (step.alpha, step.leaves) == (approx(alpha), len(root.leaves()))
        assert step.held_out_error == approx(wrong(root, validation.rows) / whole)
        if step.is_chosen:
            assert_same(nested(result.model), root)
    lowest = min(step.held_out_error for step in result.alphas)
    smallest_best = [step for step in result.alphas if step.held_out_error < lowest + 1e-12][-1]
    assert [step for step in result.alphas if step.is_chosen] == [smallest_best]


@pytest.mark.parametrize("seed", range(6 if is_compiled() else 1))
def test_cross_validation_tries_each_range_of_alphas_at_its_geometric_middle(seed):
    table, _, options = case(seed, gaps=seed % 2 * 0.05)
    steps = fit(table, prune="ccp", record=True, **options).alphas
    tried = [*(sqrt(low.alpha * high.alpha) for low, high in pairwise(steps)), inf]
    order = stratified(shuffled(array("i", range(50)), JavaRandom(1)), table.dataset().labels, 10)
    totals = [0] * len(tried)
    for fold in range(10):
        training, test = ([table.rows[row] for row in rows] for rows in split_fold(order, 10, fold))
        root = nested(fit(table.with_rows(training), **options).model)
        stages = [(alpha, wrong(root, test)) for alpha in weakest_links(root, "error")]
        for index, alpha in enumerate(tried):
            totals[index] += [error for start, error in stages if start <= alpha + 1e-12][-1]
    whole = sum(row.weight for row in table.rows)
    assert [step.held_out_error * whole for step in steps] == approx(totals)
