"""The tree as one CASE expression in standard SQL.

Databases refuse deep nesting. So on a tall tree the largest branch is not nested: it carries on in the same
CASE, after the other branches have taken their rows. Each of those holds at most half of the tree, which
keeps the recursion here to a few levels however deep the tree is.
"""

import math
from collections.abc import Sequence

from dtree_cli.core.cases import Case
from dtree_cli.core.rules import Term
from dtree_cli.core.schema import Attribute, full_date
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.views.words import full_number

MOST_NESTED = 8  # SQL Server allows 10 levels of CASE, and older SQLite about 15
INDENT = "  "


def sql_lines(root: Case, classes: Sequence[str]) -> list[str]:
    writer = _Writer(root, classes)
    if root.ways:
        writer.write(root, 1, [])
    else:
        writer.when(["1 = 1"], root, 1)
    return ["CASE", *writer.lines, "END"]


class _Writer:
    def __init__(self, root: Case, classes: Sequence[str]) -> None:
        self.lines: list[str] = []
        self._classes = {NO_CLASS: "NULL", **dict(enumerate(map(_string, classes)))}
        self._sizes: dict[Case, int] = {}
        self._heights: dict[Case, int] = {}
        forks = [root]
        for fork in forks:
            forks += (case for _, case in fork.ways if case.ways)
        for fork in reversed(forks):
            self._sizes[fork] = sum(self._sizes.get(case, 1) for _, case in fork.ways)
            self._heights[fork] = 1 + max((self._heights.get(case, 0) for _, case in fork.ways), default=0)

    def write(self, fork: Case, level: int, given: list[str]) -> None:
        """The WHEN lines for the rows that meet the `given` tests."""
        while level + self._heights[fork] - 1 > MOST_NESTED and self._heights[fork] > 1:
            ways = _grouped(fork)
            last_term, largest = max(ways, key=lambda way: self._sizes.get(way[1], 0))
            for term, case in ways:
                if case is not largest:
                    self.when([*given, _test(term)], case, level)
            for test in _strays(last_term, fork):
                self.when([*given, test], Case(), level)
            fork = largest
        for term, case in _grouped(fork):
            self.when([*given, _test(term)], case, level)
        if given:
            self.when(given, Case(), level)

    def when(self, tests: list[str], case: Case, level: int) -> None:
        opening = f"{INDENT * level}WHEN {' AND '.join(tests)} THEN "
        if not case.ways:
            self.lines.append(opening + self._classes[case.label])
        elif level < MOST_NESTED:
            self.lines.append(opening + "CASE")
            self.write(case, level + 1, [])
            self.lines.append(INDENT * level + "END")
        else:
            self.write(case, level, tests)


def _grouped(fork: Case) -> list[tuple[Term, Case]]:
    """Values that lead straight to the same class share a line."""
    if len(fork.ways) <= 2:
        return fork.ways
    groups: dict[Case | int, list[tuple[Term, Case]]] = {}
    for term, case in fork.ways:
        groups.setdefault(case.label if term.values and not case.ways else case, []).append((term, case))
    ways = []
    for group in groups.values():
        term, case = group[0]
        if len(group) > 1:
            values = tuple(value for member, _ in group for value in member.values or ())
            term = term._replace(values=values, takes_gaps=any(member.takes_gaps for member, _ in group))
        ways.append((term, case))
    return ways


def _strays(last: Term, fork: Case) -> list[str]:
    """Tests for the rows that none of the other ways took, and that the last one must not take either."""
    column = _column(last.attribute)
    tests = [] if any(term.takes_gaps for term, _ in fork.ways) else [f"{column} IS NULL"]
    if last.attribute.is_nominal and last.values is not None:
        tests.append(_test(Term(last.attribute, excluded=last.values, takes_gaps=False)))
    return tests


def _test(term: Term) -> str:
    column = _column(term.attribute)
    if not term.takes_known_values:
        return f"{column} IS NULL"
    if term.at_most < math.inf:
        known = f"{column} <= {_threshold(term.attribute, term.at_most)}"
    elif term.above > -math.inf:
        known = f"{column} > {_threshold(term.attribute, term.above)}"
    else:
        known = f"{column} {_among(term)}"
    return f"({known} OR {column} IS NULL)" if term.takes_gaps else known


def _among(term: Term) -> str:
    values = [_string(value) for value in term.values or term.excluded]
    if not values:
        return "IS NOT NULL"
    if len(values) == 1:
        return f"{'=' if term.values else '<>'} {values[0]}"
    return f"{'IN' if term.values else 'NOT IN'} ({', '.join(values)})"


def _threshold(attribute: Attribute, number: float) -> str:
    return _string(full_date(number)) if attribute.kind == "date" else full_number(number)


def _column(attribute: Attribute) -> str:
    return '"' + attribute.name.replace('"', '""') + '"'


def _string(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
