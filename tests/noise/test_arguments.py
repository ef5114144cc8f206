import dataclasses

import numpy as np
import pytest

from procgen import ClassicNoise, Noise
from procgen.noise import noise as noise_module


@pytest.mark.parametrize(
    ("settings", "error", "text"),
    [
        ({"kind": "perlim"}, ValueError, "kind must be one of perlin.*'perlim'"),
        ({"fractal": None}, ValueError, "fractal must be one of"),
        ({"output": "edge"}, ValueError, "needs cellular"),
        ({"kind": "cellular", "output": "f1"}, ValueError, "output must be one of"),
        ({"mults": [1] * 20}, ValueError, "need classic"),
        ({"kind": "classic", "adds": [1] * 19}, ValueError, "adds must hold 20 numbers, got 19"),
        ({"seed": 1.5}, TypeError, "seed.*1.5"),
        ({"scale": 0}, ValueError, "scale.*got 0"),
        ({"scale": (5, -1)}, ValueError, "scale.*got -1"),
        ({"scale": float("nan")}, ValueError, "scale.*nan"),
        ({"scale": 10**400}, ValueError, "scale must be from"),
        ({"scale": "64"}, TypeError, "scale must be a number"),
        ({"scale": [1, [2]]}, TypeError, "scale must be a number"),
        ({"scale": (1, 2, 3)}, ValueError, "two for x and y"),
        ({"octaves": 0}, ValueError, "octaves.*got 0"),
        ({"octaves": 2.0}, TypeError, "octaves must be a whole number"),
        ({"octaves": True}, TypeError, "octaves must be a whole number"),
        ({"lacunarity": 0.5}, ValueError, "lacunarity"),
        ({"gain": float("inf")}, ValueError, "gain"),
        ({"scale": 1, "lacunarity": 16, "octaves": 9}, ValueError, "at most 6 octaves, not 9"),
        ({"warp": 20}, TypeError, "warp must be a mapping"),
        ({"warp": {"scale": 9}}, ValueError, "warp takes scale, strength"),
        ({"warp": {"scale": 9, "strength": 1, "octave": 2}}, ValueError, "'octave'"),
        ({"warp": {"scale": 9, "strength": -1}}, ValueError, "warp strength"),
        ({"warp": {"scale": 1, "strength": 1, "octaves": 30}}, ValueError, "warp's finest"),
    ],
)
def test_a_bad_setting_is_named(settings, error, text):
    with pytest.raises(error, match=text):
        Noise(**settings)


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ((0.5, 0, 4, 4), TypeError, "x must be a whole number"),
        ((0, 0, 4, -1), ValueError, "height must not be negative"),
        ((0, 0, 4, 4, 0), ValueError, "step"),
        ((2**41, 0, 2, 1), ValueError, r"±2\^41, got x = 2199023255553"),
        ((0, -(2**41) - 1, 1, 1), ValueError, r"±2\^41"),
        ((0, 0, 1, 4, 2**40), ValueError, r"±2\^41"),
    ],
)
def test_a_bad_grid_is_named(arguments, error, text):
    with pytest.raises(error, match=text):
        Noise().grid(*arguments)


@pytest.mark.parametrize(
    "bad", [2**41 + 1, -1e300, 10**40, np.nan, [0, np.inf], [1, np.nan], [10**30]]
)
def test_a_coordinate_out_of_reach_is_refused(bad):
    with pytest.raises(ValueError, match=r"±2\^41"):
        Noise().at(0, bad)


@pytest.mark.parametrize("bad", ["3", None, 1j, [1, None]])
def test_a_coordinate_must_be_a_real_number(bad):
    with pytest.raises(TypeError, match="real numbers"):
        Noise().at(bad, 0)


