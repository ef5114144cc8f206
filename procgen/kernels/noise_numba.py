from procgen.kernels.noise_numpy import grid, points, warped_grid

__all__ = ["grid", "points", "warped_grid"]
