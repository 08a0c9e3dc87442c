"""TreeClassifier keeps scikit-learn's contract."""

import pickle
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from dtree_cli import TreeClassifier
from dtree_cli.core.settings import Settings
from dtree_cli.errors import DtreeWarning


@pytest.fixture
def table():
    """Two tests tell the class."""
    random = np.random.default_rng(1)
    x = pd.DataFrame(
        {"colour": random.choice(["red", "green", "blue"], 300), "size": random.integers(0, 6, 300)}
    )
    return x, np.where((x["colour"] == "red") & (x["size"] > 2), "ripe", "raw")


@pytest.mark.filterwarnings("ignore::dtree_cli.errors.DtreeWarning")
@parametrize_with_checks([TreeClassifier(), TreeClassifier("id3"), TreeClassifier("cart")])
def test_the_checks_of_scikit_learn(estimator, check):
    check(estimator)


def test_every_setting_is_a_parameter():
    assert {field.name for field in fields(Settings)} <= set(TreeClassifier().get_params())
    assert repr(clone(TreeClassifier("id3", max_depth=2))) == "TreeClassifier(algo='id3', max_depth=2)"


def test_a_grid_search_over_a_pipeline_finds_the_depth(table):
    columns = make_column_transformer(("passthrough", ["size", "colour"]))
    pipeline = make_pipeline(columns, TreeClassifier("id3"))
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": np.arange(1, 4)}, cv=3).fit(*table)
    assert (search.best_params_, search.best_score_) == ({"treeclassifier__max_depth": 2}, 1)


def test_cross_validation_with_a_score_that_needs_probabilities(table):
    assert cross_val_score(TreeClassifier(), *table, scoring="roc_auc").tolist() == [1] * 5
    shares = cross_val_predict(TreeClassifier(), *table, method="predict_proba")
    assert np.array(["raw", "ripe"])[shares.argmax(axis=1)].tolist() == table[1].tolist()


def test_boosted_stumps_learn_what_one_cannot():
    x = np.random.default_rng(2).random((200, 2))
    y = x.sum(axis=1) > 1
    stump = TreeClassifier("cart", max_depth=1)
    assert stump.fit(x, y).score(x, y) < 0.85 < 0.95 < AdaBoostClassifier(stump).fit(x, y).score(x, y)


def test_cart_agrees_with_the_tree_of_scikit_learn():
    random = np.random.default_rng(3)
    x = random.random((2000, 4)).astype(np.float32)
    y = (x[:, 0] + x[:, 1] * x[:, 2] + random.normal(0, 0.3, 2000)).round().clip(0, 2).astype(int)
    weights = random.integers(0, 4, 2000)
    ours = TreeClassifier("cart", max_depth=3).fit(x, y, weights)
    theirs = DecisionTreeClassifier(max_depth=3).fit(x, y, weights)
    assert ours.predict_proba(x) == pytest.approx(theirs.predict_proba(x))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)
    assert ours.score(x, y, weights) == pytest.approx(theirs.score(x, y, weights))


def test_a_pickle_holds_the_tree_and_not_the_rows(table):
    x, y = table
    small, large = TreeClassifier().fit(x, y), TreeClassifier().fit(pd.concat([x] * 50), np.tile(y, 50))
    assert len(pickle.dumps(large)) == len(pickle.dumps(small))
    assert pickle.loads(pickle.dumps(large)).predict(x).tolist() == y.tolist()


def test_a_chain_thousands_deep_pickles():
    x, y = np.arange(1500).reshape(-1, 1), np.arange(1500) % 2
    tree = pickle.loads(pickle.dumps(TreeClassifier("id3").fit(x, y)))
    assert (tree.model_.tree.depth, tree.score(x, y)) == (1499, 1)


@pytest.mark.parametrize("method", ["text", "rules", "explain"])
def test_an_unfitted_tree_says_so(method):
    with pytest.raises(NotFittedError):
        getattr(TreeClassifier(), method)()


def test_boosting_c45_warns_of_the_weights_and_the_textbook_form_needs_no_warning():
    x = np.random.default_rng(2).random((200, 2))
    y = x[:, 0] > 0.6
    with pytest.warns(DtreeWarning, match="add up to 1, and a split needs 4.*algo='cart'"):
        AdaBoostClassifier(TreeClassifier(max_depth=1)).fit(x, y)
    assert AdaBoostClassifier(TreeClassifier(textbook=True, max_depth=1)).fit(x, y).score(x, y) == 1
