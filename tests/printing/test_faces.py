from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from deckbuilder.core.messages import translated
from deckbuilder.deck.cards import Picture, Publication, TextCard
from deckbuilder.deck.items import STANDARD_ITEMS
from deckbuilder.deck.provenance import citation
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.chromosomes import scale_bar_length
from deckbuilder.printing.card.classification import shown_ranks
from deckbuilder.printing.card.extra_faces import credits_faces
from deckbuilder.printing.card.fitting import Style, fit, text_height, tidied
from deckbuilder.printing.faces import all_fronts, card_face
from deckbuilder.printing.pdf.fonts import bundled_font
from deckbuilder.printing.shapes import Bitmap, Clipped, Lines, Rect, Text, Vector
from tests.printing.reading import (
    LANGUAGES,
    TEMPLATES,
    assert_legible,
    bundled_deck,
    catalogued,
    design,
    face_of,
    ink_box,
    is_within,
    of_kind,
    one_page,
    overlap,
    words,
)
from tests.support import deck_of, species

EVERY_DESIGN = [
    *({"template": t, "language": code} for t in TEMPLATES for code in LANGUAGES),
    *(
        {"template": t, "card_size": size, "language": "de"}
        for t in TEMPLATES
        for size in ("bridge", "tarot")
    ),
]


@pytest.mark.parametrize("settings", EVERY_DESIGN, ids=lambda settings: "-".join(settings.values()))
def test_every_catalogue_card_fits_legibly_inside_the_safe_area(settings):
    chosen, deck = design(**settings), bundled_deck("all")
    # Each template meets every card, in one language or another.
    share = deck.cards[EVERY_DESIGN.index(settings) % len(LANGUAGES) :: len(LANGUAGES)]
    deck = replace(deck, cards=(*share, TextCard("cut", "event", "Funding cut", "Miss a turn.")))
    for face in [*all_fronts(deck, chosen), back_face(deck.title, chosen, 12)]:
        assert_legible(face, chosen)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("size", ["105x148", "300x420"])
def test_a_card_for_the_wall_has_room_for_all_its_text(template, size):
    chosen = design(template=template, card_size=size)
    for face in all_fronts(deck_of(*bundled_deck("all").cards[:3]), chosen):
        assert_legible(face, chosen)


@pytest.mark.parametrize("template", TEMPLATES)
def test_values_and_facts_are_the_decks_own_at_a_legible_size(template):
    deck = deck_of(*bundled_deck("all").cards[::4])
    for card, face in zip(deck.cards, all_fronts(deck, design(template=template)), strict=False):
        texts = of_kind(face, Text)
        for item in STANDARD_ITEMS:
            (value,) = [
                t for t in face.shapes if isinstance(t, Text) and overlap(ink_box(t), face.regions[item.key])
            ]
            assert (value.text, value.size >= 10) == (item.printed(card), True)
        assert (card.fact or "") in " ".join(text.text for text in texts if text.size >= 7)


def test_unknown_figures_print_as_unknown():
    texts = [
        text.text for text in of_kind(face_of(species("a", None, None, genes=None, chromosomes=None)), Text)
    ]
    assert texts.count("unknown") == 3
    assert "?" in texts
    assert "0" not in texts


def test_an_everyday_name_with_no_scientific_one_is_upright():
    face = face_of(species("a", scientific_name="Great auk", common_name="Great auk", tax_id=None))
    assert [text.font.name for text in of_kind(face, Text) if "auk" in text.text] == ["FiraSans-Bold"]


def test_the_scientific_name_is_italic_but_a_strain_is_not():
    face = face_of(species("a", scientific_name="Escherichia coli K-12", common_name="gut bacterium"))
    fonts = {text.text.strip(): text.font.name for text in of_kind(face, Text)}
    assert fonts["Escherichia coli"] == "FiraSans-Italic"
    assert fonts["K-12"] == "FiraSans-Regular"
    assert fonts["Gut bacterium"] == "FiraSans-Bold"


