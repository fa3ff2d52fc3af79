"""Backs and twins that pass for each other, as the tracker leaves their marks. Bart is to play."""

import pytest

from companion.games.jolly_roger.rules.cards import CARDS, PARROT
from companion.games.jolly_roger.rules.moves import Choose
from companion.games.jolly_roger.tracking import costs, tracker, turn
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES
from companion.games.jolly_roger.tracking.fates import Fates
from companion.games.jolly_roger.tracking.marks import Mark, follow, reconciled
from companion.inference.chooser import Accept, Ask, Wait, decide
from tests.games.jolly_roger.evening import save

# They leave him R1 and a parrot at red, B1 at blue and Y1 at yellow.
EARLIER = (
    *("R1 R2 B1 | G1 G1", "take 1", "R1 red", "R2 down red", "B1 blue", "G1 green", "G1 green"),
    *("Y1 | G2 G2 G3 G3", "take 2", "G2 green", "G2 green", "G3 green", "G3 green", "Y1 yellow"),
)
ANY = {*CARDS, PARROT}
PRESSED = turn.Hearing(pressed=True, waited=True, false=frozenset([turn.UNFINISHED]))


def mark(face, out, since, state="seen", role="new", angle=0.0, came=None):
    came = came or (max(since - 1, 0) if state == "missing" else since)
    return Mark(face, complex(out), angle, state, role, since, came)


def zones_of(state, split, **crews):
    """`split` has the picture in which each of the five cards went, or 0 if it still lies there."""
    zones = {}
    for (seat, spot), name in ZONES.items():
        recorded = [mark(face, 95 + 50 * at, 0, role="known") for at, face in enumerate(state.cards_at(seat, spot))]
        given = crews.get(spot, ()) if seat == 2 else ()
        zones[name] = reconciled(
            (*(() if any(it.role == "known" for it in given) else recorded), *given), state.cards_at(seat, spot)
        )
    five = zip(state.dealt[-5:], split, (0, 70, 200, 270, 340), strict=True)
    return zones | {LOOSE: tuple(mark(face, x, went or 1, "missing" if went else "seen") for face, went, x in five)}


def verdict(folder, piles, split, **crews):
    state = save(folder, *EARLIER, piles, "take 1")
    return decide(turn.explain(state, zones_of(state, split, **crews), PRESSED), pressed=True, can_wait=False)


def wrong_key_verdict(folder, piles, split):
    """He lays the first pile as two parrots, and presses the second one's key."""
    state = save(folder, *EARLIER, piles)
    zones = zones_of(state, split, blue=[mark(PARROT, 145, 2), mark(PARROT, 195, 3)])
    return decide(turn.explain_choice(state, zones, turn.Hearing(pressed=False), 2), pressed=True, can_wait=False)


def roles_after(crew, *tags):
    return [(it.face, it.role, it.state) for it in follow(crew, tags, 9, lambda _: False, crew=True, due=ANY)]


def kraken_verdict(folder, green, aside):
    """His kraken leaves the split in picture 3, and Anne's crew at green lies so."""
    state = save(folder, *EARLIER, "KRAKEN | B2 B3 B4 B5", "take 1", kraken="any")
    zones = zones_of(state, (3, 0, 0, 0, 0))
    crew = [mark(face, -95 - 50 * at, 0, role="known") for at, face in enumerate(state.faces(1, "green"))]
    zones |= {ZONES[1, "green"]: (*green, *crew[len(green) :]), LOOSE: (*zones[LOOSE], aside)}
    return decide(turn.explain(state, zones, PRESSED), pressed=True, can_wait=False)


def test_a_parrot_that_goes_under_a_sleeve_as_another_crew_is_pushed_was_not_taken_back(tmp_path):
    gone, pushed = mark(PARROT, 145, 3, "missing"), mark("B1", 90, 3, role="known")
    ruling = verdict(tmp_path, "Y2 | B2 B3 B4 B5", (2, 0, 0, 0, 0), yellow=[gone], blue=[pushed])
    assert ruling.best.cost == 0 and [entry.move.ship for entry in ruling.best.moves] == ["yellow"]


