"""The renderers of the working, on blocks made by hand."""

import unicodedata
from html.parser import HTMLParser

import pytest
from rich.console import Console

from dtree_cli.views.document.blocks import Column, Equations, Heading, Note, Paragraph, Row, Table, words
from dtree_cli.views.document.html import html_fragment
from dtree_cli.views.document.markdown import markdown_lines
from dtree_cli.views.document.terminal import coloured_lines, text_lines

NAMES = ["穿衣指数", "Есть работа", "wind", "ｗ"]
TABLE = Table([words("Attribute"), Column("Gain")], [Row([name, "0.500"]) for name in NAMES])


def everywhere(text):
    table = Table([words(text), Column("n")], [Row([text, "1"], "strong")])
    return [Heading(text, 2), Paragraph(text), Note(text, "--root"), Equations([("Gain", text)]), table]


def width(line):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)


@pytest.mark.parametrize("render", [text_lines, markdown_lines])
def test_chinese_and_russian_line_up(render):
    assert len(set(map(width, render([TABLE])))) == 1


def test_plain_text_is_never_cut_or_wrapped():
    name = "long name " * 50
    assert f"  {name}  1" in text_lines(everywhere(name))


def test_a_narrow_terminal_gets_titles_on_two_lines():
    columns = [words("Name"), Column("Split info"), Column("As its largest branch"), words("")]
    table = Table(columns, [Row(["wind", "0.985", "0.049", "below average"])])

    def lines(room):
        return [line.plain for line in coloured_lines([table], Console(width=room))]

    assert lines(80) == list(text_lines([table]))
    assert [line.split() for line in lines(45)[:2]] == [
        ["Split", "As", "its"],
        ["Name", "info", "largest", "branch"],
    ]
    assert max(map(len, lines(45))) <= 45


def test_ascii_respells_the_signs_and_keeps_the_names():
    blocks = [Equations([("SE", "√(2·log₂(3)²) = 1")]), Note("风 …")]
    assert list(text_lines(blocks, is_ascii=True)) == ["  SE = sqrt(2*log2(3)^2) = 1", "", "* 风 ..."]


def test_control_characters_do_not_reach_a_terminal():
    assert "\x1b" not in "".join(text_lines(everywhere("\x1b[2J")))


def test_markdown_keeps_text_as_text():
    table = Table([words("Name")], [Row(["a|*b*<i>"]), Row(["x_y <= 3"])])
    assert list(markdown_lines([Paragraph("1. [a]"), table])) == [
        r"1\. \[a\]",
        "",
        "| Name         |",
        "| ------------ |",
        r"| a\|\*b\*\<i> |",
        "| x_y <= 3     |",
    ]


def test_html_keeps_text_as_text():
    text, found, parser = "<b>&amp;</b>", [], HTMLParser()
    parser.handle_data = found.append
    parser.feed(html_fragment(everywhere(text)))
    assert sum(text in piece for piece in found) == 6
