"""A tree while it is grown and pruned."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import enlarged, floats, ints
from dtree_cli.kernels.census import Census

_BY_NODE = (
    *("test", "attribute", "cut", "threshold", "gap_code", "gap_branch", "first_child", "n_children"),
    *("first_route", "n_routes", "first_class", "n_classes", "weight", "label", "reason"),
    *("origin", "test_origin", "estimate", "firm_estimate"),
)
_BY_ROUTE = ("route_value", "route_branch")
_BY_CLASS = ("class_label", "class_weight", "firm_weight")


class Nodes:
    """The arrays of core/tree.py, and some more. A node's children are neighbours, but order is free.

    Nothing is ever removed: see arrange.py. A test has no branch for a value that no row brought to it.
    """

    def __init__(self, capacity: int, most_nodes: int) -> None:
        self.size = self.routes_size = self.classes_size = 0
        self.most_nodes = most_nodes
        self.test, self.attribute = ints(capacity), ints(capacity)
        self.cut, self.threshold = ints(capacity), floats(capacity)  # the cut is the threshold's rank
        self.gap_code, self.gap_branch = ints(capacity), ints(capacity)  # the code that a gap stands for
        self.first_child, self.n_children = ints(capacity), ints(capacity)
        self.first_route, self.n_routes = ints(capacity), ints(capacity)
        self.first_class, self.n_classes = ints(capacity), ints(capacity)
        self.weight, self.label, self.reason = floats(capacity), ints(capacity), ints(capacity)
        # Where the node, and where its test, stood in the grown tree.
        self.origin, self.test_origin = ints(capacity), ints(capacity)
        # For error_based.py.
        self.estimate, self.firm_estimate = floats(capacity), floats(capacity)
        self.route_value, self.route_branch = ints(capacity), ints(capacity)
        self.class_label, self.class_weight = ints(2 * capacity), floats(2 * capacity)
        self.firm_weight = floats(2 * capacity)

    def add_leaves(self, n: int) -> int:
        """Returns the first. They are empty."""
        first = self.size
        if first + n > len(self.test):
            self._enlarge(first + n, 0, 0)
        self.size += n
        for node in range(first, first + n):
            self.make_leaf(node, codes.EMPTY)
            self.n_classes[node] = 0
            self.weight[node] = self.estimate[node] = self.firm_estimate[node] = 0.0
            self.origin[node] = self.test_origin[node] = codes.NONE
        return first

    def make_leaf(self, node: int, reason: int) -> None:
        self.test[node] = codes.LEAF
        self.attribute[node] = self.gap_code[node] = codes.NONE
        self.gap_branch[node] = codes.BLEND
        self.threshold[node] = 0.0
        self.n_children[node] = self.n_routes[node] = 0
        self.reason[node] = reason

    def start_routes(self, node: int) -> None:
        """The routes that are added next are this node's. They must rise by value."""
        self.first_route[node] = self.routes_size
        self.n_routes[node] = 0

    def add_route(self, node: int, value: int, branch: int) -> int:
        if self.routes_size == len(self.route_value):
            self._enlarge(0, self.routes_size + 1, 0)
        self.route_value[self.routes_size] = value
        self.route_branch[self.routes_size] = branch
        self.routes_size += 1
        self.n_routes[node] += 1
        return 0

    def route_gaps(self, node: int) -> None:
        """Set the gap branch from the gap code, once the test and its branches are there."""
        code = self.gap_code[node]
        branch = codes.BLEND
        if code != codes.NONE and self.test[node] == codes.THRESHOLD:
            branch = 2 if self.n_children[node] == 3 else 1 if code > self.cut[node] else 0
        elif code != codes.NONE:
            branch = 1 if self.test[node] == codes.ONE_VALUE else codes.BLEND
            for route in range(self.first_route[node], self.first_route[node] + self.n_routes[node]):
                if self.route_value[route] == code:
                    branch = self.route_branch[route]
        self.gap_branch[node] = branch

    def start_classes(self, node: int, most: int) -> int:
        if self.classes_size + most > len(self.class_label):
            self._enlarge(0, 0, self.classes_size + most)
        self.first_class[node] = self.classes_size
        return 0

    def set_classes(self, node: int, census: Census) -> int:
        self.start_classes(node, census.n_classes)
        cell = self.classes_size
        for place in range(census.n_classes):
            self.class_label[cell] = census.labels[place]
            self.class_weight[cell] = census.weights[place]
            cell += census.weights[place] > 0
        self.n_classes[node] = cell - self.classes_size
        self.classes_size = cell
        self.weight[node] = census.weight
        return 0

    def errors(self, node: int) -> float:
        """The weight that is not of the majority class."""
        largest = 0.0
        for cell in range(self.first_class[node], self.first_class[node] + self.n_classes[node]):
            largest = max(largest, self.class_weight[cell])
        return max(self.weight[node] - largest, 0.0)

    def copy_test(self, node: int, source: Nodes, old: int) -> None:
        """With the places of its children and routes, which hold only within `source`."""
        self.test[node], self.attribute[node] = source.test[old], source.attribute[old]
        self.cut[node], self.threshold[node] = source.cut[old], source.threshold[old]
        self.gap_code[node], self.gap_branch[node] = source.gap_code[old], source.gap_branch[old]
        self.first_child[node], self.n_children[node] = source.first_child[old], source.n_children[old]
        self.first_route[node], self.n_routes[node] = source.first_route[old], source.n_routes[old]
        self.reason[node], self.test_origin[node] = source.reason[old], source.test_origin[old]

    def copy_rows(self, node: int, source: Nodes, old: int) -> int:
        """All that is known of the rows that arrive."""
        first, n_classes = source.first_class[old], source.n_classes[old]
        self.start_classes(node, n_classes)
        for i in range(n_classes):
            self.class_label[self.classes_size + i] = source.class_label[first + i]
            self.class_weight[self.classes_size + i] = source.class_weight[first + i]
            self.firm_weight[self.classes_size + i] = source.firm_weight[first + i]
        self.classes_size += n_classes
        self.n_classes[node], self.weight[node] = n_classes, source.weight[old]
        self.estimate[node], self.firm_estimate[node] = source.estimate[old], source.firm_estimate[old]
        self.origin[node] = source.origin[old]
        return 0

    def mark_origins(self) -> None:
        for node in range(self.size):
            self.origin[node] = self.test_origin[node] = node

    def _enlarge(self, n_nodes: int, n_routes: int, n_classes: int) -> int:
        if n_nodes > self.most_nodes or max(n_routes, n_classes) > 1_000_000_000:
            raise OverflowError("nodes")
        for names, n in ((_BY_NODE, n_nodes), (_BY_ROUTE, n_routes), (_BY_CLASS, n_classes)):
            for name in names if n else ():
                setattr(self, name, enlarged(getattr(self, name), 4 * n))  # unused pages cost nothing
        return 0
