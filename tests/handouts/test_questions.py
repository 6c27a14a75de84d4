"""Answers worked out apart from the code."""

import re
from dataclasses import replace

import pytest

from deckbuilder.deck.cards import Check, Source
from deckbuilder.deck.items import CHROMOSOMES, GENOME_SIZE, lettered
from deckbuilder.handouts.worksheet.blocks import Figure, Table
from deckbuilder.handouts.worksheet.evidence import Evidence
from deckbuilder.handouts.worksheet.levels import worksheet
from deckbuilder.handouts.worksheet.tree import species_tree
from tests.handouts import reading
from tests.handouts.reading import pen, texts_on
from tests.support import deck_of, species

MB = 1_000_000
MAMMAL = ("Eukaryota", "Metazoa", "Vertebrata", "Mammalia")


def named(name, **figures):
    return species(name.lower(), common_name=name, **figures)


def asked(cards, level="upper", **settings):
    return reading.asked(deck_of(*cards), level, **settings)


def blocks(deck, kind):
    sheet = worksheet(Evidence(deck, pen(), "upper"), "a4")
    return [block for block in sheet.blocks if isinstance(block, kind)]


CARDS = [
    named("Big", size=3000 * MB, genes=20_000, chromosomes=5, date="2001-02", lineage=MAMMAL),
    named("Middle", size=400 * MB, genes=30_000, chromosomes=12, date="2004"),
    named(
        "Small",
        size=4_641_652,
        genes=4_288,
        chromosomes=1,
        generation=2,
        date="2010-01",
        lineage=("Bacteria",),
    ),
]


def test_answers_follow_from_the_printed_figures():
    questions = asked(CARDS)
    # From the stored 4,641,652 bases it would be 646.
    assert "3,000 Mb ÷ 4.64 Mb ≈ 647 times" in questions["range"].answer
    assert "1,020 mm, or 1.02 m" in questions["length"].answer
    assert [row[-1] for row in questions["density"].task.rows] == ["6.67", "75", "924"]
    assert "packed: Small. Least: Big." in questions["density"].answer
    assert "≈ 30 Mb" in questions["coding"].answer and "≈ 1%" in questions["coding"].answer
    assert "Middle (chromosomes: 12; 400 Mb) and Big (chromosomes: 5;" in questions["chromosomes"].answer
    assert "Middle (genes: 30,000; 400 Mb) and Big (genes: 20,000;" in questions["paradox"].answer
    assert [row[1:] for row in questions["generations"].task.rows] == [
        ("2", "2001", "2004"),
        ("1", "2010", "2010"),
    ]


def test_numbers_are_written_in_the_languages_way():
    assert "3.000 Mb ÷ 4,64 Mb" in asked(CARDS, language="de")["range"].answer


def test_sizes_that_print_alike_tie():
    twin = named("Twin", size=3000 * MB + 5)
    assert "Largest: Big / Twin," in asked([*CARDS, twin])["range"].answer
    assert "range" not in asked([CARDS[0], twin])


def test_an_unknown_size_is_not_the_smallest():
    questions = asked([*CARDS, named("Mystery", size=None)]).values()
    assert not any("Mystery" in question.answer for question in questions)


def test_no_counterexample_is_asked_for_where_there_is_none():
    orderly = [named(f"N{n}", size=10**n * MB, genes=1000 * 2**n, chromosomes=n + 1) for n in range(5)]
    questions = asked(orderly)
    assert not {"chromosomes", "paradox", "generations"} & questions.keys()
    assert "more genes" in questions["trend"].answer
    assert "factor of 10,000, and the number of genes by a factor of 16" in questions["trend"].answer


def test_the_trend_is_the_decks_own():
    def trend(counts):
        return asked([named(f"N{n}", size=10**n * MB, genes=count) for n, count in enumerate(counts)])[
            "trend"
        ]

    assert "fewer genes" in trend([900, 800, 700, 600, 500]).answer
    assert "no clear trend" in trend([500, 900, 500, 900, 500]).answer


def test_a_large_deck_is_sampled_with_its_record_holders(everything):
    deck = replace(everything, cards=tuple(card for card in everything.species[::5] if not card.checks))
    sample = blocks(deck, Table)[0].cards
    assert len(sample) == 24
    for field in ("genome_size_bp", "coding_genes"):
        values, sampled = (
            [getattr(card, field) for card in cards if card.knows(field)] for cards in (deck.species, sample)
        )
        assert (min(values), max(values)) == (min(sampled), max(sampled))


def tree_answers(cards):
    questions = asked(cards)
    return {
        key: f"{questions[key].text} {questions[key].answer}"
        for key in questions.keys() & {"closest", "relative", "nearer"}
    }


def test_the_starter_tree_teaches_what_is_true(starter):
    answers = tree_answers(starter.species)
    assert answers["closest"].startswith("Human:") and "Chimpanzee. The dot" in answers["closest"]
    assert answers["nearer"].startswith("Baker") and "Human. Followed back" in answers["nearer"]


