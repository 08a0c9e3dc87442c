"""Extreme weights. Where sums lose digits a case has a process of its own, since a kernel could crash."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, run, run_process


def test_a_remainder_that_rounds_to_below_zero():
    Path("heavy.csv").write_text("x,w,y\n3,4e25,N\n2,5e23,N\n1,9e23,N\n3,3e25,Y\n")
    result = run_process("render", "heavy.csv", "--weight", "w", "--algo", "id3", "--format", "text")
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith(b"x <= 2.5: N (")


LEARN_SAVE_AND_PREDICT = """
import math, random, sys
from core.tables import fit, random_options, random_table
from dtree_cli.core.predict import predict
from dtree_cli.files.model_json import load_model, save_model

for seed in range(60):
    print("seed", seed, file=sys.stderr, flush=True)
    table, chance = random_table(seed, 30, gaps=0.05), random.Random(seed)
    powers = (chance.uniform(*map(int, sys.argv[1:])) for _ in table.rows)
    table = table.with_rows(row._replace(weight=10**power) for row, power in zip(table.rows, powers))
    save_model(fit(table, **random_options(seed)).model, "model.json")
    shares = predict(load_model("model.json").model, table.dataset(), probabilities=True).probabilities
    assert math.isclose(sum(shares), len(table.rows), rel_tol=1e-5), sum(shares)
"""


@pytest.mark.parametrize("powers", [(-6, 6), (14, 18), (20, 25), (-50, 50)], ids=str)
def test_weights_between_two_powers_of_ten_give_a_sound_model(powers):
    paths = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(ROOT / "tests")]))
    words = [sys.executable, "-c", LEARN_SAVE_AND_PREDICT, *map(str, powers)]
    result = subprocess.run(words, env={**os.environ, "PYTHONPATH": paths}, capture_output=True, timeout=300)
    assert (result.returncode, b"Error" in result.stderr) == (0, False), result.stderr[-500:]


@pytest.mark.parametrize(
    "words", ["train", "explain", "evaluate --folds 2 --algo c45,id3", "weka J48 -x 2 -t"]
)
@pytest.mark.parametrize(("weight", "n_rows", "n_notices"), [(0.25, 4, 1), (0.1, 40, 0), (1, 3, 0)])
def test_a_notice_tells_when_the_weights_alone_stop_the_root(words, weight, n_rows, n_notices):
    Path("light.csv").write_text("x,w,c\n" + "".join(f"{i % 2},{weight},{i % 2}\n" for i in range(n_rows)))
    told = run(*words.split(), "light.csv", "--weight", "w").stderr
    assert told.count("The row weights add up to") == n_notices
