"""What a release stored opens whole in every later one. The files in tests/formats are never made again."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.storage import journal
from vision.watcher import Watcher

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.mark.parametrize(
    ("name", "winner", "scores"),
    [("record-1-davy-jones.jsonl", "hunters", None), ("record-1-jolly-roger.jsonl", 2, (11, 26))],
)
def test_a_record_of_format_1_has_the_same_result(name, winner, scores):
    judged = journal.judge(FORMATS / name)
    assert (judged.foul, judged.history.outcome.winner, judged.history.outcome.scores) == (None, winner, scores)


def test_a_state_folder_of_format_1_resumes_with_its_names_roles_areas_and_joker(tmp_path):
    stage = Stage(4, (710, 400))
    for card, place in {"6C": (437, 493), "5C": (690, 489), "2D": (947, 487), "3D": (1439, 334)}.items():
        stage.lay(card, *stage.to_mm(*place))
    with closing(Rig(Path(shutil.copytree(FORMATS / "state-1", tmp_path / "state")), stage.frame)) as rig:
        assert rig.store.memory.names == ("Anne", "Bart", "Cora")
        assert [rig.box.evening.role(seat).id for seat in (1, 2, 3)] == ["hunter", "davy", "hunter"]
        assert Watcher(rig.store.joker()).joker
        rig.wait(1)
        stage.lay("JOKER", *stage.to_mm(1450, 340), 10)
        rig.press("Discard")
        rig.wait(2)
        assert rig.match.lines[-1] == {"move": "discard", "seat": 3, "card": "JOKER"}
