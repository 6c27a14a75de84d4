"""Runs the real command in a process of its own.

Starting Python and reading the bundled files takes longer than most commands do. So on Linux the process is
usually a fork of one that has done both, in preload.py. Elsewhere, forking is missing or unsafe.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from deckbuilder.fairness import search
from deckbuilder.services import web
from tests.support import REPOSITORY

CAN_FORK = sys.platform == "linux"
TIMEOUT = 300
# A test may patch these limits on waiting and searching, and its forks then follow.
INHERITED = ((web, "TIMING"), (search, "EFFORT"))
STREAMS = ("stdin", "stdout", "stderr")


def skip_disk_waits(monkeypatch):
    """Only a power cut could show the difference. A newly started Python still waits for the disk."""
    monkeypatch.setattr(os, "fsync", os.fstat)


def run_python(arguments, cwd, typed="", env=None):
    """Runs `python -m MODULE ...` or `python -c CODE ...`. With any `env`, Python is started anew."""
    command = [sys.executable, *map(str, arguments)]
    if env is None and CAN_FORK:
        return _run_in_fork(command, typed, cwd)
    return subprocess.run(
        command,
        cwd=cwd,
        input=typed,
        # In an ASCII locale, Python loses an editable install whose path has an accent.
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONPATH": str(REPOSITORY), **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
    )


def _run_in_fork(command, typed, cwd):
    """The fork gets this process's environment, and its INHERITED values."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.preload"])
    environment, inherited = dict(os.environ), [getattr(*each) for each in INHERITED]
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        # The first start also starts the server of forks, which must find preload.py.
        patch.setenv("PYTHONPATH", str(REPOSITORY))
        stdin, stdout, stderr = paths = [Path(folder, name) for name in STREAMS]
        stdin.write_text(typed, encoding="utf-8")
        process = context.Process(target=_be_command, args=(command, paths, cwd, environment, inherited))
        process.start()
        process.join(TIMEOUT)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(command, TIMEOUT)
        output = [path.read_text(encoding="utf-8") for path in (stdout, stderr)]
        return subprocess.CompletedProcess(command, process.exitcode, *output)


def _be_command(command, paths, cwd, environment, inherited):
    for descriptor, (name, path, mode) in enumerate(zip(STREAMS, paths, "rww", strict=True)):
        with path.open(mode) as file:
            os.dup2(file.fileno(), descriptor)
        setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for (module, name), value in zip(INHERITED, inherited, strict=True):
        setattr(module, name, value)
    skip_disk_waits(pytest.MonkeyPatch())
    sys.argv = command[2:]
    if command[1] == "-m":
        runpy.run_module(command[2], run_name="__main__")
    else:
        exec(command[2], {"__name__": "__main__"})
