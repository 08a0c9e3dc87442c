"""What a program holds gives the tree that the same cells give in a file."""

import csv
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support import SAMPLES, SHARED, needs_shared, run

from dtree_cli import TreeClassifier, read
from dtree_cli.errors import DataError, DtreeWarning, SettingsError

quietly = pytest.mark.filterwarnings("ignore::dtree_cli.errors.DtreeWarning")


def split(frame):
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def printed(path, *options):
    return run("render", path, "--format", "text", *options).stdout.rstrip("\n")


def lists(path):
    _, *rows = csv.reader(Path(path).read_text(encoding="utf-8").splitlines())
    return [row[:-1] for row in rows], [row[-1] for row in rows]


READERS = {
    "read": read,
    "pandas": pd.read_csv,
    "objects": lambda path: pd.read_csv(path, na_values="?").astype(object),
    "text": lambda path: pd.read_csv(path, dtype=str),
    "nullable": lambda path: pd.read_csv(path, na_values="?", dtype_backend="numpy_nullable"),
    "arrow": lambda path: pd.read_csv(path, na_values="?", dtype_backend="pyarrow"),
}


@quietly
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", ["play.csv", "comfort.csv", "commute.csv"])
@pytest.mark.parametrize("algo", ["id3", "c45", "cart"])
def test_a_frame_gives_the_tree_and_the_predictions_of_its_file(reader, name, algo):
    x, y = split(READERS[reader](SAMPLES / name))
    tree = TreeClassifier(algo).fit(x, y)
    assert tree.text() == printed(SAMPLES / name, "--algo", algo)
    tree.save("model.json")
    assert (
        tree.predict(x).tolist() == run("predict", "model.json", SAMPLES / name, "--bare").stdout.splitlines()
    )


@needs_shared
@quietly
@pytest.mark.parametrize("path", sorted(SHARED.glob("weka/**/*.arff")), ids=lambda path: path.stem)
def test_a_public_data_set_gives_the_tree_of_its_file(path):
    x, y = split(read(path))
    weights = x.pop("weight") if "weighted" in path.stem else None
    for name in x.select_dtypes("category"):
        x[name] = x[name].cat.rename_categories({"?": "(?)"})  # in anneal it is a value
    assert TreeClassifier().fit(x, y, weights).text().replace("(?)", "?") == printed(path)


@quietly
@pytest.mark.parametrize("form", [list, np.array, lambda rows: np.array(rows, object)])
def test_lists_of_strings_need_no_encoding(form):
    rows, labels = lists(SAMPLES / "commute.csv")
    Path("bare.csv").write_text((SAMPLES / "commute.csv").read_text().partition("\n")[2])
    assert TreeClassifier("id3").fit(form(rows), labels).text() == printed(
        "bare.csv", "--algo", "id3", "--no-header"
    )


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        pd.DataFrame,
        lambda x: x.astype(">f8"),
        lambda x: x.astype(np.float16),
        lambda x: x.astype(object),
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: x[::-1].copy()[::-1],
        lambda x: np.ma.array(np.nan_to_num(x), mask=np.isnan(x)),
        lambda x: np.where(np.isnan(x), "?", x.astype(object)),
        lambda x: pa.table(list(x.T), ["column1", "column2", "column3"]),
    ],
)
def test_the_layout_of_numbers_changes_nothing(form):
    random = np.random.default_rng(1)
    x = random.integers(0, 50, (12_000, 3)).astype(float)
    y = x[:, 0] + x[:, 2] > 50
    x[random.random(x.shape) < 0.05] = np.nan
    expected, tree = TreeClassifier(max_depth=3).fit(x, y), TreeClassifier(max_depth=3).fit(form(x), y)
    assert tree.text() == expected.text()
    assert np.array_equal(tree.predict_proba(form(x)), expected.predict_proba(x))


def test_columns_of_floats_are_not_copied():
    x = np.asfortranarray(np.random.default_rng(1).random((100, 2)))
    for given in (x, pd.DataFrame(x, copy=False)):
        data = TreeClassifier().fit(given, x[:, 0] > 0.5)._training.data
        assert all(np.shares_memory(column, x) for column in data.columns)


