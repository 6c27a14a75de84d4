"""Bio.Entrez makes the E-utilities calls, and the HTTP layer carries them.

Replies are read with ElementTree. Entrez.read would download any DTD that Biopython does not ship,
and create a folder in the user's home.
"""

import re
import urllib.request
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial, wraps
from types import ModuleType
from typing import Any
from urllib.parse import parse_qs
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from deckbuilder.core.messages import message
from deckbuilder.services.account import EUTILS_HOST, Account
from deckbuilder.services.faults import RefusedError, TransientError
from deckbuilder.services.request import Request

# The root element of each utility's reply.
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
_sender: ContextVar[Callable[[urllib.request.Request], Element]] = ContextVar("sender")


def call(account: Account, utility: str, **parameters: Any) -> Element:
    """Call an E-utility, and return the root of its reply. `efetch` is only for Taxonomy."""
    account.web.require(EUTILS_HOST)
    ask: Callable[..., Element] = getattr(_hooked_entrez(), utility)
    token = _sender.set(partial(_send, account, utility))
    try:
        # The account adds the key, where it is safe.
        return ask(**parameters, tool="deckbuilder", email=account.email, api_key=None)
    finally:
        _sender.reset(token)


@cache
def _hooked_entrez() -> ModuleType:
    """Return Bio.Entrez with our sender for our own calls, as it has no setting for timeout or address."""
    from Bio import Entrez

    # `wraps` keeps the attribute in which Biopython paces the calls that are not ours.
    own_sender = Entrez._open
    vars(Entrez)["_open"] = wraps(own_sender)(lambda request: _sender.get(own_sender)(request))
    return Entrez


def _send(account: Account, utility: str, outgoing: urllib.request.Request) -> Element:
    url, _, query = outgoing.full_url.partition("?")
    posted = outgoing.data.decode() if isinstance(outgoing.data, bytes) else ""
    request = Request(url, form=parse_qs(posted)) if posted else Request(url, parse_qs(query))
    try:
        return account.request(request, lambda body: parse_reply(body, utility))
    except RefusedError as refusal:
        if _UNKNOWN_ID.search(refusal.body):
            return Element(_ROOTS[utility])
        raise


def parse_reply(body: bytes, utility: str) -> Element:
    try:
        root = ElementTree.fromstring(body.lstrip())
    except ElementTree.ParseError:
        raise TransientError(message("services.unreadable")) from None
    errors = list(filter(None, map(text_of, root.findall("ERROR") + root.findall("LinkSet/ERROR"))))
    if not all(map(_UNKNOWN_ID.search, errors)):
        raise TransientError(message("services.reported_fault"))
    is_complete = root.tag == _ROOTS[utility] and (utility != "esearch" or root.find("Count") is not None)
    if not errors and not is_complete:
        raise TransientError(message("services.unreadable"))
    return root


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def found_ids(root: Element, path: str = "IdList/Id") -> list[str]:
    return [text for each in root.findall(path) if re.fullmatch("[0-9]{1,10}", text := text_of(each))]