def test_a_parrot_that_was_taken_back_does_not_stand_in_for_one_under_a_sleeve(tmp_path):
    taken_back, hidden = mark(PARROT, 95, 4, "missing"), mark(PARROT, 145, 6, "missing")
    assert isinstance(verdict(tmp_path, "Y2 Y3 | B2 B3 B4", (2, 2, 0, 0, 0), green=[taken_back], yellow=[hidden]), Ask)


def test_a_parrot_that_is_laid_just_on_another_does_not_hide_one_too_many(tmp_path):
    yellow, green = [mark(PARROT, 145, 2, "covered"), mark(PARROT, 154, 3)], [mark(PARROT, 95, 3)]
    assert isinstance(verdict(tmp_path, "Y2 Y3 | B2 B3 B4", (2, 3, 0, 0, 0), yellow=yellow, green=green), Ask)


def test_a_back_that_comes_to_light_as_a_card_is_laid_is_not_refused_as_one_too_many(tmp_path):
    red = [mark("R1", 95, 0, role="known"), mark(PARROT, 93, 0, "covered", "known", 20)]
    red += [mark(PARROT, 166, 2), mark("R3", 224, 2)]
    assert isinstance(verdict(tmp_path, "R3 Y2 | B2 B3 B4", (2, 3, 0, 0, 0), red=red, blue=[mark(PARROT, 157, 3)]), Ask)


def test_a_card_that_was_never_seen_is_likeliest_in_a_crew_that_has_been_pushed(tmp_path):
    ruling = verdict(tmp_path, "Y2 | B2 B3 B4 B5", (2, 0, 0, 0, 0), blue=[mark("B1", 90, 2, role="known")])
    assert isinstance(ruling, Ask) and ruling.best.moves[0].move.ship == "blue"


def test_the_wrong_key_is_overruled_though_a_twin_of_a_played_card_lies_in_that_pile(tmp_path):
    ruling = wrong_key_verdict(tmp_path, "B2 Y2 | Y2 B3 B4", (2, 3, 0, 0, 0))
    assert isinstance(ruling, Accept) and ruling.best.moves[0].move == Choose(2, 1)


def test_a_back_that_a_push_has_brought_to_light_does_not_stand_in_for_covered_loot(tmp_path):
    red = [mark("R1", 90, 5, role="known"), mark(PARROT, 120, 0, "covered", "known", 20), mark(PARROT, 189, 5)]
    assert isinstance(verdict(tmp_path, "R3 Y2 | B2 B3 B4", (2, 3, 0, 0, 0), red=red, chest=[mark("Y2", 400, 3)]), Ask)


def test_a_last_back_at_the_angle_of_one_that_was_covered_is_not_taken_for_it():
    """After a Tortuga that would be a parrot left unturned, and a refusal."""
    crew = mark("R1", 95, 1, role="known"), mark(PARROT, 377, 2, "covered", "known")
    after = follow(crew, (mark("R1", 95, 0), mark(PARROT, 370, 0)), 3, lambda _: False, crew=True, due=ANY)
    assert [(it.role, it.state) for it in after] == [("known", "seen"), ("known", "covered"), ("new", "seen")]


def test_parrots_that_are_turned_and_then_pushed_pay_for_one_push(tmp_path):
    parrots = "R1 R2 B1 | G1 G1", "take 1", "R1 down red", "R2 down red", "B1 down red", *EARLIER[5:]
    state = save(tmp_path, *parrots, "TORTUGA | B2 B3 B4 B5", "take 1")
    backs = [mark(PARROT, out, 0, "covered", "known") for out in (120, 190, 260)]
    red = [*backs, mark("R1", 95, 3), mark("R2", 140, 3), mark("B1", 165, 3)]
    best, *_ = turn.explain(state, zones_of(state, (2, 0, 0, 0, 0), red=red), PRESSED)
    assert best.foul is None and best.cost == costs.CAME_DOWN_APART + costs.USE["nowhere"]["spent"]


def test_a_card_that_is_moved_while_a_hand_covers_its_old_place_is_not_refused(tmp_path):
    green, yellow = [mark("Y2", 95, 2, "hidden")], [mark("Y2", 145, 3, "unsure")]
    assert isinstance(verdict(tmp_path, "Y2 | B2 B3 B4 B5", (2, 0, 0, 0, 0), green=green, yellow=yellow), Ask)


