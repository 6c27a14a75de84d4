"""This module fills a draft from the teacher's own cells, and checks them against what was fetched."""

from dataclasses import replace

from deckbuilder.authoring.fetching.drafts import LENGTHS, PAPER, Draft, cell, is_filled
from deckbuilder.catalogue.naming import Names
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import Check, Reference, SpeciesCard
from deckbuilder.deck.checks import implausible_figures, is_settled
from deckbuilder.deck.discrepancies import is_far, likely_slip
from deckbuilder.deck.items import GENOME_SIZE
from deckbuilder.deck.priority import Priority

# A teacher who writes 1 Gb for 1,053 Mb has only rounded.
_ROUNDING = 1.2


def fill(draft: Draft, names: Names) -> None:
    fetched = draft.card
    if draft.names_paper:
        # named_papers has already put the row's paper in place of the catalogue's.
        curated = draft.entry.card if draft.entry and draft.is_curated else SpeciesCard("", "")
        fetched = fetched.having(PAPER, curated.first_publication, curated.sources.get(PAPER))
    for name in (*draft.definition.columns, "common_name", "fact"):
        if name != PAPER and is_filled(draft.row, name):
            draft.set(name, cell(draft.row, name), draft.teachers_source)
    draft.card = replace(
        draft.card, author=draft.row.author, footer=draft.row.footer, qr_url=draft.row.qr_url
    )
    if not draft.card.ancestry:
        _classify_by_group(draft, names)
    _compare_with_reference(draft, fetched)
    _drop_contradictions(draft, fetched)


def _classify_by_group(draft: Draft, names: Names) -> None:
    """Classify a species that nothing knows by its group cell, and point out a likely misspelling."""
    row = draft.row
    is_unknown = not names.read(row.species)
    if is_unknown and (species := names.slip_for(row.species)):
        draft.check(Check.of("misspelt", "species", typed=row.species, species=species))
    elif is_unknown and row.author and not draft.card.tax_id:
        draft.check(Check.of("unconfirmed_name", "species", typed=row.species))
    if row.group and (group := names.group_lineage(row.group)):
        draft.set("classification", group[0], draft.teachers_source)
        draft.set("lineage", group[1])
    elif row.group:
        draft.check(Check.of("unknown_group", "group", group=shortened(row.group)))


def _compare_with_reference(draft: Draft, reference: SpeciesCard) -> None:
    """Record each figure that a cell overrode, and add a check where the two are far apart."""
    card, references = draft.card, {}
    implausible = {check.column for check in implausible_figures(card)}
    for each in draft.definition.played:
        values = {"given": each.printed(card), "reference": each.printed(reference)}
        if not (card.knows(each.field) and reference.knows(each.field)) or len(set(values.values())) == 1:
            continue
        references[each.field] = Reference(values["reference"], reference.sources.get(each.field))
        if not is_filled(draft.row, each.field) or not is_settled(reference, each.field, each.key):
            continue
        if isinstance(each, Priority):
            draft.check(Check.of("other_generation", each.key, **values))
        elif each.key in implausible or is_far(each, card, reference):
            code = likely_slip(each, card, reference) or "far_from_reference"
            draft.check(Check.of(code, each.key, **values))
    draft.set("references", references)


def _drop_contradictions(draft: Draft, fetched: SpeciesCard) -> None:
    """Keep the card from naming an assembly of another size, or drawing more DNA than it says there is."""
    size, lengths = draft.card.genome_size_bp, draft.card.chromosome_lengths_bp
    is_resized = fetched.genome_size_bp and GENOME_SIZE.printed(fetched) != GENOME_SIZE.printed(draft.card)
    if is_resized:
        draft.set("accession", None)
    is_recounted = draft.card.chromosomes not in (fetched.chromosomes, len(lengths))
    is_too_long = is_resized and size and sum(lengths) > _ROUNDING * size
    if is_recounted or is_too_long or not draft.card.has_fitting_lengths:
        draft.set(LENGTHS, ())
