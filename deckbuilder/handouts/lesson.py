"""The lesson plan is one page for the teacher."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from deckbuilder.core.documents import read_rules
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, GC_CONTENT, GENOME_SIZE, is_about_genomes
from deckbuilder.deck.priority import GENERATION
from deckbuilder.game.pack import pack_of
from deckbuilder.handouts.pages import Booklet, Handout, Pen, on_one_page
from deckbuilder.handouts.worksheet.evidence import Evidence
from deckbuilder.handouts.worksheet.levels import worksheet
from deckbuilder.languages.rules import shows_ranking
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.job import sets_for_class

MARKS_A_MINUTE = 1
# Nobody can be out in fewer rounds than they have cards.
CARDS_EACH = 6
# In a larger group, most of a pupil's time goes in waiting.
LARGEST_GROUP = 4
_CLASSES = (16, 24, 30)


def lesson_plan(deck: Deck, design: Design, paper: str, level: str) -> Handout:
    # The aims and exit questions on genomes are about their size and genes.
    topic = level if {GENOME_SIZE, CODING_GENES} <= set(deck.items) else "own"
    cards = len(pack_of(deck))
    can_overrule = len(set(map(deck.priority.rank, deck.species))) > 1
    words, stages = partial(design.language.text, "lesson"), read_rules("lesson")["minutes"]

    def groups() -> Iterator[str]:
        if cards < 2:
            yield words("too_few")
            return
        size = max(2, min(LARGEST_GROUP, cards // CARDS_EACH))
        yield words("groups", cards=cards, size=size, each=cards // size)
        yield words("everybody_plays")
        if cards // size < CARDS_EACH:
            yield words("short_games", cards=2 * CARDS_EACH)
        decks = (words("decks_for", decks=sets_for_class(pupils, size), pupils=pupils) for pupils in _CLASSES)
        command = f"deckbuilder print --pupils {_CLASSES[-1]} --group-size {size}"
        yield f"{words('decks', decks=', '.join(decks))}\n{command}"

    def homework() -> str:
        """Name the questions to put off, so that the rest fit the time that the worksheet has."""
        questions = worksheet(Evidence(deck, Pen(design), level), paper).questions if deck.species else []
        now, later = dict(enumerate(questions, 1)), []
        for key in read_rules("lesson")["homework"]:
            for number in [number for number, question in now.items() if question.key == key]:
                if sum(question.marks for question in now.values()) > stages["worksheet"] * MARKS_A_MINUTE:
                    del now[number]
                    later.append(number)
        in_class, at_home = (", ".join(map(str, sorted(numbers))) for numbers in (now, later))
        return words("homework", now=in_class, later=at_home) if later else ""

    asides = {"rules": words("overruling" if can_overrule else "no_overruling"), "worksheet": homework()}

    def fill(booklet: Booklet, size: float) -> None:
        body, margin = booklet.pen.style(size=size), size * booklet.pen.zoom * 3.3
        booklet.heading(words("aims_heading"))
        booklet.bullets(words(f"aims_{topic}").splitlines(), size)
        booklet.heading(words("groups_heading"))
        for paragraph in (words("materials"), *groups()):
            booklet.text(paragraph, body, after=0.8)
        booklet.heading(words("plan_heading"))
        for (stage, minutes), end in zip(stages.items(), accumulate(stages.values()), strict=True):
            key = "stage_hook_own" if (stage, topic) == ("hook", "own") else f"stage_{stage}"
            text = f"{words(key)} {asides.get(stage, '')}"
            booklet.term(words("minutes", start=end - minutes, end=end), text, size, margin)
        booklet.heading(words("glossary_heading"))
        for term in _glossary(deck, level, can_overrule):
            booklet.term(words(f"term_{term}"), words(f"means_{term}"), size, margin)
        booklet.heading(words("exit_heading"))
        for number, key in enumerate(read_rules("lesson")["exit_questions"][topic], 1):
            booklet.badged(str(number), f"{words(f'ask_{key}')} ({words(f'answer_{key}')})", body)

    subtitle = f"{design.language.deck_title(deck.title)} · {words(f'level_{level}')}"
    title = words("title", minutes=sum(stages.values()))
    return on_one_page(design, paper, title, subtitle, fill).finish(design.language.text("credits", "rules"))


def _glossary(deck: Deck, level: str, can_overrule: bool) -> list[str]:
    is_advanced = level == "university" and GENOME_SIZE in deck.items
    is_genomic = is_about_genomes(deck.items)
    wanted = {
        "item": not is_genomic,
        "overrule": can_overrule,
        "species": not is_genomic,
        "genome": is_genomic and not is_advanced,
        "megabase": GENOME_SIZE in deck.items and not is_advanced,
        "gene": CODING_GENES in deck.items and not is_advanced,
        "chromosome": CHROMOSOMES in deck.items,
        "gc_content": GC_CONTENT in deck.items,
        "sequencing": deck.priority == GENERATION and shows_ranking(deck),
        "c_value": is_advanced,
        "assembly": is_advanced,
        "annotation": is_advanced,
    }
    return [term for term, is_wanted in wanted.items() if is_wanted]
