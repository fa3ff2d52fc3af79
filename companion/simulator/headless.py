"""Seats simulated players at a virtual table in front of the real box."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.games import GAMES
from companion.simulator.bots import Bots, Cast
from companion.simulator.leaks import PictureLeaks
from companion.simulator.part import players_of
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage

NAMES = ("Anne", "Bart", "Cora", "Drake", "Edda", "Finn", "Grace")


def seat_bots(game: str, cast: Cast, state_dir: Path, record: bool | Path = False) -> tuple[Rig, Stage, Bots]:
    players = players_of(GAMES[game])
    stage = Stage(cast.seed, players.view_mm, players.pack, cast.lean)
    rig = Rig(state_dir, stage.frame, cast.seed, record=record)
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
