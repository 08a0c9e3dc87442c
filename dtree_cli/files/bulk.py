"""Large files, read by pyarrow on every core.

pyarrow decides nothing here. It cuts lines into cells, and converts those columns that prove to hold only
plain numbers. Whenever it cannot, the caller goes the way of a small file, which names the fault.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import pyarrow as pa
from pyarrow import csv
from pyarrow._compute import MatchSubstringOptions

from dtree_cli.files.arrow_cells import (
    POOL,
    ArrowCells,
    append_finite,
    compute,
    parse_numbers,
    release_memory,
)
from dtree_cli.files.cells import Cells
from dtree_cli.files.limits import MAX_CELL_CHARACTERS, MAX_LINE_BYTES, long_line_at
from dtree_cli.files.numbers import plain_number

_CODED = pa.dictionary(pa.int32(), pa.string())
_BLOCK_BYTES = 1 << 20  # one thread's share
_BLOCK_ROWS = 500  # at least: a block has a price for each column
_BLOCKS_AT_ONCE = 2  # for each core; more would only take more memory


@dataclass(frozen=True)
class Block:
    """Whole lines of UTF-8."""

    data: bytes
    start: int
    end: int
    separator: str
    is_quoted: bool
    gaps: tuple[str, ...]  # among numbers

    def buffer(self, start: int, end: int) -> pa.Buffer:
        return pa.py_buffer(self.data).slice(start, end - start)


class Columns(NamedTuple):
    cells: list[Cells]
    n_rows: int
    may_have_blank_rows: bool


def read_columns(
    block: Block, head: Sequence[Sequence[str]], numeric: Sequence[bool] | None = None
) -> Columns | None:
    """None if the rows are ragged or a cell is too long. `numeric`: the columns declared so, in ARFF."""
    heads = list(zip(*head, strict=True))
    decimal = _decimal_mark(block, heads) if numeric is None else "."
    if numeric is None:
        numeric = [_holds_numbers(cells, decimal, block.gaps) for cells in heads[:-1]] + [False]
    reader = _Reader(block, heads, decimal)
    try:
        try:
            return reader.read(numeric)
        except pa.ArrowInvalid as error:
            if "CSV parse error" in str(error):  # not the numbers, but the rows
                raise
            return reader.read_cautiously(numeric)
    except pa.ArrowInvalid:
        return None
    finally:
        release_memory()


def quotes_are_sound(block: Block) -> bool:
    """pyarrow lets an unclosed quote swallow the rows below it."""
    edge = rf"\x{ord(block.separator):02x}\n"
    pattern = rf'^(?:(?:"(?:[^"]|"")*"|[^"{edge}][^{edge}]*|)[{edge}])*$'
    offsets = pa.py_buffer(array("q", [block.start, block.end]))
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(block.data)])
    return bool(compute("match_substring_regex", whole, options=MatchSubstringOptions(pattern))[0].as_py())


def _decimal_mark(block: Block, heads: list[tuple[str, ...]]) -> str:
    if block.separator == ",":
        return "."
    sample = "\n".join(map("\n".join, heads))
    return max(".,", key=lambda mark: len(re.findall(rf"(?m)^ *-?\d+[{mark}]\d+ *$", sample)))


def _holds_numbers(head: Sequence[str], decimal: str, gaps: tuple[str, ...]) -> bool:
    cells = set(map(str.strip, head)).difference(gaps)
    # A column of a few different numbers is read as quickly as text, which serves --target and --nominal too.
    return len(cells) > 3 and all(map(plain_number(decimal).fullmatch, cells))


class _Reader:
    def __init__(self, block: Block, heads: list[tuple[str, ...]], decimal: str) -> None:
        self.block, self.heads, self.decimal = block, heads, decimal
        self.names = [str(at) for at in range(len(heads))]
        row_bytes = block.data.find(b"\n", block.start) - block.start
        self.block_bytes = min(max(_BLOCK_BYTES, _BLOCK_ROWS * row_bytes), 1 << 27)
        if long_line_at(block.data, self.block_bytes) is not None:  # a row must fit into a block
            self.block_bytes = max(self.block_bytes, MAX_LINE_BYTES)

    def read(self, numeric: Sequence[bool]) -> Columns:
        """Convert the numbers while the file is parsed. Their text is parsed again if it is asked for."""
        number_names = [name for name, is_numeric in zip(self.names, numeric, strict=True) if is_numeric]
        numbers = {name: array("d") for name in number_names}
        chunks: dict[str, list[pa.Array]] = {name: [] for name in self.names if name not in numbers}
        gappy, n_rows = set(), 0
        for piece in self._pieces(dict.fromkeys(number_names, pa.float64()), _CODED):
            n_rows += piece.num_rows
            for name, column in zip(self.names, piece.columns, strict=True):
                if name in chunks:
                    chunks[name] += column.chunks
                elif not append_finite(numbers[name], column):
                    raise pa.ArrowInvalid("not finite")
                elif column.null_count:
                    gappy.add(name)
        texts = cache(lambda: pa.concat_tables(self._pieces({}, pa.string(), number_names)))
        cells: list[Cells] = []
        for name, head in zip(self.names, self.heads, strict=True):
            if name in numbers:
                cells.append(ArrowCells(head, partial(_column, texts, name), numbers[name], self.decimal))
            else:
                cells.append(self._text_cells(head, pa.chunked_array(chunks.pop(name), _CODED)))
        return Columns(cells, n_rows, len(gappy) == len(numbers) and _all_have_blanks(cells))

    def read_cautiously(self, numeric: Sequence[bool]) -> Columns:
        """Some column that began with numbers holds something else, so try each on its own."""
        table = pa.concat_tables(self._pieces({}, pa.string()))
        cells = [
            self._number_cells(head, column) if is_numeric else self._text_cells(head, column)
            for head, column, is_numeric in zip(self.heads, table.columns, numeric, strict=True)
        ]
        return Columns(cells, table.num_rows, _all_have_blanks(cells))

    def _text_cells(self, head: Sequence[str], column: Any) -> Cells:
        cells = ArrowCells(head, lambda: column)
        if self.block.is_quoted and max(map(len, cells.distinct)) > MAX_CELL_CHARACTERS:
            raise pa.ArrowInvalid("a cell is too long")
        return cells

    def _number_cells(self, head: Sequence[str], column: pa.ChunkedArray) -> Cells:
        numbers = parse_numbers(column, self.decimal, self.block.gaps)
        if numbers is None:
            return self._text_cells(head, column)
        return ArrowCells(head, lambda: column, numbers, self.decimal)

    def _pieces(self, types: dict[str, Any], other_type: Any, only: Sequence[str] = ()) -> Iterator[pa.Table]:
        block = self.block
        read = csv.ReadOptions(column_names=self.names, block_size=self.block_bytes)
        parse = csv.ParseOptions(
            delimiter=block.separator,
            quote_char='"' if block.is_quoted else False,
            newlines_in_values=block.is_quoted,
        )
        convert = csv.ConvertOptions(
            check_utf8=False,
            column_types=types,
            default_column_type=other_type,
            null_values=[*block.gaps, *(f" {gap}" for gap in block.gaps)],
            decimal_point=self.decimal,
            include_columns=only,
        )
        step = self.block_bytes * _BLOCKS_AT_ONCE * pa.cpu_count()
        start = block.start
        while start < block.end:
            end = block.data.find(b"\n", start + step, block.end) + 1
            if not end or block.is_quoted:  # only without quotes does every line break end a row
                end = block.end
            yield csv.read_csv(pa.BufferReader(block.buffer(start, end)), read, parse, convert, POOL)
            start = end


def _column(table: Any, name: str) -> pa.ChunkedArray:
    return table()[name]


def _all_have_blanks(columns: list[Cells]) -> bool:
    return all(cells.numbers is not None or "" in map(str.strip, cells.distinct) for cells in columns[::-1])
