"""This module opens a port, or explains why it cannot."""

import errno
import socket

from deckbuilder.core.errors import DeckbuilderError

LOOPBACK = "127.0.0.1"
_WINDOWS_ADDRESS_IN_USE = 10048


class PortError(DeckbuilderError):
    """The port is in use or reserved."""


def listening_socket(address: str, port: int, or_any: bool = False) -> socket.socket:
    """Return a bound socket. A server left to bind would exit on failure, or on Windows share a busy port."""
    try:
        # This sets no option on Windows, where SO_EXCLUSIVEADDRUSE would refuse a restart while an old
        # connection lingers.
        return socket.create_server((address, port))
    except OSError as error:
        if or_any:
            return listening_socket(address, 0)
        raise PortError(f"{_reason(port, error)} Choose another with --port, or leave --port out.") from None


def _reason(port: int, error: OSError) -> str:
    if error.errno in (errno.EADDRINUSE, _WINDOWS_ADDRESS_IN_USE):
        return f"Port {port} is already in use, perhaps by another deckbuilder."
    return f"Port {port} is in use or reserved on this computer."
