"""ARFF as Weka reads it. Every case runs through the small and the bulk reader."""

from datetime import datetime, timedelta

import arff
import pytest
from reading import columns, load, read, refusal, source
from support import SAMPLES, SHARED

from dtree_cli.files.load import DataOptions, read_training

HEADER = """@relation 'a walk'
@attribute n numeric
@attribute sky {clear,'rain, {wet}','?'}
@attribute go {y,n}
@data
"""
TABLE = {"n": [0, 2.5, None], "sky": ["clear", "rain, {wet}", "?"], "go": ["y", "n", "y"]}
PUBLIC = sorted((SHARED / "weka" / "data").glob("*.arff"))


def one_attribute(kind, *rows):
    return f"@relation r\n@attribute x {kind}\n@attribute c {{a}}\n@data\n" + "".join(
        f"{row},a\n" for row in rows
    )


@pytest.mark.parametrize(
    "rows",
    [
        "0,clear,y\n2.5,'rain, {wet}',n\n?,'?',y\n",
        ",0,,clear  y, % it's dry\n%\n\n'2.5'\"rain\\054 {wet}\"n\n NaN\t'?'\ty%",
        "{}\n{0 2.5, 1 'rain, {wet}', 2 n}\n{0 ?,1 '?'}\n",
        "0,clear,y\n{0 2.5, 1 'rain, {wet}', 2 n}\n?,'?','y\n",
    ],
    ids=["plain", "loose", "sparse", "mixed"],
)
def test_rows(rows):
    assert read("\ufeff" + HEADER + rows) == TABLE


@pytest.mark.parametrize(
    "rows", ["1,clear,y,{2.5}\n\n2,clear,n\n3,clear,y { 0 }\n", "{0 1},{2.5}\n{2 n}\n3,clear,y,{0}\n"]
)
def test_weights(rows):
    assert list(load(HEADER + rows).dataset.weights) == [2.5, 1, 0]


def test_the_header_is_kept():
    loaded = load(HEADER + "1,'?',n\n")
    assert loaded.relation == "a walk"
    assert loaded.dataset.schema.attributes[1].values == ("clear", "rain, {wet}", "?")
    assert loaded.dataset.schema.classes == ("y", "n")


def test_escapes_and_spaces_inside_quotes():
    values = r"'a\tb',' c ','\101\'','\q',''"
    assert read(one_attribute(f"{{{values}}}", *values.split(",")))["x"] == ["a\tb", " c ", "A'", "q", ""]


def test_numbers_follow_java():
    assert read(one_attribute("integer [1,10]", "2.7", "+2.", ".5e1", "1d", "2F", "0x1p3"))["x"] == [
        2.7,
        2,
        5,
        1,
        2,
        8,
    ]


@pytest.mark.parametrize(
    ("kind", "text", "shown"),
    [
        ("date", "2024-03-05T07:30:00", "2024-03-05 07:30:00"),
        ("date 'dd/MM/yy'", "01/02/24", "2024-02-01"),
        ("date yyyy", "1949", "1949-01-01"),
        ("date \"d MMM yyyy 'at' h:mm a\"", "'5 Mar 2024 at 7:30 PM'", "2024-03-05 19:30:00"),
    ],
)
def test_dates_follow_their_format(kind, text, shown):
    assert read(one_attribute(kind, text, "?"))["x"] == [shown, None]


def test_many_dates():
    moments = [datetime(2020, 1, 1, 0, 0, 1) + timedelta(hours=7 * n) for n in range(1200)]
    content = one_attribute(
        "date 'dd.MM.yyyy HH:mm:ss'", *(f"'{moment:%d.%m.%Y %H:%M:%S}'" for moment in moments)
    )
    assert read(content)["x"] == list(map(str, moments))


def test_a_string_attribute_is_left_out_unless_it_is_kept():
    content = one_attribute("string", "'so so'", "good")
    assert "x" not in read(content)
    assert read(content, keep=("x",))["x"] == ["so so", "good"]
    assert read_training(source(content), DataOptions(), keep_all=True).columns[0].is_string


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1,clear,y,y", "4 values"),
        ("1,clear sky,y", "4 values"),
        ("1,,y", "2 values"),
        ("1,Clear,y", "Did you mean 'clear'"),
        ("Infinity,clear,y", "not a finite number"),
        ("1e999,clear,y", "not a finite number"),
        ("1_0,clear,y", "not a number"),
        ("5kg,clear,y", "not a number"),
        ("1,clear,y,{-2}", "the weight is '-2'"),
        ("1,clear,y,{}", "a brace is out of place"),
        ("1,{2},y", "a brace is out of place"),
        ("{1 clear, 0 5}", "the index '0'"),
        ("{3 y}", "the index '3'"),
        ("{0}", "an index or a value is missing"),
        ("{0 1", "the braces do not match"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(row, expected):
    message = refusal(HEADER + "1,clear,y\n% a comment\n\n" * 30 + row + "\n2,clear,n\n")
    assert "line 96" in message
    assert expected in message


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("{a,b,a}", "declares 'a' twice"),
        ("{a,b", "no closing brace"),
        ("size numeric", "unknown type 'size'"),
        ("relational", "relational"),
        ("", "needs a name and a type"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_line(kind, expected):
    message = refusal(one_attribute(kind, "a"))
    assert "line 2" in message
    assert expected in message


@pytest.mark.parametrize("path", [SAMPLES / "play.arff", *PUBLIC], ids=lambda path: path.stem)
def test_liac_arff_reads_the_same(path):
    ours = columns(read_training(path, DataOptions(), keep_all=True))
    try:
        theirs = arff.loads(path.read_text(encoding="utf-8"))
    except arff.ArffException:
        pytest.skip("we read it, but liac-arff does not")
    assert list(ours) == [name for name, _ in theirs["attributes"]]
    assert list(ours.values()) == list(map(list, zip(*theirs["data"], strict=True)))
