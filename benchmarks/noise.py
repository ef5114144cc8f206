"""`Noise` against pyfastnoiselite and tcod: 6 octaves at scale 128, 65,536 samples, one thread.

The peers get their coordinates ready-made, outside the timing. Neither can warp an array itself,
so their warp is what their users would write: two more noises, added in NumPy.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import tcod.noise
from pyfastnoiselite.pyfastnoiselite import FastNoiseLite, FractalType, NoiseType

from benchmarks.measure import Result, by_turns
from procgen import Noise

SIDE, SCALE, OCTAVES = 256, 128, 6
WARP = {"scale": 90, "strength": 20}
GRID = np.indices((SIDE, SIDE), np.float32)[::-1].reshape(2, -1).copy()
SCATTERED = np.random.default_rng(0).uniform(-1e5, 1e5, (2, SIDE * SIDE))

FASTNOISE_KINDS = {
    "perlin": NoiseType.NoiseType_Perlin,
    "value": NoiseType.NoiseType_Value,
    "simplex": NoiseType.NoiseType_OpenSimplex2,
    "cellular": NoiseType.NoiseType_Cellular,
}
TCOD_KINDS = {"perlin": tcod.noise.Algorithm.PERLIN, "simplex": tcod.noise.Algorithm.SIMPLEX}

Sampler = Callable[[np.ndarray], np.ndarray]


class Case(NamedTuple):
    """One piece of work, and the ratio to pyfastnoiselite that each back end aims at."""

    name: str
    kind: str
    goals: tuple[float | None, float | None]
    warped: bool = False
    scattered: bool = False


CASES = (
    Case("Perlin grid", "perlin", (40, 2)),
    Case("Value grid", "value", (40, 2)),
    Case("Simplex grid", "simplex", (8, None)),
    Case("Cellular grid", "cellular", (8, None)),
    Case("Warped Perlin grid", "perlin", (8, None), warped=True),
    Case("Perlin at scattered points", "perlin", (8, None), scattered=True),
)


def fastnoise(kind: str, seed: int, scale: float, octaves: int) -> Sampler:
    """pyfastnoiselite, as a function of a [2, n] array."""
    noise = FastNoiseLite(seed)
    noise.noise_type, noise.frequency = FASTNOISE_KINDS[kind], 1 / scale
    if octaves > 1:
        noise.fractal_type, noise.fractal_octaves = FractalType.FractalType_FBm, octaves
    return noise.gen_from_coords


def libtcod(kind: str, seed: int, scale: float, octaves: int) -> Sampler:
    """tcod, likewise. It has no setting for the scale: see `peer_work`."""
    method = tcod.noise.Implementation.FBM if octaves > 1 else tcod.noise.Implementation.SIMPLE
    noise = tcod.noise.Noise(2, TCOD_KINDS[kind], method, octaves=octaves, seed=seed)
    return noise.sample_mgrid


def peer_work(peer: Callable[..., Sampler], case: Case) -> Callable[[], object]:
    """A case, as a peer does it."""
    points = SCATTERED.astype(np.float32) if case.scattered else GRID
    sample = peer(case.kind, 1, SCALE, OCTAVES)
    unit, warp_unit = (SCALE, WARP["scale"]) if peer is libtcod else (1, 1)
    scaled, for_warp, strength = points / unit, points / warp_unit, WARP["strength"] / unit
    if not case.warped:
        return lambda: sample(scaled)
    pushes = [peer("perlin", seed, WARP["scale"], 1) for seed in (2, 3)]
    return lambda: sample(scaled + strength * np.stack([push(for_warp) for push in pushes]))


def our_work(case: Case) -> Callable[[], object]:
    """A case, as we do it."""
    noise = Noise(1, case.kind, SCALE, OCTAVES, warp=WARP if case.warped else None)
    if case.scattered:
        return lambda: noise.at(*SCATTERED)
    return lambda: noise.grid(0, 0, SIDE, SIDE)


def run() -> Iterator[Result]:
    for case in CASES:
        peers = [fastnoise, libtcod] if case.kind in TCOD_KINDS else [fastnoise]
        ours, *ratios = by_turns(our_work(case), *(peer_work(peer, case) for peer in peers))
        yield Result(f"{case.name}, against pyfastnoiselite", ratios[0], at_least=case.goals)
        if ratios[1:]:
            yield Result("The same against tcod", ratios[1])
        if case is CASES[0]:
            yield Result("The same, a sample", ours / SIDE**2 * 1e9, " ns")
