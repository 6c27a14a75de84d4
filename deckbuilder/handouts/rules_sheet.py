"""The rules sheet is one page, in the rules cards' words, with a round played out in pictures."""

from collections.abc import Iterator

from deckbuilder.catalogue import bundled_list_path, load_catalogue
from deckbuilder.core.messages import joined
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import is_about_genomes
from deckbuilder.game.challenge.rules import Round
from deckbuilder.game.challenge.rules_text import rules_of
from deckbuilder.game.registry import short_rules
from deckbuilder.handouts.example import example_round
from deckbuilder.handouts.figures import familiar_first, level_of
from deckbuilder.handouts.pages import Booklet, Handout, Pen, on_one_page
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.fronts import species_face
from deckbuilder.printing.faces import card_face
from deckbuilder.printing.shapes import Face

# A teacher's language file may have these, which tell of the standard deck's round alone.
_FORMER_CAPTIONS = ("example_leader", "example_second", "example_third", "example_result")
# The pictured cards shrink with the words, and are this many millimetres high for each point of type.
_CARD_HEIGHT = 7.2


def rules_sheet(deck: Deck, design: Design, paper: str) -> Handout:
    played = example_round(familiar_first(deck.species), deck)
    faces = [card_face(deck, deck.cards.index(card), design) for card in played.cards] if played else []
    heading = "example_heading" if played else "example_borrowed"
    # A standard deck may borrow cards from the starter deck.
    if not played and deck.is_standard and (played := example_round(_starter_cards(), deck)):
        faces = [species_face(card, design, deck.folder, "") for card in played.cards]
    words = design.language.phrases("rules")

    def fill(booklet: Booklet, size: float) -> None:
        _add_rules(booklet, deck, size)
        if played:
            booklet.heading(booklet.pen.words(heading))
            _add_example(booklet, deck, size, played, faces)
        booklet.y += 2
        other_games = " ".join(f"{heading}. {text}" for heading, text in short_rules(design.language))
        booklet.text(other_games, booklet.pen.style(size=size - 1))

    subtitle = f"{design.language.deck_title(deck.title)} · {words['subtitle']}"
    booklet = on_one_page(design, paper, words["title"], subtitle, fill)
    for face in faces:
        booklet.pen.report(*(joined([face.name, problem], ": ") for problem in face.problems))
    return booklet.finish(f"{design.language.text('credits', 'rules')} {booklet.pen.picture_credit()}")


def _starter_cards() -> list[SpeciesCard]:
    names = bundled_list_path("starter").read_text(encoding="utf-8").splitlines()
    return [entry.card for entry in load_catalogue().entries if entry.card.scientific_name in names]


def _captions(played: Round, deck: Deck, pen: Pen) -> Iterator[str]:
    """Yield a caption for each player, and then one for the result."""
    language, items = pen.language, {item.key: item for item in deck.items}
    final = [items[played.item].printed(card, language.notation) for card in played.cards]

    def words(place: int, key: str, **values: object) -> str:
        is_reworded = deck.is_standard and _FORMER_CAPTIONS[place] in language.phrases("handouts")
        return pen.words(_FORMER_CAPTIONS[place] if is_reworded else key, **values)

    for seat, (said, card) in enumerate(zip(played.said, played.cards, strict=True)):
        item = items[said.item]
        key = "example_answers" if said.rank is None else "example_overrules" if seat else "example_calls"
        yield words(
            seat,
            key if deck.priority.level(card) else f"{key}_plain",
            player=seat + 1,
            level=level_of(card, deck.priority, language),
            letter=item.letter,
            item=language.item_label(item, [card]),
            value=item.printed(card, language.notation),
            genes=final[seat],
        )
    assert played.winner is not None
    best = final.pop(played.winner)
    figures = dict(zip(("first", "second", "third", "best"), (*final, best, best), strict=True))
    values = {"letter": items[played.item].letter, "player": played.winner + 1, **figures}
    if pen.design.house_rules.lead == "clockwise":
        yield pen.words("example_outcome_clockwise", **values)
    else:
        yield words(3, "example_outcome", **values)


def _add_rules(booklet: Booklet, deck: Deck, size: float) -> None:
    pen = booklet.pen
    rules = rules_of(deck, pen.language, pen.design.house_rules)
    words, body = pen.language.phrases("rules"), pen.style(size=size)
    aim = "rules_aim" if is_about_genomes(deck.items) else "rules_aim_own"
    booklet.text(pen.words(aim), pen.style("medium", size), after=2)
    for number, step in enumerate(rules.steps, 1):
        booklet.badged(str(number), step, body)
    small = pen.style(size=size - 1)
    sections = [(words["items_title"], [*rules.items, ("", rules.unknown)])]
    if rules.ranking:
        # Where only the leader's card counts, overruling holds an item against nobody.
        advice = [("", pen.words("rules_overrule"))] * (pen.design.house_rules.impose == "above-current")
        sections.append((rules.ranking_heading, [*rules.ranking, *advice]))
    for column, (heading, lines) in zip(booklet.columns(len(sections)), sections, strict=True):
        column.heading(heading)
        for label, rule in lines:
            if label:
                column.badged(label, rule, small)
            else:
                column.text(rule, small)


def _add_example(booklet: Booklet, deck: Deck, size: float, played: Round, faces: list[Face]) -> None:
    pen = booklet.pen
    *captions, result = _captions(played, deck, pen)
    for column, face, caption in zip(booklet.columns(len(faces)), faces, captions, strict=True):
        column.add(pen.card(face, column.take(size * _CARD_HEIGHT)))
        column.y += 1.5
        column.text(caption, pen.style(size=size - 1), after=2)
    booklet.text(result, pen.style("bold", size - 1, "clade-dark"))
    pictures = [card.picture.credit_line for card in played.cards if card.picture]
    credits = " ".join(pen.words("sources_picture", credit=line) + "." for line in pictures if line)
    booklet.text(credits, pen.style(size=6.5, colour="muted"))
