"""For subtree raising: what a subtree would score on rows other than its own."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.agenda import Agenda
from dtree_cli.kernels.buffers import floats
from dtree_cli.kernels.census import Census
from dtree_cli.kernels.divide import Divider
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.upper_limit import UpperLimit


class Trial:
    def __init__(self, nodes: Nodes, divider: Divider, limit: UpperLimit) -> None:
        self.nodes, self.divider, self.limit = nodes, divider, limit
        self.census = Census(divider.stack, divider.matrix.n_classes)
        self.agenda = Agenda()
        self.firm = floats(divider.matrix.n_classes)  # by label; all zero between calls
        self.total = 0.0
        self.adds_to_firm = False

    def run(self, root: int, start: int, end: int, bar: float, adds_to_firm: bool) -> int:
        """Send the topmost rows on the stack down a subtree, and add up its leaves' estimates in `total`.

        Stops once that is over `bar`. With `adds_to_firm` the rows join those in the leaves that no gap
        ever divided, and are dropped at a gap. More rows never lower an estimate, so this is a lower bound.
        """
        self.adds_to_firm = adds_to_firm
        self.total = self.nodes.firm_estimate[root] if adds_to_firm else 0.0
        self.agenda.size = 0
        self.agenda.push(root, start, end, 0)
        while self.agenda.size > 0 and self.total <= bar:
            task = self.agenda.pop()
            node, start, end = self.agenda.node[task], self.agenda.start[task], self.agenda.end[task]
            if node == codes.NONE or self.nodes.test[node] == codes.LEAF:
                self._arrive(node, start, end)
            else:
                self._pass_down(node, start, end)
        return 0

    def _pass_down(self, node: int, start: int, end: int) -> int:
        self.divider.assign(self.nodes, node, start, end, not self.adds_to_firm)
        self.divider.replace(end)
        for branch in range(self.divider.n_branches - 1, -1, -1):
            if self.divider.size[branch] > 0:
                child = self.nodes.first_child[node] + branch
                start = self.divider.first[branch]
                is_new = branch >= self.nodes.n_children[node]
                self.agenda.push(codes.NONE if is_new else child, start, start + self.divider.size[branch], 0)
        return 0

    def _arrive(self, leaf: int, start: int, end: int) -> None:
        self.census.take(start, end)
        weight, largest = self.census.weight, self.census.largest
        if self.adds_to_firm and leaf != codes.NONE:
            first = self.nodes.first_class[leaf]
            for cell in range(first, first + self.nodes.n_classes[leaf]):
                self.firm[self.nodes.class_label[cell]] = self.nodes.firm_weight[cell]
                weight += self.nodes.firm_weight[cell]
                largest = max(largest, self.nodes.firm_weight[cell])
            for place in range(self.census.n_classes):
                largest = max(largest, self.census.weights[place] + self.firm[self.census.labels[place]])
            for cell in range(first, first + self.nodes.n_classes[leaf]):
                self.firm[self.nodes.class_label[cell]] = 0.0
            self.total -= self.nodes.firm_estimate[leaf]
        self.total += self.limit.estimate(weight, max(weight - largest, 0.0))

    def find_firm_rows(self, leaf: int, start: int, end: int) -> None:
        """Note the class weights of the leaf's rows that no gap has divided, and their estimate."""
        first = self.nodes.first_class[leaf]
        if not self.divider.rules.shares_rows:
            for cell in range(first, first + self.nodes.n_classes[leaf]):
                self.nodes.firm_weight[cell] = self.nodes.class_weight[cell]
            self.nodes.firm_estimate[leaf] = self.nodes.estimate[leaf]
            return
        for i in range(start, end):
            entry = self.divider.stack.entries[i]
            if entry >> codes.RANK_SHIFT == 0:
                self.firm[entry >> codes.LABEL_SHIFT] += self.divider.stack.weights[i]
        weight = largest = 0.0
        for cell in range(first, first + self.nodes.n_classes[leaf]):
            firm = self.nodes.firm_weight[cell] = self.firm[self.nodes.class_label[cell]]
            self.firm[self.nodes.class_label[cell]] = 0.0
            weight, largest = weight + firm, max(largest, firm)
        self.nodes.firm_estimate[leaf] = self.limit.estimate(weight, max(weight - largest, 0.0))
