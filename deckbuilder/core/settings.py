"""Declares, reads and updates the settings of deck.toml. A flag beats the file, which beats the default."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from deckbuilder.core import documents, files, limits, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import Message, message

FILE_NAME = "deck.toml"
FORMAT = 1
# These limit a deck's own ranking.
MOST_LEVELS, LONGEST_LEVEL = 9, 30

_PATH = {"format": "path", "pattern": "^[^\\x00-\\x1f]+$"}
_ITEM_KEY = {
    "description": "A key has letters, digits and _, such as wing_span.",
    "type": "string",
    "pattern": "^[A-Za-z][A-Za-z0-9_-]{0,39}$",
}


def _text(description: str, longest: int, pattern: str = "\\S") -> dict[str, Any]:
    return {"description": description, "type": "string", "pattern": pattern, "maxLength": longest}


def _two_to(most: int, each: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "minItems": 2, "maxItems": most, "uniqueItems": True, "items": each}


_ITEM = {
    "description": "Write [item.KEY], and under it the label, the unit and better. "
    "Other settings go above the first [heading].",
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "label": _text("What the card calls it.", 40),
        "unit": _text('What prints after the number, such as "years".', 20, ""),
        "better": {"description": "Which way wins.", "enum": ["more", "less"]},
    },
}
_LEVEL = {"description": 'A level, such as "EN".', "type": ["string", "integer"], "maxLength": LONGEST_LEVEL}
_RANKING = {
    "label": _text('What the card calls it, such as "Status".', 40),
    "column": _text("Its column in the species list. Default: the label.", 100),
    "levels": {"description": "Two to nine levels, lowest first.", **_two_to(MOST_LEVELS, _LEVEL)},
}


def setting(default: Any, example: Any = None, **constraints: Any) -> Any:
    """Declare a key of deck.toml. `constraints` are JSON Schema keywords, beyond what its type implies."""
    metadata = {"example": example, "constraints": constraints}
    if isinstance(default, dict):
        return field(default_factory=dict, hash=False, metadata=metadata)
    return field(default=default, hash=False, metadata=metadata)


def description(key: str) -> Message:
    """Return what a setting is for, as the page, --help, the schema and the manual say it."""
    return message(f"settings.{key}_help")


@dataclass(frozen=True)
class Settings:
    """Each field but `folder` is a key of deck.toml, and a value of None leaves the choice to the command.

    Each is described in templates/languages/en/page/settings.toml. After changing one, run
    `python -m tests.generated`, which writes the schema, the sample deck.toml and the manual's table.
    """

    folder: Path = Path()
    title: str | None = setting(None, "Genomes", minLength=1)
    list: str | None = setting(None, "sources/species.csv", **_PATH)
    region: str | None = setting(None, "GB", pattern="^[A-Za-z]{2}$")
    out: str = setting("output", **_PATH)
    offline: bool = setting(False)
    pictures: Literal["pictograms", "photos"] = setting("pictograms")
    contact: str | None = setting(None, "you@example.org", minLength=1)
    photos: str | None = setting(None, "photos", **_PATH)
    figures: Literal["typed", "reference"] = setting("typed")
    items: Sequence[str] = setting(
        (),
        ["genome_size", "gc_content", "lifespan"],
        **_two_to(6, _ITEM_KEY),
    )
    paper: Literal["a4", "letter", "a3"] | None = setting(None, "a4")
    layout: Literal["sheet", "fold", "single"] = setting("sheet")
    backs: Literal["long", "short", "none"] = setting("long")
    template: str = setting("default", **_PATH)
    language: str = setting("en", **_PATH)
    card_size: str = setting("poker", minLength=1)
    offset_x_mm: float = setting(0, minimum=-15, maximum=15)
    offset_y_mm: float = setting(0, minimum=-15, maximum=15)
    show_author: bool = setting(True)
    bleed_mm: float | None = setting(None, 3, minimum=0, maximum=10)
    # The default is about that of 300 g/m² card, or of paper in a thin laminating pouch.
    thickness_mm: float = setting(0.35, minimum=0.05, maximum=3)
    cmyk: str | None = setting(None, "profile.icc", **_PATH)
    level: Literal["lower", "upper", "university"] = setting("upper")
    game: str = setting("nature-challenge", minLength=1)
    players: int | None = setting(None, 3, minimum=1, maximum=8)
    bots: int | None = setting(None, 2, minimum=0, maximum=8)
    impose: Literal["above-current", "above-leader"] = setting("above-current")
    lead: Literal["winner", "clockwise"] = setting("winner")
    minutes: float = setting(15, minimum=0, maximum=1440)
    item: Mapping[str, Mapping[str, str]] = setting(
        {},
        {"lifespan": {"label": "Lifespan", "unit": "years", "better": "more"}},
        propertyNames=_ITEM_KEY,
        additionalProperties=_ITEM,
    )
    priority: Mapping[str, Any] | None = setting(
        None,
        {"label": "Status", "column": "status", "levels": ["LC", "NT", "VU", "EN", "CR"]},
        required=["label", "levels"],
        properties=_RANKING,
        additionalProperties=False,
    )
    columns: Mapping[str, str] = setting(
        {},
        {"species": "Which species did you choose?"},
        additionalProperties=_text('A heading of the list, or "" for none.', limits.TEXT_CHARACTERS, ""),
    )

    @property
    def out_folder(self) -> Path:
        return self.folder / self.out

    @property
    def deck_path(self) -> Path:
        return self.out_folder / "deck.json"

    def path_of(self, name: str) -> Path:
        """Return the file that a setting names. A name that starts with ~ is in the home folder."""
        return Path.home() / name[2:] if name.startswith(("~/", "~\\")) else self.folder / name

    def with_flags(self, **flags: Any) -> Self:
        """Return these settings overridden by the given flags, which are checked as the file's keys are."""
        given: dict[str, Any] = {
            key: str(value) if isinstance(value, Path) else value
            for key, value in flags.items()
            if value is not None
        }
        if given:
            schema.require_valid(given, "settings", "An option")
        return replace(self, **given)


