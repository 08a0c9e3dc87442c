"""What holds for every tree, on seeded random tables and settings."""

import random
from array import array
from dataclasses import replace

import pytest
from core.comparing import assert_same, nested
from core.reference import impurity
from core.tables import Row, fit, random_options, random_table

from dtree_cli.core.dataset import UNSEEN
from dtree_cli.core.learn import Learner, is_compiled
from dtree_cli.core.predict import accuracy, predict
from dtree_cli.core.settings import make_settings
from dtree_cli.core.trace import decisions
from dtree_cli.files.model_json import load_model, model_bytes, save_model
from dtree_cli.views.text import tree_lines

seeds = pytest.mark.parametrize("seed", range(60 if is_compiled() else 12))


def table_for(seed, **shape):
    return random_table(seed, 30 + seed % 5 * 10, **{"gaps": seed % 3 * 0.06, "noise": 0.2, **shape})


def strangers(table, seed):
    """Rows to predict: mixed from the table's cells, with more gaps and with values that it never had."""
    chance = random.Random(seed)

    def cell(index, attribute):
        odd = UNSEEN if attribute.is_nominal else chance.uniform(-50, 50)
        return chance.choices([chance.choice(table.rows).cells[index], None, odd], [6, 1, 1])[0]

    attributes = list(enumerate(table.schema.attributes))
    return table.with_rows(Row(tuple(cell(*each) for each in attributes), None) for _ in range(40)).dataset()


def inner_nodes(tree):
    return [node for node in range(tree.n_nodes) if not tree.is_leaf(node)]


@seeds
def test_a_row_of_weight_two_is_that_row_twice(seed):
    """J48 counts rows in two of its rules, and held-out rows are drawn one by one: both stay out."""
    table, validation = table_for(seed, weights="whole"), None
    options = random_options(seed, algo=["id3", "cart"][seed % 2])
    if make_settings(**options).uses_validation:
        table, validation = table.with_rows(table.rows[10:]), table.with_rows(table.rows[:10])

    def repeated(some):
        return some and some.with_rows(
            x._replace(weight=1.0) for x in some.rows for _ in range(int(x.weight))
        )

    weighted = fit(table, validation=validation, **options).model
    plain = fit(repeated(table), validation=repeated(validation), **options).model
    assert_same(nested(weighted), nested(plain))
    assert weighted.tree.label == plain.tree.label


@seeds
def test_a_row_of_no_weight_is_no_row(seed):
    table = table_for(seed)
    options = random_options(seed, algo="id3", threshold="midpoint")
    padded = [row._replace(weight=0.0) if i % 4 == 0 else row for i, row in enumerate(table.rows)]
    without = table.with_rows(row for row in padded if row.weight)
    assert fit(table.with_rows(padded), **options).model == fit(without, **options).model


@seeds
def test_the_order_of_rows_does_not_matter(seed):
    table, options = (
        table_for(seed),
        random_options(seed, prune=["none", "ebp", "pep"][seed % 3], pre_prune=False),
    )
    forwards, backwards = (fit(each, **options).model for each in (table, table.with_rows(table.rows[::-1])))
    assert_same(nested(backwards), nested(forwards))


@seeds
def test_saving_and_loading_changes_nothing(seed):
    table = table_for(seed)
    model, rows = fit(table, **random_options(seed)).model, strangers(table, seed)
    save_model(model, "model.json")
    loaded = load_model("model.json").model
    assert loaded == model
    assert predict(loaded, rows, probabilities=True) == predict(model, rows, probabilities=True)


@seeds
def test_probabilities_add_up_to_one_and_favour_the_predicted_class(seed):
    table = table_for(seed)
    model, rows = fit(table, **random_options(seed)).model, strangers(table, seed)
    labels, shares = predict(model, rows, probabilities=True)
    assert list(labels) == list(predict(model, rows).labels)
    width = len(table.schema.classes)
    for row, label in enumerate(labels):
        own = list(shares[row * width : (row + 1) * width])
        assert min(own) >= 0
        assert sum(own) == pytest.approx(1, abs=1e-5)
        assert own[label] == pytest.approx(max(own), abs=1e-5)


@seeds
def test_pruning_never_adds_a_node(seed):
    options = random_options(seed, prune=["ebp", "rep", "pep", "ccp"][seed % 4])
    result = fit(table_for(seed), record=True, **options)
    assert result.model.tree.n_nodes <= result.grown.tree.n_nodes
    assert result.model.tree.depth <= result.grown.tree.depth


