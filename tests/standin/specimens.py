"""Made-up species, each with an awkwardness that NCBI's data really have. No catalogue holds them."""

from dataclasses import dataclass
from functools import cache

from tests.standin.landmarks import add_landmarks
from tests.standin.world import Sequence, World, chromosomes, issued

MB = 1_000_000


@dataclass(frozen=True)
class Truth:
    """What a right card says."""

    date: str
    generation: int
    size: int
    genes: int | None
    chromosomes: int | None


# Name, the group above, common name, and its card.
ORDINARY = [
    ("Vulpes favilla", "Canidae", "ember fox", Truth("2018-09", 2, 2400 * MB, 20_100, 17)),
    ("Vulpes pruinosa", "Canidae", "frost fox", Truth("2021-08", 3, 2340 * MB, 20_200, 25)),
    ("Panthera umbrosa", "Felidae", "dusk leopard", Truth("2020-01", 2, 2290 * MB, 19_400, 19)),
    ("Lynx nebulosus", "Felidae", "mist lynx", Truth("2022-05", 3, 2410 * MB, 19_100, 20)),
    ("Struthio ventosus", "Aves", "wind ostrich", Truth("2014-12", 2, 1460 * MB, 16_300, 41)),
    ("Bombyx lunaris", "Insecta", "moon silkworm", Truth("2004-12", 1, 460 * MB, 13_400, 28)),
    ("Bombus stellatus", "Insecta", "star-tailed bumblebee", Truth("2015-04", 2, 390 * MB, 10_300, 18)),
    ("Salmo aurorae", "Actinopteri", "Ménard's dawn trout", Truth("2019-04", 3, 2370 * MB, 36_500, 40)),
    ("Cucumis vitreus", "Magnoliopsida", "glass cucumber", Truth("2009-12", 2, 226 * MB, 20_000, 7)),
    ("Quercus somnians", "Magnoliopsida", "dreaming oak", Truth("2018-07", 2, 789 * MB, 31_000, 12)),
    ("Vigna tinniens", "Magnoliopsida", "chime bean", Truth("2015-12", 3, 382 * MB, 22_200, 25)),
    ("Capsella nummaria", "Magnoliopsida", "miser's purse", Truth("2016-06", 2, 440 * MB, 32_100, 9)),
]
AWKWARD = [
    # Known by a synonym and by a merged tax id.
    ("Neogale argentea", "Carnivora", "Silver mink", Truth("2017-11", 2, 2680 * MB, 20_300, 15)),
    # Only the paired accession is annotated.
    ("Giraffa nubium", "Mammalia", "cloud giraffe", Truth("2016-05", 2, 2440 * MB, 21_000, 15)),
    # Chromosomes in arms.
    ("Drosophila fabulosa", "Insecta", None, Truth("2007-11", 1, 131 * MB, 14_100, 4)),
    # Filed under a strain, with plasmids.
    ("Haloferax fabulosum", "Archaea", None, Truth("2010-03", 2, 4 * MB, 3_900, 1)),
    # Hundreds of assemblies, of which the oldest are listed last.
    ("Vibrio fabulosus", "Bacteria", None, Truth("2000-08", 1, 4 * MB, 3_600, 2)),
    # Scaffolds, with no annotation.
    ("Ailurus cupreus", "Carnivora", "copper panda", Truth("2017-01", 2, 2340 * MB, None, None)),
    # Two chromosomes placed out of many.
    ("Ursus muscosus", "Carnivora", "moss bear", Truth("2018-11", 2, 2470 * MB, 21_200, None)),
    # Below a species, unranked, in segments, and with no assembly marked as the reference.
    ("Influenza Q virus", "Alphainfluenzavirus fabulae", None, Truth("1982-03", 1, 13_600, None, 8)),
]
TRUTH = {name: truth for name, _, _, truth in ORDINARY + AWKWARD}
MERGED_MINK_ID = 80_000_001

_TECHNOLOGY = {1: None, 2: "Illumina HiSeq", 3: "PacBio Sequel; Illumina; Hi-C"}
_CROWDING_TITLES = (
    "Genomic selection for yield in {}",
    "Repetitive sequences in the {} genome",
    "A genetic map of the {} genome",
    "Genomic diversity of {} landraces",
)


def usual_world():
    world = World()
    add_landmarks(world)
    world.add_taxon("Alphainfluenzavirus fabulae", "Riboviria")
    for name, group, common_name, truth in ORDINARY + AWKWARD:
        _add_species(world, name, group, common_name, truth)
    _add_awkwardness(world)
    _add_confusing_names(world)
    world.papers |= _usual_crowd()
    return world


