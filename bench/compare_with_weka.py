"""Compare `dtree weka` with live Weka on freshly generated tables and flags.

    WEKA_JAR=weka-3.9.3.jar WEKA36_JAR=weka-3.6.14.jar python bench/compare_with_weka.py --cases 300

The first jar serves J48 and the second Id3. Cases that differ are kept, with both outputs.
"""

import argparse
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from click.testing import CliRunner
from weka_differences import FAULT, TIE, differences

from dtree_cli.cli.app import app

JARS = {"J48": "WEKA_JAR", "Id3": "WEKA36_JAR"}
JAVA = "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=UTC -Dfile.encoding=UTF-8"
JAVA += " --add-opens java.base/java.lang=ALL-UNNAMED"

NUMBERS: dict[str, Callable[[float, random.Random], str]] = {
    "few": lambda level, chance: str(int(level * 5)),
    "real": lambda level, chance: f"{level * 200 - 100:.3f}",
    "close": lambda level, chance: f"{1 + int(level * 12) * 6e-6:.6f}",
    "long": lambda level, chance: repr(level * 10 ** chance.choice([-2, 0, 8])),
    "date": lambda level, chance: f"2021-{1 + int(level * 12):02}-{chance.randint(1, 28):02}",
}
WEIGHTS = [(1,), (1,), (1,), (1, 2, 3), (0, 1, 1, 2), (0.5, 1, 1.5), (0, 0.1, 0.3, 1, 2.7)]
PRUNING = ["", "", "-U", "-U -O", "-O", "-S", "-C 0.1", "-C 0.5", "-C 0.7", "-R", "-R -N 4 -Q 9", "-R -S -O"]
SWITCHES = ["-B", "-J", "-A", "-doNotMakeSplitPointActualValue", "-M 0", "-M 1", "-M 4"]
TESTING = ["", "", "-x 3 -s 7", "-x 2 -s -5", "-no-cv", "-T test.arff", "-T test.arff"]
TESTING += ["-split-percentage 66", "-split-percentage 45.5 -s 3", "-split-percentage 80 -preserve-order"]
OUTPUT = ["", "", "", "", "", "-v", "-o", "-p 0", "-p first-last -distribution"]
LISTING = "-classifications 'weka.classifiers.evaluation.output.prediction."
J48_OUTPUT = [*OUTPUT, "-g", f"{LISTING}CSV -p 1 -distribution'", f"{LISTING}PlainText -decimals 5'"]


class Table:
    """A recipe for rows, in which the class depends a little on each column."""

    def __init__(self, chance: random.Random, is_for_id3: bool) -> None:
        self.chance = chance
        kinds: list[int | str] = [2, 2, 3, 4, 7] if is_for_id3 else [2, 3, 5, 12, *NUMBERS]
        self.columns = chance.choices(kinds, k=chance.randint(1, 6))  # a nominal one is its number of values
        self.n_classes = chance.choice([2, 2, 3, 4, 6])
        self.gaps = 0 if is_for_id3 else chance.choice([0, 0, 0.05, 0.25])
        self.unlabelled = chance.choice([0, 0, 0.1])
        self.weights: tuple[float, ...] = chance.choice(WEIGHTS)
        self.noise = chance.choice([0.05, 0.3, 1])

    @property
    def has_fractions(self) -> bool:
        return self.gaps > 0 or any(weight % 1 for weight in self.weights)

    def arff(self, n_rows: int) -> str:
        lines = ["@relation generated"]
        for at, kind in enumerate(self.columns):
            declared = 'date "yyyy-MM-dd"' if kind == "date" else "numeric"
            lines.append(f"@attribute a{at} {declared if isinstance(kind, str) else _values('v', kind)}")
        lines += [f"@attribute class {_values('class-no-', self.n_classes)}", "@data"]
        return "\n".join([*lines, *(self._row() for _ in range(n_rows)), ""])

    def _row(self) -> str:
        chance = self.chance
        levels = [chance.random() for _ in self.columns]
        cells = [
            NUMBERS[kind](level, chance) if isinstance(kind, str) else f"v{int(level * kind)}"
            for kind, level in zip(self.columns, levels, strict=True)
        ]
        cells = ["?" if chance.random() < self.gaps else cell for cell in cells]
        signal = chance.random() if chance.random() < self.noise else sum(levels[:3]) / len(levels[:3])
        label = "?" if chance.random() < self.unlabelled else f"class-no-{int(signal * self.n_classes)}"
        weight = chance.choice(self.weights)
        return ",".join([*cells, label]) + (f",{{{weight}}}" if weight != 1 else "")


