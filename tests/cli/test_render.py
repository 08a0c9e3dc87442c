import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import SAMPLES, SHARED, command, needs_shared, run
from trees import bush, play, saved

PLAY = SAMPLES / "play.csv"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("t.txt", b"Outlook = Sunny"),
        ("t.rules", b"IF Outlook"),
        ("t.json", b'{"Outlook"'),
        ("t.gv", b"digraph"),
        ("t.PDF", b"%PDF"),
        ("t.svg", b"<?xml"),
        ("t.png", b"\x89PNG"),
        ("t.mmd", b"flowchart"),
        ("t.sql", b"CASE"),
        ("t.py", b'"""A decision tree'),
        ("t.html", b"<!DOCTYPE html>"),
    ],
)
def test_the_extension_picks_the_format(name, start):
    assert run("render", PLAY, "-o", name).stdout == ""
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize("kind", ["text", "rules", "svg", "sql", "python", "html"])
def test_a_table_and_its_saved_model_give_the_same(kind):
    run("train", SAMPLES / "commute.csv", "--algo", "cart", "-o", "model.json")
    grown = run("render", SAMPLES / "commute.csv", "--algo", "cart", "--format", kind)
    assert run("render", "model.json", "--format", kind).stdout == grown.stdout


def test_a_model_may_come_through_a_pipe():
    model = run("train", PLAY, "-o", "-").stdout_bytes
    assert run("render", "-", stdin=model).stdout.startswith("Outlook = Sunny\n")


@needs_shared
@pytest.mark.parametrize("name", ["iris", "credit-g", "soybean"])
def test_the_text_is_wekas(name):
    report = (SHARED / "weka" / "expected" / name / "default.txt").read_text()
    printed = report.split("-" * 18 + "\n")[1].split("Number of Leaves")[0]
    assert run("render", SHARED / "weka" / "data" / f"{name}.arff").stdout.strip() == printed.strip()


def test_gains_are_mitchells():
    source = run("render", PLAY, "--algo", "id3", "--gains", "--format", "dot").stdout
    assert re.findall(r"gain ([\d.]+)", source) == ["0.247", "0.971", "0.971"]


def lit_branches(model, row):
    source = run("render", saved(model), "--row", row, "--format", "dot").stdout
    lit = (line for line in source.splitlines() if " -> " in line and "penwidth" in line)
    return [re.search("<B>(.*)</B>", line)[1] for line in lit]


def test_a_rows_path_is_highlighted():
    assert lit_branches(play(), "Outlook=Rain,Wind=Strong") == ["Rain", "Strong"]
    assert lit_branches(play(), "outlook=rain") == ["Rain", "Weak", "Strong"]


def test_a_rows_path_stays_unfolded_in_a_large_tree():
    path = lit_branches(bush(4096), "x=4095")
    assert (len(path), path[-1]) == (12, "&gt; 4094.5")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("-o tree.jpg", 2, "does not tell the format"),
        ("-o tree.pdf --format svg", 2, "contradicts"),
        ("--gains", 2, "--gains does nothing in the text format"),
        ("--format sql --row Wind=Weak", 2, "--row does nothing"),
        ("--node Outlook=Snow", 2, "no branch 'Outlook=Snow'"),
        ("--algo cart", 2, "is a saved model"),
        ("-o tree.svg --row Wnd=Weak", 1, "Did you mean 'Wind'"),
        ("-o model.json", 1, "it is an input"),
        ("-o nowhere/tree.pdf", 1, "no folder"),
    ],
)
def test_a_slip_gets_one_error_and_no_file(options, status, message):
    before = Path(saved(play())).read_bytes()
    assert message in run("render", "model.json", *options.split(), status=status).stderr
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_the_dictionary_does_not_replace_another_model():
    run("train", PLAY)
    assert "it is a dtree model" in run("render", PLAY, "-o", "play.c45.json", status=1).stderr


def on_terminal(*arguments):
    pty = pytest.importorskip("pty")
    screen, device = pty.openpty()
    environment = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": ""}
    subprocess.run(command(*arguments), stdout=device, stderr=device, env=environment, timeout=60)
    printed = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(device)
    return printed


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_no_binary():
    path = saved(play())
    assert "\x1b[" in on_terminal("render", path)
    assert on_terminal("render", path, "--format", "text").startswith("Outlook = Sunny\r\n|   Humidity")
    assert "Add -o tree.png" in on_terminal("render", path, "--format", "png")
