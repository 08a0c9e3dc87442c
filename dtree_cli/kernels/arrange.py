"""Copying a subtree breadth first. That joins the work of threads, and drops what pruning cut off."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import Ints, octets
from dtree_cli.kernels.nodes import Nodes

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython


def arranged(source: Nodes, n_values: Ints) -> Nodes:
    """The tree in the order of core/tree.py. Given `n_values` by attribute, empty branches are added."""
    target = Nodes(_n_reached(source, n_values) + 1, source.most_nodes)
    with cython.nogil:
        copy_subtree(source, 0, target, target.add_leaves(1), n_values)
    return target


def _n_reached(source: Nodes, n_values: Ints) -> int:
    """A guess at the size of the copy, which is exact if children come after their parents."""
    is_reached, n_reached = octets(source.size), 1
    is_reached[0] = True
    for node in range(source.size):
        if is_reached[node] and source.test[node] != codes.LEAF:
            has_all = source.test[node] == codes.EACH_VALUE and len(n_values) > 0
            n_reached += n_values[source.attribute[node]] if has_all else source.n_children[node]
            for child in range(source.n_children[node]):
                is_reached[source.first_child[node] + child] = True
    if n_reached > source.most_nodes:
        raise OverflowError("nodes")
    return n_reached


def copy_subtree(source: Nodes, root: int, target: Nodes, node: int, n_values: Ints) -> int:
    """Put a copy of what is below `root` in the place of `node`."""
    waiting = target.size
    _copy_node(source, root, target, node, n_values)
    while waiting < target.size:
        # Until its turn comes, a new node's `cut` holds its place in the source.
        _copy_node(source, target.cut[waiting], target, waiting, n_values)
        waiting += 1
    return 0


def _copy_node(source: Nodes, old: int, target: Nodes, node: int, n_values: Ints) -> int:
    if old == codes.NONE:
        target.start_classes(node, 0)
    else:
        target.copy_test(node, source, old)
        target.copy_rows(node, source, old)
    target.start_routes(node)
    target.first_child[node] = target.size
    if target.test[node] == codes.EACH_VALUE and len(n_values) > 0:
        return _copy_with_empty_branches(source, old, target, node, n_values[target.attribute[node]])
    if target.test[node] != codes.LEAF:
        first = target.add_leaves(source.n_children[old])
        for branch in range(source.n_children[old]):
            target.cut[first + branch] = source.first_child[old] + branch
        for route in range(source.first_route[old], source.first_route[old] + source.n_routes[old]):
            target.add_route(node, source.route_value[route], source.route_branch[route])
    return 0


def _copy_with_empty_branches(source: Nodes, old: int, target: Nodes, node: int, n_values: int) -> int:
    first_route, n_routes = source.first_route[old], source.n_routes[old]
    # A gap that is a value of its own comes after the declared ones.
    n_children = max(n_values, source.route_value[first_route + n_routes - 1] + 1)
    first = target.add_leaves(n_children)
    for value in range(n_children):
        target.cut[first + value] = codes.NONE
        target.add_route(node, value, value)
    for branch in range(n_routes):
        target.cut[first + source.route_value[first_route + branch]] = source.first_child[old] + branch
    target.n_children[node] = n_children
    target.route_gaps(node)
    return 0
