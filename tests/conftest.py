"""Keeps every test off the network and out of the user's own cache."""

import gc
import os
import sys
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from werkzeug.routing import Rule

from deckbuilder.fairness import search
from tests import commands
from tests.standin.fixtures import mirror, ncbi  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=HealthCheck,
)
settings.load_profile("seeded")

# Without stored bytecode, each worker and each new Python would compile the whole program again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# The command itself collects garbage this rarely.
gc.set_threshold(100_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    gc.freeze()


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
        commands.skip_disk_waits(patch)
        yield


@pytest.fixture(autouse=True, scope="session")
def routes_compiled_once():
    """Werkzeug writes and compiles a function for each route, which is most of the time to make an app."""
    compile_builder, builders = Rule._compile_builder, {}

    def builder(rule, append_unknown):
        key = rule.rule, rule.subdomain, repr(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", builder)
        yield


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    # Its many small files are removed much more quickly before they have reached the disk.
    with TemporaryDirectory(dir=tmp_path_factory.getbasetemp(), ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("DECKBUILDER_CACHE", folder)
        yield


@pytest.fixture
def brief_search(monkeypatch):
    """For tests that use `pick`, and do not judge how fair its best deck is."""
    monkeypatch.setattr(search, "EFFORT", 40_000)


@pytest.fixture
def run(tmp_path):
    """Runs the real command in its own process, in the test's folder.

    Pass `env`, even an empty one, for a newly started Python, with its own imports, locale and real waits.
    """

    def run_command(*arguments, typed="", cwd=tmp_path, env=None):
        done = commands.run_python(["-m", "deckbuilder", *arguments], cwd, typed, env)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run_command
