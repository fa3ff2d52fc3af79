"""People wire real parts from these pages, so they are held to the code."""

import re
import tomllib
from pathlib import Path

import pytest
from gpiozero.pins.pi import PiBoardInfo

from companion.games import GAMES
from companion.storage.settings.values import PRESETS
from tests.hardware.pretend_pi import PI_5

DOCS = Path(__file__).parents[3] / "docs"
ROW = re.compile(r"(?m)^ *(?:(.+) ── (\w+))? +(\d+) [●·] [●·] (\d+) *(?:(\w+) ── (.+))?$")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_wiring_diagram_has_the_presets_buttons_at_their_places_on_the_header(preset):
    section = (DOCS / "building.md").read_text(encoding="utf-8").split(f"### `{preset}`")[1].split("\n#")[0]
    header = PiBoardInfo.from_revision(PI_5).headers["J8"].pins
    drawn = {}
    for left_use, left_pin, left, right, right_pin, right_use in ROW.findall(section):
        for use, pin, position in ((left_use, left_pin, left), (right_use, right_pin, right)):
            if use:
                assert header[int(position)].name == pin
                drawn[use.split()[0].lower()] = pin
    assert {name: f"GPIO{number}" for name, number in PRESETS[preset].buttons.items()}.items() <= drawn.items()


def test_the_page_of_settings_has_every_key_and_each_presets_pins():
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    everything = tomllib.loads(Path(__file__).with_name("format-1.toml").read_text(encoding="utf-8"))
    del everything["house_rules"]
    keys = [key for name, value in everything.items() for key in (value if isinstance(value, dict) else [name])]
    keys += [rule.key for game in GAMES.values() for rule in game.house_rules]
    assert [key for key in keys if f"| `{key}` |" not in page] == []
    for name in PRESETS["loose"].buttons:
        assert f"| `{name}` | {' | '.join(str(preset.buttons[name]) for preset in PRESETS.values())} |" in page
