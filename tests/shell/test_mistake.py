from companion.shell.mishaps import tell_of_mistake
from companion.storage.settings.fallback import load_anyway
from companion.ui.events import Key, Press
from companion.ui.layout import flaw
from companion.ui.stepper import Stepper


def test_a_long_mistake_is_shown_whole_and_only_play_leaves_it(tmp_path):
    (tmp_path / "settings.toml").write_text('[oled]\nplayers = ["Anne"]')
    _, mistake = load_anyway(tmp_path / "settings.toml")
    stepper, rows = Stepper(), []
    stepper.start(tell_of_mistake(mistake))
    stepper.send(Press(Key.BACK, 0))
    stepper.signal("menu")
    while (screen := stepper.prompt.screen).id == "settings-mistake":
        assert flaw(screen) is None
        rows += screen.lines
        stepper.send(Press(Key.OK, 0))
    assert " ".join(rows) == mistake.sentence
    assert flaw(screen) is None and "default settings" in screen.text and not stepper.finished
    stepper.send(Press(Key.OK, 0))
    assert stepper.finished
