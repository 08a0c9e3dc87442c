"""Coursework from start to end, and the slips that are easily made on the way."""

import json
from itertools import product
from pathlib import Path

import openpyxl
import pytest
from noisy import noisy_csv
from support import SAMPLES, run

PLAY = SAMPLES / "play.arff"
DIGITS = ["digits.txt", "--target", "1", "--ignore", "5"]


@pytest.fixture
def book():
    """The colour tells the class, and one of the four test rows goes against it."""
    sheets = {"训练": ["绿是", "绿是", "白否", "白否"], "测试": ["绿是", "白否", "白否", "绿否"]}
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in [["表1 西瓜"], ["编号", "色泽", "好瓜"], *([at, *row] for at, row in enumerate(rows, 1))]:
            sheet.append(row)
    workbook.save("西瓜.xlsx")
    return "西瓜.xlsx"


@pytest.fixture
def digits():
    """No header; the class first, a label last, and categories as digits."""
    rows = enumerate(product((1, 2, 3), repeat=4))
    lines = [f" {int(a == 2)} {a} {b} {c} data_{at}\n" for at, (a, b, c, _) in rows]
    Path("digits.txt").write_text("".join(lines))


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("train BOOK --test BOOK", "75.0%"),
        ("train BOOK --test BOOK --sheet 训练", "75.0%"),
        ("evaluate BOOK --test BOOK", "75.0% (3 of 4 rows)"),
        ("weka Id3 -t BOOK -T BOOK --ignore 编号", "3               75      %"),
        ("weka Id3 -t BOOK -T BOOK --ignore 编号 -p 0", "2:否        1:是   +"),
    ],
)
def test_the_test_rows_may_be_another_sheet_of_the_training_workbook(book, words, shown):
    words = words.replace("BOOK", book).split()
    assert shown in run(*words, "--test-sheet", "测试").stdout
    assert shown not in run(*words).stdout


def test_the_notice_on_a_test_workbook_names_the_flag_that_moves_only_the_test(book):
    assert "--test-sheet reads another: '测试'" in run("train", book, "--test", book).stderr


@pytest.mark.parametrize("words", ["train", "evaluate", "weka J48 -t"])
def test_a_test_sheet_needs_a_test_file(book, words):
    assert "--test-sheet needs" in run(*words.split(), book, "--test-sheet", "2", status=2).stderr


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("explain -o working.pdf", "a browser prints it"),
        ("explain -o working.DOCX --format html", "a word processor opens it"),
        ("evaluate -o depth.png", "after --plot"),
        ("evaluate -o scores.xlsx --format csv", "Write a .csv file"),
        ("evaluate --criterion gain,gini", "--sweep criterion=gain,gini"),
        ("evaluate --max-depth 1..6", "--sweep max-depth=1..6"),
    ],
)
def test_a_likely_slip_gets_its_remedy_and_no_file(words, remedy):
    assert remedy in run(*words.split(), PLAY, status=2).stderr
    assert not list(Path().iterdir())


def test_a_sweep_is_offered_only_where_there_is_one():
    assert "--sweep" not in run("train", PLAY, "--max-depth", "1..6", status=2).stderr
    assert "--sweep" not in run("evaluate", PLAY, "--jobs", "1,2", status=2).stderr


def test_labels_in_the_place_of_the_class_point_to_the_first_column(digits):
    said = run("inspect", "digits.txt", status=1).stderr
    assert "like an ID" in said and "--target (1 is the first)" in said


def types(*arguments):
    columns = json.loads(run("inspect", *arguments, "--format", "json").stdout)["columns"]
    return [column["type"] for column in columns]


def test_columns_may_be_given_as_a_range(digits):
    assert types(*DIGITS, "--nominal", "2-3")[1:4] == ["nominal", "nominal", "numeric"]
    assert "It has 5 columns" in run("inspect", *DIGITS, "--nominal", "2-6", status=1).stderr
    assert "no column '3-2'" in run("inspect", *DIGITS, "--nominal", "3-2", status=1).stderr


def test_a_name_wins_over_a_range():
    Path("ages.csv").write_text("size,mass,1-2,class\n5,4,3,a\n5,6,7,b\n")
    assert types("ages.csv", "--header", "--nominal", "1-2") == ["numeric", "numeric", "nominal", "nominal"]


def test_in_a_batch_the_notices_on_a_large_tree_name_their_file():
    said = run("train", "-", "--algo", "id3", "-o", "big.json", stdin=noisy_csv(600)).stderr
    assert "`dtree render big.json --format text`" in said
    assert "The tree of big.json has" in run("render", "big.json", "--format", "dot").stderr
