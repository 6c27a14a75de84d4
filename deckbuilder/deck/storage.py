"""This module reads and writes the deck file, and validates it both ways."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from deckbuilder.core import documents, files, limits, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.memo import per_object
from deckbuilder.core.messages import message
from deckbuilder.core.shelf_label import DECKS
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import RESERVED_FIELDS, Card, Publication, Source, SpeciesCard, TextCard
from deckbuilder.deck.checks import is_real_date
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.definitions import STANDARD, Definition, stored_definition
from deckbuilder.deck.items import GENOME_ITEMS, Item
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.deck.provenance import date_candidate
from deckbuilder.deck.validation import deck_problems

FORMAT = 2
DEFAULT_TITLE = "Genomes"

# The schema allows no longer text.
_LONGEST_TEXT = 2000
_PLAIN_TYPES = frozenset((str, int, bool))
_WRITTEN_EVEN_IF_UNKNOWN = STANDARD.columns


def read_deck(path: Path) -> Deck:
    if not path.exists():
        has_shelf = (path.parent.parent / DECKS).is_dir()
        key = "deckfile.missing_beside_shelf" if has_shelf else "deckfile.missing"
        raise DeckbuilderError(message(key, path=path))
    return _parsed_deck(files.read_text(path, limits.DECK_BYTES), path)


@lru_cache(maxsize=1)
def _parsed_deck(text: str, path: Path) -> Deck:
    """Return the deck in a file's text. One fetch asks for the same deck several times."""
    return deck_from_document(documents.parse_json(text, path), str(path), path.parent)


def write_deck(deck: Deck, path: Path) -> None:
    files.write_bytes(path, deck_bytes(deck, path))


def deck_bytes(deck: Deck, path: Path, made_with: Mapping[str, str] | None = None) -> bytes:
    """Return the validated content of the deck's file. With fetch's `made_with`, it gets a fingerprint."""
    cards = [_stored_card(card, deck.priority) for card in deck.cards]
    document = deck_document(replace(deck, cards=()))
    if made_with:
        document["made_with"] = made_with
        # This is the text that `is_as_fetched` checks, put together from each card's remembered part.
        joined = ", ".join(text for _, text in cards)
        text = json.dumps(document, sort_keys=True).replace('"cards": []', f'"cards": [{joined}]', 1)
        document["fingerprint"] = _checksum(text)
    document["cards"] = [plain for plain, _ in cards]
    _require_valid(document, message("deckfile.new_deck", path=path))
    try:
        compact = msgspec.json.encode(document)
    except UnicodeEncodeError:  # A file's name in another encoding has brought half characters.
        compact = json.dumps(document, ensure_ascii=False).encode("utf-8", errors="replace")
    return msgspec.json.format(compact, indent=2) + b"\n"


@per_object
def _stored_card(card: Card, ranking: Priority) -> tuple[dict[str, Any], str]:
    """Return the card as plain data, and its part of the JSON from which the fingerprint is made."""
    plain = _ranked_document(card, ranking)
    return plain, json.dumps(plain, sort_keys=True)


def is_as_fetched(document: dict[str, Any]) -> bool | None:
    """Return whether nobody has edited the file since fetch wrote it, or None where it does not say."""
    if "fingerprint" not in document:
        return None
    rest = {name: value for name, value in document.items() if name != "fingerprint"}
    return bool(document["fingerprint"] == _checksum(json.dumps(rest, sort_keys=True)))


def deck_from_document(document: Any, where: str = "The deck", folder: Path = Path()) -> Deck:
    documents.refuse_newer_format(document, FORMAT, where)
    _require_valid(document, where)
    own = stored_definition(document)
    cards = tuple(_card(card, own) for card in document["cards"])
    title = document.get("title", DEFAULT_TITLE)
    # Another tool may have used this name for something else.
    versions = stored if isinstance(stored := document.get("versions"), dict) else {}
    return Deck(title, cards, document.get("made_from"), folder, own.items, own.priority, versions)


def deck_document(deck: Deck) -> dict[str, Any]:
    """Return the deck as plain data. A standard deck is written as format 1, which every release opens."""
    document: dict[str, Any] = {"format": 1 if deck.is_standard else FORMAT, "title": deck.title}
    if deck.made_from:
        document["made_from"] = deck.made_from
    if deck.versions:
        document["versions"] = dict(deck.versions)
    document["items"] = [
        _plain(item) | ({"built_in": item.is_built_in} if _needs_marking(item) else {}) for item in deck.items
    ]
    if (ranking := deck.priority) != GENERATION:
        document["priority"] = {"label": ranking.label, "column": ranking.key, "levels": list(ranking.levels)}
    return document | {"cards": [_ranked_document(card, ranking) for card in deck.cards]}


def _ranked_document(card: Card, ranking: Priority) -> dict[str, Any]:
    """Return the card as plain data. With a ranking of the deck's own, even an unknown level is written."""
    is_ranked = ranking != GENERATION and isinstance(card, SpeciesCard)
    document = card_document(card)
    return document | {"priority": document.get("priority")} if is_ranked else document


