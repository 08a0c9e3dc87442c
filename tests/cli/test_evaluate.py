"""`dtree evaluate`. Figures come from Weka's reports in data/weka, from scikit-learn, or from arithmetic."""

import csv
import io
import json
import statistics
from pathlib import Path

import pytest
from noisy import noisy_csv
from sklearn import metrics
from support import DATA, SAMPLES, SHARED, needs_shared, run

from dtree_cli.core.learn import is_compiled

PLAY, PLAY_TEST = SAMPLES / "play.arff", SAMPLES / "play-test.csv"
ORCHARD, RARE = DATA / "weka" / "orchard.arff", DATA / "weka" / "rare.arff"


def results(*arguments):
    return json.loads(run("evaluate", *arguments, "--format", "json").stdout)["results"]


def result(*arguments):
    (only,) = results(*arguments)
    return only


def shown(*arguments):
    """The lines for people, with single spaces."""
    return [" ".join(line.split()) for line in run("evaluate", *arguments).stdout.splitlines()]


@pytest.mark.parametrize(
    ("table", "options", "accuracy", "kappa"),
    [
        (PLAY, "", 7 / 14, -0.0426),
        (PLAY, "--loo", 7 / 14, 0.0392),
        (PLAY, "--algo id3", 12 / 14, 0.6889),
        (PLAY, "--target 1 --folds 3 --seed 7", 2 / 14, -0.3023),
        (ORCHARD, "", 45 / 82, 0.2964),
        (ORCHARD, "--target size --split 0.66 --seed 3", 9 / 28, 0.0148),
        (ORCHARD, "--target size --split 66% --seed 3", 9 / 28, 0.0148),
    ],
)
def test_tests_on_the_rows_that_weka_tests_on(table, options, accuracy, kappa):
    found = result(table, *options.split())
    assert (found["accuracy"], found["kappa"]) == pytest.approx((accuracy, kappa), abs=5e-5)


@needs_shared
def test_credit_g_has_wekas_figures():
    found = result(SHARED / "weka" / "data" / "credit-g.arff")
    assert (found["leaves"], found["training_accuracy"], found["accuracy"]) == (103, 0.855, 0.705)
    assert (found["baseline"], found["confusion"]) == (0.7, [[588, 112], [183, 117]])


def test_five_rows_and_a_class_that_occurs_once():
    found = result(RARE, "--min-leaf", 1)
    assert found["classes"] == ["apple", "pear", "kiwi"]
    assert found["confusion"] == [[2, 0, 0], [0, 2, 0], [1, 0, 0]]
    kiwi = found["by_class"][2]
    assert (kiwi["rows"], kiwi["recall"], kiwi["precision"]) == (1, 0, None)
    assert found["precision"] == pytest.approx((2 * 2 / 3 + 2 * 1 + 0) / 5)
    assert "5 folds instead of 10" in run("evaluate", RARE).stderr


@pytest.mark.parametrize(
    "options",
    ["--algo id3,c45,cart", "--sweep prune=rep,pep,ccp", "--pre-prune", "--learning-curve", "--split 0.6"],
)
def test_five_rows_are_enough_for_every_kind_of_study(options):
    assert {found["test_rows"] for found in results(RARE, *options.split())} == {
        2 if "split" in options else 5
    }


def test_leave_one_out_makes_a_balanced_vote_always_wrong():
    Path("even.csv").write_text("sky,play\n" + "sun,yes\nsun,no\n" * 6)
    found = result("even.csv", "--loo")
    assert (found["confusion"], found["kappa"], found["baseline"]) == ([[0, 6], [6, 0]], -1, 0.5)


def test_the_spread_is_the_standard_deviation_of_the_folds():
    found = result(SAMPLES / "commute.csv", "--folds", 5)
    assert len(found["fold_accuracies"]) == 5
    assert found["accuracy"] == pytest.approx(statistics.mean(found["fold_accuracies"]))
    assert found["spread"] == pytest.approx(statistics.stdev(found["fold_accuracies"]))


def test_the_table_for_people():
    # Mitchell's tree gets one of these seven days wrong: day 20, with rain and strong wind.
    lines = shown(PLAY, "--test", PLAY_TEST)
    expected = [
        "Test accuracy 85.7% (6 of 7 rows)",
        "Training accuracy 100.0%",
        "Baseline accuracy 71.4% (always Yes)",
        "Kappa 0.696",  # (42 - 26) / (49 - 26)
        "Tree 5 leaves, 8 nodes, depth 2",
        "actual \\ predicted No Yes",
        "No 2 0",
        "Yes 1 4",
        "No 2 0.667 1.000 0.800 0.900",
        "Yes 5 1.000 0.800 0.889 0.900",
    ]
    assert [line for line in lines if line in expected] == expected
    assert "Test error 14.3% (1 of 7 rows)" in shown(PLAY, PLAY_TEST, "--errors")


