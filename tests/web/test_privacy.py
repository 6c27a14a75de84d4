"""Pupils' names in every byte that leaves a deck, and in every byte that is left of a forgotten class."""

import base64
import io
import json
import random
import re
import shutil
import zipfile

import pytest
from PIL import Image
from pypdf import PdfReader

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.exports.formats import FORMATS
from deckbuilder.exports.job import export_deck
from deckbuilder.handouts.job import write_handouts
from deckbuilder.history.log import read_log
from deckbuilder.printing.job import print_deck
from deckbuilder.review.forgetting import find_class_data, forget_class
from deckbuilder.review.job import review_lists
from tests.hosting.school import School
from tests.lists.samples import csv_text
from tests.support import page_texts
from tests.web.site import Site, photograph, save

ANSWERS = csv_text(
    ["Timestamp", "Your name", "Species", "Unique chromosomes", "Photo credit"],
    ["2026-10-01 9:00", "Zuleika Quarmby", "tiger", "19", "Z. Quarmby, CC BY"],
    ["2026-10-01 9:01", "Xanthe Vosloo", "maize", "10", "Xannykins"],
    ["2026-10-01 9:02", "Wystan Okonjo", "koala", "8", "Fenna Dijk, CC BY 4.0"],
    ["2026-10-01 9:03", "Ysolde Brabazon", "Homo sapiens", "24", ""],
)
PHOTOGRAPHS = ("IMG - Zuleika Quarmby.jpg", "IMG - Xanthe Vosloo.jpg", "Wystan Okonjo.jpg")
NAMES = re.compile("(?i)Zuleika|Quarmby|Xanthe|Vosloo|Xannykins|Wystan|Okonjo|Ysolde|Brabazon")


def text_in(content):
    """Return the bytes as text, with whatever a zip, a PDF or a page holds in packed form."""
    parts = [content.decode("latin-1"), content.replace(b"\0", b"").decode("latin-1")]
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts += (name + text_in(archive.read(name)) for name in archive.namelist())
    elif content.startswith(b"%PDF"):
        pdf = PdfReader(io.BytesIO(content))
        parts += [repr((pdf.metadata, pdf.outline)), *page_texts(content)]
    else:
        packed = re.findall(rb"base64,([\w+/]+=*)", content)
        parts += (base64.b64decode(each).decode("latin-1") for each in packed)
    return "\n".join(parts)


def texts_under(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: name + (text_in(path.read_bytes()) if path.is_file() else "") for name, path in paths.items()
    }


def holding(texts, pattern):
    return sorted(name for name, text in texts.items() if re.search(pattern, text))


def class_site(folder, settings=""):
    save(folder / "deck.toml", f'title = "Genomes of 9B"\n{settings}')
    site = Site(folder)
    site.upload("list", "Form replies.csv", ANSWERS.encode())
    site.post(
        "/api/photographs", names=[site.upload("photograph", n, photograph())["name"] for n in PHOTOGRAPHS]
    )
    return site


def make_outputs(site, formats):
    """Write the outputs, and return what the players of a game on the page and of a hosted one are sent."""
    settings, deck = load_settings(site.folder), read_deck(site.deck_file)
    print_deck(deck, settings)
    write_handouts(deck, settings)
    review_lists(settings)
    for kind in formats:
        export_deck(deck, settings, kind)
    replies = list(site.views(site.start("person", "person"), random.Random(1)))
    school = School(site.folder, deck, show_author=settings.show_author)
    try:
        pupils = [pupil("api/seat") for pupil in school.seat(2)]
        replies.append(school.teacher("api/class"))
    finally:
        school.stop()
    return {"her screen": json.dumps(replies), "pupils' screens": json.dumps(pupils)}


def test_no_output_holds_a_name_that_is_switched_off_nor_the_lists_name_or_path(folder):
    site = class_site(folder, "show_author = false\n")
    replies = make_outputs(site, FORMATS)
    texts = texts_under(folder / "output") | replies
    hers = ["deck.json", "review/review.xlsx", "review/slips.pdf"]
    assert holding(texts, NAMES) == hers and set(holding(texts, "Form replies")) <= set(hers)
    # Tabletop Simulator finds its pictures by their whole paths, and the page says where a record is.
    assert holding(texts, re.escape(folder.parent.name)) == ["export/tts/deck.json", "her screen"]
    assert {"deck.pdf", "handouts/sources.pdf", "export/deck.csv"} <= set(holding(texts, "Fenna Dijk"))
    # The faces as pixels are those of the same deck with no authors at all.
    faces = {path: Image.open(path).tobytes() for path in (folder / "output/export/png").rglob("*.png")}
    site.deck_file.write_text(NAMES.sub("Other", site.deck_file.read_text("utf-8")), "utf-8")
    export_deck(read_deck(site.deck_file), load_settings(folder), "png")
    assert faces and all(Image.open(path).tobytes() == pixels for path, pixels in faces.items())


def test_the_lists_name_is_in_no_export_or_sheet_while_names_are_on(folder):
    site = class_site(folder)
    settings, deck = load_settings(folder), read_deck(site.deck_file)
    export_deck(deck, settings, "json")
    write_handouts(deck, settings, ["sources"])
    texts = texts_under(folder / "output")
    assert holding(texts, "Form replies") == ["deck.json"] and "export/deck.json" in holding(texts, NAMES)


