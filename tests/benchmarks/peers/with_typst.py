"""Typst sets the cards of deck.json, by the .typ file that is named, with the same font as ours."""

import sys
from pathlib import Path

import fontpkg_fira_sans
import typst

source, fonts = Path(sys.argv[1]), Path(fontpkg_fira_sans.__file__).parent
typst.compile(
    source,
    output=source.with_suffix(".pdf"),
    font_paths=[fonts],
    ignore_system_fonts=True,
    sys_inputs={"deck": "deck.json"},
)
