"""Impurities and gains of a finished tree."""

from dtree_cli.kernels.buffers import Floats, Ints, floats
from dtree_cli.kernels.impurity import Measure


def impurities(measure: Measure, first_class: Ints, class_weight: Floats, whole: float) -> Floats:
    """Each node's impurity, times its share of the weight `whole`."""
    result = floats(len(first_class) - 1)
    for node in range(len(result)):
        result[node] = measure.impurity(class_weight, first_class[node], first_class[node + 1]) / whole
    return result


def drops(impurity: Floats, first_child: Ints) -> Floats:
    """By how much each test lowers it."""
    result = floats(len(impurity))
    for node in range(len(result)):
        if first_child[node] < first_child[node + 1]:
            drop = impurity[node]
            for child in range(first_child[node], first_child[node + 1]):
                drop -= impurity[child]
            result[node] = max(drop, 0.0)
    return result


def sum_by_attribute(figures: Floats, attribute: Ints, n_attributes: int) -> Floats:
    sums = floats(n_attributes)
    for node in range(len(figures)):
        if attribute[node] >= 0:
            sums[attribute[node]] += figures[node]
    return sums
