"""What `dtree explain` says at a node. Figures are Mitchell's, or worked out beside them."""

import csv
import io
import json
import os
import random
import re
import shutil
from math import log2
from pathlib import Path

import pytest
from noisy import noisy_csv
from support import SAMPLES, run, run_process

PLAY = SAMPLES / "play.csv"
ID3 = ("--algo", "id3")
XOR = "a,b,c\nx,p,no\nx,q,yes\ny,p,yes\ny,q,no\n"
STEP = "n,c\n10,a\n30,a\n50,a\n70,b\n90,b\n110,b\n"


def explain(table, *options):
    """Of a file, or of a table's text. Runs of spaces become one."""
    subject, stdin = (table, None) if isinstance(table, Path) else ("-", table)
    return re.sub(" +", " ", run("explain", subject, *options, stdin=stdin).stdout)


def nodes(table, *options):
    return json.loads(explain(table, *options, "--format", "json"))["nodes"]


def gains(node):
    return {each["attribute"]: each["gain"] for each in node["candidates"]}


def test_mitchells_gains_at_the_root():
    (root,) = nodes(PLAY, *ID3)
    expected = {"Outlook": 0.247, "Temperature": 0.029, "Humidity": 0.152, "Wind": 0.048}
    assert gains(root) == pytest.approx(expected, abs=5e-4)
    assert (root["path"], root["rows"], root["classes"]) == ([], 14, {"No": 5, "Yes": 9})
    assert (root["chosen"], root["reason"]) == ("Outlook", "highest gain")


def test_mitchells_gains_on_sunny_days():
    (node,) = nodes(PLAY, *ID3, "--node", "outlook=sunny")
    assert node["path"] == ["Outlook=Sunny"]
    assert gains(node) == pytest.approx({"Temperature": 0.571, "Humidity": 0.971, "Wind": 0.020}, abs=5e-4)


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        (
            ID3,
            [
                "Entropy = -(9/14)·log₂(9/14) - (5/14)·log₂(5/14) = 0.940",
                "Weak 8 6 2 -(6/8)·log₂(6/8) - (2/8)·log₂(2/8) = 0.811",
                "Entropy after = (8/14)·0.811 + (6/14)·1.000 = 0.892",
                "Gain = 0.940 - 0.892 = 0.048",
                "Split on Outlook: highest gain, 0.247.",
            ],
        ),
        (
            ("--textbook",),
            [
                "Split info = -(8/14)·log₂(8/14) - (6/14)·log₂(6/14) = 0.985",
                "Gain ratio = 0.247 / 1.577 = 0.156",
            ],
        ),
        (
            ("--algo", "cart"),
            [
                "Gini = 1 - (9/14)² - (5/14)² = 0.459",
                "Gini index = (10/14)·0.500 + (4/14)·0.000 = 0.357",
                "3 ways to put the values in two groups:",
            ],
        ),
        ((*ID3, "--criterion", "error"), ["Error = 1 - 9/14 = 0.357", "Error drop = 0.357 - 0.286 = 0.071"]),
        ((*ID3, "--digits", 5), ["Gain = 0.94029 - 0.69354 = 0.24675"]),
    ],
)
def test_steps_fill_the_fractions_in(options, lines):
    shown = [line.strip() for line in explain(PLAY, "--steps", *options).splitlines()]
    assert [line for line in lines if line not in shown] == []


def test_all_goes_depth_first_and_may_start_at_a_node():
    paths = [",".join(node["path"]) for node in nodes(PLAY, *ID3, "--all")]
    rain = ["Outlook=Rain", "Outlook=Rain,Wind=Weak", "Outlook=Rain,Wind=Strong"]
    sunny = ["Outlook=Sunny", "Outlook=Sunny,Humidity=High", "Outlook=Sunny,Humidity=Normal"]
    assert paths == ["", *sunny, "Outlook=Overcast", *rain]
    assert [",".join(node["path"]) for node in nodes(PLAY, *ID3, "--all", "--node", rain[0])] == rain


