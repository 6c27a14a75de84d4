"""This module names the versions of the program and of its catalogue, which a deck records."""

import zlib
from functools import cache

from deckbuilder.core import bundled

VERSION = "1.4.0"


@cache
def own_versions() -> dict[str, str]:
    """Return both versions. The catalogue's is a checksum of its tables, so no change can go unnumbered."""
    checksum = 0
    for table in sorted((bundled.SOURCES / "catalogue").rglob("*.csv"), key=lambda path: path.as_posix()):
        checksum = zlib.crc32(table.read_bytes(), checksum)
    return {"deckbuilder": VERSION, "catalogue": f"{checksum:08x}"}
