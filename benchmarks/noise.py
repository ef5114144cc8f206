"""`Noise` against pyfastnoiselite and tcod: 6 octaves at scale 128, 65,536 samples, one thread.

Run it as ``python benchmarks/noise.py``, with the ``bench`` extra installed. A ratio above 1 means
that we are faster. The peers get their coordinates ready-made, outside the timing. Neither can warp
an array itself, so their warp is what their users would write: two more noises, added in NumPy.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
import tcod.noise
from pyfastnoiselite.pyfastnoiselite import FastNoiseLite, FractalType, NoiseType

from procgen import Noise, kernels

SIDE, SCALE, OCTAVES = 256, 128, 6
WARP = {"scale": 90, "strength": 20}
GRID = np.indices((SIDE, SIDE), np.float32)[::-1].reshape(2, -1).copy()
SCATTERED = np.random.default_rng(0).uniform(-1e5, 1e5, (2, SIDE * SIDE))
TURN = 0.02  # seconds that each contender runs for in a round, at least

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
    targets: dict[str, float]
    warped: bool = False
    scattered: bool = False


CASES = (
    Case("Perlin grid", "perlin", {"numba": 40, "numpy": 2}),
    Case("value grid", "value", {"numba": 40, "numpy": 2}),
    Case("simplex grid", "simplex", {"numba": 8}),
    Case("cellular grid", "cellular", {"numba": 8}),
    Case("warped Perlin grid", "perlin", {"numba": 8}, warped=True),
    Case("scattered Perlin", "perlin", {"numba": 8}, scattered=True),
)


class Result(NamedTuple):
    """Medians over the rounds: our nanoseconds a sample, and each peer's time over ours."""

    case: Case
    nanoseconds: float
    ratios: dict[str, float]


def fastnoise(kind: str, seed: int, scale: float, octaves: int) -> Sampler:
    """pyfastnoiselite, as a function of a [2, n] array."""
    noise = FastNoiseLite(seed)
    noise.noise_type, noise.frequency = FASTNOISE_KINDS[kind], 1 / scale
    if octaves > 1:
        noise.fractal_type, noise.fractal_octaves = FractalType.FractalType_FBm, octaves
    return noise.gen_from_coords


def libtcod(kind: str, seed: int, scale: float, octaves: int) -> Sampler:
    """tcod, likewise. It has no setting for the scale."""
    method = tcod.noise.Implementation.FBM if octaves > 1 else tcod.noise.Implementation.SIMPLE
    noise = tcod.noise.Noise(2, TCOD_KINDS[kind], method, octaves=octaves, seed=seed)
    return lambda points: noise.sample_mgrid(points / scale)


def peer_work(peer: Callable[..., Sampler], case: Case) -> Callable[[], object]:
    """A case, as a peer does it."""
    points = SCATTERED.astype(np.float32) if case.scattered else GRID
    sample = peer(case.kind, 1, SCALE, OCTAVES)
    if not case.warped:
        return lambda: sample(points)
    pushes = [peer("perlin", seed, WARP["scale"], 1) for seed in (2, 3)]
    return lambda: sample(points + WARP["strength"] * np.stack([push(points) for push in pushes]))


def our_work(case: Case) -> Callable[[], object]:
    """A case, as we do it."""
    noise = Noise(1, case.kind, SCALE, OCTAVES, warp=WARP if case.warped else None)
    if case.scattered:
        return lambda: noise.at(*SCATTERED)
    return lambda: noise.grid(0, 0, SIDE, SIDE)


def seconds_a_call(work: Callable[[], object]) -> float:
    """Time one turn."""
    start, calls = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < TURN:
        work()
        calls += 1
    return elapsed / calls


def measure(case: Case, backend: str, rounds: int = 15) -> Result:
    """Time us and the peers by turns, so that a change in the machine's pace touches all alike."""
    ours, peers = our_work(case), {"pyfastnoiselite": peer_work(fastnoise, case)}
    if case.kind in TCOD_KINDS:
        peers["tcod"] = peer_work(libtcod, case)
    with kernels.use_backend(backend):
        works = [ours, *peers.values()]
        for work in works:
            work()
        times = [[seconds_a_call(work) for work in works] for _ in range(rounds)]
    ratios = {
        name: statistics.median(turns[index] / turns[0] for turns in times)
        for index, name in enumerate(peers, 1)
    }
    return Result(case, statistics.median(turns[0] for turns in times) / SIDE**2 * 1e9, ratios)


def measure_all(backend: str, rounds: int = 15) -> Iterator[Result]:
    """Every case on one back end."""
    return (measure(case, backend, rounds) for case in CASES)


def main() -> None:
    """Print a table for each back end that is installed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    for backend in ("numpy", "numba") if find_spec("numba") else ("numpy",):
        print(f"{backend:20}{'ns a sample':>12}{'pyfastnoiselite':>17}{'target':>8}{'tcod':>8}")
        for case, nanoseconds, ratios in measure_all(backend, rounds):
            target = f"{case.targets[backend]}x" if backend in case.targets else "-"
            tcod_ratio = f"{ratios['tcod']:.1f}x" if "tcod" in ratios else "-"
            print(
                f"  {case.name:18}{nanoseconds:12.1f}{ratios['pyfastnoiselite']:16.1f}x"
                f"{target:>8}{tcod_ratio:>8}"
            )


if __name__ == "__main__":
    main()
