"""This module turns the rows of a list into cards. One bad row never stops the others."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from deckbuilder.authoring.fetching.drafts import Draft, Failure, emptied, is_complete
from deckbuilder.authoring.fetching.identifying import Identifier
from deckbuilder.authoring.fetching.resolver import resolve
from deckbuilder.authoring.fetching.sources.earlier_deck import judged_again, stand_in_draft
from deckbuilder.authoring.fetching.taxon_names import can_mean, is_latin
from deckbuilder.catalogue.naming import Names
from deckbuilder.core.memo import per_object
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import folded, shortened, slug
from deckbuilder.deck.cards import Card, SpeciesCard, TextCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.definitions import Definition
from deckbuilder.deck.translation import translatable
from deckbuilder.lists.rows import Row, RowProblem, SpeciesList
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.web import OptionalWeb, Web

_without_figures = per_object(emptied)


@dataclass
class Assembled:
    cards: dict[Row, Card] = field(default_factory=dict)
    problems: list[RowProblem] = field(default_factory=list)
    # Rows that NCBI could not be asked about, whose figures come from the existing deck.
    kept: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def refuse(self, row: Row, reason: str) -> None:
        self.problems.append(RowProblem(row.number, row.where, reason, row.species or None))


class Assembler:
    def __init__(
        self,
        names: Names,
        ncbi: Ncbi,
        existing: Deck | None,
        definition: Definition,
        known: Iterable[Draft],
    ) -> None:
        # A gap is tried again online. Offline, a second try would leave the same gaps.
        self._known = {draft.row.cells: draft for draft in known if ncbi.web.offline or not draft.postponed}
        # These drafts found their species without help from another row, and so can be `known` next time.
        self.settled: list[Draft] = []
        self._names = names
        self._definition = definition
        self._can_rescue = (
            existing is not None and Definition(existing.items, existing.priority) == definition
        )
        self._catalogue = names.catalogue
        self._ncbi = ncbi
        cards = existing.species if existing else ()
        self._by_listing = {folded(card.listed_as): card for card in cards if card.listed_as}
        self._by_name = {
            folded(str(name)): card for card in cards for name in (card.scientific_name, card.tax_id) if name
        }

    def assemble(self, species_list: SpeciesList, is_same_list: bool) -> Assembled:
        """Return the list's cards. `is_same_list` says whether the existing deck was made from this list."""
        result = Assembled()
        rows = _without_repeats(species_list.rows, result)
        drafts = self._all_drafts([row for row in rows if row.type == "species"])
        for row in rows:
            if row.type == "species":
                self._add_species(row, drafts[row], result)
            else:
                title = row.title or row.type.title()
                result.cards[row] = TextCard(slug(title) or row.type, row.type, title, row.text or "")
        _drop_duplicates(result)
        result.problems += species_list.problems
        if is_same_list and self._can_rescue and result.cards:
            self._rescue_bad_rows(result)
        result.problems.sort(key=lambda problem: problem.row_number)
        result.cards = _with_distinct_ids(_with_distinct_titles(result.cards))
        return result

    def references(self, rows: Sequence[Row]) -> dict[Row, SpeciesCard | None]:
        """Return, for each species row, the card that it would give had no figure been typed."""
        bare = {row: _without_figures(row) for row in rows if row.type == "species"}
        drafts = self._all_drafts(list(bare.values()))
        return {row: _reference_card(drafts[bare[row]], row) for row in bare}

    def _all_drafts(self, rows: Sequence[Row]) -> dict[Row, Draft | Failure]:
        complete = {row: is_complete(row, self._definition) for row in rows}
        drafts = self._drafts([row for row in rows if not complete[row]], self._ncbi)
        return drafts | self._complete_drafts([row for row in rows if complete[row]])

    def _drafts(self, rows: Sequence[Row], ncbi: Ncbi) -> dict[Row, Draft | Failure]:
        identifier = Identifier(self._names, ncbi, self._by_listing)
        return self._filled(identifier.identify_all(rows, self._known_drafts(rows)), ncbi)

    def _complete_drafts(self, rows: Sequence[Row]) -> dict[Row, Draft | Failure]:
        """Draft the rows that need no service. A lineage, for the picture, is taken if it comes easily."""
        with OptionalWeb(self._ncbi.web) as optional:
            ncbi = Ncbi(optional)
            identified = Identifier(self._names, ncbi, self._by_listing).identify_scientific(rows)
            found = self._filled({**identified, **self._known_drafts(identified)}, ncbi)
        cache_only = Ncbi(Web(offline=True, cache=optional.cache))
        return found | self._drafts([row for row in rows if row not in found], cache_only)

    def _filled(self, outcomes: dict[Row, Draft | Failure], ncbi: Ncbi) -> dict[Row, Draft | Failure]:
        for row, outcome in outcomes.items():
            if isinstance(outcome, Failure):
                outcomes[row] = self._stand_in(row, outcome)
        drafts = [draft for draft in outcomes.values() if isinstance(draft, Draft)]
        unfilled = [draft for draft in drafts if not draft.outcome]
        for draft in unfilled:
            draft.definition, draft.earlier = self._definition, self._earlier(draft)
        resolve(unfilled, self._names, ncbi)
        self.settled += (each for each in drafts if not (each.notes or each.is_stand_in))
        return outcomes

    def _known_drafts(self, rows: Iterable[Row]) -> dict[Row, Draft]:
        """Return the filled drafts of the rows whose cells have not changed."""
        found = {}
        for row in rows:
            # Rows are equal even where the cells' own texts differ, as 2.5 and 2.50 do.
            known = self._known.get(row.cells)
            if known and (known.row.typed, known.row.unread) == (row.typed, row.unread):
                if known.row.where == row.where:
                    found[row] = known
                elif not known.names_paper:  # A paper's notes cite the row too.
                    found[row] = known.moved_to(row)
        return found

    def _stand_in(self, row: Row, failure: Failure) -> Draft | Failure:
        name = folded(row.species)
        earlier = self._listed_before(row.species) or self._by_name.get(name)
        if is_complete(row, self._definition) or (earlier and failure.fault):
            draft = stand_in_draft(row, earlier, failure.fault or "", self._definition)
            if not draft.card.tax_id and not is_latin(row.species, self._names):
                draft.set("common_name", row.species, None)
            return draft
        return failure

    def _listed_before(self, text: str) -> SpeciesCard | None:
        """Return the existing deck's card for a row's text, unless the text does not name its species."""
        card = self._by_listing.get(folded(text))
        if not card or not card.tax_id or can_mean(text, card, self._names):
            return card
        if is_latin(text, self._names):
            # A synonym in another genus keeps the stem of its epithet.
            return card if text.split()[-1][:4] == card.scientific_name.split()[-1][:4] else None
        # Only NCBI can have matched any other name to a species that is outside the catalogue.
        return None if self._catalogue.by_tax_id(card.tax_id) else card

    def _earlier(self, draft: Draft) -> SpeciesCard | None:
        """Return the existing deck's card for this species, as today's rules judge it."""
        card = self._by_name.get(folded(str(draft.card.tax_id or draft.card.scientific_name)))
        card = card or self._by_name.get(folded(draft.card.scientific_name))
        return judged_again(card, draft.entry) if card else None

    def _add_species(self, row: Row, draft: Draft | Failure, result: Assembled) -> None:
        if isinstance(draft, Failure):
            return result.refuse(row, draft.message)
        if draft.has_kept_figures:
            result.kept.append(row)
        if not isinstance(card := draft.outcome, SpeciesCard):
            return result.refuse(row, joined((*draft.notes, card and card.message)))
        result.cards[row] = card
        result.notes += (joined([row.where, note], ": ") for note in draft.notes)
        missing = [check.column for check in card.checks if check.code == "not_fetched"]
        # The catalogue's species, and rows that need no service, are whole cards without NCBI.
        if missing and not draft.entry and not is_complete(row, self._definition):
            name, reason = card.scientific_name, translatable(next(iter(draft.postponed.values())))
            result.refuse(row, message("fetching.incomplete", name=name, cells=missing, reason=reason))
        return None

    def _rescue_bad_rows(self, result: Assembled) -> None:
        """Keep the existing deck's card for each bad row, so that a slip in one cell costs no card."""
        present = {_identity(card) for card in result.cards.values() if isinstance(card, SpeciesCard)}
        for index, problem in enumerate(result.problems):
            earlier = self._listed_before(problem.species or "")
            if not earlier or _identity(earlier) in present:
                continue
            earlier = judged_again(earlier, self._catalogue.by_tax_id(earlier.tax_id or 0))
            if any(earlier.knows(item.field) for item in self._definition.items):
                present.add(_identity(earlier))
                row = Row(problem.row_number, problem.where, species=problem.species or "")
                cards = list(result.cards.items())
                place = next(
                    (at for at, (each, _) in enumerate(cards) if each.number > row.number), len(cards)
                )
                result.cards = dict([*cards[:place], (row, earlier), *cards[place:]])
                result.problems[index] = replace(
                    problem, message=joined([problem.message, message("fetching.kept_card")])
                )


