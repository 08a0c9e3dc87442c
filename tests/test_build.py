"""The tests run on the build that DTREE_COMPILE names, and not on a binary left in the source tree."""

import os
import subprocess
import sys
from array import array
from importlib import import_module
from pathlib import Path

import pytest
from support import ROOT, SAMPLES, run

import dtree_cli
from dtree_cli.kernels.route import weigh_hits

MODE = os.environ.get("DTREE_COMPILE")
PACKAGE = Path(dtree_cli.__file__).parent
KERNELS = [pxd.stem for pxd in sorted((ROOT / "dtree_cli" / "kernels").glob("*.pxd"))]

names_a_build = pytest.mark.skipif(MODE in (None, "try"), reason="DTREE_COMPILE names no build")


def test_the_version_says_how_every_kernel_runs():
    files = [import_module(f"dtree_cli.kernels.{name}").__file__ for name in KERNELS]
    said = {"uncompiled" if file.endswith(".py") else "compiled" for file in files}
    assert {f"dtree {dtree_cli.__version__} ({word})\n" for word in said} == {run("--version").stdout}


def test_a_subprocess_imports_the_same_package():
    script = "import dtree_cli, sys; print(ascii(dtree_cli.__file__))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{dtree_cli.__file__!a}\n"


@names_a_build
def test_it_is_the_build_that_was_asked_for():
    assert PACKAGE.resolve() != ROOT / "dtree_cli"
    assert ("(uncompiled)" in run("--version").stdout) == (MODE == "never")


@names_a_build
def test_the_build_holds_every_file_of_the_source():
    def files(folder, suffixes):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.suffix in suffixes}

    source = ROOT / "dtree_cli"
    shipped = {path.suffix for path in source.rglob("*")} - {"", ".pyc", ".so", ".pyd"}
    assert files(source, shipped) - files(PACKAGE, shipped) == set()
    tables = {".csv", ".arff"}
    assert files(SAMPLES, tables) == files(PACKAGE / "sample_data", tables)


@pytest.mark.skipif(MODE != "checked", reason="needs the checked build")
def test_a_checked_kernel_catches_a_row_beyond_the_end(monkeypatch):
    caught = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: caught.append(report.exc_type))
    try:
        weigh_hits(array("i", [0]), array("i", [7]), array("i", [0]), array("d", [1]))
    except IndexError:
        caught.append(IndexError)
    assert caught == [IndexError]
