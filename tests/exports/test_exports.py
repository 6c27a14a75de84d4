import io
import json
import os
import shutil
import signal
import subprocess
import sys
import weakref
from functools import cache
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat
from typer.testing import CliRunner

from deckbuilder.cli.app import app
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import Picture, TextCard
from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.exports.folder import replace_export
from deckbuilder.exports.job import export_deck
from deckbuilder.exports.tabletop import grid_for
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import card_face, face_png
from deckbuilder.printing.pdf.pixels import Pixels
from deckbuilder.printing.sizes import CARD_SIZES
from tests.commands import run_python
from tests.printing.reading import deck_pdf
from tests.support import deck_of, species


@pytest.fixture
def deck(tmp_path):
    folder = tmp_path / "output"
    folder.mkdir()
    Image.linear_gradient("L").convert("RGB").save(folder / "Mý photo.jpg")
    return deck_of(
        species("photo", picture=Picture("Mý photo.jpg", author="A. Author", licence="CC BY 4.0")),
        species("dog", 2, scientific_name="Canis lupus familiaris", genes=5),
        species("fish", 3, lineage=("Eukaryota", "Metazoa", "Vertebrata", "Actinopteri")),
        TextCard("cut", "event", "[b]Funding cut", "Miss a turn."),
        folder=folder,
        made_from="../sources/species.csv",
    )


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def difference(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


def test_the_json_deck_prints_the_same_and_plays_after_a_move(deck, tmp_path, run):
    settings = Settings(tmp_path, paper="a4")
    before, _ = deck_pdf(deck, settings)
    write_deck(deck, settings.deck_path)
    assert run("export").returncode == 0
    moved = Path(shutil.move(tmp_path / "output" / "export", tmp_path / "clé USB")) / "deck.json"
    shutil.rmtree(tmp_path / "output")
    after, report = deck_pdf(read_deck(moved), settings)
    assert after == before and report.problems == {}
    assert read_deck(moved).made_from is None
    assert run("play", moved, "--players", "2", "--bots", "2", "--seed", "1").returncode == 0


def test_other_tools_get_every_cards_picture_with_its_credit(deck, tmp_path):
    path = export_deck(deck, Settings(tmp_path)).path
    photo, *others = json.loads(path.read_bytes())["cards"]
    assert photo["picture"]["author"] == "A. Author" and "pictogram" not in photo
    assert Image.open(path.parent / photo["picture"]["path"]).format == "JPEG"
    for card in others:
        assert b"<svg" in (path.parent / card["pictogram"]["path"]).read_bytes()
        assert card["pictogram"]["credit"].startswith(("OpenMoji", "deckbuilder"))
    assert [card["pictogram"]["generic"] for card in others] == [False, True, False]


def test_a_missing_picture_is_reported_and_replaced(deck, tmp_path):
    (deck.folder / "Mý photo.jpg").unlink()
    report = export_deck(deck, Settings(tmp_path))
    assert "(photo): its picture is left out" in report.problems[0]
    assert read_deck(report.path).cards[0].picture is None


def test_an_export_can_be_exported_onto_itself(deck, tmp_path):
    first = export_deck(deck, Settings(tmp_path))
    content = first.path.read_bytes()
    again = export_deck(read_deck(first.path), Settings(tmp_path))
    assert (again.path.read_bytes(), again.kept, again.problems) == (content, (), ())


@pytest.mark.parametrize(
    ("service", "size", "pixels"),
    [
        ("makeplayingcards", "poker", (816, 1110)),
        ("makeplayingcards", "us-poker", (822, 1122)),
        ("thegamecrafter", "poker", (825, 1125)),
        ("thegamecrafter", "tarot", (900, 1500)),
    ],
)
def test_pngs_have_the_services_size_and_bleed(tmp_path, service, size, pixels):
    folder = export_deck(
        deck_of(species("a")), Settings(tmp_path, card_size=size), "png", service=service
    ).path
    assert len(names_in(folder)) == 5
    for path in folder.iterdir():
        with Image.open(path) as image:
            assert (image.size, image.mode) == (pixels, "RGB")
            assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    with Image.open(folder / "back.png") as back:
        assert all(sum(back.getpixel((x, y))) < 500 for x in (0, pixels[0] - 1) for y in (0, pixels[1] - 1))
    with Image.open(folder / "001-a.png") as front:
        left, top, right, bottom = ImageChops.invert(front).getbbox()
    # The frame is 2.5 mm inside the cut, which is 36 or 37.5 pixels inside the edge.
    assert [left, top, pixels[0] - right, pixels[1] - bottom] == pytest.approx([66] * 4, abs=2)


def test_any_ids_give_safe_and_distinct_names(tmp_path):
    ids = ["CON", "con", "../up", "猫", "back", "a" * 300]
    cards = (species(id, scientific_name="Exemplum") for id in ids)
    folder = export_deck(deck_of(*cards), Settings(tmp_path), "png").path
    assert names_in(folder)[:6] == [
        *("001-con.png", "002-con.png", "003-up.png", "004-card.png", "005-back.png"),
        f"006-{'a' * 50}.png",
    ]


def test_tabletop_ids_point_at_the_right_faces_over_several_sheets(tmp_path):
    clades = [("Bacteria",), ("Eukaryota", "Viridiplantae"), ("Eukaryota", "Metazoa", "Mammalia")]
    deck = deck_of(*(species(f"s{n}", common_name=f"[b]{n}", lineage=clades[n % 3]) for n in range(71)))
    path = export_deck(deck, Settings(tmp_path), "tts").path
    (saved,) = json.loads(path.read_bytes())["ObjectStates"]
    assert saved["Name"] == "DeckCustom" and saved["ContainedObjects"][0]["Nickname"] == "(b)0"
    assert saved["DeckIDs"] == [card["CardID"] for card in saved["ContainedObjects"]]
    assert saved["DeckIDs"] == [*range(100, 169), *range(200, 205)]
    design, opened = Design.from_settings(Settings()), cache(Image.open)
    for index in (0, 13, 68, 70):
        number, cell = divmod(saved["DeckIDs"][index], 100)
        sheet = saved["CustomDeck"][str(number)]
        assert sheet["BackURL"].endswith(next(path.parent.glob("back-*")).as_posix())
        image = opened(path.parent / sheet["FaceURL"].rpartition("/")[2])
        width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
        row, column = divmod(cell, sheet["NumWidth"])
        shown = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        expected = face_png(card_face(deck, index, design), design, pixels=(width, height))
        assert difference(shown, Image.open(io.BytesIO(expected))) == 0


@pytest.mark.parametrize("size", CARD_SIZES.values())
def test_every_grid_is_within_the_games_limits(size):
    for cards in range(1, 70):
        columns, rows, (width, height) = grid_for(cards, size)
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and columns * rows > cards
        assert max(columns * width, rows * height) <= 4096
        assert width / height == pytest.approx(size.width / size.height, rel=0.005)


def test_stale_files_go_and_the_teachers_stay(tmp_path):
    replace_export(tmp_path, "png", [(f"png/{name}.png", b"ours") for name in ("stale", "edited", "again")])
    replace_export(tmp_path, "json", [("deck.json", b"another format")])
    for name in ("edited", "mine", "clash"):
        (tmp_path / "png" / f"{name}.png").write_text(name)
    kept = replace_export(tmp_path, "png", [("png/again.png", b"new"), ("png/clash.png", b"new")])
    hers = ["clash (your version).png", "edited (your version).png", "mine.png"]
    assert names_in(tmp_path / "png") == sorted(["again.png", "clash.png", *hers]) and len(kept) == 2
    assert [(tmp_path / "png" / name).read_text() for name in hers] == ["clash", "edited", "mine"]
    assert (tmp_path / "deck.json").read_bytes() == b"another format"
    (tmp_path / "png" / "clash.png").write_text("second")
    replace_export(tmp_path, "png", [("png/clash.png", b"new")])
    assert (tmp_path / "png" / "clash (your version 2).png").read_text() == "second"


def test_an_interrupted_export_leaves_the_earlier_one_whole(tmp_path):
    def interrupted():
        yield "png/a.png", b"new"
        raise KeyboardInterrupt

    replace_export(tmp_path, "png", [("png/a.png", b"old")])
    with pytest.raises(KeyboardInterrupt):
        replace_export(tmp_path, "png", interrupted())
    assert (tmp_path / "png" / "a.png").read_bytes() == b"old"
    assert names_in(tmp_path) == [".png.sha256", "png"]


def test_ctrl_c_inside_a_finalizer_still_stops_the_export(deck, tmp_path, monkeypatch):
    def png_after_a_press(*arguments, png=Pixels.png):
        monkeypatch.setattr(Pixels, "png", png)
        weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
        return png(*arguments)

    write_deck(deck, tmp_path / "output" / "deck.json")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Pixels, "png", png_after_a_press)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert CliRunner().invoke(app, ["export", "--format", "png"]).exit_code == 130
    finally:
        signal.signal(signal.SIGINT, before)
    assert names_in(tmp_path / "output" / "export") == []


