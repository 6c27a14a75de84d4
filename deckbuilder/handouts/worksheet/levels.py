"""This module chooses what each level of the worksheet holds."""

from collections.abc import Iterable, Iterator

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, GENOME_SIZE, is_about_genomes
from deckbuilder.deck.priority import GENERATION
from deckbuilder.handouts.figures import ranking_word
from deckbuilder.handouts.pages import Pen
from deckbuilder.handouts.worksheet import genome_questions as genome
from deckbuilder.handouts.worksheet import item_questions as items
from deckbuilder.handouts.worksheet.blocks import Block, Figure, Prose, Question, Table, Worksheet, is_heading
from deckbuilder.handouts.worksheet.evidence import Evidence, own_items
from deckbuilder.handouts.worksheet.pdf import worksheet_handout
from deckbuilder.handouts.worksheet.plot import plot_drawing, plot_of
from deckbuilder.handouts.worksheet.plot_questions import plot_questions
from deckbuilder.handouts.worksheet.tree import has_full_lineage, species_tree
from deckbuilder.handouts.worksheet.tree_figure import tree_drawing
from deckbuilder.handouts.worksheet.tree_questions import closest_relative, nearer_relative
from deckbuilder.languages.rules import shows_ranking

LOWER_PAGES = 2
_LEFT_OUT = "–"


def whole_worksheet(data: Evidence) -> Worksheet:
    blocks = {"lower": _lower, "upper": _upper, "university": _university}[data.level](data)
    suffix = "" if is_about_genomes(data.deck.items) else "_own"
    title, key_title = data.words(f"worksheet_title{suffix}"), data.words(f"key_title{suffix}")
    return Worksheet(title, key_title, data.pen.language.deck_title(data.deck.title), list(blocks))


def worksheet(data: Evidence, paper: str) -> Worksheet:
    """Return the worksheet that prints. The lower level drops its last questions until it fits one sheet."""
    sheet, pen = whole_worksheet(data), data.pen
    while data.level == "lower":
        if len(worksheet_handout(sheet.edition(pen, answers=True), pen, paper).pages) <= LOWER_PAGES:
            break
        kept = sheet.blocks[:-1]
        sheet = sheet._replace(blocks=kept[:-1] if is_heading(kept[-1]) else kept)
    return sheet


def figures_alone(deck: Deck, pen: Pen) -> Iterator[tuple[str, list[Block]]]:
    """Yield the plot and the tree by name, with their headings and notes, if the deck has them."""
    data = Evidence(deck, pen, "upper")
    for name, section in (("plot", _plot(data)), ("tree", _tree(data))):
        blocks: list[Block] = [block for block in section if not isinstance(block, Question)]
        if is_heading(blocks[0]):
            yield name, blocks + [Prose("note", pen.picture_credit())] * (name == "tree")


def _lower(data: Evidence) -> Iterator[Block]:
    yield from _section(data, "game_heading", [data.ask("game")])
    yield from _species_table(data, "lower_intro")
    yield from items.duel(data, *data.deck.items)
    yield from items.overruling(data)
    yield from items.best_call(data)
    yield from _section(data, "compare_heading", items.first_difference(data), items.bars(data))
    yield from _own_claim(data)
    yield from genome.microbes(data)
    if is_about_genomes(data.deck.items):
        yield from genome.claim(data, "gene_claim", CODING_GENES)
        # Some viruses have a single gene.
        if data.listed.cellular():
            yield data.ask("parts")
        yield data.ask("sequence")


def _upper(data: Evidence) -> Iterator[Block]:
    yield from _species_table(data, "worksheet_intro")
    yield from items.best_call(data)
    yield from items.extremes(data, "range", GENOME_SIZE)
    yield from genome.dna_length(data)
    yield from genome.gene_density(data)
    yield from genome.coding_share(data)
    yield from genome.claim(data, "chromosomes", CHROMOSOMES)
    yield from genome.chromosome_pairs(data)
    yield from genome.gene_paradox(data)
    yield from genome.generations(data)
    yield from items.on_own_items(data)
    yield from _own_claim(data)
    yield from genome.microbes(data)
    if is_about_genomes(data.deck.items):
        yield data.ask("sequence")
    yield from _plot(data)
    yield from _tree(data)


