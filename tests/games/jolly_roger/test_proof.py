import numpy as np
import pytest

from companion.games.jolly_roger.measuring import proof
from companion.games.jolly_roger.measuring.proof import TrueTag
from vision.scene import Sighting


@pytest.fixture(scope="module")
def cutouts():
    return proof.cut_out("deck", "a4") + proof.cut_out("stickers", "letter")


@pytest.mark.parametrize("conditions", [c for c in proof.CONDITIONS if c.due], ids=lambda c: c.name)
def test_from_75_cm_every_uncovered_tag_of_the_printed_pdfs_is_read_and_none_misread(cutouts, conditions):
    total = proof.prove(cutouts, conditions, 2, np.random.default_rng(proof.CONDITIONS.index(conditions)))
    assert total["read"] == total["uncovered"] > 40
    assert total["misread"] == 0


def test_a_wrong_name_a_wrong_place_and_a_double_sighting_all_count_as_misread():
    laid = [
        TrueTag("R1", 0, 0, True),
        TrueTag("R2", 100, 0, True),
        TrueTag("R3", 200, 0, True),
        TrueTag("R4", 300, 0, False),
    ]
    seen = [Sighting("R1", 1, 1), Sighting("R1", 0, 0), Sighting("B2", 100, 0), Sighting("R3", 220, 0)]
    assert dict(proof.score([*seen, Sighting("R4", 300, 0)], laid)) == {"uncovered": 3, "read": 1, "misread": 3}


def test_of_two_parrots_on_one_spot_the_upper_is_the_one_read():
    laid = [TrueTag("PARROT", 0, 0, False), TrueTag("PARROT", 2, 0, True)]
    assert proof.score([Sighting("PARROT", 2, 0)], laid)["read"] == 1
