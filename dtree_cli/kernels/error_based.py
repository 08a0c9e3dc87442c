"""C4.5's error-based pruning, with subtree raising."""

from dtree_cli.kernels import arrange, codes, order
from dtree_cli.kernels.agenda import Agenda
from dtree_cli.kernels.buffers import Ints, enlarged, floats, ints, longs
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.divide import Divider
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.rules import Rules
from dtree_cli.kernels.stack import Stack
from dtree_cli.kernels.trial import Trial
from dtree_cli.kernels.upper_limit import UpperLimit

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython

SIMPLER_WINS_BY = 0.1  # J48 takes the simpler tree even if its estimate is this much worse
NEVER = 1e300
# Below this confidence the two formulas in `UpperLimit` cross, so more rows could lower an estimate.
LOWEST_MONOTONE_CONFIDENCE = 0.001

# Outcomes.
KEPT = 0
CUT = 1
RAISED = 2
OUTCOMES = ("kept", "cut", "raised")
NO_FIGURE = NEVER

# What a task is to do with its node.
VISIT = 0
REFIT = 1  # visit, and count the rows afresh: a raised subtree gets more of them
JUDGE = 2  # plus the height of the stack before the visit


class Pruner:
    """A node is judged after its children. Until then its rows, and theirs, stay on the stack."""

    def __init__(
        self, matrix: Matrix, rules: Rules, nodes: Nodes, limit: UpperLimit, raises: bool, n_rows: int
    ) -> None:
        self.matrix, self.rules, self.nodes, self.limit = matrix, rules, nodes, limit
        self.raises = raises
        self.fixed_node = codes.NONE  # a forced root, whose test no other may replace
        self.stack = Stack(4 * n_rows + 8, 1000 * rules.most_rows)
        self.census = Census(self.stack, matrix.n_classes)
        self.divider = Divider(matrix, rules, self.stack, n_rows)
        self.trial = Trial(nodes, self.divider, limit)
        self.agenda = Agenda()
        self.frontier = Agenda()  # subtrees that wait for other threads
        self.row_start, self.row_end = longs(1), longs(1)  # by node
        self.free = n_rows  # the stack is unused from here up
        self.kept = 0  # and stays in use up to here
        self.order, self.keys = ints(len(self.divider.value)), floats(len(self.divider.value))
        self.is_recording = False
        # (test's origin, weight, errors, as leaf, as tree, as branch, outcome)
        self.steps: list[tuple[int, float, float, float, float, float, int]] = []

    def start(self, rows: Ints) -> None:
        self.stack.load(self.matrix, rows)
        self.fixed_node = codes.NONE if self.rules.root == codes.NONE else 0
        self.agenda.push(0, 0, len(rows), VISIT)

    def advance(self, budget: int) -> bool:
        """Work until about `budget` rows have been handled. Returns whether more is to do."""
        with cython.nogil:
            while self.agenda.size > 0 and budget > 0:
                task = self.agenda.pop()
                node, start, end = self.agenda.node[task], self.agenda.start[task], self.agenda.end[task]
                action = self.agenda.note[task]
                if action >= JUDGE:
                    self._judge(node, start, end)
                    self.free = max(action - JUDGE, self.kept)
                else:
                    self._visit(node, start, end, action, self.agenda)
                budget -= end - start + 8
        return self.agenda.size > 0

    def _visit(self, node: int, start: int, end: int, action: int, children: Agenda) -> int:
        if action == REFIT:
            self.census.take(start, end)
            self.nodes.set_classes(node, self.census)
        if self.nodes.test[node] == codes.LEAF:
            self._settle_leaf(node, start, end)
            return 0
        self.agenda.push(node, start, end, JUDGE + self.free)
        self.divider.assign(self.nodes, node, start, end, True)
        if action == REFIT and self.divider.n_branches > self.nodes.n_children[node]:
            self._add_branches(node)
            self.divider.assign(self.nodes, node, start, end, True)
        if self.divider.n_shared == 0:
            self.divider.replace(self.free)
        else:
            self.free = self.divider.move(self.free)
        if self.nodes.size > len(self.row_start):
            self._enlarge()
        for branch in range(self.nodes.n_children[node] - 1, -1, -1):
            child = self.nodes.first_child[node] + branch
            self.row_start[child] = self.divider.first[branch]
            self.row_end[child] = self.divider.first[branch] + self.divider.size[branch]
            children.push(child, self.row_start[child], self.row_end[child], action)
        return 0

    def _judge(self, node: int, start: int, end: int) -> int:
        """The pruning rule: keep the subtree, cut it to a leaf, or let its largest branch replace it."""
        weight, errors = self.nodes.weight[node], self.nodes.errors(node)
        as_leaf = self.limit.estimate(weight, errors)
        as_tree = firm = 0.0
        largest = self.nodes.first_child[node]
        for child in range(largest, largest + self.nodes.n_children[node]):
            as_tree += self.nodes.estimate[child]
            firm += self.nodes.firm_estimate[child]
            if self.nodes.weight[largest] - self.nodes.weight[child] < self.rules.negligible:
                largest = child
        as_branch = NEVER
        raises = self.raises and node != self.fixed_node
        if raises and self.nodes.test[largest] == codes.LEAF:
            as_branch = as_leaf
        elif raises:
            bar = as_leaf - SIMPLER_WINS_BY if self._wins(as_leaf, as_tree) else as_tree + SIMPLER_WINS_BY
            self._try_raising(node, largest, start, end, NEVER if self.is_recording else bar + 1e-4)
            as_branch = self.trial.total

        outcome = KEPT
        if self._wins(as_leaf, as_tree) and self._wins(as_leaf, as_branch):
            outcome = CUT
        elif self._wins(as_branch, as_tree):
            outcome = RAISED
        if self.is_recording:
            self._record(node, as_leaf, as_tree, as_branch, outcome)
        if outcome == CUT:
            self.nodes.make_leaf(node, codes.PRUNED)
            self._settle_leaf(node, start, end)
        elif outcome == RAISED:
            self.nodes.copy_test(node, self.nodes, largest)
            self.agenda.push(node, start, end, REFIT)
        else:
            self.nodes.estimate[node], self.nodes.firm_estimate[node] = as_tree, firm
        return 0

    def _wins(self, simpler: float, other: float) -> bool:
        return simpler - (other + SIMPLER_WINS_BY) < self.rules.negligible

    def _settle_leaf(self, leaf: int, start: int, end: int) -> None:
        self.nodes.estimate[leaf] = self.limit.estimate(self.nodes.weight[leaf], self.nodes.errors(leaf))
        self.trial.find_firm_rows(leaf, start, end)

    def _try_raising(self, node: int, largest: int, start: int, end: int, bar: float) -> int:
        """Most trials are lost as soon as a few of the other branches' rows have gone down."""
        if bar < NEVER and self.limit.confidence >= LOWEST_MONOTONE_CONFIDENCE:
            top = self.free
            for child in range(
                self.nodes.first_child[node], self.nodes.first_child[node] + self.nodes.n_children[node]
            ):
                top = self._gather(child, top, child == largest)
            # The children's parts of a divided row can outnumber the rows that the divider has room for.
            if top - self.free <= end - start:
                self.trial.run(largest, self.free, top, bar, True)
                if self.trial.total > bar:
                    return 0
        self.stack.reserve(self.free + end - start)
        self.stack.copy(self.stack, start, end, self.free)
        return self.trial.run(largest, self.free, self.free + end - start, bar, False)

    def _gather(self, child: int, top: int, only_divided: bool) -> int:
        start, end = self.row_start[child], self.row_end[child]
        self.stack.reserve(top + end - start + 1)
        if not only_divided:
            self.stack.copy(self.stack, start, end, top)
            return top + end - start
        for i in range(start, end if self.rules.shares_rows else start):
            self.stack.entries[top], self.stack.weights[top] = self.stack.entries[i], self.stack.weights[i]
            top += self.stack.entries[i] >> codes.RANK_SHIFT
        return top

    def _add_branches(self, node: int) -> int:
        """Give a multiway test a leaf for each new value that the divider met, keeping the values' order."""
        n_old, n_branches = self.nodes.n_children[node], self.divider.n_branches
        old_child = self.nodes.first_child[node]
        for branch in range(n_old):
            self.divider.value[branch] = self.nodes.route_value[self.nodes.first_route[node] + branch]
        for branch in range(n_branches):
            self.order[branch], self.keys[branch] = branch, self.divider.value[branch]
        order.sort_by(self.order, 0, n_branches, self.keys)
        first = self.nodes.add_leaves(n_branches)
        self.nodes.first_child[node], self.nodes.n_children[node] = first, n_branches
        self.nodes.start_routes(node)
        for branch in range(n_branches):
            self.nodes.add_route(node, self.divider.value[self.order[branch]], branch)
            if self.order[branch] < n_old:
                self.nodes.copy_test(first + branch, self.nodes, old_child + self.order[branch])
                self.nodes.copy_rows(first + branch, self.nodes, old_child + self.order[branch])
        self.nodes.route_gaps(node)
        return 0

    def open_top(self, share: float) -> None:
        """Pass the rows down to the subtrees with at most this share, and list those as the frontier.

        The share is of the weight. Gaps multiply the rows, so going by those could open the whole tree.
        """
        most_weight = share * self.nodes.weight[0]
        waiting, self.agenda = self.agenda, Agenda()
        with cython.nogil:
            while waiting.size > 0:
                task = waiting.pop()
                node, start, end = waiting.node[task], waiting.start[task], waiting.end[task]
                if self.nodes.weight[node] <= most_weight and self.nodes.test[node] != codes.LEAF:
                    self.frontier.push(node, start, end, VISIT)
                else:
                    self._visit(node, start, end, VISIT, waiting)
        self.kept = self.free

    def parts(self, n_parts: int) -> list[tuple[int, int, int]]:
        """The frontier in about so many stretches: (rows, first task, the task after the last)."""
        most_rows = 0
        for task in range(self.frontier.size):
            most_rows += self.frontier.end[task] - self.frontier.start[task]
        most_rows //= n_parts
        parts, first, n_rows = [], 0, 0
        for task in range(self.frontier.size):
            n_rows += self.frontier.end[task] - self.frontier.start[task]
            if n_rows >= most_rows or task + 1 == self.frontier.size:
                parts.append((n_rows, first, task + 1))
                first, n_rows = task + 1, 0
        return parts

    def lend(self, first: int, last: int) -> Pruner:
        """A pruner of its own for copies of some of the frontier's subtrees."""
        n_rows = top = 0
        for task in range(first, last):
            n_rows += self.frontier.end[task] - self.frontier.start[task]
        nodes, as_they_are = Nodes(64 + n_rows // 16, self.nodes.most_nodes), ints(0)
        other = Pruner(self.matrix, self.rules, nodes, self.limit, self.raises, n_rows)
        with cython.nogil:
            nodes.add_leaves(last - first)
            for task in range(first, last):
                start, end = self.frontier.start[task], self.frontier.end[task]
                arrange.copy_subtree(self.nodes, self.frontier.node[task], nodes, task - first, as_they_are)
                other.stack.copy(self.stack, start, end, top)
                other.agenda.push(task - first, top, top + end - start, VISIT)
                top += end - start
        return other

    def take_back(self, other: Pruner, first: int, last: int) -> None:
        """The rows come back too, since their order shows in the last bit of later sums."""
        top, as_they_are = 0, ints(0)
        for task in range(first, last):
            start, end = self.frontier.start[task], self.frontier.end[task]
            arrange.copy_subtree(other.nodes, task - first, self.nodes, self.frontier.node[task], as_they_are)
            self.stack.copy(other.stack, top, top + end - start, start)
            top += end - start

    def _record(self, node: int, as_leaf: float, as_tree: float, as_branch: float, outcome: int) -> int:
        origin, weight, errors = (
            self.nodes.test_origin[node],
            self.nodes.weight[node],
            self.nodes.errors(node),
        )
        self.steps.append((origin, weight, errors, as_leaf, as_tree, as_branch, outcome))
        return 0

    def _enlarge(self) -> int:
        self.row_start = enlarged(self.row_start, 2 * self.nodes.size)
        self.row_end = enlarged(self.row_end, 2 * self.nodes.size)
        return 0
