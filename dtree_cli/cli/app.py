"""The `dtree` command: finds subcommands lazily, and is the one place that prints an error."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from dtree_cli import __version__
from dtree_cli.errors import DtreeError, SettingsError
from dtree_cli.views.safe import printable
lazy from dtree_cli.core.learn import is_compiled

# Each is the function of that name in the module of that name.
COMMANDS = ("train", "predict", "explain", "render", "evaluate", "inspect", "convert", "weka", "sample")
WITHOUT_NUMPY = ("train", "predict", "evaluate", "convert", "weka")  # unless they plot
INTERRUPTED = 130


class LazyCommands(Mapping[str, click.Command]):
    """Only the one that is run is imported. click takes its "Did you mean" from the keys."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in COMMANDS:
            raise KeyError(name)
        command: click.Command = getattr(import_module(f"dtree_cli.cli.{name}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


class App(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """click would sort them."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except DtreeError as error:
            _fail(error.message, error.hint, 2 if isinstance(error, SettingsError) else 1)
        except MemoryError:
            _fail("There is not enough memory for this.", "Use fewer rows or columns, or --max-depth.", 1)
        except OSError as error:
            if error.filename is None:
                _abandon_output()
            if not is_closed_pipe(error):
                _fail(f"{error.filename or 'Standard output'}: {error.strerror or error}.", "", 1)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


def is_closed_pipe(error: OSError, platform: str = sys.platform) -> bool:
    """Windows calls writing to one an invalid argument."""
    is_invalid = platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return is_invalid or isinstance(error, BrokenPipeError)


def _abandon_output() -> None:
    """Python flushes once more as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, hint: str, status: int) -> None:
    click.echo(f"Error: {printable(message)}", err=True)
    if hint:
        click.echo(printable(hint), err=True)
    raise click.exceptions.Exit(status)


def _show_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"dtree {__version__} ({'compiled' if is_compiled() else 'uncompiled'})")
        ctx.exit()


@click.group(
    cls=App,
    commands=LazyCommands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version.",
)
def app() -> None:
    """\b
      dtree sample play > play.csv
      dtree train play.csv --algo id3
      dtree explain play.csv --algo id3 --steps

    Grow decision trees (ID3, C4.5, CART), show the working, draw them and predict with them.
    """


def _hide_numpy(words: list[str]) -> None:
    """pyarrow loads numpy if it can, which takes as long as reading 100,000 rows.

    It is made to work without (its `test_without_numpy.py`), and Python takes `None` for an absent module.
    """
    if words and words[0] in WITHOUT_NUMPY and not any(word.startswith("--plot") for word in words):
        sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]


def _unwind_when_killed() -> None:
    """Leave by an exception, as on Ctrl-C, so that a half-written file is removed."""
    for number in signal.Signals:
        # Windows has no SIGHUP, and under nohup it is to stay ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _frame: sys.exit(128 + received))


def main() -> None:
    console_encoding = getattr(sys.stdout, "encoding", None)  # the commands find it as `ctx.obj`
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the shell, or absent under pythonw
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115 (stays open until the end)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    _hide_numpy(sys.argv[1:])
    _unwind_when_killed()
    gc.set_threshold(100_000, 50, 100)  # the views of a large tree make many objects, and few cycles
    atexit.register(gc.freeze)  # Python would search every module for cycles, a tenth of a small run
    # On Windows click would expand wildcards and variables in every word: `Price=$$$` would lose a `$`.
    app(prog_name="dtree", obj=console_encoding, windows_expand_args=False)
