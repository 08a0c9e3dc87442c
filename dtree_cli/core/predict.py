"""Predicting with a model."""

from array import array
from collections.abc import Iterator
from typing import Any, NamedTuple

from dtree_cli.core.dataset import Dataset, Floats, Ints, floats, ints
from dtree_cli.core.folds import all_rows
from dtree_cli.core.model import Model
from dtree_cli.core.plan import J48_TOLERANCE, vote_tie_of
from dtree_cli.core.record import Visit
from dtree_cli.core.threads import n_threads, share_out
from dtree_cli.core.tree import BLEND, LEAF
from dtree_cli.kernels.route import Router, weigh_hits

BLOCK_CELLS = 65_536  # fits the processor's cache
SMALLEST_BLOCK = 256


class Predictions(NamedTuple):
    labels: Ints  # NO_CLASS where the tree predicts nothing
    probabilities: Floats | None  # row after row, one for each class


class _Routing:
    """Hands blocks of rows to routers."""

    def __init__(self, model: Model, data: Dataset, rows: Ints | None) -> None:
        self.model, self.data = model, data
        self.rows = memoryview(all_rows(data.n_rows) if rows is None else rows)
        self.tested = model.tree.tested
        self.block_rows = min(max(BLOCK_CELLS // (len(self.tested) + 1), SMALLEST_BLOCK), len(self.rows) + 1)
        self.starts = range(0, len(self.rows), self.block_rows)

    def blocks(self, starts: Iterator[int]) -> Iterator[tuple[Router, int, int]]:
        """For one thread: its router, loaded with the rows from a start to an end."""
        router, attributes = self._router(), self.model.schema.attributes
        columns: Any = self.data.columns
        for start in starts:
            rows = self.rows[start : start + self.block_rows]
            for index in self.tested:
                load = router.load_values if attributes[index].is_nominal else router.load_numbers
                load(index, columns[index], rows)
            yield router, start, start + len(rows)

    def _router(self) -> Router:
        schema, settings = self.model.schema, self.model.settings
        places = ints(len(schema.attributes))
        for place, index in enumerate(self.tested):
            places[index] = place
        router = Router(self.model.tree, places, len(self.tested), self.block_rows, len(schema.classes))
        router.vote_tie = vote_tie_of(settings, schema)
        router.negligible = J48_TOLERANCE if settings.weka_rules else 0.0
        router.smoothing = float(settings.laplace)
        return router


def predict(
    model: Model,
    data: Dataset,
    rows: Ints | None = None,
    *,
    probabilities: bool = False,
    jobs: int | None = None,
) -> Predictions:
    """`data` must be coded by the model's schema."""
    routing = _Routing(model, data, rows)
    width = len(model.schema.classes) if probabilities else 0
    labels, shares = ints(len(routing.rows)), floats(len(routing.rows) * width)

    def work(starts: Iterator[int]) -> None:
        for router, start, end in routing.blocks(starts):
            router.predict(labels[start:end], shares[start * width : end * width])

    share_out(routing.starts, work, n_threads(jobs, 4 * len(routing.rows)))
    return Predictions(labels, shares if probabilities else None)


def accuracy(model: Model, data: Dataset, rows: Ints | None = None, *, jobs: int | None = None) -> float:
    """By weight, over the rows that have a class."""
    rows = all_rows(data.n_rows) if rows is None else rows
    right, whole = weigh_hits(predict(model, data, rows, jobs=jobs).labels, rows, data.labels, data.weights)
    return right / whole if whole else 0.0


def visits(model: Model, data: Dataset, row: int) -> list[Visit]:
    return next(routes(model, data, array("i", [row])))[1]


def routes(model: Model, data: Dataset, rows: Ints | None = None) -> Iterator[tuple[int, list[Visit]]]:
    """For each row, the number of its way through the tree. The first row to go a way lists its visits."""
    routing, test = _Routing(model, data, rows), model.tree.test
    numbers: dict[bytes, int] = {}
    for router, start, end in routing.blocks(iter(routing.starts)):
        nodes, shares = memoryview(router.visited), memoryview(router.visited_share)
        branches = memoryview(router.visited_branch)
        for i in range(end - start):
            router.visit(i)
            taken = branches[: router.n_visits]
            if (way := taken.tobytes()) in numbers:
                yield numbers[way], []
                continue
            reached = zip(nodes, shares, taken, strict=False)
            listed = [
                Visit(node, share, branch == BLEND and test[node] != LEAF) for node, share, branch in reached
            ]
            yield numbers.setdefault(way, len(numbers)), listed


def wrong_by_node(model: Model, data: Dataset, rows: Ints | None) -> Floats:
    """For each node, the weight of these rows that it would get wrong as a leaf."""
    routing, wrong = _Routing(model, data, rows), floats(model.tree.n_nodes)
    for router, start, end in routing.blocks(iter(routing.starts)):
        router.count_wrong(routing.rows[start:end], data.labels, data.weights, wrong)
    return wrong