def test_every_threshold_has_its_score():
    (candidate,) = nodes(STEP, *ID3, "--steps")[0]["candidates"]
    one_off = 1 - 5 / 6 * (-0.4 * log2(0.4) - 0.6 * log2(0.6))
    two_off = 1 - 4 / 6 * (-0.25 * log2(0.25) - 0.75 * log2(0.75))
    found = {each["threshold"]: each["gain"] for each in candidate["alternatives"]}
    assert found == pytest.approx({20: one_off, 40: two_off, 60: 1, 80: two_off, 100: one_off})
    assert " 60 3/0 0/3 0.000 1.000 ◀ best" in explain(STEP, *ID3, "--steps")


def test_long_class_names_stand_above_the_thresholds():
    table = STEP.replace(",a", ",approved").replace(",b", ",refused")
    assert "with the rows of approved/refused:" in explain(table, *ID3, "--steps")


def test_gaps_show_the_known_share_and_the_weights():
    table = "a,c\nx,yes\nx,yes\nx,yes\ny,no\n?,no\n"
    shown = explain(table, *ID3, "--all", "--steps")
    assert "Known share = 4/5 = 0.800" in shown
    assert "Gain = (4/5)·0.811 = 0.649" in shown
    assert "3/4 to x and 1/4 to y" in shown
    assert [node["rows"] for node in nodes(table, *ID3, "--all")] == [5, 3.75, 1.25]


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        ("a,b,c\nx,p,no\ny,q,yes\n", ID3, "a and b tie; the leftmost column wins. [--ties last]"),
        (XOR, ID3, "some courses split on a anyway. [--zero-gain split]"),
        (XOR, ID3, "a tie between no and yes; the first in the file wins. [--vote-tie last]"),
        (XOR, (*ID3, "--zero-gain", "split"), "although no test gains anything"),
        ("a,c\nx,no\nx,no\nx,yes\n", ID3, "no attribute tells the rows apart"),
        ("n,c\n10,a\n30,b\n50,a\n", ID3, "A threshold of 40 scores the same; the lowest always wins."),
        (STEP, (), "The midpoint 60 moves down to 50, a value in the data. [--threshold midpoint]"),
        (STEP, ("--steps",), "MDL cost = log₂(3 thresholds) / 6 rows = 0.264"),
        (STEP, ("--min-leaf", 4), "A split needs two branches of at least 4 rows. [--min-leaf 0]"),
        (PLAY, (), "Only tests of at least average gain (0.119) compete. [--no-average-gain]"),
        (PLAY, (*ID3, "--root", "Wind"), "Outlook would win, with a gain of 0.247. [--root]"),
        (PLAY, (*ID3, "--root", "Temperature", "--all"), "Temperature = Hot, Outlook = Rain"),
        (PLAY, (*ID3, "--root", "Temperature", "--all"), "this node's majority. [--empty-branches omit]"),
        (PLAY, (*ID3, "--all"), "Leaf of class Yes: all rows agree."),
        (PLAY, (*ID3, "--all", "--max-depth", 1), "The limit is 1. [--max-depth]"),
        (PLAY, (*ID3, "--all", "--min-split", 6), "A split needs 6 rows. [--min-split 0]"),
        (PLAY, (*ID3, "--min-gain", 0.3), "Outlook has a gain of 0.247, and 0.3 is needed. [--min-gain]"),
        (STEP + "?,b\n", (*ID3, "--missing", "drop"), "Left out: 1 row with a gap"),
        (STEP + "130,?\n", ID3, "Left out: 1 row without a class"),
        (STEP + "?,b\n", (*ID3, "--missing", "common"), "Each takes 50, the median of the column."),
        (STEP + "?,b\n", (*ID3, "--missing", "value"), "A gap counts as a value of its own."),
    ],
)
def test_what_had_a_say_is_named(table, options, words):
    assert words in explain(table, *options)


def test_textbook_is_offered_only_where_it_can_be_used():
    assert "[--textbook]" in explain(PLAY)
    assert "[--textbook]" not in explain(PLAY, *ID3, "--weka-rules")


def test_held_out_rows_are_named():
    shown = explain(PLAY, *ID3, "--prune", "rep")
    held_out = map(int, re.search(r"Rows ([\d, ]+) are held out", shown)[1].split(","))
    (root,) = nodes(PLAY, *ID3, "--prune", "rep", "--steps")
    assert sorted([*held_out, *root["row_numbers"]]) == list(range(1, 15))


