"""The quiz is the parts of the worksheet's questions that a computer can mark, for Canvas and for Moodle."""

import random
import re
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from deckbuilder.core.archives import xml_safe, zipped
from deckbuilder.core.digests import digest
from deckbuilder.handouts.pages import Pen
from deckbuilder.handouts.worksheet import item_questions as items
from deckbuilder.handouts.worksheet.blocks import Choice, Question, QuizPart
from deckbuilder.handouts.worksheet.evidence import Evidence, measures
from deckbuilder.handouts.worksheet.genome_questions import chromosome_pairs
from deckbuilder.handouts.worksheet.levels import whole_worksheet

ENOUGH_QUESTIONS = 10

_LOADER = PackageLoader("deckbuilder.handouts", "quiz_formats")
_TEMPLATES = Environment(loader=_LOADER, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
# As character references, these cannot start a formula, a filter or a file's address in either platform.
_TEMPLATES.filters["inert"] = lambda html: re.sub(r"[@$\\{\[]", lambda sign: f"&#{ord(sign[0])};", html)


class QuizQuestion(NamedTuple):
    """A quiz question has its `choices` in the order shown. Its feedback is the worksheet's `source`."""

    part: QuizPart
    source: Question
    choices: list[str]


def quiz_questions(data: Evidence) -> list[QuizQuestion]:
    """Return the level's questions, and more of the same kinds on other items until there are enough."""
    sources = [*whole_worksheet(data).questions, *items.on_own_items(data)]
    # The key is what a question shows, so that none is asked twice.
    questions: dict[str, QuizQuestion] = {}
    spares = takewhile(lambda _: len(questions) < ENOUGH_QUESTIONS, _spare_questions(data))
    for source in chain(sources, spares):
        for part in source.parts:
            answer, shown = part.answer, ascii((part.text, part.table))
            choices = [*dict.fromkeys((answer.text, *answer.wrong))][:4] if isinstance(answer, Choice) else []
            # The seed is the question, so that the same deck gives the same file.
            random.Random(shown).shuffle(choices)
            if len(choices) != 1:
                questions[shown] = QuizQuestion(part, source, choices)
    return list(questions.values())


def _spare_questions(data: Evidence) -> Iterator[Question]:
    yield from chromosome_pairs(data)
    for item in measures(data.deck):
        yield from items.extremes(data, "ratio", item)
    for item in measures(data.deck):
        yield from items.extremes(data, "difference", item)
        yield from items.median(data, item)
    for item in data.deck.items:
        yield from items.duel(data, item)
    yield from items.overruling(data)


def quiz_files(questions: list[QuizQuestion], title: str, pen: Pen) -> tuple[bytes, bytes]:
    """Return the QTI 1.2 package and the Moodle XML file, from the templates in quiz_formats/."""
    # Canvas replaces what it has imported under the same identifier, so each quiz has its own.
    identifier = "q" + digest([title, *(each.part for each in questions)], 24)
    values = {"title": title, "questions": questions, "id": identifier, "words": pen.language.phrases("quiz")}
    names = "imsmanifest.xml", "qti.xml", "moodle.xml"
    manifest, qti, moodle = (xml_safe(_TEMPLATES.get_template(name).render(values)) for name in names)
    return zipped({"imsmanifest.xml": manifest, "quiz.xml": qti}), moodle.encode()
