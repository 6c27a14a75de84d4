"""This module copies all of a language's words into one file, for a teacher to translate or reword."""

from pathlib import Path

import tomlkit

from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.languages.language import FORMAT, VOCABULARIES, catalogue_words, load_language, table_names

_NOTES = """\
# Every word that prints. To make a new language, change its code and name, and translate what is in quotes.
# Keep each {word in braces} as it is. You may delete any phrase: the bundled one then stands in.
"""


def copy_language(code: str, target: Path) -> None:
    """Write the language to a new file. An existing file is never overwritten."""
    if target.exists():
        raise DeckbuilderError(f"{target} already exists. Edit that file, or choose another name with --to.")
    language = load_language(code, Path())
    notation = vars(language.notation) | {"months": list(language.notation.months)}
    lines = [
        _NOTES
        + tomlkit.dumps(
            {"format": FORMAT, "code": language.code, "name": language.name, "notation": notation}
        )
    ]
    # The species come last, as they are the longest part and the least needed.
    for table in sorted(table_names(), key="species".__eq__):
        phrases = {**(catalogue_words() if table == "species" else {}), **language.phrases(table)}
        lines.append(f"[{table}]")
        lines += (
            f"{tomlkit.key(key.split('.')).as_string()} = {tomlkit.string(phrase).as_string()}"
            for key, phrase in phrases.items()
        )
        lines.append("")
    for table in VOCABULARIES:
        lines.append(tomlkit.dumps({table: language.vocabulary(table)}))
    files.write_text(target, "\n".join(lines))
