"""Where the water of each node goes, and how much passes through it.

Every node takes the cheapest route to standing water, where going steeply down is cheap and going
up is dear. Cost falls along a route, so none can loop. The search and the routes both have a
fixed length, so a node depends on nothing beyond a `Routing`'s ``reach``, and a window solved
with that much apron agrees exactly with every other window.

Arrays are flat here: a node's neighbor is a fixed offset away. The rows' ends wrap into each
other, which spoils only the apron.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.terrain.plans import Steps
from procgen.terrain.stages.rivers.nodes import Nodes
from procgen.units import Bools, Floats, Ints

_HEADWATERS = 4  # links by which a river is traced up past its spring catchment

_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_LENGTHS = (2, 2, 2, 2, 3, 3, 3, 3)
_DETOUR_COST = 48  # for the worst way out of a node; the steepest way down costs 0
_CLIMB_COST = 400
_ROUNDS_A_STEP = 8

Costs = NDArray[np.int16]


class Routing(NamedTuple):
    """The rules of one network's routes."""

    longest: int = 40  # links, and rounds of the search
    unreached: int = 1500  # a route this dear is given up, so a deep hollow may have no way out
    may_cross: bool = False  # two links that both run west may cross, as saved worlds have them

    @property
    def reach(self) -> int:
        """How many nodes away the ground can bear on a node's drainage."""
        return 2 * self.longest + _HEADWATERS + 4


def neighbors(width: int) -> Ints:
    """The offset from a node to each neighbor in a flat window, the diagonals last."""
    return np.array([dx + dy * width for dx, dy in _DIRECTIONS])


class Drainage(NamedTuple):
    """The routes of a window of nodes, as flat arrays."""

    downstream: Ints  # the next node of the route
    upstream: Ints  # the node that sends the most water here; itself, if none does
    links: Ints  # left before the mouth: 0 in standing water, -1 with no route
    catchment: Ints  # nodes that drain through this one, itself included
    is_river: Bools  # the link from this node is a river
    level: Floats  # the lowest ground that a river has met up to here


def drain(
    nodes: Nodes,
    link_costs: Costs,
    spring_catchment: int,
    routing: Routing,
    sinks: Bools | None = None,
) -> Steps[Drainage]:
    """Solve a window. A route counts as a river once ``spring_catchment`` nodes feed it.

    Routes end in standing water, or in ``sinks``, which their neighbors run straight into.
    """
    width, elevation = nodes.wet.shape[1], nodes.elevation.ravel()
    mouths = standing_water(nodes).ravel()
    if sinks is not None:
        mouths = mouths | sinks
        for direction, offset in enumerate(neighbors(width)):
            link_costs[direction, np.roll(sinks, -offset)] = 1 + direction // 4
    yield
    downstream = yield from route(mouths, link_costs, width, routing)
    links = yield from _links_to_mouth(downstream, mouths, routing.longest)
    yield
    ranks = farthest_first(links)
    yield
    catchment = (links >= 0).astype(np.int64)
    for rank in ranks:
        np.add.at(catchment, downstream[rank], catchment[rank])
    yield
    upstream = _main_stems(downstream, catchment, links)
    yield
    is_river = _with_headwaters((links > 0) & (catchment >= spring_catchment), upstream, elevation)
    level = elevation.copy()
    for rank in ranks:
        rivers = rank[is_river[rank]]
        np.minimum.at(level, downstream[rivers], level[rivers])
    return Drainage(downstream, upstream, links, catchment, is_river, level)


def sources(drainage: Drainage) -> Ints:
    """For each node, where the main stem through it rises. One source makes one named river."""
    found, upstream = np.arange(len(drainage.links)), drainage.upstream
    for rank in farthest_first(drainage.links):
        fed = rank[drainage.is_river[upstream[rank]]]
        found[fed] = found[upstream[fed]]
    return found


def route(mouths: Bools, link_costs: Costs, width: int, routing: Routing) -> Steps[Ints]:
    """Each node's next one on its cheapest way to a mouth. No two links cross."""
    offsets = neighbors(width)
    cost = yield from _route_costs(mouths, link_costs, offsets, routing)
    downstream = _cheapest_neighbors(cost, link_costs, offsets, routing.unreached)
    yield
    _uncross(downstream, cost, width, routing.may_cross)
    yield
    return downstream


def standing_water(nodes: Nodes) -> Bools:
    """Wet nodes, but for puddles: those with fewer than two wet neighbors."""
    wet, wet_neighbors = nodes.wet.ravel(), np.zeros(nodes.wet.size, np.uint8)
    for offset in neighbors(nodes.wet.shape[1]):
        wet_neighbors += np.roll(wet, -offset)
    return (wet & (wet_neighbors >= 2)).reshape(nodes.wet.shape)


