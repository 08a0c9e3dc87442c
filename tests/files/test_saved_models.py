"""Models that the learner made: each loads again, and those that earlier versions saved still predict."""

import csv
import io
import random
from contextlib import suppress

import pytest
from noisy import noisy_csv
from support import DATA, run

from dtree_cli.core.learn import Learner
from dtree_cli.core.settings import CHOICES, make_settings
from dtree_cli.core.tree import EACH_VALUE, NO_CLASS, ONE_VALUE, SUBSET, THRESHOLD
from dtree_cli.errors import SettingsError
from dtree_cli.files.load import DataOptions, Source, read_training
from dtree_cli.files.model_json import load_model, model_bytes

MODELS = DATA / "models"
SAVED = sorted(MODELS.glob("*.json"))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_model_of_format_1_predicts_what_its_counts_imply(path):
    rows = list(csv.DictReader(io.StringIO(run("predict", path, path.with_suffix(".csv"), "--proba").stdout)))
    assert [row["predicted"] for row in rows] == [row["expected"] for row in rows]
    shares = [int(part) / int(whole) for part, whole in (row["expected_p_Yes"].split("/") for row in rows)]
    assert [float(row["p_Yes"]) for row in rows] == pytest.approx(shares)


def test_the_saved_models_are_of_every_kind():
    models = [load_model(path).model for path in SAVED]
    assert {kind for model in models for kind in model.tree.test} > {THRESHOLD, EACH_VALUE, ONE_VALUE, SUBSET}
    for name in ("algo", "missing"):
        assert {getattr(model.settings, name) for model in models} == set(CHOICES[name])
    assert any(NO_CLASS in model.tree.label for model in models)
    assert any(attribute.kind == "date" for model in models for attribute in model.schema.attributes)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_learnt_passes_the_checks_on_loading(seed):
    chance = random.Random(seed)
    header, *rows = noisy_csv(chance.choice([12, 150]), seed).splitlines()
    weighted = [f"w,{header}", *(f"{chance.choice([0, 1e-9, 0.3, 1, 1, 7, 1e6])},{row}" for row in rows)]
    options = DataOptions(weight="w") if seed % 2 else DataOptions(ignore=("w",))
    learner = Learner(read_training(Source("t.csv", "\n".join(weighted).encode()), options).dataset)
    models = []
    while len(models) < 25:
        with suppress(SettingsError):
            chosen = {name: chance.choice(CHOICES[name]) for name in chance.sample(sorted(CHOICES), 5)}
            models.append(learner.fit(make_settings(**chosen)).model)
    assert [load_model(Source("m.json", model_bytes(model))).model for model in models] == models
