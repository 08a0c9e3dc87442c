"""A picture in Graphviz's language. Users' text goes only into labels, through `_text`."""

import html
import re

from graphviz import Digraph

from dtree_cli.views.palette import FADED_LINE, INK, LINE, SOFT_INK, tint
from dtree_cli.views.picture import Arrow, Picture, Shape, Slice

# Each letter comes from the first of these that has it, and failing them from any installed font.
FONTS = "Helvetica,Arial,Liberation Sans,DejaVu Sans,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif"
BAR_WIDTH = 64  # in points
BAR_HEIGHT = 6
LEGEND_COLUMNS = 5


def dot_source(picture: Picture) -> str:
    has_path = any(shape.is_lit for shape in picture.shapes)
    line = FADED_LINE if has_path else LINE
    font = {"fontname": FONTS, "fontcolor": INK}
    graph = Digraph("tree")
    graph.attr(ordering="out", pad="0.2", label=f"<{_legend(picture)}>", fontsize="12", **font)
    if picture.is_sideways:
        graph.attr(rankdir="LR", nodesep="0.14", ranksep="0.25")
    else:
        graph.attr(nodesep="0.3", ranksep="0.35")
    graph.attr("node", color=line, fillcolor="white", fontsize="14", height="0.3", **font)
    graph.attr("edge", color=line, arrowsize="0.6", fontsize="12", **font)
    for shape in picture.shapes:
        graph.node(shape.name, f"<{_shape_label(shape, picture.is_sideways)}>", **_outline(shape))
    for arrow in picture.arrows:
        lit = {"color": INK, "penwidth": "2.5"} if arrow.is_lit else {}
        graph.edge(arrow.source, arrow.target, f"<{_arrow_label(arrow)}>", **lit)
    return str(graph.source)


def _outline(shape: Shape) -> dict[str, str]:
    box = {"shape": "box", "margin": "0.08,0.04"}
    attributes = {
        "test": {"shape": "ellipse", "style": "filled", "margin": "0.02,0.01"},
        "leaf": {**box, "style": "filled", "fillcolor": tint(shape.colour)},
        "folded": {**box, "style": "filled,dashed"},
    }[shape.kind]
    return {**attributes, "color": INK, "penwidth": "2.5"} if shape.is_lit else attributes


def _shape_label(shape: Shape, is_sideways: bool) -> str:
    title = _text(shape.title)
    title = f"<I>{title}</I>" if shape.kind == "folded" else f"<B>{title}</B>"
    notes = f'<FONT POINT-SIZE="11" COLOR="{SOFT_INK}">{_text(shape.notes)}</FONT>'
    figures = [_bar(shape.mix), notes] if shape.mix else [notes]
    if is_sideways and shape.kind != "test":
        # Leaves are stacked down the page, so they must be low.
        figures = [_table([[f"<TD>{part}</TD>" for part in figures]], padding=2)]
    return _table([[f"<TD>{part}</TD>"] for part in (title, *figures)], padding=1)


def _arrow_label(arrow: Arrow) -> str:
    text = f"<B>{_text(arrow.label)}</B>" if arrow.is_lit else _text(arrow.label)
    return _table([[f"<TD>{text}</TD>"]], padding=3)


def _bar(mix: list[Slice]) -> str:
    """White gaps keep the slices apart in greyscale."""
    widths = [max(1, round(part.share * BAR_WIDTH)) for part in mix]
    cells = [_block(part.colour, width, BAR_HEIGHT) for part, width in zip(mix, widths, strict=True)]
    size = f'FIXEDSIZE="TRUE" WIDTH="{sum(widths) + len(mix) + 1}" HEIGHT="{BAR_HEIGHT + 2}"'
    return f'<TABLE BORDER="0" CELLSPACING="1" CELLPADDING="0" {size}><TR>{"".join(cells)}</TR></TABLE>'


def _legend(picture: Picture) -> str:
    keys = [
        f"<TD>{_table([[_block(colour, 11, 11)]], padding=0)}</TD>"
        f'<TD ALIGN="LEFT">{_text([f" {name}   "])}</TD>'
        for colour, name in picture.legend
    ]
    rows = [keys[start : start + LEGEND_COLUMNS] for start in range(0, len(keys), LEGEND_COLUMNS)] or [[]]
    heading = f"<TD><B>{_text([picture.target + '   '])}</B></TD>"
    rows = [["<TD></TD>" if number else heading, *row] for number, row in enumerate(rows)]
    parts = ['<TD HEIGHT="12"></TD>', f"<TD>{_table(rows, padding=2)}</TD>"]
    if picture.caption:
        parts.append(f'<TD><FONT COLOR="{SOFT_INK}">{_text(picture.caption)}</FONT></TD>')
    return _table([[part] for part in parts], padding=2)


def _block(colour: str, width: int, height: int) -> str:
    return f'<TD BGCOLOR="{colour}" FIXEDSIZE="TRUE" WIDTH="{width}" HEIGHT="{height}"></TD>'


def _table(rows: list[list[str]], padding: int) -> str:
    body = "".join(f"<TR>{''.join(cells)}</TR>" for cells in rows)
    return f'<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="{padding}">{body}</TABLE>'


def _text(lines: list[str]) -> str:
    """Graphviz fails on empty text and on what XML forbids, and takes \\N and the like for names."""
    markup = "<BR/>".join(html.escape(line or " ", quote=False) for line in lines)
    markup = re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", markup)
    return re.sub(r"\\(?=[GNETHL])", "\\\\\u200b", markup)
