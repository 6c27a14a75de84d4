"""These questions are on the table's genomes. Each is set only for species that its answer is true of."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, permutations
from typing import Any

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, FIRST_PUBLICATION, GENOME_SIZE, Item
from deckbuilder.deck.priority import GENERATION
from deckbuilder.handouts.worksheet.blocks import Choice, Question, Table
from deckbuilder.handouts.worksheet.evidence import (
    ANIMALS_AND_PLANTS,
    VERTEBRATES,
    Cards,
    Evidence,
    genes,
    megabases,
    number,
)

PROKARYOTES = ("bacterium", "archaeon")
# The rise of one base pair along B-form DNA is 0.34 nm, so a million of them are 0.34 mm long.
MILLIMETRES_A_MEGABASE = Decimal("0.34")
# A round figure for a gene's coding sequence, which the question states as an assumption.
BASES_A_GENE = 1500
# Above this percentage, an error in that figure would change the lesson.
_MOSTLY_NOT_CODING = 10
# Two annotations of one genome can differ by less than this.
_CLEAR_CONTRAST = Decimal("1.05")
_DENSITY_ROWS = 4
# A base pair averages 615.9 daltons, and a picogram is 6.022e11 of them.
MEGABASES_A_PICOGRAM = 978
COVERAGE = 30
READ_LENGTH = 150
# A pair shows the paradox if one genome is this many times the other, with about as many genes.
_PARADOX_SIZES = 2
_PARADOX_GENES = Decimal("1.3")
# Outside this, in bases, a prokaryote is an exception, such as one that is losing its genes.
_USUAL_BASES_A_GENE = (800, 1400)
# Far enough apart to show that genes rise with size.
_PROKARYOTE_SIZES = Decimal("1.5")
# This is a round figure for two replication forks together, which the question states as an assumption.
_BASES_COPIED_A_SECOND = 2000


def dna_length(data: Evidence) -> Iterator[Question]:
    # A virus's genome may be RNA, or a single strand.
    if card := data.listed.cellular().example():
        length = megabases(card) * MILLIMETRES_A_MEGABASE
        # Only a vertebrate is taken to have two sets of chromosomes.
        yield data.ask(
            "length",
            "" if clade_of(card) in VERTEBRATES else "plain",
            name=card.name,
            step=MILLIMETRES_A_MEGABASE,
            size=megabases(card),
            mm=data.rounded(length),
            metres=data.rounded(length / 1000),
            # Pupils slip by a thousand between the units, or count both sets of chromosomes.
            length=data.number_choice(length, length / 1000, length * 1000, length * 2, unit="mm"),
        )


def gene_density(data: Evidence) -> Iterator[Question]:
    def density(card: SpeciesCard) -> Decimal:
        return genes(card) / megabases(card)

    # One gene of a virus may fill its whole genome, so few genes do not mean loose packing.
    cards = data.listed.cellular().annotated()
    ranked = list({data.rounded(density(card)): card for card in sorted(cards, key=density)}.values())
    if len(ranked) < 2:
        return
    # The rows run at even steps from the sparsest to the densest.
    chosen = [ranked[step * (len(ranked) - 1) // (_DENSITY_ROWS - 1)] for step in range(_DENSITY_ROWS)]
    shown = Cards(card for card in cards if card in chosen)
    given = data.table(shown, GENOME_SIZE, CODING_GENES)
    rows = [(*row, data.rounded(density(card))) for row, card in zip(given.rows, shown, strict=True)]
    densest, least = shown.choice(ranked[-1]), data.estimate(density(ranked[0]))
    asked = data.ask("density", table=given, densest=densest, sparsest=ranked[0].name, least=least)
    yield asked.with_table(given._replace(header=(*given.header, data.words("genes_per_mb")), rows=rows))


def coding_share(data: Evidence) -> Iterator[Question]:
    def coding(card: SpeciesCard) -> Decimal:
        return genes(card) * BASES_A_GENE / 10**6

    def share(card: SpeciesCard) -> Decimal:
        return coding(card) / megabases(card) * 100

    # Their genes are about that long, and all of them have the introns and transposons that the key names.
    cards = data.listed.among(*VERTEBRATES, "plant").annotated()
    if card := Cards(card for card in cards if share(card) < _MOSTLY_NOT_CODING).example():
        length, percent = data.rounded(coding(card)), data.estimate(share(card), "%", figures=2)
        yield data.ask("coding", about=card, bases=BASES_A_GENE, coding=length, percent=percent)


def gene_paradox(data: Evidence) -> list[Question]:
    return [*claim(data, "paradox", CODING_GENES), *claim(data, "paradox", CODING_GENES, "viruses")][:1]


def claim(data: Evidence, key: str, item: Item, variant: str = "") -> Iterator[Question]:
    """Ask about a species with clearly more of an item than another, in a clearly smaller genome."""

    def contrast(pair: tuple[SpeciesCard, SpeciesCard]) -> Decimal:
        a, b = pair
        return min(number(item, a) / number(item, b), megabases(b) / megabases(a))

    # Viruses are compared only with each other, as their genes differ and they have no chromosomes.
    cards = data.listed.among("virus") if variant == "viruses" else data.listed.cellular()
    known = [card for card in cards.knowing(GENOME_SIZE, item) if number(item, card) > 0]
    pairs = list(permutations(known, 2))
    if not pairs or contrast(best := max(pairs, key=contrast)) < _CLEAR_CONTRAST:
        return
    values: dict[str, Any] = {"item": item}
    for letter, card in zip("ab", best, strict=True):
        values[letter] = card.name
        values[f"{letter}_count"] = data.printed(item, card)
        values[f"{letter}_size"] = data.printed(GENOME_SIZE, card)
    shown = [best]
    if key != "paradox":
        # The wrong choices are pairs that agree with the claim. Those that share a species come first.
        larger = ((a, b) for a, b in pairs if megabases(a) > megabases(b))
        agreeing = [(a, b) for a, b in larger if number(item, a) > number(item, b)]
        shown += sorted(agreeing, key=lambda pair: not any(card in best for card in pair))[:3]
        values[key] = Choice(Cards(best).names(), [Cards(pair).names() for pair in shown[1:]])
    yield data.ask(key, variant, table=data.table(chain(*shown), item, GENOME_SIZE), **values)


def chromosome_pairs(data: Evidence) -> Iterator[Question]:
    """Ask about an unnamed species, since a card does not say whether it counts an X and a Y."""
    if counts := [each for each in data.listed.among(*ANIMALS_AND_PLANTS).figures(CHROMOSOMES) if each > 1]:
        count = counts[-1]
        pairs = data.number_choice(count, 2 * count, 4 * count, count // 2)
        yield data.ask("pairs", count=2 * count, value=count, pairs=pairs)


def generations(data: Evidence) -> Iterator[Question]:
    rows: list[tuple[str, ...]] = []
    for level in GENERATION.levels:
        members = Cards(card for card in data.listed if GENERATION.level(card) == level)
        if years := members.figures(FIRST_PUBLICATION):
            rows.append((data.words(f"method_{level}"), str(len(members)), str(min(years)), str(max(years))))
    if len(rows) > 1:
        header = tuple(map(data.words, ("method", "species_count", "earliest_year", "latest_year")))
        asked = data.ask("generations").with_longer_answer(data.words("key_rows"))
        yield asked.with_table(Table(header, rows, given=1))


def c_value(data: Evidence) -> Iterator[Question]:
    pairs = [
        (a, b)
        for a, b in permutations(data.listed.among(*ANIMALS_AND_PLANTS).annotated(), 2)
        if megabases(a) / megabases(b) >= _PARADOX_SIZES
        and Cards((a, b)).span(CODING_GENES) <= _PARADOX_GENES
    ]
    if pairs:
        a, b = max(pairs, key=lambda pair: Cards(pair).span(GENOME_SIZE))
        general, table = data.ask("c_value"), data.table((a, b), GENOME_SIZE, CODING_GENES)
        sizes, counts = data.estimate(megabases(a) / megabases(b)), data.rounded(genes(a) / genes(b))
        asked = data.ask("c_value_pair", table=table, a=a.name, b=b.name, sizes=sizes, genes=counts)
        yield asked.with_longer_answer(general.answer)._replace(parts=[*asked.parts, *general.parts])
    elif data.listed.knowing(GENOME_SIZE):
        yield data.ask("c_value")


def compact_genomes(data: Evidence) -> Iterator[Question]:
    def bases_a_gene(card: SpeciesCard) -> Decimal:
        return megabases(card) * 10**6 / genes(card)

    least, most = _USUAL_BASES_A_GENE
    prokaryotes = data.listed.among(*PROKARYOTES).annotated()
    usual = Cards(card for card in prokaryotes if least <= bases_a_gene(card) <= most)
    if usual and usual.span(GENOME_SIZE) >= _PROKARYOTE_SIZES:
        a, b = min(usual, key=megabases), max(usual, key=megabases)
        first, second = data.estimate(bases_a_gene(a)), data.rounded(bases_a_gene(b))
        table = data.table([a], GENOME_SIZE, CODING_GENES)
        yield data.ask("compact", table=table, a=a.name, b=b.name, first=first, second=second)


def microbes(data: Evidence) -> Iterator[Question]:
    """Ask about prokaryotes and viruses, if most of the deck's species are not animals or plants."""
    if 2 * len(data.cards.among(*ANIMALS_AND_PLANTS)) >= len(data.cards):
        return
    if prokaryotes := data.listed.among(*PROKARYOTES):
        yield data.ask("nucleus", about=prokaryotes[0])
    if viruses := data.listed.among("virus"):
        yield data.ask("antibiotics", about=viruses[0])
    if data.level != "lower" and (card := prokaryotes.example()):
        minutes = data.estimate(megabases(card) * 10**6 / _BASES_COPIED_A_SECOND / 60)
        yield data.ask("copying", about=card, bases=_BASES_COPIED_A_SECOND, value=minutes)


def assemblies(data: Evidence) -> Iterator[Question]:
    if card := data.listed.among(*ANIMALS_AND_PLANTS).example():
        mass = data.estimate(megabases(card) / MEGABASES_A_PICOGRAM, "pg")
        yield data.ask("cytometry", about=card, step=MEGABASES_A_PICOGRAM, value=mass)
    for variant, clades in (("prokaryote", PROKARYOTES), ("virus", ("virus",))):
        if card := data.listed.among(*clades).example():
            yield data.ask("isolate", variant, about=card)
            break
    if card := data.listed.example():
        reads = data.estimate(megabases(card) * 10**6 * COVERAGE / READ_LENGTH)
        yield data.ask("coverage", about=card, times=COVERAGE, bases=READ_LENGTH, count=reads)


def annotation(data: Evidence) -> Iterator[Question]:
    if cards := data.listed.cellular().knowing(CODING_GENES):
        yield data.ask("annotation", about=cards.example() or cards[0])
    if viruses := data.listed.among("virus").knowing(CODING_GENES):
        yield data.ask("viral_genes", about=min(viruses, key=genes))
