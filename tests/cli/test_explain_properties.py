"""Under any settings, what is explained is the tree that is grown, and the figures follow from the rows."""

import csv
import json
import random
from collections import Counter
from math import log2
from pathlib import Path

import pytest
from noisy import noisy_csv
from support import run

CHOICES = [
    ["--algo id3", "--algo c45", "--textbook", "--algo cart"],
    ["", "", "--criterion gain", "--criterion ratio", "--criterion gini", "--criterion error"],
    ["", "--branches all", "--branches value", "--branches subset"],
    ["", "--threshold value", "--threshold midpoint"],
    [
        "",
        "",
        *(f"--missing {way}" for way in ("common", "common-at-node", "common-in-class", "value", "drop")),
    ],
    [
        "",
        "",
        "--max-depth 3",
        "--min-leaf 3",
        "--min-split 8",
        "--chi2 0.3",
        "--pre-prune",
        "--min-gain 0.02",
    ],
    ["", "--prune none", "--prune ebp --raising", "--prune rep", "--prune pep", "--prune ccp"],
    ["", "--ties last", "--vote-tie parent", "--root size", "--empty-branches omit"],
]


def options_for(seed):
    Path("rows.csv").write_text(noisy_csv(90, seed))
    chance = random.Random(seed)
    return ["rows.csv", *" ".join(map(chance.choice, CHOICES)).split()]


def explained(*options):
    return json.loads(run("explain", *options, "--all", "--steps", "--format", "json").stdout)["nodes"]


def depth_first(tree):
    """Each node's attribute and first branch, or None and its class."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield None, node
        else:
            ((attribute, branches),) = node.items()
            yield attribute, next(iter(branches))
            waiting += reversed(branches.values())


@pytest.mark.parametrize("seed", range(80))
def test_the_explained_winner_is_the_trees_test_at_every_node(seed):
    options = options_for(seed)
    tree = json.loads(run("render", *options, "--format", "dict").stdout)
    for node, (attribute, first) in zip(explained(*options), depth_first(tree), strict=True):
        assert node["chosen"] == attribute
        if attribute is None:
            assert node["class"] == first
            continue
        (winner,) = (each for each in node["candidates"] if each["attribute"] == attribute)
        if winner["threshold"] is not None:
            assert winner["threshold"] == pytest.approx(float(first.split()[1]))
        elif winner["test"] is not None and node["raised_from"] is None:
            assert winner["branches"][0]["branch"] == first
        if node["reason"] != "forced root":
            rivals = [each["score"] for each in node["candidates"] if each["standing"] == "competes"]
            assert winner["score"] == pytest.approx(max(rivals), abs=1e-5)
    assert "Result" in run("explain", *options, "--all", "--steps", "--pruning").stdout


def weighted_entropy(classes):
    whole = sum(classes.values())
    return -sum(weight * log2(weight / whole) for weight in classes.values())


@pytest.mark.parametrize("preset", ["--algo id3", "--algo c45", "--algo cart"])
@pytest.mark.parametrize("seed", range(3))
def test_each_gain_follows_from_the_rows_that_are_listed(seed, preset):
    Path("rows.csv").write_text(noisy_csv(90, seed))
    table = list(csv.DictReader(noisy_csv(90, seed).splitlines()))
    n_checked = 0
    for node in explained("rows.csv", *preset.split()):
        rows = [(table[n - 1], w) for n, w in zip(node["row_numbers"], node["row_weights"], strict=True)]
        for candidate in (each for each in node["candidates"] if each["branches"]):
            known, branches = Counter(), {}
            for row, weight in rows:
                if value := row[candidate["attribute"]]:
                    known[row["ripe"]] += weight
                    branches.setdefault(branch_of(value, candidate), Counter())[row["ripe"]] += weight
            bits = weighted_entropy(known) - sum(map(weighted_entropy, branches.values()))
            assert candidate["information_gain"] == pytest.approx(bits / node["rows"], abs=1e-6)
            n_checked += 1
    assert n_checked >= 4


def branch_of(value, candidate):
    if candidate["threshold"] is not None:
        return float(value) <= candidate["threshold"]
    return value in candidate["branches"][0]["branch"][1:-1].split(",") if candidate["test"] else value
