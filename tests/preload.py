"""Imports the program and has it read its bundled files, once for all the forks that commands.py makes."""

import gc
import importlib
import os
import pkgutil
import tempfile
from contextlib import chdir

import deckbuilder
import tests.commands  # noqa: F401

for module in pkgutil.walk_packages(deckbuilder.__path__, "deckbuilder."):
    if module.name != "deckbuilder.__main__":
        importlib.import_module(module.name)

with tempfile.TemporaryDirectory() as folder, chdir(folder):
    os.environ.update(DECKBUILDER_OFFLINE="1", DECKBUILDER_CACHE=folder)
    deckbuilder.search("Galus gallus")
    deckbuilder.print_deck(deckbuilder.build("starter").deck)

gc.freeze()
