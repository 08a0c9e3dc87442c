"""Totals and remarks below a table."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import filterfalse, takewhile
from math import isclose

from dtree_cli.files import numbers
from dtree_cli.files.cells import HEAD_ROWS, NO_VALUE, listed, tidy
from dtree_cli.files.layout import Row, first_cell, holds_measures
from dtree_cli.files.options import DataOptions

_TOTAL = r"(?:grand |sub)?totals?|sum|average|mean|итого?|всего|среднее|[合总總小][计計]|平均值?|summe|gesamt"
_REMARK = r"#.*|```|\(\d+ rows?.*\)|(?:sources?|notes?|источник|примечание|(?:数据|资料)?来源|备?注) ?[:：].*"


@dataclass(frozen=True)
class Footer:
    """Words such as `mean` make a row a suspect. It is skipped only if it also is no row of the table."""

    head: list[Row]  # the first rows of data
    width: int
    column: Callable[[int], list[str]]  # a column's cells, from all the rows that have this width; slow
    options: DataOptions
    to_predict: bool

    def count(self, last_rows: Iterable[Row]) -> tuple[int, list[str]]:
        """How many rows at the end (given last first, none blank) are totals or remarks, and notices."""
        if self.options.footer is not None:
            return self.options.footer, []
        suspects = list(takewhile(lambda row: _is_suspect(row, self.head), last_rows))
        n_wide = sum(len(row) == self.width for row in suspects)
        count = len(list(takewhile(lambda row: self._is_no_row(tidy(row), n_wide), suspects)))
        skipped, kept = (list(map(first_cell, rows[::-1])) for rows in (suspects[:count], suspects[count:]))
        notices = [f"Skipped {listed(skipped)} below the table. --footer 0 reads it."] if skipped else []
        if kept:
            notices.append(
                f"Read {listed(kept)} as data. --footer {len(suspects)} skips a total or a remark."
            )
        return count, notices

    def _is_no_row(self, row: Row, n_suspects: int) -> bool:
        if len(row) != self.width:
            return True
        label, *others = [at for at, cell in enumerate(row) if cell] or [0]
        above = [tidy(other) for other in self.head[:HEAD_ROWS] if len(other) == self.width]
        gaps = NO_VALUE.union(self.options.na)
        if holds_measures([other[label] for other in above if other != row], gaps):
            return True
        # A row without a class is of no use, unless it is to get one.
        has_no_class = self.options.target is None and not row[-1 - _margin(above)]
        if not self.to_predict and (has_no_class or not others):
            return True
        if not others:
            return False
        # The largest number is the least likely to fit by chance.
        at = max(others, key=lambda at: max(map(abs, _numbers([row[at]])), default=0))
        cells = self.column(at)
        return _sums_up(row[at], list(filterfalse(gaps.__contains__, tidy(cells[: len(cells) - n_suspects]))))


def _margin(rows: list[list[str]]) -> int:
    """How many columns on the right are empty."""
    return next((at for at, column in enumerate(reversed(list(zip(*rows, strict=True)))) if any(column)), 0)


def _numbers(cells: list[str]) -> list[float]:
    """Empty unless all are numbers."""
    texts = numbers.bare(cells).texts
    return next((numbers.to_floats(texts, mark) for mark in numbers.fitting_marks(texts)), [])


def _sums_up(total: str, cells: list[str]) -> bool:
    """Whether it is their sum or their mean, as rounded to its own last digit."""
    texts = numbers.bare([*cells, total]).texts
    for mark in numbers.fitting_marks(texts) if cells else ():
        *parts, stated = numbers.to_floats(texts, mark)
        digits, _, power = texts[-1].lower().partition("e")
        slack = float(f"0.{'0' * len(digits.partition(mark)[2])}5e{power or 0}")
        whole = sum(parts)
        if any(-slack < stated - x <= slack or isclose(stated, x) for x in (whole, whole / len(parts))):
            return True
    return False


def _is_suspect(row: Row, above: list[Row]) -> bool:
    first, *others = [*filter(None, tidy(row))] or [""]
    if any(first in other and other != row for other in above):
        return False
    if re.fullmatch(rf"(?i)(?:{_TOTAL}) ?[:：]?", first):
        return all(map(numbers.is_number, others))
    if others or len(above[0]) == 1:
        return False
    if re.fullmatch(rf"(?i){_REMARK}", first):
        return True
    # A sentence is a remark too, unless the rows above begin with several words as well.
    is_sentence = first.count(" ") > 1 and bool(row[0].strip())
    return is_sentence and not any(" " in other[0].strip() for other in above if other != row)
