"""Keep the C library from giving NumPy's scratch memory back between one call and the next.

glibc returns freed memory to the system once it exceeds twice the largest block yet freed, and must
then fault each page in again. In a young process that doubles the time of array code. Freeing one
large block raises the limit for good (see ``M_MMAP_THRESHOLD`` in mallopt(3)). The block is never
touched, so it costs nothing, there or with any other C library.
"""

import numpy as np

_BLOCK_BYTES = 4 * 2**20


def keep_scratch_memory() -> None:
    """Let the process keep up to twice ``_BLOCK_BYTES`` of freed memory for its next arrays."""
    np.empty(_BLOCK_BYTES, np.uint8)
