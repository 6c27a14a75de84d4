"""A listing of checksums, in the form that `sha256sum` writes, says which files are ours and untouched."""

import hashlib
import re
from pathlib import Path

from deckbuilder.core import files, limits

_ENTRY = re.compile(r"^([0-9a-f]{64})  ((?:[a-z-]+/)?[a-z0-9][a-z0-9.-]*)\r?$", re.MULTILINE)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_listing(path: Path) -> set[tuple[str, str]]:
    """Return the listing's (checksum, name) pairs. A name that could lead out of its folder is left out."""
    content = files.read_bytes(path, limits.DECK_BYTES) if path.exists() else b""
    return set(_ENTRY.findall(content.decode("ascii", "replace")))


def write_listing(path: Path, entries: set[tuple[str, str]]) -> None:
    files.write_text(path, "".join(f"{digest}  {name}\n" for digest, name in sorted(entries)))
