"""Blocks as Markdown, with pipe tables."""

import re
from collections.abc import Iterable, Iterator, Sequence

from dtree_cli.views.document.blocks import Block, Equations, Heading, Note, Paragraph, Table, Tone
from dtree_cli.views.document.layout import aligned, equation_lines
from dtree_cli.views.safe import printable

# Only what could be taken for markup, so that the source stays easy to read.
_MARKUP = re.compile(
    r"[\\`*\[\]|~$]|<(?![=\s])|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=//|\w+:)|(?<=www)\.|#(?=\s*$)"
)
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?=\s)|(?<!\d)[#>+=-])")


def markdown_lines(blocks: Iterable[Block]) -> Iterator[str]:
    previous = None
    for block in blocks:
        if previous is not None and not (isinstance(previous, Note) and isinstance(block, Note)):
            yield ""
        yield from _lines(block)
        previous = block


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield f"{'#' * level} {_text(text)}"
        case Paragraph(text, tone):
            yield _toned(_sentence(text), tone)
        case Note(text, option):
            yield f"- {_sentence(text)}{option and f' `{option}`'}"
        case Equations(lines):
            yield from ("```text", *(name + printable(rest) for name, rest in equation_lines(lines)), "```")
        case Table(columns, rows):
            grid = [[_text(column.title).ljust(3) for column in columns]]
            grid += [[_toned(_text(cell), tone) for cell in cells] for cells, tone in rows]
            (head, *body), widths = aligned(grid, columns)
            rules = (
                "-" * (width - 1) + (":" if column.is_number else "-")
                for column, width in zip(columns, widths, strict=True)
            )
            yield from map(_row, (head, list(rules), *body))


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _toned(text: str, tone: Tone) -> str:
    return f"**{text.strip()}**" if text.strip() and tone == "strong" else text


def _sentence(text: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\1\\\2", _text(text).lstrip())


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))
