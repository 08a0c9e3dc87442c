"""Inputs past the limits are refused before they take much memory; those within them are read."""

import gzip
import io
import os
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from reading import load, refusal
from support import SAMPLES, run, run_process

MEMORY_CAP = 900 << 20


def expanding_gzip():
    return gzip.compress(b"1,a\n" * (1 << 22)) * 200


def expanding_workbook():
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/workbook.xml", "w") as member,
    ):
        member.writelines([b" " * (1 << 20)] * 260)
    return stream.getvalue()


def far_corners():
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    return stream.getvalue()


def repeated_cells():
    cell = '<table:table-cell table:number-columns-repeated="1000" office:value="1"/>'
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", f'<table:table-row table:number-rows-repeated="90000">{cell}')
    return stream.getvalue()


def expanding_sparse_arff():
    return (
        b"@relation r\n"
        + b"".join(b"@attribute a%d real\n" % n for n in range(5000))
        + b"@data\n"
        + b"{}\n" * 200_000
    )


def huge_cell():
    return b"x,c\n" + b"y" * (50 << 20) + b",a\n"


def many_columns():
    return b"x," * 200_000 + b"c\n"


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (expanding_gzip, "expands to more than 3"),
        (expanding_workbook, "expands to more than 256 MB"),
        (far_corners, "17,179,869,184 cells; the limit"),
        (repeated_cells, "90,000,000 cells; the limit"),
        (expanding_sparse_arff, "1,000,000,000 cells; the limit"),
        (huge_cell, "line 2: the line is longer than the limit"),
        (many_columns, "200,001 columns; the limit"),
    ],
)
def test_is_refused_under_a_cap_on_memory(make, expected):
    Path("big").write_bytes(make())
    result = run_process("inspect", "big", preexec_fn=cap_memory, text=True)
    assert result.returncode == 1
    assert expected in result.stderr


@pytest.mark.parametrize("cell", ["y" * 140_000, '"' + "y\n" * 70_000 + '"'], ids=["one line", "many lines"])
def test_a_long_cell_is_refused_by_both_readers(cell):
    assert "line 602: a cell is longer" in refusal("x,c\n" + "k,a\n" * 600 + f"{cell},b\n")


def test_too_many_classes():
    assert "2,001 classes; the limit" in refusal("x,c\n" + "".join(f"k,c{n % 2001}\n" for n in range(5000)))


def test_many_values_and_classes_are_read():
    schema = load("x,v,c\n" + "".join(f"1,v{n},c{n % 1000}\n" for n in range(100_000))).dataset.schema
    assert (len(schema.attributes[1].values), len(schema.classes)) == (100_000, 1000)


def test_ten_thousand_columns_are_read():
    rows = [[f"x{n}" for n in range(10_000)], ["5"] * 10_000, ["7"] * 10_000]
    Path("wide.csv").write_text("\n".join(map(",".join, rows)))
    assert '"name": "x9999"' in run("inspect", "wide.csv", "--format", "json").stdout


def modules_after_reading(path):
    script = "import sys; from dtree_cli.files.load import DataOptions, read_training; "
    script += "read_training(sys.argv[1], DataOptions()); print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script, path], text=True).split())


def test_a_small_file_loads_no_heavy_library():
    assert modules_after_reading(SAMPLES / "play.csv").isdisjoint({"numpy", "pandas", "pyarrow", "rich"})


def test_a_large_file_loads_pyarrow_but_not_pandas():
    Path("large.csv").write_text("x,k,c\n" + "".join(f'{n / 7},"k",{n % 2}\n?,?,1\n' for n in range(50_000)))
    modules = modules_after_reading("large.csv")
    assert "pyarrow" in modules
    assert modules.isdisjoint({"pandas", "pyarrow.compute"})


def test_train_and_predict_read_a_large_file_without_numpy():
    """Only a process of its own shuts numpy out."""
    rows = (f"{n % 10}.5,{'padding' * 30},{'ab'[n % 10 > 4]}\n" for n in range(3000))
    Path("large.csv").write_text("x,k,c\n" + "".join(rows))
    assert run_process("train", "large.csv", "-o", "model.json").returncode == 0
    predicted = run_process("predict", "model.json", "large.csv", "--bare", text=True)
    assert predicted.stdout.split() == list("aaaaabbbbb") * 300


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe():
    os.mkfifo("pipe")
    writer = threading.Thread(target=Path("pipe").write_bytes, args=[(SAMPLES / "play.csv").read_bytes()])
    writer.start()
    assert "14 rows" in run("inspect", "pipe").stdout
    writer.join()
