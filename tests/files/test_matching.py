"""Reading rows for a model's schema."""

import json
import os
import sys
from contextlib import nullcontext

import pytest
from reading import cells, in_bulk, load, source

from dtree_cli.core.schema import Attribute, Schema
from dtree_cli.errors import DataError, ModelError
from dtree_cli.files.load import DataOptions, read_like, read_rows, read_source

SCHEMA = Schema(
    (Attribute("sky", "nominal", ("clear", "rain")), Attribute("wind_speed", "numeric")), "go", ("yes", "no")
)
EXPECTED = [["rain", "clear"], [5, 2.5]]


@pytest.fixture(autouse=True, params=["small", "bulk"])
def reader(request):
    with in_bulk() if request.param == "bulk" else nullcontext():
        yield


def like(content, schema=SCHEMA, options=None, **how):
    return read_like(source(content), schema, options or DataOptions(), **{"labelled": False} | how)


def rows(matched):
    return list(map(cells, matched.dataset.schema.attributes, matched.dataset.columns, strict=True))


def texts(matched):
    return [column.to_pylist() if matched.table.is_bulk else column for column in matched.table.texts()]


@pytest.mark.parametrize(
    "content",
    [
        "note,wind_speed,sky\nx,5,rain\ny,2.5,clear\n",
        "SKY;Wind Speed;go\nRAIN;5;?\nClear.;2,5;?\n",
        "Forecast\n\nsky,wind_speed\nrain,5\nclear,2.5\n",
        "rain,5\nclear,2.5\n",
        "rain,5,no\nclear,2.5,yes\n",
        "no,rain,5\nyes,clear,2.5\n",
        "17,rain,5,no\n18,clear,2.5,yes\n",
        "@attribute wind_speed real\n@attribute sky {rain,fog,clear}\n@data\n5,rain\n2.5,'clear'\n",
    ],
)
def test_columns_are_matched_by_name_or_else_by_position(content):
    assert rows(like(content)) == EXPECTED


def test_a_model_from_a_headerless_file_finds_its_positions():
    schema = load("1,a,5,yes\n2,b,7,no\n3,a,9,no\n").dataset.schema
    assert rows(like("4,b,6,?\n", schema)) == rows(like("b,6\n", schema)) == [["b"], [6]]


def test_only_required_attributes_must_be_there_or_be_sound():
    assert rows(like("sky,wind_speed\nrain,gale\n", required=[0])) == [["rain"], []]
    assert rows(like("sky\nrain\n", required=[0])) == [["rain"], []]
    with pytest.raises(DataError, match=r"no column 'wind_speed'.*Did you mean 'wind_sped'"):
        like("sky,wind_sped\nrain,5\n")


def test_unseen_values_are_counted():
    matched = like("sky,wind_speed\nfog,1\n?,NA\nfog,2\n")
    assert rows(matched) == [["<unseen>", None, "<unseen>"], [1, None, 2]]
    assert matched.unseen == 2
    assert "'sky=fog'" in matched.notices[0]


def test_another_case_matches_only_where_one_value_could_be_meant():
    schema = Schema((Attribute("g", "nominal", ("Aa", "AA", "1")),), "c", ("x",))
    assert rows(like("g\nAA\naa\n1.0\n", schema)) == [["AA", "<unseen>", "1"]]


def test_a_test_file_keeps_its_new_classes_and_its_weights():
    content = "sky,wind_speed,w,go\nrain,5,2,maybe\nrain,5,3,NO\nrain,5,1,?\n"
    data = like(content, options=DataOptions(weight="w"), labelled=True).dataset
    assert (data.schema.classes, list(data.labels)) == (("yes", "no", "maybe"), [2, 1, -1])
    assert list(data.weights) == [2, 3, 1]
    with pytest.raises(DataError, match="no column 'go', the class"):
        like("sky,wind_speed\nrain,5\n", labelled=True)


def test_a_weight_column_given_by_position_is_found_by_its_name():
    typed = DataOptions(weight="1")
    trained = load("w,sky,go\n2,rain,no\n", weight="1")
    matched = like(
        "sky,w,go\nrain,3,no\n", trained.dataset.schema, typed.inheriting(trained.options), labelled=True
    )
    assert list(matched.dataset.weights) == [3]


def test_the_training_file_settles_the_order_of_day_and_month():
    trained = load("day,c\n13/01/2024,a\n02/03/2024,b\n")
    matched = like("day\n01/02/2024\n", trained.dataset.schema, DataOptions().inheriting(trained.options))
    assert (rows(matched), matched.notices) == ([["2024-02-01"]], [])


def test_the_cells_stay_as_written():
    matched = like("wind_speed,sky\n05.0,RAIN\n1e1,?\n2,\n3,rain\nNA,rain\n")
    assert texts(matched) == [["05.0", "1e1", "2", "3", "NA"], ["RAIN", "?", "", "rain", "rain"]]


def test_a_header_alone_has_no_rows_to_predict():
    assert like("sky,wind_speed\n").dataset.n_rows == 0


