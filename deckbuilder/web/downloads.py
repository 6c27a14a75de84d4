"""This module holds the files that the page has made, and serves each under an address of its own."""

import io
import secrets
from collections.abc import Mapping

from flask import Response, abort, send_file

from deckbuilder.core.messages import message
from deckbuilder.playroom.messages import Document

_MOST_FILES_HELD = 40


class Downloads:
    def __init__(self) -> None:
        self.held: dict[tuple[str, str], bytes] = {}

    def hold(self, contents: Mapping[str, bytes]) -> list[Document]:
        """Keep these files in place of the oldest ones, and return a link to each."""
        token = secrets.token_hex(8)
        fresh = {(token, name): content for name, content in contents.items()}
        self.held = dict([*self.held.items(), *fresh.items()][-_MOST_FILES_HELD:])
        return [{"text": name, "url": f"downloads/{token}/{name}"} for name in contents]

    def send(self, token: str, name: str) -> Response:
        return attachment(self.held.get((token, name)) or abort(404, message("downloads.file_gone")), name)


def attachment(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)
