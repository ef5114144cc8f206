from functools import partial

import pytest

from tests.arcade.ground.studio import Studio


@pytest.fixture
def studio(window):
    """Makes a `Studio` in the window."""
    return partial(Studio, window)


@pytest.fixture
def calls(monkeypatch):
    """Call it with a class and a method's name, for a list that grows with each call of that."""

    def watch(owner, name):
        seen, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: seen.append(a[1:]) or real(*a, **k))
        return seen

    return watch