def test_nobody_is_asked_to_compare_an_unknown_size(starter):
    cards = [replace(c, genome_size_bp=None) if c.name == "Chimpanzee" else c for c in starter.species]
    answers = tree_answers(cards)
    assert "closest" not in answers and "Chimpanzee. The dot" in answers["relative"]


def test_no_closest_relative_is_read_from_an_unresolved_fork(everything):
    wanted = {"homo-sapiens", "pan-troglodytes", "gorilla-gorilla", "mus-musculus"}
    answers = tree_answers([card for card in everything.species if card.id in wanted])
    assert answers.keys() == {"nearer"} and "mouse. Followed" not in answers["nearer"]


def test_every_fork_holds_exactly_the_species_of_its_group(everything):
    root, unplaced = species_tree(everything.species)
    viruses = [card for card in everything.species if card.lineage[0] == "Viruses"]
    assert viruses and not unplaced and not set(map(id, viruses)) & set(map(id, root.cards))
    assert len(root.cards) + len(viruses) == len(everything.species)
    for fork in root.walk():
        for name in fork.names:
            assert {c.id for c in fork.cards} == {c.id for c in everything.species if name in c.lineage}


def test_a_card_with_ranks_alone_joins_its_group_and_is_not_asked_about(starter):
    ranks = {"kingdom": "Metazoa", "class": "Mammalia", "order": "Primates"}
    cards = [named("Lemur", classification=ranks), *starter.species, named("Mystery")]
    root, unplaced = species_tree(cards)
    (primates,) = (fork for fork in root.walk() if "Primates" in fork.names)
    assert {card.name for card in primates.cards} == {"Lemur", "Human", "Chimpanzee"}
    assert [card.name for card in unplaced] == ["Mystery"]
    assert "Lemur" not in str(tree_answers(cards))


def test_a_holding_pen_is_not_a_branch():
    loose = [named(name, lineage=("Eukaryota", "Eukaryota incertae sedis", name)) for name in "AB"]
    root = species_tree([*loose, named("C", lineage=("Eukaryota", "C"))])[0]
    assert len(root.children) == 3


def test_a_species_with_only_a_group_is_on_the_tree_and_is_not_asked_about(starter):
    typed = named("Mammoth", lineage=MAMMAL, sources={"classification": Source("teacher", "list.csv")})
    root, _ = species_tree([typed, *starter.species])
    (mammals,) = (fork for fork in root.walk() if "Mammalia" in fork.names)
    assert typed in [child.card for child in mammals.children]
    assert "Mammoth" not in str(tree_answers([typed, *starter.species]))


@pytest.mark.parametrize("step", [13, 23, 37])
def test_answers_name_only_groups_that_the_tree_labels(everything, step):
    deck = replace(everything, cards=everything.cards[::step])
    labels = {text.text for figure in blocks(deck, Figure) for text in texts_on(figure.drawing)}
    answers = tree_answers(deck.species)
    assert answers and set(re.findall(r"in the group ([^.)]+)", str(answers))) <= labels


def test_a_flagged_figure_is_in_no_question_and_not_in_the_table():
    doubtful = named("Vole", size=2_700_000, checks=(Check("Is it in Gb?", "genome_size"),), lineage=MAMMAL)
    assert "Smallest: Small" in asked([*CARDS, doubtful])["range"].answer
    for level in ("lower", "upper", "university"):
        assert "2.70" not in str([question[:3] for question in asked([*CARDS, doubtful], level).values()])
    (table,) = blocks(deck_of(*CARDS, doubtful), Table)
    assert table.rows[-1][3:5] == ("–", "10,000")


def test_the_trend_tells_of_animals_and_plants_only_where_the_plot_has_some(starter, kinds):
    assert "animals and plants in general" in reading.asked(starter)["trend"].answer
    assert "animals" not in reading.asked(kinds["bacteria"])["trend"].answer


def test_a_protists_coding_share_is_not_guessed():
    assert "coding" not in asked([named("Parasite", size=23 * MB, genes=5_300, lineage=("Eukaryota",))])


def test_each_kind_of_deck_gets_the_questions_that_are_true_of_it(kinds):
    mammals, bacteria, viruses = (
        reading.asked(deck) | reading.asked(deck, "university") for deck in kinds.values()
    )
    assert {"coding", "cytometry", "annotation"} <= mammals.keys() and not {"log", "compact"} & mammals.keys()
    assert "two sets" in mammals["length"].answer and "two sets" not in bacteria["length"].answer
    assert "plasmids" in bacteria["isolate"].answer and "compact" in bacteria
    assert not {"coding", "cytometry", "c_value_pair"} & bacteria.keys()
    assert not {"length", "density", "coding", "chromosomes", "annotation", "slope"} & viruses.keys()
    assert "viral_genes" in viruses and "DNA" not in viruses["paradox"].answer


