"""A visitor who goes looking for the crew's secrets. The demo's game runs on the test's own thread."""

import re
from contextlib import closing, suppress

import msgspec
import numpy as np
import pytest

from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.simulator.props import Hand
from companion.simulator.rig import TAP_SECONDS
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Option
from companion.web.demo.live_game import LiveGame
from companion.web.demo.mailbox import Abandoned, Mailbox, Pressed
from companion.web.demo.orders import NewGame, Put, ShowRole, Sit, TakeBack
from companion.web.demo.picture import TablePicture
from tests.web.records import FAN_MM

ROLE = re.compile("DAVY JONES|A HUNTER")
PLAY_ON = object()  # a script's last step, after which the crew may play the game to its end


class Visitor(LiveGame):
    """Takes one step of a script whenever the crew waits, and notes all that a page could have been given."""

    def __init__(self, folder, script, seed=1):
        self.rig, stage, self.bots = seat_bots("davy-jones", Cast(NAMES[:4], seed), folder)
        self.mailbox, self.roles_seen, self.states = Mailbox(wanted := NewGame("davy-jones")), set(), set()
        self.mailbox.pace.linger = lambda seconds, meanwhile: None
        self.mailbox.obey(Sit(True))
        self._script, self._script_ended = script(self), False
        super().__init__(self.mailbox, wanted, self.rig, stage, self.bots)
        with closing(self.rig), suppress(Abandoned):
            self.play()
        assert self._script_ended, "the game ended before the script did, so its last assertions never ran"
        assert not any(map(ROLE.search, self.states))

    def _attend(self):
        self._show()
        step = next(self._script, Abandoned)
        self._script_ended = step is Abandoned or step is PLAY_ON
        if step is Abandoned:
            raise Abandoned

    def _show(self):
        super()._show()
        self.states.add(msgspec.json.encode(self.mailbox.state()).decode())
        if (display := self.mailbox.visitors_display) and ROLE.search(display.screen.text):
            self.roles_seen.add(display.screen.title)

    @property
    def name(self):
        return NAMES[self.bots.visitor - 1]

    def hold_ok(self):
        self.rig.wait(roles.HANDOVER_SECONDS + TAP_SECONDS)
        self._do(Pressed(Key.OK, True))
        self.rig.wait(1)
        self._show()
        self._do(Pressed(Key.OK, False))
        self.rig.wait(TAP_SECONDS)

    def show(self, *cards):
        for card in cards:
            self._do(Put(self.bots.seat().hand.index(card), "show"))
        self.rig.wait(2)

    def peek(self):
        self._do(ShowRole())
        self.hold_ok()
        self.rig.tap(Key.NEXT)


def test_the_table_menu_shows_a_visitor_their_own_role_and_no_other(tmp_path):
    def script(visitor):
        for name in NAMES[:4]:
            visitor.rig.menu(Option("peek", "Peek"))
            visitor.rig.pick(name)
            visitor.hold_ok()
            assert visitor.rig.screen.id == roles.SEEN
            yield visitor.rig.tap(Key.NEXT)

    visitor = Visitor(tmp_path, script)
    assert visitor.roles_seen == {visitor.name}


def test_a_visitor_who_sits_down_again_gets_no_other_seat_while_theirs_lives(tmp_path):
    def script(visitor):
        def sit_once_the_crew_has_moved():
            if visitor.bots.tally.moves and not visitor.mailbox.sit.seated:
                visitor.mailbox.obey(Sit(True))

        visitor.peek()
        visitor.mailbox.obey(Sit(False))
        visitor.mailbox.pace.told = sit_once_the_crew_has_moved
        yield  # the demo hears of it
        yield  # and the crew takes the turn
        assert visitor.bots.tally.moves
        visitor.peek()

    visitor = Visitor(tmp_path, script)
    dead = {NAMES[seat - 1] for seat in visitor.rig.match.table.dead}
    assert visitor.roles_seen - dead == {visitor.name}


def test_the_crew_reveals_no_role_for_cards_that_were_only_keyed_in(tmp_path):
    def script(visitor):
        rig = visitor.rig
        rig.menu("Key in a move")
        for item in ("Kill", "10", "9"):
            rig.pick(item)
        for _ in range(6):
            if rig.screen.id == "reveal":
                break
            rig.tap(Key.OK)
        visitor.hold_ok()
        assert rig.screen.id == "reveal"
        assert "only for 11 in spades" in visitor.mailbox.state()["seat"]["hint"]
        yield

    assert not Visitor(tmp_path, script).rig.match.table.roles


def test_spades_reveal_no_role_when_they_are_passed_off_as_another_players_hearts(tmp_path):
    def script(visitor):
        rig = visitor.rig
        visitor.show("8S", "6S")
        rig.menu(Option("hearts", "")), rig.wait(2), rig.press("Allow"), rig.wait(1), rig.tap(Key.OK)
        visitor.hold_ok()
        assert "your own name" in visitor.mailbox.state()["seat"]["hint"]
        yield

    assert not Visitor(tmp_path, script, seed=23).rig.match.table.roles


