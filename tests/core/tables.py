"""Tables for the learner's tests: seeded random ones, typed-in ones and the samples."""

import math
import random
from array import array
from typing import NamedTuple

from support import SAMPLES

from dtree_cli.core.dataset import MISSING, Dataset
from dtree_cli.core.learn import Learner
from dtree_cli.core.schema import Attribute, Schema
from dtree_cli.core.settings import CHOICES, make_settings
from dtree_cli.files.load import DataOptions, read_training
from dtree_cli.views.text import tree_lines


class Row(NamedTuple):
    cells: tuple  # numbers, positions of values, and None for a gap
    label: int | None
    weight: float = 1.0


class Table(NamedTuple):
    schema: Schema
    rows: list[Row]

    def with_rows(self, rows):
        return Table(self.schema, list(rows))

    def dataset(self):
        def column(index, kind, gap):
            return array(kind, [gap if row.cells[index] is None else row.cells[index] for row in self.rows])

        columns = [
            column(index, "i", MISSING) if attribute.is_nominal else column(index, "d", math.nan)
            for index, attribute in enumerate(self.schema.attributes)
        ]
        labels = array("i", [MISSING if row.label is None else row.label for row in self.rows])
        return Dataset(self.schema, columns, labels, array("d", [row.weight for row in self.rows]))


NUMBERS = {
    "real": lambda chance: chance.gauss(0, 10),
    "rounded": lambda chance: round(chance.uniform(-3, 3), 1),
    "count": lambda chance: float(chance.randrange(5)),
    "sparse": lambda chance: float(chance.random() < 0.3 and chance.randrange(1, 10_000)),
    "close": lambda chance: chance.randrange(8) + chance.randrange(6) * 4e-6,  # J48 cuts none of these steps
}
WEIGHTS = {
    "one": lambda chance: 1.0,
    "whole": lambda chance: float(chance.randint(1, 4)),
    "real": lambda chance: chance.uniform(0.1, 3),
}


def random_table(seed, n_rows, columns=None, n_classes=None, gaps=None, weights=None, noise=None):
    """What is not given is drawn. A column is a key of NUMBERS, or the count of a nominal one's values."""
    chance = random.Random(seed)
    columns = columns or chance.choices([*NUMBERS, 2, 3, 4, 6], k=chance.randint(2, 5))
    n_classes = n_classes or chance.choice([2, 2, 3, 5, 20])
    gaps = chance.choice([0, 0.05, 0.25]) if gaps is None else gaps
    weigh = WEIGHTS[weights or chance.choice(["one", *WEIGHTS])]
    noise = chance.choice([0.05, 0.2, 0.5]) if noise is None else noise
    gap_rates = [gaps * chance.choice([0, 1, 1]) for _ in columns[1:]] + [gaps]
    telling, hidden_rule = chance.sample(range(len(columns)), min(3, len(columns))), {}

    def row():
        cells = [NUMBERS[kind](chance) if kind in NUMBERS else chance.randrange(kind) for kind in columns]
        region = tuple(cells[i] > 1 if columns[i] in NUMBERS else cells[i] % 3 for i in telling)
        label = hidden_rule.setdefault(region, chance.randrange(n_classes))
        label = chance.randrange(n_classes) if chance.random() < noise else label
        holed = (
            None if chance.random() < rate else cell for cell, rate in zip(cells, gap_rates, strict=True)
        )
        return Row(tuple(holed), label, weigh(chance))

    attributes = tuple(
        Attribute(f"x{i}", "numeric") if kind in NUMBERS else Attribute(f"x{i}", "nominal", _names("v", kind))
        for i, kind in enumerate(columns)
    )
    return Table(Schema(attributes, "y", _names("c", n_classes)), [row() for _ in range(n_rows)])


def _names(prefix, count):
    return tuple(f"{prefix}{number}" for number in range(count))


def typed(labels, weights=None, **columns):
    """A table from its columns. Text has a letter for each row, with ? for a gap; a list has numbers."""

    def coded(letters):
        values = tuple(dict.fromkeys(letters.replace("?", "")))
        return values, [None if letter == "?" else values.index(letter) for letter in letters]

    attributes, cells = [], []
    for name, column in columns.items():
        values, codes = coded(column) if isinstance(column, str) else (None, column)
        attributes.append(
            Attribute(name, "numeric") if values is None else Attribute(name, "nominal", values)
        )
        cells.append(codes)
    classes, codes = coded(labels)
    rows = zip(zip(*cells, strict=True), codes, weights or [1.0] * len(labels), strict=True)
    return Table(Schema(tuple(attributes), "y", classes), [Row(*row) for row in rows])


def sample(name):
    data = read_training(str(SAMPLES / name), DataOptions()).dataset
    columns = [
        [None if (cell == MISSING if attribute.is_nominal else math.isnan(cell)) else cell for cell in column]
        for attribute, column in zip(data.schema.attributes, data.columns, strict=True)
    ]
    rows = zip(zip(*columns, strict=True), data.labels, data.weights, strict=True)
    return Table(data.schema, [Row(*row) for row in rows])


def fit(table, algo="id3", *, validation=None, record=False, jobs=None, **options):
    checks = None if validation is None else validation.dataset()
    learner = Learner(table.dataset(), jobs)
    return learner.fit(make_settings(algo, **options), validation=checks, jobs=jobs, record=record)


def lines(table, algo="id3", **options):
    return tree_lines(fit(table, algo, **options).model)


def rows_like(table, *texts):
    """Rows of a nominal table as a file has them, with the class last."""

    def row(*cells, label):
        pairs = zip(table.schema.attributes, cells, strict=True)
        codes = (None if cell == "?" else attribute.values.index(cell) for attribute, cell in pairs)
        return Row(tuple(codes), table.schema.classes.index(label))

    return table.with_rows(row(*cells, label=label) for *cells, label in (text.split(",") for text in texts))


def random_options(seed, **fixed):
    """Settings that go together, for `make_settings` or `fit`."""
    chance = random.Random(f"options {seed}")
    drawn = {
        name: chance.choice(CHOICES[name]) for name in ("algo", "criterion", "branches", "missing", "prune")
    }
    sometimes = {
        "threshold": ["midpoint", "value"],
        "min_leaf": [0, 1, 3],
        "min_split": [5],
        "max_depth": [2, 4],
        "chi2": [0.3],
        "pre_prune": [True],
        "collapse": [True, False],
        "ties": ["last"],
        "vote_tie": ["last", "parent", "c1"],
        "zero_gain": ["split"],
        "empty_branches": ["omit"],
        "laplace": [True],
        "seed": [7],
    }
    drawn |= {name: chance.choice(values) for name, values in sometimes.items() if chance.random() < 0.15}
    options = drawn | fixed
    for_pruner = {
        "ebp": {"raising": [True, True, False], "confidence": [0.1, 0.25, 0.5]},
        "rep": {"cut_on_tie": [True, False]},
        "ccp": {"alpha": [None, 0.01], "ccp_cost": ["error", "impurity"]},
    }
    return {
        name: chance.choice(values) for name, values in for_pruner.get(options["prune"], {}).items()
    } | options