def _needs_marking(item: Item) -> bool:
    """Say whether a reader would mistake the item, as it takes only the genome's items to be built in."""
    return item.is_built_in != any(item.key == each.key for each in GENOME_ITEMS)


def card_document(card: Card) -> dict[str, Any]:
    document = {"id": card.id, "type": "species", **_plain_fields(card)}
    figures = card.figures if isinstance(card, SpeciesCard) else {}
    # A JSON number forgets the zero of 2.50, which the card prints.
    if places := {
        key: _places(each) for key, each in figures.items() if each is not None and _has_spare_zero(each)
    }:
        document["decimal_places"] = places
    return document


def _places(figure: Decimal) -> int:
    return len(f"{figure:f}".partition(".")[2])


def _has_spare_zero(figure: Decimal) -> bool:
    return _places(figure) > 0 and f"{figure:f}".endswith("0")


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _require_valid(document: Any, where: str) -> None:
    if problems := deck_problems(document):
        key = "deckfile.many_problems" if len(problems) == schema.MOST_PROBLEMS else "deckfile.problems"
        raise DeckbuilderError(message(key, where=where, count=len(problems)), problems)


def _plain_fields(record: Any) -> dict[str, Any]:
    """Return the fields that are not empty."""
    return {
        name: each if type(each) in _PLAIN_TYPES else _plain(each)
        for name in record.__dataclass_fields__
        if (each := getattr(record, name)) or each in (0, "") or name in _WRITTEN_EVEN_IF_UNKNOWN
    }


# A card whose row has moved has a new source for its typed figures, and keeps its other parts.
_plain_part = per_object(_plain_fields)


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)  # A message is stored as its English text.
    if value is None or isinstance(value, int):
        return value
    if hasattr(value, "__dataclass_fields__"):
        return dict(_plain_part(value))
    if isinstance(value, Decimal):
        return float(value) if _places(value) else int(value)
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [each if type(each) in _PLAIN_TYPES else _plain(each) for each in value]
    return value


def _card(document: dict[str, Any], own: Definition) -> Card:
    """Return the card. Fields that other tools added are ignored, and a null stands for the default."""
    values = {name: value for name, value in document.items() if value is not None}
    if document["type"] != "species":
        return msgspec.convert(values, TextCard)
    values["sources"] = {name: _source(source) for name, source in values.get("sources", {}).items()}
    values["references"] = {name: _with_source(each) for name, each in values.get("references", {}).items()}
    values["candidates"] = list(map(_with_source, values.get("candidates", ())))
    values["checks"] = list(map(_with_code, values.get("checks", ())))
    if (publication := values.get("first_publication", {})).get("kind") == "release":
        # A deck that was edited by hand may still hold the citation of a paper.
        values["first_publication"] = {"date": publication.get("date"), "kind": "release"}
    # Format 1 left these names free for other tools, whose values are not ours to read.
    values["figures"] = {key: _figure(document, key) for key in own.columns if key not in RESERVED_FIELDS}
    values["priority"] = values.get("priority") if "priority" in own.columns else None
    for name in ("author", "footer", "qr_url"):
        values[name] = text if isinstance(text := values.get(name), str) else None
    # JSON Schema counts 41.0 as a whole number, and strict conversion does not.
    return _with_runners_up(msgspec.convert(values, SpeciesCard, strict=False), publication)


def _with_runners_up(card: SpeciesCard, stored: dict[str, Any]) -> SpeciesCard:
    """Migrate an older deck's paper: its reasons become its source's note, and its runners-up candidates."""
    if reasons := stored.get("reasons"):
        source = card.sources.get("first_publication") or Source("other", "not named")
        note = shortened(f"{source.note or ''} Chosen because: {'; '.join(reasons)}".strip(), _LONGEST_TEXT)
        card = card.having("first_publication", card.first_publication, replace(source, note=note))
    for each in stored.get("runners_up", ()):
        date = each["date"] if is_real_date(each.get("date") or "") else None
        paper = msgspec.convert(each | {"date": date, "kind": "paper"}, Publication)
        reason = shortened("; ".join(each.get("reasons", ())), _LONGEST_TEXT) or "It was passed over."
        card = replace(card, candidates=(*card.candidates, date_candidate(paper, reason, None)))
    return card


def _with_code(check: dict[str, Any]) -> dict[str, Any]:
    """Migrate an older deck's check, which has no code. A later fetch must tell one kind from the others."""
    is_not_fetched = not check.get("code") and "is unknown, as it could not be fetched" in check["message"]
    return check | {"code": "not_fetched"} if is_not_fetched else check


def _with_source(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {"source": _source(stored["source"])} if "source" in stored else stored


def _figure(card: dict[str, Any], key: str) -> Decimal | None:
    if (number := card.get("figures", {}).get(key)) is None:
        return None
    figure = Decimal(str(number))
    return Decimal(f"{figure:.{max(_places(figure), int(card.get('decimal_places', {}).get(key, 0)))}f}")


def _source(stored: str | dict[str, Any]) -> dict[str, Any]:
    """Return a source's fields. A deck that was written by hand may give only its name, or not even that."""
    fields = {"name": stored} if isinstance(stored, str) else stored
    return {"origin": "other", "name": "not named"} | fields
