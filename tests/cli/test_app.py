"""Help pages, completion, and what `main` sets up before any command runs."""

import errno
import os
import re
import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path

import click
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from support import SAMPLES, run, run_process

from dtree_cli.cli.app import COMMANDS, app, is_closed_pipe

TWO_SCREENS = 70  # lines


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_a_help_page_is_short_and_has_an_example_above_its_options(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    page = run(*name.split(), "--help").stdout
    assert f"    dtree {name}" in page.partition("\nOptions:")[0]
    assert len(page.splitlines()) <= TWO_SCREENS


@pytest.mark.parametrize("name", ["train", "explain", "render", "evaluate"])
def test_help_names_every_option_that_help_all_describes(name):
    short, long = run(name, "--help").stdout, run(name, "--help-all").stdout
    assert set(re.findall(r"--[\w-]+", short)) == set(re.findall(r"--[\w-]+", long))
    assert "For shuffling" in long and "For shuffling" not in short


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ev", "plain,evaluate"),
        ("train pl", "file,pl"),
        ("train play.csv --max-d", "plain,--max-depth"),
        ("train play.csv --algo c", "plain,c45 plain,cart"),
        ("train play.csv --prune r", "plain,rep"),
        ("render play.csv -o tr", "file,tr"),
        ("predict model.json ne", "file,ne"),
        ("weka J48 -t pl", "file,pl"),
        ("sample com", "plain,comfort plain,commute"),
    ],
)
def test_a_shell_is_offered_commands_options_values_and_files(typed, offered):
    asked = {"_DTREE_COMPLETE": "bash_complete", "COMP_WORDS": f"dtree {typed}"}
    asked["COMP_CWORD"] = str(len(typed.split()))
    assert CliRunner().invoke(app, prog_name="dtree", env=asked).stdout.split() == offered.split()


def test_only_windows_calls_a_closed_pipe_an_invalid_argument():
    invalid = OSError(errno.EINVAL, "Invalid argument")
    assert is_closed_pipe(invalid, "win32") and is_closed_pipe(BrokenPipeError(), "linux")
    assert not is_closed_pipe(invalid, "linux")
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.csv"), "win32")


def test_words_and_output_are_alike_on_every_system():
    Path("t.csv").write_text("价格,c\n$$$,贵\n$$,廉\n", encoding="utf-8")
    run("train", "t.csv", "--algo", "id3", "-o", "model.json")
    legacy = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = run_process("predict", "model.json", "--row", "价格=$$$", "--bare", env=legacy)
    assert done.stdout == "贵\n".encode()


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor of the child")
@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_model_is_saved_though_a_standard_stream_is_closed(descriptor):
    done = run_process("train", SAMPLES / "play.csv", preexec_fn=lambda: os.close(descriptor))
    assert done.returncode == 0, done.stderr
    assert Path("play.c45.json").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_being_killed_while_writing_leaves_the_old_file_and_no_draft():
    Path("out.csv").write_text("old")
    kill = "import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)"
    script = f"{kill}; from dtree_cli.cli.app import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "sample", "play", "-o", "out.csv"])
    assert done.returncode == 128 + 15
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.csv", "old")]


@pytest.mark.parametrize("extension", ["parquet", "csv"])
def test_the_commands_that_run_without_numpy_give_the_same(extension):
    """A process has numpy blocked, and this one has not."""
    n = np.arange(40_000)
    frame = pd.DataFrame(
        {
            "half": (n % 9 / 4).astype(np.float16),
            "when": pd.to_datetime(n % 50, unit="D").as_unit("ns"),
            "day": [date(2024, 1, 1 + i % 7) for i in n],
            "price": [Decimal(int(i % 13)) / 4 for i in n],
            "flag": n % 3 == 0,
            "kind": pd.Categorical(np.array(["a", "b", None])[n % 3]),
            "c": np.where(n % 9 + n % 13 > 10, "x", "y"),
        }
    )
    name = f"t.{extension}"
    getattr(frame, f"to_{extension}")(name, index=False)
    for words in (
        f"train {name} -o model.json",
        f"predict model.json {name} --proba --why",
        f"convert {name} - --format arff",
        f"evaluate {name} --folds 2 --format json",
    ):
        done = run_process(*words.split())
        assert (done.returncode, done.stdout) == (0, run(*words.split()).stdout_bytes), done.stderr
    check = "assert sys.modules['pyarrow'] and not sys.modules['numpy']"
    script = f"import sys\nfrom dtree_cli.cli.app import main\ntry: main()\nfinally: {check}"
    subprocess.run([sys.executable, "-c", script, "train", name], check=True, capture_output=True)


@pytest.mark.skipif(not hasattr(click.exceptions, "NoSuchCommand"), reason="click suggests from 8.4 on")
def test_a_misspelt_command_gets_a_suggestion():
    assert "Did you mean 'train'?" in run("trian", status=2).stderr
