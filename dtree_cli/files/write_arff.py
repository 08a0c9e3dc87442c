"""ARFF that Weka opens. liac-arff quotes the words; its own header has no dates and misquotes names."""

import re
from collections.abc import Sequence
from typing import IO

import arff

from dtree_cli.core.dataset import Floats
from dtree_cli.files.load import Column
from dtree_cli.files.write_lines import (
    DAYS,
    MILLISECONDS,
    SECONDS,
    Numbers,
    cells_of,
    date_width,
    write_lines,
)

_DATE_FORMATS = {
    DAYS: "yyyy-MM-dd",
    SECONDS: "yyyy-MM-dd'T'HH:mm:ss",
    MILLISECONDS: "yyyy-MM-dd'T'HH:mm:ss.SSS",
}
# What liac-arff leaves bare though Weka would take it for a gap, a brace or a separator.
_ALSO_QUOTED = re.compile(r"^\??$|[{}\x1a\x1b]")


def write_arff(file: IO[bytes], columns: Sequence[Column], weights: Floats | None, relation: str) -> None:
    declarations = [f"@attribute {_word(column.attribute.name)} {_type(column)}" for column in columns]
    file.write("\n".join([f"@relation {_word(relation)}", "", *declarations, "", "@data", ""]).encode())
    cells = [cells_of(column, _word, gap="?", before_time="T") for column in columns]
    write_lines(file, cells if weights is None else [*cells, Numbers(weights, "", "{", "}")], ",")


def _word(text: str) -> str:
    word: str = arff.encode_string(text)
    return f"'{word}'" if word == text and _ALSO_QUOTED.search(text) else word


def _type(column: Column) -> str:
    if column.is_string:
        return "string"
    if column.attribute.is_nominal:
        return f"{{{','.join(map(_word, column.attribute.values))}}}"
    if column.attribute.kind == "date":
        return f'date "{_DATE_FORMATS[date_width(column.data)]}"'
    return "numeric"
