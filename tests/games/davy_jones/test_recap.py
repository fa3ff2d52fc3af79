"""The story of a finished game, and the audit of its hands."""

import re
from dataclasses import replace

import pytest

from companion.engine.history import History
from companion.engine.record import Entry
from companion.games.davy_jones import GAME
from companion.games.davy_jones.rules.cards import face
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Correction,
    Discard,
    JokerDeath,
    Kill,
    Redeal,
    Reveal,
    Skip,
    Trade,
)
from companion.ui.events import Key
from companion.ui.layout import flaw
from companion.ui.screen import Option, Screen
from tests.evenings import header_of
from tests.games.davy_jones.dealer import KeenDealer
from tests.games.davy_jones.tables import ANNE, BART, CORA, DRAKE

AUDIT = Option("audit", "")


def played(*moves, players=4):
    """4♥ 9♣ 2♦ are in the shop, and 7♦ is on the pile."""
    history = History(GAME, header_of("davy-jones", players))
    history.add(*map(Entry, moves))
    return history


def test_a_hunters_win_tells_who_fed_davy_jones_how_near_he_came_and_where_it_turned():
    history = played(
        *(Buy(ANNE, "9H", "9C"), Discard(BART, "7H"), Buy(CORA, "10S", "9H"), Skip(DRAKE)),
        *(Skip(ANNE), Skip(BART), Buy(CORA, "8C", "7H"), Kill(DRAKE, BART, ("5S", "6S"), "hunter")),
        *(Buy(ANNE, "10C", "10S"), Skip(CORA), Skip(DRAKE), Kill(ANNE, CORA, ("10S", "AS"), "davy")),
    )
    assert history.recap.sentences == (
        "Cora was Davy Jones, and kept the secret for 12 turns.",
        "Anne fed 9♥ to Davy Jones.",
        "Bart chipped in with 7♥.",
        "In plain sight, Cora got as far as 16 of the 20 hearts: 9♥ 7♥ by turn 7.",
        "A close thing: 4♥ was still for sale, and would have made 20.",
        "On turn 8, Drake killed Bart, a fellow hunter.",
        "The turning point was turn 9, when Anne bought 10♠, which Davy Jones had laid down.",
        "On turn 12, Anne threw 10♠ A♠, just enough to sink Davy Jones.",
    )


@pytest.mark.parametrize(("third", "close"), [("2C", False), ("4C", True)])
def test_a_heart_that_he_is_known_to_have_had_nothing_to_pay_for_is_no_close_thing(third, close):
    fed = Trade(ANNE, BART, "9H", "AC"), Skip(BART), Trade(CORA, BART, "7H", "AD"), Trade(DRAKE, BART, third, "AS")
    story = " ".join(played(*fed, Kill(ANNE, BART, ("5S", "6S"), "davy")).recap.sentences)
    assert ("A close thing: 4♥" in story) == close


def test_he_keeps_no_secret_once_all_the_others_are_known_for_hunters():
    known = Skip(ANNE), Reveal(ANNE, "hunter"), Reveal(BART, "hunter"), Skip(BART), Skip(CORA)
    sentences = played(*known, Kill(ANNE, CORA, ("5S", "6S"), "davy"), players=3).recap.sentences
    assert sentences[0] == "Cora was Davy Jones, and played on unmasked from turn 1."


def test_a_heart_that_came_by_a_correction_is_laid_at_nobodys_door():
    moves = Discard(ANNE, "6H"), Correction(pile="9H"), Buy(BART, "10C", "9H"), Kill(CORA, BART, ("5S", "6S"), "davy")
    assert "No hunter was seen to feed Bart a heart." in played(*moves).recap.sentences