@pytest.mark.parametrize(("n_classes", "words"), [(2, "the best is among these"), (3, "may be missed")])
def test_a_search_that_skips_groupings_says_so(n_classes, words):
    table = "a,c\n" + "".join(f"v{row % 12},c{row % 12 % n_classes}\n" for row in range(36))
    assert re.search(f"of the 2,047 ways .*{words}", explain(table, "--algo", "cart", "--steps"))


def test_importance_is_the_weighted_gain():
    found = json.loads(explain(PLAY, *ID3, "--format", "json"))["importance"]
    below = 5 / 14 * 0.97095
    assert found == pytest.approx(
        {"Outlook": 0.24675, "Temperature": 0, "Humidity": below, "Wind": below}, abs=1e-5
    )


def test_tiny_gains_get_more_decimals_unless_digits_are_given():
    table = "a,c\n" + "x,yes\n" * 52 + "x,no\n" * 48 + "y,yes\n" * 48 + "y,no\n" * 52
    assert 1 + 0.52 * log2(0.52) + 0.48 * log2(0.48) == pytest.approx(0.00115, abs=5e-6)
    assert "highest gain, 0.00115." in explain(table, *ID3)
    assert "highest gain, 0.001." in explain(table, *ID3, "--digits", 3)


def test_a_large_node_is_shortened_and_keeps_its_best_threshold():
    numbers = random.Random(1).sample(range(3000), 3000)
    shown = explain("n,c\n" + "".join(f"{n},{n > 1234}\n" for n in numbers), *ID3, "--steps")
    assert "2,999 midpoints" in shown
    assert "Rows 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 2,990 more." in shown
    assert re.search(r" 1234.5 0.000 \S+ ◀ best", shown)
    assert len(shown.splitlines()) < 60


def test_csv_has_a_row_for_each_candidate():
    rows = list(csv.DictReader(io.StringIO(explain(PLAY, *ID3, "--format", "csv", "--digits", 3))))
    assert [(row["attribute"], row["gain"], row["chosen"]) for row in rows] == [
        ("Outlook", "0.247", "yes"),
        ("Temperature", "0.029", "no"),
        ("Humidity", "0.152", "no"),
        ("Wind", "0.048", "no"),
    ]


@pytest.mark.parametrize(("encoding", "sign"), [("utf-8", "·log₂"), ("cp1251", "*log2"), ("gbk", "*log2")])
def test_a_console_without_subscripts_gets_plain_signs(encoding, sign):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    shown = run_process("explain", PLAY, "--steps", env=environment).stdout.decode()
    assert f"(9/14){sign}(9/14)" in shown
    assert shown.isascii() == (encoding != "utf-8")


def test_a_model_finds_its_rows_or_is_given_them():
    Path("rows.csv").write_text(noisy_csv(60))
    Path("models").mkdir()
    run("train", "rows.csv", "--algo", "cart", "-o", "models/tree.json")
    expected = nodes(Path("rows.csv"), "--algo", "cart", "--all")
    assert nodes(Path("models/tree.json"), "--all") == expected
    shutil.move("rows.csv", "moved.csv")
    assert "--data" in run("explain", "models/tree.json", status=1).stderr
    assert nodes(Path("models/tree.json"), "--all", "--data", "moved.csv") == expected
    Path("other.csv").write_text(noisy_csv(60, seed=2))
    assert (
        "does not give the tree" in run("explain", "models/tree.json", "--data", "other.csv", status=1).stderr
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--node", "Outlook=Fog"), "'Outlook=Sunny', 'Outlook=Overcast', 'Outlook=Rain'.\n"),
        (("--node", "wind=Weak"), "add --root Wind"),
        ((*ID3, "--chi2", 0.05, "--node", "Outlook=Sunny"), "grown, but then pruned"),
        (("--format", "json", "--digits", 2), "full precision"),
        (("--format", "csv", "--steps"), "does not fit"),
        (("--format", "csv", "--pruning", "--all"), "either nodes or pruning"),
        (("--format", "html", "--ascii"), "does nothing"),
        ((*ID3, "--alpha", 1), "add --prune ccp"),
        (("--algo", "cart", "--mdl"), "cost in bits"),
    ],
)
def test_what_makes_no_sense_is_refused(options, words):
    result = run("explain", PLAY, *options, status=2)
    assert words in result.stderr
    assert not result.stdout
