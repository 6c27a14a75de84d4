"""This module chooses the lists that the page offers to build from. It refuses any other."""

from deckbuilder.authoring.list_choice import DEFAULT_LIST, PROJECT_LIST
from deckbuilder.catalogue import BUNDLED_LISTS
from deckbuilder.core.messages import message
from deckbuilder.web.deck_list import named_list, unnamed_lists
from deckbuilder.web.state import State

SOURCES = PROJECT_LIST.partition("/")[0]


def list_label(name: str) -> str:
    """Return a bundled list's name in words. A file's name stays as it is."""
    return message(f"shelf.list_{name}") if name in BUNDLED_LISTS else name


def offered_lists(state: State) -> list[str]:
    """Return the deck's own list, then any that seems meant to take its place."""
    settings, source = state.settings, state.source
    if state.is_foreign:
        return []
    names_own = settings.list and settings.list.lower() not in BUNDLED_LISTS
    if not state.deck:
        own = [settings.list] if settings.list else unnamed_lists(settings.folder)
        return list(dict.fromkeys([*own, DEFAULT_LIST]))
    offers = [source.name] if source else []
    named = named_list(settings)
    if settings.list and named and not (source and named.resolve() == source.path.resolve()):
        offers.append(settings.list)
    if not names_own and (source is None or source.bundled):
        offers += unnamed_lists(settings.folder)
    return offers
