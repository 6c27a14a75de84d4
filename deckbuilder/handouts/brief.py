"""A class that makes its own deck gets a brief for the students, and the questions for their form."""

from functools import partial

from deckbuilder.core.settings import Settings
from deckbuilder.deck.definitions import project_definition
from deckbuilder.deck.items import is_about_genomes
from deckbuilder.deck.priority import GENERATION
from deckbuilder.handouts.pages import Booklet, on_one_page
from deckbuilder.languages.rules import item_rule
from deckbuilder.lists.forms.questions import form_questions
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.vocabulary import Vocabulary
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.sizes import local_paper

BRIEF = "student-brief.pdf"
QUESTIONS = "form-questions.txt"


def class_files(settings: Settings) -> dict[str, bytes]:
    """Return the files by name. They follow the project's items and language, and need no deck."""
    definition, design = project_definition(settings), Design.from_settings(settings)
    language = design.language
    shape = ListShape(definition.items, definition.priority, vocabulary=Vocabulary(language))
    brief = on_one_page(
        design,
        settings.paper or local_paper(),
        language.text("brief", "title"),
        settings.title or language.text("card", "title"),
        lambda booklet, size: _fill(booklet, size, shape),
    ).finish(language.text("credits", "rules"))
    # One to a line and nothing else, so that each can be pasted as it is.
    questions = form_questions(shape)
    if not _asks_for_level(shape):
        del questions[GENERATION.key]
    lines = "".join(f"{question}\r\n" for question in questions.values())
    return {BRIEF: brief.pdf(language.code), QUESTIONS: lines.encode("utf-8-sig")}


def _asks_for_level(shape: ListShape) -> bool:
    """Return whether students give a level. Nobody can look up how a dinosaur's genome was first read."""
    return shape.priority != GENERATION or is_about_genomes(shape.items)


def _fill(booklet: Booklet, size: float, shape: ListShape) -> None:
    language, priority = booklet.pen.language, shape.priority
    body, margin = booklet.pen.style(size=size), size * booklet.pen.zoom * 3.6
    words = partial(language.text, "brief")
    booklet.text(words("task"), body)
    if is_about_genomes(shape.items):
        booklet.heading(words("start_heading"))
        for number, step in enumerate(words("steps").splitlines(), 1):
            booklet.badged(str(number), step, body)
    booklet.heading(words("figures_heading"))
    for item in shape.items:
        if item.is_built_in:
            text = words(item.key)
        else:
            unit = words("unit", unit=item.unit) if item.unit else ""
            text = f"{words('own_item')} {unit} {item_rule(item, language)}"
        booklet.term(language.item_label(item), text, size, margin)
    levels = (
        words("generation") if priority == GENERATION else words("ranking", levels=", ".join(priority.levels))
    )
    if _asks_for_level(shape):
        booklet.term(language.priority_label(priority), levels, size, margin)
    booklet.heading(words("finish_heading"))
    booklet.bullets(words("finish").splitlines(), size)
