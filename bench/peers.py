"""The other tree learners, as commands. Each prints the seconds of its fit.

WEKA_JAR names Weka's jar, RSCRIPT an Rscript that has the C50 and data.table packages, and YDF_PYTHON a
Python that has ydf, pandas and pyarrow. ydf has no build for Python 3.15.
"""

import os
import sys
from pathlib import Path

from timing import Command

SKLEARN = """
import pickle, sys, time
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
table = pd.read_csv(sys.argv[1], engine="pyarrow")
categories = {}
for name in table.select_dtypes(exclude="number"):
    column = table[name].astype("category")
    categories[name], table[name] = column.cat.categories, column.cat.codes
y = table.pop("class")
start = time.perf_counter()
model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2).fit(table, y)
print("fit", time.perf_counter() - start)
with open("sklearn.model", "wb") as file:
    pickle.dump((model, categories), file)
"""

SKLEARN_PREDICT = """
import pickle, sys
import pandas as pd
with open("sklearn.model", "rb") as file:
    model, categories = pickle.load(file)
table = pd.read_csv(sys.argv[1], engine="pyarrow")
coded = table.assign(**{name: pd.Categorical(table[name], each).codes for name, each in categories.items()})
table["predicted"] = categories["class"][model.predict(coded.drop(columns="class"))]
table.to_csv("sklearn.csv", index=False)
"""

YDF = """
import sys, time
import pandas as pd, ydf
ydf.verbose(0)
table = pd.read_csv(sys.argv[1], engine="pyarrow")
learner = ydf.CartLearner(label="class", max_depth=-1, min_examples=2, validation_ratio=0.0)
start = time.perf_counter()
model = learner.train(table)
print("fit", time.perf_counter() - start)
model.serialize()
"""

C50 = """
suppressMessages({library(C50); library(data.table)})
table <- as.data.frame(fread(commandArgs(TRUE)[1], stringsAsFactors=TRUE, na.strings=""))
model <- C5.0(table[, -ncol(table)], table[[ncol(table)]])
cat("fit", trimws(tail(strsplit(model$output, "Time:")[[1]], 1)))
"""

NEEDS = {"Yggdrasil": "YDF_PYTHON", "C5.0": "RSCRIPT", "Weka": "WEKA_JAR"}
ABSENT = {name for name, variable in NEEDS.items() if not os.environ.get(variable)}


def weka(*flags: object) -> Command:
    java = ["java", "-Xmx12g", "-Xss64m", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
    return [*java, "-cp", os.environ.get("WEKA_JAR"), "weka.classifiers.trees.J48", *flags]


def present(commands: dict[str, Command]) -> dict[str, Command]:
    return {name: command for name, command in commands.items() if name not in ABSENT}


def training(table: Path) -> dict[str, Command]:
    """Weka reads the ARFF file beside the CSV file."""
    return present(
        {
            "Yggdrasil": [os.environ.get("YDF_PYTHON"), "-c", YDF, table],
            "scikit-learn": [sys.executable, "-c", SKLEARN, table],
            "C5.0": [os.environ.get("RSCRIPT"), "-e", C50, table],
            "Weka": weka("-t", table.with_suffix(".arff"), "-no-cv", "-v", "-d", "weka.model"),
        }
    )


def predicting(table: Path) -> dict[str, Command]:
    """With the models that `training` saved last."""
    return present(
        {
            "scikit-learn": [sys.executable, "-c", SKLEARN_PREDICT, table],
            "Weka": weka("-l", "weka.model", "-T", table.with_suffix(".arff"), "-p", "0"),
        }
    )
