"""Real Weka opens what `convert` writes. Set WEKA_JAR to run these."""

import os
import subprocess
from pathlib import Path

import pytest
from awkward import AWKWARD_WORDS, awkward_arff
from reading import columns
from support import SAMPLES, run

from dtree_cli.files.load import DataOptions, read_training

pytestmark = pytest.mark.skipif("WEKA_JAR" not in os.environ, reason="WEKA_JAR does not name Weka")


def weka(*arguments):
    java = ["java", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-Dfile.encoding=UTF-8"]
    words = [*java, "-cp", os.environ["WEKA_JAR"], *arguments]
    return subprocess.run(words, capture_output=True, check=True, timeout=120).stdout


def test_weka_opens_any_word():
    run("convert", "-", "ours.arff", stdin=awkward_arff())
    assert f"Num Instances:  {len(AWKWARD_WORDS)}" in weka("weka.core.Instances", "ours.arff").decode()


def test_weka_reads_the_words_dates_and_weights_that_were_meant():
    # Weka writes these characters back without the quotes that they need.
    words = [word for word in AWKWARD_WORDS if set(word).isdisjoint("\x01\x1a\x1b")]
    Path("meant.arff").write_bytes(awkward_arff(words).encode())
    run("convert", "meant.arff", "ours.arff")
    Path("its.arff").write_bytes(weka("weka.filters.AllFilter", "-i", "ours.arff"))
    meant, its = (read_training(name, DataOptions(), keep_all=True) for name in ("meant.arff", "its.arff"))
    expected = columns(meant)
    expected["?"] = pytest.approx(expected["?"], abs=1e-6)  # Weka prints six decimals
    assert columns(its) == expected
    assert its.dataset.weights == meant.dataset.weights


def test_weka_accepts_a_test_set_that_was_converted_like_its_training_set():
    run("convert", SAMPLES / "play.csv", "train.arff", "--ignore", "Day")
    Path("test.csv").write_text(
        "Wind,Outlook,Humidity,Temperature,PlayTennis\nStrong,Rain,High,Mild,No\nWeak,Overcast,High,Icy,Yes\n"
    )
    run("convert", "test.csv", "test.arff", "--like", "train.arff")
    report = weka("weka.classifiers.trees.J48", "-t", "train.arff", "-T", "test.arff", "-v").decode()
    assert "Correctly Classified Instances 2 100 %" in " ".join(report.split())
