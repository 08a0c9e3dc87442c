"""The tree depends neither on the number of threads nor on whether the kernels are compiled."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from core.tables import fit, random_options, random_table
from noisy import noisy_csv
from support import ROOT, run

import dtree_cli
from dtree_cli.core.learn import Learner, is_compiled
from dtree_cli.core.predict import predict
from dtree_cli.core.settings import make_settings
from dtree_cli.core.threads import n_threads
from dtree_cli.files.model_json import load_model

pytestmark = pytest.mark.skipif(not is_compiled(), reason="needs compiled kernels")

N_ROWS = 24_000
COLUMNS = ["real", "rounded", 4, "count", 9, "sparse", 3]


@cache
def large(gaps, weights):
    return random_table(1, N_ROWS, COLUMNS, 4, gaps, weights, 0.2).dataset()


@pytest.mark.parametrize(("gaps", "weights"), [(0, "one"), (0.03, "real")])
@pytest.mark.parametrize(
    "options",
    [
        {"algo": "id3"},
        {"algo": "c45"},
        {"algo": "cart"},
        {"algo": "c45", "mdl": False},
        {"algo": "c45", "mdl": False, "branches": "value", "missing": "value"},
        {"algo": "c45", "mdl": False, "branches": "subset", "missing": "common-at-node"},
        {"algo": "id3", "prune": "ebp", "raising": True, "missing": "common"},
        {"algo": "id3", "prune": "rep", "missing": "common-in-class", "root": "x2"},
        {"algo": "id3", "prune": "pep", "criterion": "error", "missing": "drop"},
        {"algo": "cart", "prune": "ccp", "max_depth": 6},
        {"algo": "cart", "chi2": 0.05, "pre_prune": True},
    ],
    ids=str,
)
def test_the_tree_does_not_depend_on_jobs(options, gaps, weights):
    data, settings = large(gaps, weights), make_settings(**options)
    assert n_threads(4, N_ROWS * len(COLUMNS)) == 4
    alone, *together = (Learner(data, jobs).fit(settings, jobs=jobs).model for jobs in (1, 2, 4))
    assert alone.tree.n_nodes > 1
    assert all(model == alone for model in together)


def test_predictions_do_not_depend_on_jobs():
    data = large(0.03, "real")
    model = Learner(data).fit(make_settings("c45")).model
    alone, together = (predict(model, data, probabilities=True, jobs=jobs) for jobs in (1, 2))
    assert alone == together


def test_the_saved_bytes_do_not_depend_on_jobs():
    Path("noisy.csv").write_text(noisy_csv(40_000))
    alone, together = (run("train", "noisy.csv", "-o", "-", "--jobs", jobs).stdout for jobs in (1, 4))
    assert alone == together


SAVE_MODELS = """
import sys
from core.tables import fit, random_options, random_table
from dtree_cli.core.learn import is_compiled
from dtree_cli.files.model_json import save_model

assert not is_compiled()
for seed, n_rows in enumerate(map(int, sys.argv[1:])):
    save_model(fit(random_table(seed, n_rows), **random_options(seed)).model, f"{seed}.json")
"""


def test_the_uncompiled_kernels_grow_the_same_trees(tmp_path):
    binaries = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(dtree_cli.__file__).parent, tmp_path / "plain" / "dtree_cli", ignore=binaries)
    paths = os.pathsep.join([str(tmp_path / "plain"), str(ROOT / "tests")])
    sizes = [40, 60, 80, 50, 300] * 10
    words = [sys.executable, "-c", SAVE_MODELS, *map(str, sizes)]
    subprocess.run(words, env={**os.environ, "PYTHONPATH": paths}, check=True, timeout=300)
    for seed, n_rows in enumerate(sizes):
        compiled = fit(random_table(seed, n_rows), **random_options(seed)).model
        assert load_model(f"{seed}.json").model == compiled, seed


PEAK = """
from core.tables import fit, random_table
table = random_table(1, 10_000, [4] * 10, 2, 0.75, "one", 0.3)
fit(table, "c45", jobs={jobs}, collapse=False, max_depth=5, raising=False)
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_threads_do_not_hold_every_part_of_rows_that_gaps_have_multiplied():
    paths = os.pathsep.join([str(Path(dtree_cli.__file__).parent.parent), str(ROOT / "tests")])
    alone, together = (
        int(
            subprocess.check_output(
                [sys.executable, "-c", PEAK.format(jobs=jobs)], env=os.environ | {"PYTHONPATH": paths}
            )
        )
        for jobs in (1, 2)
    )
    assert together < 2 * alone
