"""Bio.Entrez makes the E-utilities calls, and the HTTP layer carries them.

Replies are read with ElementTree. Entrez.read would download any DTD that Biopython does not ship,
and create a folder in the user's home.
"""

import io
import re
import urllib.request
from collections.abc import Callable
from contextvars import ContextVar
from email import message_from_string
from functools import cache
from types import ModuleType
from typing import Any, Literal
from urllib.parse import parse_qs
from urllib.response import addinfourl
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from deckbuilder.core.messages import message
from deckbuilder.services.account import EUTILS_HOST, Account
from deckbuilder.services.faults import RefusedError, TransientError
from deckbuilder.services.request import Request

Utility = Literal["esearch", "efetch", "esummary", "espell", "elink"]

_ROOTS = {
    "esearch": "eSearchResult",
    "efetch": "TaxaSet",
    "esummary": "eSummaryResult",
    "espell": "eSpellResult",
    "elink": "eLinkResult",
}
# How E-utilities says that an id is unknown. Any other error in a reply is an outage, never "no match".
_UNKNOWN_ID = re.compile("id list is empty|cannot get document summary|invalid uid|empty id list", re.I)
# Set while this thread is inside one of our calls.
_opener: ContextVar[Callable[[urllib.request.Request], addinfourl]] = ContextVar("opener")


def call(account: Account, utility: Utility, **parameters: Any) -> Element:
    """Call an E-utility, and return the root of its reply. `efetch` is only for Taxonomy."""
    account.web.require(EUTILS_HOST)
    roots: list[Element] = []

    def urlopen(outgoing: urllib.request.Request) -> addinfourl:
        # The reply is parsed here, so that a bad one is asked for again. Bio.Entrez only hands on a stream.
        roots.append(account.request(_as_request(outgoing), lambda body: parse_reply(body, utility)))
        return addinfourl(io.BytesIO(), message_from_string("Content-Type: text/xml"), EUTILS_HOST)

    who = {"tool": "deckbuilder", "email": account.email, "api_key": account.key}
    token = _opener.set(urlopen)
    try:
        getattr(_hooked_entrez(), utility)(**parameters, **who).close()
        return roots[0]
    except RefusedError as refusal:
        if _UNKNOWN_ID.search(refusal.body):
            return Element(_ROOTS[utility])
        raise
    finally:
        _opener.reset(token)


@cache
def _hooked_entrez() -> ModuleType:
    """Return Bio.Entrez with our opener for our own calls, as it has no setting for timeout or address."""
    from Bio import Entrez

    own_urlopen = vars(Entrez)["urlopen"]
    vars(Entrez)["urlopen"] = lambda request: _opener.get(own_urlopen)(request)
    return Entrez


def parse_reply(body: bytes, utility: Utility) -> Element:
    try:
        root = ElementTree.fromstring(body.lstrip())
    except (ElementTree.ParseError, LookupError):
        raise TransientError(message("services.unreadable")) from None
    errors = [
        text for error in (*root.findall("ERROR"), *root.findall("LinkSet/ERROR")) if (text := text_of(error))
    ]
    if not all(map(_UNKNOWN_ID.search, errors)):
        raise TransientError(message("services.reported_fault"))
    is_whole = root.tag == _ROOTS[utility] and (utility != "esearch" or root.find("Count") is not None)
    if not errors and not is_whole:
        raise TransientError(message("services.unreadable"))
    return root


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def found_ids(root: Element, path: str = "IdList/Id") -> list[str]:
    return [text for each in root.findall(path) if re.fullmatch("[0-9]{1,10}", text := text_of(each))]


def _as_request(outgoing: urllib.request.Request) -> Request:
    url, _, query = outgoing.full_url.partition("?")
    posted = outgoing.data.decode() if isinstance(outgoing.data, bytes) else ""
    # This also drops an empty email address. The account adds the key where it is safe.
    values = {name: value for name, value in parse_qs(posted or query).items() if name != "api_key"}
    return Request(url, form=values) if posted else Request(url, values)