@cache
def _usual_crowd():
    """Made once, as it is most of a world. Its numbers are beyond those that a test uses."""
    world = World(first_number=90_050_001)
    add_crowd(world, "glass cucumber", range(2000, 2022), 100)
    return world.papers


def add_crowd(world, name, years, each_year):
    """Papers that a search for the species' genome finds, and that are not about its sequencing."""
    for year in years:
        for number in range(each_year):
            world.add_paper(_CROWDING_TITLES[number % len(_CROWDING_TITLES)].format(name), f"{year} Jan")


def _add_species(world, name, group, common_name, truth):
    rank = "no rank" if name.endswith("virus") else "species"
    if rank == "species":
        group = world.genus(name.split()[0], group)
    taxon = world.add_taxon(name, group, rank, common_names=(common_name,) if common_name else ())
    year = int(truth.date[:4])
    world.add_paper(f"The complete mitochondrial genome of <i>{name}</i>.", f"{year - 3} Jan")
    paper = world.add_paper(f"The genome sequence of the {common_name or name}.", issued(truth.date))
    later = world.add_paper(f"An improved chromosome-level genome assembly of {name}.", f"{year + 2} Feb 3")
    first = {
        "released": f"{truth.date}-01",
        "technology": _TECHNOLOGY[truth.generation],
        "pmids": (paper.pmid,),
    }
    world.add_assembly(
        taxon, int(truth.size * 0.9), prefix="GCA", reference=False, status="previous", **first
    )
    today = {"released": "2024-06-01", "technology": "Oxford Nanopore", "pmids": (later.pmid,)}
    reference = world.add_assembly(taxon, truth.size, truth.genes, truth.chromosomes or 0, **today)
    if reference.sequences and taxon.is_within(world.taxon("Eukaryota")):
        reference.sequences.append(Sequence("MT", 16_500, "Mitochondrion", "non-nuclear"))
        reference.sequences.append(Sequence("Un", 90_000, role="unplaced-scaffold"))


def _add_awkwardness(world):
    mink = world.taxon("Neogale argentea")
    mink.synonyms, mink.merged_ids = ("Neovison argenteus", "Mustela argentea"), (MERGED_MINK_ID,)

    giraffe = world.reference_of("Giraffa nubium")
    twin = giraffe.accession.replace("GCF", "GCA")
    world.add_assembly(
        giraffe.taxon, giraffe.size, giraffe.genes, 15, accession=twin, reference=False, released="2024-06-01"
    )
    giraffe.genes, giraffe.paired = None, twin

    fly = world.reference_of("Drosophila fabulosa")
    fly.sequences = chromosomes(["2L", "2R", "3L", "3R", "4", "X"], fly.size)

    archaeon = world.reference_of("Haloferax fabulosum")
    archaeon.taxon = world.add_taxon("Haloferax fabulosum DS2", archaeon.taxon, "strain")
    archaeon.sequences = [
        Sequence("chromosome", 2_850_000),
        *(Sequence(f"pHV{n}", 280_000, "Plasmid") for n in range(4)),
    ]

    cholera = world.taxon("Vibrio fabulosus")
    for number in range(600):
        world.add_assembly(
            cholera, 4 * MB, prefix="GCA", reference=False, released=f"{2012 + number % 12}-05-05"
        )

    bear = world.reference_of("Ursus muscosus")
    bear.level, bear.sequences = "Chromosome", [Sequence("X", 120 * MB), Sequence("Y", 30 * MB)]

    flu = world.reference_of("Influenza Q virus")
    # Its 8 genes are listed as 12 proteins, as a real influenza's are.
    flu.reference, flu.level, flu.genes = False, "Complete Genome", 12
    flu.taxon = world.add_taxon("Influenza Q virus (A/Example/1934(H1N1))", flu.taxon, "no rank")
    for segment in flu.sequences:
        segment.location = "Segment"


def _add_confusing_names(world):
    world.taxon("Vulpes favilla").misspellings = ("Vulpes favila",)
    world.add_taxon("Felis arenosa", "Felis", common_names=("dune cat",))
    fish = world.add_taxon("Centropogon australis", "Actinopteri", common_names=("eastern fortescue",))
    world.add_assembly(fish, 700 * MB, 23_000, 24)
    world.add_taxon("Centropogon australis", "Magnoliopsida")
    world.add_taxon("Morus", "Aves", "genus")
    world.add_taxon("Morus", "Magnoliopsida", "genus")
    for name in ("Mus", "Mus musculus"):
        world.taxon(name).common_names += ("mouse",)
    world.add_assembly(world.taxon("Canis lupus"), 2447 * MB, 20_500, 40, technology="PacBio")
