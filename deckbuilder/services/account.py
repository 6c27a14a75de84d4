"""This module identifies the user to NCBI by an optional API key and email, which set the rate limit."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from deckbuilder.services.faults import RefusedError
from deckbuilder.services.request import Request
from deckbuilder.services.web import Web

T = TypeVar("T")

EUTILS_HOST = "eutils.ncbi.nlm.nih.gov"
DATASETS_HOST = "api.ncbi.nlm.nih.gov"

# A little under NCBI's limits of 3 and 5 requests a second, or 10 with a key.
_INTERVALS = {EUTILS_HOST: 0.37, DATASETS_HOST: 0.23}
_INTERVAL_WITH_KEY = 0.115


class Account:
    """An account sends requests to NCBI, with the key and at the pace that the environment gives."""

    def __init__(self, web: Web) -> None:
        self.web = web
        self.email = os.environ.get("NCBI_EMAIL", "").strip()
        given = given_key()
        self.key = given if re.fullmatch(r"[!-~]+", given) else None
        self.key_refused = bool(given) and not self.key

    def request(self, request: Request, parse: Callable[[bytes], T]) -> T:
        """Send a request to NCBI. A refused key is dropped, so that a typing error does not cost the deck."""
        if self.key:
            try:
                return self.web.request(_with_key(request, self.key), parse)
            except RefusedError as refusal:
                body = refusal.body.replace(self.key, "")
                if refusal.status not in (401, 403) and not re.search(r"api.?key", body, re.IGNORECASE):
                    raise RefusedError(refusal.status, body) from None
            self.key, self.key_refused = None, True
        return self.web.request(replace(request, interval=_INTERVALS[request.host]), parse)


def given_key() -> str:
    return os.environ.get("NCBI_API_KEY", "").strip().strip("\"'")


def _with_key(request: Request, key: str) -> Request:
    """Put the key in a header or a posted form, since an address would carry it into proxies' logs."""
    request = replace(request, interval=_INTERVAL_WITH_KEY)
    if request.host == DATASETS_HOST:
        return replace(request, headers={**request.headers, "api-key": key})
    return replace(request, params={}, form={**request.params, **(request.form or {}), "api_key": key})
