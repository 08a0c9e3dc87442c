"""Many fits of one learner, side by side."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
lazy from concurrent.futures import Future, wait

from dtree_cli.core.dataset import Dataset, Ints
from dtree_cli.core.growth import Progress
from dtree_cli.core.learn import Learner
from dtree_cli.core.model import Model
from dtree_cli.core.settings import Settings
from dtree_cli.core.threads import n_threads, thread_pool
from dtree_cli.errors import DataError

# Small fits spend much of their time holding the GIL, so threads pay off later than within one fit.
CELLS_DISCOUNT = 10


class Order(NamedTuple):
    """For one tree."""

    settings: Settings
    training: Ints
    test: Ints


class _CancelledError(Exception):
    pass


@dataclass
class Fitter:
    learner: Learner
    validation: Dataset | None = None
    jobs: int | None = None
    progress: Progress = lambda share: None

    def models(self, orders: Iterable[Order], n_orders: int) -> Generator[tuple[Order, Model]]:
        """In order. Only a few are drawn ahead, so that leave-one-out never holds every fold's rows.

        Close the iterator to stop the work.
        """
        data = self.learner.data
        threads = n_threads(self.jobs, n_orders * data.n_rows * len(data.columns) // CELLS_DISCOUNT)
        if min(threads, n_orders) > 1:
            yield from self._in_threads(orders, n_orders, threads)
            return
        for done, order in enumerate(orders):
            self.progress(done / n_orders)
            yield order, self._fit(order, self.jobs, self._progress_after(done, n_orders))

    def _progress_after(self, done: int, n_orders: int) -> Progress:
        return lambda share: self.progress((done + share) / n_orders)

    def _in_threads(
        self, orders: Iterable[Order], n_orders: int, threads: int
    ) -> Iterator[tuple[Order, Model]]:
        pending: deque[tuple[int, Order, Future[Model]]] = deque()
        shares: dict[int, float] = {}
        must_stop = False
        n_last = n_orders % threads  # these would leave cores idle, so they share them out

        def work(number: int, order: Order) -> Model:
            def note(share: float) -> None:
                if must_stop:
                    raise _CancelledError
                shares[number] = share

            model = self._fit(order, threads // n_last if number >= n_orders - n_last else 1, note)
            note(1.0)
            return model

        def oldest() -> tuple[Order, Model]:
            number, order, future = pending.popleft()
            while True:  # Windows does not break off an endless wait for Ctrl-C
                self.progress((number + sum(list(shares.values()))) / n_orders)
                if wait([future], timeout=0.1).done:
                    shares.pop(number, None)
                    return order, future.result()

        with thread_pool(threads) as pool:
            try:
                for number, order in enumerate(orders):
                    pending.append((number, order, pool.submit(work, number, order)))
                    if len(pending) > 2 * threads:
                        yield oldest()
                while pending:
                    yield oldest()
            finally:
                must_stop = True

    def _fit(self, order: Order, jobs: int | None, progress: Progress) -> Model:
        settings, rows, _ = order
        validation = self.validation if settings.uses_validation else None
        try:
            return self.learner.fit(settings, rows, validation, jobs=jobs, progress=progress).model
        except DataError as error:
            if len(rows) == self.learner.data.n_rows:
                raise
            part = f"Learning from {len(rows):,} of the {self.learner.data.n_rows:,} rows"
            raise DataError(f"{part}: {error.message}", error.hint) from None
