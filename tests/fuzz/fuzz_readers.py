"""Coverage-guided fuzzing of the text readers. Needs atheris; tests/files/test_fuzz.py is the seeded form.

python tests/fuzz/fuzz_readers.py csv -max_total_time=600
python tests/fuzz/fuzz_readers.py arff -max_total_time=600
"""

import sys
import tempfile
from pathlib import Path

import atheris

TESTS = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(TESTS), str(TESTS.parent)]

with atheris.instrument_imports(include=["dtree_cli.files"]):
    import damage

    import dtree_cli.files.bulk  # noqa: F401 (otherwise imported later, without coverage)


def main(kind, *flags):
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, content in enumerate(damage.seeds(kind)):
            (corpus / str(number)).write_bytes(content)
        escaped = ("".join(f"\\x{byte:02x}" for byte in piece) for piece in damage.PIECES)
        words.write_text("".join(f'"{piece}"\n' for piece in escaped))
        atheris.Setup([sys.argv[0], str(corpus), f"-dict={words}", "-max_len=1200", *flags], damage.check)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
