"""Sharing one tree's growth among threads: the root by its attributes, and the rest by subtrees."""

from dtree_cli.kernels import codes
from dtree_cli.kernels.buffers import ints
from dtree_cli.kernels.grow import Grower
from dtree_cli.kernels.thresholds import Thresholds

try:
    import cython
except ImportError:
    from dtree_cli.kernels import _nocython as cython


def open_root(grower: Grower, n_rows: int, searches: bool) -> None:
    """Make the rows on the stack the first task. If it `searches`, `Sorter`s find the root's thresholds."""
    grower.agenda.push(grower.nodes.add_leaves(1), 0, n_rows, 0)
    grower.census.take(0, n_rows)
    grower.candidates.start_node()
    # The search for a forced root is another one, and filling in medians takes the one spare list.
    is_plain = grower.rules.root == codes.NONE and grower.rules.missing != codes.COMMON_AT_NODE
    grower.chooser.has_thresholds = searches and is_plain and grower.census.weight >= grower.rules.negligible


class Sorter:
    """One thread's scratch for the root."""

    def __init__(self, grower: Grower) -> None:
        self.grower = grower
        self.starts = ints(grower.matrix.n_rows + 1)
        self.thresholds = Thresholds(grower.matrix, grower.lists, grower.candidates, grower.logs)

    def sort(self, place: int) -> None:
        grower = self.grower
        with cython.nogil:
            grower.lists.sort(place, grower.matrix, grower.stack, grower.census.end, self.starts)
            if grower.chooser.has_thresholds:
                self.thresholds.search(grower.matrix.numeric_attribute[place], -1.0, False)


def give_away(grower: Grower, fewest_rows: int) -> Grower | None:
    """Hand neighbouring open nodes with up to half of the waiting rows to a new grower, if worth it."""
    agenda = grower.agenda
    waiting = first = last = start = end = lowest = 0
    for task in range(agenda.size):
        waiting += agenda.end[task] - agenda.start[task]
    for task in range(agenda.size):  # the longest such stretch that ends with this task
        if task > 0 and agenda.start[task] != agenda.end[task - 1]:
            lowest = task
        while lowest <= task and 2 * (agenda.end[task] - agenda.start[lowest]) > waiting:
            lowest += 1
        if lowest <= task and agenda.end[task] - agenda.start[lowest] > end - start:
            first, last, start, end = lowest, task + 1, agenda.start[lowest], agenda.end[task]
    if first == last or end - start < fewest_rows:
        return None
    other = Grower(grower.matrix, grower.rules, grower.logs, end - start)
    for task in range(first, last):
        other.roots.append(agenda.node[task])
        root = other.nodes.add_leaves(1)
        other.agenda.push(root, agenda.start[task] - start, agenda.end[task] - start, agenda.note[task])
    agenda.remove(first, last)
    if not grower.rules.has_gaps and grower.lists.n_lists > 0:
        grower.lists.lend(other.lists, start)
    with cython.nogil:
        other.stack.copy(grower.stack, start, end, 0)
        if grower.rules.has_gaps:
            other.lists.copy_node(grower.lists, start, end, 0)
    return other
