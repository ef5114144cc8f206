import arcade  # noqa: F401 - it makes pyglet headless, so it must be imported before pyglet is
import pytest


@pytest.fixture
def make_layer(window):
    """Makes layers, and closes them after the test."""
    from procgen.arcade import WorldLayer

    made = []

    def make(world, **options):
        made.append(WorldLayer(world, **options))
        return made[-1]

    yield make
    for layer in made:
        layer.close()
