"""This module keeps other web sites away from the page."""

import re

from flask import abort, request

MOST_REQUEST_BYTES = 64_000
_PAGE = re.compile(r"(/decks/[^/]+)?/(play)?")

# Any other name is a site that has pointed its own address at this computer.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)


def refuse_other_sites() -> None:
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "This page answers only at 127.0.0.1 or localhost.")
    own_origin = f"http://{host}".lower()
    # A picture or a script on another site is asked for with no Origin. A link to a page is harmless.
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if request.headers.get("Origin", own_origin) != own_origin or (
        foreign and not _PAGE.fullmatch(request.path)
    ):
        abort(403, "Another web site may not use this page.")
    # A form on another site can send neither of these types.
    if request.method == "POST" and request.mimetype not in ("application/json", "application/octet-stream"):
        abort(415, "Send JSON, or a file's bytes.")
