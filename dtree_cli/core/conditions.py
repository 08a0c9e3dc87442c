"""A test's branches in the schema's words."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from dtree_cli.core.schema import Attribute
from dtree_cli.core.tree import ONE_VALUE, SUBSET, THRESHOLD

GAP = "?"


class Condition(NamedTuple):
    """What the rows of one branch have in common."""

    attribute: Attribute
    operator: Literal["<=", ">", "=", "!=", "in"]
    threshold: float = 0.0  # for <= and >
    values: tuple[str, ...] = ()  # for =, != and in
    names_gap: bool = False  # a gap is listed beside `values`, as a value of its own
    takes_gaps: bool = False  # rows with a gap go this way, whole

    @property
    def operand(self) -> str:
        """`77.5`, `Sunny` or `{Sunny,Rain}`."""
        if self.operator in ("<=", ">"):
            return self.attribute.show(self.threshold)
        listed = ",".join((*self.values, GAP) if self.names_gap else self.values)
        return f"{{{listed}}}" if self.operator == "in" else listed

    @property
    def branch_name(self) -> str:
        """As on an edge: `<= 77.5`, `Sunny`, `!= Sunny` or `{Sunny,Rain}`."""
        return self.operand if self.operator in ("=", "in") else f"{self.operator} {self.operand}"

    @property
    def step(self) -> str:
        """As in `--node`: `Humidity<=77.5`, `Outlook=Sunny` or `Outlook={Sunny,Rain}`."""
        return f"{self.attribute.name}{'=' if self.operator == 'in' else self.operator}{self.operand}"

    def __str__(self) -> str:
        return f"{self.attribute.name} {self.operator} {self.operand}"


def conditions_of(
    attribute: Attribute,
    test: int,
    n_branches: int,
    threshold: float,
    routes: Iterable[tuple[int, int]],
    gap_branch: int,
) -> list[Condition]:
    """One condition for each branch. `routes` pairs value codes with their branches."""
    if test == THRESHOLD:
        return [
            Condition(attribute, "<=", threshold, takes_gaps=gap_branch == 0),
            Condition(attribute, ">", threshold, takes_gaps=gap_branch == 1),
            Condition(attribute, "=", names_gap=True, takes_gaps=True),
        ][:n_branches]
    groups: list[list[str]] = [[] for _ in range(n_branches)]
    branch_naming_gap = -1
    for code, branch in routes:
        if code < len(attribute.values):
            groups[branch].append(attribute.values[code])
        else:
            branch_naming_gap = branch
    if test == ONE_VALUE:
        value, names_gap = tuple(groups[0]), branch_naming_gap == 0
        return [
            Condition(attribute, "=", 0.0, value, names_gap, gap_branch == 0),
            Condition(attribute, "!=", 0.0, value, names_gap, gap_branch == 1),
        ]
    operator: Literal["in", "="] = "in" if test == SUBSET else "="
    return [
        Condition(attribute, operator, 0.0, tuple(group), branch == branch_naming_gap, branch == gap_branch)
        for branch, group in enumerate(groups)
    ]