def test_university_answers_follow_from_the_printed_figures():
    fish = named("Fish", size=400 * MB, genes=22_000, lineage=MAMMAL[:3])
    tiny = named("Tiny", size=580_000, genes=500, lineage=("Bacteria",))
    questions = asked([*CARDS, fish, tiny], "university")
    assert "sizes: 7.5. Ratio of genes: 0.909." in questions["c_value_pair"].answer
    assert "Tiny: 1,160. Small: 1,082." in questions["compact"].answer
    assert "≈ 3.07 pg" in questions["cytometry"].answer
    assert "≈ 600,000,000 reads" in questions["coverage"].answer


def test_the_game_questions_follow_the_rules():
    questions = asked(CARDS, "lower")
    assert questions["duel"].answer.startswith("Big: Feb 2001 beats 2004.")
    assert questions["overrule"].answer == "Yes, because GEN 2 is higher than GEN 1."


def test_a_deck_of_other_items_is_asked_only_about_those(dinosaurs):
    for level in ("lower", "upper", "university"):
        words = " ".join(f"{each.text} {each.answer}" for each in reading.asked(dinosaurs, level).values())
        assert not re.search(r"\b(genes?|genomes?|DNA|GEN|unknown)\b", words)
    questions = reading.asked(dinosaurs)
    assert "Longneck, 26 m. Lowest: Runner, 2 m. Difference: 24 m" in questions["difference"].answer
    assert "19,000 kg ÷ 15 kg ≈ 1,267 times" in questions["ratio"].answer
    assert (
        questions["median"].answer.startswith("3,800 kg.")
        and "so does the other" in questions["pattern"].answer
    )


def test_a_figure_that_the_cards_do_not_print_is_not_asked_about():
    questions = reading.asked(deck_of(*CARDS, items=lettered([GENOME_SIZE, CHROMOSOMES])))
    assert (
        "chromosomes" in questions and not {"density", "coding", "paradox", "generations"} & questions.keys()
    )


def trend_of(*pairs):
    cards = [named(f"N{n}", size=mb * MB, genes=genes, lineage=MAMMAL) for n, (mb, genes) in enumerate(pairs)]
    return asked(cards)["trend"].answer


def test_the_key_says_which_varies_more():
    even = trend_of((1, 900), (2, 1900), (4, 3900), (6, 5500), (9, 8000))
    assert "about equally" in even and "Leaving out" not in even
    assert "“Genome size” varies more" in trend_of((1, 900), (2, 950), (4, 990), (6, 1100), (9, 1200))
    assert "“Coding genes” varies more" in trend_of((1, 9), (2, 95), (4, 990), (6, 1100), (9, 1200))


def test_the_key_admits_a_trend_that_one_species_makes():
    level = [(mb, 30_000 + 1000 * (mb % 7)) for mb in (200, 300, 450, 600, 900, 1500, 2200, 3000)]
    answer = trend_of(*level, (14_000, 100_000))
    assert "Leaving out one species" in answer


@pytest.mark.parametrize("slope", [0.08, 0.25, 0.6])
def test_genes_that_rise_with_size_are_never_said_to_level_off(slope):
    rising = [(mb, round(12_000 * (mb / 200) ** slope)) for mb in (200, 300, 450, 600, 900, 1500, 2200, 3000)]
    assert "few more genes" not in trend_of(*rising)
    assert "few more genes" in trend_of(*((mb, 30_000 + 1000 * (mb % 7)) for mb, _ in rising))


def test_the_bars_to_draw_plainly_differ():
    alike = [named(f"N{n}", size=(1800 + 400 * n) * MB, genes=20_000 + 200 * n) for n in range(5)]
    assert asked(alike, "lower")["bars"].text.startswith("Genome size:")


def test_a_table_alone_does_not_earn_a_questions_marks():
    questions = asked(CARDS)
    assert questions["density"].marks == 3 + 2
    assert "one mark for each correct row" in questions["generations"].answer


def test_a_key_writes_numbers_as_a_pupil_would():
    cards = [named("Long", size=3099 * MB), named("Short", size=580_000, genes=500)]
    assert "1,054 mm" in asked(cards)["length"].answer
    sized = [replace(card, coding_genes=None, chromosomes=None) for card in (CARDS[2], cards[1])]
    assert "Difference: 4.06 Mb" in asked(sized, "lower")["difference"].answer


def test_the_difference_is_of_an_item_that_varies():
    cards = [named(f"N{genes}", size=1000 * MB, genes=genes) for genes in (18_000, 21_500)]
    assert "Difference: 3,500." in asked(cards, "lower")["difference"].answer


def test_children_subtract_whole_numbers_where_the_deck_has_them():
    assert "Difference: 25,712." in asked(CARDS, "lower")["difference"].answer
