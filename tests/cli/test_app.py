import pytest

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}


def test_help_loads_no_heavy_library(run):
    done = run("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"reportlab", "Bio", "requests", "flask", "jsonschema", "PIL", "chardet"}


def test_a_bundled_list_needs_no_encoding_detector(run):
    done = run("fetch", "starter", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and "typer" in done.stderr and "chardet" not in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [["shuffle"], ["print", "--paper", "a9"], ["print", "--bleed", "nan"], ["explain"], ["replay"]],
)
def test_wrong_usage_exits_2(run, arguments):
    assert run(*arguments).returncode == 2


def test_an_unknown_list_is_refused_with_the_choices(run):
    done = run("fetch", "../README")
    assert done.returncode == 1 and "bundled lists: starter, favourites" in done.stderr


def test_every_job_works_in_an_ascii_locale_with_accents_in_paths(run, tmp_path):
    folder = tmp_path / "4º B biología"
    folder.mkdir()
    rows = "species,common_name\nhuman,Человек\nchicken,gallina añeja\nmaize,\nkoala,\n"
    (folder / "mi lista é.csv").write_text(rows, encoding="utf-8")
    for arguments in (
        ["fetch", "mi lista é.csv"],
        ["fetch"],
        ["validate"],
        ["explain", "Gallus gallus"],
        ["print", "--out", "impresión"],
        ["handouts"],
        ["export", "--format", "csv"],
        ["play", "--players", "2", "--bots", "2"],
        ["balance", "--games", "20", "--players", "2"],
        ["pick", "starter", "--cards", "23", "--to", "elección.csv"],
    ):
        done = run(*arguments, cwd=folder, env=ASCII_LOCALE)
        assert done.returncode == 0, (arguments, done.stderr)
    assert (folder / "impresión" / "deck.pdf").is_file()
    assert "Человек" in (folder / "output" / "deck.json").read_text(encoding="utf-8")
