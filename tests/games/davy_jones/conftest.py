import shutil

import pytest

from companion.games.davy_jones.players.cloth import PILE
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Trail
from companion.storage.store import Store
from tests.games.davy_jones import made_up
from tests.games.davy_jones.tables import SHOP, TOP, Buttons, Evening


@pytest.fixture
def buttons(tmp_path):
    return Buttons(tmp_path).deal()


@pytest.fixture(scope="session")
def dealt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dealt")
    Evening(folder).deal().rig.close()
    return folder


@pytest.fixture
def hands_free():
    """A module may override this."""
    return True


@pytest.fixture
def evening(dealt, tmp_path, hands_free):
    """Anne's turn in a game of four, with 4♥ 9♣ 2♦ in the shop and 7♦ on the pile."""
    folder = shutil.copytree(dealt, tmp_path / "box")
    Store(folder).set_hands_free(hands_free)
    evening = Evening(folder)
    evening.lay_shop(*SHOP)
    evening.lay(TOP, PILE)
    evening.wait(0.6)
    yield evening
    evening.rig.close()


@pytest.fixture
def trail():
    """An empty one, for pictures that are made up."""
    return Trail(Layout(100, made_up.SLOTS, made_up.PILE, made_up.SHOW))
