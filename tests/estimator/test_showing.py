"""The working, the rules and the picture, from Python."""

import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import SAMPLES, run

from dtree_cli import TreeClassifier
from dtree_cli.errors import ModelError, SettingsError

PLAY = pd.read_csv(SAMPLES / "play.csv", index_col="Day")
X, Y = PLAY.drop(columns="PlayTennis"), PLAY["PlayTennis"]


@pytest.fixture
def tree():
    return TreeClassifier("id3").fit(X, Y)


def test_the_gains_are_those_of_the_book(tree):
    for name, gain in {"Outlook": 0.247, "Temperature": 0.029, "Humidity": 0.152, "Wind": 0.048}.items():
        assert re.search(rf"{name} .* {gain}", tree.explain())
    assert re.search(r"Humidity .* 0\.97095", tree.explain("Outlook=Sunny", digits=5))
    with pytest.raises(SettingsError, match="no branch 'Outlook=Fog'"):
        tree.explain("Outlook=Fog")


def test_the_working_is_that_of_the_command(tree):
    printed = run("explain", SAMPLES / "play.csv", "--algo", "id3", "--all", "--steps").stdout
    assert tree.explain(all=True, steps=True) in printed
    assert "Outlook" in TreeClassifier().fit(X, Y).explain(pruning=True)


def test_a_tree_without_its_rows_is_given_them(tree):
    tree.save("model.json")
    for bare in (pickle.loads(pickle.dumps(tree)), TreeClassifier.load("model.json")):
        with pytest.raises(ModelError, match=r"data=\(X, y\)"):
            bare.explain()
        assert bare.explain(data=(X, Y)) == tree.explain()
        with pytest.raises(ModelError, match="do not give this tree"):
            bare.explain(data=(X, Y, np.arange(14)))


def test_the_command_explains_a_model_from_python(tree):
    tree.save("model.json")
    assert tree.explain() in run("explain", "model.json", "--data", SAMPLES / "play.csv").stdout


def test_a_program_without_a_console_saves(tree, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    tree.save("model.json")
    assert TreeClassifier.load("model.json").model_ == tree.model_


def test_a_notebook_gets_a_picture_and_tables():
    tree = TreeClassifier("id3")
    assert "text/html" in tree._repr_mimebundle_()
    tree.fit(pd.DataFrame({"<b>": ["</script>", "晴"]}), ["x", "y"])
    assert not hasattr(tree, "_repr_html_")
    picture, tables = tree._repr_mimebundle_()["image/svg+xml"], tree.explain()._repr_html_()
    assert "<svg" in picture and "晴" in picture
    assert "<table>" in tables and "&lt;b&gt;" in tables
    assert "<b>" not in picture + tables and "</script>" not in picture + tables


def test_a_drawing_is_that_of_the_command(tree):
    tree.draw(Path("ours.pdf"))
    run("render", SAMPLES / "play.csv", "--algo", "id3", "-o", "theirs.pdf")
    assert Path("ours.pdf").read_bytes() == Path("theirs.pdf").read_bytes()
    with pytest.raises(SettingsError, match=r"\.pdf, \.svg or \.png"):
        tree.draw("tree.csv")
