"""dtree beside its peers, on tables from a fresh seed. Prints the tables of docs/performance.md."""

import argparse
import json
import os
import random
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import corners
import peers
from timing import ROWS, Command, Run, dtree, print_table, race, run, script, times, workload

ROOT = Path(__file__).resolve().parent.parent
CREDIT = ROOT.parent / "shared" / "weka" / "data" / "credit-g.arff"
NUMERIC = ("real", "integer", "classes")
Rows = Iterator[Sequence[object]]


def train(table: Path, *options: object) -> Command:
    return dtree("train", table, "--timings", "-o", "dtree.json", *options)


def both_forms(kind: str, rows: int, seed: int) -> tuple[Path, Path]:
    return workload(kind, rows, seed), workload(kind, rows, seed, "arff")


def training(kinds: list[str], seed: int, rounds: int) -> None:
    races = {}
    for kind in kinds:
        table, arff = both_forms(kind, ROWS[kind], seed)
        ours = {algo: train(table, "--algo", algo) for algo in ("c45", "id3", "cart")}
        ours |= {"one core": train(table, "--jobs", 1), "ARFF": train(arff)}
        others = peers.training(table)
        runs = race(ours, others, rounds)
        races[kind] = {name: runs[name] for name in ours}, {name: runs[name] for name in others}
    _print_fits(races)
    _print_processes(races)


def _print_fits(races: dict[str, tuple[dict[str, Run], dict[str, Run]]]) -> None:
    def rows() -> Rows:
        for kind, (ours, others) in races.items():
            best = min(each.fit for each in others.values())
            row = [kind, *(each.fit for each in others.values())]
            for algo, target in (("c45", 5), ("id3", 3), ("cart", 3)):
                row.append(f"{ours[algo].fit:.2f}, {times(best / ours[algo].fit, target)}")
            yield [*row, times(ours["one core"].fit / ours["c45"].fit, 1.7)]

    names = list(next(iter(races.values()))[1])
    header = ["Table", *names, "c45 (5x)", "id3 (3x)", "cart (3x)", "All cores against one (1.7x)"]
    print_table("Seconds for the fit, and our lead over the fastest peer", header, rows())


def _print_processes(races: dict[str, tuple[dict[str, Run], dict[str, Run]]]) -> None:
    def rows() -> Rows:
        for kind, (ours, others) in races.items():
            best = min(each.seconds for each in others.values())
            leanest = min(each.megabytes for each in others.values())
            forms = ours["c45"], ours["ARFF"]
            peak = max(each.megabytes for each in forms)
            leads = (f"{each.seconds:.2f}, {times(best / each.seconds, 3)}" for each in forms)
            yield kind, best, *leads, round(leanest), f"{peak:.0f}" + " (missed)" * (peak >= leanest)

    header = ["Table", "Fastest peer", "CSV (3x)", "ARFF (3x)", "Leanest peer, MB", "dtree, MB"]
    print_table("Seconds from file to saved model, and peak memory", header, rows())


def commands(kinds: list[str], seed: int, rounds: int) -> None:
    def duel(label: str, ours: Command, others: dict[str, Command], targets: dict[str, float]) -> Rows:
        for name, command in peers.present(others).items():
            runs = race({"dtree": ours}, {name: command}, rounds)
            mine, theirs = runs["dtree"].seconds, runs[name].seconds
            yield label, mine, name, theirs, f"{targets[name]:g}x", times(theirs / mine, targets[name])

    def rows() -> Rows:
        play = ROOT / "sample_data" / "play.arff"
        weka = peers.weka("-t", play, "-no-cv", "-v", "-d", "weka.model")
        yield from duel("`train`, 14 rows", train(play), {"Weka": weka}, {"Weka": 1.5})
        folded = [("credit-g", CREDIT, 2), ("20,000 mixed rows", workload("mixed", 20_000, seed, "arff"), 10)]
        for name, table, target in folded:
            if table.exists():
                others = {"Weka": peers.weka("-t", table, "-o")}
                yield from duel(f"`evaluate`, {name}", dtree("evaluate", table), others, {"Weka": target})
        table, _ = both_forms("mixed", ROWS["mixed"], seed)
        learners = peers.training(table)
        for command in (train(table), *(learners[name] for name in peers.predicting(table))):
            run(command)
        ours = dtree("predict", "dtree.json", table, "-o", "dtree.csv")
        targets = {"Weka": 3.0, "scikit-learn": 2.0}
        yield from duel("`predict`, 200,000 mixed rows", ours, peers.predicting(table), targets)

    print_table(
        "Seconds for a whole command", ["Command", "dtree", "Peer", "Its time", "Target", "Lead"], rows()
    )


def estimator(kinds: list[str], seed: int, rounds: int) -> None:
    targets = {"fit": 5, "predict": 1, "predict_proba": 1}

    def rows() -> Rows:
        for kind in (kind for kind in kinds if kind in NUMERIC):
            command = script("time_estimator.py", workload(kind, ROWS[kind], seed), rounds)
            seconds = json.loads(run(command).output.splitlines()[-1])
            row = [kind]
            for method, target in targets.items():
                ours, theirs = seconds[f"dtree {method}"], seconds[f"scikit-learn {method}"]
                row.append(f"{ours:.3f} / {theirs:.3f}, {times(theirs / ours, target)}")
            yield row

    header = ["Table", *(f"`{method}` ({target}x)" for method, target in targets.items())]
    print_table("Seconds for TreeClassifier / scikit-learn on the same arrays", header, rows())


def scaling(kinds: list[str], seed: int, rounds: int) -> None:
    def rows() -> Rows:
        for kind in (kind for kind in kinds if kind != "wide"):
            tables = {"small": workload(kind, 200_000, seed), "large": workload(kind, 2_000_000, seed)}
            small, large = race({name: train(table) for name, table in tables.items()}, {}, rounds).values()
            tables["large"].unlink()
            yield (
                kind,
                f"{large.seconds:.1f}, {times(large.seconds / small.seconds, 14, at_most=True)}",
                f"{large.fit:.1f}, {times(large.fit / small.fit, 14, at_most=True)}",
                f"{large.megabytes:,.0f}, {times(large.megabytes / small.megabytes, 10, at_most=True)}",
            )

    header = ["Table", "Seconds (14x)", "Of these, the fit (14x)", "MB (10x)"]
    print_table("`train` on 2,000,000 rows, and against 200,000", header, rows())


PARTS = {part.__name__: part for part in (training, commands, estimator, scaling)}
EXTRAS = {"settings": corners.settings, "shapes": corners.shapes, "outputs": corners.outputs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: {' '.join(PARTS)}; also: {' '.join(EXTRAS)}")
    parser.add_argument("--tables", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    if unknown := set(given.parts) - {*PARTS, *EXTRAS}:
        parser.error(f"there is no part named {unknown.pop()}")
    version = subprocess.check_output(list(map(str, dtree("--version"))), text=True).strip()
    print(f"{version}, {os.cpu_count()} cores, seed {given.seed}, medians of {given.rounds} runs.")
    for name in sorted(peers.ABSENT):
        print(f"{name} is left out: it needs {peers.NEEDS[name]}.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in given.parts or PARTS:
            if name in PARTS:
                PARTS[name](given.tables, given.seed, given.rounds)
            else:
                EXTRAS[name](given.seed)


if __name__ == "__main__":
    main()
