"""The recap's pages and the standings, on the OLED."""

import threading

import pytest

from companion.games.davy_jones.rules.moves import Kill
from companion.shell.standings import STANDINGS
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.storage.store import Store
from companion.ui.events import Key
from tests.evenings import saved_game
from tests.web.records import DAVY_JONES, save


@pytest.fixture
def ended(tmp_path):
    saved_game(tmp_path, "davy-jones", davy=2)
    rig = Rig(tmp_path)
    rig.match.play(Kill(1, 2, ("5S", "6S"), "davy"))
    rig.menu("Phone view")
    rig.tap(Key.OK)
    return rig


def test_ok_turns_the_pages_of_the_recap_and_back_turns_them_back(ended):
    first, told = ended.screen, []
    assert (first.id, first.title) == ("ending", "The hunters win")
    while ended.screen.id in ("ending", "recap"):
        assert (ended.screen.keys, ended.screen.focus) == (("Rematch", "Undo", "Menu"), None)
        told += ended.screen.lines if ended.screen.id == "recap" else ()
        ended.tap(Key.OK)
    assert tuple(told) == ended.match.history.recap.sentences
    for key in (Key.OK, Key.OK, Key.BACK):
        ended.tap(key)
    assert ended.screen == first


def test_the_ending_can_be_undone_from_a_page_of_the_recap_which_then_is_gone(ended):
    ended.tap(Key.OK)
    assert ended.box.window.snapshot.current.recap
    for key in ("Undo", "Yes", "Yes"):
        ended.press(key)
    assert ended.box.window.snapshot.current.recap == ()


def standings(rig):
    rig.pick(STANDINGS)
    while rig.screen.id == "standings-unread":
        rig.wait(1)
    return rig


def test_the_standings_list_the_players_and_have_a_page_for_each(ended):
    ended.press("Menu")
    assert standings(ended).screen.text == "Wins in 1 game / Anne 1 of 1 / Cora 1 of 1 / Bart 0 of 1"
    ended.pick("Bart")
    assert ended.screen.text == "Bart 0 of 1 / Davy Jones 0 of 1 / Streak 0 Best 0"
    ended.tap(Key.BACK)
    assert ended.screen.id == STANDINGS.id


def test_with_no_finished_game_the_standings_say_so(tmp_path):
    assert standings(Rig(tmp_path)).screen.id == "no-standings"


def test_back_works_while_the_saved_games_are_being_read(tmp_path, monkeypatch):
    save(Store(tmp_path), 1, DAVY_JONES, ["Anne", "Bart", "Cora"])
    rig, disk, judge = Rig(tmp_path), threading.Event(), journal.judge
    monkeypatch.setattr(journal, "judge", lambda path: disk.wait() and judge(path))
    rig.pick(STANDINGS)
    assert rig.screen.id == "standings-unread"
    rig.tap(Key.BACK)
    assert rig.screen.id == "main-menu"
    disk.set()
    assert standings(rig).screen.id == STANDINGS.id
