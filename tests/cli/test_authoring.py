"""init, fetch, search and doctor, as commands."""

import datetime
import os
import signal
import subprocess
import sys
import time

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from deckbuilder.catalogue import load_catalogue
from deckbuilder.cli.app import app
from deckbuilder.deck.storage import read_deck
from tests.authoring.fetching import FOX, truth_of
from tests.standin import faults
from tests.standin.specimens import MB, MERGED_MINK_ID, TRUTH, Truth


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Like `run`, but in this process, where nothing waits between retries."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: CliRunner().invoke(app, arguments, **options)


def test_an_empty_folder_with_no_service_gives_the_starter_deck(run, tmp_path):
    done = run("fetch", env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, len(done.stderr.splitlines())) == (0, 1)
    assert len(read_deck(tmp_path / "output" / "deck.json").cards) == 24
    lines = done.stdout.splitlines()
    assert lines[-1] == "Next: deckbuilder print"
    assert any(line.split() == ["Human", "1", "Feb", "2001", "3,099", "Mb", "20,076", "24"] for line in lines)
    assert max(map(len, lines)) <= 80


def test_init_then_search_then_fetch(run, tmp_path):
    assert run("init", "año 1").returncode == 0
    folder = tmp_path / "año 1"
    assert "Added to" in run("search", "giant", "sequoia", "--add", cwd=folder).stdout
    edited = (folder / "sources" / "species.csv").read_bytes()
    assert "Kept" in run("init", cwd=folder).stdout
    assert (folder / "sources" / "species.csv").read_bytes() == edited
    done = run("fetch", "--out", "my cards", cwd=folder)
    assert read_deck(folder / "my cards" / "deck.json").cards[-1].id == "sequoiadendron-giganteum"
    assert done.stdout.splitlines()[-1].endswith('--out "my cards"')


def test_wrong_input_and_wrong_usage(run):
    assert run("fetch", "--pictures", "paintings").returncode == 2
    done = run("search", "Galus", "gallus")
    assert done.returncode == 1 and 'Did you mean "Gallus gallus"?' in done.stderr


def test_requests_stay_within_ncbis_rate_limits(ncbi, run, tmp_path):
    (tmp_path / "list.txt").write_text("Zzyzx\nXyzzy\nchicken\ndog\ncat\nhuman\nhorse\nrice\n")
    run("fetch", "list.txt", env={})
    for host, most in (("eutils", 3), ("api.ncbi", 5)):
        times = [request.time for request in ncbi.asked(host)]
        assert len(times) > most
        # A busy machine can deliver one request late, so a little slack is allowed.
        assert min(later - earlier for earlier, later in zip(times, times[most:], strict=False)) > 0.9


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_during_a_hang_leaves_the_deck_whole(ncbi, invoke, tmp_path):
    invoke("fetch", "--offline")
    before = (tmp_path / "output" / "deck.json").read_bytes()
    ncbi.fail(faults.HANG, "dataset_report")
    command = [sys.executable, "-m", "deckbuilder", "fetch", "plants"]

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
    ) as process:
        while not ncbi.asked("dataset_report") and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        message = process.communicate(timeout=60)[1]
    assert process.returncode == 130 and "Stopped" in message and "Traceback" not in message
    assert [path.read_bytes() for path in (tmp_path / "output").iterdir()] == [before]


def test_doctor_says_what_works_and_does_not_trust_the_cache(ncbi, invoke):
    healthy = invoke("doctor", env={"NCBI_API_KEY": "0123secret"})
    assert healthy.exit_code == 0 and "0123secret" not in healthy.stdout
    ncbi.fail(faults.PORTAL, "dataset_report")
    done = invoke("doctor")
    verdicts = dict(line.split("  ", 1) for line in done.stdout.splitlines() if "  " in line)
    assert verdicts["NCBI Taxonomy"].startswith("works") and "sign in" in verdicts["NCBI Datasets"]
    assert "Not working: NCBI Datasets" in str(done.exception)


def test_doctor_offline_asks_nothing(ncbi, invoke):
    done = invoke("doctor", "--offline")
    assert (done.exit_code, ncbi.requests) == (0, [])
    assert "not asked" in done.stdout


def messy_workbook(path, ncbi):
    """Forty rows, half of them outside the catalogue. Gives what the right cards say, by scientific name."""
    catalogued = [
        *("HUMAN", " house\u00a0mouse ", "Gallus_gallus", "Zea mays L.", "dog", "E. coli", "4932", "rice"),
        *("Danio rerio Hamilton, 1822", "giant panda", "axolotl", "GCF_000001215.4", "platypus"),
        *("Arabidopsis thaliana (L.) Heynh.", "SARS-CoV-2", "koala", "Tomato", "Apis mellifera"),
    ]
    respelt = {
        FOX: "Ember Fox",
        "Panthera umbrosa": "Panthera umbrosa (Linnaeus, 1758)",
        "Neogale argentea": MERGED_MINK_ID,
        "Quercus somnians": "quercus_somnians",
        "Lynx nebulosus": ncbi.world.reference_of("Lynx nebulosus").accession,
    }
    cells = {
        "Ailurus cupreus": ["n/a", "-", "21,000", 19],
        "Bombyx lunaris": [datetime.datetime(2004, 12, 10), "0,43 Gb"],
    }
    book = Workbook()
    sheet = book.active
    sheet.append(["Year 10 genome cards"])
    sheet.append([])
    sheet.append(["Scientific Name", "First publication", "GENOME SIZE", "Coding genes", "Chromosomes"])
    for name in catalogued:
        sheet.append([name])
    sheet.append(["Felis catus", "03/04/2005"])
    sheet.append([])
    for name in TRUTH:
        sheet.append([respelt.get(name, name), *cells.get(name, ())])
    sheet.append(["Vulpes pruinoza"])
    book.save(path)
    assert len(catalogued) + len(TRUTH) == 38
    return TRUTH | {
        "Ailurus cupreus": Truth("2017-01", 2, 2340 * MB, 21_000, 19),
        "Bombyx lunaris": Truth("2004-12-10", 1, 430 * MB, 13_400, 28),
    }


def test_a_messy_workbook_gives_38_right_cards_and_two_messages(ncbi, invoke, tmp_path):
    expected = messy_workbook(tmp_path / "class 10.xlsx", ncbi)
    expected |= {entry.card.scientific_name: truth_of(entry.card) for entry in load_catalogue().entries}
    done = invoke("fetch", "class 10.xlsx")
    cards = read_deck(tmp_path / "output" / "deck.json").cards
    assert (done.exit_code, len(cards)) == (1, 38)
    assert [truth_of(card) for card in cards] == [expected[card.scientific_name] for card in cards]
    date, spelling = (line for line in done.stderr.splitlines() if "- class 10.xlsx" in line)
    assert "row 22" in date and "03/04/2005" in date
    assert "row 44" in spelling and 'Did you mean "Vulpes pruinosa"?' in spelling
    assert "Fill the chromosomes cell" in " ".join(done.stdout.split())
    assert max(map(len, done.stdout.splitlines())) <= 100
    assert len(ncbi.requests) <= 10 + 20 + 6 * 20
