"""Notices, rich output and progress. rich is loaded only when it is used."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click
lazy from rich.console import Console, RenderableType
lazy from rich.progress import Progress, SpinnerColumn

from dtree_cli.files.atomic import STANDARD_STREAM, Inputs, is_standard_output, open_output
from dtree_cli.views.safe import printable
lazy from dtree_cli.views.document.blocks import Block
lazy from dtree_cli.views.document.terminal import coloured_lines, text_lines

QUIET_SECONDS = 0.5  # work shorter than this shows no bar


def notice(text: str) -> None:
    click.echo(f"Note: {printable(text)}", err=True)


def is_on_screen(path: str = STANDARD_STREAM) -> bool:
    return is_standard_output(path) and sys.stdout.isatty()


def show(renderables: Iterable[RenderableType]) -> None:
    """For a terminal."""
    console = Console(highlight=False)
    for renderable in renderables:
        console.print(renderable)


def write_blocks(path: str, blocks: Iterable[Block], inputs: Inputs = (), *, is_ascii: bool = False) -> None:
    """In colour on a terminal, and else as plain text."""
    if is_on_screen(path):
        console = Console(highlight=False, soft_wrap=True)
        for line in coloured_lines(blocks, console, is_ascii=is_ascii or console.legacy_windows):
            console.print(line)
    else:
        with open_output(path, inputs) as file:
            file.writelines(f"{line}\n".encode() for line in text_lines(blocks, is_ascii=is_ascii))


@contextmanager
def progress(doing: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done. A bar appears on a terminal once the work proves long."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    bars: list[Progress] = []

    def start() -> None:
        bar = Progress(
            SpinnerColumn(),
            *Progress.get_default_columns(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(doing, total=None)
        bar.start()
        bars.append(bar)

    def report(share: float) -> None:
        for bar in bars:
            bar.update(bar.task_ids[0], total=1, completed=share)

    timer = threading.Timer(QUIET_SECONDS, start)
    timer.start()
    try:
        yield report
    finally:
        timer.cancel()
        timer.join()
        for bar in bars:
            bar.stop()
