"""This module lists the export formats. A new one is a line here, and a module with `export(job)`."""

from typing import NamedTuple


class Format(NamedTuple):
    """A format names its `module`, which is loaded late, and says whether the design changes its result."""

    module: str
    purpose: str
    draws_cards: bool = False


FORMATS = {
    "json": Format("portable", "the deck with its pictures"),
    "csv": Format("spreadsheets", "a species list"),
    "xlsx": Format("spreadsheets", "a species list for Excel"),
    "table": Format("tidy_table", "a table for R or pandas"),
    "png": Format("print_services", "faces for a print service", draws_cards=True),
    "tts": Format("tabletop", "Tabletop Simulator", draws_cards=True),
    "html": Format("game_file", "one file that plays in a browser", draws_cards=True),
    "scorm": Format("scorm", "that game for a learning platform", draws_cards=True),
}
