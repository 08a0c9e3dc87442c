"""`dtree convert`: what it writes, and that nothing is lost on the way there and back."""

import csv
import io
import random
from datetime import datetime
from itertools import product
from pathlib import Path
from unittest import mock

import arff
import openpyxl
import pandas as pd
import pytest
from awkward import AWKWARD_WORDS, awkward_arff
from reading import columns, in_bulk
from support import SAMPLES, run

from dtree_cli.files import write_bulk, write_excel, write_lines
from dtree_cli.files.load import DataOptions, read_training

FORMATS = ["csv", "tsv", "arff", "xlsx", "parquet"]
MIXED = """\
sky,mass,count,day,moment,note,go
"晴, 暖",0.30000000000000004,1,2024-03-25,2024-03-25 08:30:15.250,owner's,0
дождь,1e-07,,1899-12-31,,"say ""hi""\",1
,,,,,,
None,-123456789012.5,30000000000,,2030-01-01 00:00:00.001,"two
lines",1
NA,2.5e+300,-4,2024-02-29,1970-01-01 00:00:00.000,'=1+1,
""".replace(",,,,,,", "?,?,?,?,?,?,?")


def table(path, **options):
    loaded = read_training(path, DataOptions(**options), keep_all=True)
    return columns(loaded), list(loaded.dataset.weights)


def converted(text, form, *flags):
    return run("convert", "-", "-", "--format", form, *flags, stdin=text)


@pytest.mark.parametrize(("first", "second"), list(product(FORMATS, repeat=2)))
def test_every_direction_keeps_every_row_value_and_gap(first, second):
    Path("t.csv").write_text(MIXED, encoding="utf-8")
    run("convert", "t.csv", f"a.{first}")
    run("convert", f"a.{first}", f"b.{second}")
    assert table(f"b.{second}") == table("t.csv")
    assert table("t.csv")[0]["mass"] == [0.1 + 0.2, 1e-7, None, -123456789012.5, 2.5e300]


def test_play_as_arff():
    result = run("convert", SAMPLES / "play.csv", "-", "--format", "arff", "--ignore", "Day")
    assert result.stdout.splitlines()[:10] == [
        "@relation play",
        "",
        "@attribute Outlook {Sunny,Overcast,Rain}",
        "@attribute Temperature {Hot,Mild,Cool}",
        "@attribute Humidity {High,Normal}",
        "@attribute Wind {Weak,Strong}",
        "@attribute PlayTennis {No,Yes}",
        "",
        "@data",
        "Sunny,Hot,High,Weak,No",
    ]
    assert len(arff.loads(result.stdout)["data"]) == 14
    assert result.stderr == ""


def test_nothing_is_left_out_unasked():
    result = run("convert", SAMPLES / "play.csv", "play.tsv")
    assert "--ignore Day" in result.stderr
    assert "Saved play.tsv: 14 rows, 6 columns" in result.stderr
    assert Path("play.tsv").read_text() == (SAMPLES / "play.csv").read_text().replace(",", "\t")


def test_arff_keeps_any_word_weight_date_and_string():
    once = converted(awkward_arff(), "arff").stdout_bytes
    Path("a.arff").write_bytes(awkward_arff().encode())
    Path("b.arff").write_bytes(once)
    assert table("b.arff") == table("a.arff")
    assert table("b.arff")[0]["owner's"] == AWKWARD_WORDS
    assert b"@attribute remark string" in once


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet"])
def test_weights_become_a_column_and_come_back(form):
    text = "@relation r\n\n@attribute weight numeric\n@attribute c {a,b}\n\n@data\n70,a,{0.5}\n80,b,{3}\n"
    assert "--weight weight_2" in run("convert", "-", f"r.{form}", stdin=text).stderr
    assert run("convert", f"r.{form}", "-", "--format", "arff", "--weight", "weight_2").stdout == text


def test_a_weight_column_keeps_its_name_and_place_outside_arff():
    assert converted("n,x,c\n2,a,p\n5,b,q\n", "csv", "--weight", "n").stdout == "n,x,c\n2,a,p\n5,b,q\n"


