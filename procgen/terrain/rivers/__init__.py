"""The third stage: rivers that branch, widen, never climb, and end in standing water.

`nodes` samples the ground on a jittered grid, `drainage` finds where each node's water goes,
`courses` bends the busy links into curves, and `channels` cuts those into tiles. `network` does
this a region at a time, and keeps the regions.
"""

from procgen.terrain.rivers.channels import carve
from procgen.terrain.rivers.courses import RiverSegment
from procgen.terrain.rivers.network import RiverNetwork

__all__ = ["RiverNetwork", "RiverSegment", "carve"]
