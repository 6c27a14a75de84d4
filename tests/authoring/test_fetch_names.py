import pytest

from deckbuilder.catalogue import load_catalogue
from tests.authoring.fetching import FOX, OWN_FIGURES, checked_columns, truth_of
from tests.standin import faults
from tests.standin.specimens import MB, MERGED_MINK_ID, TRUTH


def test_the_specimens_are_outside_the_catalogue():
    assert [name for name in TRUTH if load_catalogue().find(name)] == []


@pytest.mark.parametrize(
    "typed",
    [
        "Neogale argentea",
        "NEOGALE_ARGENTEA",
        "silver mink",
        "Mustela argentea",
        "Neogale argentea (Schreber, 1777)",
        "Visón (Neogale argentea)",
        str(MERGED_MINK_ID),
    ],
)
def test_any_name_gives_the_same_species(ncbi, project, typed):
    card = project.card(typed)
    assert (card.id, card.common_name) == ("neogale-argentea", "Silver mink")
    assert card.tax_id == ncbi.world.taxon("Neogale argentea").tax_id
    assert truth_of(card) == TRUTH["Neogale argentea"]


@pytest.mark.parametrize("typed", ["chicken", "9031", "Gallus gallus (Linnaeus, 1758)", "GCF_016699485.2"])
def test_the_catalogue_knows_its_names_offline(project, typed):
    card, known = project.card(typed), load_catalogue().by_tax_id(9031).card
    assert (card.id, card.fact, truth_of(card)) == (known.id, known.fact, truth_of(known))


def test_a_synonym_that_only_ncbi_knows_still_gets_the_curated_card(ncbi, project):
    ncbi.world.taxon("Gallus gallus").synonyms = ("Phasianus gallus",)
    assert project.card("Phasianus gallus").first_publication.pmid == "15592404"


def test_a_common_name_in_the_catalogue_does_not_outrank_the_scientific_name_beside_it(ncbi, project):
    assert project.card("dog (Vulpes favilla)").scientific_name == FOX


def test_an_accession_pins_its_assembly_and_a_strain_makes_a_card_of_its_species(ncbi, project):
    strain = ncbi.world.taxon("Haloferax fabulosum DS2")
    old = ncbi.world.add_assembly(strain, 3 * MB, 3000, 1, reference=False, status="previous")
    for typed in (old.accession, old.accession[:13]):
        card = project.card(typed)
        assert (card.id, card.accession, card.coding_genes) == ("haloferax-fabulosum", old.accession, 3000)


def test_another_assembly_of_a_catalogue_species_borrows_none_of_its_figures(ncbi, project):
    other = ncbi.world.add_assembly(ncbi.world.taxon("Escherichia coli"), 5_500_000, reference=False)
    card = project.card(other.accession)
    assert (card.genome_size_bp, card.coding_genes, card.chromosome_lengths_bp) == (5_500_000, None, ())
    assert card.first_publication.date.startswith("1997")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Centropogon australis", ["ambiguous", "Actinopteri", "Magnoliopsida", "tax id"]),
        ("Morus", ["ambiguous", "Aves", "Magnoliopsida"]),
        ("kiwi", ["ambiguous", "Apteryx", "Actinidia chinensis"]),
        ("Felidae", ["whole group", "deckbuilder search Felidae"]),
        ("Vulpes favila", ['Did you mean "Vulpes favilla"?']),
        ("Panthera umbrsoa", ['Did you mean "Panthera umbrosa"?']),
        ("Galus gallus L.", ['Did you mean "Gallus gallus"?']),
        ("Draco volans ignis", ["knows no species", "all four items"]),
        ("dune cat", ["no usable genome", "deckbuilder search Felis"]),
        ("424242", ["no tax id"]),
        ("GCF_000000001.1", ["no assembly"]),
        ("NC_999999.1", ["not an assembly"]),
        ('fox[Title] OR "a/b"', ["knows no species"]),
    ],
)
def test_a_name_that_is_not_one_species_is_explained(ncbi, project, typed, words):
    message = project.problem(typed)
    assert message.startswith("list.csv, row 3")
    assert [word for word in words if word not in message] == []


def test_a_name_that_ncbi_was_not_asked_about_may_be_right_and_the_like_one_is_named(project):
    message = project.problem("Galus gallus")
    assert "It may be right" in message and 'If it means "Gallus gallus"' in message


def test_a_tax_id_settles_a_homonym(ncbi, project):
    fish = ncbi.world.taxon("Centropogon australis")
    assert project.card(str(fish.tax_id)).classification["class"] == "Actinopteri"


def test_a_name_shared_with_its_own_genus_is_read_as_the_species_and_flagged(ncbi, project):
    card = project.card("mouse", use_catalogue=False)
    assert card.scientific_name == "Mus musculus"
    assert "species" in checked_columns(card)


def test_a_duplicate_under_another_name_names_both_rows(ncbi, project):
    report = project.fetch(FOX, "dog", "ember fox")
    assert [card.id for card in report.deck.cards] == ["vulpes-favilla", "canis-lupus-familiaris"]
    (problem,) = map(str, report.problems)
    assert "row 4" in problem and "duplicate" in problem and "row 2" in problem


