"""A picture as a Mermaid flowchart, which GitHub and many editors draw inside Markdown."""

import re
from collections.abc import Iterator

from dtree_cli.views.palette import INK, LINE, tint
from dtree_cli.views.picture import Picture

BRACKETS = {"test": ("([", "])"), "leaf": ("[", "]"), "folded": ("[", "]")}
LIT = f"stroke:{INK},stroke-width:3px"

# Mermaid reads Markdown, HTML, entities, formulas, icons and directives inside a quoted label.
MARKUP = re.compile(r"""["#$%&*:;<>\[\\\]_`~]|^[-+=]|(?<=\d)[.)](?= |$)""")


def mermaid_lines(picture: Picture) -> Iterator[str]:
    yield f"flowchart {'LR' if picture.is_sideways else 'TD'}"
    for shape in picture.shapes:
        opening, closing = BRACKETS[shape.kind]
        yield f"    {shape.name}{opening}{_label(shape.title + shape.notes)}{closing}"
    for arrow in picture.arrows:
        yield f"    {arrow.source} -->|{_label(arrow.label)}| {arrow.target}"
    styles: dict[str, list[str]] = {}
    for shape in picture.shapes:
        fill = tint(shape.colour) if shape.kind == "leaf" else "#FFFFFF"
        dashes = ",stroke-dasharray:4" if shape.kind == "folded" else ""
        stroke = LIT if shape.is_lit else f"stroke:{LINE}"
        styles.setdefault(f"fill:{fill},color:{INK},{stroke}{dashes}", []).append(shape.name)
    for number, (style, names) in enumerate(styles.items()):
        yield f"    classDef s{number} {style}"
        yield f"    class {','.join(names)} s{number}"
    if lit := [str(number) for number, arrow in enumerate(picture.arrows) if arrow.is_lit]:
        yield f"    linkStyle {','.join(lit)} {LIT}"


def _label(lines: list[str]) -> str:
    escaped = (MARKUP.sub(lambda sign: f"#{ord(sign[0])};", line) or " " for line in lines)
    return f'"{"<br>".join(escaped)}"'
