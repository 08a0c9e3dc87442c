"""Totals and remarks below a table."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile

from dtree_cli.files.cells import listed, tidy
from dtree_cli.files.layout import Row, first_cell
from dtree_cli.files.numbers import is_number
from dtree_cli.files.options import DataOptions

_TOTAL = r"(?:grand |sub)?totals?|sum|average|mean|итого?|всего|среднее|[合总總小][计計]|平均值?|summe|gesamt"
_REMARK = r"#.*|```|\(\d+ rows?.*\)|(?:sources?|notes?|источник|примечание|(?:数据|资料)?来源|备?注) ?[:：].*"


def count_footer(last_rows: Iterable[Row], above: list[Row], options: DataOptions) -> tuple[int, list[str]]:
    """How many rows at the end (given last first, none blank) are totals or remarks, and a notice."""
    if options.footer is not None:
        return options.footer, []
    skipped = [first_cell(row) for row in takewhile(lambda row: _is_footer(row, above), last_rows)]
    if not skipped:
        return 0, []
    return len(skipped), [f"Skipped {listed(skipped[::-1])} below the table. --footer 0 reads it."]


def _is_footer(row: Row, above: list[Row]) -> bool:
    first, *others = [*filter(None, tidy(row))] or [""]
    if any(first in other and other != row for other in above):
        return False
    if re.fullmatch(rf"(?i)(?:{_TOTAL}) ?[:：]?", first):
        return all(map(is_number, others))
    if others or len(above[0]) == 1:
        return False
    if re.fullmatch(rf"(?i){_REMARK}", first):
        return True
    # A sentence is a remark too, unless the rows above begin with several words as well.
    is_sentence = first.count(" ") > 1 and bool(row[0].strip())
    return is_sentence and not any(" " in other[0].strip() for other in above if other != row)