def load_settings(folder: Path = Path()) -> Settings:
    path = folder / FILE_NAME
    if not path.exists():
        return Settings(folder)
    table = documents.read_toml(path)
    documents.refuse_newer_format(table, FORMAT, str(path))
    if problems := _misplaced(table) or schema.problems(table, "settings"):
        raise DeckbuilderError(f"{path} needs mending:", map(str, problems))
    table.pop("format", None)
    # JSON Schema counts 4.0 as a whole number.
    table.update({key: int(table[key]) for key in ("players", "bots") if key in table})
    return Settings(folder, **table)


def _misplaced(table: dict[str, Any]) -> list[schema.Problem]:
    """Find settings that were added at the end of the file, where TOML puts them under the last heading."""
    items = table.get("item")
    headings = {(name,): table.get(name) for name in ("priority", "columns")} | {
        ("item", key): each for key, each in (items.items() if isinstance(items, dict) else ())
    }
    # A species list has a title column too.
    settings = schema.load("settings")["properties"].keys() - {"title", "priority"}
    return [
        schema.Problem((*place, key), "is a setting of its own. Move its line above the first [heading].")
        for place, under in headings.items()
        if isinstance(under, dict)
        for key in under
        if key in settings
    ]


def remember(folder: Path, **values: Any) -> None:
    """Store values in deck.toml, keeping the teacher's comments and other keys. None removes a key."""
    import tomlkit

    load_settings(folder).with_flags(**values)
    path = folder / FILE_NAME
    document = tomlkit.parse(files.read_text(path, limits.SETTINGS_BYTES) if path.exists() else "")
    for key, value in values.items():
        document.pop(key, None) if value is None else document.update({key: value})
    files.write_text(path, tomlkit.dumps(document))
