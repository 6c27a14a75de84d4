"""This module builds what a pupil's device and the projector are sent. The projector gets no card."""

from deckbuilder.core.messages import translated
from deckbuilder.hosting.classroom import Pupil
from deckbuilder.hosting.host import Host
from deckbuilder.hosting.hosted_table import HostedTable
from deckbuilder.playroom.card_views import CardViewBuilder
from deckbuilder.playroom.choices import picture_address
from deckbuilder.playroom.messages import Document
from deckbuilder.playroom.table_view import players_of, table_view


def seat_reply(host: Host, pupil: Pupil) -> Document:
    room, number, view = host.room, None, None
    if place := room.place_of(pupil):
        table, seat = place
        number = room.tables.index(table) + 1
        phase, cards = table.phase(seat), CardViewBuilder(table.gallery, picture_address)
        view = table_view(table, cards, phase, None if phase in ("reveal", "over") else seat, seat)
        view |= {"ready": seat in table.ready, "paused": room.paused, "fault": None}
        # Not while they choose, as the message would lie over the table.
        if seat in table.idle and phase not in ("move", "over"):
            view["fault"] = table.gallery.design.language.text("play", "moved_for_you")
    state = {"revision": host.revision(pupil), "playing": room.playing, "paused": room.paused}
    return {**state, "name": pupil.name, "table": number, "view": view}


def class_reply(host: Host) -> Document:
    room, absent = host.room, host.room.absent
    faults = (host.save_fault, *(table.save_fault for table in room.tables))
    return {
        "code": room.join_code.code,
        "playing": room.playing,
        "paused": room.paused,
        "pupils": [
            {"id": each.id, "name": each.name, "away": each.id in absent, "seated": bool(room.place_of(each))}
            for each in room.pupils.values()
        ],
        "tables": list(map(_standing, room.tables)),
        "fault": translated(next(filter(None, faults), None), room.gallery.design.language.base),
    }


def _standing(table: HostedTable) -> Document:
    match, game = table.match, table.match.game
    return {
        "game": game.name,
        "seats": players_of(match, game.view(None).pile_sizes),
        "pupils": list(table.pupils),
        "winners": game.outcome.winners if game.outcome and table.is_over else (),
        "seconds_left": match.seconds_left,
        "over": table.is_over,
    }
