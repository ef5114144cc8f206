"""The search of `paths_math`, as Python runs it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from procgen.kernels import paths_math

SLICE = 256  # nodes that take under a millisecond


def _over_views(function: Callable[..., int]) -> Callable[..., int]:
    """A memoryview gives Python's own integers, which are far quicker than NumPy's."""

    def call(*arguments: Any) -> int:
        return function(*[each.data if type(each) is np.ndarray else each for each in arguments])

    return call


explore = _over_views(paths_math.explore)
trace = _over_views(paths_math.trace)
