"""Timing whole processes side by side, and printing the figures as Markdown."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple

Command = Sequence[object]

FIT = re.compile(r"(?:^fit|build model:) ([\d.]+)", re.MULTILINE)
ROWS = dict.fromkeys(("real", "integer", "nominal", "mixed", "classes"), 200_000) | {"wide": 20_000}
HOPELESS = 2.5  # a peer that is this many times slower than another one is run only once


class Run(NamedTuple):
    seconds: float
    fit: float  # as the program prints it, or else `seconds`
    megabytes: float
    output: str


def dtree(*words: object) -> Command:
    return [Path(sys.executable).with_name("dtree"), *words]


def script(name: str, *words: object) -> Command:
    return [sys.executable, Path(__file__).with_name(name), *words]


def workload(kind: str, rows: int, seed: int, suffix: str = "csv") -> Path:
    """Made by another process: a child's peak memory starts at its parent's."""
    path = Path(f"{kind}-{rows}.{suffix}")
    if not path.exists():
        run(script("make_workload.py", kind, rows, path, "--seed", seed))
    return path


def run(command: Command) -> Run:
    with TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        size = log.seek(0, os.SEEK_END)
        log.seek(max(size - 20_000, 0))
        output = log.read().decode(errors="replace")
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output[-800:]}")
    fit = FIT.search(output)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(seconds, float(fit[1]) if fit else seconds, megabytes, output)


def race(ours: Mapping[str, Command], peers: Mapping[str, Command], rounds: int) -> dict[str, Run]:
    """Each command's medians. They take turns, so that a slow spell of the machine hits all alike."""
    commands = {**peers, **ours}
    runs = {name: [run(command)] for name, command in commands.items()}
    fastest = min((runs[name][0].fit for name in peers), default=0)
    contenders = [name for name in commands if name in ours or runs[name][0].fit < HOPELESS * fastest]
    for _ in range(rounds - 1):
        for name in contenders:
            runs[name].append(run(commands[name]))
    return {name: _medians(each) for name, each in runs.items()}


def _medians(runs: list[Run]) -> Run:
    seconds, fits, megabytes, outputs = zip(*runs, strict=True)
    return Run(median(seconds), median(fits), median(megabytes), outputs[0])


def times(ratio: float, target: float, at_most: bool = False) -> str:
    is_met = ratio <= target if at_most else ratio >= target
    return f"{ratio:.2f}x" + ("" if is_met else " (missed)")


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in (header, ["---"] * len(header)):
        print("|", " | ".join(row), "|")
    for row in rows:
        cells = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)