def test_a_dtype_is_a_declaration():
    x = pd.DataFrame(
        {
            "like a date": [20240101, 20240102, 20240103, 20240104],
            "counter": range(4),
            "doors": pd.Categorical([4, 2, 4, None], categories=[5, 4, 2]),
            "flag": [True, False, True, True],
            "when": pd.to_datetime(["2024-03-01", None, "2024-03-03", "2024-03-04"]),
            "word": ["None", "NA", None, "?"],
        }
    )
    attributes = TreeClassifier().fit(x, list("abab")).model_.schema.attributes
    assert [attribute.values or attribute.kind for attribute in attributes] == [
        *("numeric", "numeric", ("5", "4", "2"), ("True", "False"), "date", ("None", "NA"))
    ]


@quietly
@pytest.mark.parametrize("form", [pd.Series, pd.Categorical])
@pytest.mark.parametrize(
    ("column", "values"),
    [
        (pd.cut([1, 9, 1, np.nan], [0, 5, 10]), ("(0, 5]", "(5, 10]")),
        (pd.IntervalIndex.from_tuples([(0, 5), (5, 9), (0, 5), None]), ("(0.0, 5.0]", "(5.0, 9.0]")),
        (pd.PeriodIndex(["2024Q1", "2024Q2", "2024Q1", None], freq="Q"), ("2024Q1", "2024Q2")),
    ],
)
def test_bins_and_periods_are_categories_named_as_pandas_shows_them(form, column, values):
    x = pd.DataFrame({"k": form(column)})
    tree = TreeClassifier("id3").fit(x, list("abaa"))
    assert tree.model_.schema.attributes[0].values == values
    assert tree.predict(x).tolist() == list("abaa")


@pytest.mark.parametrize("unit", ["s", "ns"])
def test_a_duration_is_a_number_of_seconds_whatever_its_unit(unit):
    x = pd.DataFrame({"t": pd.to_timedelta([1, 3, None], unit="min")})
    tree = TreeClassifier("id3").fit(pd.DataFrame({"t": x["t"].dt.as_unit(unit)}), list("abb"))
    assert tree.text().startswith("t <= 120:")
    assert tree.predict(x[:2]).tolist() == ["a", "b"]


@pytest.mark.parametrize("form", [lambda x: x.to_dict("list"), lambda x: x.to_records(index=False)])
def test_other_holders_of_named_columns(form, play):
    x, y = split(pd.read_csv(SAMPLES / "play.csv", index_col="Day"))
    assert TreeClassifier("id3").fit(form(x), y).model_ == play.model_
    assert play.predict({"Outlook": "Rain", "Humidity": None, "Wind": "Strong"}).tolist() == ["No"]


def test_row_labels_are_left_out_with_a_warning_at_the_line_of_the_call():
    x, y = split(pd.read_csv(SAMPLES / "play.csv"))
    with pytest.warns(DtreeWarning, match="Left out 'Day'.* keep='Day' uses it") as caught:
        tree = TreeClassifier("id3").fit(x, y)
    assert caught[0].filename == __file__
    # The root gains 0.2467 bits, and each test below it 0.971 on 5 of the 14 rows.
    assert tree.feature_importances_ * 0.9403 == pytest.approx([0, 0.2467, 0, 0.3468, 0.3468], abs=1e-4)
    # Day counts from 1 to 14. Of the sunny days, 1, 2 and 8 say No, and 9 and 11 say Yes.
    assert "Day <= 8.5: No (3.0)" in TreeClassifier("id3", keep="Day").fit(x, y).text()
    assert TreeClassifier("id3", keep="Day", nominal="Day").fit(x, y).text().startswith("Day = 1: No")


def test_options_type_the_columns():
    x, y = np.array([[1, -999, 7], [2, 5, 7], [3, 6, 7], [2, 7, 7]]), list("abab")
    tree = TreeClassifier("id3", nominal=0, na=-999, ignore=[-1]).fit(x, y)
    assert [attribute.values for attribute in tree.model_.schema.attributes] == [("1", "2", "3"), ()]
    assert np.isnan(tree._training.data.columns[1][0])
    assert tree.predict([[2.0, 0, 0], ["3", 0, 0]]).tolist() == ["b", "a"]
    assert all(a.is_nominal for a in TreeClassifier(nominal="all").fit(x, y).model_.schema.attributes)


def test_a_position_is_not_taken_for_a_name():
    x = pd.DataFrame({"2": [7, 2], "1": [3, 4], "0": [5, 6]})
    schema = TreeClassifier(ignore=0).fit(x, ["a", "b"]).model_.schema
    assert [attribute.name for attribute in schema.attributes] == ["1", "0"]


