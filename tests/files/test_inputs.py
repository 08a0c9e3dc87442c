"""The awkward and bad files in data/inputs, each with its right result, through the commands."""

import json
from contextlib import nullcontext

import pytest
from reading import in_bulk
from support import DATA, run

INPUTS = DATA / "inputs"
CASES = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))["cases"]


def cases(*, having):
    chosen = [case for case in CASES if not set(having).isdisjoint(case)]
    return pytest.mark.parametrize("case", chosen, ids=[case["file"] for case in chosen])


@pytest.fixture(autouse=True, params=["small", "bulk"])
def reader(request):
    with in_bulk() if request.param == "bulk" else nullcontext():
        yield


def train(file, *flags, status=0):
    return run("train", INPUTS / file, "--algo", "id3", "-o", "model.json", *flags, status=status)


def tree_of(file, *flags):
    train(file, *flags)
    return json.loads(run("render", "model.json", "--format", "dict").stdout)


@cases(having=["same_as"])
def test_gives_the_tree_of_the_clean_file(case):
    assert tree_of(case["file"], *case.get("args", ())) == tree_of(case["same_as"])


@cases(having=["rows", "target", "columns", "classes"])
def test_is_read_as_described(case):
    flags = case.get("args", ())
    train(case["file"], *flags)
    found = json.loads(run("inspect", INPUTS / case["file"], "--format", "json", *flags).stdout)
    attributes = {c["name"]: c for c in found["columns"] if c["used"] and c["name"] != found["target"]}
    assert found["rows"] == case.get("rows", found["rows"])
    assert found["target"] == case.get("target", found["target"])
    assert set(found["classes"]) == set(case["classes"])
    if "columns" in case:
        assert {name: column["type"] for name, column in attributes.items()} == case["columns"]
    for name, values in case.get("values", {}).items():
        assert set(attributes[name]["values"]) == set(values)


@cases(having=["predictions"])
def test_predictions(case):
    train(case["model_from"])
    assert (
        run("predict", "model.json", INPUTS / case["file"], "--bare").stdout.splitlines()
        == case["predictions"]
    )


@cases(having=["error"])
def test_is_refused_with_one_message(case, tmp_path):
    if "model_from" in case:
        train(case["model_from"])
        result = run("predict", "model.json", INPUTS / case["file"], status=1)
    else:
        result = train(case["file"], *case.get("args", ()), status=1)
        assert not list(tmp_path.iterdir())
    assert result.stderr.count("Error:") == 1
    assert result.stdout == ""
    for part in case["error"]:
        assert part in result.stderr


@pytest.mark.parametrize(
    "case", [case for case in CASES if "notice" in case["why"]], ids=lambda case: case["file"]
)
def test_a_guess_has_a_notice_that_names_a_flag(case):
    notices = run("inspect", INPUTS / case["file"]).stderr.splitlines()
    assert notices
    assert all(notice.startswith("Note: ") and " --" in notice for notice in notices)