def test_a_card_over_a_deeply_buried_twin_still_counts_once_it_is_covered(tmp_path):
    four = "R1 R2 R3 R4 | G1", "take 1", "R1 red", "R2 red", "R3 red", "R4 red", "G1 green"
    state = save(tmp_path, *four, *EARLIER[7:], "R1 R2 | B2 B3 B4", "take 1")
    red = [mark(f"R{number}", 90 + 5 * number, 0, "covered", "known") for number in range(1, 5)]
    red += [mark("R1", 120, 2, "covered"), mark("R2", 150, 3, angle=20)]
    zones = zones_of(state, (2, 3, 0, 0, 0), red=red, blue=[mark(PARROT, 95, 3)])
    assert isinstance(decide(turn.explain(state, zones, PRESSED), pressed=False, can_wait=True), Wait)


def test_a_card_filched_from_the_other_pile_does_not_change_the_choice_while_the_rest_of_that_lies_there(tmp_path):
    state = save(tmp_path, *EARLIER, "B2 R3 | B3 Y2 B2")
    red = [mark("R3", 195, 3)]
    zones = zones_of(
        state, (0, 3, 2, 2, 2), red=red, green=[mark(PARROT, 95, 3)], blue=[mark(PARROT, 145, 4, "unsure")]
    )
    assert isinstance(decide(turn.explain_choice(state, zones, PRESSED, 2), pressed=True, can_wait=False), Ask)


def test_a_card_that_was_taken_back_casts_no_doubt_on_itself_when_it_is_laid_again(tmp_path):
    blue = [mark("B2", 145, 0, "missing"), mark("B2", 180, 3)]
    found = verdict(tmp_path, "B2 | B3 B4 B5 Y2", (2, 0, 0, 0, 0), blue=blue, green=[mark(PARROT, 95, 3)])
    assert found.best.foul.rule == "One parrot too many"


def test_a_card_over_its_twin_is_no_slid_twin_if_it_alone_has_left_the_split(tmp_path):
    blue = [mark("B1", 95, 0, "covered", "known"), mark("B1", 117, 2)]
    found = verdict(tmp_path, "B1 | B3 B4 B5 Y2", (2, 0, 0, 0, 0), blue=blue, green=[mark(PARROT, 95, 3)])
    assert found.best.foul.rule == "One parrot too many"


@pytest.mark.parametrize(("pile", "ruling"), [("Y2", Ask), ("R3", Accept)])
def test_loot_that_may_be_an_older_twin_does_not_hide_a_parrot_too_many(tmp_path, pile, ruling):
    loot = "Y2 Y3 | G4 G5 G5", "take 1", "Y2 chest", "Y3 chest", "G4 green", "G5 green", "G5 green"
    between = "R4 | R1 R2 B5 B2", "take 1", "R4 red", "R1 red", "R2 red", "B5 blue", "B2 blue"
    state = save(tmp_path, *EARLIER, *loot, *between, f"{pile} | B2 B3 B4 Y1", "take 1")
    chest = [mark("Y2", 400, 1, "covered", "known"), mark("Y3", 405, 2, "covered", "known", 20)]
    zones = zones_of(state, (5, 0, 0, 0, 0), chest=[*chest, mark("Y2", 403, 6)], green=[mark(PARROT, 95, 7)])
    assert isinstance(decide(turn.explain(state, zones, PRESSED), pressed=True, can_wait=False), ruling)


def test_of_two_backs_that_are_laid_at_once_neither_is_one_that_lies_buried_nearer_the_ship():
    crew = mark(PARROT, 95, 1, "covered", "known"), mark("R1", 110, 1, role="known", angle=20)
    after = roles_after(crew, mark("R1", 110, 0, angle=20), mark(PARROT, 200, 0), mark(PARROT, 260, 0))
    assert after[0] == (PARROT, "known", "covered") and after[2:] == [(PARROT, "new", "seen")] * 2


def test_backs_that_are_laid_after_a_tortuga_are_not_the_one_that_it_has_turned():
    crew = (mark(PARROT, 95, 1, role="known"),)
    after = roles_after(crew, mark("B1", 96, 0), mark(PARROT, 160, 0), mark(PARROT, 220, 0))
    assert after[0] == (PARROT, "known", "covered") and after[2:] == [(PARROT, "new", "seen")] * 2


