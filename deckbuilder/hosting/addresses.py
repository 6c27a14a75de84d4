"""This module chooses the address that a class can reach, from the interfaces alone. It sends nothing."""

import os
import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.playroom.ports import LOOPBACK

# Tunnels, containers and virtual machines, as Linux, macOS and Windows name them.
_VIRTUAL_INTERFACE = re.compile(
    r"^(br-|bridge|docker|podman|lx[cd]|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|vpn|tunnel|tailscale|zerotier|wireguard|anyconnect|pangp|virtualbox|vmware|hyper-v|bluetooth",
    re.IGNORECASE,
)
# en0 is the wi-fi of every Mac laptop.
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|802\.11", re.IGNORECASE)


class Interface(NamedTuple):
    name: str
    address: IPv4Address


class Addresses(NamedTuple):
    listen: IPv4Address
    # What pupils open. It differs only where the teacher asks to listen on every interface.
    shown: IPv4Address
    others: list[Interface]


def own_interfaces() -> list[Interface]:
    """Return this computer's interfaces, or none where the environment keeps classes off the network."""
    return [
        Interface(adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ([] if os.environ.get("DECKBUILDER_LOOPBACK_ONLY") else ifaddr.get_adapters())
        for ip in adapter.ips
        if ip.is_IPv4
    ]


def offered_interfaces() -> list[Interface]:
    """Return the interfaces that the page offers for a class: the best first, and loopback last."""
    return [*_reachable(own_interfaces()), Interface(message("class.this_computer"), IPv4Address(LOOPBACK))]


def choose_address(asked: str | None, interfaces: Iterable[Interface]) -> Addresses:
    reachable = _reachable(interfaces)
    listen = None if asked is None else _parsed(asked)
    if listen and not listen.is_unspecified:
        if not listen.is_loopback and listen not in (each.address for each in reachable):
            own = ", ".join(str(each.address) for each in reachable) or "127.0.0.1"
            raise DeckbuilderError(f"{listen} is not an address of this computer. Use one of: {own}.")
        return Addresses(listen, listen, [])
    if not reachable:
        raise DeckbuilderError(message("class.no_network"))
    best, *others = reachable
    return Addresses(listen or best.address, best.address, others)


def _reachable(interfaces: Iterable[Interface]) -> list[Interface]:
    return sorted((each for each in interfaces if not each.address.is_loopback), key=_preference_key)


def _preference_key(interface: Interface) -> tuple[bool, ...]:
    """Return a key that sorts the best interface first. An unplugged adapter has a link-local address."""
    name, address = interface
    elsewhere, wired = bool(_VIRTUAL_INTERFACE.search(name)), not _WIRELESS.search(name)
    return address.is_link_local, elsewhere, not address.is_private, wired


def _parsed(text: str) -> IPv4Address:
    try:
        return IPv4Address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise DeckbuilderError(
            f'--address takes four numbers, such as 192.168.1.20, not "{shortened(text)}".'
        ) from None
