"""Imports the program and has it read its bundled files, once for all the forks that commands.py makes."""

import gc
import importlib
import os
import pkgutil
import tempfile
from contextlib import chdir

import deckbuilder
import tests.commands  # noqa: F401
from deckbuilder.catalogue import load_catalogue

for module in pkgutil.walk_packages(deckbuilder.__path__, "deckbuilder."):
    if module.name != "deckbuilder.__main__":
        importlib.import_module(module.name)

with tempfile.TemporaryDirectory() as folder, chdir(folder):
    os.environ.update(DECKBUILDER_OFFLINE="1", DECKBUILDER_CACHE=folder)
    deckbuilder.search("Galus gallus")
    # A species of the index opens the tables that the curated ones do not need.
    catalogue = load_catalogue()
    assert catalogue.entries and catalogue.find(catalogue.listing[-1].scientific_name)[0].card
    deckbuilder.print_deck(deckbuilder.build("starter").deck)

gc.freeze()
