"""Map in order, or map and merge, with only a few batches under way at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial, reduce
from typing import Any, TypeVar

from subtopic.errors import Message, UsageError
from subtopic.options import wrong_value
from subtopic.parallel.batches import batches, items_in
from subtopic.parallel.stages import Stages, in_stages
from subtopic.parallel.workers import Task, Workers

T = TypeVar("T")

# In characters. A batch to merge is larger, as its result costs more to send and to add up.
MAP_BATCH = 1 << 18
MERGE_BATCH = 1 << 21


def ordered_map(
    function: Callable[[Any], T] | Stages,
    items: Iterable[Any],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Generator[T, None, None]:
    """Yield `function(item)` for each item, lazily and in order. The function may come in stages.

    Results, warnings, log messages and errors are the same wherever the work is done. Closing the
    generator stops the workers.
    """
    _check_workers(jobs, scheduler)
    work = partial(in_stages, [function] if callable(function) else function)
    if jobs == 1 and scheduler is None:
        return work(items)

    def results() -> Generator[T, None, None]:
        with _workers(work, jobs, scheduler) as workers:
            for task in _queued(workers, batches(items, first=1 << 12, largest=MAP_BATCH)):
                yield from workers.values(task)

    return results()


def map_reduce(
    function: Callable[[list[Any]], T],
    merge: Callable[[T, T], T],
    items: Iterable[Any],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> T:
    """Apply `function` to batches of items, and merge the results in a tree.

    With no items the result is `function([])`.
    """
    _check_workers(jobs, scheduler)
    work = partial(_whole_batch, function)
    if jobs == 1 and scheduler is None:
        parts = batches(items, first=MERGE_BATCH, largest=MERGE_BATCH)
        return _merge_tree(merge, (value for part in parts for value in work(part)))
    with _workers(work, jobs, scheduler) as workers:
        tasks = _queued(workers, batches(items, first=1 << 18, largest=MERGE_BATCH))
        root = _merge_tree(partial(workers.merge, merge), map(workers.hold, tasks))
        result: T = workers.fetch(root)
        return result


def _check_workers(jobs: int, scheduler: str | None) -> None:
    if not isinstance(jobs, int) or jobs < 1:
        wanted = Message("whole_number", "a whole number, {least} or more", least=1)
        raise wrong_value("jobs", jobs, wanted)
    if jobs > 1 and scheduler is not None:
        template = "{--jobs} starts local processes and {--scheduler} uses Dask's. Give one."
        raise UsageError("jobs_and_scheduler", template)


def _workers(
    work: Callable[[list[Any]], Iterator[Any]], jobs: int, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler is None:
        from subtopic.parallel.pool import start_pool

        return start_pool(work, jobs)
    from subtopic.parallel.cluster import join_cluster

    return join_cluster(work, scheduler)


def _whole_batch(function: Callable[[list[Any]], T], batch: list[Any]) -> Iterator[T]:
    yield function(list(items_in(batch)))


def _queued(workers: Workers, parts: Iterator[list[Any]]) -> Iterator[Task]:
    """Yield each batch's task in order, once enough later ones are queued to keep workers busy."""
    tasks: deque[Task] = deque()
    while True:
        try:
            batch = next(parts)
        except StopIteration:
            break
        except Exception:
            yield from tasks  # The items before one that cannot be read are still done.
            raise
        tasks.append(workers.submit(batch))
        while len(tasks) > 4 * workers.count():
            yield tasks.popleft()
    yield from tasks


def _merge_tree(merge: Callable[[T, T], T], leaves: Iterable[T]) -> T:
    """Merge equals with equals, like carries in binary counting, so few results wait at once."""
    waiting: list[T] = []
    for count, value in enumerate(leaves, 1):
        while count % 2 == 0:
            value = merge(waiting.pop(), value)
            count //= 2
        waiting.append(value)
    return reduce(lambda later, earlier: merge(earlier, later), reversed(waiting))
