"""Which columns are attributes, the class, weights or left out."""

import pytest
from reading import load, read, refusal, source

from dtree_cli.errors import ModelError
from dtree_cli.files.load import DataOptions, read_training

TABLE = "n,sky,w,go\n7,clear,2,1\n3,rain,0.5,0\n9,rain,1,NA\n"


def first_column(name, *labels):
    return f"{name},x,c\n" + "".join(f"{label},k,{'ab'[row % 2]}\n" for row, label in enumerate(labels))


@pytest.mark.parametrize(
    ("name", "labels", "is_kept"),
    [
        ("Day", range(1, 41), False),
        ("t", range(40), False),
        ("case", ["P007", "P003", "P120"], False),
        ("PassengerId", [892, 17, 401, 5, 66], False),
        ("编号", ["甲", "乙", "丙"], False),
        ("", ["ann", "bo", "cy"], False),
        ("Day", [1, 2, "", 4, 5], False),
        ("Day", ["?", *range(2, 41)], False),
        ("id", [892, "NA", 401, 5], False),
        ("case", ["P7", "P3", "", "P12"], False),
        ("Day", [1, 2, "", 3, 4], True),
        ("id", [4, "", 7, 9, 7], True),
        ("group id", ["A", "", "B", "", "C", ""], True),
        ("year", range(1990, 2000), True),
        ("age", [1, 2, 3, 5, 8], True),
        ("id", [4, 7, 4], True),
        ("paid", [12, 7, 40], True),
        ("Day", [1, 2], True),
    ],
)
def test_a_first_column_that_only_labels_the_rows_is_left_out(name, labels, is_kept):
    content = first_column(name, *labels)
    assert len(read(content)) == 2 + is_kept
    assert len(read(content, keep=("1",))) == 3


def test_names_stay_but_have_a_notice():
    loaded = load(first_column("name", *"abcdefghij"))
    assert (loaded.left_out, "--ignore name" in loaded.notices[0]) == ([], True)


def test_the_only_attribute_stays():
    assert read("id,c\n1,a\n2,b\n3,a\n")["id"] == [1, 2, 3]


def test_keep_all_leaves_nothing_out_unasked():
    loaded = read_training(source(first_column("Day", 1, 2, 3)), DataOptions(), keep_all=True)
    assert [attribute.name for attribute in loaded.dataset.schema.attributes] == ["Day", "x"]
    assert "--ignore Day" in loaded.notices[0]


def test_columns_are_given_by_name_in_any_case_or_by_position():
    assert list(read(TABLE, target="SKY", ignore=("1,w",))) == ["sky", "go"]
    assert "Did you mean 'sky'?" in refusal(TABLE, ignore=("skye",))
    assert "It has 4 columns" in refusal(TABLE, target="5")


def test_the_class_is_the_last_column_that_has_no_other_use():
    assert load(TABLE, ignore=("go",), weight="w").dataset.schema.target == "sky"


def test_a_class_of_digits_is_nominal_and_na_among_them_is_a_gap():
    assert read(TABLE)["go"] == ["1", "0", None]


def test_nominal_all():
    assert read(TABLE, nominal=("all",))["w"] == ["2", "0.5", "1"]


def test_a_column_without_values_is_left_out():
    assert [column.attribute.name for column in load("a,b,c\n5,,x\n7,?,y\n").left_out] == ["b"]
    assert "missing in every row" in refusal("a,c\n5,?\n7,\n")


@pytest.mark.parametrize("values", [[n * 1.25 % 17 for n in range(200)], range(100, 112)])
def test_a_measurement_is_no_class_unless_it_is_called_nominal(values):
    content = "x,price\n" + "".join(f"k,{value}\n" for value in values)
    assert "--nominal price" in refusal(content)
    assert len(load(content, nominal=("price",)).dataset.schema.classes) == len(set(values))


def test_half_star_ratings_are_classes():
    content = "x,stars\n" + "".join(f"k,{n % 10 / 2}\n" for n in range(100))
    assert len(load(content).dataset.schema.classes) == 10


@pytest.mark.parametrize("weight", ["-1", "?", "heavy", "1e300"])
def test_a_bad_weight_is_refused_with_its_line(weight):
    assert "line 3" in refusal(TABLE.replace("0.5", weight), weight="w")


@pytest.mark.parametrize(
    "options",
    [
        {"target": "n", "ignore": ("n",)},
        {"target": "w", "weight": "w"},
        {"nominal": ("n",), "numeric": ("1",)},
        {"numeric": ("go",)},
    ],
)
def test_options_that_contradict_each_other(options):
    assert "both claim" in refusal(TABLE, **options)


def test_options_are_saved_as_json():
    options = DataOptions(target="go", ignore=("a", "b"), header=False, skip=0, fold_case=True)
    assert options.to_json() == {
        "target": "go",
        "ignore": ["a", "b"],
        "fold_case": True,
        "header": False,
        "skip": 0,
    }
    assert DataOptions.from_json(options.to_json()) == options
    for damaged in ([], {"ignore": "a"}, {"skip": -1}, {"colour": "red"}, {"decimal": []}):
        with pytest.raises(ModelError):
            DataOptions.from_json(damaged)
