"""Two processes share one world over loopback. Only edits are sent, as lines of JSON.

The host has the last word: it applies what a guest sends, and answers with all that has changed
since it last wrote to that guest. So the two agree even if both have edited one tile.
"""

import json
import multiprocessing
import socket
import zlib

from procgen import World

CONFIG = {"extends": "default", "seed": 42, "floors": [{"name": "deck"}, {"name": "rug"}]}
TURNS = 5
MAX_LINE = 2**20  # characters; a peer cannot make us read more
PATIENCE = 60  # seconds


def send(line, edits):
    print(json.dumps(edits), file=line, flush=True)


def receive(line):
    return json.loads(line.readline(MAX_LINE))


def report(who, world):
    area = world.area(0, 0, 16, 16)
    digest = zlib.crc32(area.floors.tobytes() + repr([*area.objects]).encode())
    gold = world.state_of(world.object_at(0, 3))["gold"]
    print(f"{who}: {(area.floors > 0).sum()} floors, {gold} gold, digest {digest:08x}", flush=True)


def guest(address):
    world = World(CONFIG)
    with socket.create_connection(address, PATIENCE) as peer, peer.makefile("rw") as line:
        world.apply_edits(receive(line))  # all that was built before we came
        for turn in range(TURNS):
            seen = world.revision
            world.set_floor(turn, 1, "rug")
            world.set_floor(9, 9, "rug")  # the host wants this tile too
            chest = world.object_at(0, 3)
            world.set_state(chest, gold=world.state_of(chest)["gold"] - 1)
            send(line, world.export_edits(since=seen))
            world.apply_edits(receive(line))
    report("Guest", world)


def host():
    world = World(CONFIG)
    world.set_state(world.place_object("chest", 0, 3), gold=20)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        other = multiprocessing.get_context("spawn").Process(
            target=guest, args=[server.getsockname()]
        )
        other.start()
        peer, _ = server.accept()
    with peer, peer.makefile("rw") as line:
        send(line, world.export_edits())
        for turn in range(TURNS):
            seen = world.revision
            world.set_floor(turn, 0, "deck")
            world.set_floor(9, 9, "deck")
            world.apply_edits(receive(line))  # ValueError, and no change, if it is malformed
            send(line, world.export_edits(since=seen))
    other.join()
    report("Host", world)


if __name__ == "__main__":
    host()
