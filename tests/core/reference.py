"""A slow, plain, recursive learner, after the textbooks and J48's described behaviour.

It tries every threshold and every grouping, and shares no code with the learner that it checks.
It leaves out one oddity of J48: with a minimum of 0 rows, tests with one branch count in the average gain.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import NormalDist
from struct import pack, unpack
from typing import NamedTuple

GAP = math.inf  # a gap as a value of its own, which comes after the others


class Split(NamedTuple):
    attribute: int
    kind: str  # threshold, all, value or subset
    operand: object = None  # the threshold, the value, or the two groups
    gap: object = None  # what a gap stands for; None if the row is divided

    def branch(self, row):
        """None if the row has no branch."""
        cell = row.cells[self.attribute]
        cell = self.gap if cell is None else cell
        if cell is None or self.kind == "all":
            return cell
        if self.kind == "threshold":
            return 2 if cell == GAP else int(cell > self.operand)
        if self.kind == "value":
            return int(cell != self.operand)
        return next((side for side, group in enumerate(self.operand) if cell in group), None)


class Scored(NamedTuple):
    split: Split
    gain: float
    ratio: float


@dataclass
class Node:
    classes: dict
    split: Split | None = None
    children: dict = field(default_factory=dict)  # by branch; empty ones are left out

    def leaves(self):
        return [leaf for child in self.children.values() for leaf in child.leaves()] if self.split else [self]

    def cut(self):
        self.split, self.children = None, {}


def class_weights(rows):
    classes = defaultdict(float)
    for row in rows:
        classes[row.label] += row.weight
    return dict(classes)


def weight_of(rows):
    return sum(row.weight for row in rows)


def errors(classes):
    return sum(classes.values()) - max(classes.values(), default=0)


def impurity(criterion, weights):
    total = sum(weights)
    shares = [weight / total for weight in weights if weight > 0]
    if criterion == "gini":
        return 1 - sum(share * share for share in shares)
    if criterion == "error":
        return 1 - max(shares, default=1)
    return -sum(share * math.log2(share) for share in shares)


def divide(split, rows):
    """A row without a branch goes down each, with that branch's share of the others' weight."""
    parts = defaultdict(list)
    for row in rows:
        parts[split.branch(row)].append(row)
    shared = parts.pop(None, [])
    known = sum(map(weight_of, parts.values()))
    for part in parts.values():
        share = weight_of(part) / known
        part += [row._replace(weight=row.weight * share) for row in shared]
    return dict(sorted(parts.items()))


class Reference:
    """Nothing fixes which of two equally good groupings wins: a `guide` tree settles that alone."""

    def __init__(self, table, settings):
        self.table, self.settings, self.attributes = table, settings, table.schema.attributes
        self.is_j48 = settings.weka_rules
        self.epsilon = 1e-6 if self.is_j48 else 1e-9

    def learn(self, guide=None):
        rows = self.prepared([row for row in self.table.rows if row.label is not None])
        root = self.grow(rows, 0, guide)
        if self.settings.collapse:
            self.collapse(root)
        if self.settings.prune == "ebp":
            self.prune(root, rows)
        return root

    # Gaps

    def prepared(self, rows):
        missing = self.settings.missing
        if missing == "drop":
            return [row for row in rows if None not in row.cells]
        if missing == "common":
            return self.filled(rows)
        if missing == "common-in-class":
            groups = ([row for row in rows if row.label == label] for label in class_weights(rows))
            return [row for group in groups for row in self.filled(group)]
        return rows

    def filled(self, rows):
        usual = [self.usual(rows, index) for index in range(len(self.attributes))]
        return [
            row._replace(cells=tuple(usual[i] if cell is None else cell for i, cell in enumerate(row.cells)))
            for row in rows
        ]

    def usual(self, rows, index):
        """The first of the most common values, or the lower median."""
        weights = {value: sum(classes.values()) for value, classes in self.by_value(rows, index).items()}
        below, half = 0, sum(weights.values()) / 2
        for value, weight in weights.items():
            below += weight
            if self.attributes[index].is_nominal:
                if self.reaches(weight, max(weights.values())):
                    return value
            elif self.reaches(below, half):
                return value
        return None

    def by_value(self, rows, index, gap=None):
        groups = defaultdict(list)
        for row in rows:
            groups[gap if row.cells[index] is None else row.cells[index]].append(row)
        groups.pop(None, None)
        return {value: class_weights(groups[value]) for value in sorted(groups)}

    # Growing

    def reaches(self, figure, bar):
        return bar - figure < self.epsilon

    def grow(self, rows, depth, guide):
        settings, node = self.settings, Node(class_weights(rows))
        is_large = self.reaches(weight_of(rows), max(2 * settings.min_leaf, settings.min_split))
        if is_large and errors(node.classes) >= self.epsilon and depth != settings.max_depth:
            node.split = self.choose(rows, guide.split if guide else None)
        for branch, part in divide(node.split, rows).items() if node.split else ():
            node.children[branch] = self.grow(part, depth + 1, guide and guide.children.get(branch))
        return node

    def choose(self, rows, hint):
        settings = self.settings
        found = (self.candidate(rows, index, hint) for index in range(len(self.attributes)))
        candidates = [each for each in found if each]
        if settings.average_gain:
            gains = [each.gain for each in candidates if not self.is_many_valued(each.split.attribute)]
            bar = sum(gains) / len(gains) - (1e-3 if self.is_j48 else self.epsilon) if gains else math.inf
            candidates = [each for each in candidates if each.gain >= bar]
        best = self.first_best(candidates[:: -1 if settings.ties == "last" else 1], self.score)
        if best is None:
            return None
        if (self.score(best) if self.is_j48 else best.gain) <= self.epsilon:
            return best.split if settings.zero_gain == "split" else None
        return best.split if self.reaches(self.score(best), settings.min_gain) else None

    def score(self, scored):
        return scored.ratio if self.settings.criterion == "ratio" else scored.gain

    def first_best(self, options, figure):
        best = None
        for option in options:
            if best is None or figure(option) - figure(best) > self.epsilon:
                best = option
        return best

    def is_many_valued(self, index):
        many = [
            each.is_nominal and self.reaches(len(each.values), 0.3 * len(self.table.rows))
            for each in self.attributes
        ]
        return self.is_j48 and many[index] and not all(many)

    def scored(self, split, branches, whole):
        """`branches` has the class weights of each, and `whole` counts the rows with a gap too."""
        criterion, sizes = self.settings.criterion, [sum(branch.values()) for branch in branches]
        known = sum(sizes)
        after = sum(sum(each.values()) / known * impurity(criterion, each.values()) for each in branches)
        gain = known / whole * (impurity(criterion, merged(branches).values()) - after)
        gain = gain if gain * known >= self.epsilon else 0.0
        return Scored(split, gain, gain / impurity("gain", [*sizes, whole - known]))

    def candidate(self, rows, index, hint):
        missing = self.settings.missing
        gap = GAP if missing == "value" else self.usual(rows, index) if missing == "common-at-node" else None
        values = self.by_value(rows, index, gap)
        if not self.attributes[index].is_nominal:
            return self.best_threshold(rows, index, values, gap)
        if len(values) < 2:
            return None

        def attempt(kind, operand, groups):
            branches = [merged(values[value] for value in group) for group in groups]
            n_large = sum(self.reaches(sum(each.values()), self.settings.min_leaf) for each in branches)
            return [self.scored(Split(index, kind, operand, gap), branches, whole)] if n_large > 1 else []

        whole, tried = weight_of(rows), []
        if self.settings.branches == "all":
            tried = attempt("all", None, [[value] for value in values])
        elif self.settings.branches == "value":
            for value in values:
                tried += attempt("value", value, [[value], [other for other in values if other != value]])
        else:
            first, *others = values
            for size in range(len(others)):
                for joined in combinations(others, size):
                    groups = (frozenset([first, *joined]), frozenset(others) - set(joined))
                    tried += attempt("subset", groups, groups)
            most = max((each.gain for each in tried), default=0)
            tied = [each for each in tried if self.reaches(each.gain, most)]
            guided = [each for each in tied if hint and each.split[:3] == hint[:3]]
            return min(guided or tied, key=self.score, default=None)
        return self.first_best(tried, self.score)

    def best_threshold(self, rows, index, values, gap):
        settings, whole = self.settings, weight_of(rows)
        gaps = [values.pop(GAP)] if GAP in values else []
        both, left, side = merged(values.values()), {}, settings.min_leaf
        known = sum(both.values())
        if self.is_j48:
            share = 0.1 * known / len(self.table.schema.classes)
            side = side if self.reaches(side, share) else min(share, 25)
            if not self.reaches(
                sum(Split(index, "all", gap=gap).branch(row) in values for row in rows), 2 * side
            ):
                return None
        tried = []
        for low, high in pairwise(values):
            left = merged([left, values[low]])
            right = {label: weight - left.get(label, 0) for label, weight in both.items()}
            is_apart = low + 1e-5 < high or not self.is_j48
            if is_apart and self.reaches(min(sum(left.values()), sum(right.values())), side):
                middle = (low + high) / 2
                split = Split(index, "threshold", middle if middle < high else low, gap)
                tried.append(self.scored(split, [left, right, *gaps], whole))
        best = self.first_best(tried, lambda each: each.gain)
        if best is None:
            return None
        cost = math.log2(len(tried)) / whole if settings.mdl else 0
        if (self.is_j48 or cost) and best.gain - cost < self.epsilon:
            return None
        split = best.split._replace(gap=None) if gap == GAP and not gaps else best.split
        if settings.threshold == "value":
            numbers = (row.cells[index] for row in self.table.rows)
            split = split._replace(operand=max(x for x in numbers if x is not None and x <= split.operand))
        return Scored(split, best.gain - cost, best.ratio * (1 - cost / best.gain) if cost else best.ratio)

    # Pruning

    def collapse(self, node):
        if sum(errors(leaf.classes) for leaf in node.leaves()) >= errors(node.classes) - 1e-3:
            node.cut()
        for child in node.children.values():
            self.collapse(child)

    def prune(self, node, rows):
        """Error-based. Also enters the rows afresh, since a raised subtree gets more of them."""
        node.classes = class_weights(rows)
        if not node.split:
            return
        parts = divide(node.split, rows)
        node.children = {branch: node.children.get(branch, Node({})) for branch in parts}
        largest = None
        for branch, child in node.children.items():
            self.prune(child, parts[branch])
            if largest is None or self.reaches(weight_of(parts[branch]), sum(largest.classes.values())):
                largest = child
        as_leaf, as_tree = self.estimate(node.classes), sum(self.estimate(x.classes) for x in node.leaves())
        as_branch = self.estimate_on(largest, rows) if self.settings.raising else math.inf
        if self.reaches(min(as_tree, as_branch) + 0.1, as_leaf):
            node.cut()
        elif self.reaches(as_tree + 0.1, as_branch):
            node.split, node.children = largest.split, largest.children
            self.prune(node, rows)

    def estimate_on(self, node, rows):
        if node is None or not node.split:
            return self.estimate(class_weights(rows))
        parts = divide(node.split, rows)
        return sum(self.estimate_on(node.children.get(branch), part) for branch, part in parts.items())

    def estimate(self, classes):
        weight = sum(classes.values())
        return 0 if weight < self.epsilon else upper_errors(weight, errors(classes), self.settings.confidence)


def merged(mixes):
    classes = defaultdict(float)
    for mix in mixes:
        for label, weight in mix.items():
            classes[label] += weight
    return classes


def upper_errors(n, wrong, confidence):
    """The upper confidence limit on the errors among n rows."""
    confidence = _single(confidence)
    if confidence > 0.5:
        return wrong
    if wrong < 1:
        flawless = n * (1 - confidence ** (1 / n))
        return wrong + flawless + wrong * (upper_errors(n, 1, confidence) - 1 - flawless)
    if wrong + 0.5 >= n:
        return max(n, wrong)
    z, q = NormalDist().inv_cdf(_single(1 - confidence)), (wrong + 0.5) / n
    return n * (q + z * z / (2 * n) + z * math.sqrt((q - q * q) / n + z * z / (4 * n * n))) / (1 + z * z / n)


def _single(number):
    return unpack("f", pack("f", number))[0]
