"""The working at each node. The learner's own grower goes over the same rows again, and is watched."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dtree_cli.core.candidates import Reader
from dtree_cli.core.conditions import Condition
from dtree_cli.core.dataset import Floats, Ints, floats, ints
from dtree_cli.core.growth import start_grower
from dtree_cli.core.learn import Fit, Learner
from dtree_cli.core.paths import Paths
from dtree_cli.core.record import Candidate, Decision, Reason, Standing
from dtree_cli.core.tree import EACH_VALUE
from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import to_array

# Of more thresholds than an attribute's share of this budget, evenly spaced ones are recorded, and the best.
THRESHOLD_BUDGET = 50_000
FEWEST_THRESHOLDS = 50
MOST_THRESHOLDS = 1_000
_UNSEARCHED = (codes.EMPTY, codes.PURE, codes.TOO_FEW_ROWS, codes.MAX_DEPTH)


class _Place(NamedTuple):
    """A node of the final tree."""

    node: int
    origin: int  # where it was grown, or NONE
    has_moved: bool
    path: list[Condition]
    used_up: frozenset[int]  # attributes that a test on the way here has left one value


def decisions(
    learner: Learner, fit: Fit, nodes: Iterable[int] | None = None, *, alternatives: bool = False
) -> Iterator[Decision]:
    """For these nodes of the final tree, or for all, depth first. The fit must have kept a record."""
    tree = fit.model.tree
    wanted = None if nodes is None else set(nodes)
    on_the_way = set()
    for node in wanted or ():
        while node >= 0 and node not in on_the_way:
            on_the_way.add(node)
            node = tree.parent(node)
    n_searches = (tree.n_nodes if wanted is None else len(wanted)) * len(fit.model.schema.attributes)
    most_tried = min(max(THRESHOLD_BUDGET // (n_searches or 1), FEWEST_THRESHOLDS), MOST_THRESHOLDS)
    # Ties among the winner's thresholds are worth a word even in a plain table, if that comes cheap.
    replay = _Replay(learner, fit, most_tried if alternatives or n_searches < THRESHOLD_BUDGET else 0)
    waiting = [replay.root()]
    while waiting:
        place = waiting.pop()
        if wanted is None or place.node in wanted:
            yield replay.decision(place, alternatives)
        waiting += reversed(list(replay.below(place, None if wanted is None else on_the_way)))


class _Replay:
    def __init__(self, learner: Learner, fit: Fit, most_tried: int) -> None:
        assert fit.record is not None and fit.grown is not None
        self.model, self.grown = fit.model, fit.grown.tree
        self.grown_paths = Paths(fit.grown)
        self.plan, self.final = fit.record.plan, fit.record.nodes
        self.origins, self.test_origins = memoryview(self.final.origin), memoryview(self.final.test_origin)
        self.cuts = {step.node: step for step in fit.pruning if step.outcome == "cut"}
        self.grower = start_grower(self.plan, is_watched=True)
        self.grower.candidates.is_thorough = True
        self.reader = Reader(self.plan, self.grower, learner.matrix)
        self.most_tried = most_tried
        # The grown tree's nodes that stand beside the grower's agenda: a stack that is quick to search.
        self.waiting = {0: None}
        self.in_hand = codes.NONE
        self.reason = codes.EMPTY

    def root(self) -> _Place:
        return _Place(0, self._origin(0), self._origin(0) != 0, [], frozenset())

    def below(self, place: _Place, among: set[int] | None) -> Iterator[_Place]:
        for _, node, _, condition in self.model.branches(place.node):
            if among is None or node in among:
                origin, used_up = self._origin(node), place.used_up
                has_moved = place.has_moved or origin not in self.grown.children(place.origin)
                if condition.attribute.is_nominal and condition.operator == "=":
                    used_up |= {self.model.tree.attribute[place.node]}
                yield _Place(node, origin, has_moved, [*place.path, condition], used_up)

    def decision(self, place: _Place, in_full: bool) -> Decision:
        """Nodes must be asked for depth first."""
        node, origin, chooser = place.node, place.origin, self.grower.chooser
        reason = Reason(self.final.reason[node])
        rows: Ints = ints(0)
        weights: Floats = floats(0)
        found: dict[int, Candidate] = {}
        raised_from = None
        if origin != codes.NONE and self._was_grown(origin):
            raised_from = self.grown_paths.to(origin) if place.has_moved else None
            self._go_to(origin)
            census = self.grower.census
            rows = memoryview(self.grower.stack.rows(census.start, census.end))
            weights = to_array(self.grower.stack.weights, census.start, census.end)
            mix = self.reader.mix(self.grower.nodes, self.grower.node)
            if self.reason not in _UNSEARCHED:
                found = self.reader.candidates(mix, rows, weights, place.used_up, in_full)
        else:
            mix = self.reader.mix(self.final, node)
            if mix.weight > 0:  # raising brought rows to a branch that had none
                reason = Reason.PRUNED
        best = found.get(chooser.best)
        is_averaged = found and self.plan.rules.needs_average_gain and chooser.average_gain >= 0
        return Decision(
            node=node,
            path=place.path,
            raised_from=raised_from,
            rows=rows,
            row_weights=weights,
            mix=mix,
            candidates=list(found.values()),
            average_gain=chooser.average_gain if is_averaged else None,
            best=best,
            tied=[] if best is None else self._tied(found.values(), best),
            reason=reason,
            tied_classes=self._tied_classes(node),
            cut_by=self.cuts.get(self.test_origins[node]) if self.model.tree.is_leaf(node) else None,
        )

    def _origin(self, node: int) -> int:
        return (self.origins if self.model.tree.is_leaf(node) else self.test_origins)[node]

    def _was_grown(self, origin: int) -> bool:
        """Empty branches are added afterwards."""
        tree = self.grown
        return origin == 0 or tree.weight[origin] > 0 or tree.test[tree.parent(origin)] != EACH_VALUE

    def _go_to(self, target: int) -> None:
        way, node = {target}, target
        while node > 0 and node != self.in_hand and node not in self.waiting:
            node = self.grown.parent(node)
            way.add(node)
        candidates = self.grower.candidates
        while self.in_hand != target:
            if self.in_hand in way:
                candidates.most_tried = 0
                self.grower.split()
                children = reversed(self.grown.children(self.in_hand))
                self.waiting.update(dict.fromkeys(filter(self._was_grown, children)))
            self.in_hand, _ = self.waiting.popitem()
            if self.in_hand in way:
                candidates.most_tried = self.most_tried if self.in_hand == target else 0
                candidates.tried = []
                self.reason = self.grower.decide()
            else:
                self.grower.agenda.pop()

    def _tied(self, candidates: Iterable[Candidate], best: Candidate) -> list[Candidate]:
        tie = self.plan.rules.tie
        close = (each for each in candidates if abs(each.score - best.score) <= tie)
        return [each for each in close if each is not best and each.standing == Standing.COMPETES]

    def _tied_classes(self, node: int) -> list[int]:
        classes = self.model.tree.class_weights(node)
        least = max(classes.values(), default=0.0) - self.plan.rules.negligible
        tied = [label for label, weight in classes.items() if weight > least]
        return tied if len(tied) > 1 else []