def slope_costs(nodes: Nodes) -> Steps[Costs]:
    """The cost of leaving each node in each direction, whatever the units of elevation."""
    elevation, bits = nodes.elevation.ravel(), nodes.bits.ravel()
    offsets = neighbors(nodes.wet.shape[1])
    half = elevation * np.float32(0.5)  # so that no difference overflows
    slopes = [
        (np.roll(half, -offset) - half) * np.float32(1 / length)
        for offset, length in zip(offsets, _LENGTHS, strict=True)
    ]
    yield
    steepest = np.minimum.reduce(slopes)
    spread = np.maximum(np.maximum.reduce(slopes) - steepest, np.float32(1e-30))
    roughness = (1 + (bits >> 16 & 3)).astype(np.int16)  # makes rivers wander on flat ground
    costs = np.empty((len(offsets), len(elevation)), np.int16)
    for cost, slope, length in zip(costs, slopes, _LENGTHS, strict=True):
        cost[:] = (slope - steepest) / spread * np.float32(_DETOUR_COST)
        cost += roughness * np.int16(length) + (slope > 0) * np.int16(_CLIMB_COST)
        yield
    return costs


def _route_costs(mouths: Bools, link_costs: Costs, offsets: Ints, routing: Routing) -> Steps[Costs]:
    """The cheapest way from each node to a mouth in at most ``routing.longest`` links."""
    cost = np.where(mouths, 0, routing.unreached).astype(np.int16)
    edge, size = int(offsets.max()), len(cost)
    inner = slice(edge, size - edge)
    through = np.empty_like(cost[inner])
    for round_number in range(1, routing.longest + 1):
        before = cost.copy()  # one link a round, or the reach would have no bound
        for offset, link_cost in zip(offsets, link_costs, strict=True):
            np.add(before[edge + offset : size - edge + offset], link_cost[inner], out=through)
            np.minimum(cost[inner], through, out=cost[inner])
        if np.array_equal(before, cost):
            break
        if round_number % _ROUNDS_A_STEP == 0:
            yield
    return cost


def _cheapest_neighbors(cost: Costs, link_costs: Costs, offsets: Ints, unreached: int) -> Ints:
    """Each node's next one. Mouths, and nodes with no route, point to themselves."""
    best = np.full(cost.shape, np.iinfo(np.int16).max, np.int16)
    for direction, (offset, link_cost) in enumerate(zip(offsets, link_costs, strict=True)):
        # The direction rides in the low bits, which also settles ties in a fixed order.
        np.minimum(best, (np.roll(cost, -offset) + link_cost) * 8 + direction, out=best)
    flowing = (cost > 0) & (cost < unreached)
    downstream: Ints = np.arange(len(cost)) + offsets[best & 7] * flowing
    return downstream


def _uncross(downstream: Ints, cost: Costs, width: int, but_westward: bool) -> None:
    """Where two diagonal links cross, send both to the cheaper of their two ends."""
    heading = downstream - np.arange(len(downstream))
    # One link's heading, the offset to the start of a link that crosses it, and that one's heading.
    pairs = [(r + 1, *other) for r in (width, -width) for other in ((1, r - 1), (r, 1 - r))]
    for own, beside, other in pairs if but_westward else [*pairs, (width - 1, width, -width - 1)]:
        first = np.flatnonzero(heading == own)
        first = first[heading[first + beside] == other]
        second = first + beside
        ends = downstream[first], downstream[second]
        downstream[first] = downstream[second] = np.where(cost[ends[0]] <= cost[ends[1]], *ends)


def _links_to_mouth(downstream: Ints, mouths: Bools, longest: int) -> Steps[Ints]:
    """How many links each node's route has; -1 if it has none, or is too long."""
    links = np.where(mouths, 0, -1)
    waiting = np.flatnonzero(downstream != np.arange(len(downstream)))
    for count in range(longest):
        arrived = links[downstream[waiting]] == count
        links[waiting[arrived]] = count + 1
        waiting = waiting[~arrived]
        if count < _ROUNDS_A_STEP or count % _ROUNDS_A_STEP == 0:  # the first have the most waiting
            yield
    return links


def farthest_first(links: Ints) -> list[Ints]:
    """The nodes that have a route, in ranks, so that each comes before its downstream node."""
    order = np.argsort(links.astype(np.int8), kind="stable")
    starts = np.searchsorted(links[order], np.arange(1, links.max() + 1))
    return np.split(order, starts)[:0:-1]


def _main_stems(downstream: Ints, catchment: Ints, links: Ints) -> Ints:
    size = len(downstream)
    senders = np.flatnonzero(links > 0)
    largest = np.arange(size)
    np.maximum.at(largest, downstream[senders], catchment[senders] * size + senders)
    return largest % size


def _with_headwaters(is_river: Bools, upstream: Ints, elevation: Floats) -> Bools:
    """Trace each river a few links further uphill, so that none is a stub on the coast."""
    heads = np.flatnonzero(is_river)
    for _ in range(_HEADWATERS):
        above = upstream[heads]
        heads = above[elevation[above] >= elevation[heads]]
        is_river[heads] = True
    return is_river
