"""`dtree train`: what it prints and what it saves. test_pipelines.py has what needs a process of its own."""

import json
import re
import shutil
from pathlib import Path

import pytest
from noisy import noisy_csv
from support import SAMPLES, run

from dtree_cli.files.model_json import load_model

MITCHELL = """\
Outlook = Sunny
|   Humidity = High: No (3.0)
|   Humidity = Normal: Yes (2.0)
Outlook = Overcast: Yes (4.0)
Outlook = Rain
|   Wind = Weak: Yes (3.0)
|   Wind = Strong: No (2.0)
"""


@pytest.fixture(autouse=True)
def play(in_scratch_folder):
    shutil.copy(SAMPLES / "play.csv", ".")


def files():
    return sorted(path.name for path in Path().iterdir())


def summary(result):
    return dict(re.split("  +", line, maxsplit=1) for line in result.stdout.split("\n\n")[1].splitlines())


def test_prints_the_tree_and_a_summary_and_saves_the_model():
    result = run("train", "play.csv", "--algo", "id3")
    assert result.stdout.startswith(MITCHELL + "\n")
    assert summary(result) == {
        "Algorithm": "id3",
        "Rows": "14",
        "Attributes": "4",
        "Left out": "Day",
        "Class": "PlayTennis: No, Yes",
        "Tree": "5 leaves, depth 2",
        "Importance": "Humidity 0.347, Wind 0.347, Outlook 0.247",  # 5/14 of 0.971 each, and the root's gain
        "Training accuracy": "100.0%",
    }
    assert result.stderr.endswith("Saved play.id3.json\n")
    assert run("render", "play.id3.json", "--format", "text").stdout == MITCHELL


def test_the_summary_names_the_settings_and_the_test_accuracy():
    Path("t.csv").write_text(
        "Outlook,Temperature,Humidity,Wind,PlayTennis\n" + "Overcast,Hot,High,Weak,Yes\n" * 3
    )
    with Path("t.csv").open("a") as file:
        file.write("Overcast,Hot,High,Weak,No\n")
    facts = summary(run("train", "play.csv", "--prune", "none", "--no-mdl", "--test", "t.csv", "--no-save"))
    assert (facts["Algorithm"], facts["Test accuracy"]) == ("c45 --no-mdl --prune none", "75.0%")
    assert files() == ["play.csv", "t.csv"]


def test_a_large_tree_is_printed_in_short():
    result = run("train", "-", "--algo", "id3", stdin=noisy_csv(600))
    assert len(result.stdout.splitlines()) < 120
    assert "top of a large tree" in result.stderr
    assert load_model("stdin.id3.json").model.tree.n_nodes > 120


def test_timings():
    result = run("train", "play.csv", "--timings")
    assert re.findall(r"(?m)^(\w+) \d+\.\d+$", result.stderr) == ["read", "fit", "save"]


def test_the_model_alone_on_standard_output():
    assert (
        json.loads(run("train", "play.csv", "-o", "-", "--test", "play.csv").stdout)["target"] == "PlayTennis"
    )
    assert files() == ["play.csv"]


def test_a_model_holds_no_absolute_path_and_no_rows(tmp_path):
    Path("models").mkdir()
    Path("p.csv").write_text("name,x,c\n" + "".join(f"secret{row},{row % 2},{row % 2}\n" for row in range(9)))
    run("train", tmp_path / "p.csv", "-o", tmp_path / "models" / "m.json")
    text = Path("models/m.json").read_text()
    assert json.loads(text)["training_file"]["path"] == ["..", "p.csv"]
    assert "secret" not in text
    assert tmp_path.name not in text


def test_the_default_name_replaces_only_a_model():
    run("train", "play.csv")
    run("train", "play.csv", "--max-depth", "1")
    assert load_model("play.c45.json").model.settings.max_depth == 1
    Path("play.c45.json").write_text('{"my": "notes"}')
    assert "not a dtree model" in run("train", "play.csv", status=1).stderr
    assert Path("play.c45.json").read_text() == '{"my": "notes"}'


