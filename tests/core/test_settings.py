"""The presets, and the refusal of settings that make no sense."""

import math

import pytest

from dtree_cli.core.settings import make_settings
from dtree_cli.errors import SettingsError

PRESETS = [("id3", False), ("c45", False), ("c45", True), ("cart", False)]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("criterion", ["gain", "ratio", "ratio", "gini"]),
        ("average_gain", [False, True, False, False]),
        ("branches", ["all", "all", "all", "subset"]),
        ("threshold", ["midpoint", "value", "midpoint", "midpoint"]),
        ("mdl", [False, True, False, False]),
        ("collapse", [False, True, False, False]),
        ("raising", [False, True, False, False]),
        ("missing", ["fractional"] * 4),
        ("min_leaf", [0, 2, 0, 0]),
        ("prune", ["none", "ebp", "none", "none"]),
    ],
)
def test_the_presets(name, values):
    assert [getattr(make_settings(*preset), name) for preset in PRESETS] == values


@pytest.mark.parametrize("name", ["C45", "c4.5", "J48"])
def test_other_names_of_the_default(name):
    assert make_settings(name) == make_settings()


@pytest.mark.parametrize(
    ("algo", "options", "named"),
    [
        ("c50", {}, "--algo"),
        ("id3", {"textbook": True}, "--textbook"),
        ("id3", {"average_gain": True}, "--criterion ratio"),
        ("cart", {"mdl": True}, "--mdl"),
        ("id3", {"confidence": 0.25}, "--prune ebp"),
        ("c45", {"prune": "rep", "raising": True}, "--prune ebp"),
        ("c45", {"cut_on_tie": True}, "--prune rep"),
        ("c45", {"holdout": 4}, "--prune rep or --pre-prune"),
        ("cart", {"alpha": 0.1}, "--prune ccp"),
        ("cart", {"alpha": 0}, "--prune ccp"),
        ("cart", {"ccp_cost": "error"}, "--prune ccp"),
        ("cart", {"ties": "weka-id3"}, "--criterion gain"),
        ("id3", {"zero_gain": "split", "min_gain": 0.1}, "contradicts --min-gain"),
        ("id3", {"root": "Wind", "max_depth": 0}, "contradicts --max-depth"),
    ],
)
def test_a_combination_without_sense_is_refused_with_the_reason(algo, options, named):
    with pytest.raises(SettingsError, match=named):
        make_settings(algo, **options)


WRONG = {
    "criterion": ["entropy", ""],
    "branches": ["two"],
    "missing": ["mean"],
    "prune": [True],
    "min_leaf": [-1, math.nan, math.inf, "2", True],
    "min_split": [-0.5],
    "min_gain": [-1e-9, math.nan],
    "max_depth": [-1, 1.5],
    "chi2": [0, 1, 5, math.nan],
    "confidence": [0, 1, 25],
    "holdout": [1, 0.3],
    "alpha": [-0.1, math.inf],
    "seed": [1.5],
}


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, values in WRONG.items() for value in values]
)
def test_a_value_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(SettingsError, match=f"--{name.replace('_', '-')} (must|cannot) be"):
        make_settings(**{name: value})


def test_what_a_preset_brought_falls_away_with_what_it_needs():
    settings = make_settings("c45", criterion="gini", prune="none")
    assert (settings.average_gain, settings.mdl, settings.raising) == (False, False, False)
    assert make_settings("cart", mdl=False, raising=False, alpha=None) == make_settings("cart")
