"""Workers in a Dask cluster.

Every task holds its own batch, so the scheduler can do again whatever a dying worker takes along.
"""

import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import uuid4

from subtopic.errors import Message, SubtopicError, import_extra, warn
from subtopic.options import wrong_value
from subtopic.parallel.workers import Held, Outcome, Task, Work, Workers, pack

distributed = import_extra("distributed", extra="dask", purpose="Work on a Dask cluster")

CONNECT_SECONDS = 3
_RECOUNT_SECONDS = 2  # workers come and go

_one_at_a_time = threading.Lock()  # as `Outcome.of` needs; the work holds the GIL anyway


@contextmanager
def join_cluster(work: Work, address: str) -> Iterator[Workers]:
    delivery = _Delivery(f"subtopic-{uuid4().hex}", pack(work))
    with _connect(address) as client:
        if not client.nthreads():
            warn(
                "no_workers",
                "The scheduler at {address} has no workers. Waiting for a `dask worker` to join.",
                address=address,
            )
        try:
            _deliver(client, delivery)
            yield _Cluster(client, delivery.name)
        except distributed.KilledWorker as error:
            raise SubtopicError(
                "dask_worker_died",
                "Several Dask workers died on the same batch. Give each more memory.",
            ) from error
        except (CancelledError, distributed.comm.CommClosedError, ConnectionError) as error:
            raise SubtopicError(
                "lost_scheduler",
                "Lost the Dask scheduler at {address}. Start it again, and rerun.",
                address=address,
            ) from error
        finally:
            if client.status == "running":
                with suppress(Exception):  # A worker that is gone has nothing to clear.
                    client.unregister_worker_plugin(delivery.name)


def _connect(address: str) -> Any:
    wrong = wrong_value("scheduler", address, Message("a_scheduler", "like tcp://host:8786"))
    if not (isinstance(address, str) and address):
        raise wrong
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, OverflowError) as error:
        raise wrong from error
    except OSError as error:
        raise SubtopicError(
            "no_scheduler",
            "No Dask scheduler answered at {address} within {seconds} seconds. "
            "Check the address, and that `dask scheduler` runs there.",
            address=address,
            seconds=CONNECT_SECONDS,
        ) from error


def _deliver(client: Any, delivery: "_Delivery") -> None:
    try:
        client.register_plugin(delivery)
    except ImportError as error:
        raise SubtopicError(
            "unready_cluster",
            "The cluster cannot run this ({cause}). Install subtopic[dask] on all its machines.",
            cause=str(error),
        ) from error


class _Delivery(distributed.WorkerPlugin):  # type: ignore[name-defined,misc]
    """Dask sends a plugin once to each worker, and to any that joins or restarts later."""

    def __init__(self, name: str, packed: bytes) -> None:
        self.name, self.packed = name, packed

    @cached_property
    def work(self) -> Work:
        work: Work = pickle.loads(self.packed)
        return work


@dataclass
class _Cluster:
    client: Any
    delivery: str
    _count: int = 1
    _recount_at: float = 0

    def count(self) -> int:
        if time.monotonic() >= self._recount_at:
            self._count = max(1, len(self.client.nthreads()))
            self._recount_at = time.monotonic() + _RECOUNT_SECONDS
        return self._count

    def submit(self, batch: list[Any]) -> Task:
        # As bytes, so that Dask does not search the documents for tasks of its own.
        return self._submit(_run, self.delivery, pickle.dumps(batch))

    def values(self, task: Task) -> Iterator[Any]:
        outcome: Outcome = task.result()
        return outcome.replay()

    def hold(self, task: Task) -> Held:
        list(self.values(self._submit(_without_values, task)))
        return task

    def merge(self, merge: Callable[[Any, Any], Any], first: Held, second: Held) -> Held:
        return self._submit(_merge, merge, first, second)

    def fetch(self, held: Held) -> Any:
        (value,) = self.values(held)
        return value

    def _submit(self, function: Callable[..., Outcome], *arguments: Any) -> Task:
        return self.client.submit(function, *arguments, pure=False)


def _run(delivery: str, batch: bytes) -> Outcome:
    with _one_at_a_time:
        return Outcome.of(distributed.get_worker().plugins[delivery].work, pickle.loads(batch))


def _without_values(outcome: Outcome) -> Outcome:
    return replace(outcome, values=[])


def _merge(merge: Callable[[Any, Any], Any], first: Outcome, second: Outcome) -> Outcome:
    return Outcome([merge(*first.values, *second.values)])
