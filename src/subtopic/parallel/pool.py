"""Workers on this machine.

They are fresh interpreters, as forking a process that has threads is unsafe. Unlike those of
`multiprocessing`, loky's do not run the caller's script again, so it needs no `__main__` guard.
"""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from subtopic.errors import SubtopicError
from subtopic.parallel.workers import Held, Outcome, Task, Work, Workers, pack

# Left alone, each worker's numerical libraries would start a thread for every core.
_THREAD_LIMITS = (
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)

_work: Work  # set once in each worker


@contextmanager
def start_pool(work: Work, jobs: int) -> Iterator[Workers]:
    threads = str(max(1, cpu_count() // jobs))
    limits = {name: os.environ.get(name, threads) for name in _THREAD_LIMITS}
    executor = ProcessPoolExecutor(jobs, initializer=_receive, initargs=(pack(work),), env=limits)
    try:
        with _interrupts_ignored():
            executor.submit(int)  # The first task starts the workers.
        yield _Pool(executor, jobs)
    except BrokenProcessPool as error:
        raise SubtopicError(
            "A worker process died, perhaps for lack of memory. Try fewer --jobs."
        ) from error
    except BaseException:
        executor.shutdown(kill_workers=True)
        raise
    finally:
        executor.shutdown()


@dataclass
class _Pool:
    executor: Any
    jobs: int

    def count(self) -> int:
        return self.jobs

    def submit(self, batch: list[Any]) -> Task:
        return self.executor.submit(_run, batch)

    def values(self, task: Task) -> Iterator[Any]:
        outcome: Outcome = task.result()
        return outcome.replay()

    # Merging here is cheaper than sending both sides out again.

    def hold(self, task: Task) -> Held:
        (value,) = self.values(task)
        return value

    def merge(self, merge: Callable[[Any, Any], Any], first: Held, second: Held) -> Held:
        return merge(first, second)

    def fetch(self, held: Held) -> Any:
        return held


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C reaches only their parent, which then ends them quietly."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _receive(packed: bytes) -> None:
    global _work
    _work = pickle.loads(packed)


def _run(batch: list[Any]) -> Outcome:
    return Outcome.of(_work, batch)