@pytest.mark.parametrize(("undone", "ending"), [((), "and never claimed."), ((Reveal(BART, "davy"),), "to win.")])
def test_hearts_that_may_have_been_claimed_and_undone_are_not_called_unclaimed(undone, ending):
    fed = Trade(ANNE, BART, "10H", "AC"), Skip(BART), Trade(CORA, BART, "9H", "2C"), Trade(DRAKE, BART, "8H", "3C")
    sentences = played(*fed, *undone, Kill(ANNE, BART, ("5S", "6S"), "davy")).recap.sentences
    assert next(sentence for sentence in sentences if "enough to win" in sentence).endswith(ending)


def test_a_win_on_hearts_turns_on_the_last_one_that_was_taken():
    history = played(
        *(Skip(ANNE), Discard(BART, "6H"), Skip(CORA), Trade(DRAKE, BART, "10H")),
        Claim(BART, ("10H", "8H", "3H"), "davy"),
    )
    assert history.recap.sentences[1:] == (
        "Drake fed 10♥ to Davy Jones.",
        "On turn 2, Bart let 6♥ go, just as a hunter might.",
        "The turning point was turn 4, when Bart got 10♥ in a trade with Drake.",
        "On turn 4, Bart laid down 10♥ 8♥ 3♥: 21 hearts, and the game.",
    )


@pytest.mark.parametrize(
    "move", [Discard(ANNE, "10H"), Buy(ANNE, "10H", "9C"), Trade(ANNE, CORA, "10H"), Trade(ANNE, CORA, "10C", "10H")]
)
def test_a_heart_that_davy_jones_parted_with_in_public_is_one_that_he_held(move):
    davy, name = (CORA, "Cora") if getattr(move, "take", None) == "10H" else (ANNE, "Anne")
    sentences = played(move, Kill(BART, davy, ("5S", "6S"), "davy")).recap.sentences
    assert f"In plain sight, {name} got as far as 10 of the 20 hearts: 10♥ by turn 1." in sentences


@pytest.mark.parametrize(("given", "taken", "worth"), [("5C", "4H", 14), ("5H", "4H", 15)])
def test_a_heart_that_he_shows_counts_with_those_that_he_held_at_that_moment(given, taken, worth):
    first = Trade(ANNE, BART, "10H"), Buy(BART, given, taken)
    rest = Skip(CORA), Skip(DRAKE), Skip(ANNE), Discard(BART, "10H"), Kill(CORA, BART, ("5S", "6S"), "davy")
    assert f"got as far as {worth} of" in " ".join(played(*first, *rest).recap.sentences)


def test_davy_jones_may_win_by_outliving_the_hunters():
    history = played(Kill(ANNE, BART, ("5S", "6S"), "hunter"), JokerDeath(ANNE, ("AC", "AD"), "hunter"), players=3)
    assert history.recap.sentences[-2:] == (
        "The turning point was turn 1, when Anne killed Bart, a fellow hunter.",
        "On turn 1, the Joker killed Anne. That left Davy Jones alone on deck.",
    )


def test_there_is_no_recap_before_the_end_or_once_the_end_is_undone():
    history = played(Buy(ANNE, "9H", "9C"))
    assert history.recap.sentences == history.outcome.roles == ()
    history.add(Entry(Kill(BART, CORA, ("5S", "6S"), "davy")))
    assert history.recap.sentences
    history.undo()
    assert history.recap.sentences == history.outcome.roles == ()


def test_what_a_player_did_before_a_new_deal_is_not_laid_to_davy_jones():
    before = (Buy(ANNE, "9H", "9C"), Buy(BART, "10C", "9H"), Reveal(CORA, "davy"), Redeal(), Redeal(done=True))
    sentences = played(*before, Kill(CORA, BART, ("5S", "6S"), "davy")).recap.sentences
    assert sentences[0] == "Bart was Davy Jones, once the roles had been dealt again on turn 2."
    assert not any("fed" in sentence for sentence in sentences)


