import pytest

from tests.arcade.scenery.studio import Studio


@pytest.fixture
def studio(window):
    """Makes studios, and closes them after the test."""
    made = []

    def make(*objects, **settings):
        made.append(Studio(window, *objects, **settings))
        return made[-1]

    yield make
    for each in made:
        each.scenery.close()
