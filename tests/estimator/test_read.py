"""`dtree_cli.read`."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from support import DATA, SAMPLES, run

from dtree_cli import read
from dtree_cli.errors import DataError, DtreeWarning, SettingsError


@pytest.mark.parametrize("extension", ["tsv", "arff", "xlsx", "parquet"])
def test_every_format_gives_the_same_frame(extension):
    run("convert", SAMPLES / "commute.csv", f"commute.{extension}")
    frame = read(Path(f"commute.{extension}"))
    pd.testing.assert_frame_equal(frame, read(SAMPLES / "commute.csv"))
    expected = pd.read_csv(SAMPLES / "commute.csv", na_values="?")
    pd.testing.assert_frame_equal(frame.astype(expected.dtypes), expected)


def test_cells_mean_what_they_mean_to_the_commands():
    text = "x;词;when;c\n1,5;None;2024-03-25;1\n?;NA;;0\n2,25;;2024-03-26;1\n"
    Path("t.csv").write_bytes(text.encode("gbk"))
    frame = read("t.csv", encoding="gbk")
    assert frame.astype(object).where(frame.notna(), None).to_dict("list") == {
        "x": [1.5, None, 2.25],
        "词": ["None", "NA", None],
        "when": [pd.Timestamp("2024-03-25"), None, pd.Timestamp("2024-03-26")],
        "c": ["1", "0", "1"],
    }
    assert frame["c"].cat.categories.tolist() == ["1", "0"]
    frame.iloc[0] = frame.iloc[2]
    assert frame["x"][0] == 2.25


def test_nothing_is_left_out_unasked():
    with pytest.warns(DtreeWarning, match="ignore='Day' leaves it out"):
        assert read(SAMPLES / "play.csv").shape == (14, 6)
    with pytest.warns(DtreeWarning, match="to the end"):
        frame = read(SAMPLES / "play.csv", ignore=["Day", "Wind"], target="Outlook")
    assert frame.columns.tolist() == ["Temperature", "Humidity", "PlayTennis", "Outlook"]


def test_the_weights_of_arff_rows_become_a_column():
    Path("t.arff").write_text("@relation t\n@attribute x real\n@attribute c {a,b}\n@data\n1,a,{2.5}\n2,b\n")
    with pytest.warns(DtreeWarning, match="sample_weight"):
        assert read("t.arff").to_dict("list") == {"x": [1, 2], "weight": [2.5, 1], "c": ["a", "b"]}


def test_a_quoted_question_mark_is_kept_with_a_warning():
    Path("t.arff").write_text("@relation t\n@attribute k {'?',u}\n@attribute c {a,b}\n@data\n'?',a\n?,b\n")
    with pytest.warns(DtreeWarning, match="takes it for a gap"):
        assert read("t.arff")["k"].cat.codes.tolist() == [0, -1]


def test_faults_are_named():
    with pytest.raises(DataError, match="line"):
        read(DATA / "inputs" / "ragged.csv")
    with pytest.raises(SettingsError, match="Did you mean 'encoding'"):
        read(SAMPLES / "play.csv", encodng="gbk")
    with pytest.raises(SettingsError, match="Give names"):
        read(SAMPLES / "play.csv", target=0)


def test_only_the_classifier_needs_scikit_learn():
    script = (
        "import sys; sys.modules['sklearn'] = None; import dtree_cli as d; print(len(d.read(sys.argv[1])))"
    )
    words = [sys.executable, "-c", f"{script}; d.TreeClassifier", SAMPLES / "play.csv"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.stdout == "14\n"
    assert done.stderr.endswith("TreeClassifier needs scikit-learn: pip install scikit-learn\n")


@pytest.mark.parametrize("word", ["True", "9.2S"])
def test_the_advice_in_an_error_is_python_that_works(word):
    Path("typo.csv").write_text("x,c\n" + "".join(f"{cell},a\n" for cell in [*range(30), word]))
    with pytest.raises(DataError, match=f"with na='{word}', or .* with nominal='x'"):
        read("typo.csv")
    assert read("typo.csv", na=word)["x"].isna().sum() == 1
