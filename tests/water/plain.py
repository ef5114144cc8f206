"""The rules written the slow and obvious way, to check the real ones against."""

import numpy as np

SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
DIAGONALS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]


def classic_step(current, previous, neighbors, damping=None, shift=None):
    """The next buffer, cell by cell."""
    new = np.zeros_like(current)
    for y in range(1, current.shape[0] - 1):
        for x in range(1, current.shape[1] - 1):
            total = sum(current[y + dy, x + dx] for dx, dy in (SIDES + DIAGONALS)[:neighbors])
            if shift is None:
                new[y, x] = (2 * total / neighbors - previous[y, x]) * np.float32(damping)
            else:
                value = (int(total) >> (1 if neighbors == 4 else 2)) - int(previous[y, x])
                new[y, x] = value - (value >> shift)
    return new


def pull(q, k):
    """Σ links w (q_neighbor − q), in float64. The border must be land."""

    def beside(array, dx, dy):
        return np.roll(array, (-dy, -dx), axis=(0, 1))

    total = np.zeros(q.shape)
    for dx, dy in SIDES + DIAGONALS:
        least = np.min([k, beside(k, dx, 0), beside(k, 0, dy), beside(k, dx, dy)], axis=0)
        total += (1 / 6 if dx and dy else 2 / 3) * least * (beside(q, dx, dy) - q)
    return total


def wave_step(h, previous, depths, rule):
    q = h + rule.viscosity * (h - previous)
    return h + rule.inertia * (h - previous) - rule.spring * h + pull(q, rule.speed**2 * depths)


def energy(h, previous, depths, rule):
    """What the undamped rule conserves."""
    h, previous = h.astype(float), previous.astype(float)
    return ((h - previous) ** 2).sum() - (h * pull(previous, rule.speed**2 * depths)).sum()
