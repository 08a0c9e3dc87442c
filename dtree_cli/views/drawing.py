"""Drawing a picture with the Graphviz that comes inside pygraphviz."""

import html
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pygraphviz import AGraph

from dtree_cli.core.model import Model
from dtree_cli.views.dot import FONTS, dot_source
from dtree_cli.views.picture import Picture, picture_of, picture_outline

PNG_DPI = 192
LONGEST_PNG_SIDE = 8_000  # pixels
LONGEST_PDF_SIDE = 199  # inches; PDF readers stop at 200
STANDARD_ERROR = 2

# By how Unicode's name for a character starts.
EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")
CJK_FONT = "Noto Sans CJK (on Debian and Ubuntu: apt install fonts-noto-cjk)"
EMOJI_FONT = "Noto Emoji (on Debian and Ubuntu: apt install fonts-noto-color-emoji)"
OTHER_FONT = "the Noto Sans font for that script (on Debian and Ubuntu: apt install fonts-noto-core)"
FIRST_EMOJI, LAST_EMOJI = "\U0001f300", "\U0001faff"


def model_svg(model: Model) -> str:
    """The picture that `dtree render` draws without options."""
    return svg(picture_of(picture_outline(model))).decode()


def svg(picture: Picture) -> bytes:
    return _draw(dot_source(picture), "svg")


def png(picture: Picture) -> bytes:
    return _draw(dot_source(picture), "png", dpi=PNG_DPI, size=LONGEST_PNG_SIDE / PNG_DPI)


def pdf(picture: Picture) -> bytes:
    drawn = _draw(dot_source(picture), "pdf", size=LONGEST_PDF_SIDE, margin=0)
    # The same tree must give the same bytes. Spaces keep the file's offsets right.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), drawn)


def font_advice(picture: Picture) -> str | None:
    """What to install, if some of the picture's text would be drawn as boxes."""
    scripts: dict[str, str] = {}
    for letter in sorted(filter(_needs_glyph, set(dot_source(picture)))):
        font = _font_for(letter)
        scripts[font] = scripts.get(font, "") + letter
    lacking = [font for font, text in scripts.items() if _has_boxes(text)]
    if not lacking:
        return None
    return f"Some letters are drawn as boxes, as no installed font has them. Install {' and '.join(lacking)}."


def _needs_glyph(letter: str) -> bool:
    return not letter.isascii() and not letter.isspace() and unicodedata.category(letter) != "Cf"


def _font_for(letter: str) -> str:
    if unicodedata.name(letter, "").startswith(EAST_ASIAN):
        return CJK_FONT
    return EMOJI_FONT if FIRST_EMOJI <= letter <= LAST_EMOJI else OTHER_FONT


def _has_boxes(text: str) -> bool:
    """Ask Graphviz itself: it fills the letters that it finds, and strokes a frame for those it does not."""
    probe = f'graph {{ bgcolor=none; a [shape=plain fontname="{FONTS}" label=<{html.escape(text)}>] }}'
    return b"stroke-width" in _draw(probe, "svg:cairo")


def _draw(source: str, kind: str, **graph_attributes: float) -> bytes:
    graph = AGraph(string=source)
    graph.graph_attr.update(graph_attributes)
    with _quiet():
        return bytes(graph.draw(format=kind, prog="dot"))


@contextmanager
def _quiet() -> Iterator[None]:
    """The bundled fontconfig complains about the system's newer settings files, straight to the terminal."""
    saved = os.dup(STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield
    finally:
        os.dup2(saved, STANDARD_ERROR)
        os.close(saved)
