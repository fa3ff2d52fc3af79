"""The chooser, on explanations of no game."""

from random import Random

from companion.errors import Foul
from companion.inference.chooser import UNEXPLAINED, Accept, Ask, Refuse, Wait, decide
from companion.inference.explanation import Explanation, cost_of

FOUL = Foul("Too little")


def card(label, cost, **more):
    return Explanation((label,), cost, {"place": "pile", "card": label}, **more)


def verdict(*explanations, pressed=True, can_wait=False):
    return decide(explanations, pressed=pressed, can_wait=can_wait)


def test_a_wide_margin_accepts_and_a_narrow_one_asks_what_parts_the_two():
    assert verdict(card("6H", 0), card("6D", 3)) == Accept(card("6H", 0))
    assert verdict(card("6D", 2), card("6H", 0), card("9H", 9)) == Ask(card("6H", 0), "card", ("6H", "6D"))


def test_the_first_fact_in_doubt_is_asked_about_though_the_two_best_agree_on_it():
    told = [("6H", "buy"), ("6H", "discard"), ("2C", "discard")]
    accounts = [Explanation((), cost, {"card": name, "kind": kind}) for cost, (name, kind) in enumerate(told)]
    assert verdict(*accounts) == Ask(accounts[0], "card", ("6H", "2C"))


def test_explanations_that_leave_the_same_table_are_no_rivals():
    assert isinstance(verdict(card("6H", 0), card("6H", 0.1)), Accept)


def test_a_doubt_waits_while_a_better_picture_may_come():
    assert verdict(card("6H", 0), card("6D", 1), can_wait=True) == Wait()
    assert isinstance(verdict(card("6H", 0), card("6D", 5), can_wait=True), Accept)


def test_an_accusation_and_a_reveal_take_a_wider_margin():
    assert isinstance(verdict(card("6H", 0, foul=FOUL), card("9H", 3.5)), Ask)
    assert isinstance(verdict(card("6H", 0, final=True), card("9H", 3.5)), Ask)
    assert verdict(card("6H", 0, foul=FOUL), card("9H", 4)) == Refuse(card("6H", 0, foul=FOUL), FOUL)


def test_once_the_table_has_been_asked_a_foul_takes_a_wider_margin_still_and_a_move_does_not():
    def after_a_question(*explanations):
        return decide(explanations, pressed=True, can_wait=False, asked=True)

    assert isinstance(after_a_question(card("6H", 0, foul=FOUL), card("9H", 4.5)), Ask)
    assert isinstance(after_a_question(card("6H", 0, foul=FOUL), card("9H", 6)), Refuse)
    assert isinstance(after_a_question(card("6H", 0), card("9H", 3)), Accept)


def test_without_a_press_it_demands_more_and_never_refuses():
    assert isinstance(verdict(card("6H", 0), card("6D", 4), pressed=False), Ask)
    assert isinstance(verdict(card("6H", 0), card("6D", 5), pressed=False), Accept)
    assert isinstance(verdict(card("6H", 0, foul=FOUL), pressed=False), Ask)


def test_the_best_of_bad_accounts_is_not_believed():
    assert verdict(card("6H", UNEXPLAINED)) == Ask(card("6H", UNEXPLAINED), None)
    assert verdict() == Ask(None, None)


def test_a_legal_reading_never_wins_for_being_legal():
    chance = Random(1)
    for _ in range(500):
        legal, foul = card("9H", chance.uniform(0, 9)), card("6H", chance.uniform(0, 9), foul=FOUL)
        assert getattr(verdict(legal, foul), "best", None) is min(legal, foul, key=lambda each: each.cost)


def test_no_reading_is_taken_for_certain():
    assert (round(cost_of(1 / 20)), round(cost_of(0))) == (3, 9)
