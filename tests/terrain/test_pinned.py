import json

import pytest

from tests.terrain.pinned import FIXTURE, digests

CASES = json.loads(FIXTURE.read_text())


@pytest.mark.parametrize("number", range(50))
def test_a_config_gives_the_world_that_it_gave_at_the_first_release(number, backend):
    assert digests(CASES[number]) == CASES[number]["digests"]