@pytest.mark.parametrize(
    ("cells", "flags", "declared"),
    [
        ("0 1 NA 1", [], "{0,1}"),
        ("+1 -1 +1", [], "{+1,-1}"),
        ("0 1 1", ["--numeric", "y"], "numeric"),
        ("1.5 2.25 3.1 4.7 5.9 6.3", [], "numeric"),
        ("2 3 4 5 6 7 2 3 other", [], "{2,3,4,5,6,7,other}"),
    ],
)
def test_the_last_column_is_a_class_unless_it_is_a_measurement(cells, flags, declared):
    text = "x,y\n" + "".join(f"a,{cell}\n" for cell in cells.split())
    assert f"@attribute y {declared}\n" in converted(text, "arff", *flags).stdout


def test_classes_stay_as_typed():
    assert converted("x,y\na,+1\nb,-1\n", "csv").stdout == "x,y\na,+1\nb,-1\n"


def test_the_target_becomes_the_last_attribute():
    result = converted("y,x\n1,5\n0,7\n", "arff", "--target", "y")
    assert result.stdout.endswith("@attribute x numeric\n@attribute y {1,0}\n\n@data\n5,1\n7,0\n")
    assert "Moved 'y'" in result.stderr


@pytest.mark.parametrize("code", ["00501", "9007199254740993"])
@pytest.mark.parametrize("form", FORMATS)
def test_codes_that_a_number_cannot_hold_stay_text(code, form):
    text = "k,zip,c\n" + "".join(f"a,{cell},p\n" for cell in [*range(10001, 10030), "", code])
    with in_bulk():
        assert "--numeric zip" in run("convert", "-", f"t.{form}", stdin=text).stderr
    assert run("convert", f"t.{form}", "-").stdout == text


def test_says_what_only_arff_can_hold():
    result = converted("@relation r\n@attribute n {1,2}\n@attribute c {'?',' a',b}\n@data\n1,'?'\n", "csv")
    assert "'n' look like numbers" in result.stderr
    assert "Read back, 'c= a' will be trimmed" in result.stderr


@pytest.mark.parametrize("form", FORMATS)
def test_the_category_question_mark_stays_apart_from_a_gap(form):
    text = "@relation r\n\n@attribute a {'?',x}\n@attribute c {p,q}\n\n@data\n'?',p\n?,q\nx,p\n"
    run("convert", "-", f"r.{form}", stdin=text)
    assert run("convert", f"r.{form}", "-", "--format", "arff").stdout == text


def test_spreadsheets_run_nothing():
    cells = ["=1+1", "@SUM(A1)", "-2+cmd|x!A1", "+", "-", "+ve", "<r>x</r>", "_x0041_", "a\x1bb"]
    text = "=name,c\n" + "".join(f"{cell},p\n" for cell in cells)
    written = [row[0] for row in csv.reader(io.StringIO(converted(text, "csv").stdout))]
    assert written == ["'=name", "'=1+1", "'@SUM(A1)", "'-2+cmd|x!A1", *cells[3:]]
    run("convert", "-", "t.xlsx", stdin=text)
    assert {cell.data_type for cell in openpyxl.load_workbook("t.xlsx").active["A"]} == {"s"}
    assert table("t.xlsx")[0]["=name"] == cells


def test_other_programs_see_numbers_dates_and_gaps():
    text = "n,x,d,c\n1,0.5,2024-03-25,a\n2,,2024-03-26,\n"
    run("convert", "-", "t.xlsx", stdin=text)
    run("convert", "-", "t.parquet", stdin=text)
    assert list(openpyxl.load_workbook("t.xlsx").active.values) == [
        ("n", "x", "d", "c"),
        (1, 0.5, datetime(2024, 3, 25), "a"),
        (2, None, datetime(2024, 3, 26), None),
    ]
    frame = pd.read_parquet("t.parquet")
    assert list(map(str, frame.dtypes)) == ["int64", "float64", "datetime64[ms]", "category"]
    assert frame.isna().sum().tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize("form", FORMATS)
