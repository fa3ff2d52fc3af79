from types import SimpleNamespace

import pytest

from companion.ui.events import Key, Press
from companion.ui.lookout import Lookout, Moved
from companion.ui.screen import Screen
from companion.ui.stepper import Stepper
from companion.ui.widgets import ask, choose
from vision.scene import Look, Scene


@pytest.fixture
def bench():
    stepper, seen = Stepper(), []
    stepper.history = True
    tracker = SimpleNamespace(ready=True, look=Look, see=seen.append)
    return stepper, Lookout(stepper, tracker), seen


def test_pictures_go_to_the_tracker_and_end_a_dialog_that_they_outdate(bench):
    stepper, lookout, seen = bench
    stepper.start(lookout.during(ask(Screen("Well?")), lambda: len(seen) == 2))
    stepper.send(Scene())
    assert (len(seen), stepper.prompt.screen.title) == (1, "Well?")
    with pytest.raises(Moved):
        stepper.send(Scene())


def test_a_still_picture_is_a_new_request_and_is_not_waited_for_without_end(bench):
    stepper, lookout, _ = bench
    answers = []

    def dialog():
        yield from lookout.during(ask(Screen("Well?")))
        answers.append((yield from lookout.still()))

    stepper.start(dialog())
    standing = stepper.prompt.look
    stepper.send(Press(Key.OK, 1))
    assert stepper.prompt.look.serial != standing.serial
    stepper.advance(60)
    assert answers == [False]


@pytest.mark.parametrize(("listed", "later", "answered"), [(False, 0.3, 1), (False, 1.0, 2), (True, 0.3, 2)])
def test_a_double_press_answers_one_screen_unless_it_is_in_a_list(bench, listed, later, answered):
    stepper, lookout, _ = bench
    answers = []

    def dialog():
        while True:
            answers.append((yield from (choose("Which?", ["This"]) if listed else ask(Screen("Well?")))))

    stepper.start(lookout.guarded(dialog()))
    stepper.send(Press(Key.OK, 5))
    stepper.send(Press(Key.OK, 5 + later))
    assert len(answers) == answered
