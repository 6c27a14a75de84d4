"""This module runs `host`, from taking the port to what the teacher is told."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.locks import locked
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted
from deckbuilder.deck.decks import Deck
from deckbuilder.hosting.addresses import Addresses
from deckbuilder.hosting.app import MOST_REQUEST_BYTES, create_app
from deckbuilder.hosting.class_file import resume_class
from deckbuilder.hosting.classroom import MOST_PUPILS, Classroom
from deckbuilder.hosting.host import Host
from deckbuilder.hosting.hosted_table import Pace
from deckbuilder.languages.language import bundled_phrases
from deckbuilder.playroom.class_folder import LOCK_NAME
from deckbuilder.playroom.gallery import PICTURES_KEPT, Gallery, png_of
from deckbuilder.playroom.ports import listening_socket
from deckbuilder.playroom.server import serving
from deckbuilder.printing.card.design import Design

USUAL_PACE = Pace()
# Each pupil's device keeps one thread waiting for a change.
THREADS = MOST_PUPILS + 12


@dataclass(frozen=True)
class Lesson:
    room: Classroom
    addresses: Addresses
    pupils_link: str
    # The secret follows a #, so it is in no request line, and the page wipes it from the address bar.
    teacher_link: str
    notices: list[str]

    def announcement(self) -> Iterator[str]:
        listen, _, others = self.addresses
        if listen.is_loopback:
            yield f"Listening on {listen}, so only this computer can join."
        else:
            yield f"Listening on {listen}: until you stop it, any device on this network can reach the game."
            yield "None can reach your species list, your files or the editor."
        if self.room.pupils:
            yield f"Going on with the earlier class of {counted(len(self.room.pupils), 'pupil')}."
        yield f"\nPupils open {self.pupils_link} and type the code {self.room.join_code.code}"
        yield f"Your screen, for the projector: {self.teacher_link}"
        yield "Keep that link from the pupils: it starts and ends their games.\n"
        yield "If nobody can join:"
        for other in others:
            yield f"- If the pupils are on the network of {other.name}, add --address {other.address}"
        yield from (f"- {line}" for line in bundled_phrases("en", "play")["network_advice"].splitlines())
        yield ""


@contextmanager
def lesson(
    deck: Deck,
    settings: Settings,
    addresses: Addresses,
    port: int,
    pace: Pace = USUAL_PACE,
    or_any_port: bool = False,
) -> Iterator[Lesson]:
    """Host a class while the block runs. The pupils' devices find it again only on the same port."""
    room = Classroom(Gallery(deck, Design.from_settings(settings)), settings.out_folder, pace)
    host, notices = Host(room), list[str]()
    with (
        locked(room.folder / LOCK_NAME, 0, message("class.second_host")),
        listening_socket(str(addresses.listen), port, or_any_port) as listener,
    ):
        try:
            resume_class(room)
        except DeckbuilderError as error:
            notices.append(message("class.not_resumed", reason=error))
        secret = room.new_teacher_secret()
        host.save()
        notices += filter(None, [host.save_fault])
        link = f"http://{addresses.shown}:{listener.getsockname()[1]}/"
        server = serving(create_app(host, settings, link), listener, THREADS, MOST_REQUEST_BYTES)
        with _drawing_ahead(room.gallery), server, host.running():
            yield Lesson(room, addresses, link, f"{link}teacher#{secret}", notices)


@contextmanager
def _drawing_ahead(gallery: Gallery) -> Iterator[None]:
    """Draw the cards while the pupils join, so that the first round does not wait for its pictures."""
    # They are laid out now, as a layout must wait for any drawing, and would hold up every table meanwhile.
    cards = gallery.deck.species[: PICTURES_KEPT // 3]
    portraits = [gallery.back, *(gallery.front(card.id) for card in cards), *map(gallery.concealed, cards)]
    drawing = ThreadPoolExecutor(1)
    for portrait in portraits:
        drawing.submit(png_of, portrait)
    try:
        yield
    finally:
        drawing.shutdown(cancel_futures=True)
