"""Copying a node's candidates out of the search's buffers."""

from collections.abc import Container
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from dtree_cli.core.alternatives import Tried, alternatives_of, with_sides
from dtree_cli.core.conditions import GAP, Condition, conditions_of
from dtree_cli.core.dataset import Floats, Ints
from dtree_cli.core.importance import measure_of
from dtree_cli.core.plan import Plan
from dtree_cli.core.record import Candidate, Detail, Mix, Standing
from dtree_cli.kernels import codes, gaps
from dtree_cli.kernels.grow import Grower
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.stumps import Stump, classes_of, impurity_of

_STANDINGS = {standing.value: standing for standing in Standing}


class _Searched(NamedTuple):
    """An attribute's items in the search's buffers of these names."""

    standing: int
    has_test: int  # one that is allowed
    raw_gain: float
    cost: float
    split_info: float
    score: float
    n_cuts: int
    smallest_side: float


class Reader:
    """Reads about the node that `grower` has in hand. `unfilled` still has the gaps that a plan fills."""

    def __init__(self, plan: Plan, grower: Grower, unfilled: Matrix) -> None:
        self.plan, self.grower, self.unfilled = plan, grower, unfilled
        self.attributes = plan.data.schema.attributes
        self.stump = Stump(grower)
        self.entropy, self.gini, self.error = map(measure_of, ("gain", "gini", "error"))
        self.criterion = measure_of(plan.settings.criterion)
        self.has_gaps = list(unfilled.has_gaps)
        is_multiway = plan.rules.nominal_test == codes.EACH_VALUE
        self.is_multiway = [is_multiway and attribute.is_nominal for attribute in self.attributes]
        found = grower.candidates
        self.buffers: list[Any] = [memoryview(getattr(found, name)) for name in _Searched._fields]
        self.lower, self.upper = memoryview(found.lower), memoryview(found.upper)

    def mix(self, nodes: Nodes, node: int) -> Mix:
        entropy, gini, error = (
            impurity_of(measure, nodes, node, node + 1) for measure in (self.entropy, self.gini, self.error)
        )
        return Mix(nodes.weight[node], classes_of(nodes, node), entropy, gini, error)

    def candidates(
        self, mix: Mix, rows: Ints, weights: Floats, used_up: Container[int], in_full: bool
    ) -> dict[int, Candidate]:
        """By attribute."""
        tried = {index: list(group) for index, group in groupby(self.grower.candidates.tried, itemgetter(0))}
        found, best = {}, self.grower.chooser.best
        for index, searched in enumerate(map(_Searched, *self.buffers, strict=True)):
            if index in used_up and searched.standing == codes.ONE_BRANCH:
                continue
            missing = gaps.gap_weight(self.unfilled, index, rows, weights) if self.has_gaps[index] else 0.0
            found[index] = candidate = self._candidate(index, mix, missing, searched)
            if self._has_figures(index, searched.has_test, mix, missing) and (in_full or index == best):
                detail = self._detail(index, candidate, mix, tried.get(index, []))
                if in_full and (not missing or self.plan.settings.missing == "fractional"):
                    with_sides(detail.alternatives, self.plan.data, index, rows, weights)
                found[index] = candidate._replace(detail=detail)
        return found

    def _has_figures(self, index: int, is_allowed: int, mix: Mix, missing: float) -> bool:
        """A student works out the test with a branch for each value even where it cannot be chosen."""
        is_known = mix.weight - missing > self.plan.rules.negligible
        return bool(is_allowed) or (self.is_multiway[index] and is_known)

    def _candidate(self, index: int, mix: Mix, missing: float, searched: _Searched) -> Candidate:
        attribute, rules, stump = self.attributes[index], self.plan.rules, self.stump
        is_allowed = searched.has_test
        has_figures = self._has_figures(index, is_allowed, mix, missing)
        raw_gain, split_info, score = searched.raw_gain, searched.split_info, searched.score
        known, drop, entropy, gini, error = mix.weight, 0.0, mix.entropy, mix.gini, mix.error
        first_branch = midpoint = None
        if has_figures:
            known = stump.make(index)
            entropy, gini, error = stump.after(self.entropy), stump.after(self.gini), stump.after(self.error)
            drop = max(stump.before(self.criterion) - stump.after(self.criterion), 0.0)
            if not is_allowed or rules.impurity != codes.ENTROPY:
                bits = (stump.before(self.entropy) - entropy) * known
                raw_gain = self.entropy.gain(bits, known, mix.weight)
            if not is_allowed:
                split_info = stump.split_info(self.entropy, mix.weight)
                score = self.criterion.gain(drop * known, known, mix.weight)
                score = self.entropy.ratio(score, split_info) if rules.uses_ratio else score
            if attribute.kind != "nominal":
                first_branch = Condition(attribute, "<=", stump.nodes.threshold[0])
                midpoint = self.grower.chooser.thresholds.midpoint(
                    index, self.lower[index], self.upper[index]
                )
            elif not self.is_multiway[index]:
                first_branch = self._conditions(index)[0]
        gain = raw_gain - searched.cost
        return Candidate(
            attribute=attribute,
            standing=_STANDINGS[searched.standing],
            has_test=has_figures and searched.standing != codes.ONE_BRANCH,
            known_share=min(known / mix.weight, 1.0) if missing else 1.0,
            missing_weight=missing,
            entropy=entropy,
            gini_index=gini,
            error=error,
            drop_on_known=drop,
            information_gain=raw_gain,
            mdl_cost=searched.cost,
            gain=gain,
            split_info=split_info,
            gain_ratio=self.entropy.ratio(gain, split_info),
            score=score,
            first_branch=first_branch,
            midpoint=midpoint,
            n_cuts=searched.n_cuts,
            smallest_side=searched.smallest_side,
            is_many_valued=bool(rules.needs_average_gain and self.grower.chooser.is_many_valued(index)),
            detail=None,
        )

    def _detail(self, index: int, candidate: Candidate, mix: Mix, tried: list[Tried]) -> Detail:
        """Of the stump that was made last."""
        nodes, matrix = self.stump.nodes, self.plan.matrix
        known = self.mix(nodes, 0)
        branches = [(way, self.mix(nodes, 1 + i)) for i, way in enumerate(self._conditions(index))]
        rest = ((label, weight - known.classes.get(label, 0.0)) for label, weight in mix.classes.items())
        set_aside = {label: weight for label, weight in rest if weight > self.plan.rules.negligible}
        filled_with = neighbours = None
        if candidate.missing_weight and self.plan.settings.missing in ("common", "common-at-node"):
            filled_with = self._shown(index, nodes.gap_code[0])
        if candidate.midpoint is not None:
            neighbours = matrix.level(index, self.lower[index]), matrix.level(index, self.upper[index])
        after = self.stump.after(self.criterion)
        others = alternatives_of(candidate, after, tried, self.plan.rules)
        return Detail(branches, known, set_aside, filled_with, neighbours, others)

    def _conditions(self, index: int) -> list[Condition]:
        nodes = self.stump.nodes
        n_routes = nodes.routes_size
        routes = zip(memoryview(nodes.route_value)[:n_routes], memoryview(nodes.route_branch), strict=False)
        return conditions_of(
            self.attributes[index],
            nodes.test[0],
            nodes.size - 1,
            nodes.threshold[0],
            routes,
            nodes.gap_branch[0],
        )

    def _shown(self, index: int, code: int) -> str:
        attribute = self.attributes[index]
        if attribute.is_nominal:
            return attribute.values[code] if code < len(attribute.values) else GAP
        return attribute.show(self.plan.matrix.level(index, code))
