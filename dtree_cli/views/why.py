"""Why a row got its class: the path, the leaf's counts, and the blend where the row was divided."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import isnan

from dtree_cli.core.dataset import MISSING, UNSEEN, Dataset
from dtree_cli.core.model import Model
from dtree_cli.core.record import Visit
from dtree_cli.core.tree import NO_CLASS
from dtree_cli.core.votes import Voting
from dtree_cli.views.safe import printable
from dtree_cli.views.text import INDENT
from dtree_cli.views.words import amount, counted

MOST_LEAVES = 12  # a row with many gaps can reach every leaf
MOST_CLASSES = 6
NEW_VALUE = "a value not seen in training"
NO_PREDICTION = "no class"


class Why:
    """`visits` is always one row's, depth first."""

    def __init__(self, model: Model) -> None:
        self.model, self.tree = model, model.tree
        self._voting = Voting(model)
        self._tests = cache(self._tests_at)
        self._leaf = cache(self._leaf_text)

    def line(self, visits: Sequence[Visit]) -> str:
        """For a cell: `Wind unknown: 0.6 [Wind = Weak -> Yes (Yes: 3)] + 0.4 [...]`."""
        shown, hidden = self._heaviest(visits)
        pieces, level = [], 0
        for visit, parent, depth in self._nested(shown):
            if parent is not None:
                opening = "; " if parent.node else ""
                if parent.is_blended:
                    closing = "]" * (level - depth + 1) + " + " if level >= depth else ""
                    opening = f"{closing}{visit.share:.3g} ["
                pieces += [opening, self._test(parent.node, visit.node)]
            level = depth
            if visit.is_blended:
                pieces.append(f"{'; ' if visit.node else ''}{self._name(visit.node)} unknown: ")
            elif self.tree.is_leaf(visit.node):
                pieces.append(f"{' -> ' if visit.node else 'always '}{self._leaf(visit.node)}")
        return "".join(pieces) + "]" * level + (f" + {_others(hidden)}" if hidden else "")

    def lines(
        self,
        visits: Sequence[Visit],
        data: Dataset,
        row: int,
        probabilities: Sequence[float],
        with_sums: bool,
    ) -> list[str]:
        """For reading. The probabilities are worked out if they decide, or `with_sums`."""
        shown, hidden = self._heaviest(visits)
        lines = []
        for visit, parent, depth in self._nested(shown):
            node = visit.node
            if parent is not None and parent.is_blended:
                part = f"{amount(self.tree.weight[node])}/{amount(self.tree.weight[parent.node])}"
                lines.append(f"{INDENT * (depth - 1)}{part} go to {self._test(parent.node, node)}")
            elif parent is not None:
                lines.append(
                    INDENT * depth + self._test(parent.node, node) + self._aside(parent.node, data, row)
                )
            if visit.is_blended:
                cause = self._cause(node, data, row)
                lines.append(f"{INDENT * depth}{cause}, so the row is divided as the training rows were:")
            elif self.tree.is_leaf(node):
                share = f", with {visit.share:.3g} of the row" if depth else ""
                lines.append(f"{INDENT * depth}Leaf: {self._leaf(node)}{share}")
        if hidden:
            lines.append(f"... and {_others(hidden)}")
        if with_sums or any(visit.is_blended for visit in visits):
            lines += self._sums(shown, bool(hidden), probabilities)
        return list(map(printable, lines))

    def verdict(self, label: int, probabilities: Sequence[float]) -> str:
        if label == NO_CLASS:
            return f"Predicted: {NO_PREDICTION}"
        tie = ", tied with another class" if list(probabilities).count(probabilities[label]) > 1 else ""
        name = printable(self.model.schema.classes[label])
        return f"Predicted: {name} (probability {probabilities[label]:.3f}{tie})"

    def _heaviest(self, visits: Sequence[Visit]) -> tuple[Sequence[Visit], list[Visit]]:
        """The ways to the leaves that most of the row reaches, and the other leaves."""
        leaves = [visit for visit in visits if self.tree.is_leaf(visit.node)]
        if len(leaves) <= MOST_LEAVES:
            return visits, []
        kept = set()
        for node, *_ in heapq.nlargest(MOST_LEAVES, leaves, key=lambda leaf: leaf.share):
            while node >= 0 and node not in kept:
                kept.add(node)
                node = self.tree.parent(node)
        return [v for v in visits if v.node in kept], [leaf for leaf in leaves if leaf.node not in kept]

    def _nested(self, visits: Sequence[Visit]) -> Iterator[tuple[Visit, Visit | None, int]]:
        """Each visit with the one above it, and how often the row has been divided on the way."""
        above: list[tuple[Visit, int]] = []
        for visit in visits:
            while above and visit.node not in self.tree.children(above[-1][0].node):
                above.pop()
            parent, depth = above[-1] if above else (None, 0)
            depth += parent is not None and parent.is_blended
            above.append((visit, depth))
            yield visit, parent, depth

    def _name(self, node: int) -> str:
        return self.model.schema.attributes[self.tree.attribute[node]].name

    def _test(self, parent: int, child: int) -> str:
        return self._tests(parent)[child - self.tree.first_child[parent]]

    def _tests_at(self, node: int) -> list[str]:
        return list(map(str, self.model.conditions(node)))

    def _leaf_text(self, node: int) -> str:
        name = self.model.class_name(node)
        if name is None:
            return f"{NO_PREDICTION} (no training row came here)"
        counts = self._counts(self._voting.mix_at(node)[0])
        whose = (
            ""
            if self.tree.weight[node] > self._voting.negligible
            else "no training row came here; its parent has "
        )
        return f"{name} ({whose}{counts})"

    def _counts(self, weights: Mapping[int, float]) -> str:
        labels = sorted(weights, key=lambda label: -weights[label])
        counts = [f"{self.model.schema.classes[label]}: {amount(weights[label])}" for label in labels]
        more = len(counts) - MOST_CLASSES
        return ", ".join([*counts[:MOST_CLASSES], *([counted(more, "more class")] if more > 0 else [])])

    def _value(self, node: int, data: Dataset, row: int) -> str | None:
        """What the row has where the node looks; None for a gap."""
        at = self.tree.attribute[node]
        attribute, cell = self.model.schema.attributes[at], data.columns[at][row]
        if not attribute.is_nominal:
            return None if isnan(cell) else attribute.show(cell)
        if cell == MISSING:
            return None
        return NEW_VALUE if cell == UNSEEN else attribute.values[int(cell)]

    def _cause(self, node: int, data: Dataset, row: int) -> str:
        value, name = self._value(node, data, row), self._name(node)
        if value is None:
            return f"{name} is missing"
        return f"{name} is {value}" if value == NEW_VALUE else f"{name} is {value}, which has no branch here"

    def _aside(self, node: int, data: Dataset, row: int) -> str:
        """The row's own value, where the test does not say it."""
        value = self._value(node, data, row)
        if value is None:
            return "  (missing, and gaps go this way)"
        return "" if f"{self._name(node)} = {value}" in self._tests(node) else f"  (it is {value})"

    def _sums(self, visits: Sequence[Visit], has_more: bool, probabilities: Sequence[float]) -> list[str]:
        leaves = [(v.share, *self._voting.smoothed_at(v.node)) for v in visits if self.tree.is_leaf(v.node)]
        likeliest = sorted(range(len(probabilities)), key=lambda label: -probabilities[label])[:MOST_CLASSES]
        lines = []
        for label in filter(probabilities.__getitem__, likeliest):
            terms = [_term(share, mix[label], whole) for share, mix, whole in leaves if label in mix]
            total = " + ".join([*terms, *(["..."] if has_more else [])])
            lines.append(f"P({self.model.schema.classes[label]}) = {total} = {probabilities[label]:.3f}")
        return lines


def _term(share: float, part: float, whole: float) -> str:
    times = "" if share == 1 else f"{share:.3g} × "
    return f"{times}{amount(part)}/{amount(whole)}"


def _others(leaves: Sequence[Visit]) -> str:
    return f"{sum(leaf.share for leaf in leaves):.3g} in {counted(len(leaves), 'more leaf')}"