def _values(prefix: str, n: int) -> str:
    return "{" + ",".join(f"{prefix}{at}" for at in range(n)) + "}"


def both_outputs(classifier: str, flags: str) -> tuple[str, str]:
    words = ["-t", "train.arff", *shlex.split(flags)]
    java = [*JAVA.split(), "-cp", os.environ[JARS[classifier]], f"weka.classifiers.trees.{classifier}"]
    theirs = subprocess.run([*java, *words], capture_output=True, encoding="utf-8", check=False)
    ours = CliRunner().invoke(app, ["weka", classifier, *words], catch_exceptions=False)
    return theirs.stdout, ours.stdout


def is_down_to_ties(learning: str, testing: str) -> bool:
    """A tie that falls the other way moves most figures, so look at the predictions behind them."""
    found = set()
    for rows in {testing, "-no-cv"}:
        found |= differences(*both_outputs("J48", f"{learning} {rows} -p 0 -distribution"))
    same_tree = FAULT not in differences(*both_outputs("J48", f"{learning} -no-cv -v"))
    return same_tree and TIE in found and FAULT not in found


def compare(seed: int) -> set[str]:
    """Runs one case in the working folder, and returns its kinds of difference."""
    chance = random.Random(seed)
    classifier = "Id3" if chance.random() < 0.2 else "J48"
    table = Table(chance, classifier == "Id3")
    Path("train.arff").write_text(table.arff(chance.choice([12, 20, 40, 80, 150, 400])))
    Path("test.arff").write_text(table.arff(chance.choice([3, 30])))
    testing = chance.choice(TESTING)
    if classifier == "Id3":
        learning, output = chance.choice(["", "-i"]), chance.choice(OUTPUT)
    else:
        switches = {switch[:2]: switch for switch in SWITCHES if chance.random() < 0.2}
        learning, output = (
            " ".join([chance.choice(PRUNING), *switches.values()]),
            chance.choice(J48_OUTPUT),
        )
    flags = " ".join(f"{learning} {testing} {output}".split())
    theirs, ours = both_outputs(classifier, flags)
    Path("flags.txt").write_text(f"{classifier} -t train.arff {flags}\n")
    Path("weka.txt").write_text(theirs)
    Path("dtree.txt").write_text(ours)
    if not theirs.strip() and not ours:
        return {"refused by both"}
    found = differences(theirs, ours)
    if found and not table.has_fractions:
        return {FAULT}
    return {TIE} if FAULT in found and classifier == "J48" and is_down_to_ties(learning, testing) else found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="of the first case")
    arguments = parser.parse_args()
    for variable in JARS.values():
        if not Path(os.environ.get(variable, "")).is_file():
            parser.error(f"{variable} must name a weka.jar")
        os.environ[variable] = str(Path(os.environ[variable]).resolve())
    folder, tally = Path(tempfile.mkdtemp(prefix="dtree-weka-")), Counter[str]()
    for seed in range(arguments.seed, arguments.seed + arguments.cases):
        (case := folder / str(seed)).mkdir()
        os.chdir(case)
        found = compare(seed)
        os.chdir(folder)
        tally.update(found or ["identical"])
        if found:
            print(f"{case}: {', '.join(sorted(found))}", flush=True)
        else:
            shutil.rmtree(case)
    print(f"{arguments.cases} cases from seed {arguments.seed}:")
    for kind, count in tally.most_common():
        print(f"{count:6} {kind}")
    sys.exit(FAULT in tally)


if __name__ == "__main__":
    main()
