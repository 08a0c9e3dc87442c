"""The learner: plan, grow, prune. One serves every algorithm.

The recursion is in kernels/grow.py, the formulas are in kernels/impurity.py, and the pruning rules are in
kernels/error_based.py, pruners.py and weakest_link.py.
"""

from dataclasses import dataclass, field
from operator import add

from dtree_cli.core.coding import coded
from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.finishing import in_order, model_of
from dtree_cli.core.folds import JavaRandom, all_rows, shuffled, split_fold, stratified
from dtree_cli.core.growth import Progress, grow
from dtree_cli.core.model import Model
from dtree_cli.core.plan import Plan, make_plan, vote_tie_of
from dtree_cli.core.pruning import Passes, Validation
from dtree_cli.core.record import AlphaStep, PruningStep
from dtree_cli.core.settings import Settings
from dtree_cli.core.threads import n_threads
from dtree_cli.errors import DataError
from dtree_cli.kernels import codes
from dtree_cli.kernels.impurity import Logs
from dtree_cli.kernels.matrix import is_compiled as is_compiled
from dtree_cli.kernels.nodes import Nodes
lazy from dtree_cli.core.cost_complexity import AlphaPath, best_alpha, typical_alphas

ALPHA_FOLDS = 10

_TOO_LARGE = {
    "nodes": (
        "The tree grows past its limit of 10 million nodes, plus 5 for each row.",
        "Use --min-leaf 2, --max-depth or --empty-branches omit, or --ignore a column with many values.",
    ),
    "rows": (
        "Dividing the rows with gaps among so many branches takes too much memory.",
        "Use --missing common or --missing value, or --ignore a column with many values.",
    ),
    "cells": (
        "There are too many classes for so many values: the two multiply to over 400 million.",
        "Use --ignore on the columns with the most values.",
    ),
}


@dataclass(frozen=True)
class Record:
    """What `core.trace` needs to grow the tree once more and watch."""

    plan: Plan
    nodes: Nodes  # the final ones, which know where they stood in the grown tree


@dataclass(frozen=True)
class Fit:
    model: Model
    rows: Ints  # that it was grown on
    alpha: float | None = None  # under cost-complexity pruning

    # Only if a record was asked for.
    grown: Model | None = None  # before any pruning
    pruning: list[PruningStep] = field(default_factory=list)
    alphas: list[AlphaStep] = field(default_factory=list)
    record: Record | None = None


class Learner:
    """Codes and ranks the columns once, for any number of fits, which may run side by side."""

    def __init__(self, data: Dataset, jobs: int | None = None) -> None:
        self.data = data
        self.matrix = coded(data, n_threads(jobs, data.n_rows * len(data.columns)))
        self._logs = Logs(max(data.n_rows, codes.FEWEST_LOGS))

    def fit(
        self,
        settings: Settings,
        rows: Ints | None = None,
        validation: Dataset | None = None,
        *,
        jobs: int | None = None,
        progress: Progress | None = None,
        record: bool = False,
    ) -> Fit:
        """Learn from `rows`, or from all. `progress` gets the share done, and may raise to stop the work."""
        vote_tie_of(settings, self.data.schema)  # a misspelt class is refused before the work, not after
        rows = all_rows(self.data.n_rows) if rows is None else rows
        checks = None if validation is None else Validation(validation, all_rows(validation.n_rows))
        if checks and settings.uses_validation and not checks.weight:
            raise DataError(
                "No validation row has a class that the training rows know.", "Check --validation."
            )
        try:
            return self._fit(settings, rows, checks, jobs, progress or _ignore, record)
        except OverflowError as error:
            raise DataError(*_TOO_LARGE[error.args[0]]) from None

    def _fit(
        self,
        settings: Settings,
        rows: Ints,
        checks: Validation | None,
        jobs: int | None,
        progress: Progress,
        record: bool,
    ) -> Fit:
        needs_folds = (
            settings.prune == "ccp" and settings.alpha is None and not checks and not settings.holds_out_rows
        )
        n_trees = 1 + needs_folds * min(ALPHA_FOLDS, len(rows))
        plan, checks = self._plan(settings, rows, checks, jobs)
        nodes, grown = grow(plan, lambda share: progress(share / n_trees)), None
        if plan.rules.root != codes.NONE and nodes.reason[0] == codes.NO_VALID_TEST:
            raise DataError(
                f"--root {settings.root}: no test on it splits the rows.", "Choose another attribute."
            )
        if record:
            nodes = in_order(nodes, plan)
            nodes.mark_origins()
            grown = model_of(nodes, plan)
        passes = Passes(plan, nodes, grown, lambda share: progress(share / n_trees))
        passes.run(checks)
        nodes, alpha = passes.nodes, settings.alpha
        alphas: list[AlphaStep] = []
        if settings.prune == "ccp":
            nodes, alpha, alphas = self._cost_complexity(plan, nodes, checks, jobs, progress, record)
        nodes = in_order(nodes, plan)
        return Fit(
            model_of(nodes, plan),
            plan.rows,
            alpha,
            grown,
            passes.steps,
            alphas,
            Record(plan, nodes) if record else None,
        )

    def _plan(
        self, settings: Settings, rows: Ints, checks: Validation | None, jobs: int | None
    ) -> tuple[Plan, Validation | None]:
        threads = n_threads(jobs, len(rows) * len(self.data.columns))
        holds_out = settings.holds_out_rows and checks is None
        plan = make_plan(self.data, self.matrix, self._logs, settings, rows, holds_out, threads)
        return plan, checks if plan.held_out is None else Validation(self.data, plan.held_out)

    def _cost_complexity(
        self,
        plan: Plan,
        nodes: Nodes,
        checks: Validation | None,
        jobs: int | None,
        progress: Progress,
        record: bool,
    ) -> tuple[Nodes, float, list[AlphaStep]]:
        path, alpha, errors = AlphaPath(plan, nodes, checks), plan.settings.alpha, None
        if alpha is None:
            alphas = path.alphas()
            if checks:
                wrong, whole = path.wrong_at(alphas), checks.weight
            else:
                wrong, whole = self._cross_validate(plan, typical_alphas(alphas), jobs, progress)
            errors = [weight / (whole or 1.0) for weight in wrong]
            alpha = best_alpha(alphas, errors)
        steps = path.record(alpha, errors) if record else []
        path.links.cut(alpha)
        return path.nodes, alpha, steps

    def _cross_validate(
        self, plan: Plan, alphas: list[float], jobs: int | None, progress: Progress
    ) -> tuple[list[float], float]:
        """The weight of the plan's rows that each alpha gets wrong, and their whole weight."""
        n_folds = min(ALPHA_FOLDS, len(plan.rows))
        wrong = [0.0] * len(alphas)
        rows = stratified(shuffled(plan.rows, JavaRandom(plan.settings.seed)), self.data.labels, n_folds)
        for fold in range(n_folds if n_folds > 1 else 0):
            progress((fold + 1) / (n_folds + 1))
            training, test = split_fold(rows, n_folds, fold)
            fold_plan, _ = self._plan(plan.settings, training, None, jobs)
            passes = Passes(fold_plan, grow(fold_plan, _ignore), None, _ignore)
            passes.run(None)
            path = AlphaPath(fold_plan, passes.nodes, Validation(self.data, test))
            wrong = list(map(add, wrong, path.wrong_at(alphas), strict=True))
        return wrong, Validation(self.data, rows).weight


def _ignore(share: float) -> None:
    pass
