"""The Python and SQL exports are run, and must answer as `dtree predict` does."""

import ast
import csv
import io
import math
import random
import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import pytest
from support import DATA, SHARED, needs_shared, run
from trees import AWKWARD, X, awkward, bush, chain, cut, each, every_test, leaf, model_of, play, saved

from dtree_cli.core import cases
from dtree_cli.core.schema import Attribute
from dtree_cli.files.model_json import load_model


def python_of(path, *options):
    module = {}
    exec(run("render", path, "--format", "python", *options).stdout_bytes, module)
    return module["predict"]


def by_sql(path, rows, *options):
    names = [attribute.name for attribute in load_model(path).model.schema.attributes]
    columns = ", ".join('"' + name.replace('"', '""') + '"' for name in names)
    expression = run("render", path, "--format", "sql", *options).stdout_bytes.decode()
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({columns})")
        cells = ([row.get(name) for name in names] for row in rows)
        database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(names))})", cells)
        return [label for (label,) in database.execute(f"SELECT {expression} FROM t")]


def by_dtree(path, rows):
    write_rows("rows.csv", rows)
    printed = run("predict", path, "rows.csv").stdout_bytes.decode()
    # CSV output guards what a spreadsheet would run.
    labels = (row["predicted"].replace("'=", "=") for row in csv.DictReader(io.StringIO(printed, newline="")))
    return [None if label in ("", "?") else label for label in labels]


