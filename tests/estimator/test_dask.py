"""A grid search on a Dask cluster, here of two processes on this machine, as docs/python.md has it."""

import os

import joblib
import pytest
from sklearn.model_selection import GridSearchCV
from support import SAMPLES

from dtree_cli import TreeClassifier, read

distributed = pytest.importorskip("distributed")


# Dask leaves sockets to the garbage collector, and warns of the libraries under it.
@pytest.mark.filterwarnings("default")
def test_the_workers_find_what_one_process_finds():
    x = read(SAMPLES / "commute.csv")
    y = x.pop("transport")
    grid = {"algo": ["id3", "c45", "cart"], "max_depth": [1, 2, None]}
    scoring = {"accuracy": "accuracy", "process": lambda *_: os.getpid()}

    def search(n_jobs):
        tree = TreeClassifier(jobs=1)
        return GridSearchCV(tree, grid, cv=3, scoring=scoring, refit="accuracy", n_jobs=n_jobs).fit(x, y)

    with (
        distributed.LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        shared, workers = search(-1), set(client.run(os.getpid).values())
    alone = search(1)
    assert set(shared.cv_results_["split0_test_process"]) <= workers - {os.getpid()}
    assert list(shared.cv_results_["mean_test_accuracy"]) == list(alone.cv_results_["mean_test_accuracy"])
    assert shared.best_estimator_.model_ == alone.best_estimator_.model_
