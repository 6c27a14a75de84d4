"""The actions on the page that `waits` times. The application runs in this process."""

import threading
from contextlib import contextmanager

from deckbuilder.web.shelf import OWN
from tests.benchmarks.sample_decks import pupil, species
from tests.web.site import ShelfSite, photograph, save

EDITS = 7
POLL_SECONDS = 0.5


def actions(clock, folder, seed):
    shelf = ShelfSite(folder)

    @contextmanager
    def watched(name):
        """Time the block, and look for progress as often as the page does."""
        done = threading.Event()

        def poll():
            while not done.wait(POLL_SECONDS):
                if shelf.shelf.step or shelf.shelf.workshop(OWN).activities:
                    note_progress()

        with clock.timing(f"page {name}") as note_progress:
            (poller := threading.Thread(target=poll, daemon=True)).start()
            try:
                yield
            finally:
                done.set()
        poller.join()

    def timed(name, work):
        if clock.wants(f"page {name}"):
            with watched(name):
                return work()
        return None

    with watched("open the deck"):
        site = shelf.open({"address": f"/decks/{OWN}/"})
        site.get("/api/deck")
    _edits(timed, site, species(seed)[::-1])
    for screens in (_views, _downloads, _changes, _games):
        screens(timed, site)
    _shelf(timed, shelf, site)
    timed("forget the class", lambda: site.post("/api/forget", lines=site.get("/api/forget")["lines"]))


def _edits(timed, site, new_names):
    """Each edit lasts until a changed card's picture has arrived. A browser would parse the reply."""
    deck = site.deck()

    def edit(name, action, /, **change):
        nonlocal deck
        seen, middle = deck["list"]["fingerprint"], len(deck["cards"]) // 2

        def work():
            reply = site.client.post(f"/api/list/{action}", json={"seen": seen, **change})
            assert reply.status_code == 200, reply.text
            gallery = site.workshop.state.gallery
            site.get(
                f"/cards/{gallery.front(gallery.deck.cards[-1 if action == 'add' else middle].id).key}.png"
            )
            return reply

        if reply := timed(name, work):
            deck = reply.json["deck"]

    def row():
        return deck["cards"][len(deck["cards"]) // 2]["row"]

    edit("the first edit", "cells", row=row(), cells={"fact": "Talks."})
    for number in range(EDITS):
        edit("edit a figure", "cells", row=row(), cells={"length": str(number + 1)})
        edit("edit: add a card", "add", name=new_names.pop(0))
        edit("edit: remove a card", "remove", row=row())
    edit("swap a card", "swap", row=row(), name=new_names.pop(0))
    edit("add an Event card", "add-text-card", type="event", title="Flood", text="Swap cards.")
    if deck["undo"]:
        edit("undo", "undo", change=deck["undo"]["id"])
    edit("take a picture away", "picture", row=row(), name="")
    place = {"seen": deck["list"]["fingerprint"], "row": row()}
    timed("give a card a picture", lambda: site.upload("picture", "own.jpg", photograph(), **place))


def _views(timed, site):
    def pictures(addresses):
        return [site.get(address) for address in addresses]

    cards = site.deck()["cards"]
    timed("a screenful of 24 cards", lambda: pictures(card["picture"] for card in cards[:24]))
    timed("print preview", lambda: pictures(site.get("/api/print")["previews"]))
    timed("print a class set", lambda: site.get("/deck.pdf?pupils=30&group_size=6"))
    timed("calibration sheet", lambda: site.get("/calibration.pdf"))
    timed("design preview", lambda: site.get("/design/any/0.png?school=%23336699"))
    timed("search", lambda: site.post("/api/search", text="beetles", ncbi=False))
    timed("balance", lambda: site.post("/api/balance", players=4))
    for name in ("history", "design", "definition", "downloads", "settings?key=paper", "games"):
        timed(f"show {name.partition('?')[0]}", lambda name=name: site.get(f"/api/{name}"))


def _downloads(timed, site):
    for offer in site.get("/api/downloads")["handouts"]:
        name = f"handout {next(iter(offer['ask'].values()), 'brief')}"
        # No box for so many cards fits on A4.
        if name != "handout box" or len(site.workshop.state.deck.cards) < 100:
            timed(name, lambda offer=offer: site.post(offer["route"], **offer["ask"]))
    # The commands time the other formats, whose work is the same.
    for name in ("json", "html"):
        timed(f"export {name}", lambda name=name: site.post("/api/export", format=name))
    timed("review", lambda: site.post("/api/review"))


def _changes(timed, site):
    def list_with(minute, name):
        return f"{site.list.read_text('utf-8-sig')}2026-10-01 9:{minute},{pupil(minute)}x,{name}\n"

    site.list = site.workshop.state.source.path
    timed("change the title", lambda: site.post("/api/title", title="Arten"))
    timed("change the design", lambda: site.post("/api/design", school="#336699"))
    timed("change the language", lambda: site.post("/api/settings", language="fr"))
    timed("choose a column", lambda: site.post("/api/columns", author="Your name"))
    items = [each | {"column": ""} for each in site.get("/api/definition")["items"]]
    timed("change the items", lambda: site.post("/api/definition", items=items[1:], ranking=None))
    timed("save the list elsewhere", lambda: (save(site.list, list_with(10, "Zea mays")), site.deck()))
    timed("drop newer answers", lambda: site.upload("list", "a.csv", list_with(11, "Naja naja").encode()))
    timed("drop a photograph", lambda: site.add_photographs({f"{pupil(10)}x.jpg": "red"}))
    timed("refresh the figures", lambda: site.post("/api/refresh"))
    if len(history := site.workshop.state.history) > 1:
        timed("restore a version", lambda: site.post("/api/history/restore", number=history[-2].number))


def _games(timed, site):
    if view := timed("start a game", lambda: site.start("sensible", "sensible")):
        timed("finish a game", lambda: site.act(view, "finish"))


def _shelf(timed, shelf, site):
    picking = {"title": "Picked", "cards": 12, "pins": ""}
    timed("shelf", lambda: [shelf.get(each) for each in shelf.get("/api/shelf")["decks"][0]["pictures"]])
    timed("shelf: an empty deck", lambda: shelf.post("/api/shelf/empty", title="Empty"))
    timed("shelf: a ready deck", lambda: shelf.post("/api/shelf/ready", list="starter"))
    timed("shelf: a group", lambda: shelf.post("/api/shelf/group", group="beetles", country="", **picking))
    timed("shelf: drop a list", lambda: shelf.drop("a.csv", site.list.read_text("utf-8"), "List", like=OWN))
    timed("shelf: copy", lambda: shelf.post("/api/shelf/copy", name=OWN, title="Copy"))
    timed("shelf: pick", lambda: shelf.post("/api/shelf/pick", name=OWN, **picking))
    timed("start a class", lambda: shelf.post("/api/class/start", deck=OWN, address="127.0.0.1"))
    shelf.session.stop_class()