@pytest.mark.parametrize(
    ("name", "italic"),
    [
        ("Brassica oleracea var. capitata", "Brassica oleracea capitata"),
        ("Fragaria x ananassa", "Fragaria ananassa"),
        ("Synechocystis sp. PCC 6803", "Synechocystis"),
        ("Hepatitis B virus", ""),
        ("Escherichia phage lambda", "Escherichia"),
        ("Wolbachia endosymbiont of Aedes aegypti", "Wolbachia Aedes aegypti"),
        ("Salmonella enterica subsp. enterica serovar Typhimurium str. LT2", "Salmonella enterica enterica"),
    ],
)
@pytest.mark.parametrize("common_name", [None, "thing"])
def test_only_the_latin_words_of_a_name_are_italic_on_any_line(name, italic, common_name):
    face = face_of(species("a", scientific_name=name, common_name=common_name))
    header = [text for text in of_kind(face, Text) if text.y < 13.6 and text.x < 48]
    assert " ".join(text.text for text in header).endswith(name)
    assert " ".join(text.text for text in header if "Italic" in text.font.name) == italic


@pytest.mark.parametrize("template", ["default", "low-ink"])
def test_a_title_with_descenders_clears_a_scientific_name_of_two_lines(template):
    card = species(
        "a", scientific_name="Lactococcus lactis subsp. lactis bv. diacetylactis", common_name="yoghurt bug"
    )
    chosen = design(template=template)
    assert_legible(card_face(deck_of(card), 0, chosen), chosen)


def test_a_blank_common_name_leaves_the_card_its_scientific_name():
    assert face_of(species("a", scientific_name="Zea mays", common_name=" ")).name == "Zea mays"


@pytest.mark.parametrize("confirmed", [True, False])
def test_an_unconfirmed_paper_is_marked_and_the_mark_explained(confirmed):
    paper = Publication("2004-12", journal="Nature", first_author="Hillier LW", confirmed=confirmed)
    card = species("a", first_publication=paper)
    assert "Hillier et al., Nature 2004" in words(face_of(card))
    assert citation(paper) == "Hillier et al. Nature, Dec 2004"
    assert ("*" in words(face_of(card))) != confirmed
    assert ("* This first paper" in words(credits_faces(deck_of(card), design())[0])) != confirmed


@pytest.mark.parametrize(
    ("id", "code", "expected"),
    [
        ("zea-mays", "en", "kingdom Plants, group Flowering plants, family Grasses"),
        ("gallus-gallus", "es", "kingdom Animales, class Aves, order Gallináceas"),
        ("chelonia-mydas", "de", "kingdom Tiere, group Reptilien, order Schildkröten"),
        ("apis-mellifera", "fr", "kingdom Animaux, class Insectes, group Abeilles"),
        ("homarus-americanus", "de", "kingdom Tiere, group Krebstiere, order Zehnfußkrebse"),
        ("escherichia-coli", "en", "domain Bacteria, phylum Proteobacteria, family Enterobacteria"),
        ("giardia-intestinalis", "en", "domain Eukaryotes, group Flagellates, family Hexamitidae"),
        ("allium-cepa", "en", "kingdom Plants, group Flowering plants, subgroup Monocots"),
        ("measles-morbillivirus", "es", "group Virus, subgroup Virus de ARN, family Paramyxoviridae"),
        ("orcinus-orca", "ca", "kingdom Animals, class Mamífers, family Dofins"),
    ],
)
def test_the_classification_is_in_words_that_a_pupil_knows(id, code, expected):
    assert ", ".join(map(" ".join, shown_ranks(catalogued(id), design(language=code).language))) == expected


@pytest.mark.parametrize(
    ("classification", "ranks"),
    [
        ({"domain": "Eukaryota", "kingdom": "Metazoa", "phylum": "P", "order": "O"}, "kingdom phylum order"),
        ({"domain": "Eukaryota", "class": "C", "order": "O", "family": "F"}, "domain class family"),
        ({"domain": "Bacteria", "kingdom": "K", "phylum": "P", "class": "C"}, "domain phylum"),
        ({"domain": "Viruses", "family": "F"}, "group family"),
        ({"class": " "}, ""),
    ],
)
def test_latin_stands_in_where_there_is_no_familiar_word(classification, ranks):
    shown = shown_ranks(species("a", classification=classification), design().language)
    assert [rank for rank, _ in shown] == ranks.split()


