"""Sparse ARFF rows, `{index value, ...}`. The work grows with the entries, not with rows times columns."""

import re
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, count, islice, repeat
from operator import add, lt, mul, ne
from typing import Any

from dtree_cli.files.arff_tokens import as_token
from dtree_cli.files.cells import HEAD_ROWS, Cells
from dtree_cli.files.limits import MAX_PACKED_CELLS, check_size
from dtree_cli.files.table import Declaration

_BATCH_ROWS = 2_000


class SparseCells(Cells):
    def __init__(self, n_rows: int, omitted: str, rows: array[int], cells: list[str]) -> None:
        self._n_rows, self._omitted, self._rows, self._cells = n_rows, omitted, rows, cells

    @property
    def head(self) -> Sequence[str]:
        given = dict(zip(self._rows[:HEAD_ROWS], self._cells, strict=False))
        return [given.get(row, self._omitted) for row in range(min(HEAD_ROWS, self._n_rows))]

    @cached_property
    def _first_omitted(self) -> int:
        return [*map(ne, self._rows, count()), True].index(True)

    @cached_property
    def distinct(self) -> list[str]:
        omitted = [self._omitted] if len(self._rows) < self._n_rows else []
        return list(dict.fromkeys(chain(self._cells[: self._first_omitted], omitted, self._cells)))

    def spread(self, meanings: array[Any]) -> Any:
        return self._filled(meanings)

    def first_row(self, index: int) -> int:
        return self.texts(None).index(self.distinct[index])

    def texts(self, spellings: list[str] | None) -> list[str]:
        texts: list[str] = self._filled(spellings or self.distinct)
        return texts

    def _filled(self, meanings: array[Any] | list[str]) -> Any:
        at = self.distinct.index(self._omitted) if len(self._rows) < self._n_rows else 0
        filled: Any = meanings[at : at + 1] * self._n_rows
        meaning = dict(zip(self.distinct, meanings, strict=True))
        _run(map(filled.__setitem__, self._rows, map(meaning.__getitem__, self._cells), strict=True))
        return filled


def read_sparse(name: str, plain: str, declarations: list[Declaration]) -> tuple[list[Cells], int] | None:
    """Read the output of `plain_rows`; None if it has a fault. Weights, if any, are one more column."""
    width = len(declarations)
    lines = list(filter(None, plain.split("\n")))
    check_size(name, len(lines), width, MAX_PACKED_CELLS)
    rows = [array("i") for _ in range(width + 1)]
    cells: list[list[str]] = [[] for _ in range(width + 1)]
    shared: dict[str, str] = {}
    for start in range(0, len(lines), _BATCH_ROWS):
        entries = _entries(lines[start : start + _BATCH_ROWS], start, width)
        if entries is None:
            return None
        at, numbers, values = entries
        _run(map(array.append, map(rows.__getitem__, at), numbers, strict=True))
        shared_values = map(shared.setdefault, values, values, strict=True)
        _run(map(list.append, map(cells.__getitem__, at), shared_values, strict=True))
    omitted = [*map(_omitted, declarations), *["{1}"] * bool(cells[width])]
    return [SparseCells(len(lines), *column) for column in zip(omitted, rows, cells, strict=False)], len(
        lines
    )


def _entries(lines: list[str], first_row: int, width: int) -> tuple[list[int], list[int], list[str]] | None:
    """Each entry's column, row and cell."""
    if not all(map(str.startswith, lines, repeat("{"))):
        lines = [line if line.startswith("{") else _as_sparse(line, width) for line in lines]
    text = "\n".join(lines)
    pairs = re.findall(r"(?m)^\{([^{}\n]*)\}(?:,(\{[^{}\n,]+\}))?$", text)
    if len(pairs) != len(lines):
        return None
    bodies, weights = zip(*pairs, strict=True)
    commas = list(map(str.count, bodies, repeat(",")))
    words = ",".join(filter(None, bodies)).split(",") if any(bodies) else []
    sizes = [(number + 1) // 2 for number in commas]
    if 2 * sum(sizes) != len(words) or not all(map(re.compile("[0-9]{1,9}").fullmatch, set(words[::2]))):
        return None
    at = list(map(int, words[::2]))
    numbers = list(chain.from_iterable(map(repeat, count(first_row), sizes)))
    places = list(map(add, map(mul, numbers, repeat(width)), at, strict=True))
    if max(at, default=0) >= width or not all(map(lt, places, islice(places, 1, None), strict=False)):
        return None
    weighted = [row for row, weight in enumerate(weights, first_row) if weight] if any(weights) else []
    return at + [width] * len(weighted), numbers + weighted, words[1::2] + list(filter(None, weights))


def _as_sparse(line: str, width: int) -> str:
    """A dense row among sparse ones."""
    values, brace, weight = line.partition(",{")
    if values.count(",") != width - 1:
        return line
    return "{" + ",".join(map("{},{}".format, count(), values.split(","))) + "}" + brace + weight


def _omitted(declaration: Declaration) -> str:
    """What an omitted entry is: zero, or the first declared value."""
    if declaration.kind == "numeric":
        return "0"
    return as_token(declaration.values[0]) if declaration.values else "?"


def _run(calls: Iterator[object]) -> None:
    deque(calls, maxlen=0)
