"""Recordings by the first release, whose box asked questions that this one does not."""

import json
import shutil
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.replay.first_release import search
from companion.replay.first_release.comparing import is_same_step
from companion.replay.replaying import replay
from companion.storage import journal

RECORDINGS = Path(__file__).parents[1] / "recordings"


@pytest.fixture(autouse=True)
def few_tries(monkeypatch):
    """These recordings are two moves long, and a search that must fail uses every try."""
    monkeypatch.setattr(search, "MOST_TRIES", 60)


@pytest.fixture
def timed(tmp_path):
    return Path(shutil.copytree(RECORDINGS / "davy-jones", tmp_path / "timed"))


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_timed_answer_to_a_question_that_is_no_longer_asked_is_left_out(timed):
    before = replay(timed)
    answer = "at 8.5 down a\nat 8.55 up a\n"
    rewrite(timed / "presses.txt", "at 9.8 frame", f"{answer}at 9.8 frame")
    assert (replay(timed).difference, replay(timed).story) == (None, before.story)


def test_a_press_is_put_off_while_this_box_still_waits_for_a_picture(timed):
    before = replay(timed)
    rewrite(timed / "presses.txt", "at 10.0 frame", "at 10.0 blur")
    assert (replay(timed).difference, replay(timed).story) == (None, before.story)


def test_a_look_that_the_recording_does_not_answer_gets_the_last_picture(timed):
    before = replay(timed)
    rewrite(timed / "presses.txt", "at 10.0 frame 0006.jpg\n", "")
    assert (replay(timed).difference, replay(timed).story) == (None, before.story)


def test_a_ruling_is_called_for_where_that_box_needed_no_press(timed):
    before = replay(timed)
    rewrite(timed / "presses.txt", "at 13.008 down a\nat 13.058 up a\n", "")
    assert (replay(timed).difference, replay(timed).story) == (None, before.story)
    rewrite(timed / "presses.txt", "from 0", "from 0\nhands-free off")
    assert replay(timed).line == 3


@pytest.mark.parametrize("lists", [1, 5])
def test_answers_from_lists_are_left_out_with_the_presses_that_led_to_them(timed, monkeypatch, lists):
    monkeypatch.undo()  # a long run needs the product's own number of tries
    before = replay(timed)
    answer = "at 10.01 down next\nat 10.01 up next\nat 10.01 down ok\nat 10.01 up ok\n" * lists
    rewrite(timed / "presses.txt", "at 10.02 down ok", f"{answer}at 10.02 down ok")
    again = replay(timed)
    assert (again.difference, again.story) == (None, before.story)


def test_a_try_that_is_taken_up_in_mid_game_shows_the_screens_of_the_whole_game(timed):
    before = [screen.id for _, screen in replay(timed).screens]
    rewrite(timed / "presses.txt", "at 13.008 down a\nat 13.058 up a\n", "")
    after = [screen.id for _, screen in replay(timed).screens]
    assert after[: after.index("blind-trade") + 2] == before[: before.index("blind-trade") + 2]


def test_no_move_is_made_that_no_picture_shows(timed):
    steps = (timed / "presses.txt").read_text().splitlines(keepends=True)
    (timed / "presses.txt").write_text("".join(step for step in steps if not step.endswith(("8.jpg\n", "9.jpg\n"))))
    assert replay(timed).line == 3


def test_no_partner_is_picked_whom_no_press_picked(timed):
    steps = (timed / "presses.txt").read_text()
    (timed / "presses.txt").write_text(steps[: steps.index("at 10.02 down ok")] + "at 12.0 end\n")
    assert replay(timed).line == 2


def test_an_answer_is_left_out_that_would_now_choose_a_pile(tmp_path):
    folder = Path(shutil.copytree(RECORDINGS / "jolly-roger", tmp_path / "turn"))
    rewrite(folder / "presses.txt", "at 5.648", "at 4.5 down a\nat 4.55 up a\nat 5.648")
    assert replay(folder).difference is None
    rewrite(folder / "presses.txt", "from 0", "from 0\nhands-free off")
    assert replay(folder).line == 3


def test_a_typed_answer_to_one_is_left_out_too(tmp_path):
    typed = Path(shutil.copytree(RECORDINGS / "typed-davy-jones", tmp_path / "typed"))
    rewrite(typed / "presses.txt", "press Discard", "press Discard\npress Yes")
    assert replay(typed).difference is None


@pytest.mark.parametrize(
    ("second", "line"),
    [({}, None), ({"move": "parrot", "ship": "red"}, 4), ({"move": "parrot"}, 4)],
    ids=["the same", "another ship", "face down"],
)
def test_the_cards_of_one_step_may_have_been_written_in_another_order(tmp_path, second, line):
    folder = Path(shutil.copytree(RECORDINGS / "jolly-roger", tmp_path / "turn"))
    *opening, one, other = map(json.loads, (folder / "game.jsonl").read_text().splitlines())
    del other["joined"]
    lines = [*opening, other, {**one, "joined": True, **second}]
    (folder / "game.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert replay(folder).line == line
    rewrite(folder / "presses.txt", "from 0", "from 0\nhands-free off")
    assert replay(folder).line == 4


def test_a_move_that_the_players_took_back_may_have_been_that_boxs_mistake(timed):
    header, trade, *rest = map(json.loads, (timed / "game.jsonl").read_text().splitlines())
    other = next(seat for seat in (1, 2, 3) if seat not in (trade["seat"], trade["partner"]))
    recorded = [header, {**trade, "partner": other}, {"move": "undo"}, trade, *rest]
    rules, opening = GAMES["davy-jones"], journal.parse_header(header)
    assert is_same_step(rules, opening, 1, [header, trade], recorded)
    assert not is_same_step(rules, opening, 2, [header, trade, {"move": "undo"}], [header, trade, *rest, recorded[2]])
    assert not is_same_step(rules, opening, 3, [*recorded[:3], recorded[1]], recorded)


def test_no_leeway_makes_another_game_of_the_recording(timed):
    header, trade, *rest = map(json.loads, (timed / "game.jsonl").read_text().splitlines())
    other = next(seat for seat in (1, 2, 3) if seat not in (trade["seat"], trade["partner"]))
    for lines in ([header, {**trade, "partner": other}, *rest], [header]):
        (timed / "game.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
        assert replay(timed).line == 2
