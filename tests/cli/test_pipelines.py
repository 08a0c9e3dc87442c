"""dtree as a process among others: pipes, signals, a full disk, and what it loads."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from subprocess import PIPE

import pytest
from noisy import noisy_csv
from support import SAMPLES, command, run, run_process

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits or terminals")


@pytest.fixture(autouse=True)
def play(in_scratch_folder):
    shutil.copy(SAMPLES / "play.csv", ".")


def files():
    return sorted(path.name for path in Path().iterdir())


def test_a_model_goes_through_a_pipe():
    model = run_process("train", "-", "-o", "-", input=Path("play.csv").read_bytes()).stdout
    labels = run_process("predict", "-", "play.csv", "--bare", input=model).stdout.decode().split()
    assert labels == [line.split(",")[-1] for line in Path("play.csv").read_text().splitlines()[1:]]
    assert files() == ["play.csv"]


@pytest.mark.parametrize(
    "words",
    ["train play.csv", "train play.csv -o -", "predict m.json play.csv", "convert play.csv -", "sample play"],
)
def test_a_closed_pipe_is_quiet(words):
    run("train", "play.csv", "-o", "m.json")
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(command(*words.split()), stdout=writing, stderr=PIPE, text=True)
    os.close(writing)
    assert result.returncode == 0
    assert [line for line in result.stderr.splitlines() if not line.startswith("Note:")] == []


@posix_only
def test_ctrl_c_stops_the_learner_and_leaves_no_file():
    # Alternating classes make a chain, on which the learner would spend minutes.
    Path("t.csv").write_text("x,c\n" + "".join(f"{row},{'ab'[row % 2]}\n" for row in range(300_000)))
    with subprocess.Popen(
        command("train", "t.csv", "--algo", "id3", "--timings"),
        stdout=PIPE,
        stderr=PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stderr.readline().startswith(b"read")
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.5)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20) == (b"", b"")
        finally:
            process.kill()
    assert (process.returncode, files()) == (130, ["play.csv", "t.csv"])


@posix_only
@pytest.mark.parametrize(
    "words", ["train play.csv -o old", "predict m.json play.csv -o old", "convert play.csv old"]
)
def test_a_write_that_fails_half_way_leaves_the_old_file(words):
    import resource

    run("train", "play.csv", "-o", "m.json")
    Path("old").write_text("old")
    result = run_process(
        *words.split(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert result.returncode == 1
    assert b"Error: Cannot write old" in result.stderr
    assert (Path("old").read_text(), files()) == ("old", ["m.json", "old", "play.csv"])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_standard_output_is_one_error():
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command("sample", "play"), stdout=full, stderr=PIPE, env=buffered)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)


def test_parallel_runs_that_save_one_model_do_not_collide():
    Path("t.csv").write_text(noisy_csv(300))
    alone = run("train", "t.csv", "-o", "-").stdout_bytes
    processes = [subprocess.Popen(command("train", "t.csv"), stdout=PIPE, stderr=PIPE) for _ in range(4)]
    errors = [process.communicate()[1] for process in processes]
    assert all(e.endswith(b"Saved t.c45.json\n") for e in errors)
    assert (Path("t.c45.json").read_bytes(), files()) == (alone, ["play.csv", "t.c45.json", "t.csv"])


def test_a_file_on_standard_input_is_not_overwritten():
    with Path("play.csv").open() as rows:
        assert b"is an input" in run_process("convert", "-", "play.csv", stdin=rows).stderr


def test_output_is_utf8_under_any_locale():
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    trained = run_process("train", "-", "-o", "m.json", input="天气,去\n晴,是\n雨,是\n".encode(), env=plain)
    assert "是" in trained.stdout.decode()
    assert (
        run_process("predict", "m.json", "--bare", input="天气\n晴\n".encode(), env=plain).stdout
        == "是\n".encode()
    )


@posix_only
def test_a_terminal_is_not_steered_by_cells_and_gets_no_workbook():
    Path("t.csv").write_text("x,c\n\x1b[2Jgone,a\nb,a\n")
    screen, terminal = os.openpty()
    subprocess.run(command("convert", "t.csv", "-"), stdout=terminal, check=True)
    assert b"\\x1b[2Jgone,a" in os.read(screen, 1000)
    refused = subprocess.run(
        command("convert", "t.csv", "-", "--format", "xlsx"), stdout=terminal, stderr=PIPE
    )
    assert b"A terminal cannot show xlsx" in refused.stderr
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    "words", ["train play.csv", "predict m.json play.csv --proba --why", "convert play.csv p.arff"]
)
def test_small_files_load_no_large_library(words):
    run("train", "play.csv", "-o", "m.json")
    python, *rest = command(*words.split())
    imports = subprocess.run(
        [python, "-X", "importtime", *rest], capture_output=True, text=True, check=True
    ).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint({"numpy", "pandas", "pyarrow", "rich", "xlsxwriter"})
