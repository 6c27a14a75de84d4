"""This module matches a typed name against NCBI's taxa, and suggests another where it fits none."""

import re
from collections.abc import Collection, Iterator, Sequence

from deckbuilder.catalogue.naming import Names, Reading, with_own_card_advice
from deckbuilder.core.messages import english_detail, joined, message
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.lists.values.names import is_identifier, looks_scientific, name_forms
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.taxonomy import Taxon

_CITATION = re.compile(r"[(),]| [A-Z][a-z]*\.$")
_ABBREVIATED = re.compile(r"[A-Za-z]\. ?[a-z]+")
_CROSS = re.compile(r"\S+ \S.* [x×] \S|\S [x×] [A-Z]|^[a-z]+ [x×] [a-z]+$")


def read_name(text: str, names: Names, taken: Collection[str] = (), beside: Collection[str] = ()) -> Reading:
    """Return what a row's text means. An identifier, or a name that is unknown here, stands for itself."""
    forms = () if is_identifier(text) else _compatible_forms(text)
    return next(filter(None, (names.read(form, taken, beside) for form in forms)), Reading(text))


def _compatible_forms(text: str) -> Iterator[str]:
    """Yield the text's forms, but not the "mouse" of "mouse (Mus spretus)", which is another species."""
    earlier: list[set[str]] = []
    for form in name_forms(text):
        words = set(folded(form).split())
        if all(words <= each for each in earlier):
            yield form
        earlier.append(words)


def can_mean(text: str, card: SpeciesCard, names: Names) -> bool:
    """Return whether a row's text is a name or an identifier of the card's species, or of its group."""
    return is_identifier(text) or any(names.can_mean(form, card) for form in _compatible_forms(text))


def is_tax_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,10}", text)) and int(text) > 0


def is_latin(text: str, names: Names) -> bool:
    """Return whether an unknown name is a scientific one, as "Smilodon fatalis" is and "Cave lion" is not."""
    genus, _, epithet = folded(text).partition(" ")
    is_binomial = looks_scientific(text) and (genus == epithet or not names.ends_in_known_noun(text))
    return is_binomial or bool(_ABBREVIATED.fullmatch(text))


def title_of(taxon: Taxon, typed: str, names: Names) -> str | None:
    """Return NCBI's common name that the teacher typed, or else the first one that suits a card."""
    as_typed = (name for name in taxon.common_names if folded(name) == folded(typed))
    suitable = (name for name in taxon.common_names if names.suits_as_title(name, taxon.name))
    return next(as_typed, None) or next(suitable, None)


def search_terms(text: str) -> dict[str, str]:
    """Return each form of the name, with its search term. A term with authors would waste a request."""
    forms = name_forms(text)
    bare = next((form for form in forms if not _CITATION.search(form)), None)
    return {form: bare if bare and _CITATION.search(form) else form for form in forms}


def search_taxonomy(name: str, ncbi: Ncbi) -> tuple[list[Taxon], list[Taxon]]:
    """Return the taxa that have the name, and all that NCBI's search found. Raise if it cannot be asked."""
    all_hits: list[Taxon] = []
    for form, term in search_terms(name).items():
        taxa = ncbi.taxa.required_about(ncbi.ids_named.required_about([term]))
        hits = sorted(set(taxa), key=lambda taxon: taxon.tax_id)
        all_hits += hits
        if matches := taxa_with_name(form, hits):
            return matches, all_hits
    return [], all_hits


def taxa_with_name(name: str, taxa: Sequence[Taxon]) -> list[Taxon]:
    """Return the taxa with exactly this name. A species' scientific name beats another's synonym."""
    wanted = folded(name)
    scientific = [taxon for taxon in taxa if folded(taxon.name) == wanted]
    if scientific and not any(taxon.is_group for taxon in scientific):
        return scientific
    synonymous = [taxon for taxon in taxa if wanted in map(folded, taxon.common_names + taxon.synonyms)]
    filed_under = [taxon for taxon in taxa if wanted in map(folded, taxon.other_names)]
    return list(dict.fromkeys(scientific + synonymous)) or filed_under


def describe(taxon: Taxon) -> str:
    """Describe a taxon well enough to tell namesakes apart, as in "Morus (genus, Aves, tax id 37577)"."""
    ranks = taxon.classification
    details = (
        english_detail(taxon.rank) if taxon.is_group and taxon.rank != "no rank" else None,
        english_detail(next(iter(taxon.common_names), "")),
        ranks.get("class") or ranks.get("phylum") or ranks.get("domain"),
        message("fetching.tax_id", id=taxon.tax_id),
    )
    return joined([taxon.name, " (", joined(details, ", "), ")"], "")


def offline_hint(text: str, names: Names, is_unchecked: bool = False) -> str:
    """Suggest what to try in place of an unknown name, without asking NCBI. The hint may be empty.

    A name that `is_unchecked` at NCBI may be right, however like a known one it is.
    """
    if _CROSS.search(text):
        return with_own_card_advice(message("fetching.unknown_cross"))
    bare = _shortest_form(text)
    if meant := names.slip_for(bare):
        return message("fetching.unchecked_spelling" if is_unchecked else "common.did_you_mean", name=meant)
    binomial = " ".join(text.split()[:2])
    if binomial != bare and names.species_named(binomial) == binomial:
        return message("fetching.binomial_alone", name=binomial)
    group = names.group_in(bare)
    return message("fetching.search_group", group=group) if group else ""


def spelling_hint(text: str, near: Sequence[Taxon], names: Names, ncbi: Ncbi) -> str:
    """Suggest what to try in place of an unknown name, from the catalogue's names and NCBI's."""
    bare = _shortest_form(text)
    if _ABBREVIATED.fullmatch(bare):
        return offline_hint(text, names) or message("fetching.full_genus")
    if not names.slip_for(bare) and not _CROSS.search(text):
        for possible in _possible_names(bare, near, ncbi):
            if meant := names.slip_among(bare, possible):
                return message("common.did_you_mean", name=meant)
    return offline_hint(text, names)


def _possible_names(text: str, near: Sequence[Taxon], ncbi: Ncbi) -> Iterator[list[str]]:
    """Yield lists of names that the text may have meant, starting with those that cost no request."""
    yield [name for taxon in near if not taxon.is_group for name in (taxon.name, *taxon.common_names)]
    suggestions = ncbi.suggestions.about(text).records
    yield [name for each in suggestions for name in (each.name, each.matched) if name]
    yield [name[:1].upper() + name[1:] for name in ncbi.spellings.about(text).records]
    if looks_scientific(text):
        same_genus = ncbi.species_of_genus.about(text.split()[0]).records
        yield [taxon.name for taxon in ncbi.taxa.records_about(same_genus)]


def _shortest_form(text: str) -> str:
    return min(name_forms(text), key=len, default=text)
