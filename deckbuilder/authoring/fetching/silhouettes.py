"""This module gives PhyloPic's silhouettes to the cards that would have only their group's emblem."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from deckbuilder.authoring.fetching.photos import card_names, earlier_pictures, unpictured, with_pictures
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import SILHOUETTE_PAGES, Card, Picture, SpeciesCard
from deckbuilder.pictures.importing import import_picture
from deckbuilder.pictures.pictograms import has_pictured_congener, pictogram_for
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.phylopic import PhyloPic, Silhouette
from deckbuilder.services.web import OptionalWeb, Web


def add_silhouettes(
    cards: Sequence[Card], web: Web, deck_folder: Path, earlier: Sequence[Card] = (), keeps_gaps: bool = False
) -> tuple[tuple[Card, ...], list[str]]:
    """Return the cards, and a notice if PhyloPic failed.

    A species among the `earlier` cards keeps its silhouette. With `keeps_gaps`, it keeps its lack of one too.
    """
    pictures, failed = earlier_pictures(earlier, deck_folder, SILHOUETTE_PAGES), []
    gaps = {card.tax_id for card in unpictured(earlier) if keeps_gaps} - pictures.keys()
    bare = [card for card in unpictured(cards) if card.tax_id not in gaps and pictogram_for(card).is_emblem]
    wanting = {card.tax_id: card for card in bare if card.tax_id}
    missing = [tax_id for tax_id in wanting if web.refresh or tax_id not in pictures]
    # PhyloPic is tried even if another service is down, so it starts from a Web with no history.
    unused_web = Web(offline=web.offline, refresh=web.refresh, cache=web.cache)
    with OptionalWeb(unused_web) as phylopic_web, OptionalWeb(web) as ncbi_web:
        phylopic, taxa = PhyloPic(phylopic_web), Ncbi(ncbi_web).taxa

        def genus_ids(tax_id: int) -> list[int]:
            taxon = taxa.about_all(missing)[tax_id].required()
            return [id for id, _, rank in taxon.ancestors if rank == "genus"] if taxon else []

        for done, tax_id in enumerate(missing):
            web.progress(message("fetching.step_silhouettes"), done, len(missing))
            try:
                if silhouette := next(_likenesses(wanting[tax_id], tax_id, phylopic, genus_ids), None):
                    pictures[tax_id] = _stored_picture(wanting[tax_id], silhouette, phylopic, deck_folder)
            except ServiceError:
                failed += [] if tax_id in pictures or web.offline else [wanting[tax_id]]
    pictured = with_pictures(cards, {card.id: pictures.get(card.tax_id) for card in bare if card.tax_id})
    return pictured, [message("fetching.silhouettes_failed", cards=card_names(failed))] if failed else []


def _likenesses(
    card: SpeciesCard, tax_id: int, phylopic: PhyloPic, genus_ids: Callable[[int], list[int]]
) -> Iterator[Silhouette]:
    """Yield the silhouettes of the species, then those of its genus."""

    def search(tax_id: int, name: list[str]) -> list[Silhouette]:
        answer = phylopic.silhouettes.about(tax_id)
        answer.required()
        # PhyloPic may file a tax id under a wider group than NCBI does, so the names must agree too.
        return [each for each in answer.records if each.taxon.split()[: len(name)] == name]

    name = card.scientific_name.split()
    yield from search(tax_id, name[:2])
    # A genus whose pictograms go by species, such as onion and leek, has members that look unalike.
    if not has_pictured_congener(card):
        for genus_id in genus_ids(tax_id):
            yield from search(genus_id, name[:2]) + search(genus_id, name[:1])


def _stored_picture(
    card: SpeciesCard, silhouette: Silhouette, phylopic: PhyloPic, deck_folder: Path
) -> Picture:
    from deckbuilder.pictures.rasters import silhouette_png

    path = import_picture(phylopic.download(silhouette, silhouette_png), deck_folder, silhouette.taxon)
    relative = silhouette.taxon if silhouette.taxon != card.scientific_name else None
    parts = (relative, silhouette.author, "PhyloPic", f"{silhouette.licence} {silhouette.licence_url}")
    credit = ", ".join(filter(None, parts))
    return Picture(path, credit, silhouette.author or None, silhouette.licence, silhouette.page_url)