@pytest.mark.parametrize("flags", [[], ["--test"], ["--prune", "rep", "--validation"]])
def test_no_input_is_overwritten(flags):
    shutil.copy("play.csv", "rows")
    result = run("train", *(["play.csv", *flags] if flags else []), "rows", "-o", "rows", status=1)
    assert "is an input" in result.stderr
    assert Path("rows").read_bytes() == Path("play.csv").read_bytes()


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["-o", "tree.pdf"], 2, "dtree render"),
        (["-o", "out.csv"], 2, "dtree predict"),
        (["-o", "m.json", "--no-save"], 2, "contradicts"),
        (["-o", "nowhere/m.json"], 1, "no folder"),
        (["--test", "absent.csv"], 1, "no file absent.csv"),
        (["--validation", "play.csv"], 2, "--prune rep"),
        (["--root", "Outlok"], 1, "Outlook"),
    ],
)
def test_refusals_save_nothing(flags, status, words):
    result = run("train", "play.csv", *flags, status=status)
    assert words in result.stderr
    assert (result.stdout, files()) == ("", ["play.csv"])


def test_a_model_is_not_a_table():
    run("train", "play.csv")
    assert "is a model" in run("train", "play.c45.json", status=1).stderr


@pytest.mark.parametrize("algo", ["id3", "c45", "cart"])
def test_the_same_bytes_whatever_the_jobs(algo):
    Path("t.csv").write_text(noisy_csv(3000))

    def outputs(jobs):
        printed = run("train", "t.csv", "--algo", algo, "-o", "m.json", "--jobs", jobs).stdout
        return (
            printed,
            Path("m.json").read_bytes(),
            run("predict", "m.json", "t.csv", "--proba", "--jobs", jobs).stdout,
        )

    assert outputs(1) == outputs(2) == outputs(5)


def test_a_chain_5000_deep_trains_saves_loads_prints_and_predicts():
    labels = ["ab"[row % 2] for row in range(5001)]
    Path("t.csv").write_text("x,c\n" + "".join(f"{row},{label}\n" for row, label in enumerate(labels)))
    assert summary(run("train", "t.csv", "--algo", "id3"))["Tree"] == "5,001 leaves, depth 5,000"
    assert run("render", "t.id3.json", "--format", "text").stdout.count("\n") == 10_000
    assert run("predict", "t.id3.json", "t.csv", "--bare").stdout.split() == labels
    for row in ("x=0", "x=5000", "x=?"):
        assert "Predicted: a" in run("predict", "t.id3.json", "--row", row, "--why").stdout


def test_a_tiny_threshold_is_rounded_only_in_the_format_that_copies_j48():
    Path("tiny.csv").write_text("x,c\n1e-7,a\n2e-7,a\n3e-7,b\n4e-7,b\n")
    assert run("train", "tiny.csv", "--algo", "id3").stdout.startswith("x <= 2.5e-07: a (2.0)\n")
    assert "x > 2.5e-07" in run("predict", "tiny.id3.json", "--row", "x=3e-7", "--why").stdout
    assert run("render", "tiny.id3.json", "--format", "text").stdout.startswith("x <= 0: a (2.0)\n")


def test_a_forced_root_that_is_pruned_gets_a_notice_whose_advice_works():
    assert (
        "To keep it, use --prune none and --no-collapse." in run("train", "play.csv", "--root", "Wind").stderr
    )
    kept = run("train", "play.csv", "--root", "Wind", "--prune", "none", "--no-collapse")
    assert kept.stdout.startswith("Wind = ") and "pruned" not in kept.stderr
    assert "pruned" not in run("train", "play.csv", "--root", "Wind", "--min-split", "15").stderr


@pytest.mark.parametrize(
    ("option", "status"), [("--target", 1), ("--root", 1), ("--vote-tie", 1), ("--node", 2)]
)
def test_the_status_for_a_misspelt_name(option, status):
    assert "Wnd" in run("render", "play.csv", option, "Wnd", status=status).stderr