@pytest.fixture
def play():
    return TreeClassifier("id3").fit(*split(pd.read_csv(SAMPLES / "play.csv", index_col="Day")))


def test_named_columns_are_matched_by_name(play):
    rows = [{"note": [], "wind": "Strong", "Humidity": None, "Outlook": "Rain"}]
    assert play.predict(rows).tolist() == play.predict(pd.DataFrame(rows)).tolist() == ["No"]
    with pytest.raises(DataError, match="X has no column 'Wind'"):
        play.predict([{"Humidity": "High", "Outlook": "Rain"}])


def test_a_gap_or_an_unseen_value_blends_the_branches(play):
    # Sunny (5 rows) says No; Overcast (4) and Rain (5) say Yes.
    assert play.predict_proba([[None, "Hot", "High", "Weak"]])[0] == pytest.approx([5 / 14, 9 / 14])
    with pytest.warns(DtreeWarning, match="not seen in training: 'Outlook=Fog'") as caught:
        assert play.predict_proba([["Fog", "Hot", "High", "Weak"]])[0] == pytest.approx([5 / 14, 9 / 14])
    assert caught[0].filename == __file__


@pytest.mark.parametrize("y", [[7, 3, 7, 10], [True, False, True, True], [2.0, 1.0, 2.0, 1e20], list("baba")])
def test_classes_come_back_as_they_were_given_also_from_a_file(y):
    x = [[0], [1], [2], [3]]
    tree = TreeClassifier("id3").fit(x, y)
    tree.save("model.json")
    for each in (tree, TreeClassifier.load(Path("model.json"))):
        assert list(map(repr, each.predict(x).tolist())) == list(map(repr, y))
        assert each.classes_.tolist() == sorted(set(y))
        assert each.classes_[each.predict_proba(x).argmax(axis=1)].tolist() == y
        assert not hasattr(each, "feature_names_in_")


def test_categories_that_no_row_has_do_not_matter_at_prediction():
    tree = TreeClassifier("id3").fit(pd.DataFrame({"k": [1, 5, 5]}), list("abb"))
    for cells, labels in ((["5", "1"], ["b", "a"]), ([None, None], ["b", "b"])):
        x = pd.DataFrame({"k": pd.Categorical(cells, categories=["many", "5", "1"])})
        assert tree.predict(x).tolist() == labels


@pytest.mark.parametrize("gap", [None, np.nan, "?"])
def test_a_row_without_a_class_is_not_learnt_from_or_scored(gap):
    x, y = [[0], [1], [2]], ["a", gap, "b"]
    with pytest.warns(DtreeWarning, match="1 row has no 'class' and cannot be learnt from.$"):
        tree = TreeClassifier("id3").fit(x, y)
    assert (tree.classes_.tolist(), tree.score(x, y)) == (["a", "b"], 1)


def test_a_category_that_no_row_has_is_no_class():
    y = pd.Categorical(["b", "a"], categories=["c", "b", "a"])
    tree = TreeClassifier("id3", laplace=True).fit([[0], [1]], y)
    assert tree.classes_.tolist() == ["a", "b"]
    assert tree.predict_proba([[0]])[0] == pytest.approx([1 / 3, 2 / 3])


def test_a_null_leaf_predicts_none():
    x = pd.DataFrame({"k": pd.Categorical(["u", "v"], categories=["u", "v", "w"])})
    tree = TreeClassifier("id3", empty_branches="null").fit(x, [1, 2])
    assert tree.predict([["w"], ["v"]]).tolist() == [None, 2]


def test_validation_rows_prune():
    x, y = [[0], [1], [2], [3]], list("aaab")
    tree = TreeClassifier("id3", prune="rep")
    assert tree.fit(x, y, validation=([[3]], ["b"])).predict([[3]]) == "b"
    assert tree.fit(x, y, validation=([[3]], ["a"])).predict([[3]]) == "a"
    with pytest.raises(SettingsError, match="validation serves"):
        TreeClassifier().fit(x, y, validation=(x, y))


