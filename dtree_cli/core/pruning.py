"""The passes between the grown tree and the final one, and their record."""

from array import array
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
lazy from statistics import NormalDist

from dtree_cli.core.dataset import Dataset, Floats, Ints
from dtree_cli.core.finishing import in_order, model_of
from dtree_cli.core.growth import LONG_STRETCH, Progress
from dtree_cli.core.model import Model
from dtree_cli.core.paths import inner_depths
from dtree_cli.core.plan import Plan
from dtree_cli.core.predict import wrong_by_node
from dtree_cli.core.record import PruningStep
from dtree_cli.core.threads import thread_pool
from dtree_cli.kernels import selection
from dtree_cli.kernels.error_based import NO_FIGURE, OUTCOMES, Pruner
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.pruners import Cutter
from dtree_cli.kernels.upper_limit import UpperLimit

PARTS_FOR_A_THREAD = 4

_FIGURES = {
    "chi2": ("statistic", "degrees_of_freedom", "p_value", "level"),
    "collapse": ("leaf_errors", "subtree_errors"),
    "pep": ("rows", "leaves", "subtree_corrected_errors", "standard_error", "leaf_corrected_errors"),
    "ebp": ("rows", "errors", "as_leaf", "as_tree", "as_branch"),
}


class Validation(NamedTuple):
    """Rows that a tree was not grown on."""

    data: Dataset
    rows: Ints

    def wrong_by_node(self, model: Model) -> Floats:
        return wrong_by_node(model, self.data, self.rows)

    @property
    def weight(self) -> float:
        with_class = selection.teaching_rows(self.rows, self.data.labels, self.data.weights, False)
        return selection.total_weight(with_class, self.data.weights)


class Passes:
    """Prunes `nodes`. Given the `grown` tree, whose numbers the nodes must remember, it keeps a record."""

    def __init__(self, plan: Plan, nodes: Nodes, grown: Model | None, progress: Progress) -> None:
        self.plan, self.nodes, self.progress = plan, nodes, progress
        self.is_recording = grown is not None
        self.steps: list[PruningStep] = []
        self._grown = grown

    @cached_property
    def _depths(self) -> dict[int, int]:
        return {} if self._grown is None else inner_depths(self._grown.tree)

    def run(self, validation: Validation | None) -> None:
        """All but cost-complexity pruning, which needs more than one tree."""
        settings = self.plan.settings
        if (level := settings.chi2) is not None:
            self._cut("chi2", lambda cutter: cutter.chi_square(level, self.plan.matrix.n_classes))
        if validation and settings.pre_prune:
            self._pre_prune(validation)
        if settings.collapse:
            self._cut("collapse", Cutter.collapse)
        if settings.prune == "ebp":
            self._error_based()
        elif settings.prune == "pep":
            self.nodes = in_order(self.nodes, self.plan)  # empty leaves count here
            self._cut("pep", Cutter.pessimistic)
        elif validation and settings.prune == "rep":
            self._reduced_error(validation)

    def _decisions(self, cut: Callable[[Cutter], None]) -> list[tuple[int, bool, tuple[float, ...]]]:
        cutter = Cutter(self.nodes, self.plan.rules.negligible, self.is_recording)
        cut(cutter)
        steps = {step[0]: step for step in cutter.steps}
        return [steps[node] for node in self._depths if node in steps]

    def _cut(self, stage: str, cut: Callable[[Cutter], None]) -> None:
        for node, is_cut, figures in self._decisions(cut):
            self._note(stage, node, is_cut, dict(zip(_FIGURES[stage], figures, strict=False)))

    def _note(self, stage: str, node: int, is_cut: bool, figures: dict[str, float]) -> None:
        self.steps.append(PruningStep(stage, node, figures, "cut" if is_cut else "kept"))

    def _validate(self, validation: Validation) -> Floats:
        self.nodes = in_order(self.nodes, self.plan)
        return validation.wrong_by_node(model_of(self.nodes, self.plan))

    def _pre_prune(self, validation: Validation) -> None:
        wrong, whole = self._validate(validation), validation.weight
        right = whole - wrong[0]
        for node, is_cut, (as_leaf, as_split, *_) in self._decisions(lambda cutter: cutter.pre_prune(wrong)):
            if_split = right + as_leaf - as_split
            self._note(
                "pre-prune",
                node,
                is_cut,
                {"if_leaf": right, "if_split": if_split, "validation_weight": whole},
            )
            right = right if is_cut else if_split

    def _reduced_error(self, validation: Validation) -> None:
        wrong, whole = self._validate(validation), validation.weight
        decisions = self._decisions(lambda cutter: cutter.reduced_error(wrong, self.plan.settings.cut_on_tie))
        if self._grown is None:
            return
        # The books go level by level from the deepest, and keep a running score of the whole tree.
        right = whole - wrong[0] - sum(figures[1] - figures[0] for _, is_cut, figures in decisions if is_cut)
        for node, is_cut, (as_leaf, as_tree, *_) in sorted(
            decisions, key=lambda step: -self._depths[step[0]]
        ):
            if_leaf = right + as_tree - as_leaf
            self._note(
                "rep", node, is_cut, {"if_kept": right, "if_leaf": if_leaf, "validation_weight": whole}
            )
            right = if_leaf if is_cut else right

    def _error_based(self) -> None:
        plan = self.plan
        estimator = estimator_for(plan.settings.confidence, plan.rules.negligible)
        pruner = Pruner(plan.matrix, plan.rules, self.nodes, estimator, plan.settings.raising, len(plan.rows))
        pruner.is_recording = self.is_recording
        pruner.start(plan.rows)
        if plan.threads > 1 and not self.is_recording:
            _prune_subtrees(pruner, plan.threads)
        while pruner.advance(LONG_STRETCH // 10):
            self.progress(1.0)
        for node, *figures, outcome in pruner.steps:
            named = {
                name: figure
                for name, figure in zip(_FIGURES["ebp"], figures, strict=True)
                if figure != NO_FIGURE
            }
            self.steps.append(PruningStep("ebp", node, named, OUTCOMES[outcome]))


def estimator_for(confidence: float, negligible: float) -> UpperLimit:
    """J48 holds the confidence in single precision."""
    single = array("f", [confidence])[0]
    quantile = min(max(array("f", [1 - single])[0], 1e-9), 1 - 1e-9)
    return UpperLimit(single, NormalDist().inv_cdf(quantile), negligible)


def _prune_subtrees(pruner: Pruner, threads: int) -> None:
    """Leaves only the top of the tree to `pruner` itself."""
    n_parts = PARTS_FOR_A_THREAD * threads
    pruner.open_top(2 / n_parts)
    parts, must_stop = pruner.parts(n_parts), False

    def prune(part: tuple[int, int, int]) -> Pruner:
        other = pruner.lend(*part[1:])
        while other.advance(LONG_STRETCH // 10) and not must_stop:
            pass
        return other

    parts.sort(reverse=True)
    with thread_pool(threads) as pool:
        try:
            others = list(pool.map(prune, parts))
        finally:
            must_stop = True
    for other, (_, first, last) in zip(others, parts, strict=True):
        pruner.take_back(other, first, last)
