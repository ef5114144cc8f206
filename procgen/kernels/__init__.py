"""The lattice hash and the few hot loops.

Each family of loops is written twice, as ``<family>_numpy.py`` and ``<family>_numba.py``, with the
same functions giving the same bits; what they share is in ``<family>_math.py``, and for ``paths``
that is all of it. `load` picks between them.
"""

from procgen.kernels.backend import backend_name, load, use_backend, warm_up

__all__ = ["backend_name", "load", "use_backend", "warm_up"]
