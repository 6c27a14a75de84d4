"""This module turns bytes into text. Bundled files are UTF-8, and chardet detects any other's encoding."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckbuilder.core.bundled import is_bundled

# What Notepad offers in Western Europe and the Americas.
NOTEPAD_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(
    content: bytes, encodings: Sequence[str] = NOTEPAD_ENCODINGS, path: Path | None = None
) -> Decoded | None:
    """Return a file's text and encoding, or None if its bytes are not text in one of these encodings."""
    encoding = "utf-8-sig" if path and is_bundled(path) else _detect(content, encodings)
    try:
        return Decoded(content.decode(encoding), encoding) if encoding else None
    except UnicodeDecodeError:
        return None


def _detect(content: bytes, encodings: Sequence[str]) -> str | None:
    # chardet.detect goes on to guess the text's language, which takes 0.07 s and 22 MB.
    from chardet.enums import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core

    results = _run_pipeline_core(
        content, EncodingEra.ALL, len(content) + 1, include_encodings=frozenset(encodings)
    )
    return results[0].encoding
