"""`dtree sample`."""

from pathlib import Path

from support import SAMPLES, run


def test_every_table_that_ships_is_listed_and_printed_whole():
    names = [line.split()[0] for line in run("sample").stdout.splitlines()]
    printed = {run("sample", name).stdout_bytes for name in names}
    assert printed == {path.read_bytes() for path in SAMPLES.iterdir() if path.suffix in (".csv", ".arff")}


def test_a_sample_goes_to_a_file_in_the_format_of_its_name():
    run("sample", "Play.csv", "-o", "p.csv")
    run("sample", "play", "-o", "p.xlsx")
    assert Path("p.csv").read_bytes() == (SAMPLES / "play.csv").read_bytes()
    assert Path("p.xlsx").read_bytes().startswith(b"PK")
    assert run("convert", "p.xlsx", "-").stdout == Path("p.csv").read_text()


def test_a_misspelt_name():
    assert "Did you mean 'commute'?" in run("sample", "comute", status=2).stderr