ON_A_FULL_DISK = """
import resource, sys
# The limit would cut short any bytecode that Python saved.
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
from deckbuilder.cli.app import main
main()
"""


@pytest.mark.parametrize("file_format", ["json", "csv", "xlsx", "png"])
def test_a_full_disk_names_the_real_file(tmp_path, file_format):
    pytest.importorskip("resource")
    write_deck(deck_of(*(species(f"s{n}") for n in range(40))), tmp_path / "output" / "deck.json")
    arguments = ["export", "--format", file_format, "--out", tmp_path / "output"]
    result = run_python(["-c", ON_A_FULL_DISK, *arguments], tmp_path)
    *before, message = result.stderr.splitlines()
    assert result.returncode == 1 and set(before) <= {"Drawing cards..."}
    assert message.startswith(f"Cannot write {tmp_path / 'output' / 'export'}{os.sep}")
    assert "the disk is full" in message and ".part" not in message


def test_what_a_killed_export_left_is_cleared_after_a_day(tmp_path):
    code = (
        "import os, pathlib, sys; from deckbuilder.exports.folder import replace_export\n"
        "def contents(): yield 'png/a.png', b'half'; os._exit(9)\n"
        "replace_export(pathlib.Path(sys.argv[1]), 'png', contents())"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=False)
    assert len(list(tmp_path.glob(".*.part/png/a.png"))) == 1
    (tmp_path / ".my notes.part").touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    replace_export(tmp_path, "json", [("deck.json", b"{}")])
    assert names_in(tmp_path) == [".json.sha256", ".my notes.part", "deck.json"]


