"""Files as people really saved them, which the first release refused or misread."""

import json

import pytest
from click.testing import CliRunner

from companion.commands import scan
from companion.replay.replaying import replay


@pytest.mark.parametrize("kind", ["12-bit", "jpeg-no-end", "png-large-xmp", "heic", "avif", "64-megapixels"])
def test_a_picture_is_read_however_it_was_saved(shared, kind):
    cases = map(json.loads, (shared / "cases/expected.jsonl").read_text().splitlines())
    case = next(case for case in cases if case["kind"] == kind)
    row = json.loads(CliRunner().invoke(scan.command, ["--json", str(shared / "cases" / case["file"])]).stdout)
    assert {card["card"] for card in row["cards"]} - set(case["maybe"]) == set(case["cards"])


@pytest.mark.parametrize("kind", ["sizes", "turned", "names-arabic", "names-japanese", "names-joiner", "names-korean"])
def test_a_recording_replays_however_it_was_typed_and_photographed(shared, kind):
    result = replay(shared / "cases" / f"typed-{kind}")
    assert (result.checked, result.difference) == (True, None)
