"""For `explain`: what each attribute's test would make of the node that a grower has in hand."""

from dtree_cli.kernels.census import Census
from dtree_cli.kernels.grow import Grower
from dtree_cli.kernels.impurity import Measure
from dtree_cli.kernels.nodes import Nodes


class Stump:
    """Node 0 holds the rows whose value is known or filled in, and the nodes after it are the branches."""

    def __init__(self, grower: Grower) -> None:
        self.grower = grower
        self.nodes = Nodes(4, self.grower.rules.most_nodes)
        self.census = Census(grower.stack, self.grower.matrix.n_classes)

    def make(self, attribute: int) -> float:
        """Returns the weight of node 0."""
        grower, nodes, divider = self.grower, self.nodes, self.grower.divider
        nodes.size = nodes.routes_size = nodes.classes_size = 0
        most_tried, grower.candidates.most_tried = grower.candidates.most_tried, 0
        grower.chooser.write_test(attribute, nodes, nodes.add_leaves(1))
        grower.candidates.most_tried = most_tried
        divider.assign(nodes, 0, grower.census.start, grower.census.end, False)
        self.census.take(grower.census.end, divider.move(grower.census.end))
        nodes.set_classes(0, self.census)
        for branch in range(nodes.n_children[0]):
            self.census.take(divider.first[branch], divider.first[branch] + divider.size[branch])
            nodes.set_classes(1 + branch, self.census)
        return nodes.weight[0]

    def before(self, measure: Measure) -> float:
        return impurity_of(measure, self.nodes, 0, 1)

    def after(self, measure: Measure) -> float:
        return impurity_of(measure, self.nodes, 1, self.nodes.size)

    def split_info(self, measure: Measure, weight: float) -> float:
        """`weight` is that of all the rows, those with gaps too."""
        logs = 0.0
        for branch in range(1, self.nodes.size):
            logs += measure.n_log_n(self.nodes.weight[branch])
        return measure.split_info(logs, self.nodes.weight[0], weight)


def impurity_of(measure: Measure, nodes: Nodes, start: int, end: int) -> float:
    """The mean over a range of nodes, by their weight."""
    total = weight = 0.0
    for node in range(start, end):
        first = nodes.first_class[node]
        weight += nodes.weight[node]
        if nodes.n_classes[node] > 1:
            total += max(measure.impurity(nodes.class_weight, first, first + nodes.n_classes[node]), 0.0)
    return total / weight if weight > 0 else 0.0


def classes_of(nodes: Nodes, node: int) -> dict[int, float]:
    classes = {}
    for cell in range(nodes.first_class[node], nodes.first_class[node] + nodes.n_classes[node]):
        classes[nodes.class_label[cell]] = nodes.class_weight[cell]
    return classes
