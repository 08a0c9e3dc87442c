"""Saving and loading models, and refusing bad ones."""

import json
import random
from pathlib import Path
from unittest import mock

import damaged_models
import pyarrow  # noqa: F401 (large lists are written with it once it is loaded)
import pytest
import trees
from damaged_models import sealed
from support import SAMPLES

from dtree_cli.core.model import Model
from dtree_cli.errors import ModelError
from dtree_cli.files import tree_json
from dtree_cli.files.model_json import load_model, model_bytes, save_model
from dtree_cli.files.options import DataOptions
from dtree_cli.files.origin import DataFile, Origin
from dtree_cli.files.source import Source

SOUND = model_bytes(trees.every_test())


def load(content) -> Model:
    return load_model(Source("m.json", content)).model


def refusal(content):
    with pytest.raises(ModelError) as caught:
        load(content)
    assert "m.json" in caught.value.message
    assert caught.value.hint
    return caught.value.message


@pytest.mark.parametrize(
    "model",
    [
        trees.every_test(),
        trees.bush(1),
        trees.chain(5000),
        trees.stump('晴 "x"\n', ("\\", "\x1b"), ("是", "😀")),
    ],
    ids=["every test", "one leaf", "chain", "odd names"],
)
def test_a_model_comes_back_as_it_was_saved(model):
    origin = Origin(DataOptions(na=("-9",), header=False), DataFile(("..", "t.csv"), "crc32:0:1"))
    save_model(model, "m.json", origin)
    assert load_model("m.json") == (model, origin)


def test_large_lists_are_spelt_as_small_ones():
    leaves = [trees.leaf(0, weight) for weight in (1, 0.1 + 0.2, 1e-7, 3e15, 1e17, 1e40)]
    for model in (trees.model_of(trees.cut(0, -0.0, *leaves), [trees.X]), trees.bush(50)):
        small = model_bytes(model)
        with mock.patch.object(tree_json, "BULK_NUMBERS", 1):
            assert model_bytes(model) == small


@pytest.mark.parametrize(
    "resaved",
    [
        SOUND.replace(b"\n", b"\r\n"),
        SOUND.decode().encode("utf-8-sig"),
        SOUND.decode().encode("utf-16"),  # what PowerShell makes of `> model.json`
        json.dumps(json.loads(SOUND), indent=4, sort_keys=True).encode(),
    ],
    ids=["CRLF", "BOM", "UTF-16", "sorted"],
)
def test_layout_and_encoding_do_not_matter(resaved):
    assert load(resaved) == trees.every_test()


def test_a_setting_that_came_later_takes_its_default():
    document = json.loads(SOUND)
    del document["settings"]["laplace"]
    assert load(sealed(document)) == trees.every_test()


def test_a_model_cut_anywhere_is_refused():
    for length in range(30, len(SOUND) - 1, 7):
        assert "cut short" in refusal(SOUND[:length])


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{}",
        b"[1, 2]",
        b"null",
        b'{"kind": "cat"}',
        b"\x89PNG\r\n\x1a\n\0\0",
        b"\x80\x04\x95",
        b"[" * 200_000,
    ],
    ids=lambda content: repr(content[:12]),
)
def test_what_is_no_model(content):
    assert "not a dtree model" in refusal(content)


def test_a_table_is_no_model():
    assert "not a dtree model" in refusal((SAMPLES / "play.csv").read_bytes())


def test_deep_nesting_and_endless_numbers_inside_a_model():
    for value in (b"[" * 200_000 + b"]" * 200_000, b"[" * 900 + b"]" * 900, b"9" * 100_000):
        assert "damaged" in refusal(SOUND.replace(b'"Play"', value))


def test_a_newer_format():
    assert "format 2, newer" in refusal(SOUND.replace(b'"format": 1', b'"format": 2'))


@pytest.mark.parametrize(
    ("old", "new"), [(b"77.5", b"78.5"), (b'"Yes"', b'"Oui"'), (b'"seed": 1', b'"seed": 2')]
)
def test_an_edit_is_noticed(old, new):
    assert "edited" in refusal(SOUND.replace(old, new))


@pytest.mark.parametrize(
    ("name", "at", "value", "fault"),
    [
        ("node_branches", slice(0, 5), [0, 3, 2, 2, 3], "cycle"),
        ("node_branches", 0, 4, "do not fit"),
        ("node_branches", 4, 1, "one item for each test"),
        ("node_label", 0, 2, "class that the model lacks"),
        ("node_label", 0, 0.5, "fitting numbers"),
        ("node_weight", 0, -1, "weight"),
        ("node_weight", 0, float("nan"), "weight"),
        ("node_weight", 0, 0, "less than a part"),
        ("class_weight", 0, 99, "less than a part"),
        ("class_label", 0, 1, "out of order"),
        ("test_kind", 0, 9, "unknown kind"),
        ("test_kind", 0, 1, "node 0 has the wrong branches"),
        ("test_attribute", 0, 4, "attribute that it lacks"),
        ("test_threshold", 1, float("inf"), "threshold"),
        ("test_threshold", 4, 1e18, "threshold"),
        ("test_gap_branch", 0, 3, "wrong branches"),
        ("route_value", 2, 4, "wrong branches"),
        ("route_value", 1, 0, "out of order"),
        ("test_attribute", 0, -1, "wrong branches"),
        ("test_attribute", 0, 1, "wrong branches"),
        ("route_branch", 0, 1, "wrong branches"),
        ("route_branch", 0, 3, "wrong branches"),
    ],
)
def test_a_fitting_checksum_excuses_nothing(name, at, value, fault):
    document = json.loads(SOUND)
    document["tree"][name][at] = value
    assert fault in refusal(sealed(document))


def test_a_model_holds_its_names_as_text():
    save_model(trees.stump("天气", ("晴", "雨"), ("是", "否")), "m.json")
    assert "天气" in Path("m.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("seed", range(3))
def test_damaged_models_are_refused_or_usable(seed):
    """A short, seeded form of tests/fuzz/fuzz_models.py."""
    chance, seeds = random.Random(seed), damaged_models.seeds()
    loaded = [
        damaged_models.check(damaged_models.edited(chance.choice(seeds), chance.choice)) for _ in range(600)
    ]
    assert 10 < sum(loaded) < 300
