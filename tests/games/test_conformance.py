"""What the shell relies on in any game. A new game passes this with no new test."""

from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from companion.bench.part import Trials
from companion.engine.history import History
from companion.engine.recap import Recap
from companion.engine.rules import Rules
from companion.errors import Foul, Malformed
from companion.games import GAMES
from companion.printing.part import Printing
from companion.printing.rulebook import Rulebook
from companion.simulator.part import Players
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.ui.events import Key
from companion.ui.layout import flaw
from companion.ui.screen import Screen
from companion.web.part import Pages
from tests.evenings import header_of, saved_game, some_move
from tests.games import doubloons

LONGEST = 2000
EVERY_GAME = {doubloons.GAME.name: doubloons.GAME, **GAMES}
PARTS = {"rulebook": Rulebook, "printing": Printing, "players": Players, "pages": Pages, "trials": Trials}


@pytest.fixture(autouse=True, scope="module")
def with_the_example_game():
    with mock.patch.dict(GAMES, EVERY_GAME):
        yield


def variants():
    for game in EVERY_GAME.values():
        choices = product(*([(rule.key, value) for value in rule.choices] for rule in game.house_rules))
        for seed, options in enumerate(choices):
            yield pytest.param((game, dict(options), seed), id=f"{game.name}-{seed}")


@pytest.fixture(params=variants(), scope="module")
def played(request):
    """A random game to its end, with moves undone on the way: its history, and every line with the table after it."""
    game, options, seed = request.param
    header = header_of(game.name, game.seats[seed % len(game.seats)], **options)
    history, random = History(game, header), Random(seed)
    steps = [(header.as_line(), history.table)]
    while not history.outcome.over and len(steps) < LONGEST:
        undo = history.lines and random.random() < 0.1
        line = {"move": "undo"} if undo else some_move(history, random, quiet=len(steps) < 30)
        history.follow(line)
        steps.append((line, history.table))
    return history, steps


def test_a_legal_move_exists_until_the_game_ends_and_none_after(played):
    history, _ = played
    assert history.outcome.over
    assert not list(history.game.moves(history.table))
    with pytest.raises(Foul):
        history.follow(history.lines[-1])


def test_the_record_replays_to_the_live_table_wherever_it_is_cut(played, tmp_path):
    _, steps = played
    for length in {*range(1, len(steps), 7), len(steps)}:
        (tmp_path / "game.jsonl").write_bytes(journal.encode(line for line, _ in steps[:length]))
        judged = journal.judge(tmp_path / "game.jsonl")
        assert (judged.foul, judged.history.table) == (None, steps[length - 1][1])


def test_undo_gives_back_each_earlier_table(played):
    history, _ = played
    again, tables = History(history.game, history.header), []
    for line in history.lines:
        tables.append(again.table)
        again.follow(line)
    while tables:
        again.follow({"move": "undo"})
        assert again.table == tables.pop()
    with pytest.raises(Foul, match="no move to undo"):
        again.follow({"move": "undo"})


def test_a_move_is_read_back_as_it_was_written_and_a_mistyped_key_is_named(played):
    history, _ = played
    for entry in history.entries:
        line = history.game.write(entry.move)
        assert history.game.read(line) == entry.move
        with pytest.raises(Malformed, match="saet"):
            history.game.read({**line, "saet": 1})


@pytest.mark.parametrize("game", EVERY_GAME)
def test_each_part_that_a_game_has_offers_what_the_commands_look_for(game):
    folder = Path(import_module(GAMES[game].folder).__file__).parent
    for name, kind in PARTS.items():
        part = GAMES[game].part(name)
        assert (part is not None) == ((folder / f"{name}.py").exists() or (folder / name).is_dir()), name
        assert part is None or isinstance(getattr(part, name.upper()), kind)


def test_each_move_and_table_can_be_told(played):
    history, steps = played
    for sentence in history.story:
        assert flaw(Screen("Undo this?", (sentence,), ("Yes", "", "No"))) is None
    for _, table in steps:
        public = history.game.public(table)
        assert public.headline
        assert len(public.seats) == len(history.header.players)


def test_the_recap_comes_only_at_the_end_and_each_sentence_fits_a_screen(played):
    history, _ = played
    assert bool(history.recap.sentences) == (history.game.recap is not Rules.recap)
    assert not any(flaw(Screen("The story", (each,), ("A", "B", "C"))) for each in history.recap.sentences)
    again = History(history.game, history.header)
    for line in history.lines:
        assert again.recap == Recap()
        again.follow(line)


@pytest.mark.parametrize("moves", [0, 1, 2, 5, 12])
@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_box_that_starts_resumes_the_saved_game(tmp_path, game, moves):
    saved = saved_game(tmp_path, game, moves)
    rig = Rig(tmp_path)
    assert rig.match.table == saved.table
    assert any(name in rig.text for name in saved.header.players)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_undo_from_the_menu_is_in_the_record_and_outlasts_a_restart(tmp_path, game):
    before = saved_game(tmp_path / "box", game, 5).tables[-2]
    rig = Rig(tmp_path / "box")
    rig.menu("Undo")
    rig.press("Yes")
    assert rig.match.table == before
    assert Rig(tmp_path / "box").match.table == before


@pytest.mark.parametrize("game", EVERY_GAME)
@pytest.mark.parametrize("key", [Key.OK, Key.BACK])
def test_what_to_put_back_is_said_again_after_a_restart_until_it_is_answered(tmp_path, game, key):
    saved_game(tmp_path, game, 5)
    rig = Rig(tmp_path)
    rig.menu("Undo")
    rig.press("Yes")
    again = Rig(tmp_path)
    assert (again.screen.id, again.text) == ("undone", rig.text)
    while again.screen.id == "undone":
        again.tap(key)
    assert Rig(tmp_path).screen.id != "undone"


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_game_that_was_left_waits_in_the_menu(tmp_path, game):
    saved = saved_game(tmp_path, game, 3)
    rig = Rig(tmp_path)
    rig.menu("Leave game")
    rig.press("Yes")
    rig = Rig(tmp_path)
    assert rig.match is None
    assert rig.screen.lines[0] == "Resume game"
    rig.tap(Key.OK)
    assert rig.match.table == saved.table
