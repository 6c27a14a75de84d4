"""This module finds openly licensed photographs. Wikidata names a taxon's files, and Commons the authors."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from deckbuilder.core.text import shortened
from deckbuilder.services import wikidata
from deckbuilder.services.answers import Answer, Lookup, first_fault
from deckbuilder.services.replies import json_object, select
from deckbuilder.services.request import Request
from deckbuilder.services.web import Web, user_agent

T = TypeVar("T")

COMMONS = "https://commons.wikimedia.org/w/api.php"
PAGES = "https://commons.wikimedia.org/wiki/"

_TITLES_PER_QUERY = 50
# Commons makes thumbnails of a few widths only. The first covers a tarot card at 300 dpi.
_THUMBNAIL_WIDTHS = (960, 500, 330, 250, 120)
_LONGEST_AUTHOR = 300

_DOWNLOAD = re.compile(r"https://(upload|thumb)\.wikimedia\.org/[^\s\\]+")
_PHOTOGRAPH_TYPES = ("image/jpeg", "image/png", "image/webp", "image/tiff")
# These licences allow copying and cropping. The GFDL is left out: its whole text must be printed.
_NO_CONDITIONS = re.compile(r"CC0( 1\.0)?|Public domain( mark.*)?|PDM?(-.*)?|No restrictions", re.IGNORECASE)
_CREDIT_NEEDED = re.compile(
    r"CC[ -]BY([ -]SA)?([ -]\d\.\d([ -](?!nc|nd)[a-z]{2,3})?)?|Attribution", re.IGNORECASE
)


@dataclass(frozen=True)
class Photo:
    title: str
    download_url: str
    page_url: str
    licence: str
    author: str | None
    is_landscape: bool
    # This is the width of the original file, in pixels.
    width: int


@dataclass(frozen=True)
class _File:
    """This is what Commons says of one file. The licence and the author may be HTML."""

    title: str
    url: str = ""
    mime: str = "image/jpeg"
    width: int = 0
    height: int = 0
    licence: str = ""
    attribution: str = ""
    artist: str = ""
    is_non_free: bool = False


class Wikimedia:
    """This client puts `contact` or NCBI_EMAIL in its User-Agent, which raises Wikimedia's rate limit."""

    def __init__(self, web: Web, contact: str | None = None) -> None:
        self._web = web
        self.contact = contact or os.environ.get("NCBI_EMAIL", "").strip()
        self._headers = {"User-Agent": user_agent(self.contact)}
        ask_wikidata = partial(wikidata.image_titles, self._ask)
        self._titles = Lookup(web, "wikidata-images", str, ask_wikidata, wikidata.TAXA_PER_SEARCH)
        self._files = Lookup(web, "commons-files", Photo, self._ask_commons, _TITLES_PER_QUERY)

    def photos(self, tax_ids: Iterable[int]) -> dict[int, Answer[Photo]]:
        """Return each taxon's usable photographs, with those that suit a card first."""
        titles = self._titles.about_all(tax_ids)
        files = self._files.about_all(title for answer in titles.values() for title in answer.records)
        found = {}
        for tax_id, answer in titles.items():
            answers = [files[title] for title in answer.records]
            photos = [photo for each in answers for photo in each.records]
            photos.sort(key=lambda photo: (photo.width <= _THUMBNAIL_WIDTHS[0], not photo.is_landscape))
            found[tax_id] = Answer(tuple(photos), answer.date, first_fault([answer, *answers]))
        return found

    def download(self, photo: Photo, prepare: Callable[[bytes], bytes]) -> bytes:
        """Return the photograph as `prepare` converts it. The converted bytes are what is cached."""
        request = Request(photo.download_url, headers=self._headers)
        return self._web.download("commons-pictures", request, prepare)

    def _ask_commons(self, titles: Sequence[str]) -> dict[str, list[Photo]]:
        """Return a thumbnail of each file, since Commons has a strict rate limit on originals."""
        widest, *narrower = _THUMBNAIL_WIDTHS
        photos = self._photos_at(titles, widest)
        # A width of 0 is one that Commons did not give.
        small = {title: photos.pop(title) for title in list(photos) if 0 < photos[title].width <= widest}
        for width in narrower:
            if wider := [title for title in small if title not in photos and small[title].width > width]:
                photos |= self._photos_at(wider, width)
        return {title: [photo] for title, photo in photos.items()}

    def _photos_at(self, titles: Sequence[str], width: int) -> dict[str, Photo]:
        return self._ask(
            COMMONS,
            partial(parse_photos, titles=titles),
            action="query",
            prop="imageinfo",
            iiprop="url|size|mime|extmetadata",
            iiurlwidth=width,
            redirects=1,
            titles="|".join(titles),
        )

    def _ask(self, url: str, parse: Callable[[dict[str, Any]], T], **params: object) -> T:
        params["format"] = "json"
        # Fifty titles in another script are too long for an address.
        if len(urlencode(params)) > 6000:
            request = Request(url, form=params, headers=self._headers)
        else:
            request = Request(url, params, headers=self._headers)
        return self._web.request(request, lambda body: parse(json_object(body)))


def parse_photos(document: dict[str, Any], titles: Iterable[str]) -> dict[str, Photo]:
    """Return photographs by the titles asked for, which Commons may have normalised or redirected."""
    query = """values(pages)[?imageinfo].merge(@, imageinfo[0]).{
        title: title, url: thumburl || url, mime: mime, width: width, height: height,
        licence: extmetadata.LicenseShortName.value,
        attribution: extmetadata.Attribution.value,
        artist: extmetadata.Artist.value,
        is_non_free: !contains(['null', '', 'false', '0'], to_string(extmetadata.NonFree.value))
    }"""
    photos = {file.title: _usable_photo(file) for file in select(document["query"], query, _File)}
    names = {title: title for title in titles}
    for key in ("normalized", "redirects"):
        renamed = {each["from"]: each["to"] for each in document["query"].get(key, ())}
        names = {title: renamed.get(name, name) for title, name in names.items()}
    return {title: photo for title, name in names.items() if (photo := photos.get(name))}


def _usable_photo(file: _File) -> Photo | None:
    """Return the file, if it is a photograph at Wikimedia whose licence a deck can honour."""
    # The attribution holds the words in which the author asks to be credited.
    licence, author = _plain_text(file.licence), _plain_text(file.attribution) or _plain_text(file.artist)
    is_open = _NO_CONDITIONS.fullmatch(licence) or (_CREDIT_NEEDED.fullmatch(licence) and author)
    is_photograph = file.mime in _PHOTOGRAPH_TYPES and _DOWNLOAD.fullmatch(file.url)
    if not is_open or file.is_non_free or not is_photograph:
        return None
    return Photo(
        title=file.title,
        download_url=file.url,
        page_url=PAGES + quote(file.title.replace(" ", "_"), safe=":(),"),
        licence=shortened(licence),
        author=shortened(author, _LONGEST_AUTHOR) or None,
        width=file.width,
        is_landscape=file.width >= file.height,
    )


def _plain_text(markup: str) -> str:
    """Return the visible text. Commons' templates repeat a name in a hidden element."""
    from lxml import html

    root = html.document_fromstring("<body>" + markup.replace("<![", "&lt;!["))
    for hidden in root.xpath(
        "//script | //style | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    ):
        hidden.drop_tree()
    for block in root.iter("br", "p", "div", "li", "dd", "td"):
        block.text = f" {block.text or ''}"
    return " ".join(root.text_content().split())
