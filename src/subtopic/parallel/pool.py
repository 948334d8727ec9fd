"""Workers on this machine.

They are forked where that is safe, which spares each its start-up, and otherwise spawned. Unlike
`multiprocessing`, loky spawns without running the caller's script again, so it needs no guard.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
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
_THREADS = "/proc/self/task"
_MOST_ON_WINDOWS = 60  # it cannot wait for more at once

_work: Work  # set once in each worker


@contextmanager
def start_pool(work: Work, jobs: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    threads = str(max(1, cpu_count() // jobs))
    limits = {name: os.environ.get(name, threads) for name in _THREAD_LIMITS}
    packed = pack(work)
    lifeline = multiprocessing.Pipe(duplex=False)
    executor = ProcessPoolExecutor(
        jobs,
        context=multiprocessing.get_context("fork") if _may_fork() else None,
        initializer=_start_worker,
        initargs=(packed, limits, *lifeline),
    )
    try:
        with _interrupts_ignored():
            executor.submit(int)  # The first task starts the workers.
        yield _Pool(executor, jobs)
    except BrokenProcessPool as error:
        raise SubtopicError(
            "worker_died", "A worker process died, perhaps for lack of memory. Try fewer {--jobs}."
        ) from error
    except BaseException:
        executor.shutdown(kill_workers=True)
        raise
    finally:
        executor.shutdown()
        for end in lifeline:
            end.close()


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


def _may_fork() -> bool:
    """Another thread, even one of a native library, could leave a lock held in the copy."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    if sys.platform != "linux" or chosen not in (None, "fork"):
        return False
    return os.path.isdir(_THREADS) and len(os.listdir(_THREADS)) == 1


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


def _start_worker(
    packed: bytes, limits: dict[str, str], ours: Connection, parents: Connection
) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows this is not inherited.
    parents.close()
    threading.Thread(target=_end_with_parent, args=(ours,), daemon=True).start()
    os.environ |= limits  # before unpickling imports numpy
    _work = pickle.loads(packed)
    gc.freeze()  # Scanning what a fork inherited would copy all its pages.


def _end_with_parent(lifeline: Connection) -> None:
    """A parent that is killed outright cannot stop its workers, but its end of a pipe closes."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _run(batch: list[Any]) -> Outcome:
    return Outcome.of(_work, batch)