def test_a_parrot_that_goes_under_a_glass_as_a_new_card_is_pushed_was_not_taken_back(tmp_path):
    red, blue = [mark(PARROT, 195, 5, "missing", came=2)], [mark("B2", 145, 5, came=3)]
    found = verdict(tmp_path, "Y2 B2 | B3 B4 B5", (2, 3, 0, 0, 0), red=red, blue=blue, green=[mark(PARROT, 95, 3)])
    assert isinstance(found, Ask)


def test_a_back_that_came_to_light_before_the_turn_does_not_stand_in_for_a_card_that_is_still_in_hand(tmp_path):
    red = [mark("R1", 95, 0, role="known"), mark(PARROT, 160, 1, "missing", "known", 20), mark(PARROT, 140, 2)]
    state = save(tmp_path, *EARLIER, "Y2 | B2 B3 B4 B5", "take 1")
    accounts = turn.explain(state, zones_of(state, (4, 0, 0, 0, 0), red=red), turn.Hearing(pressed=True))
    assert isinstance(decide(accounts, pressed=True, can_wait=True), Wait)


def test_a_back_that_a_push_has_moved_while_the_rest_are_lost_to_view_is_not_surely_new(tmp_path):
    red = [mark("R1", 95, 2, "missing", "known"), mark(PARROT, 190, 2, "missing", "known"), mark(PARROT, 120, 2)]
    state = save(tmp_path, *EARLIER, "Y2 | B2 B3 B4 B5", "take 1")
    accounts = turn.explain(state, zones_of(state, (2, 0, 0, 0, 0), red=red), turn.Hearing(pressed=False))
    assert isinstance(decide(accounts, pressed=False, can_wait=True), Wait)


def test_a_kraken_that_leaves_no_trace_is_not_said_to_have_taken_a_buried_card(tmp_path):
    buried = mark("G1", -95, 0, "covered", "known")
    assert isinstance(kraken_verdict(tmp_path, [buried], mark("KRAKEN", 600, 3, role="stray")), Ask)


@pytest.mark.parametrize(("showing", "ruling"), [("seen", Accept), ("unsure", Ask)])
def test_a_kraken_in_a_fan_that_hides_a_card_has_not_taken_it(tmp_path, showing, ruling):
    green = [mark("G1", -95, 0, "covered", "known"), mark("G1", -145, 0, role="known")]
    green += [mark("G2", -195, 4, "missing", "known")]
    assert isinstance(kraken_verdict(tmp_path, green, mark("KRAKEN", 600, 4, showing, "stray")), ruling)


def test_a_pile_that_a_hand_covers_is_not_taken_for_chosen(tmp_path):
    state = save(tmp_path, *EARLIER, "KRAKEN Y2 | B2 B3 B4")
    zones = zones_of(state, (0, 0, 0, 0, 0))
    hidden = [mark(it.face, it.place, 1, "hidden") for it in zones[LOOSE][:2]]
    zones[LOOSE] = (*hidden, *zones[LOOSE][2:], mark("KRAKEN", 900, 2, role="stray"))
    ruling = decide(turn.explain_choice(state, zones, turn.Hearing(pressed=False), None), pressed=False, can_wait=True)
    assert isinstance(ruling, Accept) and not ruling.best.moves


def test_a_back_that_was_pushed_in_a_tortuga_s_turn_is_asked_about_before_it_is_refused(tmp_path):
    red = [mark("R1", 95, 0, role="known"), mark(PARROT, 200, 3, role="known")]
    state = save(tmp_path, *EARLIER, "TORTUGA | B2 B3 B4 B5", "take 1")
    zones = zones_of(state, (2, 0, 0, 0, 0), red=red)
    zones[LOOSE] += (mark("TORTUGA", 600, 2, role="stray"),)
    assert [it.foul is None for it in turn.explain(state, zones, PRESSED)[:2]] == [True, False]
    assert isinstance(decide(turn.explain(state, zones, PRESSED), pressed=True, can_wait=False), Ask)


def test_the_wrong_key_is_doubted_for_the_order_in_which_the_piles_were_played(tmp_path):
    ruling = wrong_key_verdict(tmp_path, "B2 Y2 | Y3 B3 B4", (2, 3, 4, 5, 6))
    assert isinstance(ruling, Ask) and ruling.best.moves[0].move == Choose(2, 1)


