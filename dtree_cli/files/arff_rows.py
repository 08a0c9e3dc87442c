"""The rows of an ARFF file: dense or sparse, with or without weights.

They are cut in bulk. Only if that fails are the lines visited one by one, to name the fault.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from dtree_cli.errors import DataError
from dtree_cli.files import delimited
from dtree_cli.files.arff_sparse import read_sparse
from dtree_cli.files.arff_tokens import are_tokens, plain_rows, tokens
from dtree_cli.files.cells import HEAD_ROWS, Cells, ListedCells, quoted
from dtree_cli.files.decoding import Text
from dtree_cli.files.table import Declaration
lazy from dtree_cli.files import bulk

_ROW = re.compile(rb"\n[\x00-\t\x0b- ,]*[^\x00- ,%]")  # the start of a line that holds a value
_STRETCH_BYTES = 1 << 16


class Rows(NamedTuple):
    columns: list[Cells]
    weights: Cells | None  # each in its braces
    n_rows: int
    is_bulk: bool
    locate: Callable[[int], str]


def read_rows(text: Text, start: int, declarations: list[Declaration]) -> Rows:
    width = len(declarations)
    numeric = [declaration.kind == "numeric" for declaration in declarations]
    is_bulk = len(text.data) - start >= delimited.BULK_BYTES
    found = _read_as_written(text.data, start, numeric) if is_bulk else None
    if found is None:
        data = plain_rows(text.data, start)
        if data.startswith(b"{") or b"\n{" in data:
            found, is_bulk = read_sparse(text.name, data.decode(), declarations), False
        else:
            if b"{" in data:
                data, numeric = _all_weighted(data), [*numeric, False]
            found = _cut_in_bulk(data, 0, numeric) if is_bulk and data.strip() else _cut(data, len(numeric))
        if found is None or not _braces_are_sound(found[0], width):
            raise _first_fault(text, start, width)
    columns, count = found
    weights = columns[width] if len(columns) > width else None
    return Rows(columns[:width], weights, count, is_bulk and count > 0, partial(_locate, text, start))


def _read_as_written(data: bytes, start: int, numeric: list[bool]) -> tuple[list[Cells], int] | None:
    """Most files have one comma between values and none inside them."""
    if data.find(b"{", start) >= 0:
        return None
    if data.find(b"%", start) >= 0:
        data, start = re.sub(rb"\n%.*", b"", data[start - 1 :]), 0
    found = _cut_in_bulk(data, start, numeric)
    return found if found and all(c.numbers is not None or are_tokens(c.distinct) for c in found[0]) else None


def _all_weighted(data: bytes) -> bytes:
    """Weka leaves out a weight of 1."""
    data = re.sub(rb"\n\n+", b"\n", data).lstrip(b"\n")
    return data.replace(b"\n", b",{1}\n").replace(b"},{1}\n", b"}\n")


def _cut(data: bytes, width: int) -> tuple[list[Cells], int] | None:
    rows = [line.split(",") for line in data.decode().split("\n") if line]
    if set(map(len, rows)) - {width}:
        return None
    return ListedCells.of_rows(rows, width), len(rows)


def _cut_in_bulk(data: bytes, start: int, numeric: list[bool]) -> tuple[list[Cells], int] | None:
    lines = list(islice(re.compile(rb".+").finditer(data, start), HEAD_ROWS))
    head = [line[0].decode().split(",") for line in lines]
    if set(map(len, head)) != {len(numeric)}:
        return None
    block = bulk.Block(data, lines[0].start(), len(data), ",", is_quoted=False, gaps=("?", "NaN"))
    columns = bulk.read_columns(block, head, numeric)
    return columns and (columns.cells, columns.n_rows)


def _braces_are_sound(columns: list[Cells], width: int) -> bool:
    values = ("".join(cells.distinct) for cells in columns[:width] if cells.numbers is None)
    weights = (weight for cells in columns[width:] for weight in cells.distinct)
    return not any("{" in text or "}" in text for text in values) and all(
        map(re.compile(r"\{[^{}]+\}").fullmatch, weights)
    )


def _suspects(text: Text, start: int, width: int) -> Iterator[tuple[int, list[str]]]:
    """The words of each row, with its line, passing over stretches that are plainly sound."""
    data, first_line = text.data, text.line_at(start)
    sound = re.compile(rb"(?:(?:[^,{}\n]+(?:,[^,{}\n]+){%d}(?:,\{[^,{}\n]+\})?)?\n)*" % (width - 1))
    while start < len(data):
        end = data.find(b"\n", start + _STRETCH_BYTES) + 1 or len(data)
        stretch = data[start:end]
        if not sound.fullmatch(plain_rows(stretch, 0)):
            lines = enumerate(map(tokens, stretch.decode().split("\n")), first_line)
            yield from ((line, words) for line, words in lines if words)
        start, first_line = end, first_line + stretch.count(b"\n")


def _locate(text: Text, start: int, row: int) -> str:
    found = next(islice(_ROW.finditer(text.data, start - 1), row, None))
    return f"line {text.line_at(found.end())}"


def _first_fault(text: Text, start: int, width: int) -> DataError:
    for line, words in _suspects(text, start, width):
        if len(words) > 3 and (words[-3], words[-1]) == ("{", "}") and words[-2] not in "{}":
            del words[-3:]
        if words[0] == "{":
            if cause := _sparse_fault(words, width):
                return text.fault(
                    line, cause, "A sparse row is {index value, ...}, with indices rising from 0."
                )
        elif "{" in words or "}" in words:
            return text.fault(
                line,
                "a brace is out of place.",
                "A weight such as {2} ends the row. Quote a value that holds a brace.",
            )
        elif len(words) != width:
            hint = (
                "Write ? for a missing value, and put quotes around one with a space, comma, % or apostrophe."
            )
            values = "1 value" if len(words) == 1 else f"{len(words):,} values"
            return text.fault(line, f"{values}, but the header declares {width:,} attributes.", hint)
    return DataError(f"{text.name} has a row that is too long to read.", "Shorten its values.")


def _sparse_fault(words: list[str], width: int) -> str | None:
    entries = words[1:-1]
    if len(words) < 2 or words[-1] != "}" or "{" in entries or "}" in entries:
        return "the braces do not match."
    if len(entries) % 2:
        return "an index or a value is missing."
    previous = -1
    for index in entries[::2]:
        if not re.fullmatch("[0-9]{1,9}", index) or not previous < int(index) < width:
            return f"the index {quoted(index)} is out of order, or not from 0 to {width - 1}."
        previous = int(index)
    return None
