"""The working at each node. The learner's own grower goes over the same rows again, and is watched."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from dtree_cli.core.conditions import GAP, Condition, conditions_of
from dtree_cli.core.dataset import Floats, Ints, floats, ints
from dtree_cli.core.growth import start_grower
from dtree_cli.core.importance import measure_of
from dtree_cli.core.learn import Fit, Learner
from dtree_cli.core.record import Alternative, Candidate, Decision, Mix, Reason, Standing
from dtree_cli.core.tree import BLEND, EACH_VALUE, THRESHOLD
from dtree_cli.kernels import codes, gaps
from dtree_cli.kernels.buffers import to_array
from dtree_cli.kernels.nodes import Nodes

MOST_ALTERNATIVES = 1_000  # of more thresholds than this, evenly spaced ones are recorded, and the best
_UNSEARCHED = (codes.EMPTY, codes.PURE, codes.TOO_FEW_ROWS, codes.MAX_DEPTH)


def decisions(
    learner: Learner, fit: Fit, nodes: Iterable[int] | None = None, *, alternatives: bool = False
) -> Iterator[Decision]:
    """For these nodes of the final tree, or for all, depth first. The fit must have kept a record."""
    replay = _Replay(learner, fit, alternatives)
    wanted = None if nodes is None else set(nodes)
    on_the_way = set()
    for node in wanted or ():
        while node >= 0 and node not in on_the_way:
            on_the_way.add(node)
            node = fit.model.tree.parent(node)
    waiting: list[tuple[int, list[Condition]]] = [(0, [])]
    while waiting:
        node, path = waiting.pop()
        if wanted is None or node in wanted:
            yield replay.decision(node, path)
        for branch in reversed(fit.model.branches(node)):
            if wanted is None or branch.node in on_the_way:
                waiting.append((branch.node, [*path, branch.condition]))


class _Replay:
    def __init__(self, learner: Learner, fit: Fit, alternatives: bool) -> None:
        assert fit.record is not None and fit.grown is not None
        self.model, self.grown = fit.model, fit.grown
        self.plan, self.final = fit.record.plan, fit.record.nodes
        self.unfilled = learner.matrix
        self.grower = start_grower(self.plan)
        self.grower.candidates.is_thorough = True
        self.most_tried = MOST_ALTERNATIVES if alternatives else 0
        self.measures = [measure_of(criterion) for criterion in ("gain", "gini", "error")]
        self.waiting = [0]  # the grown tree's nodes that stand beside the grower's agenda
        self.in_hand = codes.NONE
        self.reason = codes.EMPTY

    def decision(self, node: int, path: list[Condition]) -> Decision:
        """Nodes must be asked for depth first."""
        origin = (self.final.origin if self.model.tree.is_leaf(node) else self.final.test_origin)[node]
        reason, mix = Reason(self.final.reason[node]), self._mix(self.final, node)
        rows: Ints = ints(0)
        weights: Floats = floats(0)
        candidates: dict[int, Candidate] = {}
        raised_from = None
        if origin != codes.NONE and self._was_grown(origin):
            if self._has_moved(node, origin):
                raised_from = self.grown.path(origin)
            self._go_to(origin)
            census = self.grower.census
            rows = memoryview(self.grower.stack.rows(census.start, census.end))
            weights = to_array(self.grower.stack.weights, census.start, census.end)
            mix = self._mix(self.grower.nodes, self.grower.node)
            if self.reason not in _UNSEARCHED:
                candidates = self._candidates(raised_from or path, mix, rows, weights)
        elif reason == Reason.EMPTY and mix.weight > 0:  # raising brought rows to a branch that had none
            reason = Reason.PRUNED
        best = candidates.get(self.grower.chooser.best)
        is_averaged = (
            candidates and self.plan.rules.needs_average_gain and self.grower.chooser.average_gain >= 0
        )
        average = self.grower.chooser.average_gain if is_averaged else None
        tied = [each for each in candidates.values() if best and each is not best and self._ties(each, best)]
        found = list(candidates.values())
        return Decision(
            node,
            path,
            raised_from,
            rows,
            weights,
            mix,
            found,
            average,
            best,
            tied,
            reason,
            self._tied_classes(node),
        )

    def _was_grown(self, origin: int) -> bool:
        """Empty branches are added afterwards."""
        tree = self.grown.tree
        return origin == 0 or tree.weight[origin] > 0 or tree.test[tree.parent(origin)] != EACH_VALUE

    def _has_moved(self, node: int, origin: int) -> bool:
        while node > 0 and origin > 0:
            node, origin = self.model.tree.parent(node), self.grown.tree.parent(origin)
            if self.final.test_origin[node] != origin:
                return True
        return node != origin

    def _go_to(self, target: int) -> None:
        way, tree = {target}, self.grown.tree
        node = target
        while node > 0 and node != self.in_hand and node not in self.waiting:
            node = tree.parent(node)
            way.add(node)
        while self.in_hand != target:
            if self.in_hand in way:
                self.grower.candidates.most_tried = 0
                self.grower.split()
                self.waiting += [
                    child for child in reversed(tree.children(self.in_hand)) if self._was_grown(child)
                ]
            self.in_hand = self.waiting.pop()
            if self.in_hand in way:
                self.grower.candidates.most_tried = self.most_tried if self.in_hand == target else 0
                self.grower.candidates.tried = []
                self.reason = self.grower.decide()
            else:
                self.grower.agenda.pop()

    def _candidates(
        self, path: list[Condition], mix: Mix, rows: Ints, weights: Floats
    ) -> dict[int, Candidate]:
        """Without the attributes that a test on the way here has used up."""
        used_up = {step.attribute.name for step in path if step.operator == "=" and step.attribute.is_nominal}
        tried = {index: list(group) for index, group in groupby(self.grower.candidates.tried, itemgetter(0))}
        return {
            index: self._candidate(
                index, mix, gaps.gap_weight(self.unfilled, index, rows, weights), tried.get(index, [])
            )
            for index, attribute in enumerate(self.model.schema.attributes)
            if attribute.name not in used_up or self.grower.candidates.has_test[index]
        }

    def _candidate(self, index: int, mix: Mix, missing: float, tried: list[Any]) -> Candidate:
        found, attribute = self.grower.candidates, self.model.schema.attributes[index]
        branches: list[tuple[Condition, Mix]] = []
        known, threshold, midpoint, filled_with = mix, None, None, None
        if found.has_test[index]:
            stump = self.grower.try_test(index)
            known = self._mix(stump, 0)
            branches = [
                (way, self._mix(stump, 1 + i)) for i, way in enumerate(self._conditions(stump, index))
            ]
            if missing and self.plan.settings.missing in ("common", "common-at-node"):
                filled_with = self._shown(index, stump.gap_code[0])
            if not attribute.is_nominal:
                threshold = stump.threshold[0]
                midpoint = self.grower.chooser.thresholds.midpoint(
                    index, found.lower[index], found.upper[index]
                )
        entropy, gini, error = (
            _over_branches(branches, known, name) for name in ("entropy", "gini", "error")
        )
        measure, raw_gain, cost = self.measures[0], found.raw_gain[index], found.cost[index]
        if self.plan.rules.impurity != codes.ENTROPY:
            raw_gain = measure.gain((known.entropy - entropy) * known.weight, known.weight, mix.weight)
        split_info = found.split_info[index]
        return Candidate(
            attribute=attribute,
            standing=Standing(found.standing[index]),
            branches=branches,
            known=known,
            missing_weight=missing,
            filled_with=filled_with,
            entropy=entropy,
            gini_index=gini,
            error=error,
            information_gain=raw_gain,
            mdl_cost=cost,
            gain=raw_gain - cost,
            split_info=split_info,
            gain_ratio=measure.ratio(raw_gain - cost, split_info),
            score=found.score[index],
            threshold=threshold,
            midpoint=midpoint,
            n_cuts=found.n_cuts[index],
            smallest_side=found.smallest_side[index],
            is_many_valued=self.plan.rules.needs_average_gain and self.grower.chooser.is_many_valued(index),
            alternatives=self._alternatives(index, tried, [way for way, _ in branches], midpoint),
        )

    def _alternatives(
        self, index: int, tried: list[Any], best: list[Condition], best_midpoint: float | None
    ) -> list[Alternative]:
        attribute, rules = self.model.schema.attributes[index], self.plan.rules
        test = rules.nominal_test if attribute.is_nominal else THRESHOLD
        found: dict[tuple[Condition, Condition], Alternative] = {}
        for _, midpoint, routes, impurity, gain, score in tried:
            first, second = conditions_of(attribute, test, 2, midpoint, routes, BLEND)
            is_best = bool(best) and (
                first.operand == best[0].operand if routes else midpoint == best_midpoint
            )
            ratio = score if rules.uses_ratio and test == codes.ONE_VALUE else None
            found[first, second] = Alternative((first, second), impurity, gain, ratio, is_best)
        if test == THRESHOLD:
            return sorted(found.values(), key=lambda each: each.conditions[0].threshold)
        return list(found.values())

    def _conditions(self, stump: Nodes, index: int) -> list[Condition]:
        routes = [(stump.route_value[i], stump.route_branch[i]) for i in range(stump.n_routes[0])]
        attribute = self.model.schema.attributes[index]
        return conditions_of(
            attribute, stump.test[0], stump.n_children[0], stump.threshold[0], routes, stump.gap_branch[0]
        )

    def _shown(self, index: int, code: int) -> str:
        attribute = self.model.schema.attributes[index]
        if attribute.is_nominal:
            return attribute.values[code] if code < len(attribute.values) else GAP
        return attribute.show(self.plan.matrix.level(index, code))

    def _mix(self, nodes: Nodes, node: int) -> Mix:
        first, weight = nodes.first_class[node], nodes.weight[node]
        end = first + nodes.n_classes[node]
        weights = to_array(nodes.class_weight, first, end)
        classes = dict(zip(to_array(nodes.class_label, first, end), weights, strict=True))
        entropy, gini, error = (
            max(measure.impurity(weights, 0, len(weights)) / weight, 0.0) if len(weights) > 1 else 0.0
            for measure in self.measures
        )
        return Mix(weight, classes, entropy, gini, error)

    def _ties(self, candidate: Candidate, best: Candidate) -> bool:
        return (
            candidate.standing == Standing.COMPETES
            and abs(candidate.score - best.score) <= self.plan.rules.tie
        )

    def _tied_classes(self, node: int) -> list[int]:
        classes = self.model.tree.class_weights(node)
        least = max(classes.values(), default=0.0) - self.plan.rules.negligible
        tied = [label for label, weight in classes.items() if weight > least]
        return tied if len(tied) > 1 else []


def _over_branches(branches: list[tuple[Condition, Mix]], known: Mix, measure: str) -> float:
    if not branches:
        return float(getattr(known, measure))
    return float(sum(mix.weight * getattr(mix, measure) for _, mix in branches) / known.weight)
