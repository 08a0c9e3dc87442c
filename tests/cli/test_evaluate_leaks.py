"""No test row may shape the tree that is tested on it."""

import json
from pathlib import Path

import pytest
from noisy import noisy_csv
from support import run

from dtree_cli.core.designs import CrossValidation
from dtree_cli.files.load import DataOptions, read_training


def result(*arguments):
    return json.loads(run("evaluate", *arguments, "--format", "json").stdout)["results"][0]


def last_half_tested(training, test, *options):
    Path("rows.csv").write_text("x,y\n" + "\n".join([*training.split(), *test.split()]))
    return result("rows.csv", "--split", 0.5, "--preserve-order", *options)


def test_a_threshold_is_a_value_of_the_training_rows():
    # The midpoint is 6.5. The largest value below it is 3, or 6 if the test rows were looked at.
    assert last_half_tested("1,a 3,a 3,a 10,b 11,b 12,b", "6,b " * 6)["accuracy"] == 1


@pytest.mark.parametrize("missing", ["common", "common-at-node"])
def test_a_gap_takes_the_commonest_value_of_the_training_rows(missing):
    # Green is commoner only with the test rows.
    training, test = "green,no " * 2 + "red,yes " * 3, "green,no " * 4 + "?,yes"
    assert last_half_tested(training, test, "--algo", "id3", "--missing", missing)["accuracy"] == 1


def test_a_gap_is_not_filled_by_the_class_of_the_test_row():
    training, test = "green,no " * 2 + "red,yes " * 3, "?,no " * 5
    assert last_half_tested(training, test, "--algo", "id3", "--missing", "common-in-class")["accuracy"] == 0


def test_alpha_is_not_chosen_on_the_test_rows():
    # They contradict the training rows, so by them the tree would be cut to its root.
    found = last_half_tested("p,a q,b " * 10, "p,b q,a " * 10, "--algo", "cart", "--prune", "ccp")
    assert (found["leaves"], found["accuracy"]) == (2, 0)


@pytest.mark.parametrize(
    "options",
    [
        "--algo c45",
        "--algo c45 --prune rep",
        "--algo id3 --pre-prune",
        "--algo id3 --missing common",
        "--algo id3 --missing common-at-node --threshold value",
        "--algo id3 --missing common-in-class",
        "--algo cart --prune ccp",
        "--algo cart --prune ccp --ccp-cost impurity --missing value",
    ],
)
def test_each_fold_scores_as_if_its_test_rows_were_in_another_file(options):
    header, rows = run("convert", "-", "-", "--format", "arff", stdin=noisy_csv(240)).stdout.split("@data\n")
    lines = rows.splitlines(keepends=True)

    def write(name, chosen):
        Path(name).write_text(f"{header}@data\n" + "".join(lines[row] for row in chosen))

    write("all.arff", range(len(lines)))
    apart = []
    for fold in CrossValidation(read_training("all.arff", DataOptions()).dataset, 4, 1).folds():
        assert sorted([*fold.training, *fold.test]) == list(range(len(lines)))
        write("training.arff", fold.training)
        write("test.arff", fold.test)
        run("train", "training.arff", *options.split(), "-o", "fold.json")
        apart.append(result("fold.json", "test.arff")["accuracy"])
    assert result("all.arff", "--folds", 4, *options.split())["fold_accuracies"] == apart
