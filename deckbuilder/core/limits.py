"""This module limits what is read, to well above what a teacher brings. docs/formats.md lists the limits."""

MB = 1_000_000

LIST_BYTES = 20 * MB
LIST_ROWS = 20_000
LIST_COLUMNS = 300
WORKBOOK_UNPACKED_BYTES = 100 * MB
DECK_BYTES = 50 * MB
RECORD_BYTES = 20 * MB
# deck.toml, templates and language files.
SETTINGS_BYTES = 1 * MB
TEXT_CHARACTERS = 2_000
NESTING = 32
JSON_VALUES = 3_000_000
PICTURE_BYTES = 60 * MB
PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".svg", ".heic", ".heif", ".avif", ".tif", ".tiff")
PICTURE_PIXELS = 120_000_000
SVG_BYTES = 2 * MB
FONT_BYTES = 50 * MB
