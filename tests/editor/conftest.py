import pytest

from tests.editor.samples import TEXT


@pytest.fixture
def path(tmp_path):
    """A small config file to edit."""
    path = tmp_path / "world.yaml"
    path.write_bytes(TEXT.encode())
    return path