def test_forgetting_a_class_leaves_no_byte_of_it(folder):
    save(folder / "sources/species.csv", "species,fact\nrice,My own fact\n")
    site = class_site(folder)
    site.set_cells("Tiger", fact="Zuleika saw one")
    site.edit("remove", row=site.card("Human")["row"])
    site.upload("picture", "Xanthe 2.jpg", photograph("blue"), seen=site.deck()["list"]["fingerprint"], row=3)
    make_outputs(site, ["json", "xlsx"])
    shutil.copy(site.deck_file, folder / "output/deck.backup-1.json")
    shutil.copy(folder / "output/review/review.xlsx", folder / "output/review/review (your version).xlsx")
    save(folder / "sources/Form replies.backup-1.csv", ANSWERS)
    save(folder / "decks/other/sources/a.csv", "Your name,Species\nAl,tiger\n")
    before, slips = site.files(), site.post("/api/review")["files"][1]["url"]
    lines = site.get("/api/forget")["lines"]
    site.post("/api/forget", 409, lines=[])
    assert "sources/Form replies.csv" in lines[0] and before.items() <= site.files().items()
    view = site.post("/api/forget", lines=lines)["deck"]
    assert not view.get("cards") and not view["faults"]
    site.deck()
    assert holding(texts_under(folder), NAMES) == [] and holding(texts_under(folder), "Student [12]") == []
    assert not any(content.startswith(b"\xff\xd8") for content in site.files().values())
    site.get(slips, 404)
    assert load_settings(folder).title == "Genomes of 9B" and (folder / "decks/other/sources/a.csv").exists()
    assert {name for entry in read_log(folder) for name in entry.files} == {
        "deck.toml",
        "sources/species.csv",
    }
    assert (
        site.upload("list", "next.csv", b"Your name,Species\nAl,tiger\n")["deck"]["title"] == "Genomes of 9B"
    )


def test_the_command_lists_matches_asks_first_and_only_names_what_is_outside(run, tmp_path):
    save(answers := tmp_path / "Downloads/answers.csv", ANSWERS)
    save((folder := tmp_path / "deck") / "deck.toml", 'photos = "../Downloads"\n')
    (picture := answers.with_name(PHOTOGRAPHS[0])).write_bytes(photograph())
    fetched = run("fetch", "../Downloads/answers.csv", cwd=folder)
    assert f"Row 2, Tiger, Zuleika Quarmby: {PHOTOGRAPHS[0]}" in fetched.stdout
    assert run("print", "--only", "tiger", cwd=folder).returncode == 0
    asked = run("forget", typed="n\n", cwd=folder)
    assert str(answers) in asked.stdout and holding(texts_under(folder), NAMES)
    assert "The class is forgotten" in run("forget", typed="y\n", cwd=folder).stdout
    assert holding(texts_under(folder), NAMES) == [] and answers.exists() and picture.exists()


def test_nothing_is_forgotten_while_a_class_is_hosted(folder):
    site = class_site(folder)
    school, settings = School(folder, read_deck(site.deck_file)), load_settings(folder)
    try:
        with pytest.raises(DeckbuilderError, match="being hosted"):
            forget_class(settings, find_class_data(settings))
    finally:
        school.stop()
    assert len(site.names()) == 4


def test_a_teachers_own_deck_is_not_forgotten(folder):
    site = Site.fetched(folder, {"sources/species.csv": "rice\nmaize\n", "output/deck.pdf": "Printed"})
    before, settings = site.files(), load_settings(site.folder)
    forget_class(settings, find_class_data(settings))
    assert site.files() == before


def test_the_list_in_the_settings_stays_where_the_class_came_from_another(run, tmp_path):
    save(answers := tmp_path / "Downloads/answers.csv", ANSWERS)
    save((folder := tmp_path / "deck") / "deck.toml", 'list = "sources/species.csv"\n')
    save(own := folder / "sources/species.csv", "species,fact\nrice,My own fact\n")
    run("fetch", "../Downloads/answers.csv", cwd=folder)
    assert str(answers) in run("forget", "--yes", cwd=folder).stdout
    assert own.exists() and load_settings(folder).list and holding(texts_under(folder), NAMES) == []


def test_another_class_in_the_same_folder_stays_until_it_is_forgotten_too(run, folder):
    save(folder / "deck.toml", 'photos = "photos"\n')
    save(folder / "9A.csv", "Your name,Species\nAlberic,tiger\nBeatrix,rice\n")
    save(folder / "9B.csv", ANSWERS)
    save(folder / "9B early.csv", "".join(ANSWERS.splitlines(keepends=True)[:3]))
    (folder / "photos").mkdir()
    for name in (*PHOTOGRAPHS, "IMG - Alberic.jpg"):
        (folder / "photos" / name).write_bytes(photograph())
    run("fetch", "9A.csv", "--out", "9A", cwd=folder)
    run("fetch", "9B.csv", cwd=folder)
    assert "stay with their photographs: 9A.csv." in run("forget", "--yes", cwd=folder).stdout
    texts = texts_under(folder)
    assert holding(texts, NAMES) == []
    assert {"9A.csv", "9A/deck.json", "photos/IMG - Alberic.jpg"} <= set(holding(texts, "Alberic"))
    assert "9A.csv" in {name for entry in read_log(folder) for name in entry.files}
    run("forget", "--yes", cwd=folder)
    assert holding(texts_under(folder), "Alberic") == []
