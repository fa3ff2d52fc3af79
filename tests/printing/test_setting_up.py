"""The sheet's set-up is in the order that the box asks for."""

import pytest

from companion.games import GAMES
from companion.games.davy_jones.rulebook import set_up
from companion.games.jolly_roger.rulebook import SET_UP
from companion.printing import rulebook
from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.ui import roles

# Screens that ask nothing new of the table.
IN_PASSING = ("looking", "turn", roles.PASSING, roles.HOLDING, roles.SEEN)


@pytest.mark.parametrize(
    ("game", "options", "steps"),
    [
        ("davy-jones", {"roles": "box"}, set_up({"roles": "box"})),
        ("davy-jones", {"roles": "cards"}, set_up({"roles": "cards"})),
        ("jolly-roger", {}, SET_UP),
    ],
)
def test_the_sheet_has_each_step_that_the_box_asks_for_in_its_order(tmp_path, game, options, steps):
    rig, _, bots = seat_bots(game, Cast(NAMES[: GAMES[game].seats[0]], seed=1, options=options), tmp_path)
    asked = [rig.screen.id]
    rig.observer = lambda: rig.screen.private or (rig.match.history and rig.match.moves) or asked.append(rig.screen.id)
    next(sentence for sentence in bots.play() if rig.match.history)
    rig.close()
    assert [id for id in dict.fromkeys(asked) if id not in IN_PASSING] == list(steps)
    printed = " ".join(dict(rulebook.sections(GAMES[game], options))["Setting up"])
    places = [printed.index(words) for words in steps.values()]
    assert places == sorted(places)
