"""Blocks as text: plain for pipes and files, in colour for a terminal. Nothing is ever cut."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

lazy from rich.console import Console
lazy from rich.text import Text

from dtree_cli.views.document.blocks import Block, Column, Equations, Heading, Note, Paragraph, Table
from dtree_cli.views.document.layout import aligned, equation_lines, width_of
from dtree_cli.views.safe import printable

GUTTER = "  "
NARROWEST_TAIL = 16
_ASCII = str.maketrans(
    {"₂": "2", "²": "^2", "·": "*", "─": "-", "═": "=", "◀": "<", "•": "*", "…": "...", "√": "sqrt"}
)
_HEADINGS = {1: "bold", 2: "bold", 3: "bold cyan"}
_TONES = {"plain": "", "strong": "bold green", "faint": "dim"}

Span = tuple[str, str]  # text and style
Spell = Callable[[str], str]


class Line(NamedTuple):
    """Where a terminal is too narrow, the tail goes on under itself."""

    head: list[Span]
    tail: list[Span]


def text_lines(blocks: Iterable[Block], *, is_ascii: bool = False) -> Iterator[str]:
    """`is_ascii` respells the formulas' signs, for a console that lacks them."""
    for head, tail in _lines(blocks, is_ascii, math.inf):
        yield "".join([text for text, _ in head + tail]).rstrip()


def coloured_lines(blocks: Iterable[Block], console: Console, *, is_ascii: bool = False) -> Iterator[Text]:
    for line in _lines(blocks, is_ascii, console.width):
        head, tail = Text.assemble(*line.head), Text.assemble(*line.tail)
        tail.rstrip()
        room = console.width - head.cell_len
        if tail.plain and not tail.plain.strip("─═-= "):
            tail.truncate(max(room, 0))
        pieces = tail.wrap(console, room) if tail.cell_len > room >= NARROWEST_TAIL else [tail]
        for place, piece in enumerate(pieces):
            whole = (Text(" " * head.cell_len) if place else head) + piece
            whole.rstrip()
            yield whole


def _lines(blocks: Iterable[Block], is_ascii: bool, room: float) -> Iterator[Line]:
    spell: Spell = (lambda text: printable(text).translate(_ASCII)) if is_ascii else printable
    previous = None
    for block in blocks:
        if previous is not None and not _is_close(previous, block):
            yield Line([], [])
        yield from _block_lines(block, spell, room)
        previous = block


def _is_close(previous: Block, block: Block) -> bool:
    if isinstance(previous, Heading):
        return not isinstance(block, Heading)
    if isinstance(block, Paragraph) and block.tone == "faint":
        return False
    return isinstance(previous, Paragraph | Note) and isinstance(block, Paragraph | Note)


def _block_lines(block: Block, spell: Spell, room: float) -> Iterator[Line]:
    match block:
        case Heading(text, level):
            yield Line([], [(spell(text), _HEADINGS[level])])
            if level == 2:
                yield Line([], [(spell("═") * width_of(spell(text)), "dim")])
        case Paragraph(text, tone):
            yield Line([], [(spell(text), _TONES[tone])])
        case Note(text, option):
            yield Line([(spell("• "), "yellow")], [(spell(text), ""), (option and f" [{option}]", "cyan")])
        case Equations(lines):
            for name, rest in equation_lines(lines):
                formula, sign, result = spell(rest).rpartition(" = ")
                yield Line([(GUTTER + spell(name), "")], [(formula + sign, ""), (result, "bold")])
        case Table():
            yield from _table_lines(block, spell, room)


def _table_lines(table: Table, spell: Spell, room: float) -> Iterator[Line]:
    columns = table.columns
    grid = [[column.title for column in columns], *(row.cells for row in table.rows)]
    grid = [list(map(spell, cells)) for cells in grid]
    (titles, *body), widths = aligned(grid, columns)
    heads = [titles]
    if sum(widths[:-1]) + min(widths[-1], NARROWEST_TAIL) + len(GUTTER) * len(widths) > room:
        halves = zip(*map(_halves, grid[0], columns, strict=True), strict=True)
        (upper, titles, *body), widths = aligned([*halves, *grid[1:]], columns)
        heads = [upper, titles] if "".join(upper).strip() else [titles]
    for head in heads:
        yield _table_line(head, ["bold cyan" if column.decides else "bold" for column in columns])
    if not columns[-1].is_number:
        widths[-1] = width_of(titles[-1].rstrip())
    rules = (
        spell("─" if column.title else " ") * width for column, width in zip(columns, widths, strict=True)
    )
    yield Line([], [(GUTTER + GUTTER.join(rules), "dim")])
    plain = ["cyan" if column.decides else "" for column in columns]
    for cells, row in zip(body, table.rows, strict=True):
        yield _table_line(cells, plain if row.tone == "plain" else [_TONES[row.tone]] * len(columns))


def _halves(title: str, column: Column) -> tuple[str, str]:
    """A title on two lines, to narrow a column of figures."""
    words = title.split(" ") if column.is_number else [title]
    ways = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
    return min(ways, key=lambda lines: max(map(width_of, lines)))


def _table_line(cells: list[str], styles: list[str]) -> Line:
    head = [(cell + GUTTER, style) for cell, style in zip(cells[:-1], styles, strict=False)]
    return Line([(GUTTER, ""), *head], [(cells[-1], styles[-1])])
