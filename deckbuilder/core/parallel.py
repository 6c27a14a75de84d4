"""This module shares long work with a second process, where one starts at no cost."""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeVar, cast

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# With room for a whole result, the fork can go on before that is read.
_PIPE_BYTES = 2**20


def parallel_map(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> Iterator[_Result]:
    """Yield each task's result in order. A fork may do every other task, so only results may matter.

    Whatever the fork fails to deliver is done here, and so any error is raised here too.
    """
    # Forking is safe only on Linux with one thread. A new Python takes longer to start than it would save.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if cores < 2 or len(tasks) < 2 or threading.active_count() > 1:
        yield from map(work, tasks)
        return
    with _pickled_by_a_fork(map(work, tasks[1::2])) as pipe:
        for place, task in enumerate(tasks):
            try:
                result = pickle.load(pipe) if place % 2 else work(task)
            except (EOFError, pickle.UnpicklingError):
                result = work(task)
            yield result


def result_of_fork(work: Callable[[], _Result], meanwhile: Callable[[], None]) -> _Result:
    """Return the result of `work`, which a fork may do while this process runs `meanwhile`."""
    _, result = parallel_map(lambda step: step(), [meanwhile, work])
    return cast(_Result, result)


@contextmanager
def _pickled_by_a_fork(results: Iterator[object]) -> Iterator[BinaryIO]:
    """Yield a pipe that a fork of this process fills. It ends early if the fork fails or cannot start."""
    import fcntl

    reading, writing = os.pipe()
    fork = None
    with suppress(OSError):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        fork = os.fork()
    if fork == 0:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                for result in results:
                    pickle.dump(result, pipe)
                    pipe.flush()
        finally:
            # It must neither return to the caller nor flush the caller's files.
            os._exit(0)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as pipe:
            yield pipe
    finally:
        # With the pipe closed, the fork ends at its next result.
        if fork:
            with suppress(ChildProcessError):
                os.waitpid(fork, 0)
