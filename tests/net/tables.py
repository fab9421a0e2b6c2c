"""A table and its guests in one process, each guest with a user folder of its own."""

import os
from contextlib import contextmanager
from pathlib import Path

from derelict.ai.players import make_player
from derelict.content.maps import find_map, load_map
from derelict.net.forces import Forces
from derelict.net.guest import Guest
from derelict.net.lobby import Terms
from derelict.net.memory_link import MemoryLink
from derelict.net.table import Table
from derelict.session.ai_worker import AiWorker


@contextmanager
def at_home(name):
    home = os.environ["DERELICT_HOME"]
    os.environ["DERELICT_HOME"] = str(Path(home) / "guests" / name)
    try:
        yield
    finally:
        os.environ["DERELICT_HOME"] = home


def forces(name="mission-1", **terms):
    return Forces(load_map(find_map(name)), Terms(level="easy", **terms), seed=3)


class Room:
    def __init__(self, game=None, **options):
        self.table = Table(game or forces(), AiWorker(background=False), **options)
        self.guests, self.links, self.unplugged = [], {}, set()

    @property
    def session(self):
        return self.table.host.session

    def join(self, name, side=None, folder=None, **options):
        folder = folder or name

        def dial():
            link = self.links[folder] = MemoryLink()
            if folder in self.unplugged:
                link.close("Nobody answers.")
            else:
                self.table.attach(link.other)
            return link

        guest = Guest(dial, folder.encode().hex().ljust(32, "0")[:64], name, side, **options)
        self.guests.append((folder, guest))
        self.pump()
        return guest

    def cut(self, folder):
        self.unplugged.add(folder)
        self.links[folder].close("The link was cut.")
        self.pump()

    def mend(self, folder):
        self.unplugged.discard(folder)
        self.pump(dt=4)

    def pump(self, times=3, dt=0.01):
        for _ in range(times):
            self.table.update(dt)
            for folder, guest in self.guests:
                with at_home(folder):
                    guest.update(dt)
                while guest.client and guest.client.receive():
                    pass

    def move(self, guest):
        """Send the guest's next move, if it has one to make."""
        client = guest.client
        if client.local_to_move and not client.pending and not client.latest.delegated:
            seat = client.decision.seat
            client.submit(make_player(client.layout.mode, seat, "easy", 1).choose(client.view(seat)))

    def play_until(self, done):
        while not done():
            for _, guest in self.guests:
                assert guest.ended is None
                if guest.connected:
                    self.move(guest)
            self.pump(1, dt=0)


def duel():
    room = Room(begins_itself=True)
    return room, room.join("Ann", "squad"), room.join("Bo", "enemy")
