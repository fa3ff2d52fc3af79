"""Whole games by the simulated crew, through frames, pins and the OLED."""

from itertools import takewhile
from pathlib import Path
from random import Random

import pytest

from companion.games.davy_jones.players import tactics
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.handset import CardKeys
from companion.games.davy_jones.rules.moves import Correction, Discard, JokerDeath
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES
from companion.storage import journal

GAME = "davy-jones"


def played(folder, sloppy, *games):
    reports = [
        headless.play(GAME, Cast(NAMES[:players], seed, sloppy=sloppy), folder / str(seed)) for players, seed in games
    ]
    for report in reports:
        assert report["over"]
        assert (report["misjudged"], report["leaks"], report["fouls"]) == (0, 0, report["fouls_caught"])
    return reports


def per_move(reports, key):
    return sum(report[key] for report in reports) / sum(report["moves"] for report in reports)


def test_a_tidy_crew_of_any_size_is_never_misjudged_and_uses_every_kind_of_move(tmp_path):
    reports = played(tmp_path, False, *((3 + seed, seed) for seed in range(5)))
    assert per_move(reports, "presses") <= 3
    assert per_move(reports, "questions") <= 0.25
    lines = [line for report in reports for line in journal.judge(Path(report["record"])).history.lines]
    assert {line["move"] for line in lines} >= {"buy", "trade", "discard", "kill", "joker", "claim"}


def test_a_sloppy_crew_is_never_misjudged_and_gets_away_with_no_foul(tmp_path):
    reports = played(tmp_path, True, (3, 0), (5, 2), (7, 5481), (5, 8058))
    assert all(report["fouls"] for report in reports)


def test_the_tally_notices_a_box_that_has_the_wrong_card(tmp_path):
    rig, _, crew = headless.seat_bots(GAME, Cast(NAMES[:4], 1), tmp_path)
    steps = crew.play()
    next(steps)
    rig.match.play(Correction(shop=(*rig.match.table.shop[:2], rig.match.table.unseen[0])))
    assert "gives up" in list(steps)[-1]
    assert crew.tally.misjudged


@pytest.fixture
def visit(tmp_path):
    rig, _, crew = headless.seat_bots(GAME, Cast(NAMES[:4], 1), tmp_path)
    steps = crew.play()
    next(steps)
    crew.visitor = rig.match.table.turn
    assert next(steps) is None
    return rig, crew, steps


def test_a_visitor_is_refused_a_cheat_and_plays_on(visit):
    rig, crew, steps = visit
    table, hand = rig.match.table, crew.seat().hand
    cheap, dear = min(hand, key=table.worth), max(table.shop, key=table.worth)
    crew.put(hand.index(cheap), f"shop-{table.shop.index(dear)}")
    for key in ("Trade", "Retry"):
        rig.wait(1)
        rig.press(key)
        CardKeys(rig).await_look()
        assert (rig.screen.title == "Not allowed") == (key == "Trade")
        crew.take_back()
    crew.put(hand.index(cheap), "discard")
    rig.press("Discard")
    rig.wait(1)
    assert "discarded" in next(steps)
    assert cheap not in crew.seat().hand
    assert list(takewhile(bool, steps))
    assert crew.tally.misjudged == 0


def test_the_crew_takes_over_from_a_visitor_who_leaves_in_the_middle_of_a_move(visit):
    rig, crew, steps = visit
    with pytest.raises(ValueError, match="cannot be put"):
        crew.put(3, "show")
    crew.put(0, "show")
    rig.press("Kill")
    rig.wait(4)
    crew.visitor = None
    assert all(steps)
    assert (rig.match.history.outcome.over, crew.tally.misjudged) == (True, 0)


@pytest.mark.parametrize("davy", [1, 3])
def test_after_new_roles_only_a_joker_that_was_drawn_by_a_hunter_kills(davy):
    dealer = Dealer(4, Random(1), 1, "shop")
    dealer.turn, dealer.davy = 1, davy
    dealer.exchange("JOKER", dealer.deck[-1])
    dealer.apply(Discard(1, dealer.hands[1][0]))
    dealer.davy = 2
    assert isinstance(tactics.declaration(dealer, 1), JokerDeath) == (davy != 1)
