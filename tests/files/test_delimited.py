"""Delimited text as people save it. Every case runs through the small and the bulk reader."""

import bz2
import gzip
import lzma

import pytest
from reading import in_bulk, load, outcome, read, refusal

CLEAN = "size,sky,go\n1.5,clear,yes\n2,light rain,no\n30,clear,yes\n4,light rain,no\n"
TABLE = {
    "size": [1.5, 2, 30, 4],
    "sky": ["clear", "light rain", "clear", "light rain"],
    "go": ["yes", "no", "yes", "no"],
}
HEADER, BODY = CLEAN.split("\n", 1)
QUOTED = CLEAN.replace("light rain", '"light rain"')

SILENT = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("1.5", "1,5"),
    "Chinese semicolons": CLEAN.replace(",", "；"),
    "full-width spaces": CLEAN.replace(",", "\u3000"),
    "doubled tabs": QUOTED.replace(",", "\t").replace("30", "30\t"),
    "tabs": CLEAN.replace(",", "\t"),
    "runs of spaces": " " + QUOTED.replace(",", "   ").replace("\n", " \n"),
    "spaces and decimal commas": QUOTED.replace(",", " ").replace("1.5", "1,5"),
    "padded quotes": QUOTED.replace(",", " , "),
    "a sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2).replace("no\n", "no\r"),
    "no last line end, but Ctrl-Z": CLEAN.rstrip() + "\x1a",
    "blank rows": "\n,,\n" + CLEAN.replace("no\n", 'no\n  \n,,\n"","",""\n'),
    "a separator after each row but the header": f"{HEADER}\n" + BODY.replace("\n", ",\n"),
    "a separator after the header alone": f"{HEADER},\n{BODY}",
    "an empty column on the left": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "no-break spaces": CLEAN.replace("clear", "clear\xa0", 1),
    "invisible marks": CLEAN.replace("30", "\ufeff30\u200b"),
    "Chinese commas": CLEAN.replace(",", "，"),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode()),
    "quick bzip2": bz2.compress(CLEAN.encode(), 1),
    "xz": lzma.compress(CLEAN.encode()),
    "UTF-16": CLEAN.encode("utf-16"),
}
NOTICED = {
    "a title": ("Trips in May\n\n" + CLEAN, "--skip"),
    "comments": ("# made: today, by hand\n# unit: km\n" + CLEAN, "--skip"),
    "export details": ("Exported,2024-05-01\n" + CLEAN, "--skip"),
    "group names": ("Details,,Result\n" + CLEAN, "--skip"),
    "units": (f"{HEADER}\nkm,,\n{BODY}", "--skip"),
    "a Markdown table": (
        "".join(
            f"| {line} |\n" for line in f"{HEADER}\n---,:---,---\n{BODY}".replace(",", " | ").splitlines()
        ),
        "--skip",
    ),
    "totals": (CLEAN + "Total,,\n", "--footer"),
    "a sentence": (CLEAN + ",,\nCollected by group 4,,\n", "--footer"),
    "a source": (CLEAN + "\nSource: our diary\n", "--footer"),
    "R's row labels": (
        HEADER + "\n" + "".join(f"{n},{row}\n" for n, row in enumerate(BODY.splitlines(), 1)),
        "--keep",
    ),
}


@pytest.mark.parametrize("content", SILENT.values(), ids=SILENT)
def test_is_read_like_the_clean_file(content):
    assert read(content) == TABLE
    assert load(content).notices == []


@pytest.mark.parametrize(("content", "flag"), NOTICED.values(), ids=NOTICED)
def test_what_is_skipped_has_a_notice(content, flag):
    assert read(content) == TABLE
    (notice,) = load(content).notices
    assert flag in notice


def test_skip_and_footer_overrule_the_guesses():
    assert read('a "title,b,c\n' + CLEAN + "the,very,end\n", skip=1, footer=1) == TABLE
    assert read("firm,n,c\nShell,1,a\nTotal,2,\n", footer=0)["firm"] == ["Shell", "Total"]