def test_a_special_that_is_put_aside_once_its_twin_has_left_the_other_pile_may_be_that_twin(tmp_path):
    state = save(tmp_path, *EARLIER, "KRAKEN Y2 | KRAKEN B3 B4", "take 1")
    zones = zones_of(state, (2, 2, 3, 3, 3))
    zones[LOOSE] += (mark("KRAKEN", 600, 4, role="stray"),)
    assert Fates(state, zones, turning=False).places == ["nowhere", "nowhere"]


def test_a_parrot_that_went_before_its_card_last_left_the_split_was_taken_back(tmp_path):
    pushed, taken_back = mark("R1", 90, 5, role="known"), mark(PARROT, 145, 4, "missing")
    assert isinstance(verdict(tmp_path, "Y2 | B2 B3 B4 B5", (5, 0, 0, 0, 0), red=[pushed], blue=[taken_back]), Ask)


def test_a_back_that_a_hand_hides_in_a_tortuga_s_turn_is_not_taken_for_turned(tmp_path):
    red = [mark("R1", 95, 0, role="known"), mark(PARROT, 140, 0, "hidden", "known")]
    state = save(tmp_path, *EARLIER, "TORTUGA | B2 B3 B4 B5", "take 1")
    zones = zones_of(state, (2, 0, 0, 0, 0), red=red)
    zones[LOOSE] += (mark("TORTUGA", 600, 2, role="stray"),)
    assert isinstance(decide(turn.explain(state, zones, PRESSED), pressed=True, can_wait=False), Ask)


@pytest.mark.parametrize(
    ("out", "left", "odds"), [(145, 2, 0), (145, 3, costs.SWAPPED), (175, 2, costs.LAID["covered"])]
)
def test_a_back_with_the_next_card_in_its_very_place_may_have_been_turned_or_taken_back(tmp_path, out, left, odds):
    state = save(tmp_path, *EARLIER, "B2 | Y2 B3 B4 B5", "take 1")
    blue = [mark("B1", 95, 0, role="known"), mark(PARROT, 140, 2, "covered"), mark("B2", out, 3)]
    best = turn.explain(state, zones_of(state, (left, 0, 0, 0, 0), blue=blue), PRESSED)[:2]
    assert [it.cost for it in best if it.foul is None] == [odds]


def test_a_last_back_that_two_tags_are_like_after_a_push_is_left_in_doubt():
    crew = [mark(PARROT, out, 1, role="known", angle=angle) for out, angle in ((230, 20), (300, 10), (430, 0))]
    after = roles_after(crew, mark(PARROT, 210, 0, angle=20), mark(PARROT, 370, 0), mark(PARROT, 424, 0, angle=2))
    assert after[-1] == (PARROT, "new", "seen")


def test_a_back_that_comes_on_a_face_after_another_card_is_not_surely_that_face_turned_over(tmp_path):
    blue = mark("B2", 145, 3, "covered"), mark(PARROT, 150, 5)
    crews = {"blue": blue, "yellow": [mark("Y2", 145, 4)], "green": [mark(PARROT, 95, 5)]}
    assert isinstance(verdict(tmp_path, "B2 Y2 B3 | G4 G5", (2, 2, 2, 0, 0), **crews), Ask)


def test_a_card_that_is_laid_just_on_its_twin_does_not_hide_a_parrot_too_many(tmp_path):
    blue = [mark("B1", 95, 0, "covered", "known"), mark("B1", 104, 3)]
    assert isinstance(
        verdict(tmp_path, "B1 | B3 B4 B5 Y2", (2, 0, 0, 0, 0), blue=blue, green=[mark(PARROT, 95, 3)]), Ask
    )


def test_a_back_is_still_due_though_a_card_that_never_left_the_split_seems_new(tmp_path):
    """A back that is not due, in a crew that is pushed, is taken for an old one that was covered."""
    state = save(tmp_path, *EARLIER, "B2 Y2 | G4 G5 R3", "take 1")
    zones = zones_of(state, (3, 3, 0, 0, 0), blue=[mark("B1", 104, 1), mark("B2", 150, 3)])
    assert PARROT in tracker._due(zones, state)
