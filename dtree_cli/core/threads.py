"""Running kernels side by side. They give up the GIL, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
lazy from concurrent.futures import ThreadPoolExecutor

from dtree_cli.kernels.matrix import is_compiled

CELLS_FOR_A_THREAD = 40_000  # less work than this is done before a thread has started


def n_threads(jobs: int | None, cells: int) -> int:
    """How many to use on so many cells. `jobs` is the user's limit."""
    if jobs is None:
        jobs = os.process_cpu_count() or 1
    return max(1, min(jobs, cells // CELLS_FOR_A_THREAD)) if is_compiled() else 1


@contextmanager
def thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    """After an error or Ctrl-C, work that has not started is dropped."""
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def in_threads[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> list[Result]:
    if min(threads, len(items)) <= 1:
        return [work(item) for item in items]
    with thread_pool(threads) as pool:
        return list(pool.map(work, items))


def share_out[Item](items: Sequence[Item], work: Callable[[Iterator[Item]], object], threads: int) -> None:
    """Each thread calls `work` once, so it can keep scratch, and draws items until none is left."""
    waiting = iter(items)
    threads = min(threads, len(items))
    if threads <= 1:
        work(waiting)
        return
    with thread_pool(threads) as pool:
        try:
            list(pool.map(work, [waiting] * threads))
        finally:
            list(waiting)  # leaves the threads nothing more to start on
