"""Blocks as HTML: a fragment to embed beside `assets/working.css`, or a page of its own."""

from collections.abc import Iterable, Iterator
from html import escape

from dtree_cli.views.assets import asset
from dtree_cli.views.document.blocks import Block, Column, Equations, Heading, Note, Paragraph, Table
from dtree_cli.views.safe import printable


def html_fragment(blocks: Iterable[Block]) -> str:
    return "\n".join(['<div class="working">', *map(_block, blocks), "</div>"])


def html_page(title: str, blocks: Iterable[Block]) -> Iterator[str]:
    """Its lines."""
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{_text(title)}</title>\n<style>\n{asset('working.css')}</style>\n</head>"
    yield '<body class="working">'
    yield from map(_block, blocks)
    yield "</body>\n</html>"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Paragraph(text, tone):
            return f"<p{_classes(tone)}>{_text(text)}</p>"
        case Note(text, option):
            return f'<p class="note">{_text(text)}{option and f" <code>{_text(option)}</code>"}</p>'
        case Equations(lines):
            items = (f"<dt>{_text(name)}</dt><dd>= {_text(rest)}</dd>" for name, rest in lines)
            return f"<dl>{''.join(items)}</dl>"
        case Table(columns, rows):
            head = _cells("th", columns, [column.title for column in columns])
            body = "\n".join(
                f"<tr{_classes(tone)}>{_cells('td', columns, cells)}</tr>" for cells, tone in rows
            )
            table = f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>"
            return f'<div class="wide">{table}</div>'


def _cells(tag: str, columns: Iterable[Column], cells: Iterable[str]) -> str:
    return "".join(
        f"<{tag}{_classes('number' * column.is_number, 'decides' * column.decides)}>{_text(cell)}</{tag}>"
        for column, cell in zip(columns, cells, strict=True)
    )


def _classes(*names: str) -> str:
    listed = " ".join(name for name in names if name not in ("", "plain"))
    return listed and f' class="{listed}"'


def _text(text: str) -> str:
    return escape(printable(text))
