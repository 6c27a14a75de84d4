"""This module describes the deck and its list for the page."""

from deckbuilder.authoring.list_choice import LIST_SUFFIXES
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.messages import joined, message
from deckbuilder.lists.rows import RowProblem
from deckbuilder.playroom.messages import Document
from deckbuilder.web.card_view import card_summaries, face_of, typing_hints
from deckbuilder.web.column_view import list_columns
from deckbuilder.web.doctor_routes import names_service_fault
from deckbuilder.web.offers import list_label, offered_lists
from deckbuilder.web.page_language import page_words
from deckbuilder.web.state import State
from deckbuilder.web.workshop import Workshop


def change_reply(workshop: Workshop, said: str, news: str | None = None) -> Document:
    """Return the reply to a change. `said` is for a screen reader, and `news` is shown in a banner."""
    return {"said": said, "news": news, "deck": deck_view(workshop)}


def deck_view(workshop: Workshop) -> Document:
    state = workshop.state
    project: Document = {
        "revision": state.revision,
        "faults": state.faults,
        "service_fault": names_service_fault([state.faults, state.report and state.report.notices]),
        "offers": offered_lists(state),
        "title": state.settings.title,
        "picture_endings": PICTURE_ENDINGS,
        "list_endings": LIST_SUFFIXES,
    }
    if not (gallery := state.gallery):
        return project
    deck, priority, changes = gallery.deck, gallery.deck.priority, state.changes
    words = page_words(gallery.design.language)
    with workshop.working(message("exports.drawing")) as progress:
        cards = card_summaries(state, progress)
    return {
        **project,
        "title": deck.title,
        "versions": dict(deck.versions),
        "aspect": gallery.design.size.width / gallery.design.size.height,
        "items": {
            item.key: {
                "label": words.item_label(item, deck.species),
                "letter": item.letter,
                "better": item.better,
            }
            for item in deck.items
        },
        "ranking": {
            "label": words.priority_label(priority),
            "column": priority.key,
            "levels": list(map(priority.described, priority.levels)),
        },
        "hints": typing_hints(deck, gallery.design.language.notation),
        "cards": cards,
        "extras": list(map(face_of, (*gallery.extras, gallery.back))),
        "unused_columns": [
            each for each in list_columns(state, only_unused=True) if each["offer"] and not each["key"]
        ],
        "read_only": state.read_only,
        "list": _list(state),
        "bad_rows": [_bad_row(problem, state) for problem in state.problems],
        "notices": _notices(state),
        "safeguard": _safeguard(state),
        "undo": {"id": changes[0].number, "said": changes[0].said} if changes else None,
        "players": state.settings.players,
    }


def _list(state: State) -> Document | None:
    if not (source := state.source):
        return None
    return {
        "name": source.name,
        "label": list_label(source.name),
        "bundled": source.bundled,
        "fingerprint": source.fingerprint,
        "rewritable": source.rewritable,
        "readable": not source.fault,
        "outdated": state.outdated,
        "has_authors": any(row.author for row in source.content.rows),
        "has_typed_figures": any(row.typed or row.author for row in source.content.rows),
    }


def _bad_row(problem: RowProblem, state: State) -> Document:
    rows = state.source.content.rows if state.source and not state.card_at(problem.row_number) else ()
    species = next((row.species for row in rows if row.where == problem.where), None)
    return {"row": problem.row_number, "message": str(problem), "species": species}


def _notices(state: State) -> tuple[str, ...]:
    if report := state.report:
        return report.notices
    return state.source.content.warnings if state.source else ()


def _safeguard(state: State) -> str | None:
    if state.is_hand_edited and state.source:
        return message("cards.edited_by_hand", file=state.settings.deck_path.name)
    return joined(state.kept) or None
