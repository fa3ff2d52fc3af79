"""The simulated crew's cards on the stage."""

from random import Random

from companion.games.davy_jones.players.cloth import SHOW, Cloth
from companion.games.davy_jones.players.deeds import Spread
from companion.games.davy_jones.players.habits import TIDY
from companion.simulator.stage import Stage


def test_a_card_that_is_laid_leaves_the_fan_and_the_rest_stay_in_view():
    stage = Stage(1)
    cloth = Cloth(stage, 3, TIDY, Random(0), lambda seconds: None)
    hand = cloth.hold_out(1, SHOW - 200, ("3S", "5S", "6H"))
    cloth.arrange(Spread(shown=("3S", "5S")))
    assert hand in stage.things and hand.face.fan == ("6H",)
