from functools import partial

import pytest

from tests.arcade.scenery.studio import Studio


@pytest.fixture
def studio(window):
    """Makes a `Studio` in the window."""
    return partial(Studio, window)
