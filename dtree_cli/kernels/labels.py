"""The class that each node predicts."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.nodes import Nodes


def label_nodes(nodes: Nodes, vote_tie: int, negligible: float, empty_is_null: bool) -> None:
    """Parents must come before their children. An empty leaf takes its parent's class, or none."""
    nodes.label[0] = _majority(nodes, 0, vote_tie, codes.NO_CLASS if empty_is_null else 0, negligible)
    for node in range(nodes.size):
        favourite = nodes.label[node] if vote_tie == codes.PARENT else vote_tie
        if_empty = codes.NO_CLASS if empty_is_null else nodes.label[node]
        for child in range(nodes.first_child[node], nodes.first_child[node] + nodes.n_children[node]):
            nodes.label[child] = _majority(nodes, child, favourite, if_empty, negligible)


def _majority(nodes: Nodes, node: int, favourite: int, if_empty: int, negligible: float) -> int:
    """`favourite` is the label that wins a tie, or FIRST or LAST."""
    majority, largest = if_empty, 0.0
    for cell in range(nodes.first_class[node], nodes.first_class[node] + nodes.n_classes[node]):
        label, weight = nodes.class_label[cell], nodes.class_weight[cell]
        is_favoured = largest > 0 and (favourite == codes.LAST or favourite == label)
        if weight - largest > (-negligible if is_favoured else negligible):
            majority, largest = label, weight
    return majority
