"""time_estimator.py FILE.csv ROUNDS: TreeClassifier and scikit-learn on the same arrays, as JSON."""

import json
import sys
import time
from collections import defaultdict
from statistics import median

import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from dtree_cli import TreeClassifier


def main() -> None:
    table = pd.read_csv(sys.argv[1], engine="pyarrow")
    y = table.pop("class").astype("category").cat.codes.to_numpy()
    x = table.to_numpy(float).copy(order="C")
    models = {
        "dtree": TreeClassifier(),
        "scikit-learn": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2),
    }
    seconds = defaultdict(list)
    for _ in range(int(sys.argv[2])):
        for name, model in models.items():
            for method, arguments in (("fit", (x, y)), ("predict", (x,)), ("predict_proba", (x,))):
                start = time.perf_counter()
                getattr(model, method)(*arguments)
                seconds[f"{name} {method}"].append(time.perf_counter() - start)
    print(json.dumps({name: median(each) for name, each in seconds.items()}))


if __name__ == "__main__":
    main()
