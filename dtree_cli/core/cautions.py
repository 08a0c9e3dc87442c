"""Notices for a tree that is a single leaf against its user's intent."""

from collections.abc import Iterator
from itertools import accumulate

from dtree_cli.core.dataset import Dataset
from dtree_cli.core.model import Model
from dtree_cli.core.plan import J48_TOLERANCE
from dtree_cli.core.settings import Settings


def light_weights(data: Dataset, settings: Settings) -> Iterator[str]:
    """There are rows enough to split the root, but they weigh too little."""
    least = _least_to_split(settings)
    if data.n_rows >= least and not any(map((least - J48_TOLERANCE).__le__, accumulate(data.weights))):
        # --min-leaf 0 would not do: C4.5's threshold cost and its pruning take weights for rows too.
        other_way = ", or use --algo cart" if settings.weka_rules else ""
        yield (
            f"The row weights add up to {sum(data.weights):g}, and a split needs {least:g}, so the tree is "
            f"one leaf. A weight counts as that many rows: scale the weights up{other_way}."
        )


def pruned_root(model: Model) -> Iterator[str]:
    """The root had the rows for the test that was forced on it, and yet is a leaf."""
    settings, tree = model.settings, model.tree
    if settings.root is None or not tree.is_leaf(0):
        return
    passes = {
        "--prune none": settings.prune != "none",
        "--no-collapse": settings.collapse,
        "no --chi2": settings.chi2 is not None,
        "no --pre-prune": settings.pre_prune,
    }
    remedy = " and ".join(words for words, is_on in passes.items() if is_on)
    if remedy and tree.errors(0) and tree.weight[0] >= _least_to_split(settings) - J48_TOLERANCE:
        yield f"The root's test on '{settings.root}' was grown, but then pruned. To keep it, use {remedy}."


def _least_to_split(settings: Settings) -> float:
    return max(2 * settings.min_leaf, settings.min_split)
