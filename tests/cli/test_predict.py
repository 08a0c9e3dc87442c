"""`dtree predict`. The figures follow by arithmetic from Mitchell's tree and from tests/trees.py."""

import csv
import io
import shutil
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
import trees
from noisy import noisy_csv
from reading import columns, in_bulk
from support import SAMPLES, run

from dtree_cli.files.load import DataOptions, read_training
from dtree_cli.files.model_json import save_model

NEW = "id,Wind,Outlook,Humidity\n007,Strong,Rain,High\n8,Strong,,High\n9,Weak,Fog,Normal\n10,?,?,?\n"


@pytest.fixture(autouse=True)
def model(in_scratch_folder):
    shutil.copy(SAMPLES / "play.csv", ".")
    run("train", "play.csv", "--algo", "id3", "-o", "m.json")


def predict(*words, stdin=None, status=0):
    return run("predict", "m.json", *words, stdin=stdin, status=status)


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_the_input_is_copied_as_typed_and_every_row_gets_a_class():
    result = predict(stdin=NEW)
    assert result.stdout == (
        "id,Wind,Outlook,Humidity,predicted\n"
        "007,Strong,Rain,High,No\n8,Strong,,High,No\n9,Weak,Fog,Normal,Yes\n10,?,?,?,Yes\n"
    )
    assert result.stderr == "Note: 1 cell has a value not seen in training: 'Outlook=Fog'.\n"


def test_probabilities_blend_the_branches_by_their_training_rows():
    rows = rows_of(predict("-", "--proba", stdin=NEW))
    assert [float(row["p_No"]) for row in rows] == pytest.approx([1, 10 / 14, 0, 5 / 14])
    assert [float(row["p_Yes"]) for row in rows] == pytest.approx([0, 4 / 14, 1, 9 / 14])


def test_bare():
    assert predict("--bare", stdin=NEW).stdout == "No\nNo\nYes\nYes\n"
    assert predict("--bare", "--proba", "--row", "Outlook=Overcast").stdout == "Yes,0,1\n"


def test_no_rows_in_no_rows_out():
    assert predict("--proba", "--why", stdin="Outlook,Humidity,Wind\n").stdout == (
        "Outlook,Humidity,Wind,predicted,p_No,p_Yes,why\n"
    )


@pytest.mark.parametrize("reader", [nullcontext, in_bulk])
def test_a_row_of_empty_cells_gets_a_class_but_a_sheets_margins_do_not(reader):
    head, no = "Outlook,Humidity,Wind\n", "Rain,High,Strong\n"
    with reader():
        assert predict("--bare", stdin=f"{head},,\n{no},,\n\n{no},,\n").stdout == "Yes\nNo\nYes\nNo\nYes\n"
        assert predict("--bare", stdin=f"{head}{no},,\n,,\n").stdout == "No\n"
        assert predict("--bare", stdin=f"{head}{no},,\n{no}".replace("\n", ",\n")).stdout == "No\nNo\n"
        assert '"a\n,,\nb"' in predict(stdin=f'{head}{no}Rain,"a\n,,\nb",Weak\n').stdout


def test_predicting_twice_keeps_both_columns():
    result = predict(stdin=predict(stdin=NEW).stdout)
    assert result.stdout.startswith("id,Wind,Outlook,Humidity,predicted,predicted_2\n")
    assert "'predicted_2'" in result.stderr


def test_a_leaf_without_a_class_gives_a_gap():
    save_model(trees.every_test(), "m.json")
    result = predict("--row", "Outlook=Overcast,Wind=Strong", "--bare")
    assert result.stdout == "?\n"
    assert "1 row reached a leaf with no class" in result.stderr


def test_the_output_is_safe_csv_whatever_the_input():
    save_model(trees.stump("x", ("a", "b"), ("=1+1", "yes, sure")), "m.json")
    result = predict("--proba", stdin='x;n;note\na;1,5;@cmd\nb;2,5;"two\nlines"\n')
    assert result.stdout == (
        'x,n,note,predicted,p_=1+1,"p_yes, sure"\n'
        "a,\"1,5\",'@cmd,'=1+1,1,0\n"
        'b,"2,5","two\nlines","yes, sure",0,1\n'
    )


