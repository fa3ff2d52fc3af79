"""Each folder in tests/recordings is a test, and what the box records replays exactly."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import cv2
import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.games import GAMES
from companion.recording import script as scripts
from companion.simulator import headless
from companion.simulator.bots import Cast
from tests.evenings import playing

RECORDINGS = Path(__file__).parents[1] / "recordings"


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)


def verdict(folder):
    return json.loads(replay("--json", folder).stdout)


@pytest.fixture
def typed(tmp_path):
    """A copy of the typed recording, and a way to change one of its lines."""
    folder = Path(shutil.copytree(RECORDINGS / "typed-davy-jones", tmp_path / "typed"))

    def edited(old="", new="", name="presses.txt"):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new, 1))
        return folder

    return edited


@pytest.mark.parametrize("folder", sorted(filter(Path.is_dir, RECORDINGS.iterdir())), ids=lambda folder: folder.name)
def test_a_recording_replays_as_recorded(folder):
    result = replay(folder)
    assert result.exit_code == 0, result.output
    assert "as recorded" in result.stdout, "it needs an `expect` line, or a game from `replay --keep`"


@pytest.mark.parametrize("game", GAMES)
def test_a_sloppy_game_that_was_recorded_replays_exactly(tmp_path, game):
    rig, _ = playing(tmp_path, game, moves=6, sloppy=True, record=True)
    story = list(rig.match.history.story)
    rig.close()
    assert verdict(rig.box.recorder.last) == {
        "file": str(rig.box.recorder.last),
        "same": True,
        "moves": len(story),
        "story": story,
    }


@pytest.mark.parametrize("game", GAMES)
def test_save_that_misread_keeps_the_last_move_as_a_recording(tmp_path, game):
    rig, _ = playing(tmp_path, game, moves=4)
    with closing(rig):
        rig.menu("Save that misread")
        assert rig.screen.title == "Misread saved"
        folder = rig.box.recorder.last
    assert folder.name in rig.text
    replayed = verdict(folder)
    assert replayed["same"], replayed
    started_with = int((folder / "presses.txt").read_text().split()[3])
    assert replayed["story"] == rig.match.history.story
    assert started_with - 1 < replayed["moves"] <= started_with + 4


def test_a_card_held_outside_the_areas_is_in_no_recorded_frame(tmp_path):
    rig, stage, crew = headless.seat_bots("davy-jones", Cast(headless.NAMES[:3], 7), tmp_path, True)
    stage.lay("KH", 35, 350)
    x, y = map(round, stage.to_pixels(35, 350))
    play = crew.play()
    while not (rig.screen.title.startswith("Now deal") or rig.match.history):
        next(play)
    with closing(rig):
        while crew.tally.moves < 2:
            next(play)
    frames = sorted(rig.box.recorder.last.glob("*.jpg"))
    assert len(frames) > 3
    assert all(cv2.imread(str(frame))[y - 60 : y + 60, x - 60 : x + 60].std(axis=(0, 1)).max() < 1 for frame in frames)


def test_a_replay_says_where_it_leaves_the_recorded_game(typed):
    result = replay(folder := typed('"card":"2C"', '"card":"3C"', "game.jsonl"))
    assert result.exit_code == 1
    assert all(words in result.stdout for words in ("line 3 of game.jsonl", "3C", "2C", "discard.jpg"))
    assert verdict(folder)["line"] == 3


def test_an_expectation_that_fails_quotes_the_screen(typed):
    result = replay(typed("6D cannot buy", "6H cannot buy"))
    assert result.exit_code == 1
    assert "6♦ cannot buy 9♣" in result.stdout


def test_keep_saves_the_game_of_a_typed_recording(typed):
    record = typed() / "game.jsonl"
    kept = record.read_bytes()
    record.unlink()
    assert replay("--keep", record.parent).exit_code == 0
    assert record.read_bytes() == kept


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("picture buy.jpg", "picture lost.jpg", "line 22: the picture 'lost.jpg' is missing"),
        ("picture buy.jpg", "picture ../typed/buy.jpg", "line 22: the picture"),
        ("press Discard", "pres Discard", "line 25: 'pres' is not a step; did you mean 'press'"),
        ("hold ok", "hold okay", "line 7: 'okay' is not a key"),
        ("format 1", "format 2", "line 1: is in format 2"),
        ("Anne, Bart, Cora", "Anne Bart Cora", "commas go between names"),
        ("davy 1", "davy 4", "line 4: davy must be a number from 1 to 3"),
        ("davy 1", "davy Anna", "line 4: davy must be a number from 1 to 3 or a player's name"),
        ("davy 1", "rules ace 11", "line 4: 'ace' has no '='"),
    ],
)
def test_a_mistake_gets_one_sentence_that_names_its_line(typed, old, new, words):
    result = replay(typed(old, new))
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert "presses.txt" in result.stderr and words in result.stderr


def test_a_broken_picture_is_named_and_does_not_stop_the_next_recording(typed):
    (typed() / "shop.jpg").write_bytes(b"not a picture")
    result = replay("--json", typed(), RECORDINGS / "typed-davy-jones")
    broken, whole = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, whole["same"]) == (2, True)
    assert "shop.jpg" in broken["error"]


def test_the_manual_shows_the_typed_recording_that_is_tested():
    manual = (Path(__file__).parents[2] / "docs" / "recordings.md").read_text()
    assert (RECORDINGS / "typed-davy-jones" / "presses.txt").read_text() in manual


def test_a_difference_is_placed_by_the_files_own_lines_with_its_comments(typed):
    replay("--keep", typed())
    typed('"2C"', '"3C"', "game.jsonl")
    plain = verdict(typed())["line"]
    moved = verdict(typed("{", "# Friday's game\n\n{", "game.jsonl"))
    assert moved["line"] == plain + 2 and moved["reason"].startswith(f"line {plain + 2} of game.jsonl")


def test_a_replay_says_when_it_agrees_only_as_the_first_release_ran(typed):
    assert "as_first_release" not in verdict(typed())
    folder = typed("press Discard", "press Discard\npress Yes")
    assert verdict(folder)["as_first_release"] and "as version 0.1.0 ran" in replay(folder).stdout
    assert replay(typed("davy 1", "davy 1\nhands-free on")).exit_code == 1


def test_a_line_of_the_record_that_is_spelt_otherwise_is_no_difference(typed):
    replay("--keep", typed("davy 1", "davy 1\nhands-free on"))
    assert verdict(typed('"move":"discard"', '"allowed": false, "move": "Discard"', "game.jsonl"))["same"]


@pytest.mark.parametrize("seed", [112, 115])
def test_the_blank_round_the_show_area_does_not_pass_for_a_hand_of_cards(tmp_path, seed):
    rig, _, crew = headless.seat_bots("davy-jones", Cast(headless.NAMES[:4], seed, sloppy=True), tmp_path, True)
    with closing(rig):
        list(crew.play())
    assert verdict(rig.box.recorder.last)["same"]


def test_a_card_that_was_held_at_an_areas_edge_is_held_in_the_replay_too(tmp_path):
    rig, _, crew = headless.seat_bots("davy-jones", Cast(headless.NAMES[:4], 123, sloppy=True), tmp_path, True)
    with closing(rig):
        list(crew.play())
    script = scripts.read(rig.box.recorder.last)
    assert any(step.held for step in script.steps) and verdict(rig.box.recorder.last)["same"]
