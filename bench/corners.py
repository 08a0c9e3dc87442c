"""Every setting, awkward shapes of table, and every output of a large model. These have no peer."""

from collections.abc import Iterator, Sequence

from timing import dtree, print_table, run, script, workload

SETTINGS = [
    *(f"--algo {algo}" for algo in ("c45", "c45 --textbook", "id3", "cart")),
    *(f"--criterion {name}" for name in ("gain", "gini", "error")),
    *(f"--branches {name}" for name in ("value", "subset")),
    *(f"--missing {name}" for name in ("common", "common-at-node", "common-in-class", "value", "drop")),
    *(f"--prune {name}" for name in ("none", "rep", "pep", "ccp --alpha 0.0001", "ccp")),
    *("--pre-prune", "--chi2 0.01", "--algo id3 --zero-gain split", "--algo id3 --ties last"),
]
SHAPES = {
    "rows": ("10 million rows of 8 columns", ""),
    "columns": ("10,000 columns of 2,000 rows", ""),
    "values": ("A column with 100,000 values", ""),
    "classes": ("1,000 classes", ""),
    "gaps": ("Half the cells missing", ""),
    "weights": ("Weighted rows", "--weight w"),
    "sorted": ("Sorted rows", ""),
    "deep": ("20,000 rows that make a chain", "--algo id3"),
    "gbk": ("GBK", ""),
    "semicolons": ("Semicolons and decimal commas", ""),
    "xlsx": ("Excel", ""),
    "parquet": ("Parquet", ""),
}
RENDERED = ("text", "rules", "dict", "dot", "mermaid", "sql", "python", "svg", "png", "pdf", "html")


def settings(seed: int) -> None:
    tables = [workload("mixed", rows, seed) for rows in (50_000, 200_000)]

    def rows() -> Iterator[Sequence[object]]:
        for words in SETTINGS:
            small, large = (
                run(dtree("train", each, "--timings", "--no-save", *words.split())) for each in tables
            )
            yield f"`{words}`", large.fit, f"{large.fit / small.fit:.1f}x"

    print_table(
        "Seconds for the fit on 200,000 mixed rows", ["Setting", "Fit", "Against 50,000 rows"], rows()
    )


def shapes(seed: int) -> None:
    def rows() -> Iterator[Sequence[object]]:
        for shape, (title, words) in SHAPES.items():
            table = run(script("make_corner.py", shape, seed)).output.strip()
            trained = run(dtree("train", table, "--timings", "-o", "dtree.json", *words.split()))
            predicted = run(dtree("predict", "dtree.json", table, "-o", "dtree.csv"))
            yield title, trained.seconds, trained.fit, f"{trained.megabytes:,.0f}", predicted.seconds
        piped = " ".join(map(str, dtree("train", "-", "--timings", "-o", "dtree.json")))
        trained = run(["sh", "-c", f"cat {workload('mixed', 200_000, seed)} | {piped}"])
        yield "A pipe", trained.seconds, trained.fit, f"{trained.megabytes:,.0f}", ""

    header = ["Table", "`train`", "Of these, the fit", "MB", "`predict`"]
    print_table("Seconds on 200,000 mixed rows, unless the table says otherwise", header, rows())


def outputs(seed: int) -> None:
    table = workload("nominal", 600_000, seed)
    summary = run(dtree("train", table, "-o", "dtree.json")).output
    leaves = next(line for line in summary.splitlines() if " leaves, " in line).split()[1]
    commands = [
        *(f"render dtree.json --format {name} -o out" for name in RENDERED),
        *(
            f"explain dtree.json {words}"
            for words in ("", "--steps", "--pruning", "--all --format json -o out")
        ),
        *(f"predict dtree.json {table} {words} -o out.csv" for words in ("", "--proba", "--why")),
        f"evaluate dtree.json {table}",
        f"inspect {table}",
        *(f"convert {table} out.{suffix}" for suffix in ("arff", "parquet")),
    ]

    def rows() -> Iterator[Sequence[object]]:
        for command in commands:
            words = [word for word in command.split() if word not in ("dtree.json", str(table), "-o", "out")]
            yield f"`{' '.join(words)}`", run(dtree(*command.split())).seconds

    print_table(
        f"Seconds with a model of {leaves} leaves and its 600,000 rows", ["Command", "Seconds"], rows()
    )