@pytest.mark.parametrize("form", ["csv", "tsv", "arff", "xlsx", "parquet"])
def test_the_extension_picks_the_format(form):
    text = "Outlook,Humidity,Wind,mass\n" + "".join(f"Rain,High,Weak,{n}\n" for n in (*range(9), "9.2S"))
    assert predict("--proba", "-o", f"out.{form}", stdin=text).stderr == f"Saved out.{form}: 10 rows\n"
    found = columns(read_training(f"out.{form}", DataOptions(target="predicted", nominal=("mass",))))
    assert (found["mass"][-1], found["predicted"], found["p_Yes"]) == ("9.2S", ["Yes"] * 10, [1] * 10)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", ", "),
        lambda text: text.replace("red", '"red"'),
        lambda text: text.replace("red", "=red"),
        lambda text: text.replace("\n", ",\n"),
        lambda text: text.replace("yes\n", "yes\n\n"),
        lambda text: text.partition("\n")[2],
    ],
    ids=["plain", "semicolons", "padded", "quoted", "formula", "empty column", "empty lines", "no header"],
)
@pytest.mark.parametrize("form", ["csv", "tsv"])
def test_large_files_get_the_same_bytes_as_small_ones(change, form):
    run("train", "-", "-o", "m.json", stdin=noisy_csv(200))
    text, flags = change(noisy_csv(200, seed=2)), ("--proba", "--why", "--format", form)
    small = predict(*flags, stdin=text).stdout
    with in_bulk():
        assert predict(*flags, stdin=text).stdout == small
    assert small.count("\n") == 201


class TestRow:
    def test_names_and_values_match_in_any_case(self):
        result = predict("--row", "outlook=rain, wind=STRONG", "--row", "Outlook=Overcast")
        assert result.stdout == "Outlook,Wind,predicted\nrain,STRONG,No\nOvercast,?,Yes\n"
        assert result.stderr == ""

    def test_says_what_the_tree_asked_for_and_did_not_get(self):
        assert "asks for 'Humidity'." in predict("--row", "Outlook=Sunny").stderr

    @pytest.mark.parametrize("value", ["a,b", "x=1", "p,q=r", "<=50K"])
    def test_commas_and_equals_signs_in_names_and_values(self, value):
        save_model(trees.stump("a,b=c", ("other", value), ("No", "Yes")), "m.json")
        result = predict("--row", f"a,b=c={value},Play=No", "--bare")
        assert (result.stdout, result.stderr) == ("Yes\n", "")

    @pytest.mark.parametrize(
        ("words", "status", "cause"),
        [
            (["--row", "Outlok=Rain"], 1, "Did you mean 'Outlook'?"),
            (["--row", "Wind=Weak,Wind=Strong"], 1, "twice"),
            (["--row", "Rain,Strong"], 2, "NAME=VALUE"),
            (["--row", ""], 2, "NAME=VALUE"),
            (["play.csv", "--row", "Wind=Weak"], 2, "takes the place of DATA"),
        ],
    )
    def test_refusals(self, words, status, cause):
        assert cause in predict(*words, status=status).stderr


