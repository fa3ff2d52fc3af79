"""The trials behind the figures, in miniature."""

from collections import Counter

from companion.measuring import trials
from companion.simulator.pack import Pack


def test_a_small_trial_of_piles_jokers_and_hands_has_nothing_wrong():
    outcomes = Counter(outcome for _, outcome in trials.trials([Pack(5)], piles=1, tables=1, evenings=1, seed=1))
    assert not {"wrong", "false", "a false hand", "not learnt"} & outcomes.keys()
    assert (outcomes["found"], outcomes["right"] >= 40, outcomes["seen"] >= 10) == (2, True, True)
