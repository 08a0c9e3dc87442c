"""Workbooks, Parquet files and cells in memory meet the same rules as text."""

import io
import zipfile
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from reading import columns, load, read, refusal, source
from support import DATA

from dtree_cli.errors import DataError
from dtree_cli.files.load import DataOptions, read_like, read_training
from dtree_cli.files.table import table_of_rows

ROWS = [["size", "go"], [5, "yes"], [7.5, "no"], [9, "no"]]


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def parquet_file(table):
    parquet.write_table(table, stream := io.BytesIO(), row_group_size=2)
    return stream.getvalue()


def test_the_first_visible_table_is_read_unless_another_is_named():
    content = workbook(
        ["old"], old=[["a", "b"]] * 5, notes=[["Read me"]], trips=ROWS, more=[["x", "c"], [3, "k"]]
    )
    assert read(content) == {"size": [5, 7.5, 9], "go": ["yes", "no", "no"]}
    assert "--sheet" in load(content).notices[0]
    assert read(content, sheet="MORE") == read(content, sheet="4") == {"x": [3], "c": ["k"]}
    assert "Did you mean 'trips'" in refusal(content, sheet="trip")


def test_cells_are_read_as_excel_shows_them():
    rows = [
        ["when", "sum", "go"],
        [date(2024, 3, 5), 0.1 + 0.2, True],
        [datetime(2024, 3, 6, 7, 30), "#N/A", False],
    ]
    assert read(workbook(s=rows)) == {
        "when": ["2024-03-05", "2024-03-06 07:30:00"],
        "sum": [0.3, None],
        "go": ["TRUE", "FALSE"],
    }


def test_a_stored_number_keeps_its_point_beside_decimal_commas():
    found = read(workbook(s=[["stored", "typed", "comma", "c"], [1.234, "1.234", "0,5", "a"]]))
    assert found == {"stored": [1.234], "typed": [1234], "comma": [0.5], "c": ["a"]}


def test_a_fault_has_the_row_number_that_excel_shows():
    rows = [[], [], [None, "x", "c"], *([None, n + 0.5, "a"] for n in range(8)), [], [None, "#DIV/0!", "a"]]
    assert "row 13, column 'x': '#DIV/0!'" in refusal(workbook(s=rows))


def test_the_old_excel_format():
    assert read((DATA / "excel-97.xls").read_bytes()) == {
        "when": ["2024-03-05", "2024-03-06"],
        "size": [5, 7.5],
        "go": ["TRUE", "FALSE"],
    }


def open_document(**sheets):
    """A cell is a text, None if a merged one covers it, or a text and the rows that it spans."""

    def cell(content):
        if content is None:
            return "<table:covered-table-cell/>"
        text, span = content if isinstance(content, tuple) else (content, 1)
        start = f'<table:table-cell table:number-rows-spanned="{span}" office:value-type="string">'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    def sheet(name):
        margin = '<table:table-cell table:number-columns-repeated="2"/>'
        top = f'<table:table-row table:number-rows-repeated="3">{margin}</table:table-row>'
        rows = (f"<table:table-row>{margin}{''.join(map(cell, r))}</table:table-row>" for r in sheets[name])
        return f'<table:table table:name="{name}">{top}{"".join(rows)}</table:table>'

    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", "".join(map(sheet, sheets)))
    return stream.getvalue()


def test_opendocument():
    assert read(open_document(s=ROWS))["size"] == [5, 7.5, 9]


def test_a_merged_cell_in_opendocument_belongs_to_the_rows_of_its_own_sheet():
    rows = [["go", "season"], ["yes", ("spring", 2)], ["no", None], ["no", ""], ["yes", "autumn"]]
    content = open_document(first=[*ROWS, [4, "yes"]], second=rows)
    assert read(content, sheet="second", target="go")["season"] == ["spring", "spring", None, "autumn"]
    assert read(content)["go"] == ["yes", "no", "no", "yes"]


@pytest.mark.parametrize(
    "content", [workbook(s=ROWS), parquet_file(pa.table({"x": [1], "c": ["a"]}))], ids=["xlsx", "parquet"]
)
def test_a_file_that_is_cut_short(content):
    assert "damaged or cut short" in refusal(content[:-30])