def test_a_last_row_like_those_above_is_data():
    assert len(read("dish,n,c\nfish pie,1,a\nfish and chips,,\n")["dish"]) == 2
    assert read("cover,n,c\ntotal,1,0\npart,2,1\ntotal,3,1\n")["n"] == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("a,x,yes\nb,y,no\na,y,no\nb,x,yes\na,x,no\n", ["column1", "column2", "column3"]),
        ("2024-01-05,a\n2024-01-09,b\n", ["column1", "column2"]),
        ("0,1,2\n5,3.5,1\n7,2.5,0\n", ["0", "1", "2"]),
        ("2019,2020,trend\n5,3,down\n7,9,up\n6,8,up\n", ["2019", "2020", "trend"]),
        ("milk,eggs,basket\nmilk,,big\n,eggs,small\nmilk,eggs,big\n", ["milk", "eggs", "basket"]),
        ('"size\n(cm)",c\n5,a\n', ["size (cm)", "c"]),
    ],
)
def test_a_header_is_told_from_data(content, names):
    assert list(read(content)) == names


def test_names_serve_with_or_without_a_header():
    renamed = dict(zip("abc", TABLE.values(), strict=True))
    assert read(BODY, names=("a,b,c",)) == read(CLEAN, names=("a,b,c",)) == renamed
    assert "2 names, but t.csv has 3 columns" in refusal(CLEAN, names=("a,b",))


def test_header_overrules_the_guess():
    assert read("1,2\n5,a\n7,b\n", header=True) == {"1": [5, 7], "2": ["a", "b"]}


def test_a_guarding_apostrophe_is_taken_off():
    found = read("'=x,c\n'=1+1,a\n''=1,a\n'+A1|B,a\n'+ve,b\n'tis,b\n")
    assert found["=x"] == ["=1+1", "'=1", "+A1|B", "'+ve", "'tis"]


def test_accents_are_one_value_however_they_are_stored():
    assert read("x,c\ncaf\u00e9,a\ncafe\u0301,b\n")["x"] == ["café", "café"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (CLEAN + "5,clear\n", "line 6: 2 cells"),
        (CLEAN + "5\n", "line 6: 1 cell"),
        (CLEAN + "5,rain, snow,\n", "line 6: 4 cells"),
        ("first name, age, c\nAnn Lee, 5, a\nBo Chan, 6 b\nCy Dunn, 7, a\n", "line 3: 2 cells"),
        (CLEAN + '5,clear,"yes\n6,clear,no\n', "line 6: a quote opens"),
        (CLEAN + '5,"clear,yes\n6,"clear",no\n', "line 6: a quote opens"),
        (CLEAN + '5,"6" pipe,yes\n', "line 6: a cell goes on"),
        (CLEAN + CLEAN, "line 6: the header comes again"),
        (CLEAN * 100 + "5,clear\n", "line 501: 2 cells"),
        ("only\n1\n2\n", "only one column"),
        ("\n \n", "is empty"),
        ("x,c\nдождь,да\nснег,да".encode()[:-1], "line 3: this is not utf-8"),
        ("<html><table></table></html>", "HTML"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cut short"),
    ],
)
def test_a_fault_is_named_with_its_line(content, expected):
    assert expected in refusal(content)


def test_the_encoding_comes_from_the_option_or_the_environment(monkeypatch):
    content = "x,c\n5,是\n7,否\n".encode("gbk")
    assert read(content, encoding="gbk")["c"] == ["是", "否"]
    assert "line 2: this is not utf-8" in refusal(content, encoding="utf-8")
    assert "no text encoding 'hex'" in refusal(content, encoding="hex")
    monkeypatch.setenv("DTREE_ENCODING", "gbk")
    assert read(content)["c"] == ["是", "否"]


def test_a_legacy_encoding_is_named_with_a_word():
    (notice,) = load("погода,решение\nсолнечно,гулять\nдождливо,остаться дома\n".encode("cp1251")).notices
    assert all(part in notice for part in ("1251", "'погода'", "--encoding"))


def test_columns_lined_up_with_spaces_and_tabs():
    found = read('18.5   8\t"ford torino"\n15.0   6\t"buick skylark"\n')
    assert list(found.values()) == [[18.5, 15], [8, 6], ["ford torino", "buick skylark"]]


def test_a_title_with_a_word_for_each_column_is_still_a_title():
    assert read("Trips in spring\n" + CLEAN.replace(",", "\t").replace("light ", "")).keys() == TABLE.keys()


