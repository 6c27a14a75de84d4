"""This package decides what the names that people type mean, online and off. docs/names.md gives the rule."""

from functools import lru_cache

from deckbuilder.catalogue import Catalogue, load_catalogue
from deckbuilder.catalogue.naming.names import Names
from deckbuilder.catalogue.naming.readings import Reading, ambiguity, with_own_card_advice
from deckbuilder.catalogue.naming.regions import areas_by_country
from deckbuilder.core.country import computer_country
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import FILE_NAME, Settings
from deckbuilder.languages.language import load_language

__all__ = ["Names", "Reading", "ambiguity", "project_names", "with_own_card_advice"]

# A reader remembers what it has looked up, so each edit on the page is given the same one.
_names = lru_cache(maxsize=4)(Names)


def project_names(settings: Settings, catalogue: Catalogue | None = None) -> Names:
    """Return the reader of names for the project's language and region."""
    if settings.region and settings.region.upper() not in areas_by_country():
        path = settings.folder / FILE_NAME
        raise DeckbuilderError(message("naming.unknown_region", path=path, region=settings.region))
    region = settings.region.upper() if settings.region else computer_country()
    return _names(catalogue or load_catalogue(), load_language(settings.language, settings.folder), region)
