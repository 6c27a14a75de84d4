"""The sources sheet lists every citation and credit in the deck, card by card."""

from collections.abc import Iterator
from dataclasses import replace

from deckbuilder.deck.cards import Card, Source, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import FIRST_PUBLICATION
from deckbuilder.deck.priority import GENERATION
from deckbuilder.deck.provenance import citation
from deckbuilder.handouts.figures import ranking_word
from deckbuilder.handouts.pages import Booklet, Handout, Pen
from deckbuilder.languages.rules import shows_ranking
from deckbuilder.pictures.pictograms import pictogram_for
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.extra_faces import cites_trait_databases
from deckbuilder.printing.card.figures import UNCONFIRMED_MARK, is_unconfirmed

_SIZE = 8
_NAMES_HEIGHT = 10


def sources_sheet(deck: Deck, design: Design, paper: str) -> Handout:
    pen = Pen(design)
    title = design.language.deck_title(deck.title)
    booklet = Booklet(pen, paper, pen.words("sources_title"), title)
    for paragraph in _general_credits(deck, pen):
        booklet.text(paragraph, pen.style(size=8.5), after=0.8)
    booklet.heading(pen.words("sources_heading"))
    for number, card in enumerate(deck.cards, 1):
        _add_entry(booklet, deck, number, card)
    return booklet.finish(f"{title} · {booklet.title}")


def _general_credits(deck: Deck, pen: Pen) -> Iterator[str]:
    credits = pen.language.phrases("credits")
    letters = [f"{item.letter} = {pen.language.item_label(item, deck.species)}" for item in deck.items]
    intro = "sources_intro" if deck.priority == GENERATION and shows_ranking(deck) else "sources_intro_own"
    yield pen.words(intro, letters=", ".join(letters))
    if any("NCBI" in source.name for card in deck.species for source in card.sources.values()):
        yield pen.words("sources_ncbi")
    if any(source.origin == "catalogue" for card in deck.species for source in card.sources.values()):
        yield pen.words("sources_catalogue")
    if cites_trait_databases(deck):
        yield credits["traits"]
    if FIRST_PUBLICATION in deck.items and any(map(is_unconfirmed, deck.species)):
        yield credits["unconfirmed"]
    yield credits["rules"]
    if any(card.picture and card.picture.is_silhouette for card in deck.cards):
        yield credits["silhouettes"]
    artwork = credits["grey_pictograms" if pen.grey_pictures else "pictograms"]
    yield " ".join([artwork, credits["fonts"], credits["translation"]])


def _add_entry(booklet: Booklet, deck: Deck, number: int, card: Card) -> None:
    pen = booklet.pen
    name = pen.language.translated(card).name if isinstance(card, SpeciesCard) else card.name
    sources = list(_figure_lines(card, deck, pen)) if isinstance(card, SpeciesCard) else []
    text = " · ".join([*sources, pen.words("sources_picture", credit=_picture_credit(card, pen))])
    booklet.keep(_NAMES_HEIGHT + booklet.height_of(text, pen.style(size=_SIZE)))
    booklet.text(f"{number}. {name}", pen.style("bold", _SIZE + 1.5, "clade-dark"))
    if isinstance(card, SpeciesCard) and card.has_two_names:
        booklet.text(card.scientific_name, pen.style("italic", _SIZE))
    booklet.text(text, pen.style(size=_SIZE), after=2.6)


def _figure_lines(card: SpeciesCard, deck: Deck, pen: Pen) -> Iterator[str]:
    """Yield the paper's citation, and then a line for each source with the figures that it gave."""
    paper = card.first_publication
    figures = {item.field: item.letter for item in deck.items if item.value(card) is not None}
    if paper and (paper.title or paper.journal or paper.url) and FIRST_PUBLICATION.field in figures:
        # The year alone reads the same in every language.
        reference = citation(replace(paper, date=paper.date and paper.date[:4]))
        yield f"{figures.pop(FIRST_PUBLICATION.field)}{UNCONFIRMED_MARK * is_unconfirmed(card)}: {reference}"
    if card.is_dated_by_release and FIRST_PUBLICATION.field in figures:
        figures[FIRST_PUBLICATION.field] += f" ({pen.language.item_label(FIRST_PUBLICATION, [card])})"
    if deck.priority.level(card):
        figures[deck.priority.field] = ranking_word(deck.priority, pen.language)
    for field in ("classification", "fact"):
        if field in card.sources:
            figures[field] = pen.words(f"sources_{field}")
    by_source: dict[str, list[str]] = {}
    for field, label in figures.items():
        by_source.setdefault(_source_text(card.sources.get(field), card, pen), []).append(label)
    for source, labels in by_source.items():
        yield f"{', '.join(labels)}: {source}"


def _source_text(source: Source | None, card: SpeciesCard, pen: Pen) -> str:
    if source is None:
        return pen.words("sources_unrecorded")
    # NCBI's pages are found by the identifier in the name, and the paper's address is given already.
    known = source.origin in ("ncbi", "snapshot") or (
        card.first_publication and source.url == card.first_publication.url
    )
    name = f"{source.name} {card.tax_id}" if source.name == "NCBI Taxonomy" and card.tax_id else source.name
    return ", ".join(filter(None, (name, source.date, None if known else source.url)))


def _picture_credit(card: Card, pen: Pen) -> str:
    if picture := card.picture:
        parts = [picture.credit] if picture.credit else []
        details = (picture.author, picture.licence, picture.licence_url)
        parts += [part for part in details if part and part not in "".join(parts)]
        return ", ".join(filter(None, (*parts, picture.url))) or pen.words("sources_unrecorded")
    return "OpenMoji, CC BY-SA 4.0" if pictogram_for(card).is_openmoji else "deckbuilder"
