"""What the box finds in its state folder when it starts, and what it keeps."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.games.davy_jones.rules.moves import Kill
from companion.shell.playing import UNDO
from companion.simulator.rig import Rig
from companion.storage import files, journal, settings
from companion.storage.store import Store
from companion.ui.events import Key
from tests.evenings import saved_game
from tests.storage.locks import locked

TESTS = Path(__file__).parents[1]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def win(folder):
    saved_game(folder, "davy-jones", davy=2)
    Rig(folder).match.play_revealing(lambda role: Kill(1, 2, ("5S", "6S"), role), 2)


def make_later(path):
    path.write_text(path.read_text().replace('"format":1', '"format":2,"new":[]'))


def test_wins_outlast_restarts_until_the_table_clears_them(tmp_path):
    for _ in range(2):
        win(tmp_path)
        Rig(tmp_path).close()
    rig = Rig(tmp_path)
    rig.pick("Tonight's tally")
    assert rig.screen.lines == ("Anne\t2", "Cora\t2")
    rig.press("Clear")
    rig.press("Yes")
    assert Rig(tmp_path).box.evening.tally() == ()


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_the_last_killer_starts_however_their_name_is_typed_again(tmp_path, seat):
    win(tmp_path)
    names = ["Bart", "Cora"]
    names.insert(seat - 1, "ANNE")
    rig = Rig(tmp_path)
    rig.start("davy-jones", names)
    assert rig.match.header.first == seat


def test_a_rematch_seats_those_who_played_though_others_were_named_while_the_game_was_left(tmp_path):
    players = saved_game(tmp_path, "davy-jones", davy=2).header.players
    Store(tmp_path).remember(names=("Edda", "Finn", *players), crew=2)
    rig = Rig(tmp_path)
    rig.match.play_revealing(lambda role: Kill(1, 2, ("5S", "6S"), role), 2)
    rig.menu(UNDO)
    rig.press("No")
    rig.press("Rematch")
    assert rig.match.header.players == players


def test_an_undo_of_the_winning_move_that_never_reached_the_record_leaves_the_win(tmp_path, monkeypatch):
    def cut_the_power(*arguments):
        raise SystemExit

    saved_game(tmp_path, "davy-jones", davy=2)
    match = Rig(tmp_path).match
    match.play_revealing(lambda role: Kill(1, 2, ("5S", "6S"), role), 2)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(files, "append", cut_the_power)
        match.undo()
    assert Rig(tmp_path).box.evening.tally() == (("Anne", 1), ("Cora", 1))


@pytest.mark.parametrize(
    ("name", "screen"),
    [("memory.json", "locked-memory"), ("vault/000001.json", "unreadable"), ("games/000001.jsonl", "unreadable")],
)
def test_a_sound_file_that_the_box_may_not_read_is_left_as_it_is(tmp_path, name, screen):
    saved_game(tmp_path, "davy-jones")
    Store(tmp_path).remember(names=("Edda",))
    before = contents(tmp_path)
    with locked(tmp_path / name):
        rig = Rig(tmp_path)
        assert rig.screen.id == screen
        rig.tap(Key.OK)
    assert contents(tmp_path)[tmp_path / name] == before[tmp_path / name] and not (tmp_path / "set-aside").exists()


def test_no_new_game_is_saved_over_one_that_lay_in_a_locked_folder(tmp_path):
    saved_game(tmp_path, "davy-jones")
    before = (first := tmp_path / "games/000001.jsonl").read_bytes()
    with locked(tmp_path / "games"):
        rig = Rig(tmp_path)
        assert rig.screen.id == "unreadable"
        rig.store.disk.put(rig.store.record_path(rig.store.newest + 1), b"a new game")
    rig.store.disk.catch_up()
    assert first.read_bytes() == before and rig.store.disk.behind


def test_a_name_whose_case_is_put_right_keeps_its_wins(tmp_path):
    Store(tmp_path).remember(tally={1: ("anne", "bart"), 2: ("Anne",)})
    assert Rig(tmp_path).box.evening.tally() == (("Anne", 2), ("bart", 1))


def test_no_win_is_dropped_for_its_age(tmp_path):
    win(tmp_path)
    shutil.copy(tmp_path / "games/000001.jsonl", tmp_path / "games/000500.jsonl")
    win(tmp_path)
    assert dict(Rig(tmp_path).box.evening.tally()) == {"Anne": 2, "Cora": 2}


def test_a_new_game_does_not_take_the_wins_of_one_that_was_set_aside(tmp_path):
    win(tmp_path)
    (tmp_path / "games/000001.jsonl").write_text("?")
    Rig(tmp_path)
    rig = Rig(tmp_path)
    rig.start("davy-jones", ["Anne", "Bart", "Cora"])
    rig.match.begin(shop=["4H", "9C", "2D"], pile="7D")
    assert dict(rig.box.evening.tally()) == {"Anne": 1, "Cora": 1}


@pytest.mark.parametrize(
    "damage", [None, b"", bytes(4096), b'{"format":1}', b'{"format":1,"davy":9}'], ids=lambda data: repr(data)[:30]
)
def test_a_sound_record_stays_whatever_became_of_its_roles(tmp_path, damage):
    for _ in range(2):
        saved_game(tmp_path, "davy-jones", moves=3)
    for vault in (tmp_path / "vault").iterdir():
        vault.unlink()
    if damage is not None:
        (tmp_path / "vault/000002.json").write_bytes(damage)
    games = contents(tmp_path / "games")
    assert [Rig(tmp_path).screen.id for _ in range(3)] == ["roles-lost", "main-menu", "main-menu"]
    assert contents(tmp_path / "games") == games


def test_a_game_whose_roles_are_lost_goes_on_with_new_ones(tmp_path):
    before = saved_game(tmp_path, "davy-jones")
    (tmp_path / "vault/000001.json").write_bytes(b"")
    rig = Rig(tmp_path)
    rig.tap(Key.OK)
    rig.pick("Resume game")
    rig.press("Yes")
    assert sorted(screen.lines[1] for screen in rig.take_roles().values()) == ["A HUNTER", "A HUNTER", "DAVY JONES"]
    assert journal.judge(rig.record).foul is None
    assert Rig(tmp_path).match.table == before.table


@pytest.mark.parametrize("game", ["davy-jones", "jolly-roger"])
def test_the_game_before_a_damaged_one_is_neither_set_aside_nor_resumed_unasked(tmp_path, game):
    saved_game(tmp_path, game)
    shutil.rmtree(tmp_path / "vault", ignore_errors=True)
    (tmp_path / "games/000002.jsonl").write_bytes(b"")
    assert [Rig(tmp_path).screen.id for _ in range(3)] == ["damaged", "main-menu", "main-menu"]
    assert Store(tmp_path).games() == [1]


@pytest.mark.parametrize("name", ["games/000001.jsonl", "vault/000001.json", "memory.json"])
def test_a_file_of_a_later_format_is_named_so_and_left_as_it_is(tmp_path, caplog, name):
    saved_game(tmp_path, "davy-jones")
    Store(tmp_path).remember(names=("Anne",), left=7)
    make_later(tmp_path / name)
    before = contents(tmp_path)
    rig = Rig(tmp_path)
    assert "later format; upgrade to open it" in rig.text
    assert f"{tmp_path / name}: " in caplog.text and "is in format 2" in caplog.text
    assert contents(tmp_path) == before
    rig.tap(Key.OK)
    if rig.match:
        rig.menu("Leave game")
        rig.press("Yes")
    rig.start("jolly-roger", ["Edda", "Finn"])
    assert rig.match.header.players == ("Edda", "Finn")
    assert (tmp_path / name).read_bytes() == before[tmp_path / name]


def test_the_rules_are_not_printed_from_a_memory_of_a_later_format(tmp_path):
    state = settings.load(None).state_dir
    Store(state).set_house_rule("davy-jones", "ace", 11)
    make_later(state / "memory.json")
    before = contents(state)
    result = CliRunner().invoke(main, ["print", "rules", str(tmp_path / "rules.pdf")])
    assert (result.exit_code, contents(state)) == (2, before)
    assert "memory.json: is in format 2, but this version reads up to format 1" in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "print rules {out}/rules.pdf",
        "check {state}/games/000001.jsonl",
        "scan {tests}/recordings/typed-davy-jones/shop.jpg",
        "replay {tests}/recordings/jolly-roger",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_command_that_only_reads_changes_nothing_in_a_damaged_state_folder(tmp_path, command):
    state = settings.load(None).state_dir
    saved_game(state, "davy-jones")
    for name in ("memory.json", "vault/000001.json"):
        (state / name).write_text("{")
    before = contents(state)
    result = CliRunner().invoke(main, [word.format(out=tmp_path, state=state, tests=TESTS) for word in command.split()])
    assert (result.exit_code, contents(state)) == (0, before)


def begin_davy_jones(rig):
    rig.start("davy-jones", ["Anne", "Bart", "Cora"])
    rig.match.begin(shop=["4H", "9C", "2D"], pile="7D")


@pytest.mark.parametrize("game", ["davy-jones", "jolly-roger"])
@pytest.mark.parametrize("fate", [Path.unlink, Path.touch], ids=["deleted", "damaged"])
def test_a_game_that_was_given_up_stays_so_when_the_record_of_the_next_has_gone(tmp_path, game, fate):
    saved_game(tmp_path, game)
    rig = Rig(tmp_path)
    rig.menu("Leave game")
    rig.press("Yes")
    begin_davy_jones(rig)
    rig.record.write_bytes(b"")
    fate(rig.record)
    assert Rig(tmp_path).screen.id == ("main-menu" if fate is Path.unlink else "damaged")
    rig = Rig(tmp_path)
    assert rig.screen.id == "main-menu" and "Resume game" not in rig.screen.lines
    begin_davy_jones(rig)
    assert Rig(tmp_path).match.table == rig.match.table