@seeds
def test_children_share_out_their_parents_rows(seed):
    tree = fit(table_for(seed), **random_options(seed)).model.tree
    for node in range(tree.n_nodes):
        assert sum(tree.class_weights(node).values()) == pytest.approx(tree.weight[node])
    for node in inner_nodes(tree):
        for label, weight in tree.class_weights(node).items():
            parts = (tree.class_weights(child).get(label, 0) for child in tree.children(node))
            assert sum(parts) == pytest.approx(weight, abs=1e-5)


@seeds
def test_keeping_a_record_changes_nothing_and_the_explained_winner_is_the_trees_test(seed):
    learner, settings = Learner(table_for(seed).dataset()), make_settings(**random_options(seed))
    recorded = learner.fit(settings, record=True)
    model = learner.fit(settings).model
    assert recorded.model == model
    explained = {each.node: each.chosen for each in decisions(learner, recorded) if each.chosen}
    assert sorted(explained) == inner_nodes(model.tree)
    for node, winner in explained.items():
        condition = model.conditions(node)[0]
        assert winner.attribute == condition.attribute
        if branch := winner.first_branch:
            assert (branch.threshold, branch.values) == (condition.threshold, condition.values)


@seeds
def test_a_fit_on_some_rows_is_a_fit_on_a_table_of_only_those(seed):
    table, settings = table_for(seed), make_settings(**random_options(seed))
    chosen = random.Random(seed).sample(range(len(table.rows)), len(table.rows) * 2 // 3)
    on_some = Learner(table.dataset()).fit(settings, array("i", chosen)).model
    on_own = Learner(table.with_rows(table.rows[row] for row in chosen).dataset()).fit(settings).model
    assert tree_lines(on_some) == tree_lines(on_own)
    assert model_bytes(on_some) == model_bytes(on_own)


@seeds
def test_one_fit_leaves_no_trace_in_the_next(seed):
    learner, settings = Learner(table_for(seed).dataset()), make_settings(**random_options(seed))
    first = learner.fit(settings).model
    learner.fit(make_settings(**random_options(-seed - 1, missing="common-in-class", max_depth=2)))
    assert learner.fit(settings).model == first


@seeds
def test_a_whole_tree_gets_all_distinct_rows_right(seed):
    table = table_for(seed, gaps=0)
    table = table.with_rows({row.cells: row for row in table.rows}.values())
    drawn = random_options(seed)
    model = fit(table, criterion=drawn["criterion"], branches=drawn["branches"], zero_gain="split").model
    assert accuracy(model, table.dataset()) == 1


def grown(seed, table, **options):
    """With no other reason to stop than those given."""
    drawn = {name: random_options(seed)[name] for name in ("criterion", "branches", "missing")}
    return fit(table, **drawn | options).model


def cut_back(node, is_allowed, depth=0):
    if not is_allowed(node, depth):
        return replace(node, split=None, children={})
    below = {branch: cut_back(child, is_allowed, depth + 1) for branch, child in node.children.items()}
    return replace(node, children=below)


def weight(node):
    return sum(node.classes.values())


@seeds
def test_max_depth_and_min_split_cut_the_whole_tree_back(seed):
    table, most_depth, fewest = table_for(seed), seed % 4, 4 + seed % 9
    whole = nested(grown(seed, table))
    shallow = cut_back(whole, lambda _, depth: depth < most_depth)
    assert_same(nested(grown(seed, table, max_depth=most_depth)), shallow)
    large = cut_back(whole, lambda node, _: weight(node) > fewest - 1e-9)
    assert_same(nested(grown(seed, table, min_split=fewest)), large)


@seeds
def test_min_gain_cuts_the_whole_tree_back(seed):
    table, criterion, least = (
        table_for(seed, gaps=0),
        ["gain", "gini", "error"][seed % 3],
        0.03 * (1 + seed % 5),
    )

    def gains_enough(node, _):
        after = sum(weight(x) * impurity(criterion, x.classes.values()) for x in node.children.values())
        return impurity(criterion, node.classes.values()) - after / weight(node) > least - 1e-9

    expected = cut_back(nested(grown(seed, table, criterion=criterion)), gains_enough)
    assert_same(nested(grown(seed, table, criterion=criterion, min_gain=least)), expected)


@seeds
def test_every_test_has_two_branches_of_min_leaf(seed):
    """As in J48, further branches of a multiway test may be smaller."""
    fewest = 2 + seed % 4
    tree = grown(seed, table_for(seed), min_leaf=fewest, zero_gain="split").tree
    assert inner_nodes(tree)
    for node in inner_nodes(tree):
        assert sorted(tree.weight[child] for child in tree.children(node))[-2] > fewest - 1e-9
