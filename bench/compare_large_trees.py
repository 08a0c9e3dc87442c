"""WEKA_JAR=weka-3.9.3.jar compare_large_trees.py [SEED]: our tree and live J48's on each workload."""

import os
import random
import subprocess
import sys
from tempfile import TemporaryDirectory

import peers
from timing import ROWS, Command, dtree, workload
from weka_differences import FAULT, differences


def printed(command: Command) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else random.randrange(1_000_000)
    found: set[str] = set()
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for kind, rows in [*((kind, 3_000) for kind in ROWS), *ROWS.items()]:
            table = workload(kind, rows, seed, "arff")
            report = printed(peers.weka("-t", table, "-no-cv", "-v"))
            theirs = report.split("------------------\n")[1].split("\nNumber of Leaves")[0].strip()
            kinds = differences(theirs, printed(dtree("render", table, "--format", "text")).strip())
            verdict = ", ".join(sorted(kinds)) or "identical"
            print(
                f"{kind}, {rows:,} rows, seed {seed}: {len(theirs.splitlines()):,} lines, {verdict}",
                flush=True,
            )
            found |= kinds
    sys.exit(FAULT in found)


if __name__ == "__main__":
    main()
