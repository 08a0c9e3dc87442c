"""The formats of `dtree render`. Each is an entry in `FORMATS`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dtree_cli.cli import sources
from dtree_cli.cli.console import notice
from dtree_cli.cli.row_option import typed_rows
from dtree_cli.core.outline import Outline
from dtree_cli.views.picture import Picture, picture_of, picture_outline
from dtree_cli.views.text import outline_lines, weka_label_with_dates
from dtree_cli.views.words import amount, counted
lazy from dtree_cli.core.cases import cases_of
lazy from dtree_cli.core.importance import node_gains
lazy from dtree_cli.core.predict import visits
lazy from dtree_cli.views.dot import dot_source
lazy from dtree_cli.views.drawing import font_advice, pdf, png, svg
lazy from dtree_cli.views.mermaid import mermaid_lines
lazy from dtree_cli.views.nested import nested_json
lazy from dtree_cli.views.python import python_source
lazy from dtree_cli.views.report import report_html
lazy from dtree_cli.views.rules import rule_lines
lazy from dtree_cli.views.sql import sql_lines

MOST_DRAWN_NODES = 1_000
PICTURE_OPTIONS = ("gains", "row", "direction", "max_nodes")


class Request(NamedTuple):
    subject: sources.Subject
    start: int
    depth: int | None
    options: sources.Options

    @property
    def outline(self) -> Outline:
        """All that was asked for, however large."""
        return Outline(self.subject.model, self.start, self.depth)


class Format(NamedTuple):
    make: Callable[[Request], str | bytes]
    extensions: str = ""
    options: tuple[str, ...] = ()  # those that it takes beside --depth and --node
    is_binary: bool = False


def _text(request: Request) -> str:
    return _joined(outline_lines(request.outline, weka_label_with_dates))


def _rules(request: Request) -> str:
    return _joined(rule_lines(request.outline))


def _dict(request: Request) -> str:
    return nested_json(request.outline) + "\n"


def _dot(request: Request) -> str:
    return dot_source(_picture(request))


def _pdf(request: Request) -> bytes:
    return pdf(_with_fonts_checked(_picture(request)))


def _svg(request: Request) -> bytes:
    return svg(_with_fonts_checked(_picture(request)))


def _png(request: Request) -> bytes:
    return png(_with_fonts_checked(_picture(request)))


def _mermaid(request: Request) -> str:
    return _joined(mermaid_lines(_picture(request)))


def _sql(request: Request) -> str:
    cases = cases_of(request.outline)
    if cases.n_left_out:
        notice(
            f"At {counted(cases.n_left_out, 'test')}, a value that has no branch gives NULL: there are too "
            "many cases to write out. --format python covers them all."
        )
    return _joined(sql_lines(cases.root, request.subject.model.schema.classes))


def _python(request: Request) -> str:
    return python_source(request.outline)


def _html(request: Request) -> str:
    training = request.subject.training
    rows = (training.learner, training.fit) if training else None
    return report_html(
        request.subject.model, rows, request.start, request.depth, request.options["direction"]
    )


FORMATS = {
    "text": Format(_text, ".txt"),
    "rules": Format(_rules, ".rules"),
    "dict": Format(_dict, ".json"),
    "dot": Format(_dot, ".dot .gv", PICTURE_OPTIONS),
    "pdf": Format(_pdf, ".pdf", PICTURE_OPTIONS, is_binary=True),
    "svg": Format(_svg, ".svg", PICTURE_OPTIONS),
    "png": Format(_png, ".png", PICTURE_OPTIONS, is_binary=True),
    "mermaid": Format(_mermaid, ".mmd .mermaid", PICTURE_OPTIONS),
    "sql": Format(_sql, ".sql"),
    "python": Format(_python, ".py"),
    "html": Format(_html, ".html .htm", ("direction", "training_file")),
}


def _joined(lines: Iterable[str]) -> str:
    return "\n".join([*lines, ""])


def _picture(request: Request) -> Picture:
    model, options = request.subject.model, request.options
    lit = _path_of_row(request)
    if options["max_nodes"] or request.depth is not None:
        outline = Outline(model, request.start, request.depth, options["max_nodes"] or MOST_DRAWN_NODES, lit)
    else:
        outline = picture_outline(model, request.start, lit)
    if outline.is_shortened:
        notice(
            f"The tree of {request.subject.name} has {counted(outline.leaf_counts[request.start], 'leaf')}, "
            f"so only {amount(len(outline.nodes()))} of its nodes are drawn. Choose with --node, --depth or "
            "--max-nodes."
        )
    gains = None
    if options["gains"]:
        gains = node_gains(model)
    return picture_of(outline, direction=options["direction"], gains=gains, lit=lit)


def _path_of_row(request: Request) -> frozenset[int]:
    if request.options["row"] is None:
        return frozenset()
    model = request.subject.model
    row = typed_rows([request.options["row"]], model.schema, request.subject.data_options)
    sources.tell(row.notices)
    return frozenset(visit.node for visit in visits(model, row.dataset, 0))


def _with_fonts_checked(picture: Picture) -> Picture:
    if advice := font_advice(picture):
        notice(advice)
    return picture
