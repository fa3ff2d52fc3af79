"""The recap's pages and the standings, on the OLED."""

import threading

import pytest

from companion.games.davy_jones.rules.moves import Kill
from companion.shell.menus import REOPEN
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


def power_cut(rig):
    return Rig(rig.store.folder)


def menu(rig):
    rig.press("Menu")
    return rig


def rematch(rig):
    """Which gets as far as showing everyone a new role."""
    rig.press("Rematch")
    rig.take_roles()
    rig.tap(Key.BACK)
    rig.press("Leave")
    return rig


def power_cut_in_a_rematch(rig):
    rig.press("Rematch")
    rig.take_roles()
    return power_cut(rig)


def undo_the_ending(rig):
    rig.pick(REOPEN)
    assert rig.screen.id == "ending"
    for key in ("Undo", "Yes", "Yes", "OK"):
        rig.press(key)


@pytest.mark.parametrize("since", [power_cut, menu, rematch, power_cut_in_a_rematch])
def test_a_wrong_ending_can_be_undone_until_the_next_game_begins(ended, since):
    rig = since(ended)
    assert rig.screen.id == "main-menu" and REOPEN in rig.screen.lines and not rig.box.window.cards_hidden
    undo_the_ending(rig)
    assert rig.screen.id == "offer-redeal"
    rig.press("No")
    assert (rig.screen.id, rig.match.table.roles, rig.box.evening.tally()) == ("turn", {2: "davy"}, ())
    assert [rig.box.evening.role(seat).id for seat in (1, 2, 3)] == ["hunter", "davy", "hunter"]
    assert rig.box.window.cards_hidden and not rig.box.window.snapshot.current.recap
    assert power_cut(rig).screen == rig.screen


def test_the_last_move_of_a_game_with_no_roles_can_be_undone_after_a_power_cut(tmp_path):
    history = saved_game(tmp_path, "jolly-roger", moves=200)
    match = Rig(tmp_path).match
    match.play(next(iter(match.game.moves(match.table))))
    assert match.history.outcome.over
    (rig := Rig(tmp_path)).pick(REOPEN)
    rig.press("Undo")
    rig.press("Yes")
    assert rig.match.table == history.table


def test_a_game_that_is_reopened_and_left_is_unchanged_and_counted_once(ended):
    before = ended.record.read_bytes(), ended.box.evening.tally()
    rig = power_cut(ended)
    for _ in range(2):
        rig.pick(REOPEN)
        rig.press("Menu")
    assert (rig.record.read_bytes(), rig.box.evening.tally()) == before


def test_a_rematch_that_has_begun_closes_the_game_before_it(ended):
    ended.press("Rematch")
    ended.match.begin(shop=["4H", "9C", "2D"], pile="7D")
    ended.menu("Leave game")
    ended.press("Yes")
    assert ended.screen.lines[0] == "Resume game" and REOPEN not in ended.screen.lines


def test_a_finished_game_whose_roles_are_lost_just_stands(ended):
    ended.store.vault_path(1).unlink()
    rig = power_cut(ended)
    assert rig.screen.id == "main-menu" and REOPEN not in rig.screen.lines