def test_the_list_of_checksums_cannot_name_a_file_elsewhere(tmp_path):
    folder = tmp_path / "export"
    replace_export(folder, "png", [("a.png", b"same")])
    (tmp_path / "a.png").write_bytes(b"same")
    listing = folder / ".png.sha256"
    listing.write_bytes(listing.read_bytes().replace(b"a.png", b"../a.png") + b"\xff\x00 damaged")
    replace_export(folder, "png", [("b.png", b"new")])
    assert (tmp_path / "a.png").read_bytes() == b"same"


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path):
    (tmp_path / "export").write_text("mine")
    with pytest.raises(DeckbuilderError, match="Cannot write"):
        replace_export(tmp_path / "export", "png", [("a.png", b"")])


def test_the_command_writes_under_out_and_refuses_wrong_usage(deck, tmp_path, run):
    write_deck(deck, tmp_path / "output" / "deck.json")
    assert run("export", "--format", "CSV", "--out", "elsewhere").returncode == 0
    assert "Canis lupus familiaris" in (tmp_path / "elsewhere/export/deck.csv").read_text(encoding="utf-8")
    assert run("export", "--format", "pdf").returncode == 2
    assert run("export", "--service", "thegamecrafter").returncode == 2


def test_an_edited_table_is_kept_and_the_other_table_keeps_its_pictures(deck, tmp_path):
    settings = Settings(tmp_path)
    export_deck(deck, settings, "xlsx")
    table = export_deck(deck, settings, "csv").path
    assert export_deck(deck, settings, "csv").kept == ()
    table.write_bytes(table.read_bytes() + b"Felis catus\n")
    without_pictures = deck_of(species("a"))
    (said,) = export_deck(without_pictures, settings, "csv").kept
    kept = table.with_stem(f"{table.stem} (your version)")
    assert kept.name in said
    assert kept.read_bytes().endswith(b"Felis catus\n")
    assert len(names_in(table.parent / "pictures")) == 1
    export_deck(without_pictures, settings, "xlsx")
    assert names_in(table.parent / "pictures") == []
