"""Fonts for a plot. matplotlib's own has Latin, Greek and Cyrillic, and it looks for no other by itself."""

from collections.abc import Iterator
from contextlib import suppress

from matplotlib.font_manager import FontEntry, findSystemFonts, fontManager, get_font

OWN_FONT = "DejaVu Sans"
PREFERRED = (OWN_FONT, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Hiragino Sans GB", "SimHei")


def fonts_for(text: str) -> tuple[list[str], str]:
    """Families that between them can draw the text, and the letters that no installed font has."""
    lacking = {letter for letter in text if not letter.isascii() and letter.isprintable()}
    families, fonts = [OWN_FONT], _installed()
    while lacking and (font := next(fonts, None)):
        with suppress(OSError, RuntimeError):  # removed or damaged since matplotlib listed it
            face = get_font(font.fname)
            if found := {letter for letter in lacking if face.get_char_index(ord(letter))}:
                families.append(font.name)
                lacking -= found
    return list(dict.fromkeys(families)), "".join(sorted(lacking))


def _installed() -> Iterator[FontEntry]:
    yield from _listed()
    # matplotlib keeps its list from the day it first ran, and would miss a font installed since.
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(path)
    yield from _listed()


def _listed() -> list[FontEntry]:
    def rank(font: FontEntry) -> tuple[int, bool, str, str]:
        place = PREFERRED.index(font.name) if font.name in PREFERRED else len(PREFERRED)
        return place, "Sans" not in font.name, font.name, font.fname

    # A last-resort font has a box for every letter.
    real = (font for font in fontManager.ttflist if "lastresort" not in font.name.lower().replace(" ", ""))
    return sorted((font for font in real if font.style == "normal"), key=rank)
