"""Doing to the server what the page does."""

import io
import os
from types import SimpleNamespace
from urllib.parse import unquote

from PIL import Image

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.web.app import create_app, create_shelf_app
from deckbuilder.web.session import Session
from deckbuilder.web.shelf import Shelf
from deckbuilder.web.workshop import Workshop

# Two of each generation.
SIX = (
    "species,who chose it\n"
    "Homo sapiens,Ana\nZea mays,Ben\nPanthera tigris,Chloé\n"
    "Danaus plexippus,\nNaja naja,Dev\nAmphiprion ocellaris,\n"
)
BIRDS = {
    "deck.toml": (
        'items = ["genome_size", "wingspan", "clutch"]\n'
        '[item.wingspan]\nunit = "cm"\n[item.clutch]\nbetter = "less"\n'
        '[priority]\nlabel = "Status"\ncolumn = "status"\nlevels = ["LC", "VU", "EN"]\n'
    ),
    "sources/species.csv": (
        "species,common_name,wingspan,clutch,status\n"
        "Gallus gallus,Hen,70,6,LC\nAptenodytes forsteri,Penguin,80,1,EN\n"
        "Columba livia,Pigeon,65,2,\nAnas platyrhynchos,Duck,90,11,VU\n"
    ),
}
FORM = (
    "Your name,Which species did you choose?,Genome size (Mb),Unique chromosomes\n"
    "Student One,Homo sapiens,3099,46\nStudent Two,Zea mays,2182,10\n"
)


def photograph(colour="orange"):
    stream = io.BytesIO()
    Image.new("RGB", (900, 600), colour).save(stream, "JPEG")
    return stream.getvalue()


def save(path, text):
    """As another program would, and so that even a coarse clock shows it as the latest save."""
    path.parent.mkdir(parents=True, exist_ok=True)
    before = path.stat().st_mtime_ns if path.exists() else 0
    path.write_bytes(text.encode())
    later = max(path.stat().st_mtime_ns, before + 1_000_000)
    os.utime(path, ns=(later, later))


class Site:
    def __init__(self, folder, deck=None):
        self.folder = folder
        self.list = folder / "sources" / "species.csv"
        self.deck_file = folder / "output" / "deck.json"
        self.workshop = Workshop(folder, deck)
        self.app = create_app(self.workshop)
        self.app.testing = True
        self.client = self.app.test_client()

    @classmethod
    def fetched(cls, folder, files=None, list_name=None):
        for name, text in (files or {}).items():
            save(folder / name, text)
        fetch_deck(load_settings(folder), list_name)
        return cls(folder)

    def get(self, path, status=200):
        answer = self.client.get(path)
        assert answer.status_code == status, answer.text
        return answer.json if answer.is_json else answer.data

    def post(self, path, status=200, **body):
        answer = self.client.post(path, json=body)
        assert answer.status_code == status, answer.text
        return answer.json

    def deck(self):
        """The deck view, once the server has caught up with the disk."""
        self.workshop.refresh()
        return self.get("/api/deck")

    def card(self, name):
        return self.opened(next(card for card in self.deck()["cards"] if card["name"] == name))

    def opened(self, card):
        """The card with its details."""
        return card | self.get(f"/api/card?id={card['id']}")

    def cards(self):
        return list(map(self.opened, self.deck()["cards"]))

    def photographs(self):
        return self.opened(self.deck()["cards"][0])["photographs"]

    def names(self):
        return [card["name"] for card in self.deck()["cards"]]

    def entry(self, name, column):
        card = self.card(name)
        return next(each for each in card["figures"] + card["words"] if each["column"] == column)

    def value(self, name, column):
        return self.entry(name, column)["value"]

    def edit(self, action, status=200, **change):
        seen = (self.deck().get("list") or {}).get("fingerprint", "")
        return self.post(f"/api/list/{action}", status, **{"seen": seen, **change})

    def set_cells(self, name, status=200, /, **cells):
        return self.edit("cells", status, row=self.card(name)["row"] or 2, cells=cells)

    def undo(self, change=None, status=200):
        return self.edit("undo", status, change=change or self.deck()["undo"]["id"])

    def upload(self, kind, name, content, status=200, **query):
        answer = self.client.post(
            f"/api/upload/{kind}",
            query_string={"name": name, **query},
            data=content,
            content_type="application/octet-stream",
        )
        assert answer.status_code == status, answer.text
        return answer.json

    def files(self):
        """Every file outside the history."""
        paths = (path for path in self.folder.rglob("*") if path.is_file() and ".history" not in path.parts)
        return {path: path.read_bytes() for path in paths}

    def agrees_with_a_plain_fetch(self):
        shown = read_deck(self.deck_file)
        assert [card.id for card in shown.cards] == [card["id"] for card in self.deck()["cards"]]
        return fetch_deck(load_settings(self.folder)).deck == shown

    def start(self, *seats, status=200, **setup):
        players = [{"who": who, "name": ""} for who in seats]
        return self.post("/api/games", status, **{"seats": players, "seed": 1, **setup})

    def act(self, view, action, status=200, **body):
        return self.post(f"/api/games/{view['id']}/{action}", status, step=view["step"], **body)

    def views(self, view, random):
        """Each view from this one to the end of the game, with people moving at random."""
        while view["phase"] != "over":
            yield view
            is_move = view["phase"] == "move"
            view = (
                self.act(view, "move", move=random.choice(view["moves"]))
                if is_move
                else self.act(view, "next")
            )
        yield view


class ShelfSite(Site):
    """The whole application, as `serve` runs it in a folder."""

    def __init__(self, folder, deck=None):
        self.folder, self.shelf = folder, Shelf(folder, deck)
        self.session = Session()
        self.app = create_shelf_app(self.shelf, self.session)
        self.app.testing = True
        self.client = self.app.test_client()

    def tiles(self, kind="decks"):
        return {each["place"]: each for each in self.get("/api/shelf")[kind]}

    def open(self, reply):
        """The deck at the address that a tile or a reply gives."""
        return ShelvedDeck(self, reply["address"])

    def make(self, how, **asked):
        return self.open(self.post(f"/api/shelf/{how}", **asked))

    def drop(self, name, text, title, status=200, **query):
        query = {"name": name, "title": title, **query}
        answer = self.client.post(
            "/api/shelf/list", query_string=query, data=text.encode(), content_type="application/octet-stream"
        )
        assert answer.status_code == status, answer.text
        return self.open(answer.json) if status == 200 else answer.json


class ShelvedDeck(Site):
    """One deck, reached through the shelf's application."""

    def __init__(self, site, address):
        self.address, self.name = address, unquote(address.split("/")[2])
        self.workshop, self.folder = site.shelf.workshop(self.name), site.shelf.folder_of(self.name)
        self.deck_file = self.folder / "output" / "deck.json"
        self.client = SimpleNamespace(
            get=lambda path, **more: site.client.get(address + path.lstrip("/"), **more),
            post=lambda path, **more: site.client.post(address + path.lstrip("/"), **more),
        )

    def add_photographs(self, colours):
        names = [self.upload("photograph", name, photograph(each))["name"] for name, each in colours.items()]
        return self.post("/api/photographs", names=names)