def _university(data: Evidence) -> Iterator[Block]:
    yield from _species_table(data, "university_intro")
    yield from items.on_own_items(data)
    yield from _own_claim(data)
    yield from _section(data, "c_value_heading", genome.c_value(data), genome.compact_genomes(data))
    yield from _section(data, "assembly_heading", genome.assemblies(data))
    yield from _section(data, "annotation_heading", genome.annotation(data), genome.gene_density(data))
    if not {GENOME_SIZE, CODING_GENES} <= set(data.deck.items):
        yield Prose("note", data.words("key_no_genomes"), key_only=True)
    yield from _plot(data)


def _own_claim(data: Evidence) -> Iterator[Question]:
    """Ask whether the genome grows with the first of the deck's own items, such as the animal's mass."""
    for item in own_items(data.deck)[:1]:
        yield from genome.claim(data, "own_claim", item)


def _section(data: Evidence, heading: str, *groups: Iterable[Question]) -> Iterator[Block]:
    """Yield the questions under their heading, if there are any."""
    if questions := [question for group in groups for question in group]:
        yield Prose("heading", data.words(heading))
        yield from questions


def _species_table(data: Evidence, intro: str) -> Iterator[Block]:
    deck, words, doubted = data.deck, data.words, data.doubted
    ranking = [ranking_word(deck.priority, data.pen.language)] * shows_ranking(deck)

    def cells(card: SpeciesCard) -> Iterator[str]:
        if ranking:
            yield _LEFT_OUT if deck.priority in doubted[card.id] else deck.priority.printed(card)
        for item in deck.items:
            yield _LEFT_OUT if item in doubted[card.id] else data.printed(item, card)

    yield Prose("heading", words("table_heading"))
    if deck.priority == GENERATION and {GENOME_SIZE, CODING_GENES, CHROMOSOMES} <= set(deck.items):
        yield Prose("paragraph", words(intro))
    elif GENOME_SIZE in deck.items:
        yield Prose("paragraph", words("lower_intro"))
    header = words("species"), *ranking, *map(data.label, deck.items)
    rows = [(card.name, *cells(card)) for card in data.listed]
    yield Table(header, rows, len(header), data.listed)
    if ranking and deck.priority != GENERATION:
        yield Prose("note", f"{deck.priority.label}: {' < '.join(deck.priority.levels)}")
    if len(data.listed) < len(data.cards):
        yield Prose("note", words("table_sample", shown=len(data.listed), total=len(data.cards)))
    if any(doubted[card.id] for card in data.listed):
        yield Prose("note", words("table_flagged", mark=_LEFT_OUT))
    if is_about_genomes(deck.items) and data.listed.among("virus"):
        yield Prose("note", words("table_viruses"))


def _plot(data: Evidence) -> Iterator[Block]:
    words, plot = data.words, plot_of(data)
    if plot is None:
        yield Prose("note", words("key_no_plot"), key_only=True)
        return
    description = words("plot_heading_own", across=data.label(plot.x), up=data.label(plot.y))
    drawing, legend = plot_drawing(data, plot)
    yield Prose("heading", words("plot_heading") if plot.is_of_genes else description)
    yield Figure(drawing, description)
    yield Prose("note", legend)
    if len(plot.cards) < len(data.cards):
        yield Prose("note", words("plot_left_out", count=len(data.cards) - len(plot.cards)))
    yield from plot_questions(data, plot)


def _tree(data: Evidence) -> Iterator[Block]:
    words, viruses = data.words, data.listed.among("virus")
    root, unplaced = species_tree(data.listed)
    # A tree with a single fork would show no species as more closely related than any other.
    if root is None or not any(child.children for child in root.children):
        yield Prose("note", words("key_no_tree"), key_only=True)
        return
    drawing, groups = tree_drawing(data.pen, root)
    yield Prose("heading", words("tree_heading"))
    yield Figure(drawing, words("tree_note"))
    yield Prose("note", words("tree_note"))
    partial = [card for card in root.cards if not has_full_lineage(card)]
    for key, cards in (("tree_rough", partial), ("tree_viruses", viruses), ("tree_unplaced", unplaced)):
        if cards:
            yield Prose("note", words(key, names=", ".join(card.name for card in cards)))
    yield from closest_relative(data, root, groups)
    yield from nearer_relative(data, root, groups)
    yield data.ask("viruses" if viruses else "ladder")