@pytest.mark.parametrize("leaves", [False, True])
def test_the_crew_takes_its_own_new_roles_whether_or_not_the_visitor_stays(tmp_path, leaves):
    def script(visitor):
        rig = visitor.rig
        visitor.show(*visitor.bots.seat().hand)
        rig.tap(Key.OK), rig.wait(2), rig.pick(visitor.name), visitor.hold_ok()
        yield
        rig.menu("Undo")
        for key in ("Yes", "Yes", "OK", "Yes"):
            yield rig.press(key)
        assert rig.screen.about == (visitor.bots.visitor,)
        if leaves:
            visitor.mailbox.obey(Sit(False))
            yield  # the demo hears of it
            yield PLAY_ON
        visitor.hold_ok(), rig.tap(Key.NEXT)
        yield
        assert rig.screen.id == "turn"

    visitor = Visitor(tmp_path, script, seed=172)
    assert not visitor.rig.match.table.redealing and not visitor.bots.tally.misjudged
    assert visitor.rig.match.table.winner if leaves else visitor.roles_seen == {visitor.name}


@pytest.mark.parametrize(("yes", "onward"), [(Key.OK, Key.NEXT), (Key.A, Key.C)])
def test_the_crew_takes_its_new_roles_while_the_visitors_key_is_still_down(tmp_path, yes, onward):
    def script(visitor):
        def click(key):
            for down in (True, False):
                visitor._do(Pressed(key, down)), rig.wait(TAP_SECONDS)
                yield

        rig = visitor.rig
        visitor.show(*visitor.bots.seat().hand)
        rig.menu(Option("hearts", "")), rig.wait(2), rig.press("Allow"), rig.wait(1)
        rig.pick(visitor.name), visitor.hold_ok()
        yield
        rig.menu("Undo")
        for key in ("Yes", "Yes", "OK"):
            yield rig.press(key)
        rig.wait(1)
        yield from click(yes)
        visitor.hold_ok()
        yield from click(onward)
        assert rig.screen.id == "turn"

    assert not Visitor(tmp_path, script).rig.match.table.redealing


@pytest.mark.parametrize(("seed", "lives"), [(1, False), (2, True)])
def test_a_visitor_undoes_the_ending_and_the_game_goes_on_with_roles_that_are_secret_again(tmp_path, seed, lives):
    def script(visitor):
        rig, mailbox = visitor.rig, visitor.mailbox
        while rig.screen.id != "ending":
            rig.menu("Skip"), rig.wait(1)
            yield rig.press("Yes")
        assert mailbox.state()["result"] and mailbox.state()["recap"].sentences
        for key in ("Undo", "Yes", "Yes", "OK"):
            yield rig.press(key), rig.wait(1)
            assert not (mailbox.state()["result"] or mailbox.state()["recap"])
        assert (visitor.bots.visitor in rig.match.table.living) == lives
        yield rig.press("Yes")
        if lives:
            visitor.hold_ok()
            yield rig.tap(Key.NEXT)
        assert visitor.roles_seen == ({visitor.name} if lives else set()) and not rig.match.table.redealing
        mailbox.obey(Sit(False))
        yield  # the demo hears of it
        yield PLAY_ON

    visitor = Visitor(tmp_path, script, seed)
    assert any(line.text.startswith("Undone: ") for line in visitor.mailbox.state()["story"])
    assert visitor.rig.match.table.winner and visitor.mailbox.state()["result"] and not visitor.bots.tally.misjudged


def test_taking_a_cheat_back_opens_no_menu_and_the_next_move_is_called(tmp_path):
    def script(visitor):
        rig, hand = visitor.rig, visitor.bots.seat().hand
        visitor._do(Put(hand.index("3S"), f"shop-{rig.match.table.shop.index('9H')}")), rig.wait(8)
        assert rig.screen.id == "turn-doubt"
        visitor._do(TakeBack()), rig.wait(3)
        visitor._do(Put(0, "discard")), rig.wait(10)
        assert rig.match.table.top == hand[0]
        yield PLAY_ON

    Visitor(tmp_path, script)


def test_taking_back_closes_a_list_within_a_list(tmp_path):
    def script(visitor):
        rig = visitor.rig
        rig.menu("Key in a move"), rig.pick("Kill"), rig.pick("10")
        visitor._do(TakeBack()), rig.wait(3)
        assert rig.screen.id == "turn"
        yield

    Visitor(tmp_path, script)


@pytest.mark.parametrize(
    ("game", "players", "fans"),
    [("davy-jones", 3, (("AS", "AH"), ("2S", "JOKER"))), ("jolly-roger", 2, (("R1", "G1"), ("B2", "Y5")))],
)
def test_the_table_looks_the_same_whichever_cards_the_crew_holds_in_view(tmp_path, game, players, fans):
    photos = []
    for fan in fans:
        rig, stage, bots = seat_bots(game, Cast(NAMES[:players], seed=1), tmp_path / fan[0])
        with closing(rig):
            next(bots.play())
            hand = stage.lay(Hand(1, fan), *FAN_MM[game])
            rig.wait(5)
            (picture := TablePicture(rig, stage)).refresh()
        assert hand.face.fan == fan
        assert {seen.label for seen in rig.box.scene.sightings} & set(fan), "the box must have read the fan"
        assert not {mark["label"] for mark in picture.overlay()["marks"]} & set(fan)
        photos.append(picture.photo.pixels)
    assert np.array_equal(*photos)
