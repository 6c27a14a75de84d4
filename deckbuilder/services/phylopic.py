"""This module asks PhyloPic for a taxon's silhouettes. It sends only NCBI tax ids and PhyloPic's own ids."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from deckbuilder.core.messages import message
from deckbuilder.core.text import printable, shortened
from deckbuilder.deck.cards import SILHOUETTE_PAGES
from deckbuilder.services.answers import Lookup, one_at_a_time
from deckbuilder.services.faults import RefusedError, ServiceError
from deckbuilder.services.replies import json_object
from deckbuilder.services.request import Request
from deckbuilder.services.web import Web

API = "https://api.phylopic.org"

_INTERVAL = 0.05
_LONGEST_TEXT = 200
# This many pixels along its longer side give a silhouette 600 dpi on a card.
_PIXELS = 1024
# PhyloPic's other licences are non-commercial. A licence that is not listed here is never used.
_LICENCES = {
    "https://creativecommons.org/publicdomain/zero/1.0/": "CC0",
    "https://creativecommons.org/publicdomain/mark/1.0/": "Public domain",
    "https://creativecommons.org/licenses/by/4.0/": "CC BY 4.0",
    "https://creativecommons.org/licenses/by/3.0/": "CC BY 3.0",
    "https://creativecommons.org/licenses/by-sa/4.0/": "CC BY-SA 4.0",
    "https://creativecommons.org/licenses/by-sa/3.0/": "CC BY-SA 3.0",
}


@dataclass(frozen=True)
class Silhouette:
    taxon: str
    author: str
    licence: str
    licence_url: str
    page_url: str
    download_url: str


class PhyloPic:
    def __init__(self, web: Web) -> None:
        self._web = web
        # PhyloPic numbers each edition of its data. A request without the number is redirected to the latest.
        self._build: dict[str, int] = {}
        self.silhouettes = Lookup(web, "silhouettes", Silhouette, one_at_a_time(self._search))

    def download(self, silhouette: Silhouette, prepare: Callable[[bytes], bytes]) -> bytes:
        request = Request(silhouette.download_url, interval=_INTERVAL)
        return self._web.download("phylopic-pictures", request, prepare)

    def _search(self, tax_id: int) -> list[Silhouette]:
        """Return the usable silhouettes of the taxon and its members, those with the freest licence first."""
        try:
            node = self._get("/resolve/ncbi.nlm.nih.gov/taxid", objectIDs=tax_id)
            self._build = {"build": int(node["build"])}
            page = self._get(
                "/images", filter_clade=node["uuid"], filter_license_nc="false", page=0, embed_items="true"
            )
            found = filter(None, map(_usable_silhouette, page["_embedded"]["items"]))
            return sorted(found, key=lambda each: list(_LICENCES).index(each.licence_url))
        except RefusedError as refusal:
            # An unknown taxon and an empty list both get 404.
            if refusal.status == 404:
                return []
            raise
        except (LookupError, TypeError, ValueError, AttributeError):
            raise ServiceError(message("services.unreadable")) from None

    def _get(self, path: str, **params: object) -> dict[str, Any]:
        return self._web.request(Request(API + path, params | self._build, interval=_INTERVAL), json_object)


def _usable_silhouette(image: dict[str, Any]) -> Silhouette | None:
    """Return None for an image that may not be used, or whose licence asks for an author that it lacks."""
    links = image["_links"]
    licence_url, author = links["license"]["href"], _clean_text(image.get("attribution") or "")
    rasters = [
        each for each in links["rasterFiles"] if each["href"].startswith("https://images.phylopic.org/")
    ]
    if licence_url not in _LICENCES or not (author or "publicdomain" in licence_url) or not rasters:
        return None
    raster = min(rasters, key=lambda each: abs(max(map(int, each["sizes"].split("x"))) - _PIXELS))
    page_url = SILHOUETTE_PAGES + re.sub("[^0-9a-f-]", "", image["uuid"])[:36]
    taxon = _clean_text(links["specificNode"]["title"])
    return Silhouette(taxon, author, _LICENCES[licence_url], licence_url, page_url, raster["href"])


def _clean_text(text: str) -> str:
    return shortened(" ".join(printable(text).split()), _LONGEST_TEXT)