@pytest.mark.parametrize(
    ("kind", "count"), [("perlin", 0), ("value", 5), ("simplex", 1), ("cellular", 3)]
)
def test_a_kind_refuses_dimensions_that_it_lacks(kind, count):
    with pytest.raises(ValueError, match=f"{kind} noise takes .* got {count}"):
        Noise(kind=kind).at(*[0] * count)


@pytest.mark.parametrize("kind", ["perlin", "simplex", "classic"])
def test_nothing_asked_gives_an_empty_array(backend, kind):
    noise = Noise(kind=kind, warp={"scale": 5, "strength": 2})
    assert noise.grid(0, 0, 0, 3).shape == (3, 0)
    assert noise.at(np.empty((0, 2)), 1).shape == noise.at(np.empty((0, 2)), 1, 2).shape == (0, 2)


def test_any_layout_and_type_of_array_gives_the_same_values(backend):
    noise, x = Noise(scale=5), np.arange(12.0).reshape(3, 4)
    frozen = x.copy()
    frozen.flags.writeable = False
    expected = noise.at(x, x + 1)
    strided = x.repeat(2, axis=1)[:, ::2]
    types = [x.astype(dtype) for dtype in ("f2", "f4", "u1", "i8", ">f8", object)]
    for same in (frozen, strided, np.asfortranarray(x), x.tolist(), *types):
        assert np.array_equal(noise.at(same, x + 1), expected)
    assert np.array_equal(x, frozen)


def test_a_noise_is_immutable_and_keeps_no_hold_on_its_arguments():
    scale, warp = [8, 9], {"scale": 5, "strength": 2}
    noise = Noise("7", scale=scale, warp=warp)
    scale[0] = warp["strength"] = 1
    assert noise == Noise(7, scale=np.array([8, 9]), warp={"scale": 5, "strength": 2, "octaves": 1})
    assert dataclasses.replace(noise, seed=8).warp == noise.warp
    with pytest.raises(AttributeError):
        noise.scale = 3


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Noise().grid(0, 0, 10**6, 10**6),
        lambda: Noise().grid(0, 0, 2**40, 1),
        lambda: Noise(kind="classic").grid(0, 0, 16385, 16384),
        lambda: Noise().at(np.arange(10**6), np.arange(10**6)[:, None]),
        lambda: Noise().at(np.broadcast_to(0, 10**12)),
        lambda: ClassicNoise().at(np.arange(10**6), np.arange(10**6)[:, None]),
        lambda: ClassicNoise().lattice(np.arange(10**6), np.arange(10**6)[:, None]),
    ],
)
def test_too_many_samples_are_refused(ask):
    with pytest.raises(ValueError, match=r"at most 268,435,456 samples.* got \d"):
        ask()


def test_classic_noise_in_too_many_dimensions_is_refused():
    with pytest.raises(ValueError, match="at most 20 coordinates, got 40"):
        ClassicNoise().at(*range(40))


def test_an_empty_grid_may_be_very_long():
    assert Noise().grid(0, 0, 2**40, 0).shape == (0, 2**40)
    assert Noise().grid(0, 0, 0, 2**40).shape == (2**40, 0)


@pytest.mark.parametrize("size", [(7, 23), (130, 3)])
def test_a_grid_made_in_pieces_is_the_same(monkeypatch, size):
    noise = Noise(scale=9, octaves=2, warp={"scale": 5, "strength": 2})
    whole = noise.grid(-5, 3, *size, step=2)
    monkeypatch.setattr(noise_module, "PIECE", 50)
    assert np.array_equal(noise.grid(-5, 3, *size, step=2), whole)


@pytest.mark.parametrize("kind", ["perlin", "classic"])
def test_one_warped_sample_gives_no_warning(backend, recwarn, kind):
    # Recorded, since NumPy 2.0 swallows this warning when it is raised as an error.
    noise = Noise(kind=kind, warp={"scale": 9, "strength": 3})
    assert noise.at(1, 2) == noise.grid(1, 2, 1, 1)[0, 0]
    assert not recwarn.list
