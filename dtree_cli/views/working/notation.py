"""Numbers, fractions and formulas as a textbook writes them."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from dtree_cli.core.conditions import Condition
from dtree_cli.core.model import Model
from dtree_cli.core.record import Mix
from dtree_cli.views.words import counted
from dtree_cli.views.working.terms import TERMS

DIGITS = 3
MOST_DIGITS = 10
MOST_CLASSES = 10
MOST_TERMS = 16
MOST_NAMES = 8
MOST_STEPS = 30  # of a path
ALL_IN_RECORDS = "the CSV and JSON formats have all"
# People round a half up, but 0.3125 would go to the even digit, and 0.375 may be held a little low.
_NUDGE = 1e-13
_SMALLEST_SCORE = 1e-7


class Notation:
    def __init__(self, model: Model, digits: int | None = None) -> None:
        self.model, self.settings, self.digits = model, model.settings, digits or DIGITS
        self._is_fixed = digits is not None
        self.terms = TERMS[model.settings.criterion]
        at_root = model.tree.class_weights(0)
        self._ranks = {label: rank for rank, label in enumerate(sorted(at_root, key=lambda c: -at_root[c]))}

    def fit_for(self, score: float) -> Notation:
        """Unless digits were asked for, with enough of them that scores this small can be told apart."""
        if self._is_fixed or not _SMALLEST_SCORE < score < 0.01:
            return self
        finer = copy(self)
        finer.digits += _zeros(score)
        return finer

    def number(self, value: float) -> str:
        text = f"{value + math.copysign(_NUDGE, value):.{self.digits}f}"
        return text if text.strip("-0.") else text.removeprefix("-")

    def small(self, value: float) -> str:
        """With more decimals, where so few would leave hardly a digit."""
        zeros = _zeros(value) if 1e-12 < value < 0.01 else 0
        return f"{value:.{self.digits + zeros}f}" if zeros else self.number(value)

    def weight(self, value: float) -> str:
        return str(int(value)) if value % 1 == 0 else self.small(value).rstrip("0").rstrip(".")

    def rows(self, value: float) -> str:
        return f"{self.weight(value)} row{'' if self.weight(value) == '1' else 's'}"

    def fraction(self, part: float, whole: float) -> str:
        return f"{self.weight(part)}/{self.weight(whole)}"

    def labels(self, classes: Mapping[int, float]) -> list[int]:
        """The heaviest classes. At every node they stand in the root's order, its majority first."""
        heaviest = heapq.nlargest(MOST_CLASSES, classes, key=classes.__getitem__)
        return sorted(heaviest, key=lambda label: self._ranks.get(label, 0))

    def counts(self, classes: Mapping[int, float]) -> str:
        """`Yes: 9, No: 5`."""
        names = self.model.schema.classes
        shown = ", ".join(f"{names[label]}: {self.weight(classes[label])}" for label in self.labels(classes))
        more = len(classes) - MOST_CLASSES
        return f"{shown} and {counted(more, 'more class')}" if more > 0 else shown

    def impurity(self, mix: Mix) -> str:
        """The criterion's formula with the fractions filled in, and its result."""
        parts = [mix.classes[label] for label in sorted(mix.classes, key=lambda c: self._ranks.get(c, 0))]
        if self.terms.field == "entropy":
            formula = self.entropy(parts, mix.weight)
        elif self.terms.field == "gini":
            formula = "1 - " + joined(" - ", [f"({self.fraction(part, mix.weight)})²" for part in parts])
        else:
            formula = f"1 - {self.fraction(max(parts), mix.weight)}"
        return f"{formula} = {self.number(self.terms.of(mix))}"

    def entropy(self, parts: Iterable[float], whole: float) -> str:
        shares = (self.fraction(part, whole) for part in parts)
        return "-" + joined(" - ", [f"({share})·log₂({share})" for share in shares])


def _zeros(value: float) -> int:
    """Between the decimal point and the first digit."""
    return -math.floor(math.log10(value)) - 1


def joined(sign: str, terms: Sequence[str]) -> str:
    """A long sum keeps its first terms and its last."""
    if len(terms) <= MOST_TERMS:
        return sign.join(terms)
    return f"{sign.join([*terms[:4], '…', terms[-1]])} ({len(terms):,} terms)"


def listed(names: Sequence[str], most: int = MOST_NAMES, word: str = "and") -> str:
    """`a, b and c`."""
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return f" {word} ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def place(path: Sequence[Condition]) -> str:
    """`Outlook = Sunny, Humidity <= 75`."""
    if len(path) > MOST_STEPS:
        return f"{place(path[:2])}, … {len(path) - 10:,} more tests …, {place(path[-8:])}"
    return ", ".join(map(str, path)) or "Root"
