"""This module fills a draft from the existing deck, where a service could not be asked."""

from dataclasses import replace

from deckbuilder.authoring.fetching.drafts import ASSEMBLY_FIELDS, LENGTHS, PAPER, Draft
from deckbuilder.catalogue import Entry
from deckbuilder.catalogue.plausibility import JUDGED_ITEMS, settled
from deckbuilder.core.messages import message
from deckbuilder.core.text import slug
from deckbuilder.deck.cards import Check, SpeciesCard
from deckbuilder.deck.definitions import STANDARD, Definition
from deckbuilder.deck.items import FIRST_PUBLICATION, Item
from deckbuilder.deck.provenance import date_candidate
from deckbuilder.lists.rows import Row


def stand_in_draft(row: Row, earlier: SpeciesCard | None, reason: str, definition: Definition) -> Draft:
    """Start the draft of a species that could not be looked up, with its names from the existing deck."""
    draft = Draft(row, SpeciesCard(slug(row.species), row.species), is_stand_in=True, definition=definition)
    if earlier:
        lineage = () if earlier.is_typed("classification") else earlier.lineage
        draft.card = SpeciesCard(earlier.id, earlier.scientific_name, tax_id=earlier.tax_id, lineage=lineage)
        for name in ("common_name", "fact", "classification"):
            if not earlier.is_typed(name):
                draft.copy(name, earlier)
        draft.check(
            *(
                each
                for each in earlier.checks
                if each.column == "species" and each.code not in ("misspelt", "unconfirmed_name")
            )
        )
    draft.postpone(reason, *ASSEMBLY_FIELDS, "generation")
    if not draft.names_paper:
        draft.postpone(reason, PAPER)
    return draft


def fill(draft: Draft) -> None:
    if not (earlier := draft.earlier):
        return
    kept = [name for name in draft.postponed if _can_keep(draft, earlier, name)]
    draft.has_kept_figures = bool(kept)
    for name in kept:
        del draft.postponed[name]
        draft.copy(name, earlier)
    is_unseen = not (draft.entry or draft.genome.records) and (draft.genome.fault or not draft.taxon)
    if is_unseen:
        draft.copy("accession", earlier)
    if is_unseen or "chromosomes" in kept:
        draft.copy(LENGTHS, earlier)


def judged_again(card: SpeciesCard, entry: Entry | None) -> SpeciesCard:
    """Return a stored card without the fetched figures that were flagged then, or that are doubted now."""
    flags = {item: [Check.of("flagged_earlier")] for item in JUDGED_ITEMS if _is_doubted(card, item, entry)}
    other_checks = (each for each in card.checks if each.column not in {item.key for item in flags})
    card = settled(replace(card, checks=tuple(other_checks)), flags, {})
    if (paper := card.first_publication) and not paper.confirmed and not card.is_typed(PAPER):
        offer = date_candidate(paper, message("checks.flagged_earlier"), card.sources.get(PAPER))
        card = _awaiting_fetch(replace(card, candidates=(offer, *card.candidates)), PAPER)
    if card.generation and not card.first_publication and not card.is_typed("generation"):
        card = _awaiting_fetch(card, "generation")
    return card


def _is_doubted(card: SpeciesCard, item: Item, entry: Entry | None) -> bool:
    """Say whether a stored figure was flagged, or the catalogue has since doubted or corrected it."""
    if not card.knows(item.field) or card.is_typed(item.field):
        return False
    if any(each.column == item.key for each in card.checks):
        return True
    if entry and (item.field in entry.curated or not _is_from_ncbi(card, item.field)):
        return item.printed(card) != item.printed(entry.card)
    doubted = entry.card.candidates if entry else ()
    return (item.key, item.printed(card)) in {(each.column, each.printed) for each in doubted}


def _awaiting_fetch(card: SpeciesCard, name: str) -> SpeciesCard:
    label = name.replace("_", " ").capitalize()
    check = Check.of("not_fetched", name, label=label, reason=message("checks.weak_evidence"))
    return replace(card.having(name, None), checks=(*card.checks, check))


def _can_keep(draft: Draft, earlier: SpeciesCard, name: str) -> bool:
    """Say whether the earlier card's value, or its gap, still stands for a postponed field."""
    # A paper read from NCBI is one that a pmid or doi cell named, and that cell may have been emptied.
    if name == PAPER and (draft.names_paper or _is_from_ncbi(earlier, PAPER)):
        return False
    # The catalogue has had its say on its own figures, and may have withdrawn this one.
    if draft.entry and name in ASSEMBLY_FIELDS and not _is_from_ncbi(earlier, name, draft.column(name)):
        return False
    # The generation belongs to a date, and the row may now give another.
    is_redated = FIRST_PUBLICATION.printed(draft.card) != FIRST_PUBLICATION.printed(earlier)
    if name == "generation" and draft.names_paper and is_redated:
        return False
    was_waiting = ("not_fetched", draft.column(name)) in {(each.code, each.column) for each in earlier.checks}
    # A deck that had other items never asked for this one.
    was_asked = name in STANDARD.columns or name in earlier.figures
    return was_asked and not was_waiting and not earlier.is_typed(name)


def _is_from_ncbi(card: SpeciesCard, name: str, column: str | None = None) -> bool:
    """Say whether the field was read from NCBI, or else the doubted value in this column was."""
    doubted = (each.source for each in card.candidates if each.column == column)
    source = card.sources.get(name) or next(doubted, None)
    return source is not None and source.origin == "ncbi"