def test_one_typed_row():
    matched = read_rows([[("SKY", "Rain")]], SCHEMA, DataOptions())
    assert (rows(matched), matched.table.names, texts(matched)) == ([["rain"], [None]], ["sky"], [["Rain"]])
    with pytest.raises(DataError, match="Did you mean 'sky'"):
        read_rows([[("skye", "rain")]], SCHEMA, DataOptions())
    with pytest.raises(DataError, match="'gale' is not a number"):
        read_rows([[("wind_speed", "gale")]], SCHEMA, DataOptions())


@pytest.mark.parametrize(
    "body",
    ["min,1\nmax,8\nmean,4\n", "Ann,1\nBob,8\nMary Ann Lee,\n", "-,\nBob,8\nCy,1\nDi,2\n", "a,1\n#2,\n"],
)
def test_every_row_is_predicted(body):
    assert like("n,wind_speed\n" + body, required=[1]).dataset.n_rows == body.count("\n")


@pytest.mark.parametrize("last", ["Total,9", "mean,4.5", "Source: our diary"])
def test_what_is_proven_to_be_no_row_is_not_predicted(last):
    assert rows(like(f"n,wind_speed\nAnn,1\nBob,8\n{last}\n", required=[1]))[1] == [1, 8]


def after(training, content, typed=None, **options):
    """Rows for the model of `training`, whose options have been saved and loaded."""
    trained = load(training, **options)
    saved = DataOptions.from_json(json.loads(json.dumps(trained.options.to_json())))
    return like(content, trained.dataset.schema, (typed or DataOptions()).inheriting(saved))


@pytest.mark.parametrize(
    ("cells", "options", "cell", "number"),
    [
        (["15.750", "1.100.000"], {}, "15.750", 15750),
        (["1,250", "0,5"], {}, "1,250", 1.25),
        (["7", "5"], {"decimal": ","}, "1,250", 1.25),
        (["1,250", "2,500,000"], {}, "1,250", 1250),
    ],
)
@pytest.mark.parametrize("sep", ",;\t")
def test_a_number_means_what_it_did_in_training(cells, options, cell, number, sep):
    content = f'W{sep}k\n"{cell}"{sep}u\n"{cell}"{sep}v\n'
    matched = after(f"w;c\n{cells[0]};a\n{cells[1]};b\n", content, **options)
    assert rows(matched) == [[number, number]]
    assert "as in training" in matched.notices[0]


def test_a_file_that_shows_its_own_decimal_mark_keeps_it():
    training = "w;c\n15.750;a\n1.100.000;b\n"
    assert rows(after(training, "w\n15.750\n0.5\n")) == [[15.75, 0.5]]
    assert rows(after(training, "w\n15.750\n", DataOptions(decimal="."))) == [[15.75]]
    assert "unlike in training" in after(training, "w,v\n15.750,0.5\n").notices[0]
    assert rows(after("w;c\n0,5;a\n1,375;b\n", "w\n1.375\n")) == [[1.375]]


@pytest.mark.parametrize("options", [{}, {"date_order": "dmy"}])
def test_a_remembered_date_order_yields_only_with_a_notice(options):
    matched = after("d,c\n13/01/2024,a\n02/03/2024,b\n", "d\n01/02/2024\n01/13/2024\n", **options)
    assert rows(matched) == [["2024-01-02", "2024-01-13"]]
    assert "not dmy as in training" in matched.notices[0]


def test_units_are_checked_against_those_of_training():
    masses, shares = "m,c\n1.5 kg,a\n2 kg,b\n", "p,c\n10%,a\n80%,b\n"
    with pytest.raises(DataError, match="'500 g' is in g, but the training rows were in kg"):
        after(masses, "m\n500 g\n")
    assert rows(after(masses, "m\n3 KG\n")) == rows(after(masses, "m\n3\n")) == [[3]]
    assert "1500%" in after(shares, "p\n15\n20\n").notices[0]
    assert rows(after(shares, "p\n15%\n")) == [[0.15]]


def test_a_missing_column_recalls_how_the_training_file_was_read():
    content = "a:b:c\n5:u:x\n7:v:y\n"
    with pytest.raises(DataError, match='was read with --sep ":"'):
        after(content, content, sep=":")


@pytest.mark.parametrize(
    "entry", [{}, {"column": 1}, {"column": "a", "decimal": ";"}, {"column": "a", "x": []}, 3]
)
def test_damaged_spellings_are_refused(entry):
    with pytest.raises(ModelError):
        DataOptions.from_json({"spellings": [entry]})


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only text in a name")
def test_a_file_name_that_is_not_text_is_shown_in_escapes(tmp_path):
    (path := tmp_path / os.fsdecode(b"\xe8.csv")).write_text("x,c\n5,a\n")
    assert read_source(path).name.encode().endswith(rb"\udce8.csv")


def test_a_row_that_could_be_units_is_predicted_with_a_notice():
    assert "not as units" in like("sky,wind_speed\n,-\nrain,5\nclear,2\n").notices[0]