@pytest.mark.parametrize(
    ("id", "word"),
    [
        ("gallus-gallus", "BIRD"),
        ("chelonia-mydas", "REPTILE"),
        ("danio-rerio", "FISH"),
        ("zea-mays", "PLANT"),
    ],
)
def test_the_clade_is_told_in_a_word(id, word):
    assert word in words(face_of(catalogued(id))).split()


@pytest.mark.parametrize("megabases", [(240, 120, 60, 30, 2), (240, 80), (240,)])
def test_chromosomes_and_their_scale_bar_are_drawn_to_one_scale(megabases):
    lengths = tuple(length * 10**6 for length in reversed(megabases))
    face = face_of(species("a", chromosomes=len(lengths), chromosome_lengths_bp=lengths))
    *bars, bracket = [shape for shape in face.shapes if isinstance(shape, Lines)]
    axis = 1 if len(lengths) > 3 else 0
    drawn = [abs(end[axis] - start[axis]) + lines.width for lines in bars for start, end in lines.paths]
    per_megabase = abs(bracket.paths[0][-1][axis] - bracket.paths[0][0][axis]) / 200
    assert "200 Mb" in words(face)
    assert [length / per_megabase for length in drawn] == pytest.approx(megabases)


def test_scale_bars_are_round():
    assert [scale_bar_length(n) for n in (1, 5386, 199_999, 200_000, 999)] == [1, 5000, 100_000, 200_000, 500]


@pytest.mark.parametrize(
    ("count", "lengths", "caption"),
    [(1, (), "not known"), (5, (9, 8, 7, 6), "not known"), (720, (), "× 720")],
)
def test_chromosomes_without_matching_lengths_claim_no_scale(count, lengths, caption):
    face = face_of(species("a", chromosomes=count, chromosome_lengths_bp=lengths))
    assert caption in words(face)
    assert words(face).count("Mb") == 1


@pytest.mark.parametrize("missing", [1, 2])
@pytest.mark.parametrize(("group", "to_scale"), [("Mammalia", True), ("Aves", True), ("Insecta", False)])
def test_an_unsequenced_sex_chromosome_does_not_cost_the_others_their_scale(group, to_scale, missing):
    lengths = tuple(range(60_000_000, 0, -10_000_000))
    card = species(
        "a", classification={"class": group}, chromosomes=6 + missing, chromosome_lengths_bp=lengths
    )
    assert ("50 Mb" in words(face_of(card))) == to_scale


