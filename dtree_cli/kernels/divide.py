"""Sending a node's rows down the branches of its test."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import floats, ints, longs
from dtree_cli.kernels.matrix import Matrix
from dtree_cli.kernels.nodes import Nodes
from dtree_cli.kernels.rules import Rules
from dtree_cli.kernels.stack import Stack


class Divider:
    """`assign` finds each row's branch; `move` then writes the children's rows, keeping their order.

    A row with a gap is shared: each branch gets a part of its weight.
    """

    def __init__(self, matrix: Matrix, rules: Rules, stack: Stack, most_rows: int) -> None:
        self.matrix = matrix
        self.rules = rules
        self.stack = stack
        self.start = self.n_rows = self.n_branches = self.n_shared = self.n_receivers = 0

        # By position among the node's rows.
        self.branch = ints(most_rows)
        self.place = ints(most_rows)  # among the child's rows; for a shared row, among the shared ones
        self.shared_place = ints(0)  # by shared row and receiver

        most_branches = matrix.most_values + 3
        self.counts = ints(most_branches + 1)  # one up, so that BLEND is counted too
        self.size = longs(most_branches)
        self.first = longs(most_branches)  # on the stack, after `move`
        self.cursor = longs(most_branches)  # scratch for lists.py
        self.share = floats(most_branches)
        self.known = floats(most_branches)
        self.receivers = ints(most_branches)
        self.value = ints(most_branches)  # of a branch that the test lacks
        self.route = ints(most_branches)  # by code: the branch plus one; all zero between two calls

    def assign(self, nodes: Nodes, node: int, start: int, end: int, shares_gaps: bool) -> None:
        """A value that a multiway test lacks gets a branch beyond the node's. Unshared gaps are dropped."""
        # A loop that does nothing else can wait for many rows' memory at once.
        attribute, n_packed = nodes.attribute[node], self.matrix.n_packed
        first, place = self.matrix.first_cell[attribute], self.matrix.place[attribute]
        if first == codes.NONE:
            for i in range(end - start):
                row = self.stack.entries[start + i] & codes.ROW_MASK
                self.branch[i] = self.matrix.packed[row * n_packed + place]
        else:
            for i in range(end - start):
                self.branch[i] = self.matrix.cells[first + (self.stack.entries[start + i] & codes.ROW_MASK)]
        self.assign_codes(nodes, node, start, end, shares_gaps)

    def assign_codes(self, nodes: Nodes, node: int, start: int, end: int, shares_gaps: bool) -> None:
        """As `assign`, if `branch` holds the rows' codes already."""
        self.start, self.n_rows = start, end - start
        self.n_branches = nodes.n_children[node]
        for branch in range(self.n_branches + 1):
            self.counts[branch] = 0
        if nodes.test[node] == codes.THRESHOLD:
            self._assign_by_threshold(nodes.attribute[node], nodes.cut[node], nodes.gap_branch[node])
        else:
            self._assign_by_value(nodes, node)
        for branch in range(self.n_branches):
            self.size[branch] = self.counts[branch + 1]
        self.n_shared = self.counts[0]
        self.n_receivers = 0
        if self.n_shared > 0 and shares_gaps:
            self._find_shares()

    def _assign_by_threshold(self, attribute: int, cut: int, gap_branch: int) -> None:
        gap, n_above, n_gaps = self.matrix.n_values[attribute], 0, 0
        for i in range(self.n_rows):
            code = self.branch[i]
            is_above, is_gap = code > cut, code == gap
            n_above, n_gaps = n_above + is_above, n_gaps + is_gap
            self.branch[i] = gap_branch if is_gap else is_above
        self.counts[1], self.counts[2] = self.n_rows - n_above, n_above - n_gaps
        self.counts[gap_branch + 1] += n_gaps

    def _assign_by_value(self, nodes: Nodes, node: int) -> None:
        first_route, n_routes = nodes.first_route[node], nodes.n_routes[node]
        for route in range(first_route, first_route + n_routes):
            self.route[nodes.route_value[route]] = nodes.route_branch[route] + 1
        others = 2 if nodes.test[node] == codes.ONE_VALUE else 0
        gap = self.matrix.n_values[nodes.attribute[node]]
        for i in range(self.n_rows):
            code = self.branch[i]
            branch = (self.route[code] or others) - 1
            if branch == codes.BLEND or code == gap:
                branch = self._unrouted(nodes, node, code, gap)
            self.branch[i] = branch
            self.counts[branch + 1] += 1
        for route in range(first_route, first_route + n_routes):
            self.route[nodes.route_value[route]] = 0
        for branch in range(nodes.n_children[node], self.n_branches):
            self.route[self.value[branch]] = 0

    def _unrouted(self, nodes: Nodes, node: int, code: int, gap: int) -> int:
        if code == gap and (nodes.gap_code[node] != gap or nodes.gap_branch[node] != codes.BLEND):
            return nodes.gap_branch[node]
        if nodes.test[node] != codes.EACH_VALUE:
            return codes.BLEND
        if self.route[code] == 0:
            self.value[self.n_branches] = code
            self.n_branches += 1
            self.route[code] = self.n_branches
            self.counts[self.n_branches] = 0
        return self.route[code] - 1

    def _find_shares(self) -> None:
        """Adds up in J48's order, which shows in the last bit of a weight."""
        for branch in range(self.n_branches):
            self.known[branch] = 0.0
        known = 0.0
        for i in range(self.n_rows):
            if self.branch[i] != codes.BLEND:
                self.known[self.branch[i]] += self.stack.weights[self.start + i]
                known += self.stack.weights[self.start + i]
        for branch in range(self.n_branches):
            self.share[branch] = self.known[branch] / known if known > 0 else 1.0 / self.n_branches
        total = known
        for i in range(self.n_rows):
            if self.branch[i] == codes.BLEND:
                weight = self.stack.weights[self.start + i]
                total += weight
                for branch in range(self.n_branches):
                    self.known[branch] += weight * self.share[branch]
        for branch in range(self.n_branches):
            self.share[branch] = self.known[branch] / total if total > 0 else 0.0
            if self.share[branch] > self.rules.negligible:
                self.receivers[self.n_receivers] = branch
                self.n_receivers += 1
                self.size[branch] += self.n_shared

    def move(self, to: int) -> int:
        """Write the children from `to` up, above the node, and return their end. The first comes last."""
        for branch in range(self.n_branches - 1, -1, -1):
            self.first[branch] = to
            self.counts[branch] = 0
            to += self.size[branch]
        self.stack.reserve(to)
        if self.n_shared * self.n_receivers > len(self.shared_place):
            self._enlarge()
        start, n_shared = self.start, 0
        for i in range(self.n_rows):
            branch = self.branch[i]
            if branch == codes.BLEND:
                self._share(start + i, n_shared)
                self.place[i] = n_shared
                n_shared += 1
            else:
                place = self.place[i] = self.counts[branch]
                self.counts[branch] = place + 1
                self.stack.entries[self.first[branch] + place] = self.stack.entries[start + i]
                self.stack.weights[self.first[branch] + place] = self.stack.weights[start + i]
        return to

    def _share(self, position: int, n_shared: int) -> None:
        is_divided = 1
        entry = self.stack.entries[position] | is_divided << codes.RANK_SHIFT
        for receiver in range(self.n_receivers):
            branch = self.receivers[receiver]
            place = self.shared_place[n_shared * self.n_receivers + receiver] = self.counts[branch]
            self.counts[branch] = place + 1
            self.stack.entries[self.first[branch] + place] = entry
            self.stack.weights[self.first[branch] + place] = self.stack.weights[position] * self.share[branch]

    def replace(self, free: int) -> int:
        """Put the children where the node was, by way of the room from `free` up. Returns their end."""
        end = self.move(free)
        self.stack.copy(self.stack, free, end, self.start)
        for branch in range(self.n_branches):
            self.first[branch] += self.start - free
        return self.start + end - free

    def _enlarge(self) -> int:
        self.shared_place = ints(2 * self.n_shared * self.n_receivers)
        return 0