def test_a_saved_model_scores_as_the_tree_that_is_grown_anew():
    run("train", PLAY, "-o", "model.json")
    untrained = {"training_accuracy": None, "training_error": None}
    assert result("model.json", PLAY_TEST) == result(PLAY, "--test", PLAY_TEST) | untrained


@pytest.mark.parametrize("algo", ["id3", "c45", "cart"])
def test_every_figure_agrees_with_scikit_learn(algo):
    Path("train.csv").write_text(noisy_csv(300, seed=1))
    Path("test.csv").write_text(noisy_csv(200, seed=2))
    run("train", "train.csv", "--target", "size", "--algo", algo, "--max-depth", 4, "-o", "model.json")
    found = result("model.json", "test.csv")
    rows = [row for row in predictions("model.json", "test.csv") if row["size"]]
    actual, predicted = [row["size"] for row in rows], [row["predicted"] for row in rows]
    classes = found["classes"]
    assert found["confusion"] == metrics.confusion_matrix(actual, predicted, labels=classes).tolist()
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert found["kappa"] == pytest.approx(metrics.cohen_kappa_score(actual, predicted))
    report = metrics.classification_report(actual, predicted, output_dict=True, zero_division=0)
    for ours in [*found["by_class"], found]:
        theirs = report[ours.get("class", "weighted avg")]
        assert [ours[name] or 0 for name in ("precision", "recall", "f1")] == pytest.approx(
            [theirs[name] for name in ("precision", "recall", "f1-score")]
        )
    for ours in found["by_class"]:
        chances = [float(row[f"p_{ours['class']}"]) for row in rows]
        auc = metrics.roc_auc_score([label == ours["class"] for label in actual], chances)
        assert ours["auc"] == pytest.approx(auc)


def predictions(model, table):
    return list(csv.DictReader(io.StringIO(run("predict", model, table, "--proba").stdout)))


def test_test_rows_count_by_weight_and_an_unknown_class_is_wrong():
    Path("train.csv").write_text("sky,n,play\nsun,3,yes\nrain,4,no\n")
    Path("test.csv").write_text("sky,n,play\nsun,2.5,yes\nsun,1,no\nrain,0.5,maybe\nrain,9,\n")
    found = result("train.csv", "test.csv", "--weight", "n")
    assert found["confusion"] == [[2.5, 0, 0], [1, 0, 0], [0, 0.5, 0]]
    assert (found["accuracy"], found["baseline"]) == (2.5 / 4, 1 / 4)


def test_kappa_is_undefined_without_a_choice_between_classes():
    Path("one.csv").write_text("sky,play\nsun,yes\nrain,yes\nfog,yes\n")
    assert result("one.csv")["kappa"] is None
    days = [SAMPLES / "play.csv", "--keep", "Day", "--nominal", "Day", "--algo", "id3"]
    found = result(*days, "--empty-branches", "null")
    assert (found["accuracy"], found["unclassified"], found["kappa"]) == (0, 14, None)


def test_algorithms_meet_the_folds_that_each_meets_alone():
    together = results(ORCHARD, "--algo", "id3,c45,cart", "--seed", 5)
    assert together == [result(ORCHARD, "--algo", algo, "--seed", 5) for algo in ("id3", "c45", "cart")]


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        ("max-depth=1..3", [1, 2, 3]),
        ("min-leaf=2,5,10", [2, 5, 10]),
        ("confidence=0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("missing=common,value", ["common", "value"]),
        ("seed=1,2", [1, 2]),
    ],
)
def test_a_sweep_gives_what_each_value_gives_alone(sweep, values):
    option = sweep.partition("=")[0]
    assert results(ORCHARD, "--sweep", sweep) == [result(ORCHARD, f"--{option}", value) for value in values]


def test_sweeps_combine_and_an_option_goes_where_it_acts():
    found = results(PLAY, "--algo", "id3,c45", "--sweep", "max-depth=0,none", "--confidence", 0.1)
    assert [each["settings"] for each in found] == [
        {"algo": "id3", "max_depth": 0},
        {"algo": "id3", "max_depth": None},
        {"algo": "c45", "confidence": 0.1, "max_depth": 0},
        {"algo": "c45", "confidence": 0.1, "max_depth": None},
    ]
    assert [each["leaves"] for each in found] == [1, 5, 1, 5]


