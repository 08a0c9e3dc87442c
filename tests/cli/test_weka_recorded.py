"""Every output that was recorded from Weka for the public data sets."""

import pytest
from support import SHARED, needs_shared, run
from weka_differences import AREAS, differences

FOLDER = SHARED / "weka"
CASES = FOLDER / "cases.tsv"
LINES = CASES.read_text().splitlines()[1:] if CASES.exists() else []

# Where the order of adding fractional rows shows. Every other output is identical.
ALLOWED = {
    "expected/bridges-version1/default.txt": {AREAS},
    "expected/labor/B.txt": {AREAS},
}


@needs_shared
@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split("\t")[-1].removeprefix("expected/"))
def test_prints_what_weka_printed(line, monkeypatch):
    data, classifier, flags, recorded = line.split("\t")
    monkeypatch.chdir(FOLDER)
    if recorded.endswith(".tree.txt"):
        report = run("weka", classifier, "-t", data, *flags.split(), "-no-cv", "-v").stdout
        ours = report.split("===\n\n")[1].split("\n\nTime taken")[0]
    else:
        ours = run("weka", classifier, "-t", data, *flags.split()).stdout
    assert differences((FOLDER / recorded).read_text(), ours) <= ALLOWED.get(recorded, set())
