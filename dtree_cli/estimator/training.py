"""The rows that a `TreeClassifier` learns from, which `explain` needs again."""

from typing import NamedTuple

import numpy as np

from dtree_cli.core.dataset import Dataset
from dtree_cli.core.learn import Fit, Learner
from dtree_cli.core.settings import Settings


class Training(NamedTuple):
    data: Dataset
    validation: Dataset | None

    def learn(self, settings: Settings, jobs: int | None, *, record: bool = False) -> tuple[Learner, Fit]:
        # To scikit-learn a row of no weight is absent, whereas J48 would take a threshold from it.
        weights = np.asarray(self.data.weights)
        rows = None if weights.all() else np.flatnonzero(weights).astype(np.int32).data
        learner = Learner(self.data, jobs)
        return learner, learner.fit(settings, rows, self.validation, jobs=jobs, record=record)