@pytest.mark.parametrize(
    ("x", "y", "weights", "message"),
    [
        ([[1], [np.inf]], "ab", None, "row 2, column 'column1': 'inf' is not a finite number"),
        (np.array([[1], [-np.inf]]), "ab", None, "row 2, column 'column1': '-inf' is not a finite number"),
        ([[1, 2], [3]], "ab", None, "each with a cell for every column"),
        ([[1], [2]], "a", None, "X has 2 rows, but y has 1"),
        ([[1], [2]], ["a", 1], None, "mixes text and numbers"),
        ([[1], [2]], [0.5, 1], None, "continuous"),
        ([[1], [2]], "ab", [1, -1], "from 0"),
        ([[1], [2]], "ab", [1, np.nan], "from 0"),
        (pd.DataFrame([[1, 2], [3, 4]], columns=["a", "a"]), "ab", None, "both named 'a'"),
        ([[f"{n}.5"] for n in range(40)] + [["9.2S"]], "a" * 41, None, "row 41.*'9.2S'.*na"),
    ],
)
def test_bad_input_is_refused(x, y, weights, message):
    with pytest.raises(DataError, match=message) as caught:
        TreeClassifier().fit(x, list(y), weights)
    assert "--" not in str(caught.value)


def test_the_class_among_the_columns_is_refused():
    frame = pd.read_csv(SAMPLES / "play.csv")
    with pytest.raises(DataError, match="X holds the class, 'PlayTennis'"):
        TreeClassifier().fit(frame, frame["PlayTennis"])


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"algo": "id3", "confidence": 0.1}, "add prune='ebp', or leave `confidence` out"),
        ({"criterion": "entropy"}, "`criterion` cannot be 'entropy'. Choose from: gain"),
        ({"max_depth": 1.5}, "`max_depth` must be a whole number"),
        ({"mdl": "no"}, "mdl must be True or False"),
        ({"jobs": 0}, "jobs must be"),
        ({"nominal": 1}, "X has 1, counted from 0"),
        ({"decimal": ";"}, "decimal cannot be ';'"),
    ],
)
def test_a_bad_parameter_is_named_as_python_spells_it(parameters, message):
    with pytest.raises(SettingsError, match=message):
        TreeClassifier(**parameters).fit([[1], [2]], ["a", "b"])


@pytest.mark.parametrize(
    "options",
    [
        "--algo id3 --max-depth 1",
        "--prune none",
        "--criterion gini --prune rep",
        "--textbook --missing value",
    ],
)
def test_a_model_of_the_command_line_loads_and_grows_again(options):
    run("train", SAMPLES / "commute.csv", "-o", "model.json", *options.split())
    tree = TreeClassifier.load("model.json")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DtreeWarning)
        x, y = split(read(SAMPLES / "commute.csv"))
        labels = run("predict", "model.json", SAMPLES / "commute.csv", "--bare").stdout.splitlines()
        assert tree.predict(x).tolist() == labels
        assert tree.rules() == run("render", "model.json", "--format", "rules").stdout.splitlines()
        model = tree.model_
        assert tree.fit(x, y).model_ == model


def test_numbered_columns_in_another_order_are_put_back():
    x = pd.DataFrame([[1, 9], [2, 8], [8, 2], [9, 1]])
    tree = TreeClassifier("id3").fit(x, list("aabb"))
    assert tree.predict(x[[1, 0]]).tolist() == list("aabb")
    assert tree.predict(x.set_axis([5, 0], axis=1)).tolist() == list("aabb")


@pytest.mark.parametrize("dtype", [object, "S3"])
def test_classes_that_are_bytes_print_as_text_and_come_back_as_bytes(dtype):
    tree = TreeClassifier("id3").fit([[1], [2], [3]], np.array([b"No", b"Yes", b"Yes"], dtype))
    assert tree.text().startswith("column1 <= 1.5: No (1.0)")
    assert tree.predict([[1], [3]]).tolist() == [b"No", b"Yes"]


def test_the_threshold_from_a_float32_prints_as_it_acts():
    x = pd.DataFrame({"x": np.float32([0.7, 0.7, 0.9, 0.9])})
    tree = TreeClassifier().fit(x, list("nnyy"))
    assert tree.text().startswith("x <= 0.699999988079071: n")
    assert tree.predict(x).tolist() == list("nnyy")


def test_a_forced_root_that_is_pruned_gets_a_warning():
    x, y = split(read(SAMPLES / "play.csv", ignore="Day"))
    with pytest.warns(DtreeWarning, match="use prune='none' and collapse=False"):
        TreeClassifier(root="Wind").fit(x, y)
