"""A* over a grid that is loaded in blocks: plain Python over flat arrays, which numba can compile.

A step takes its length times the sum of the *paces* of its two tiles; a pace of 0 is blocked. Times
are integers, so that equally good paths tie exactly and the search follows only one of them.

A *node* is a tile's index in the arrays. Each block has a slot there, in rows of ``ROW`` nodes, and
`Nodes.links` leads from a slot to the eight around it. Slot 0 is blocked all over, and stands for
all ground that is out of bounds.

The nodes that wait are in a calendar queue: a ring of linked lists, each sorted, and each for a
narrow span of rank. It orders them exactly, and a push or a pop takes a few steps however many
wait. A heap written out in Python would cost more than all the rest.
"""

from typing import Any, NamedTuple

SIDE, DIAGONAL = 985, 1393  # the lengths of a step; their ratio is √2 to 7 digits
ROW_BITS = 6
ROW = 1 << ROW_BITS
LAST_LIST = 1023  # of the ring. The lists' heads are the first entries of `later`, in slot 0
END = 0  # the node that ends each list
NEVER = 2**63 - 1

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
"""The directions. In a mask of them, the first is the lowest bit."""
DIAGONALS = 0b11110000

# A mark is 0 until the node is reached, and then 1 + the direction of the step onto it, or SOURCE.
SOURCE = 9
SETTLED = 16  # is added once no quicker way there is possible

ARRIVED, PAUSED, EXHAUSTED, NEEDS_BLOCK = range(4)  # why `explore` returned
CURSOR, WAITING, EXPLORED, FOUND = range(4)  # the entries of `Nodes.progress`

MOVES = tuple(
    (
        1 + way,
        1 << way,
        dx,
        dy,
        dx + dy * ROW,
        DIAGONAL if dx and dy else SIDE,
        # The diagonal steps that would cut this neighbor's corner.
        sum(1 << i for i, (x, y) in enumerate(STEPS) if x and y and (dx, dy) in ((x, 0), (0, y))),
    )
    for way, (dx, dy) in enumerate(STEPS)
)

# For each mark: the directions that lead to the tile before, or to one beside that. A step from
# there was shorter than one from here can be.
BEHIND = (
    0,
    *(
        sum(1 << i for i, (x, y) in enumerate(STEPS) if abs(x + dx) + abs(y + dy) <= 1)
        for dx, dy in STEPS
    ),
    0,
)
_ONWARD = [tuple(move for move in MOVES if not move[1] & behind) for behind in BEHIND]


class Nodes(NamedTuple):
    """All that a search holds, as flat arrays. The first six have an entry for each node."""

    paces: Any  # int32
    walls: Any  # uint8: the directions in which it cannot be left
    marks: Any  # uint8
    times: Any  # int64: from the source, once it is reached
    ranks: Any  # int64: that, and the estimate of the rest
    later: Any  # uint32: the next in its list
    links: Any  # int32, 3×3 for each slot: the first node of each block around it, or -1
    origins: Any  # int64, 2 for each slot: the x and y of its first node
    progress: Any  # int64


def moves_after(mark: int) -> tuple[tuple[int, ...], ...]:
    """The moves that are worth a look. The others do no harm."""
    return _ONWARD[mark]


def neighbor(node: int, dx: int, dy: int, links: Any, bits: int) -> int:
    """The node one step away, where blocks are ``2**bits`` wide. If it is not loaded, ``~link``."""
    last = (1 << bits) - 1
    column, row = (node & last) + dx, (node >> ROW_BITS & last) + dy
    link = (node >> bits + ROW_BITS) * 9 + (row >> bits) * 3 + (column >> bits) + 4
    first: int = links[link]
    return ~link if first < 0 else first + (row & last) * ROW + (column & last)


def enqueue(node: int, rank: int, head: int, ranks: Any, later: Any) -> None:
    """Put a node in a list, ahead of its equals: of those, the furthest along goes first."""
    before, after = head, later[head]
    while after and ranks[after] < rank:
        before, after = after, later[after]
    ranks[node], later[before], later[node] = rank, node, after


