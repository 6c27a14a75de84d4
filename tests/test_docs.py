"""The manual's examples run, its links lead somewhere, and it lists the real flags."""

import re
import shlex
import tomllib

import pytest
import typer

from deckbuilder.cli.app import app
from deckbuilder.core.messages import page_phrases
from tests.support import REPOSITORY

PAGES = [
    *sorted(REPOSITORY.glob("*.md")),
    REPOSITORY / "sources/README.md",
    *sorted(REPOSITORY.glob("docs/*.md")),
]


def text_of(page):
    return (REPOSITORY / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(REPOSITORY).as_posix()


@pytest.mark.usefixtures("ncbi", "brief_search")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=name_of)
def test_documented_commands_run_in_an_empty_folder(page, run, tmp_path):
    steps = r"^(?:Save this as `(\S+)`:\n\n```\w+|```sh)\n(.*?)^```"
    for name, text in re.findall(steps, text_of(page), re.MULTILINE | re.DOTALL):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        else:
            run_lines(text, run)


def run_lines(text, run):
    for line in text.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        done = run(*arguments)
        assert (program, done.returncode) == ("deckbuilder", 0), f"{line}\n{done.stdout}{done.stderr}"


def test_the_python_examples_run(brief_search, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in blocks("docs/formats.md", "python"):
        exec(example, {})
    said = capsys.readouterr().out
    assert said.startswith("Homo sapiens 3 (") and said.endswith("table.csv\n")


def test_the_example_deck_prints_and_plays(tmp_path, run):
    (example,) = blocks("docs/formats.md", "json")
    (tmp_path / "two.json").write_text(example, encoding="utf-8")
    assert run("print", "two.json").returncode == 0
    assert run("play", "two.json", "--players", 2, "--bots", 2).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", text_of(path), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_manual_lists_each_command_with_its_flags():
    rows = re.findall(r"^\| `(\w+)[^`]*` \|.*\|(.*)\|$", text_of("docs/commands.md").split("## ")[0], re.M)
    real = {
        name: {flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")}
        for name, command in typer.main.get_command(app).commands.items()
    }
    assert {name: set(re.findall(r"--[\w-]+", flags)) for name, flags in rows} == real


def test_each_name_in_bold_in_the_guide_is_a_phrase_of_the_page():
    game_phrases = tomllib.loads(text_of("templates/languages/en/play.toml"))["play"]
    phrases = [*page_phrases("en").values(), *game_phrases.values()]
    # A phrase that starts with a placeholder would match too much.
    patterns = [
        ".+".join(map(re.escape, re.split(r"\{.*?\}", phrase.removesuffix("…"))))
        for phrase in phrases
        if not phrase.startswith("{")
    ]
    on_the_page = re.compile("|".join(patterns)).fullmatch
    names = re.findall(r"\*\*(.+?)\*\*", text_of("docs/guide.md"))
    assert names and not on_the_page("Print the deck")
    assert [name for name in names if not on_the_page(name)] == []
