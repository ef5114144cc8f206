"""Set-up shared by the tests and the doctests. It runs before anything imports arcade."""

import os
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from procgen import kernels

os.environ["ARCADE_HEADLESS"] = "True"
# Otherwise the tests, and the programs that they start, would run on whichever is ready first.
os.environ.setdefault("PROCGEN_BACKEND", "numba" if find_spec("numba") else "numpy")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(params=["numpy", "numba"])
def backend(request):
    """Run the test once on each back end."""
    with kernels.use_backend(request.param):
        yield request.param


@pytest.fixture(scope="session")
def _only_window():
    import arcade

    return arcade.Window(640, 360, antialiasing=False)


@pytest.fixture
def window(_only_window):
    """The one headless window of the test run, cleared and with its default camera."""
    import arcade

    arcade.set_window(_only_window)
    _only_window.viewport = (0, 0, *_only_window.size)  # whatever the last test left
    _only_window.default_camera.use()
    _only_window.clear()
    yield _only_window
    _only_window.ctx.gc()