def test_every_recap_fits_the_screen_and_names_only_cards_that_were_public():
    told = set()
    for seed in range(60):
        dealer = KeenDealer(seed)
        header = replace(dealer.header(), players=tuple(f"Blackbear{seat}" for seat in dealer.seats))
        history = History(GAME, header)
        while not dealer.winner:
            for line in dealer.play(dealer.choose()):
                history.follow(line)
        public = set(map(face, re.findall(r"'(\w+[SHDC])'", str([header.deal, history.lines]))))
        assert history.recap.sentences[0].startswith(f"Blackbear{dealer.davy} was Davy Jones")
        assert set(re.findall(r"\w+[♠♥♦♣]", " ".join(history.recap.sentences))) <= public
        told |= set(history.recap.sentences)
    assert not any(flaw(Screen("The story", (sentence,), ("A", "B", "C"))) for sentence in told)


@pytest.fixture
def ended(buttons):
    """Bart has bought 9♣, and Anne has killed Cora with two of her three cards."""
    buttons.rig.match.play(Skip(ANNE), Buy(BART, "10C", "9C"), Skip(CORA), Skip(DRAKE))
    buttons.kill("Cora", "5S", "6S")
    return buttons


def test_the_audit_is_offered_after_the_recap_and_finds_that_all_adds_up(ended):
    rig, lines = ended.rig, len(ended.rig.match.lines)
    while rig.screen.id in ("ending", "recap"):
        rig.tap(Key.OK)
    rig.pick(AUDIT)
    for hand in (("AC",), ("9C", "2S", "3S"), ("JOKER", "AH", "2H"), ("AD", "3D", "4D")):
        ended.press("Key in")
        ended.key_in(*hand)
    assert rig.screen.id == "audit-clean"
    rig.tap(Key.OK)
    assert (rig.screen.id, len(rig.match.lines)) == ("ending", lines)


def test_the_audit_blames_no_hunter_for_a_joker_that_may_be_from_before_new_roles(buttons):
    buttons.rig.match.play(Redeal(), Redeal(done=True))
    buttons.kill("Cora", "5S", "6S")
    buttons.rig.menu(AUDIT)
    buttons.press("Key in")
    buttons.key_in("JOKER")
    buttons.press("Skip", "Skip", "Skip")
    assert buttons.rig.screen.id == "audit-clean"


def test_the_audit_names_a_clash_and_lets_a_hand_be_skipped_or_keyed_again(ended):
    ended.rig.menu(AUDIT)
    ended.press("Skip", "Skip")
    ended.rig.tap(Key.BACK)
    assert ended.rig.screen.about == (BART,)
    ended.press("Key in")
    ended.key_in("8C", "2S", "3S")
    ended.press("Skip", "Skip")
    assert ended.rig.screen.lines == ("Bart bought 9♣, but Bart has 8♣ 2♠ 3♠",)
    assert {"Captain Bart's hand.", "Does not add up."} <= {*ended.rig.spoken}


def test_the_camera_reads_a_hand_for_the_audit(evening):
    rig = evening.rig
    evening.show("5S", "6S")
    evening.press("Kill", "Cora")
    evening.hold_ok()
    evening.take("5S", "6S")
    rig.menu(AUDIT)
    evening.press("Skip")
    evening.show("AD", "3D")
    evening.press("Laid")
    assert (rig.screen.id, rig.screen.about) == ("audit-hand", (BART,))
    evening.take("AD", "3D")
    evening.show("AD", "3D", "JOKER")
    evening.press("Laid")
    assert rig.screen.about == (BART, "AD", "3D", "JOKER")
    evening.press("Yes", "Skip", "Skip")
    assert rig.screen.lines == ("Bart has the Joker, which kills a hunter who draws it",)


def test_davy_jones_has_kept_no_secret_once_he_has_discarded_the_joker():
    history = played(
        *(Skip(ANNE), Skip(BART), Discard(CORA, "JOKER"), Skip(DRAKE), Kill(ANNE, CORA, ("10S", "AS"), "davy"))
    )
    assert history.recap.sentences[0] == "Cora was Davy Jones, in a game of 5 turns."
