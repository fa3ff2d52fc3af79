"""Seats a simulated crew at a virtual table in front of the real box."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.simulator.crew import Cast, Crew
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage

NAMES = ("Anne", "Bart", "Cora", "Drake", "Edda", "Finn", "Grace")
# What a Camera Module 3 sees from 55 cm and from 75 cm.
VIEWS_MM = {"davy-jones": (710, 400), "jolly-roger": (970, 546)}


def seat_crew(game: str, cast: Cast, state_dir: Path, record: bool | Path = False) -> tuple[Rig, Stage, Crew]:
    stage = Stage(cast.seed, VIEWS_MM[game])
    rig = Rig(state_dir, stage.frame, cast.seed, record=record)
    rig.start(game, cast.players, cast.options)
    if game == "davy-jones":
        from companion.games.davy_jones import players as davy_jones

        return rig, stage, davy_jones.Crew(rig, stage, cast)
    from companion.games.jolly_roger import players as jolly_roger

    return rig, stage, jolly_roger.Crew(rig, stage, cast)


def play(
    game: str,
    cast: Cast,
    state_dir: Path,
    narrate: Callable[[str], None] = lambda line: None,
    record: bool | Path = False,
) -> dict[str, Any]:
    """One whole game. Returns the keys of `demo --headless --json`."""
    rig, _, crew = seat_crew(game, cast, state_dir, record)
    try:
        for sentence in crew.play():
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
        **vars(crew.tally),
        "record": str(rig.record),
    }
    return report | ({"recording": str(rig.box.recorder.last)} if record else {})
