"""Seats simulated players at a virtual table in front of the real box."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from companion.games import GAMES
from companion.simulator.bots import Bots, Cast
from companion.simulator.leaks import PictureLeaks
from companion.simulator.part import players_of
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.simulator.teacher import teach

NAMES = ("Anne", "Bart", "Cora", "Drake", "Edda", "Finn", "Grace")


def seat_bots(game: str, cast: Cast, state_dir: Path, record: bool | Path = False) -> tuple[Rig, Stage, Bots]:
    players = players_of(GAMES[game])
    pack = players.odd_pack(cast.seed) if cast.taught and players.odd_pack else players.pack
    stage = Stage(cast.seed, players.view_mm, pack, cast.lean)
    rig = Rig(state_dir, stage.frame, cast.seed, record=record)
    if cast.taught:
        teach(rig, stage, game, Random(f"lesson {cast.seed}"))
    rig.start(game, cast.players, cast.options)
    return rig, stage, players.bots(rig, stage, cast)


def play(
    game: str,
    cast: Cast,
    state_dir: Path,
    narrate: Callable[[str], None] = lambda line: None,
    record: bool | Path = False,
) -> dict[str, Any]:
    """One whole game. Returns the keys of `demo --headless --json`."""
    rig, stage, bots = seat_bots(game, cast, state_dir, record)
    pictures = PictureLeaks(rig, stage)
    try:
        for sentence in bots.play():
            narrate(sentence or "")
        match = rig.match
        outcome = match.history.outcome if match and match.history else None
    finally:
        rig.close()
    report = {
        "game": game,
        "players": len(cast.players),
        "seed": cast.seed,
        "over": bool(outcome and outcome.over),
        "winner": outcome.winner if outcome else None,
        "presses": rig.presses,
        "questions": rig.questions,
        **vars(bots.tally),
        "leaks": bots.tally.leaks + pictures.count,
        "record": str(rig.record),
    }
    return report | ({"recording": str(rig.box.recorder.last)} if record else {})
