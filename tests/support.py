"""What the tests share: where the files are, and running the command."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from dtree_cli.cli.app import app

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "sample_data"
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference folder ../shared is absent")


def run(*arguments, stdin=None, status=0):
    """Run dtree in this process, and check its exit status."""
    result = CliRunner().invoke(app, [str(word) for word in arguments], input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def command(*arguments):
    """The words that run dtree as a process of its own."""
    return [sys.executable, "-m", "dtree_cli", *map(str, arguments)]


def run_process(*arguments, **options):
    return subprocess.run(command(*arguments), capture_output=True, timeout=300, **options)
