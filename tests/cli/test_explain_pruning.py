"""`dtree explain --pruning`, on Mitchell's tree: five pure leaves, of 3, 2, 4, 3 and 2 rows."""

import csv
import io
import json
from math import exp, sqrt
from pathlib import Path

import pytest
from noisy import noisy_csv
from support import SAMPLES, run

PLAY = (SAMPLES / "play.csv", "--algo", "id3")
# The tree gets the first two wrong. Leaves at Sunny (No) and Rain (Yes) get the last one wrong.
CHECKS = """Outlook,Temperature,Humidity,Wind,PlayTennis
Sunny,Hot,Normal,Weak,No
Sunny,Mild,Normal,Weak,No
Overcast,Hot,High,Weak,Yes
Rain,Mild,High,Strong,No
"""


@pytest.fixture
def checks():
    Path("checks.csv").write_text(CHECKS)
    return "--validation", "checks.csv"


def pruning(*options):
    return run("explain", *options, "--pruning").stdout


def record(*options):
    return json.loads(pruning(*options, "--format", "json"))


def steps(options, *names):
    return [[",".join(step["path"]), *map(step.get, names)] for step in record(*PLAY, *options)["pruning"]]


def test_pessimistic():
    names = ("subtree_corrected_errors", "standard_error", "leaf_corrected_errors", "outcome")
    below = [1, pytest.approx(sqrt(1 * 4 / 5)), 2.5, "kept"]
    assert steps(("--prune", "pep"), *names) == [
        ["", 2.5, pytest.approx(sqrt(2.5 * 11.5 / 14)), 5.5, "kept"],
        ["Outlook=Sunny", *below],
        ["Outlook=Rain", *below],
    ]


def test_error_based():
    def pure(*sizes):
        return pytest.approx(sum(rows * (1 - 0.25 ** (1 / rows)) for rows in sizes))

    assert steps(("--prune", "ebp"), "as_tree") == [
        ["Outlook=Sunny", pure(3, 2)],
        ["Outlook=Rain", pure(3, 2)],
        ["", pure(3, 2, 4, 3, 2)],
    ]
    assert "3·U(0, 3) + 2·U(0, 2) = 1.110 + 1.000 = 2.110" in pruning(*PLAY, "--prune", "ebp", "--steps")


def test_chi_square():
    cells = [(3, 25 / 14), (2, 45 / 14), (0, 20 / 14), (4, 36 / 14), (2, 25 / 14), (3, 45 / 14)]
    statistic = sum((observed - expected) ** 2 / expected for observed, expected in cells)
    assert steps(("--chi2", 0.05), "statistic", "degrees_of_freedom", "p_value", "outcome") == [
        ["", pytest.approx(statistic), 2, pytest.approx(exp(-statistic / 2)), "cut"]
    ]
    terms = " + ".join(f"({observed} - {expected:.3f})²/{expected:.3f}" for observed, expected in cells)
    assert f"{terms} = {statistic:.3f}" in pruning(*PLAY, "--chi2", 0.05, "--steps")


def test_reduced_error(checks):
    assert steps(("--prune", "rep", *checks), "if_kept", "if_leaf", "outcome") == [
        ["Outlook=Sunny", 2, 4, "cut"],
        ["Outlook=Rain", 4, 3, "kept"],
        ["", 4, 1, "kept"],
    ]
    assert "2/4 = 50.0% unpruned, 4/4 = 100.0% in the end" in pruning(*PLAY, "--prune", "rep", *checks)


def test_pre_pruning(checks):
    assert steps(("--pre-prune", *checks), "if_leaf", "if_split", "outcome") == [
        ["", 1, 3, "kept"],
        ["Outlook=Sunny", 3, 1, "cut"],
        ["Outlook=Rain", 3, 4, "kept"],
    ]


def test_cost_complexity():
    options = (*PLAY, "--prune", "ccp", "--alpha", 0.05)
    full, stump = record(*options)["alphas"]
    assert [link["strength"] for link in full["links"]] == pytest.approx([5 / 14 / 4, 2 / 14, 2 / 14])
    assert (full["chosen"], stump["cut"], stump["alpha"]) == (True, [[]], pytest.approx(5 / 14 / 4))
    rows = csv.DictReader(io.StringIO(pruning(*options, "--format", "csv", "--digits", 3)))
    assert [(row["alpha"], row["leaves"], row["outcome"]) for row in rows] == [
        ("0.000", "5", ""),
        ("0.089", "1", "kept"),
    ]


def test_settings_that_do_not_prune_say_so():
    assert "do not prune, so the tree keeps its 5 leaves" in pruning(*PLAY)


@pytest.mark.parametrize("name", ["table", "markdown", "html"])
@pytest.mark.parametrize(
    ("option", "title"),
    [
        ("--prune=ebp", "Error-based pruning"),
        ("--prune=rep", "Reduced-error pruning"),
        ("--prune=pep", "Pessimistic pruning"),
        ("--prune=ccp", "Cost-complexity pruning"),
        ("--pre-prune", "Pre-pruning"),
        ("--chi2=0.2", "Chi-square test"),
        ("--collapse", "Collapsing"),
    ],
)
def test_each_pruner_in_each_format(option, title, name):
    Path("rows.csv").write_text(noisy_csv(80))
    options = ("rows.csv", "--algo", "id3", option)
    leaves = len(run("render", *options, "--format", "rules").stdout.splitlines())
    shown = pruning(*options, "--steps", "--format", name)
    assert title in shown
    assert f"as grown, {leaves} after pruning" in shown


def test_many_decisions_are_shortened_for_people_only():
    Path("rows.csv").write_text(noisy_csv(3000))
    options = ("rows.csv", "--algo", "cart", "--prune", "ebp")
    n_steps = len(record(*options)["pruning"])
    shown = pruning(*options, "--steps")
    assert f"{n_steps:,} decisions" in shown
    assert "Root: kept" in shown
    assert shown.count("As a subtree =") == 40
    assert len(pruning(*options, "--format", "csv").splitlines()) == 1 + n_steps


def test_a_long_alpha_sequence_keeps_its_ends_and_the_chosen_tree():
    Path("rows.csv").write_text(noisy_csv(1500))
    options = ("rows.csv", "--algo", "cart", "--prune", "ccp", "--alpha", 0.0005)
    alphas = record(*options)["alphas"]
    rows = {
        int(line.split()[0]): line for line in pruning(*options).splitlines() if line[:6].strip().isdigit()
    }
    chosen = next(number for number, step in enumerate(alphas) if step["chosen"])
    assert {0, len(alphas) - 1} < set(rows)
    assert rows[chosen].endswith("◀ chosen")
    assert len(rows) < 40 < len(alphas)
