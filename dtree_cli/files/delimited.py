"""Delimited text. The csv module is the judge of what a row is; `bulk` only reads the same rows faster."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, compress, islice, repeat

from dtree_cli.core.schema import Schema
from dtree_cli.errors import DataError
from dtree_cli.files import layout as layouts
from dtree_cli.files.cells import HEAD_ROWS, NO_VALUE, Cells, ListedCells
from dtree_cli.files.decoding import Text
from dtree_cli.files.footer import Footer
from dtree_cli.files.layout import BLANKS, Row, is_blank
from dtree_cli.files.limits import MAX_CELL_CHARACTERS, long_line_at
from dtree_cli.files.naming import make_table
from dtree_cli.files.options import DataOptions
from dtree_cli.files.separators import find_separator, with_ascii_separator, without_padding
from dtree_cli.files.table import Table
lazy from dtree_cli.files import bulk

BULK_BYTES = 500_000  # from here on, pyarrow repays the time that it takes to import
_BATCH_ROWS = 2_000
_STRETCH_BYTES = 1 << 16


@dataclass(frozen=True)
class _Rows:
    """The rows in a stretch of whole lines."""

    text: Text
    separator: str
    start: int
    end: int

    def numbered(self) -> Iterator[tuple[int, int, Row]]:
        """Each row that is not blank, with its first line and its offset."""
        stream = io.BytesIO(self.text.data)
        stream.seek(self.start)
        reader = csv.reader(map(bytes.decode, stream), delimiter=self.separator, strict=True)
        first_line = self.text.line_at(self.start)
        while (offset := stream.tell()) < self.end:
            line = first_line + reader.line_num
            try:
                row = next(reader)
            except csv.Error as error:
                raise self._quoting_fault(line, str(error), first_line + reader.line_num - 1) from None
            if not is_blank(row):
                yield line, offset, row

    def last_first(self) -> Iterator[tuple[int, Row]]:
        """The last rows that are not blank, with their offsets, as far back as each is one line."""
        data, end = self.text.data, self.end
        while end > self.start:
            offset = max(data.rfind(b"\n", self.start, end - 1) + 1, self.start)
            line = data[offset:end].decode()
            if line.count('"') % 2 or len(line) > MAX_CELL_CHARACTERS:
                return
            row = next(csv.reader([line], delimiter=self.separator))
            if not is_blank(row):
                yield offset, row
            end = offset

    def trimmed(self) -> _Rows:
        """Without the rows of bare separators that spreadsheets leave at the end, a million at times."""
        data, padding = self.text.data, f"{BLANKS}{self.separator}\n".encode()
        for end in range(self.end, self.start, -_STRETCH_BYTES):
            start = max(end - _STRETCH_BYTES, self.start)
            if filled := len(data[start:end].rstrip(padding)):
                return replace(self, end=data.index(b"\n", start + filled) + 1)
        return replace(self, end=self.start)

    def with_gap_rows(self, width: int) -> _Rows:
        """With `?` in rows of empty cells, so that predictions line up with the file. Padding stays out."""
        data, start, end = self.text.data, self.start, self.end
        empty = (self.separator * (width - 1) or '""').encode() + b"\n"
        while data.endswith(b"\n" + empty, 0, start):
            start -= len(empty)
        end += len(empty) if len(data) - end == len(empty) and data.endswith(empty) else 0
        if self.separator == " " or data.find(b"\n" + empty, max(start - 1, 0), end) < 0:
            return self
        gaps = self.separator.join("?" * width).encode() + b"\n"
        row_or_quoted = re.compile(rb'(?m)^%s|("[^"]*")' % re.escape(empty))
        rows = row_or_quoted.sub(lambda match: match[1] or gaps, data[start:end])
        return replace(
            self, text=replace(self.text, data=data[:start] + rows), start=start, end=start + len(rows)
        )

    def batches(self, width: int) -> Iterator[list[list[str]]]:
        """Every row that is not blank, checked."""
        stream, rows = self._reader()
        start = 0
        try:
            while batch := list(islice(rows, _BATCH_ROWS)):
                batch = list(compress(batch, _contents(batch)))
                if set(map(len, batch)) - {width}:
                    raise csv.Error
                yield batch
                start = stream.tell()
        except csv.Error:
            raise replace(self, start=self.start + start).first_fault(width) from None

    def column(self, width: int, at: int) -> list[str]:
        """Unchecked: a faulty row is named when the table is read."""
        try:
            return [row[at] for row in self._reader()[1] if len(row) == width and not is_blank(row)]
        except csv.Error:
            return []

    def _reader(self) -> tuple[io.BytesIO, Iterator[list[str]]]:
        stream = io.BytesIO(self.text.data[self.start : self.end])
        return stream, csv.reader(map(bytes.decode, stream), delimiter=self.separator, strict=True)

    def check_uneven_stretches(self, width: int) -> None:
        """Without quotes, counting separators finds a ragged row in a fraction of the time."""
        data, start = self.text.data, self.start
        while start < self.end:
            end = data.find(b"\n", start + _STRETCH_BYTES, self.end) + 1 or self.end
            if data.count(self.separator.encode(), start, end) != (width - 1) * data.count(b"\n", start, end):
                deque(replace(self, start=start, end=end).batches(width), maxlen=0)
            start = end

    def locate(self, row: int) -> str:
        stream, rows = self._reader()
        deque(islice(filter(None, _contents(rows)), row), maxlen=0)
        return f"line {next(replace(self, start=self.start + stream.tell()).numbered())[0]}"

    def first_fault(self, width: int) -> DataError:
        for line, _, row in self.numbered():
            if len(row) != width:
                hint = (
                    "Put quotes around a value that holds the separator, or set --sep."
                    if len(row) > width
                    else "Write ? for a missing value. --skip and --footer leave out lines around a table."
                )
                cells = "1 cell" if len(row) == 1 else f"{len(row):,} cells"
                return self.text.fault(line, f"{cells}, but the table has {width:,} columns.", hint)
        return DataError(f"{self.text.name}: --footer cuts through a quoted cell.", "Give a smaller number.")

    def _quoting_fault(self, line: int, error: str, reached: int) -> DataError:
        hint = 'Close the quote. Inside quotes, a quote is written twice: "6"" pipe".'
        if "limit" in error:
            cause = f"a cell is longer than the limit of {MAX_CELL_CHARACTERS:,} characters."
            return self.text.fault(line, cause, "If a quote opens on this line, close it.")
        if reached > line or "end of data" in error:
            return self.text.fault(line, "a quote opens and is not closed.", hint)
        return self.text.fault(line, "a cell goes on after its closing quote.", hint)


def _contents(rows: Iterable[Row]) -> Iterator[str]:
    """Empty for a blank row."""
    return map(str.strip, map("".join, rows), repeat(BLANKS))


def read_delimited(
    text: Text, options: DataOptions, schema: Schema | None, to_predict: bool = False
) -> Table:
    everything, separator_notices = _all_rows(text, options, schema)
    head = layouts.first_rows(row for _, _, row in everything.numbered())
    layout = layouts.find_layout(text.name, head, options, schema, to_predict)
    body, notices = _body(everything, layout, head[layout.start :], options, to_predict)
    if to_predict and all(
        layout.header or ()
    ):  # an empty column marks a sheet that was saved with its margins
        body = body.with_gap_rows(layout.width)
    is_bulk = body.end - body.start >= BULK_BYTES
    width = layout.width
    columns, n_rows = _read_bulk(body, width, options.na) if is_bulk else _read_small(body, width)
    table = make_table(text.name, layout, columns, n_rows, body.locate)
    data = body.text.data
    is_plain = is_bulk and len(table.names) == width and data.find(b'"', body.start, body.end) < 0
    return replace(
        table,
        notices=text.notices + separator_notices + table.notices + notices,
        separator=body.separator,
        is_bulk=is_bulk,
        lines=memoryview(data)[body.start : body.end] if is_plain else None,
    )


def _all_rows(text: Text, options: DataOptions, schema: Schema | None) -> tuple[_Rows, list[str]]:
    skipped = sum(map(len, islice(io.BytesIO(text.data), options.skip or 0)))
    separator, start, notices = find_separator(text.data, skipped, options.sep, schema)
    data, separator = with_ascii_separator(text.data, start, separator)
    data = without_padding(data, start, separator)
    return _Rows(replace(text, data=data), separator, start, len(data)).trimmed(), notices


def _body(
    rows: _Rows, layout: layouts.Layout, head: list[Row], options: DataOptions, to_predict: bool
) -> tuple[_Rows, list[str]]:
    """The stretch from the first row of data to the last."""
    if not head:
        return replace(rows, start=rows.end), []
    rows = replace(rows, start=next(islice(rows.numbered(), layout.start, None))[1])
    footer = Footer(head, layout.width, partial(rows.column, layout.width), options, to_predict)
    count, notices = footer.count(row for _, row in rows.last_first())
    end = min((offset for offset, _ in islice(rows.last_first(), count)), default=rows.end)
    return replace(rows, end=end).trimmed(), notices


def _read_small(body: _Rows, width: int) -> tuple[list[Cells], int]:
    rows = list(chain.from_iterable(body.batches(width)))
    return ListedCells.of_rows(rows, width), len(rows)


def _read_bulk(body: _Rows, width: int, more_gaps: tuple[str, ...]) -> tuple[list[Cells], int]:
    head = [row for _, _, row in islice(body.numbered(), HEAD_ROWS)]
    if set(map(len, head)) != {width}:
        raise body.first_fault(width)

    def read(data: bytes, start: int, end: int) -> bulk.Columns | None:
        is_quoted = data.find(b'"', start, end) >= 0
        block = bulk.Block(data, start, end, body.separator, is_quoted, (*NO_VALUE, *more_gaps))
        return bulk.read_columns(block, head)

    data, start, end = body.text.data, body.start, body.end
    is_quoted = data.find(b'"', start, end) >= 0
    blank_row = re.compile(rf'\n[{BLANKS}"{re.escape(body.separator)}]+(?=\n)'.encode())
    columns = None
    if long_line_at(data, MAX_CELL_CHARACTERS) is None:
        columns = read(data, start, end)
        if (columns is None or columns.may_have_blank_rows) and blank_row.search(data, start, end):
            columns = None
            if not is_quoted:  # between quotes, what looks like a blank row may be part of a cell
                data = blank_row.sub(b"", data[start:end])
                columns = read(data, 0, len(data))
    if columns is None:
        if not is_quoted:
            body.check_uneven_stretches(width)
        data = _rewritten(body, width)
        columns = read(data, 0, len(data))
    if columns is None:
        raise DataError(f"{body.text.name} has a row that is too long to read.", "Shorten its cells.")
    return columns.cells, columns.n_rows


def _rewritten(body: _Rows, width: int) -> bytes:
    """The rows in a form that pyarrow takes, unless the csv module finds a fault in them."""
    stream = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    writer = csv.writer(stream, delimiter=body.separator, lineterminator="\n")
    writer.writerows(chain.from_iterable(body.batches(width)))
    return stream.detach().getvalue()