def test_parquet_types():
    table = pa.table(
        {
            "narrow": pa.array([0.1, None, float("nan")], pa.float32()),
            "money": [Decimal("1.250"), None, Decimal(2)],
            "when": [datetime(2024, 3, 5, 7, 30), None, datetime(2024, 3, 6)],
            "flag": [True, None, False],
            "digits": ["7", "NA", "2.5"],
            "kind": pa.DictionaryArray.from_arrays([2, None, 0], ["a", "unused", "b"]),
            "c": [1, 0, 1],
        }
    )
    assert read(parquet_file(table)) == {
        "narrow": [0.1, None, None],
        "money": [1.25, None, 2],
        "when": ["2024-03-05 07:30:00", None, "2024-03-06"],
        "flag": ["True", None, "False"],
        "digits": [7, None, 2.5],
        "kind": ["b", None, "a"],
        "c": ["1", "0", "1"],
    }
    assert load(parquet_file(table)).dataset.schema.attributes[-1].values == ("b", "a")


def test_the_row_labels_of_pandas_do_not_become_the_class():
    frame = pd.DataFrame({"x": [5, 7, 6], "c": ["a", "b", "a"]}, index=[9, 2, 4])
    assert list(read(parquet_file(pa.Table.from_pandas(frame)))) == ["x", "c"]


@pytest.mark.parametrize(("column", "expected"), [([[1], [2]], "holds list"), ([1.5, float("inf")], "row 2")])
def test_parquet_faults(column, expected):
    assert expected in refusal(parquet_file(pa.table({"x": column, "c": ["a", "b"]})))


def test_lists_of_objects():
    names, rows = ["mixed", "n", "c"], [[1, 2.0, "a"], ["two", None, "b"], [None, 3.5, "a"]]
    expected = {"mixed": ["1", "two", None], "n": [2, None, 3.5], "c": ["a", "b", "a"]}
    assert columns(read_training(table_of_rows("X", names, rows), DataOptions())) == expected
    with pytest.raises(DataError, match="X, row 2: 1 cells"):
        table_of_rows("X", ["a", "b"], [["1", "2"], ["3"]])


def test_a_cell_merged_over_rows_belongs_to_each():
    book = openpyxl.Workbook()
    for row in [[], ["season", "go"], ["spring", "yes"], [None, "no"], [None, "no"], ["autumn", "yes"]]:
        book.active.append([None, *row])
    book.active.merge_cells("B3:B4")
    book.save(stream := io.BytesIO())
    assert read(stream.getvalue())["season"] == ["spring", "spring", None, "autumn"]


def test_a_duration_that_python_cannot_hold_is_a_clean_error():
    book = openpyxl.Workbook()
    book.active["A1"] = 1e15
    book.active["A1"].number_format = "[h]:mm:ss"
    book.save(stream := io.BytesIO())
    assert "damaged" in refusal(stream.getvalue())


def test_a_named_index_comes_first():
    frame = pd.DataFrame({"x": [5, 7, 6], "g": list("uuv"), "id": [9, 2, 4], "c": list("aba")})
    found = read(parquet_file(pa.Table.from_pandas(frame.set_index(["id", "g"]))))
    assert list(found.items()) == [("g", list("uuv")), ("x", [5, 7, 6]), ("c", list("aba"))]


@pytest.mark.parametrize(
    "odd", [[[1], [2]], [{"a": 1}, {"a": 2}], pd.period_range("2024-01", periods=2, freq="M")]
)
def test_a_column_of_another_type_is_refused_only_where_it_is_needed(odd):
    content = parquet_file(pa.Table.from_pandas(pd.DataFrame({"x": [5, 7], "odd": odd, "c": ["a", "b"]})))
    assert "--ignore odd" in refusal(content)
    loaded = load(content, ignore=("odd",))
    assert columns(loaded) == {"x": [5, 7], "c": ["a", "b"]}
    matched = read_like(source(content), loaded.dataset.schema, DataOptions())
    assert (list(matched.dataset.columns[0]), "'odd'" in matched.notices[0]) == ([5, 7], True)


def test_an_extension_type_that_nothing_has_registered_is_not_read_as_its_storage():
    month = pa.field("month", pa.int64(), metadata={"ARROW:extension:name": "other.period"})
    table = pa.table([[648, 649], ["a", "b"]], schema=pa.schema([month, ("c", pa.string())]))
    assert "holds other.period" in refusal(parquet_file(table))


def test_a_remark_beside_the_table_is_not_its_class():
    content = workbook(s=[*ROWS[:2], [*ROWS[2], None, "check this"], ROWS[3]])
    assert read(content) == {"size": [5, 7.5, 9], "go": ["yes", "no", "no"]}
    (notice,) = load(content).notices
    assert "'check this'" in notice
