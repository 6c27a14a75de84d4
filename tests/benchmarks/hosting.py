"""40 devices at 10 tables on loopback: python -m tests.benchmarks.hosting [MINUTES]

They play Nature Challenge, with that time limit.
The real command runs in a process of its own. Each device asks for news as the page does, fetches the
pictures that it is shown, and takes 0.2 to 1 s over a move. A delay runs from just before a move is sent
until another device at that table has a view that includes it.
"""

import math
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path
from random import Random

from deckbuilder.deck.storage import write_deck
from deckbuilder.game.records import read_record
from tests.game.tables import replay
from tests.hosting.school import Caller, starter

DEVICES, TABLE_SIZE = 40, 4
MOST_SECONDS = 240
# Far less than a class takes to join. The cards are drawn meanwhile.
JOINING_SECONDS = 10


class Device(Caller):
    def __init__(self, address, code, number):
        super().__init__(address)
        self.secret = self("api/join", {"code": code, "name": f"Student {number}"})["token"]
        self.hands, self.random = Caller(address, self.secret), Random(number)
        # By the number of moves made: when this device sent that move, and when it first knew of it.
        self.sent, self.heard = {}, {}
        self.refused = []
        self.last = None

    def play(self, deadline):
        seen, answered, pictures = "", None, set()
        with ThreadPoolExecutor(1) as thumb, ThreadPoolExecutor(1) as loader:
            gallery, tasks = Caller(self.address), []
            while time.monotonic() < deadline and not (self.last and self.last["outcome"]):
                seat = self(f"api/seat?seen={seen}")
                seen, view = seat["revision"], seat["view"]
                self.last, now = view, time.monotonic()
                for number in range(len(self.heard) + 1, moves_in(view) + 1):
                    self.heard[number] = now
                for path in set(re.findall(r"cards/\w+\.png", str(view))) - pictures:
                    pictures.add(path)
                    tasks.append(loader.submit(lambda path=path: gallery.ask(path).raise_for_status()))
                if view["phase"] in ("move", "reveal") and view["step"] != answered:
                    answered = view["step"]
                    tasks.append(thumb.submit(self.answer, view))
            for task in tasks:
                task.result()

    def answer(self, view):
        time.sleep(self.random.uniform(0.2, 1))
        if view["phase"] == "reveal":
            self.hands.ask("api/seat/next", {"step": view["step"]})
            return
        move = self.random.choice(view["moves"])
        self.sent[moves_in(view) + 1] = time.monotonic(), move
        answer = self.hands.ask("api/seat/move", {"step": view["step"], "move": move})
        if not answer.ok:
            self.refused.append(answer.text)


def moves_in(view):
    return int(view["step"].partition("-")[0])


def run_class(folder, minutes):
    command = [sys.executable, "-m", "deckbuilder", "host", "--address", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([*command, "--no-browser"], cwd=folder, stdout=subprocess.PIPE, text=True) as host:
        watchdog = threading.Timer(MOST_SECONDS + 60, host.kill)
        watchdog.start()
        try:
            said = "".join(takewhile(lambda line: "Ctrl-C" not in line, host.stdout))
            address, code, secret = re.search(r"open (\S+) .* code (\w+).*#(\S+)", said, re.DOTALL).groups()
            devices = [Device(address, code, number) for number in range(DEVICES)]
            time.sleep(JOINING_SECONDS)
            setup = {"table_size": TABLE_SIZE, "minutes": minutes, "seed": 1}
            Caller(address, secret)("api/class/start", setup)
            with ThreadPoolExecutor(DEVICES) as pool:
                list(pool.map(Device.play, devices, [time.monotonic() + MOST_SECONDS] * DEVICES))
            return devices
        finally:
            watchdog.cancel()
            host.kill()


def main(minutes="1"):
    with tempfile.TemporaryDirectory() as name:
        folder, delays, lost, tables = Path(name), [], 0, {}
        deck = starter(folder)
        write_deck(deck, folder / "output" / "deck.json")
        devices = run_class(folder, float(minutes))
        for device in devices:
            tables.setdefault(device.last["id"], []).append(device)
        for id, table in tables.items():
            history = replay(read_record(folder / "output/hosting/games" / f"{id}.json"), deck).history
            for device in table:
                for number, (sent, move) in device.sent.items():
                    lost += history[number - 1 : number] != [(device.last["you"], move)]
                    heard = [other.heard.get(number, math.inf) for other in table if other is not device]
                    delays.append(max(heard) - sent)
    finished = sum(all(device.last["outcome"] for device in table) for table in tables.values())
    refused, cuts = sum(len(device.refused) for device in devices), statistics.quantiles(delays, n=100)
    print(f"{len(devices)} devices, {finished} of {len(tables)} tables played to the end")
    print(f"{len(delays)} moves, {lost} lost, {refused} refused")
    print(
        f"To the rest of the table: median {cuts[49]:.3f} s, 95% {cuts[94]:.3f} s, most {max(delays):.3f} s"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
