import pytest

from tests.games.jolly_roger.evening import Evening


@pytest.fixture
def evening(tmp_path):
    """Makes an Evening, and ends its tag reader afterwards."""
    made = []

    def make(*moves, **options):
        made.append(Evening(tmp_path / str(len(made)), *moves, **options))
        return made[-1]

    yield make
    for each in made:
        each.rig.close()
