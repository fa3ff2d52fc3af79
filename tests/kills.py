"""Kills a playing box again and again: `python -m tests.kills FOLDER COUNT`. It forks, so pytest cannot host it."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from random import Random

from companion.simulator.rig import Rig
from companion.storage import journal
from companion.storage.store import Store
from tests.evenings import fumble, saved_game

GAMES = ("davy-jones", "jolly-roger")


def play(folder, seed, pipe):
    """Tells the pipe of each write that is about to start, and of the record each time the box says "accepted"."""
    rig, random = Rig(folder), Random(seed)
    sys.addaudithook(lambda event, details: event == "open" and str(folder) in str(details[0]) and print(file=pipe))
    number = rig.box.evening.number

    def acknowledged():
        if "accepted" in rig.sounds and rig.box.evening.number == number and rig.match:
            print(json.dumps(rig.box.evening.record_lines), file=pipe)
        rig.sounds.clear()

    rig.observer = acknowledged
    print(file=pipe)
    while True:
        fumble(rig, random)
        if not rig.match or rig.box.evening.number != number or rig.match.history.outcome.over:
            print(file=pipe)
            signal.pause()


def kill_once(folder, random):
    """The last record that was acknowledged. Most kills aim at a write, which is where they can do harm."""
    (reading, writing), seed = os.pipe(), random.random()
    if (child := os.fork()) == 0:
        try:
            play(folder, seed, os.fdopen(writing, "w", buffering=1))
        finally:
            os.write(2, str(sys.exc_info()).encode())
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        said = [pipe.readline()]
        if random.random() < 0.7:
            said.append(pipe.readline())
            time.sleep(random.uniform(0, 0.01) ** 2 * 100)
        else:
            time.sleep(random.uniform(0, 0.05))
        os.kill(child, signal.SIGKILL)
        said += pipe.readlines()
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    return next((json.loads(line) for line in reversed(said) if line.endswith("]\n")), [])


def main(folder, count):
    random, games, acknowledged, fresh = Random(0), 0, 0, True
    for game in GAMES:  # loads all that a child needs
        saved_game(folder / game, game)
        Rig(folder / game).close()
    for _ in range(count):
        if fresh:
            games += 1
            box = folder / str(games)
            saved_game(box, GAMES[games % 2], players=(7, 2)[games % 2], davy=random.randint(1, 7))
            record, vault = Store(box).record_path(1), Store(box).vault_path(1)
            roles, lines = vault.exists() and vault.read_bytes(), ()
        told = kill_once(box, random)
        before, judged = lines, journal.judge(record)
        lines = judged.lines
        assert lines[: len(before)] == before and list(lines[: len(told)]) == told, "an acknowledged move is lost"
        acknowledged += bool(told)
        store = Store(box)
        # A table may ask for new roles after undoing a reveal, and may leave the game.
        fresh = judged.history.outcome.over or store.memory.left or store.newest > 1 or len(lines) > 12
        if not fresh and not any(line.get("move") == "undo" for line in lines):
            assert (vault.exists() and vault.read_bytes()) == roles, "a role has changed"
        rig = Rig(box)
        assert fresh or rig.match.table == judged.history.table
        assert not (box / "set-aside").exists()
        rig.close()
    print(json.dumps({"kills": count, "after_a_move": acknowledged}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
