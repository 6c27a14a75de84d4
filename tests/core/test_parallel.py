"""Work is shared with a fork only by a process with one thread, so each test has a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import REPOSITORY

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 0
pytestmark = pytest.mark.skipif(CORES < 2, reason="Only Linux forks, and only with a second core.")

PRELUDE = """
import json, os, threading
from deckbuilder.core.parallel import parallel_map
parent = os.getpid()
def show(work): print(json.dumps(list(parallel_map(work, range(8)))))
"""


def printed(program):
    command = [sys.executable, "-c", PRELUDE + program]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True, timeout=60)
    assert not done.stderr
    return json.loads(done.stdout)


def test_a_fork_does_every_other_task_and_results_keep_their_order():
    results = printed("show(lambda n: (n, os.getpid() == parent, 'x' * 2_000_000))")
    assert [result[:2] for result in results] == [[n, n % 2 == 0] for n in range(8)]


def test_what_a_killed_fork_leaves_is_done_by_its_parent():
    program = "show(lambda n: os.kill(os.getpid(), 9) if n == 3 and os.getpid() != parent else n * n)"
    assert printed(program) == [n * n for n in range(8)]


def test_an_error_in_a_forks_task_is_raised_by_its_parent():
    program = (
        "try: show(lambda n: 1 / (n - 3))\nexcept ZeroDivisionError: print(json.dumps(os.getpid() == parent))"
    )
    assert printed(program) is True


def test_a_process_with_another_thread_does_not_fork():
    assert (
        printed("threading.Thread(target=show, args=[lambda n: os.getpid() == parent]).start()") == [True] * 8
    )


def test_a_process_with_one_core_does_not_fork():
    one_core = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
    assert printed(f"{one_core}; show(lambda n: os.getpid() == parent)") == [True] * 8


def test_no_fork_outlives_work_that_is_given_up():
    program = """
results = parallel_map(lambda n: 'x' * 2_000_000, range(1000))
next(results), results.close()
try: os.wait()
except ChildProcessError: print('"none"')
"""
    assert printed(program) == "none"
