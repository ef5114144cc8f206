"""Fixtures that load a config from its text."""

import textwrap

import pytest

from procgen import ConfigError, load_config


@pytest.fixture
def write(tmp_path):
    """Write a file into the test's folder, and return its path."""

    def write(text, name="world.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
        path.write_bytes(data)
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text: load_config(write(text))


@pytest.fixture
def refusal(write):
    """The error for a text that has to be refused."""

    def refusal(text):
        with pytest.raises(ConfigError) as caught:
            load_config(write(text))
        return caught.value

    return refusal
