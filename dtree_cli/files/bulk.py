"""Large files, cut into pieces that pyarrow reads on every core.

pyarrow decides nothing here. It cuts lines into cells, and converts those columns that prove to hold only
plain numbers. Whenever it cannot, the caller goes the way of a small file, which names the fault.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import compress, filterfalse
from operator import and_
from typing import Any, NamedTuple

import pyarrow as pa
from pyarrow import csv

from dtree_cli.files.arrow_cells import (
    POOL,
    ArrowCells,
    all_match,
    append_floats,
    cast,
    count_finite,
    parse_numbers,
    release_memory,
)
from dtree_cli.files.cells import NO_MARK, Cells
from dtree_cli.files.limits import MAX_CELL_CHARACTERS
from dtree_cli.files.numbers import plain_number

_CODED = pa.dictionary(pa.int32(), pa.string())
_PIECE_BYTES = 1 << 20
_PIECE_ROWS = 1000  # at least: a piece has a price for each column
_MOST_PIECE_BYTES = 16 << 20
_USUAL_GAPS = ("", "?", " ?", "NA", "NaN")
_STEP_BYTES = 4096
_ROWS_PER_VALUE = 20  # with fewer, a column's distinct cells are too many to convert one by one


@dataclass(frozen=True)
class Block:
    """Whole lines of UTF-8."""

    data: bytes
    start: int
    end: int
    separator: str
    is_quoted: bool
    gaps: tuple[str, ...]  # among numbers

    @cached_property
    def pieces(self) -> list[tuple[int, int]]:
        """Where each starts and ends: at a line break with an even number of quotes before it."""
        row_bytes = self._line_end(self.start) - self.start
        size = min(max(_PIECE_BYTES, _PIECE_ROWS * row_bytes), _MOST_PIECE_BYTES)
        pieces, start = [], self.start
        while start < self.end:
            end = self._line_end(start + size)
            quotes = self.data.count(b'"', start, end) if self.is_quoted else 0
            while quotes % 2 and end < self.end:
                further = self._line_end(end + _STEP_BYTES)
                quotes, end = quotes + self.data.count(b'"', end, further), further
            pieces.append((start, end))
            start = end
        return pieces

    def _line_end(self, offset: int) -> int:
        return self.data.find(b"\n", offset, self.end) + 1 or self.end

    def has_sound_quotes(self, piece: tuple[int, int]) -> bool:
        """pyarrow lets an unclosed quote swallow the rows below it."""
        edge = rf"\x{ord(self.separator):02x}\n"
        buffers = [None, pa.py_buffer(array("q", piece)), pa.py_buffer(self.data)]
        whole = pa.Array.from_buffers(pa.large_binary(), 1, buffers)
        return all_match(whole, rf'(?:(?:"(?:[^"]|"")*"|[^"{edge}][^{edge}]*|)[{edge}])*')


class Columns(NamedTuple):
    cells: list[Cells]
    n_rows: int
    may_have_blank_rows: bool


def read_columns(
    block: Block, head: Sequence[Sequence[str]], declared: Sequence[bool] | None = None
) -> Columns | None:
    """None if rows are ragged, quotes unsound or a cell too long. `declared`: which are numeric, in ARFF."""
    reader = _Reader(block, list(zip(*head, strict=True)), declared)
    try:
        with suppress(pa.ArrowInvalid):  # a column that began with plain numbers may hold something else
            return reader.read()
        return reader.read_cautiously()
    except pa.ArrowInvalid:
        return None
    finally:
        release_memory()


class _Reader:
    def __init__(self, block: Block, heads: list[tuple[str, ...]], declared: Sequence[bool] | None) -> None:
        self.block = block
        self.heads = {str(at): head for at, head in enumerate(heads)}
        self.decimal = _likely_decimal_mark(heads, block.separator)
        is_gap = set(block.gaps).__contains__
        values = [list(filterfalse(is_gap, map(str.strip, head))) for head in heads]
        is_plain = plain_number(self.decimal).fullmatch
        plain = declared or [len(cells) > 1 and all(map(is_plain, cells)) for cells in values]
        self.maybe_numeric = set(compress(self.heads, plain))
        # A few different numbers are read as quickly as text, which serves --nominal and the class too.
        are_many = (len(set(cells)) > 3 for cells in values[:-1])
        self.numeric = list(compress(self.heads, map(and_, plain, are_many, strict=False)))
        # Each spelling has a price for each column of each piece. Any other leads to `read_cautiously`.
        self.likely_gaps = [cell for cell in set(_USUAL_GAPS).union(*heads) if is_gap(cell.strip())]

    def read(self) -> Columns:
        """Convert the numbers while the file is parsed. Their text is parsed again if it is asked for."""
        if any(map(plain_number(self.decimal).fullmatch, self.block.gaps)):
            raise pa.ArrowInvalid("with --na -999, a padded -999 would pass for a number")
        numbers = {name: array("d") for name in self.numeric}
        gaps = dict.fromkeys(numbers, 0)
        chunks: dict[str, list[pa.Array]] = {name: [] for name in self.heads if name not in numbers}
        n_rows = 0
        for piece in self._parsed(dict.fromkeys(numbers, pa.float64()), _CODED):
            n_rows += piece.num_rows
            for name, column in zip(self.heads, piece.columns, strict=True):
                if name in chunks:
                    chunks[name] += column.chunks
                else:
                    append_floats(numbers[name], column)
                    gaps[name] += column.null_count
        if any(count_finite(numbers[name]) + gaps[name] < n_rows for name in numbers):
            raise pa.ArrowInvalid("a number is not finite")
        texts = cache(lambda: pa.concat_tables(self._parsed({}, pa.string(), self.numeric)))
        cells = [
            ArrowCells(head, partial(_column, texts, name), numbers[name], self.decimal)
            if name in numbers
            else self._coded_cells(name, chunks.pop(name), n_rows)
            for name, head in self.heads.items()
        ]
        return Columns(cells, n_rows, all(gaps.values()) and _all_have_blanks(cells))

    def read_cautiously(self) -> Columns:
        """Try each column of numbers on its own."""
        table = pa.concat_tables(self._parsed(dict.fromkeys(self.numeric, pa.string()), _CODED))
        cells = [
            self._number_cells(name, column)
            if column.type == pa.string()
            else self._coded_cells(name, column.chunks, table.num_rows)
            for name, column in zip(self.heads, table.columns, strict=True)
        ]
        return Columns(cells, table.num_rows, _all_have_blanks(cells))

    def _coded_cells(self, name: str, chunks: list[pa.Array], n_rows: int) -> Cells:
        column = pa.chunked_array(chunks, _CODED)
        if name in self.maybe_numeric and _ROWS_PER_VALUE * sum(len(c.dictionary) for c in chunks) > n_rows:
            return self._number_cells(name, cast(column, pa.string()))
        return self._text_cells(name, column)

    def _number_cells(self, name: str, column: pa.ChunkedArray) -> Cells:
        numbers = parse_numbers(column, self.decimal, self.block.gaps)
        if numbers is None:
            return self._text_cells(name, column)
        return ArrowCells(self.heads[name], lambda: column, numbers, self.decimal)

    def _text_cells(self, name: str, column: pa.ChunkedArray) -> Cells:
        cells = ArrowCells(self.heads[name], lambda: column)
        if self.block.is_quoted and cells.longest() > MAX_CELL_CHARACTERS:
            raise pa.ArrowInvalid("a cell is too long")
        return cells

    def _parsed(self, types: dict[str, Any], other_type: Any, only: Sequence[str] = ()) -> Iterator[pa.Table]:
        """pyarrow's own threads would hold the whole table twice, and wait while a piece is copied out."""
        block = self.block
        read = csv.ReadOptions(column_names=[*self.heads], block_size=1 << 30, use_threads=False)
        parse = csv.ParseOptions(
            delimiter=block.separator,
            quote_char='"' if block.is_quoted else False,
            newlines_in_values=block.is_quoted,
        )
        convert = csv.ConvertOptions(
            check_utf8=False,
            column_types=types,
            default_column_type=other_type,
            null_values=self.likely_gaps,
            decimal_point=self.decimal,
            include_columns=only,
        )

        def parsed(piece: tuple[int, int]) -> pa.Table:
            if block.is_quoted and not block.has_sound_quotes(piece):
                raise pa.ArrowInvalid("a quote is out of place")
            lines = pa.BufferReader(pa.py_buffer(block.data)[slice(*piece)])
            return csv.read_csv(lines, read, parse, convert, POOL)

        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            yield from pool.map(parsed, block.pieces)


def _likely_decimal_mark(heads: list[tuple[str, ...]], separator: str) -> str:
    if separator == ",":
        return "."
    sample = "\n".join(map("\n".join, heads))
    counts = {mark: len(re.findall(rf"(?m)^ *-?\d*[{mark}]\d+(?:[eE][+-]?\d+)? *$", sample)) for mark in ".,"}
    # Between semicolons a late 1.234 could be either, so it must be left to the typing rules.
    return NO_MARK if separator == ";" and not any(counts.values()) else max(counts, key=counts.__getitem__)


def _column(table: Any, name: str) -> pa.ChunkedArray:
    return table()[name]


def _all_have_blanks(columns: list[Cells]) -> bool:
    return all(cells.numbers is not None or "" in map(str.strip, cells.distinct) for cells in columns[::-1])
