"""The quiz is the parts of the worksheet's questions that a computer can mark, for Canvas and for Moodle."""

import hashlib
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckbuilder.core.archives import xml_safe, zipped
from deckbuilder.deck.decks import Deck
from deckbuilder.handouts.pages import Pen
from deckbuilder.handouts.worksheet import item_questions as items
from deckbuilder.handouts.worksheet.blocks import Amount, Question, QuizPart
from deckbuilder.handouts.worksheet.evidence import Evidence, measures
from deckbuilder.handouts.worksheet.genome_questions import chromosome_pairs
from deckbuilder.handouts.worksheet.levels import whole_worksheet

ENOUGH_QUESTIONS = 10


class QuizQuestion(NamedTuple):
    """A quiz question has its `choices` in the order shown. Its feedback is the worksheet's `source`."""

    part: QuizPart
    source: Question
    choices: list[str]


class Quiz(NamedTuple):
    title: str
    questions: list[QuizQuestion]


def quiz_of(deck: Deck, pen: Pen, level: str) -> Quiz:
    """Return the level's questions, and more of the same kinds on other items until there are enough."""
    data = Evidence(deck, pen, level)
    sheet = whole_worksheet(data, level)
    questions: list[QuizQuestion] = []

    def add(source: Question) -> None:
        for part in source.parts:
            if all(part != each.part for each in questions):
                if isinstance(part.answer, Amount):
                    questions.append(QuizQuestion(part, source, []))
                elif part.answer.wrong:
                    choices = list(dict.fromkeys((part.answer.text, *part.answer.wrong)))[:4]
                    # The seed is the question, so that the same deck gives the same file.
                    random.Random(ascii(part)).shuffle(choices)
                    questions.append(QuizQuestion(part, source, choices))

    for source in (*sheet.questions, *items.on_own_items(data)):
        add(source)
    for source in _spare_questions(data):
        if len(questions) < ENOUGH_QUESTIONS:
            add(source)
    return Quiz(f"{sheet.subtitle} · {pen.language.text('lesson', f'level_{level}')}", questions)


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


def quiz_files(quiz: Quiz, pen: Pen) -> tuple[bytes, bytes]:
    """Return the QTI 1.2 package and the Moodle XML file, from the templates in quiz_formats/."""
    loader = FileSystemLoader(Path(__file__).with_name("quiz_formats"))
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    # As character references, these cannot start a formula, a filter or a file's address in either platform.
    templates.filters["inert"] = lambda html: re.sub(r"[@$\\{\[]", lambda sign: f"&#{ord(sign[0])};", html)
    # Canvas replaces what it has imported under the same identifier, so each quiz has its own.
    digest = hashlib.sha256(ascii([quiz.title, *(each.part for each in quiz.questions)]).encode()).hexdigest()
    templates.globals.update(quiz=quiz, id=f"q{digest[:24]}", words=pen.language.phrases("quiz"))
    names = "imsmanifest.xml", "qti.xml", "moodle.xml"
    manifest, qti, moodle = (xml_safe(templates.get_template(name).render()) for name in names)
    return zipped({"imsmanifest.xml": manifest, "quiz.xml": qti}), moodle.encode()
