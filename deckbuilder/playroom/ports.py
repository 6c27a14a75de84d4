"""This module opens a port, or explains why it cannot."""

import socket

from deckbuilder.core.errors import DeckbuilderError

LOOPBACK = "127.0.0.1"


def listening_socket(address: str, port: int, or_any: bool = False) -> socket.socket:
    """Return a bound socket. A server left to bind would exit on failure, or on Windows share a busy port."""
    try:
        # This sets no option on Windows, where SO_EXCLUSIVEADDRUSE would refuse a restart while an old
        # connection lingers.
        return socket.create_server((address, port))
    except OSError:
        if or_any:
            return listening_socket(address, 0)
        raise DeckbuilderError(
            f"Port {port} is already in use, perhaps by another deckbuilder, or is reserved. "
            "Choose another with --port, or leave --port out."
        ) from None