def _reference_card(draft: Draft | Failure, row: Row) -> SpeciesCard | None:
    """Return the card to compare the row with. A paper's date is not compared with a release's."""
    if isinstance(draft, Failure) or not isinstance(card := draft.outcome, SpeciesCard):
        return None
    is_comparable = card.is_dated_by_release == row.is_release
    return card if is_comparable else replace(card, first_publication=None, generation=None)


def _identity(card: SpeciesCard) -> int | str:
    return card.tax_id or folded(card.scientific_name)


def _without_repeats(rows: Sequence[Row], result: Assembled) -> list[Row]:
    """Return the rows except those that only list a species again, as each sighting of it does."""
    first: dict[Row, Row] = {}
    repeats = []
    for row in rows:
        # Two pupils may share a name and a species.
        if first.setdefault(_folded_cells(row) if row.species and not row.author else row, row) is not row:
            repeats.append(row)
    if repeats:
        names = shortened(", ".join(dict.fromkeys(row.species for row in repeats)), 200)
        result.notes.append(message("fetching.listed_again", count=len(repeats), names=names))
    return list(first.values())


@per_object
def _folded_cells(row: Row) -> Row:
    return replace(row, number=0, where="", species=folded(row.species))


def _drop_duplicates(result: Assembled) -> None:
    species = {row: card for row, card in result.cards.items() if isinstance(card, SpeciesCard)}
    # A complete row may have no tax id, and still be the species of a row that has one.
    tax_ids = {folded(card.scientific_name): card.tax_id for card in species.values() if card.tax_id}
    first: dict[int | str, Row] = {}
    for row, card in species.items():
        name = folded(card.scientific_name)
        keys = [key for key in (card.tax_id or tax_ids.get(name) or name, card.accession) if key]
        original = next((first[key] for key in keys if key in first), row)
        earlier = species[original].scientific_name
        if original is row:
            first |= dict.fromkeys(keys, row)
        elif row.author and original.author:
            # Each student gets the card that they made.
            pupils = {"author": row.author, "other": original.author}
            note = message("fetching.shared_species", where=original.where, species=earlier, **pupils)
            result.notes.append(joined([row.where, note], ": "))
        else:
            del result.cards[row]
            fault = message("fetching.duplicate", name=row.species, number=original.number, species=earlier)
            result.refuse(row, fault)


def _with_distinct_titles(cards: dict[Row, Card]) -> dict[Row, Card]:
    """Return the cards with no fetched title that two species share. Those print their scientific names."""
    species = {row: card for row, card in cards.items() if isinstance(card, SpeciesCard)}
    counts = Counter(title for title, _ in {(folded(card.name), card.id) for card in species.values()})
    return cards | {
        row: replace(card, common_name=None)
        for row, card in species.items()
        if counts[folded(card.name)] > 1 and not card.is_typed("common_name")
    }


def _with_distinct_ids(cards: dict[Row, Card]) -> dict[Row, Card]:
    distinct: dict[Row, Card] = {}
    taken: set[str] = set()
    numbers: dict[str, itertools.count[int]] = {}
    for row in cards:
        id = stem = cards[row].id[:150] or "species"
        while id in taken:
            id = f"{stem}-{next(numbers.setdefault(stem, itertools.count(2)))}"
        taken.add(id)
        distinct[row] = cards[row] if id == cards[row].id else replace(cards[row], id=id)
    return distinct
