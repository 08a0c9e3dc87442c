"""What the tests of a finished tree gain, by the measure that grew it."""

from collections.abc import Sequence

from dtree_cli.core.dataset import Floats
from dtree_cli.core.model import Model
from dtree_cli.core.plan import IMPURITIES
from dtree_cli.kernels import importance
from dtree_cli.kernels.impurity import Logs, Measure

_TINY = 1e-300


def measure_of(criterion: str) -> Measure:
    return Measure(IMPURITIES[criterion], _TINY, Logs(0))


def weighted_impurities(model: Model, criterion: str) -> Floats:
    """Each node's impurity, times its share of the training weight."""
    tree = model.tree
    return importance.impurities(
        measure_of(criterion), tree.first_class, tree.class_weight, tree.weight[0] or 1.0
    )


def importances(model: Model) -> list[float]:
    """By attribute: the sum of its tests' gains, each times its share of the training weight."""
    return list(
        importance.sum_by_attribute(
            _weighted_gains(model), model.tree.attribute, len(model.schema.attributes)
        )
    )


def node_gains(model: Model) -> Sequence[float]:
    """The drop in impurity from each node to its children."""
    weights = model.tree.weight
    pairs = zip(memoryview(_weighted_gains(model)), weights, strict=True)
    return [gain * weights[0] / weight if weight else 0.0 for gain, weight in pairs]


def _weighted_gains(model: Model) -> Floats:
    return importance.drops(weighted_impurities(model, model.settings.criterion), model.tree.first_child)
