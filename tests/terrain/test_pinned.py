import json

import pytest

from tests.terrain import pinned_countries
from tests.terrain.pinned import FIXTURE, digests

CASES = json.loads(FIXTURE.read_text())


@pytest.mark.parametrize("number", range(50))
def test_a_config_gives_the_world_that_it_gave_at_the_first_release(number, backend):
    assert digests(CASES[number]) == CASES[number]["digests"]


@pytest.mark.parametrize("number", range(5))
def test_a_country_is_as_it_was_in_0_2(number):
    case = json.loads(pinned_countries.FIXTURE.read_text())[number]
    assert case.pop("digests") == pinned_countries.digests(**case)


def test_the_preset_realm_is_as_it_was_in_0_2():
    case = json.loads(pinned_countries.FIXTURE.read_text())[0]
    assert pinned_countries.digests("realm", case["seed"], case["middle"]) == case["digests"]