def test_a_complete_row_can_be_a_duplicate_too(ncbi, project):
    report = project.fetch("ember fox", {"species": FOX, **OWN_FIGURES})
    assert len(report.deck.cards) == 1 and "duplicate" in str(report.problems[0])


def test_the_wolf_is_not_the_dog(ncbi, project):
    wolf, dog = project.fetch("gray wolf", "Canis lupus familiaris", use_catalogue=False).deck.cards
    assert (wolf.chromosomes, dog.chromosomes) == (40, 39)


def test_figures_borrowed_from_a_subspecies_are_flagged(ncbi, project):
    ncbi.world.assemblies.pop()
    card = project.card("gray wolf", use_catalogue=False)
    assert any("Canis lupus familiaris" in check.message for check in card.checks)


@pytest.mark.parametrize("top_rank", ["superkingdom", "domain"])
def test_old_and_new_ranks_and_missing_ones(ncbi, project, top_rank):
    ncbi.world.taxon("Archaea").rank = top_rank
    assert project.card("Haloferax fabulosum").classification == {"domain": "Archaea"}
    assert project.card("Influenza Q virus").classification["domain"] == "Viruses"


def test_cards_always_get_distinct_ids(project):
    event = {"type": "event", "title": "Funding cut", "text": "Miss a turn."}
    own = [{"species": name, **OWN_FIGURES} for name in ("Дракон", "Единорог")]
    ids = [card.id for card in project.fetch(event, event, *own).deck.cards]
    assert ids == ["funding-cut", "funding-cut-2", "species", "species-2"]


def test_a_slip_gets_a_suggestion_from_its_genus_when_ncbi_offers_none(ncbi, project):
    ncbi.fail(faults.status(404), "espell|taxon_suggest")
    assert 'Did you mean "Vulpes pruinosa"?' in project.problem("Vulpes pruinoza")
    assert len(ncbi.requests) <= 1 + 6
    assert "a card of your own" in project.problem("Vulpes ficta")


@pytest.mark.parametrize("offline", [False, True])
def test_an_abbreviated_genus_is_never_taken_for_another(ncbi, project, offline):
    assert " mean" not in project.problem("Z. taurus", offline=offline)
    assert '"Escherichia coli"' in project.problem("E. colli", offline=offline)


@pytest.mark.parametrize("offline", [False, True])
def test_a_group_word_gives_one_member_and_a_line_online_and_off(ncbi, project, offline):
    report = project.fetch("elephants", "Drosophila", "fruit bat", "cat", offline=offline)
    assert [card.id for card in report.deck.cards][:2] == ["loxodonta-africana", "drosophila-melanogaster"]
    lines = [notice for notice in report.notices if "names a group" in notice]
    assert len(lines) == 3 and not report.problems
    assert all(words in lines[0] for words in ("row 2", "Loxodonta africana", "Asian elephant"))


def test_a_group_word_gives_way_to_a_row_that_names_its_member(project):
    report = project.fetch("bear", "brown bear", offline=True)
    assert [card.id for card in report.deck.cards] == ["ursus-americanus", "ursus-arctos"]


def test_a_variety_has_the_card_of_its_species_and_says_so(project):
    report = project.fetch("cauliflower", offline=True)
    assert report.deck.cards[0].id == "brassica-oleracea"
    assert any('"cauliflower" is a kind of Brassica oleracea' in notice for notice in report.notices)


def test_a_word_for_a_species_outside_the_catalogue_is_looked_up_by_its_scientific_name(ncbi, project):
    assert "Tridacna gigas is not in the catalogue" in project.problem("giant clams", offline=True)
    ncbi.world.add_assembly(ncbi.world.add_taxon("Tridacna gigas", "Metazoa"), 900 * MB, 20_000, 17)
    assert project.card("giant clams").scientific_name == "Tridacna gigas"


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Stegosaurus", ["is extinct", "a card of your own"]),
        ("unicorns", ["not a real species", "a card of your own"]),
        ("mule", ["cross of Equus asinus × Equus caballus"]),
        ("Felis catus L. × Leptailurus serval (Schreber)", ["A cross has no genome"]),
        ("Bacillus subtilis natto BEST195", ['write "Bacillus subtilis"']),
        ("goblin shark", ["deckbuilder search shark"]),
    ],
)
def test_a_name_with_no_genome_here_is_told_what_to_do(ncbi, project, offline, typed, words):
    message = project.problem(typed, offline=offline)
    assert [word for word in words if word not in message] == []
    assert "Did you mean" not in message and "etch again" not in message


def test_a_dinosaur_can_be_a_card_of_ones_own(project):
    assert project.card({"species": "T. rex", **OWN_FIGURES}, offline=True).scientific_name == "T. rex"


def test_an_accession_beside_the_name_pins_the_assembly(ncbi, project):
    other = ncbi.world.add_assembly(ncbi.world.taxon("Escherichia coli"), 5_500_000, reference=False)
    for name in ("Escherichia coli", "bacterium"):
        assert (
            project.card({"species": name, "Assembly Accession": other.accession}).accession
            == other.accession
        )
    report = project.fetch({"species": "cat", "Assembly Accession": "GCF_000000001.1"}, offline=True)
    assert report.deck.cards[0].id == "felis-catus"
    assert any("GCF_000000001.1 could not be looked up" in notice for notice in report.notices)
