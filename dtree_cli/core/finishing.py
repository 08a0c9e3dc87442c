"""From the kernels' nodes to a `Model`."""

from array import array
from typing import Any

from dtree_cli.core.model import Model
from dtree_cli.core.plan import Plan, vote_tie_of
from dtree_cli.core.tree import Tree
from dtree_cli.kernels.arrange import arranged
from dtree_cli.kernels.buffers import ints, to_array
from dtree_cli.kernels.labels import label_nodes
from dtree_cli.kernels.nodes import Nodes


def in_order(nodes: Nodes, plan: Plan) -> Nodes:
    """Breadth first, with labels, and with the empty branches that the settings ask for."""
    settings = plan.settings
    nodes = arranged(nodes, ints(0) if settings.empty_branches == "omit" else plan.matrix.n_values)
    vote_tie = vote_tie_of(settings, plan.data.schema)
    label_nodes(nodes, vote_tie, plan.rules.negligible, settings.empty_branches == "null")
    return nodes


def model_of(nodes: Nodes, plan: Plan) -> Model:
    """The nodes must be in order. They keep their numbers."""

    def by_node(items: Any) -> array[Any]:
        return to_array(items, 0, nodes.size)

    tree = Tree(
        test=by_node(nodes.test),
        attribute=by_node(nodes.attribute),
        threshold=by_node(nodes.threshold),
        gap_branch=by_node(nodes.gap_branch),
        label=by_node(nodes.label),
        weight=by_node(nodes.weight),
        first_child=by_node(nodes.first_child),
        first_route=by_node(nodes.first_route),
        route_value=to_array(nodes.route_value, 0, nodes.routes_size),
        route_branch=to_array(nodes.route_branch, 0, nodes.routes_size),
        first_class=by_node(nodes.first_class),
        class_label=to_array(nodes.class_label, 0, nodes.classes_size),
        class_weight=to_array(nodes.class_weight, 0, nodes.classes_size),
    )
    tree.first_child.append(nodes.size)
    tree.first_route.append(nodes.routes_size)
    tree.first_class.append(nodes.classes_size)
    return Model(plan.data.schema, plan.settings, tree)
