"""Small copies of the shipped catalogue, which tests may change."""

import csv
from functools import cache

from deckbuilder.catalogue.tables import COLUMNS, INDEX
from deckbuilder.core.bundled import SOURCES

SHIPPED = SOURCES / "catalogue"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def save(path, rows, encoding="utf-8-sig", **dialect):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, **dialect).writerows(rows)


@cache
def _shipped(table):
    return rows_of(SHIPPED / table)


@cache
def _shipped_for(table, species):
    header, *rows = _shipped(table)
    return [header, *(row for row in rows if row[0] in species)]


def copy_of(folder, *species):
    for table in (*COLUMNS, *(f"{INDEX}/{table}" for table in COLUMNS)):
        if (SHIPPED / table).exists():
            save(folder / table, _shipped_for(table, species))
    return folder