@pytest.mark.parametrize("measured", [3, 12])
def test_an_unsequenced_chromosome_is_a_figure_and_not_a_shape(measured):
    lengths = tuple(range(60_000_000, 0, -60_000_000 // measured))
    card = species("a", classification={"class": "Mammalia"}, chromosome_lengths_bp=lengths)
    face = face_of(replace(card, chromosomes=measured + 1))
    *bars, _ = [shape for shape in face.shapes if isinstance(shape, Lines)]
    assert sum(len(lines.paths) for lines in bars) == measured
    assert "+1" in words(face).split() and "50 Mb" in words(face)


def test_the_sign_of_a_chromosome_is_not_the_letter_x():
    face = face_of(species("a", chromosomes=19, lineage=("Eukaryota", "Metazoa")))
    (signs,) = [lines for lines in of_kind(face, Lines) if len(lines.paths) == 2 * 19]
    assert all(len({x for x, _ in path}) == 1 for path in signs.paths)


def test_equal_rings_do_not_claim_equal_lengths():
    card = species("a", lineage=("Bacteria", "Brucella"), chromosomes=2)
    assert "lengths not known" in words(face_of(card))
    assert "not known" not in words(face_of(replace(card, chromosome_lengths_bp=(2_100_000, 1_200_000))))


def test_the_humans_count_is_explained_unless_it_was_changed():
    assert "22 + X + Y" in words(face_of(catalogued("homo-sapiens")))
    assert "X + Y" not in words(face_of(replace(catalogued("homo-sapiens"), chromosomes=23)))


@pytest.mark.parametrize(
    ("name", "lineage", "rings"),
    [
        ("Bacillus subtilis", "Bacteria Bacillota", 1),
        ("Vibrio cholerae", "Bacteria Vibrio", 2),
        ("Haloferax volcanii", "Archaea", 1),
        ("Hepatitis B virus", "Viruses Hepadnaviridae", 1),
        ("Borreliella burgdorferi", "Bacteria Borreliaceae", 0),
        ("Streptomyces coelicolor", "Bacteria", 0),
        ("Agrobacterium fabrum", "Bacteria Agrobacterium", 0),
        ("Escherichia phage T4", "Viruses Caudoviricetes", 0),
        ("Myrmecia croslandi", "Eukaryota Metazoa", 0),
    ],
)
def test_only_a_circular_chromosome_is_a_ring(name, lineage, rings):
    lengths = (3_000_000, 1_000_000)[: max(1, rings)]
    card = species("a", scientific_name=name, lineage=tuple(lineage.split()), chromosomes=len(lengths))
    face = face_of(replace(card, chromosome_lengths_bp=lengths))
    drawn = [
        shape.box.width + shape.line_width for shape in face.shapes if isinstance(shape, Rect) and shape.line
    ]
    assert ("circular" in words(face).lower(), len(drawn)) == (bool(rings), rings)
    assert rings < 2 or drawn[0] / drawn[1] == pytest.approx(3)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("set_number", [None, 12])
def test_a_number_in_the_thousands_fits(template, set_number):
    chosen, deck = design(template=template), deck_of(*[catalogued("canis-lupus-familiaris")] * 10_000)
    face = card_face(deck, 9_999, chosen, set_number)
    assert ("#12 · 10000" if set_number else "10000/10000") in words(face)
    assert_legible(face, chosen)


def photographed(card, size, folder, **settings):
    """The card's face with a photograph of this size, the box that shows it, and the photograph's own."""
    Image.new("RGB", size, "teal").save(folder / "p.jpg")
    face = face_of(replace(card, picture=Picture("p.jpg")), folder, **settings)
    (clip,) = [shape for shape in face.shapes if isinstance(shape, Clipped)]
    (photograph,) = of_kind(face, Bitmap)
    return face, clip.outline.box, photograph.box


@pytest.mark.parametrize("template", TEMPLATES)
def test_photographs_of_every_shape_fill_one_box_undistorted(tmp_path, template):
    boxes = set()
    for size in [(900, 600), (600, 600), (600, 800), (540, 960), (1200, 600)]:
        for card in (catalogued("zea-mays"), species("a", fact="Unclassified.")):
            face, shown, whole = photographed(card, size, tmp_path, template=template)
            assert whole.width / whole.height == pytest.approx(size[0] / size[1])
            assert is_within(shown, whole.inset(-1e-6))
            assert face.problems == []
            boxes.add(shown)
    assert len(boxes) == 1


@pytest.mark.parametrize("template", TEMPLATES[:2])
def test_a_photograph_covers_no_rank(tmp_path, template):
    ranks = {"domain": "Bacteria", "class": "Thermotogae", "family": "Fervidobacteriaceae"}
    face, shown, _ = photographed(species("a", classification=ranks), (450, 600), tmp_path, template=template)
    printed = [text for text in of_kind(face, Text) if text.text in ranks.values()]
    assert len(printed) == 3
    assert not any(overlap(ink_box(rank), shown) for rank in printed)


def test_a_thumbnail_is_printed_with_a_warning(tmp_path):
    face, _, _ = photographed(species("a"), (120, 80), tmp_path)
    assert face.problems == ["its picture has only 120 x 80 pixels, and will look blurred. Use a larger one."]


@pytest.mark.parametrize("path", ["absent.jpg", "broken.png", "../outside.jpg"])
def test_a_picture_that_cannot_be_used_is_reported_and_the_pictogram_stands_in(tmp_path, path):
    (tmp_path / "broken.png").write_bytes(b"not a picture")
    face = face_of(species("a", picture=Picture(path)), tmp_path)
    assert len(of_kind(face, Vector)) == len(face.problems) == 1
    assert path in face.problems[0]


def test_picture_credits_flow_onto_as_many_cards_as_they_need():
    cards = [
        species(f"s{n}", picture=Picture("p.jpg", author=f"Author{n}", licence="CC BY 4.0"))
        for n in range(80)
    ]
    cards.append(species("long", picture=Picture("p.jpg", credit="Somebody " * 200 + "Last")))
    faces = credits_faces(deck_of(*cards), design())
    text = " ".join(map(words, faces))
    assert len({face.id for face in faces}) == len(faces) > 3
    assert all(f"Author{n}, CC BY 4.0" in text for n in range(80))
    assert (text.count("Somebody"), text.count("Last")) == (200, 1)
    assert all(ink_box(line).bottom < 85 for face in faces for line in of_kind(face, Text))


def test_overflow_and_missing_glyphs_are_reported():
    face = face_of(species("a", common_name="熊猫 ♀", fact="A long story. " * 30))
    assert len(face.problems) == 2
    assert "♀ (U+2640)" in face.problems[0]
    assert "the fact does not fit, even at 7 pt" in face.problems[1]
    assert "…" in words(face)
    assert ".…" not in words(face)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_long_fact_gets_more_room_and_is_never_cut_inside_a_word(template):
    sentence = "Extraordinarily longwinded descriptions continue "
    assert face_of(species("a", fact=sentence * 2 + "to the end."), template=template).problems == []
    text = words(face_of(species("a", fact=sentence * 9), template=template))
    assert text.partition("…")[0].split()[-1] in sentence.split()


def test_a_long_list_of_missing_glyphs_ends_with_a_count():
    (problem,) = face_of(species("a", fact="一二三四五六七")).problems
    assert "五 (U+4E94) and 2 more in the fact" in problem


def test_the_page_s_misprints_quote_the_text_at_fault():
    missing, long = face_of(species("a", common_name="Panda 熊", fact="A long story. " * 30)).problems
    assert translated(missing, "en").startswith("the font lacks 熊 (U+718A) in “Panda 熊”.")
    assert translated(long, "en").startswith("the text “A long story.")


def test_text_is_tidied_before_it_is_set():
    assert tidied(" Cafe\u0301\u200b\tau  lait\r\n\r\nnoir\x00 ") == "Café au lait\nnoir"


@given(st.text("abW -\n", min_size=1, max_size=120).map(tidied), st.floats(8, 60), st.floats(3, 30))
def test_fitted_text_stays_in_its_box_and_loses_nothing_unsaid(text, width, height):
    style = Style(bundled_font(), 12, 7)
    lines, size, complete = fit(text, style, width, height)
    assert 7 <= size <= 12
    assert max(style.width(line, size) for line in lines) <= width + 1e-3
    assert text_height(len(lines), size) <= height + 1e-3
    if complete:
        assert [c for c in "".join(lines) if c.isalpha()] == [c for c in text if c.isalpha()]
    else:
        assert lines[-1].endswith("…")


@given(
    st.lists(st.text(max_size=60), min_size=5, max_size=5),
    st.lists(st.integers(1, 10**15), max_size=70),
    st.sampled_from(TEMPLATES),
)
def test_any_card_draws(texts, lengths, template):
    name, common, fact, rank, author = texts
    card = species(
        "a",
        scientific_name="X" + name,
        common_name=common,
        fact=fact,
        classification={"class": rank},
        first_publication=Publication("2001", first_author=author, journal=rank),
        size=max(lengths, default=1),
        chromosomes=len(lengths) or 10**9,
        chromosome_lengths_bp=tuple(lengths),
    )
    assert one_page(63, 88, face_of(card, template=template).shapes).startswith(b"%PDF")


def test_a_genus_is_not_taken_for_the_larger_group_of_the_same_name():
    lineage = ("Eukaryota", "Viridiplantae", "Magnoliopsida", "Liliopsida", "Orchidaceae", "Pholidota")
    orchid = species("a", scientific_name="Pholidota chinensis", lineage=lineage)
    assert shown_ranks(orchid, design().language)[-1][1] == "Orchids"


@pytest.mark.parametrize("code", ["en", "es", "ca", "fr", "de"])
def test_a_word_that_several_taxa_share_has_a_rank_for_only_one_of_them(code):
    language, taxa = design(language=code).language, {}
    for name, word in language.phrases("taxa").items():
        if shown_ranks(species("a", classification={"family": name}), language) == (("family", word),):
            taxa.setdefault(word, []).append(name)
    # NCBI gives no rank to these, or has used two names for one group.
    unranked = {"Actinopterygii", "Sauropsida", "Reptilia", "Duplodnaviria", "Monodnaviria", "Varidnaviria"}
    assert [names for names in taxa.values() if len(set(names) - unranked) > 1] == []
