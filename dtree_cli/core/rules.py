"""Paths as rules: all that a path asks of one attribute is merged into one term."""

import math
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from typing import NamedTuple

from dtree_cli.core.conditions import Condition
from dtree_cli.core.model import Branch
from dtree_cli.core.outline import Outline
from dtree_cli.core.paths import Paths
from dtree_cli.core.schema import Attribute


class Term(NamedTuple):
    """What an attribute may be. With the defaults, anything."""

    attribute: Attribute
    above: float = -math.inf
    at_most: float = math.inf
    values: tuple[str, ...] | None = None  # one of these; if there are none, only a gap will do
    excluded: tuple[str, ...] = ()  # while `values` is None
    takes_gaps: bool = True

    def narrowed(self, condition: Condition) -> Term:
        attribute, above, at_most, values, excluded, takes_gaps = self
        if condition.operator == "<=":
            at_most = min(at_most, condition.threshold)
        elif condition.operator == ">":
            above = max(above, condition.threshold)
        elif condition.operator != "!=":
            values, excluded = self.allowed(condition.values), ()
        elif values is None:
            excluded += condition.values
        else:
            values = _without(values, condition.values)
        return Term(attribute, above, at_most, values, excluded, takes_gaps and condition.takes_gaps)

    def allowed(self, values: tuple[str, ...]) -> tuple[str, ...]:
        """Those of `values` that meet the term."""
        if self.values is not None:
            return tuple(filter(set(self.values).__contains__, values))
        return _without(values, self.excluded) if self.excluded else values

    @property
    def takes_known_values(self) -> bool:
        return self.values != () and self.above < self.at_most


def _without(values: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filterfalse(set(others).__contains__, values))


Terms = dict[str, Term]  # by attribute name, in the order of their first tests; never changed in place


class Rule(NamedTuple):
    node: int
    terms: Terms
    cover: float  # the share of the training weight that meets the terms
    accuracy: float | None  # the share of that which has the node's class; None if there is none


def narrowed(terms: Terms, condition: Condition) -> Terms:
    name = condition.attribute.name
    return {**terms, name: (terms.get(name) or Term(condition.attribute)).narrowed(condition)}


def terms_of(path: Iterable[Condition]) -> Terms:
    terms: Terms = {}
    for condition in path:
        terms = narrowed(terms, condition)
    return terms


def walk_terms(outline: Outline, start: int, terms: Terms) -> Iterator[tuple[int, Terms]]:
    """`start`, whose terms are given, and each shown node below it, depth first."""
    pending = [(start, terms)]
    while pending:
        node, terms = pending.pop()
        yield node, terms
        for entry in reversed(outline.below(node)):
            if isinstance(entry, Branch):
                pending.append((entry.node, narrowed(terms, entry.condition)))


def rules_of(outline: Outline) -> Iterator[Rule]:
    """One for each leaf, or folded node, with its whole path from the root."""
    tree = outline.model.tree
    for node, terms in walk_terms(outline, outline.start, terms_of(Paths(outline.model).to(outline.start))):
        if outline.is_open(node):
            continue
        if weight := tree.weight[node]:
            yield Rule(node, terms, weight / tree.weight[0], 1 - tree.errors(node) / weight)
        else:
            yield Rule(node, terms, 0.0, None)