def test_a_comparison_names_the_best():
    lines = shown(PLAY, "--algo", "c45,id3")
    assert lines[-2:] == ["Baseline accuracy: 64.3% (always Yes)", "Best on these test rows: id3"]
    assert shown(PLAY, "--algo", "c45,id3", "--details").count("Confusion matrix") == 2


def test_a_learning_curve_ends_at_plain_cross_validation():
    Path("noisy.csv").write_text(noisy_csv(100))
    curve, whole = results("noisy.csv", "--learning-curve"), result("noisy.csv")
    assert [point["training_rows"] for point in curve] == list(range(9, 91, 9))
    assert {point["test_rows"] for point in curve} == {100}
    assert (curve[-1]["confusion"], curve[-1]["auc"]) == (whole["confusion"], whole["auc"])


def test_a_learning_curve_trains_on_as_many_rows_as_it_says():
    # Each row is a class of its own, so a full tree has a leaf for each.
    Path("own.csv").write_text("x,name\n" + "".join(f"{at * at},n{at}\n" for at in range(20)))
    curve = results("own.csv", "--algo", "id3", "--nominal", "name", "--sizes", "3,50%,12..16:4")
    assert [(point["training_rows"], point["leaves"]) for point in curve] == [(n, n) for n in (3, 9, 12, 16)]


def test_csv_has_a_row_for_each_result_with_the_figures_of_the_json():
    study = [ORCHARD, "--algo", "id3,cart", "--sweep", "max-depth=1,2"]
    run("evaluate", *study, "-o", "scores.csv")
    rows = list(csv.DictReader(Path("scores.csv").read_text().splitlines()))
    assert [row["algo"] + row["max_depth"] for row in rows] == ["id31", "id32", "cart1", "cart2"]
    for row, found in zip(rows, results(*study), strict=True):
        assert all(float(row[name]) == found[name] for name in list(row)[2:])


@pytest.mark.skipif(not is_compiled(), reason="only compiled kernels run in threads")
def test_threads_change_no_byte():
    Path("noisy.csv").write_text(noisy_csv(4_000))
    study = [
        "evaluate",
        "noisy.csv",
        "--algo",
        "id3,c45,cart",
        "--sweep",
        "max-depth=3,6",
        "--format",
        "json",
    ]
    assert run(*study, "--jobs", 1).stdout == run(*study, "--jobs", 4).stdout


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--folds 3 --loo", 2, "--folds and --loo both choose the test rows"),
        ("--folds 15", 1, "more folds (15) than rows (14)"),
        ("--split 1", 2, "--split must be a share"),
        ("--split 0.99", 1, "leaves none of the 14 rows to test on"),
        ("--preserve-order", 2, "--preserve-order needs --split"),
        ("--algo id3,oak", 2, "--algo cannot be 'oak'"),
        ("--sweep max-dept=1..3", 2, "Did you mean 'max-depth'?"),
        ("--sweep max-depth", 2, "it takes NAME=VALUES"),
        ("--sweep max-depth=3..1", 2, "a range must rise"),
        ("--sweep max-depth=1.5", 2, "'1.5' is not a valid integer"),
        ("--sweep max-depth=1..99999", 2, "over 2,000 values"),
        ("--sweep confidence=0.1..0.5", 2, "needs a step"),
        ("--sweep max-depth=1,2 --max-depth 3", 2, "--max-depth is set already"),
        ("--sweep alpha=0,0.1", 2, "add --prune ccp"),
        ("--sizes 14", 2, "from 1 to 13"),
        ("--plot roc.gif", 2, "one of .png .svg .pdf"),
        ("--plot-kind roc", 2, "--plot-kind needs --plot"),
        ("-o scores.doc", 2, "does not tell the format"),
        ("--test unlabelled.csv", 1, "No test row has both a class"),
        ("--test unlabelled.csv -o unlabelled.csv", 1, "Will not write over"),
    ],
)
def test_refuses_with_the_cause(options, status, message):
    Path("unlabelled.csv").write_text("Outlook,Temperature,Humidity,Wind,PlayTennis\nRain,Hot,High,Weak,?\n")
    refused = run("evaluate", PLAY, *options.split(), status=status)
    assert message in refused.stderr
    assert refused.stdout == ""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "needs rows to be tested on"),
        (["--folds", 3], "--folds grows new trees"),
        ([PLAY_TEST, "--algo", "id3"], "--algo cannot change model.json"),
    ],
)
def test_a_saved_model_takes_only_a_test_file(words, message):
    run("train", PLAY, "-o", "model.json")
    assert message in run("evaluate", "model.json", *words, status=2).stderr