def test_one_column_with_gaps_and_separators_loses_no_row(form):
    text = 'words\n"a b"\n?\n"c;d"\n"e,f"\n'
    run("convert", "-", f"t.{form}", stdin=text)
    assert run("convert", f"t.{form}", "-").stdout == text


@pytest.mark.parametrize("form", FORMATS)
def test_a_table_with_no_rows(form):
    run("convert", "-", f"t.{form}", stdin="a,b\n")
    assert run("convert", f"t.{form}", "-").stdout == "a,b\n"


@pytest.mark.parametrize("form", ["csv", "tsv", "arff", "xlsx"])
def test_large_tables_get_the_same_bytes_as_small_ones(form):
    rng = random.Random(1)

    def number():
        return rng.choice(
            [rng.randint(-9, 9), 0.0, 1e10, 1e-4, 1e16, rng.random() * 10 ** rng.randint(-9, 20)]
        )

    rows = [
        f"{number()},{rng.choice(['?', '1901-01-02T03:04:05', '2024-12-31T00:00:00'])},"
        f"{rng.choice(['?', 'a', repr('b c'), '=d'])},{{{abs(number())}}}"
        if row % 9
        else "?,?,?"
        for row in range(2500)
    ]
    text = "@relation r\n@attribute x real\n@attribute d date\n@attribute c {a,'b c',=d}\n@data\n"
    text += "\n".join(rows)
    small = converted(text, form).stdout_bytes
    with mock.patch.object(write_lines, "BULK_CELLS", 1), mock.patch.object(write_bulk, "BLOCK_CELLS", 1):
        assert converted(text, form).stdout_bytes == small


class TestLike:
    HEADER = (
        "@relation train\n\n@attribute sky {clear,rain,snow}\n@attribute room {1,2}\n"
        "@attribute mass numeric\n@attribute remark string\n@attribute go {no,yes}\n\n@data\n"
    )

    def like(self, text, *flags, status=0):
        Path("train.arff").write_text(self.HEADER + "clear,1,5,x,no\n")
        return run("convert", "-", "-", "--like", "train.arff", *flags, stdin=text, status=status)

    def test_columns_and_values_follow_the_training_header(self):
        result = self.like("go,Mass,extra,remark,room,sky\nyes,2.5,e,a b,2.0,Rain\nno,,e,,1,snow\n")
        assert result.stdout == self.HEADER + "rain,2,2.5,'a b',yes\nsnow,1,?,?,no\n"
        assert "Left out 'extra'" in result.stderr

    def test_an_absent_class_and_undeclared_values_become_gaps(self):
        result = self.like("sky,room,mass,remark,n\nfog,2,1,r,3\n", "--weight", "n")
        assert result.stdout == self.HEADER + "?,2,1,r,?,{3}\n"
        assert "'sky=fog'" in result.stderr
        assert "no column 'go'" in result.stderr

    def test_rows_without_a_header(self):
        assert self.like("rain,2,1,r\nsnow,1,3,s\n").stdout == self.HEADER + "rain,2,1,r,?\nsnow,1,3,s,?\n"

    def test_refusals(self):
        assert "no column 'mass'" in self.like("sky,room,remark\nrain,1,r\n", status=1).stderr
        assert "line 2, column 'mass'" in self.like("sky,room,mass,remark\nrain,1,big,r\n", status=1).stderr
        assert "contradicts --like" in self.like("", "--nominal", "mass", status=2).stderr
        play = SAMPLES / "play.csv"
        assert "is not ARFF" in run("convert", play, "t.arff", "--like", play, status=1).stderr


def test_refusals_leave_no_file(tmp_path):
    Path("t.csv").write_text("a,b\nx,y\nz,y\n")
    assert "is an input" in run("convert", "t.csv", "./t.csv", status=1).stderr
    assert ".xlsx" in run("convert", "t.csv", "t.xls", status=2).stderr
    assert "line 3" in run("convert", "-", "u.arff", stdin="a,b\nx,y\nz\nx,y\n", status=1).stderr
    with mock.patch.object(write_excel, "MAX_ROWS", 1):
        assert "at most 1 rows" in run("convert", "t.csv", "t.xlsx", status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]
