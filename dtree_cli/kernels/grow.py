"""Growing a tree: the recursion of ID3, C4.5 and CART, with an agenda in place of the call stack."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.agenda import Agenda
from dtree_cli.kernels.candidates import Candidates
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.choose import Chooser
from dtree_cli.kernels.divide import Divider
from dtree_cli.kernels.impurity import Logs, Measure
from dtree_cli.kernels.lists import Lists
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.rules import Rules
from dtree_cli.kernels.stack import Stack

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython


def calls_for_test(reason: int) -> bool:
    return reason == codes.BEST_SCORE or reason == codes.FORCED_ROOT or reason == codes.ZERO_GAIN_SPLIT


class Grower:
    """One thread's part of the work. The next node's rows are always the highest on the stack."""

    def __init__(self, matrix: Matrix, rules: Rules, logs: Logs, n_rows: int) -> None:
        self.matrix, self.rules, self.logs = matrix, rules, logs
        self.agenda = Agenda()  # a task's note is its depth
        self.nodes = Nodes(64 + n_rows // 16, rules.most_nodes)
        self.stack = Stack(2 * n_rows + 8, rules.most_rows)
        self.lists = Lists(matrix.n_numeric, n_rows + (n_rows // 2 if rules.has_gaps else 0))
        self.census = Census(self.stack, matrix.n_classes)
        self.divider = Divider(matrix, rules, self.stack, n_rows)
        measure = Measure(rules.impurity, rules.negligible, logs)
        self.candidates = Candidates(matrix.n_attributes, rules, measure, self.census)
        self.chooser = Chooser(matrix, self.lists, self.candidates, logs)
        self.node = self.depth = 0  # the one in hand
        self.settled_weight = 0.0  # in leaves so far
        self.roots: list[int] = []  # where nodes 0, 1, ... stand in the tree of the grower that gave them

    def advance(self, budget: int) -> bool:
        """Grow until about `budget` rows have been handled. Returns whether nodes are still open."""
        with cython.nogil:
            while self.agenda.size > 0 and budget > 0:
                if calls_for_test(self.decide()):
                    self.split()
                else:
                    self.settled_weight += self.census.weight
                budget -= self.census.end - self.census.start + 8
        return self.agenda.size > 0

    def decide(self) -> int:
        """Take up the next node. Returns the reason why it is to be split, or to stay a leaf."""
        task = self.agenda.pop()
        self.node, self.depth = self.agenda.node[task], self.agenda.note[task]
        self.census.take(self.agenda.start[task], self.agenda.end[task])
        self.nodes.set_classes(self.node, self.census)
        weight, negligible = self.census.weight, self.rules.negligible
        if weight < negligible:
            reason = codes.EMPTY
        elif weight - self.census.largest < negligible:
            reason = codes.PURE
        elif max(2 * self.rules.min_leaf, self.rules.min_split) - weight > negligible:
            reason = codes.TOO_FEW_ROWS
        elif self.depth == self.rules.max_depth:
            reason = codes.MAX_DEPTH
        else:
            reason = self.chooser.choose(self.depth == 0)
        self.nodes.reason[self.node] = reason
        return reason

    def split(self) -> int:
        """Give the node in hand its best test, and put its children on the agenda, the first on top."""
        node, attribute, start, end = self.node, self.chooser.best, self.census.start, self.census.end
        self.chooser.write_test(attribute, self.nodes, node)
        if self.matrix.is_numeric[attribute]:
            self.lists.put_ranks(self.matrix.place[attribute], start, end, self.divider)
            self.divider.assign_codes(self.nodes, node, start, end, True)
        else:
            self.divider.assign(self.nodes, node, start, end, True)
        self.lists.partition(self.divider, self.divider.replace(end))
        for branch in range(self.nodes.n_children[node] - 1, -1, -1):
            start = self.divider.first[branch]
            child = self.nodes.first_child[node] + branch
            self.agenda.push(child, start, start + self.divider.size[branch], self.depth + 1)
        return 0