class TestWhy:
    def why(self, row, *flags):
        return predict("--row", row, "--why", *flags).stdout.splitlines()

    def test_a_path(self):
        assert self.why("Outlook=Rain,Wind=Strong") == [
            "Outlook = Rain",
            "Wind = Strong",
            "Leaf: No (No: 2)",
            "Predicted: No (probability 1.000)",
        ]

    def test_a_blend_within_a_blend(self):
        assert self.why("Outlook=Fog,Wind=Strong") == [
            "Outlook is a value not seen in training, so the row is divided as the training rows were:",
            "5/14 go to Outlook = Sunny",
            "|   Humidity is missing, so the row is divided as the training rows were:",
            "|   3/5 go to Humidity = High",
            "|   |   Leaf: No (No: 3), with 0.214 of the row",
            "|   2/5 go to Humidity = Normal",
            "|   |   Leaf: Yes (Yes: 2), with 0.143 of the row",
            "4/14 go to Outlook = Overcast",
            "|   Leaf: Yes (Yes: 4), with 0.286 of the row",
            "5/14 go to Outlook = Rain",
            "|   Wind = Strong",
            "|   Leaf: No (No: 2), with 0.357 of the row",
            "P(No) = 0.214 × 3/3 + 0.357 × 2/2 = 0.571",
            "P(Yes) = 0.143 × 2/2 + 0.286 × 4/4 = 0.429",
            "Predicted: No (probability 0.571)",
        ]

    def test_a_column_for_a_file(self):
        text = "Outlook,Humidity,Wind\nRain,High,Strong\n?,?,Strong\nRain,Normal,Strong\n"
        path = "Outlook = Rain; Wind = Strong -> No (No: 2)"
        assert [row["why"] for row in rows_of(predict("--why", stdin=text))] == [
            path,
            "Outlook unknown: 0.357 [Outlook = Sunny; Humidity unknown: 0.214 [Humidity = High -> No (No: 3)]"
            " + 0.143 [Humidity = Normal -> Yes (Yes: 2)]] + 0.286 [Outlook = Overcast -> Yes (Yes: 4)]"
            f" + 0.357 [{path}]",
            path,
        ]

    def test_numbers_dates_gap_branches_and_empty_leaves(self):
        save_model(trees.every_test(), "m.json")
        assert self.why("Outlook=Sunny,Humidity=80")[1:3] == [
            "Humidity > 77.5  (it is 80)",
            "Leaf: No (No: 2.25, Yes: 1.25)",
        ]
        assert self.why("Outlook=Sunny")[1:3] == [
            "Humidity = ?  (missing, and gaps go this way)",
            "Leaf: Yes (no training row came here; its parent has Yes: 3.25, No: 2.25)",
        ]
        assert self.why("Outlook=Overcast,Wind=Gale,Day=2024-01-01")[1:3] == [
            "Wind in {Weak,Gale}  (it is Gale)",
            "Day > 2023-11-15  (it is 2024-01-01)",
        ]

    def test_laplace_smoothing_is_in_the_sums(self):
        stump = trees.fan(3)
        save_model(replace(stump, settings=replace(stump.settings, laplace=True)), "m.json")
        assert self.why("code=v2", "--proba")[2:4] == ["P(No) = 4/5 = 0.800", "P(Yes) = 1/5 = 0.200"]

    def test_a_row_that_reaches_every_leaf_shows_the_heaviest(self):
        save_model(trees.fan(1000), "m.json")
        lines = self.why("code=?")
        assert len(lines) < 40
        assert "1,000/500,500 go to code = v999" in lines
        assert "... and 0.976 in 988 more leaves" in lines  # 1 + ... + 988 of 1 + ... + 1000


def test_the_wrong_order():
    assert "wrong order" in run("predict", "play.csv", "m.json", status=1).stderr
    assert "not a dtree model" in run("predict", "play.csv", "--row", "Wind=Weak", status=1).stderr


@pytest.mark.parametrize("name", ["m.json", "new.csv", "play.csv"])
def test_neither_the_model_nor_its_rows_are_overwritten(name):
    Path("new.csv").write_text(NEW)
    before = Path(name).read_bytes()
    assert "is an input" in predict("new.csv", "-o", name, "--format", "csv", status=1).stderr
    assert Path(name).read_bytes() == before


def test_options_that_cannot_act():
    assert "--target has no effect" in predict("--target", "Wind", stdin=NEW).stderr
    assert "needs" in predict("--bare", "-o", "x.arff", stdin=NEW, status=2).stderr
    assert "no rows" in run("predict", "-", stdin="", status=2).stderr
