"""The formats of `dtree explain` beside the table. Each gives its text in pieces, since it can be huge."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from dtree_cli.cli.sources import Training
from dtree_cli.views.document.blocks import Block
from dtree_cli.views.working.notation import Notation
lazy from dtree_cli.core.record import Decision
lazy from dtree_cli.core.trace import decisions
lazy from dtree_cli.files.write_delimited import Delimited
lazy from dtree_cli.views.document.html import html_page
lazy from dtree_cli.views.document.markdown import markdown_lines
lazy from dtree_cli.views.working.pages import Working
lazy from dtree_cli.views.working.records import json_text, node_rows, pruning_rows


class Request(NamedTuple):
    training: Training
    nodes: list[int] | None  # None for all
    steps: bool
    pruning: bool
    importance: bool
    digits: int | None

    @property
    def title(self) -> str:
        return PurePath(self.training.loaded.name).name

    def blocks(self) -> Iterator[Block]:
        working = Working(self.training.learner, self.training.fit, steps=self.steps, digits=self.digits)
        yield from working.opening(self.title)
        if self.nodes != []:
            yield from working.nodes(self.nodes)
        if self.pruning:
            yield from working.pruning()
        if self.importance:
            yield from working.importance(in_short=self.nodes is not None)

    def decisions(self) -> Iterator[Decision]:
        return decisions(self.training.learner, self.training.fit, self.nodes, alternatives=self.steps)


def _markdown(request: Request) -> Iterator[str]:
    return _ended(markdown_lines(request.blocks()))


def _html(request: Request) -> Iterator[str]:
    return _ended(html_page(f"The working for {request.title}", request.blocks()))


def _json(request: Request) -> Iterator[str]:
    decisions = None if request.nodes == [] else request.decisions()
    return json_text(request.training.fit, decisions, steps=request.steps, pruning=request.pruning)


def _csv(request: Request) -> Iterator[str]:
    fit, spell = request.training.fit, lru_cache(10_000)(Delimited("csv").spell)
    number = Notation(fit.model, request.digits).number if request.digits else repr
    by_type: dict[type, Callable[[Any], str]] = {
        str: spell,
        float: number,
        int: str,
        type(None): lambda _: "",
    }
    rows = pruning_rows(fit) if request.pruning else node_rows(fit.model, request.decisions())
    return _ended(",".join([by_type[type(cell)](cell) for cell in row]) for row in rows)


FORMATS = {"markdown": _markdown, "csv": _csv, "json": _json, "html": _html}


def _ended(lines: Iterable[str]) -> Iterator[str]:
    return (f"{line}\n" for line in lines)
