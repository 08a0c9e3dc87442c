"""ARFF as Weka reads it: the header here, the rows in arff_rows.py."""

import io
import re
from collections import Counter
from collections.abc import Iterator

from dtree_cli.errors import DataError
from dtree_cli.files.arff_rows import read_rows
from dtree_cli.files.arff_tokens import tokens, unquote, unquote_all
from dtree_cli.files.cells import quoted
from dtree_cli.files.decoding import Text
from dtree_cli.files.limits import check_size
from dtree_cli.files.table import Declaration, Table

ISO_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"
_TYPES = "Use numeric, string, date, or values in braces: {yes, no}. Put quotes around a name with spaces."


def is_arff(text: Text) -> bool:
    first = re.search(rb"(?m)^[ \t]*[^%\s]", text.data)
    if first and re.compile(rb"(?i)@(?:relation|attribute)\s").match(text.data, first.end() - 1):
        return True
    return (
        text.name.lower().endswith(".arff") and re.search(rb"(?im)^[ \t]*@attribute\s", text.data) is not None
    )


def read_arff(text: Text) -> Table:
    stream = io.BytesIO(text.data)
    relation, names, declarations = _read_header(text, _statements(stream))
    check_size(text.name, 0, len(names))
    rows = read_rows(text, stream.tell(), declarations)
    check_size(text.name, rows.n_rows, len(names))
    return Table(
        text.name,
        names,
        rows.columns,
        rows.n_rows,
        rows.locate,
        text.notices,
        is_bulk=rows.is_bulk,
        relation=relation,
        declarations=declarations,
        weights=rows.weights,
        spell=unquote_all,
        gaps=("?",),
    )


def _statements(stream: io.BytesIO) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(stream, 1):
        if words := tokens(content.decode()):
            yield line, words


def _read_header(
    text: Text, statements: Iterator[tuple[int, list[str]]]
) -> tuple[str, list[str], list[Declaration]]:
    relation = ""
    names: list[str] = []
    declarations = []
    for line, (keyword, *words) in statements:
        keyword = keyword.lower()
        if keyword == "@relation" and not names:
            relation = " ".join(map(unquote, words))
        elif keyword == "@attribute":
            if len(words) < 2 or words[0] in "{}":
                raise text.fault(line, "@attribute needs a name and a type.", _TYPES)
            names.append(unquote(words[0]))
            declarations.append(_declaration(text, line, names[-1], words[1:]))
        elif keyword == "@data" and names:
            if words:
                raise text.fault(
                    line, f"{quoted(words[0])} follows @data.", "Start the rows on the next line."
                )
            return relation, names, declarations
        else:
            expected = "@attribute or @data" if names else "@relation or @attribute"
            hint = "The header lists each @attribute; then a line with @data comes before the rows."
            raise text.fault(line, f"expected {expected}, but found {quoted(keyword)}.", hint)
    raise DataError(f"{text.name} has no @data line.", hint="Put @data and the rows below the attributes.")


def _declaration(text: Text, line: int, name: str, words: list[str]) -> Declaration:
    """Whatever follows the type, such as the range in `integer [1,10]`, has no effect."""
    kind = words[0].lower().partition("[")[0]
    if kind in ("numeric", "real", "integer"):
        return Declaration("numeric")
    if kind == "string":
        return Declaration("string")
    if kind == "date":
        return Declaration(
            "date", date_format=unquote(words[1]) if words[1:2] not in ([], ["{"]) else ISO_DATE_FORMAT
        )
    if kind == "relational":
        raise text.fault(
            line, f"{quoted(name)} is relational, which a tree cannot test.", "Flatten it into columns."
        )
    if kind != "{":
        raise text.fault(line, f"{quoted(name)} has the unknown type {quoted(words[0])}.", _TYPES)
    if "}" not in words:
        raise text.fault(
            line,
            f"the values of {quoted(name)} have no closing brace.",
            "Keep them on one line, and close each quote.",
        )
    values = unquote_all(words[1 : words.index("}")])
    for value, count in Counter(values).items():
        if count > 1:
            hint = "Remove one, or put quotes around values with spaces."
            raise text.fault(line, f"{quoted(name)} declares {quoted(value)} twice.", hint)
    return Declaration("nominal", tuple(values))
