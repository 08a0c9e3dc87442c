"""The thresholds or groupings that the search tried on one attribute."""

from collections.abc import Sequence
from math import isnan

from dtree_cli.core.conditions import conditions_of
from dtree_cli.core.dataset import Dataset, Floats, Ints
from dtree_cli.core.record import Alternative, Candidate
from dtree_cli.core.tree import BLEND, ONE_VALUE, THRESHOLD
from dtree_cli.kernels.rules import Rules

MOST_ROWS_WITH_SIDES = 200

# As the search notes one: attribute, midpoint, routes, impurity, gain, score.
Tried = tuple[int, float, Sequence[tuple[int, int]], float, float, float]


def alternatives_of(best: Candidate, impurity: float, tried: list[Tried], rules: Rules) -> list[Alternative]:
    """`impurity` is what the best of them leaves."""
    if not tried or best.first_branch is None:
        return []
    test = THRESHOLD if best.midpoint is not None else rules.nominal_test
    by_ratio = rules.uses_ratio and test == ONE_VALUE
    best_gain = best.information_gain if best.mdl_cost or rules.uses_ratio else best.score
    if best.midpoint is not None:  # an evenly spaced choice may have missed it
        tried = sorted([*tried, (0, best.midpoint, (), impurity, best_gain, best_gain)], key=lambda t: t[1])
    found = {}
    for _, midpoint, routes, remaining, gain, score in tried:
        first, second = conditions_of(best.attribute, test, 2, midpoint, routes, BLEND)
        is_best = first.operand == best.first_branch.operand if routes else midpoint == best.midpoint
        is_tied = not is_best and abs(score - (best.score if by_ratio else best_gain)) <= rules.tie
        ratio = score if by_ratio else None
        found[midpoint, tuple(routes)] = Alternative(
            (first, second), remaining, gain, ratio, is_best, is_tied, None
        )
    return list(found.values())


def with_sides(thresholds: list[Alternative], data: Dataset, index: int, rows: Ints, weights: Floats) -> None:
    """Add the class weights on each side, where there are few enough rows to count them by hand."""
    if len(rows) > MOST_ROWS_WITH_SIDES or data.schema.attributes[index].is_nominal:
        return
    cells = ((data.columns[index][row], data.labels[row], w) for row, w in zip(rows, weights, strict=True))
    above = sorted((cell for cell in cells if not isnan(cell[0])), reverse=True)
    whole: dict[int, float] = {}
    for _, label, weight in above:
        whole[label] = whole.get(label, 0.0) + weight
    left = dict.fromkeys(whole, 0.0)
    for place, each in enumerate(thresholds):
        while above[-1][0] <= each.conditions[0].threshold:
            _, label, weight = above.pop()
            left[label] += weight
        right = {label: round(weight - left[label], 12) + 0.0 for label, weight in whole.items()}
        thresholds[place] = each._replace(sides=(dict(left), right))