def write_rows(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows({key: "?" if cell is None else cell for key, cell in row.items()} for row in rows)


def random_rows(path, count, odd=0.0):
    """Any mix of the known values and of numbers at and beside the thresholds. Some cells are `odd`."""
    model, draw = load_model(path).model, random.Random(1)
    rows = [{} for _ in range(count)]
    for index, attribute in enumerate(model.schema.attributes):
        cuts = [
            cut for at, cut in zip(model.tree.attribute, model.tree.threshold, strict=True) if at == index
        ]
        if attribute.kind == "date":
            usual = [attribute.show(cut // 1000 * 1000 + step) for cut in cuts or [0] for step in (0, 1000)]
        else:
            usual = attribute.values or [near for cut in cuts or [0] for near in (cut, cut + 0.01, cut - 1)]
        unusual = [None, "unseen"] if attribute.is_nominal else [None]
        for row in rows:
            row[attribute.name] = draw.choice(unusual if draw.random() < odd else usual)
    return rows


def check_agreement(path, count=300):
    complete, odd = random_rows(path, count), random_rows(path, count, odd=0.2)
    expected = by_dtree(path, complete + odd)
    assert list(map(python_of(path), complete + odd)) == expected
    found = by_sql(path, complete + odd)
    assert found[:count] == expected[:count]
    assert all(label in (None, wanted) for label, wanted in zip(found, expected, strict=True))


def noisy_table():
    draw = random.Random(2)
    rows = []
    for _ in range(150):
        row = {name: draw.choice("pqrstu"[:size]) for name, size in zip("abcd", (2, 3, 5, 6), strict=True)}
        row |= {"x": round(draw.gauss(0, 1), 3), "day": f"2024-03-{draw.randint(1, 28):02} 08:30:00"}
        label = draw.choice("KLM") if draw.random() < 0.6 else "KL"[row["c"] < "r"]
        rows.append(
            {name: None if draw.random() < 0.05 else cell for name, cell in row.items()} | {"y": label}
        )
    write_rows("noisy.csv", rows)
    return "noisy.csv"


@pytest.mark.parametrize(
    "options",
    [
        "--algo c45",
        "--algo id3",
        "--algo cart",
        "--algo cart --missing drop --vote-tie last",
        "--algo cart --missing value",
        "--algo id3 --empty-branches omit --missing drop",
        "--algo id3 --missing common --vote-tie M",
        "--algo id3 --missing drop --vote-tie parent",
        "--algo id3 --missing drop --empty-branches null",
        "--algo id3 --missing value --branches value",
        "--algo c45 --branches value --missing common-at-node",
        "--algo c45 --laplace",
        "--algo cart --laplace",
    ],
)
def test_exports_agree_with_predict_under_any_settings(options):
    run("train", noisy_table(), "-o", "model.json", *options.split())
    check_agreement("model.json")


@pytest.mark.parametrize(
    "name", ["labels-stay-text.csv", "labels-keywords.csv", "quoted-newlines.csv", "apostrophes-percent.csv",
             "quoted-names-escapes.arff", "gbk.csv", "digit-classes.csv", "case-variants.csv", "dates.arff"]
)  # fmt: skip
def test_exports_agree_with_predict_on_awkward_files(name):
    run("train", DATA / "inputs" / name, "--algo", "id3", "-o", "model.json")
    check_agreement("model.json", 100)


@needs_shared
@pytest.mark.parametrize(("name", "algo"), [("credit-g", "cart"), ("soybean", "c45"), ("soybean", "cart")])
def test_exports_agree_with_predict_on_public_data(name, algo):
    run("train", SHARED / "weka" / "data" / f"{name}.arff", "--algo", algo, "-o", "model.json")
    check_agreement("model.json")


def test_exports_agree_with_predict_on_every_kind_of_test():
    check_agreement(saved(every_test()))


def test_a_chain_5000_deep_runs():
    path, rows = saved(chain(5000)), [{"x": x} for x in (0, 1, 2, 2500, 2501, 4999, 5000, None)]
    expected = ["No", "Yes", "No", "No", "Yes", "Yes", "No", "No"]
    assert by_dtree(path, rows[:-1]) == expected[:-1]
    assert list(map(python_of(path), rows[:-1])) == expected[:-1]
    assert by_sql(path, rows) == [*expected[:-1], None]


def test_a_deep_chain_of_different_nominal_attributes_runs():
    names = [f"a{level}" for level in range(1200)]
    node = leaf(1)
    for level in reversed(range(len(names))):
        node = each(level, node, leaf(0))
    path = saved(model_of(node, [Attribute(name, "nominal", ("on", "off")) for name in names]))
    on = dict.fromkeys(names, "on")
    assert by_sql(path, [on, on | {"a1100": "off"}, on | {"a7": "other"}]) == ["Yes", "No", None]


def test_sql_nests_no_deeper_than_databases_allow():
    path, rows = saved(bush(2048, 7)), [{"x": x} for x in range(2048)]
    assert by_sql(path, [*rows, {}]) == [*(f"c{x % 7}" for x in range(2048)), None]
    depth = 0
    for word in run("render", path, "--format", "sql").stdout.split():
        depth += (word == "CASE") - (word == "END")
        assert depth <= 10


def test_awkward_text_stays_text():
    path = saved(awkward())
    rows = [{awkward().schema.attributes[0].name: text} for text in AWKWARD]
    assert by_sql(path, rows) == list(map(python_of(path), rows)) == list(AWKWARD)


def test_a_single_leaf_is_exported():
    path = saved(model_of(leaf(1), [X]))
    assert by_sql(path, [{}]) == [python_of(path)({})] == ["Yes"]


def test_a_depth_makes_leaves_of_the_tests_below_it():
    path, row = saved(play()), {"Outlook": "Sunny", "Humidity": "Normal"}
    assert by_sql(path, [row], "--depth", 1) == [python_of(path, "--depth", 1)(row)] == ["No"]


def test_sql_gives_null_for_a_gap_or_an_unseen_value():
    rows = [
        {"Outlook": "Overcast"},
        {"Outlook": "Rain"},
        {"Outlook": "Snow", "Humidity": "High", "Wind": "Weak"},
    ]
    assert by_sql(saved(play()), rows) == ["Yes", None, None]


def test_sql_says_when_it_leaves_blends_out(monkeypatch):
    run("train", noisy_table(), "--algo", "cart", "-o", "model.json")
    monkeypatch.setattr(cases, "MOST_STEPS", 20)
    assert "gives NULL" in run("render", "model.json", "--format", "sql").stderr
    rows = random_rows("model.json", 300)
    pairs = zip(by_sql("model.json", rows), by_dtree("model.json", rows), strict=True)
    assert {found for found, expected in pairs if found != expected} == {None}


def test_the_module_imports_nothing():
    source = run("render", saved(every_test()), "--format", "python").stdout
    assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(ast.parse(source)))


def test_the_module_takes_text_numbers_and_gaps():
    predict = python_of(saved(model_of(cut(0, 2.5, leaf(0), leaf(1), leaf(2), gap=2), [X], "abc")))
    assert [predict({"x": x}) for x in (2.5, " 2.5", 3, "1e3")] == list("aabb")
    assert {predict({"x": gap}) for gap in (None, math.nan, "", "?", "NA")} == {predict({})} == {"c"}
    with pytest.raises(ValueError, match="tall"):
        predict({"x": "tall"})
    predict = python_of(
        saved(model_of(each(0, leaf(0, 9), leaf(1)), [Attribute("n", "nominal", ("0", "1"))]))
    )
    assert {predict({"n": one}) for one in (1, 1.0, "1", " 1 ")} == {"Yes"}


def test_the_module_takes_another_case_where_only_one_value_could_be_meant():
    gene = Attribute("gene", "nominal", ("Aa", "AA", "BB", "common"))
    predict = python_of(saved(model_of(each(0, leaf(0), leaf(1), leaf(2), leaf(3, 9)), [gene], "pqrs")))
    assert [predict({"gene": value}) for value in ("Aa", "AA", "bb", "aa")] == list("pqrs")


def test_the_module_takes_dates():
    predict, row = python_of(saved(every_test())), {"Outlook": "Overcast", "Wind": "Weak"}
    days = ["2023-11-15", date(2023, 11, 15), "2023-11-15T00:00", datetime(2023, 11, 15, 0, 0, 1)]
    assert [predict(row | {"Day": day}) for day in days] == ["No", "No", "No", "Yes"]
    with pytest.raises(ValueError, match="not a date"):
        predict(row | {"Day": "15/11/2023"})