def test_two_rows_of_names_are_joined():
    found = read("班级,成绩,,等级\n,语文,数学,\n甲,80,90,优\n乙,60,70,中\n甲,50,55,差\n")
    assert list(found) == ["班级", "成绩 语文", "成绩 数学", "等级"]
    assert found["成绩 数学"] == [90, 70, 55]


@pytest.mark.parametrize("last", ["average,5,1", "平均,60,1", "Total,11,0"])
def test_a_last_row_is_no_total_for_its_name_alone(last):
    content = f"level,x,c\nlow,1,0\nhigh,2,1\nlow,3,0\nhigh,4,1\n{last}\n"
    assert len(read(content)["x"]) == 5
    assert "--footer 1" in load(content).notices[0]


@pytest.mark.parametrize(
    "last", ["Total;1 502,5;300", "Mean;2,5;0,5", "Total;1502,5;300\nMean;3;0", "Total;7;"]
)
def test_a_total_adds_up_or_has_no_class(last):
    content = "level;x;c\n" + "low;1,25;0\nhigh;3,75;1\n" * 300 + f"low;2,5;0\n{last}\n"
    assert len(read(content)["x"]) == 601


def test_a_gap_named_by_na_is_no_name_and_no_unit():
    assert read("unknown,5,a\n1,2,a\n3,4,b\n5,6,a\n", na=("unknown",))["column1"] == [None, 1, 3, 5]
    assert read("x,y,c\nunknown,unknown,?\n7,2,a\n3,4,b\n", na=("unknown",))["x"] == [None, 7, 3]


def test_a_header_that_may_be_a_row_with_a_typo_has_a_notice():
    content = "9.2S,5,a\n7,2,a\n3,4,b\n5,6,a\n"
    assert "--no-header" in load(content).notices[0]
    assert not load(content, header=True).notices


def test_attributes_may_be_lettered_like_their_values():
    body = "A,B,C,y\nB,A,A,n\nC,C,B,y\nA,A,B,n\nB,B,C,y\n"
    assert list(read("A,B,C,class\n" + body)) == ["A", "B", "C", "class"]
    assert read(body)["column4"] == list("ynyny")


def test_a_bar_or_semicolon_in_every_row_may_belong_to_a_value():
    content = "P(a|b),x,c\na|b,1,y\nb|c,2,n\n"
    assert read(content) == {"P(a|b)": ["a|b", "b|c"], "x": [1, 2], "c": ["y", "n"]}
    assert "--sep" in load(content).notices[0]
    assert read("a;b,1,y\nb;c,2,n\n")["column1"] == ["a;b", "b;c"]
    assert read("mass,kg;size,m\n1,5;2,5\n3,5;2,5\n")["mass,kg"] == [1.5, 3.5]


def test_an_encoding_from_the_environment_is_named_with_a_word(monkeypatch):
    monkeypatch.setenv("DTREE_ENCODING", "cp1251")
    content = "город,c\nМосква,a\nКазань,b\n"
    (notice,) = load(content.encode()).notices
    assert all(part in notice for part in ("DTREE_ENCODING", "'РіРѕСЂРѕРґ'", "--encoding"))
    assert not load(CLEAN).notices
    assert not load(content.encode("cp1251"), encoding="cp1251").notices


@pytest.mark.parametrize(
    ("saved", "named"), [("utf-8-sig", "gbk"), ("utf-16", "cp1251"), ("utf-16", "utf-16-be")]
)
def test_a_byte_order_mark_that_contradicts_the_encoding_is_refused(saved, named):
    assert f"byte order mark of {saved.removesuffix('-sig')}" in refusal(CLEAN.encode(saved), encoding=named)
    assert read(CLEAN.encode(saved), encoding=saved) == TABLE


@pytest.mark.parametrize("late", ["1.234", "1.000", "1,234", "2.5", "2,5"])
def test_a_late_fraction_among_whole_numbers_meets_the_rules_of_an_early_one(late):
    def result(*rows):
        content = "\n".join(["x;y;c", *rows]) + "\n"
        found = outcome(content)
        with in_bulk():
            assert outcome(content) == found
        return found if isinstance(found, str) else (sorted(found[1]["x"]), found[3])

    rows = [f"{7 * n + 5};{n % 5};{'ab'[n % 2]}" for n in range(30)]
    assert result(*rows, f"{late};1;a") == result(f"{late};1;a", *rows)
