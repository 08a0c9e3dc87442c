"""Growing one tree on all cores. A thread that has nothing to do gets open nodes from a busy one."""

from collections.abc import Callable, Iterator
lazy from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait

from dtree_cli.core.plan import Plan
from dtree_cli.core.threads import CELLS_FOR_A_THREAD, share_out, thread_pool
from dtree_cli.kernels import arrange, selection, sharing
from dtree_cli.kernels.buffers import ints
from dtree_cli.kernels.grow import Grower
from dtree_cli.kernels.nodes import Nodes

Progress = Callable[[float], None]

# Cells between two looks up: for Ctrl-C and progress when alone, and for idle threads in a team.
LONG_STRETCH = 10_000_000
SHORT_STRETCH = 100_000
NO_EMPTY_BRANCHES = ints(0)


def start_grower(plan: Plan, is_watched: bool) -> Grower:
    """With the root on its agenda. Unless its search is to be watched, all threads make a start on it."""
    matrix, n_rows = plan.matrix, len(plan.rows)
    grower = Grower(matrix, plan.rules, plan.logs, n_rows)
    grower.stack.load(matrix, plan.rows)
    sharing.open_root(grower, n_rows, plan.threads > 1 and not is_watched)

    def sort(places: Iterator[int]) -> None:
        sorter = sharing.Sorter(grower)
        for place in places:
            sorter.sort(place)

    if matrix.n_numeric:
        share_out(range(matrix.n_numeric), sort, plan.threads)
    return grower


def grow(plan: Plan, progress: Progress) -> Nodes:
    """The tree does not depend on who grew which part of it."""
    grower = start_grower(plan, is_watched=False)
    whole = selection.total_weight(plan.rows, plan.data.weights) or 1.0
    if plan.threads == 1:
        while grower.advance(LONG_STRETCH // (plan.matrix.n_attributes + 1) + 1):
            progress(grower.settled_weight / whole)
        return grower.nodes
    with thread_pool(plan.threads) as pool:
        team = _Team(plan, pool)
        nodes = grower.nodes
        team.start(grower)
        del grower  # its lists are most of a fit's memory, and can go once its part is grown
        team.wait(lambda settled: progress(settled / whole))
    team.graft()
    return nodes


class _Team:
    def __init__(self, plan: Plan, pool: ThreadPoolExecutor) -> None:
        self.pool, self.threads = pool, plan.threads
        self.cells_in_row = plan.matrix.n_attributes + 1
        self.work: list[Future[None]] = []
        self.settled: dict[int, float] = {}  # the weight in leaves, by grower
        self.parts: list[tuple[Nodes, list[int], Nodes]] = []  # the giver's nodes, the roots there, the part
        self.busy: set[int] = set()
        self.must_stop = False

    def start(self, grower: Grower) -> None:
        self.busy.add(id(grower.nodes))
        self.work.append(self.pool.submit(self._run, grower))

    def _run(self, grower: Grower) -> None:
        name = id(grower.nodes)
        try:
            while not self.must_stop and grower.advance(SHORT_STRETCH // self.cells_in_row + 1):
                self.settled[name] = grower.settled_weight
                if len(self.busy) < self.threads:
                    self._give_away(grower)
        finally:
            self.busy.remove(name)

    def _give_away(self, grower: Grower) -> None:
        other = sharing.give_away(grower, CELLS_FOR_A_THREAD // 2 // self.cells_in_row + 1)
        if other is not None:
            self.parts.append((grower.nodes, other.roots, other.nodes))
            self.start(other)

    def wait(self, progress: Progress) -> None:
        try:
            n_done = 0
            while n_done < len(self.work):
                done = wait(list(self.work), timeout=0.1, return_when=FIRST_EXCEPTION).done
                n_done = len([future.result() for future in done])
                progress(sum(list(self.settled.values())))
        finally:
            self.must_stop = True

    def graft(self) -> None:
        while self.parts:
            giver, roots, part = self.parts.pop()
            for root, node in enumerate(roots):
                arrange.copy_subtree(part, root, giver, node, NO_EMPTY_BRANCHES)