def explore(
    paces: Any,
    walls: Any,
    marks: Any,
    times: Any,
    ranks: Any,
    later: Any,
    links: Any,
    origins: Any,
    progress: Any,
    settings: tuple[int, ...],
    until: int,
) -> int:
    """Settle nodes until one is in the target, or ``until`` are settled in all. It can be resumed.

    ``progress[FOUND]`` is then that node, or for NEEDS_BLOCK the index of the link to fill in.
    The settings are: the target's four sides; the pace of the estimate; the bits of rank that one
    list spans; the bits of a block's side; the directions never taken; and those which a blocked
    corner forbids.
    """
    left, bottom, right, top, estimate, shift, bits, banned, guarded = settings
    straight, slant, last = 2 * estimate * SIDE, 2 * estimate * (DIAGONAL - SIDE), (1 << bits) - 1
    cursor, waiting, explored = progress[CURSOR], progress[WAITING], progress[EXPLORED]
    outcome = PAUSED
    while explored < until and waiting:
        head, least, passed = cursor & LAST_LIST, NEVER, 0
        node = later[head]
        while not node or ranks[node] >> shift > cursor:  # empty, or its turn is on a later lap
            if node:
                least = min(least, ranks[node] >> shift)
            cursor = least if passed == LAST_LIST else cursor + 1
            head, passed = cursor & LAST_LIST, passed + 1
            node = later[head]

        column, row = node & last, node >> ROW_BITS & last
        is_inner = 0 < column < last and 0 < row < last
        if not is_inner:
            out_x, out_y = 1 if column else -1, 1 if row else -1
            for dx, dy in (out_x, 0), (0, out_y), (out_x, out_y):
                other = neighbor(node, dx, dy, links, bits)
                if other < 0:
                    outcome, progress[FOUND] = NEEDS_BLOCK, ~other
            if outcome == NEEDS_BLOCK:
                break

        later[head] = later[node]
        came = marks[node]
        marks[node] = came + SETTLED
        waiting, explored = waiting - 1, explored + 1
        slot = node >> bits + ROW_BITS
        x, y = origins[2 * slot] + column, origins[2 * slot + 1] + row
        to_left, past_right, to_bottom, past_top = left - x, x - right, bottom - y, y - top
        here, now, shut = paces[node], times[node], walls[node] | banned
        for way, bit, dx, dy, offset, length, corners in moves_after(came):
            other = node + offset if is_inner else neighbor(node, dx, dy, links, bits)
            mark = marks[other]
            if mark >= SETTLED or shut & bit:
                continue
            pace = paces[other]
            if not pace:
                shut |= corners & guarded
                continue
            time = now + length * (here + pace)
            if not mark:
                across = to_left - dx if to_left > dx else past_right + dx
                along = to_bottom - dy if to_bottom > dy else past_top + dy
                if across < along:
                    across, along = along, across
                if along > 0:
                    rank = time + straight * across + slant * along
                else:
                    rank = time + straight * max(across, 0)
                waiting += 1
            elif time < times[other]:
                rank = ranks[other]
                before = rank >> shift & LAST_LIST
                while later[before] != other:
                    before = later[before]
                later[before] = later[other]
                rank += time - times[other]
            else:
                continue
            marks[other], times[other] = way, time
            turn = rank >> shift
            enqueue(other, rank, turn & LAST_LIST, ranks, later)
            if turn < cursor:  # an estimate that is too high lets ranks fall
                cursor = turn
        if to_left <= 0 and past_right <= 0 and to_bottom <= 0 and past_top <= 0:
            outcome, progress[FOUND] = ARRIVED, node
            break
    progress[CURSOR], progress[WAITING], progress[EXPLORED] = cursor, waiting, explored
    return EXHAUSTED if outcome == PAUSED and not waiting else outcome


def trace(marks: Any, links: Any, bits: int, node: int, x: int, y: int, xs: Any, ys: Any) -> int:
    """Write the tiles from a node, which is at (x, y), back to its source. Return their number."""
    count = 0
    while True:
        xs[count], ys[count] = x, y
        count += 1
        way = marks[node] & SETTLED - 1
        if way == SOURCE:
            return count
        dx, dy = STEPS[way - 1]
        node, x, y = neighbor(node, -dx, -dy, links, bits), x - dx, y - dy
