"""This module fills drafts from every source of figures, and turns each draft into a card."""

from collections.abc import Sequence
from dataclasses import replace

from deckbuilder.authoring.fetching.drafts import ASSEMBLY_FIELDS, PAPER, Draft, Failure, is_complete
from deckbuilder.authoring.fetching.sources import cells, earlier_deck, first_projects, genomes, named_papers
from deckbuilder.catalogue.naming import Names
from deckbuilder.core.messages import joined, message
from deckbuilder.deck.cards import RESERVED_FIELDS, Check, SpeciesCard
from deckbuilder.deck.definitions import STANDARD
from deckbuilder.deck.items import TRAITS
from deckbuilder.deck.provenance import doubt_in_words
from deckbuilder.deck.translation import translatable
from deckbuilder.services.ncbi import Ncbi


def resolve(drafts: Sequence[Draft], names: Names, ncbi: Ncbi) -> None:
    """Ask the sources in turn. The generation needs the paper, and the teacher's cells have the last word."""
    genomes.fill(drafts, ncbi)
    named_papers.fill(drafts, ncbi)
    first_projects.fill(drafts, names.catalogue, ncbi)
    for draft in drafts:
        earlier_deck.fill(draft)
        for item in draft.definition.items:
            if not item.is_built_in:
                # A built-in item with the same key may have left its figure.
                draft.set(item.field, None)
            elif draft.entry and item in TRAITS:
                draft.copy(item.field, names.catalogue.traits(draft.entry))
        cells.fill(draft, names)
        draft.outcome = _outcome(draft)


def _outcome(draft: Draft) -> SpeciesCard | Failure:
    """Return the draft's card, or why it has too little to be one."""
    for each in draft.definition.played:
        reason = draft.postponed.get(each.field)
        if reason and not draft.card.knows(each.field) and _could_be_fetched(draft, each.field):
            draft.check(Check.of("not_fetched", each.key, label=each.label, reason=reason))
    known = [item.field for item in draft.definition.items if draft.card.knows(item.field)]
    # A paper that rules alone chose is too little to make a card of.
    if not known or (known == [PAPER] and not draft.entry and not draft.names_paper):
        return _nothing_known(draft)
    return replace(_as_played(draft), listed_as=draft.row.species)


def _could_be_fetched(draft: Draft, name: str) -> bool:
    """Say whether another fetch might fill a gap that a service's fault left."""
    # A complete row asks nothing of NCBI, and the catalogue shows what NCBI lacks for its assemblies.
    if draft.is_curated or (draft.is_stand_in and is_complete(draft.row, draft.definition)):
        return False
    is_assembled = draft.entry and (draft.entry.card.accession or draft.offers(name))
    return not (is_assembled and name in ASSEMBLY_FIELDS)


def _as_played(draft: Draft) -> SpeciesCard:
    """Return the card without the further figures, checks and candidates that the deck has no place for."""
    card, played = draft.card, draft.definition.columns
    for name in card.figures.keys() - played:
        card = card.having(name, None)
    unplayed = [name for name in (*ASSEMBLY_FIELDS, PAPER, "generation") if name not in played]
    return replace(
        card,
        figures={name: card.get(name) for name in played if name not in RESERVED_FIELDS},
        checks=tuple(each for each in card.checks if not draft.is_about(each, *unplayed)),
        candidates=tuple(each for each in card.candidates if not draft.is_about(each, *unplayed)),
    )


def _nothing_known(draft: Draft) -> Failure:
    """Say why the draft has no figure to print, and what would give it one."""
    name, definition = draft.card.scientific_name, draft.definition
    if _as_played(draft).candidates:
        return Failure(_only_doubts(draft))
    if (reason := next(iter(draft.postponed.values()), None)) and not draft.entry:
        return Failure(message("fetching.unreachable", name=name, reason=translatable(reason)), reason)
    cells = [item.key for item in definition.items]
    if draft.row.left_unknown or draft.entry or set(ASSEMBLY_FIELDS).isdisjoint(definition.columns):
        return Failure(message("fetching.all_unknown", name=name, cells=cells))
    group = draft.card.lineage[-1] if draft.card.lineage else name.split()[0]
    needed = ["generation", *cells] if definition == STANDARD else cells
    return Failure(message("fetching.no_genome", name=name, cells=needed, group=group))


def _only_doubts(draft: Draft) -> str:
    parts: list[str] = [message("fetching.only_doubts", name=draft.card.scientific_name)]
    if any(_could_be_fetched(draft, each) for each in draft.postponed if each in ASSEMBLY_FIELDS):
        parts.append(message("fetching.fetch_again"))
    parts.append(message("fetching.doubted_values"))
    for each in _as_played(draft).candidates:
        parts.append(message("fetching.doubted_value", cell=each.cell, column=each.column))
        parts.append(doubt_in_words(each.reason, each.column))
    return joined(parts)
