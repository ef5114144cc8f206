import json
from typing import NamedTuple

import pytest

from procgen.cli import main
from procgen.world.diagnosis import census
from tests.export.worlds import COUNTRY


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def procgen(capsys, tmp_path, monkeypatch):
    """Run a command line in a folder that holds only country.yaml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(census, "DISTRICT_RADIUS", 200)
    (tmp_path / "country.yaml").write_text(json.dumps(COUNTRY))

    def run(line):
        return Result(main(line.split()), *capsys.readouterr())

    return run
