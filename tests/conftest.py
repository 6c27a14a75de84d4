"""Keeps every test off the network and out of the user's own cache."""

import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.standin.fixtures import mirror, ncbi  # noqa: F401
from tests.support import REPOSITORY

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=HealthCheck,
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(autouse=True, scope="session")
def offline_unless_mirrored(tmp_path_factory):
    """Tests that want the stand-in unset DECKBUILDER_OFFLINE and set DECKBUILDER_MIRROR themselves."""
    with pytest.MonkeyPatch.context() as patch:
        for name in (
            "NCBI_API_KEY",
            "NCBI_EMAIL",
            "DECKBUILDER_MIRROR",
            "DECKBUILDER_TIMEOUT",
            "FORCE_COLOR",
            "LC_ALL",
        ):
            patch.delenv(name, raising=False)
        patch.setenv("DECKBUILDER_OFFLINE", "1")
        patch.setenv("DECKBUILDER_LOOPBACK_ONLY", "1")
        # No country, so that an everyday word means the same species on every machine.
        patch.setenv("LC_ADDRESS", "C")
        patch.setenv("DECKBUILDER_CACHE", str(tmp_path_factory.mktemp("session-cache")))
        patch.setenv("NO_PROXY", "127.0.0.1,localhost")
        yield


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("DECKBUILDER_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def run(tmp_path):
    """Runs the real command in its own process, in the test's folder."""

    def run_command(*arguments, typed="", cwd=tmp_path, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "deckbuilder", *map(str, arguments)],
            cwd=cwd,
            input=typed,
            # In an ASCII locale, Python loses an editable install whose path has an accent.
            env={**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONPATH": str(REPOSITORY), **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run_command
