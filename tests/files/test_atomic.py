"""A file is written whole or not at all, and never over an input."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import pytest

from dtree_cli.errors import DataError
from dtree_cli.files.atomic import open_output, write_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes or named pipes")


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_an_interruption_leaves_the_old_file_and_no_other(error):
    Path("f").write_text("old")
    with pytest.raises(error), open_output("f") as file:
        file.write(b"half")
        raise error
    assert folder() == {"f": "old"}


def test_a_disk_that_proves_full_at_the_last_moment():
    Path("f").write_text("old")
    full = OSError(errno.ENOSPC, "No space left on device")
    with mock.patch("os.fsync", side_effect=full), pytest.raises(DataError, match="Free some space"):
        write_file("f", "new")
    assert folder() == {"f": "old"}


def test_a_kill_leaves_the_old_file():
    Path("f").write_text("old")
    script = (
        "from dtree_cli.files.atomic import open_output\n"
        "with open_output('f') as file: file.write(b'half'); file.flush(); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        assert writer.stdout.readline()
        writer.kill()
    assert Path("f").read_text() == "old"


@posix_only
def test_writers_of_one_file_do_not_mix():
    contents = [letter * 100_000 for letter in "abcdefgh"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_file, ["f"] * 8, contents))
    assert folder() in [{"f": content} for content in contents]


@posix_only
@pytest.mark.parametrize("name", ["in.csv", "./in.csv", "soft", "hard"])
def test_an_input_is_known_under_any_name(name):
    Path("in.csv").write_text("rows")
    Path("soft").symlink_to("in.csv")
    os.link("in.csv", "hard")
    with pytest.raises(DataError, match="is an input"):
        write_file(name, "new", [None, "in.csv"])
    assert Path("in.csv").read_text() == "rows"


@posix_only
def test_a_link_stays_a_link_and_a_mode_is_kept():
    Path("f").touch(0o600)
    Path("link").symlink_to("f")
    write_file("link", "new")
    assert Path("link").is_symlink()
    assert (Path("f").read_text(), Path("f").stat().st_mode & 0o777) == ("new", 0o600)


@posix_only
def test_a_named_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(Path("pipe").read_text)
        write_file("pipe", "rows")
    assert received.result() == "rows"
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("path", "cause"), [(".", "a folder"), ("new/", "a folder"), ("no/f", "no folder no")]
)
def test_paths_that_cannot_be_files(path, cause):
    with pytest.raises(DataError, match=cause):
        write_file(path, "x")
