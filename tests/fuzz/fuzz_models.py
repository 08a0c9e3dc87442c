"""Coverage-guided fuzzing of the model reader. Needs atheris; test_model_json.py has a seeded form.

python tests/fuzz/fuzz_models.py -max_total_time=600

Run it on kernels with bounds checks, or uncompiled ones, so that a stray index is seen.
"""

import sys
from pathlib import Path

import atheris

TESTS = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(TESTS), str(TESTS.parent)]

with atheris.instrument_imports(include=["dtree_cli.files", "dtree_cli.core"]):
    import damaged_models

SEEDS = damaged_models.seeds()
FAULTS = []  # a checked kernel cannot raise its index errors
sys.unraisablehook = FAULTS.append


def attempt(data):
    """The bytes choose edits that keep the checksum right, or are themselves put into a model."""
    provider = atheris.FuzzedDataProvider(data)

    def choose(items):
        return items[provider.ConsumeIntInRange(0, len(items) - 1)]

    content = damaged_models.edited(choose(SEEDS), choose)
    if choose(range(4)) == 3:
        at = choose(range(len(content)))
        content = content[:at] + provider.ConsumeBytes(choose(range(9))) + content[at + choose(range(9)) :]
    damaged_models.check(content)
    assert not FAULTS, FAULTS


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=64", "-len_control=0"], attempt)
    atheris.Fuzz()
