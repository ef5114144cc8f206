"""A cache that forgets what was used longest ago.

>>> words = LruCache(capacity=8, weigh=len)
>>> words[1], words[2], words[3] = "one", "two", "three"
>>> words.get(1), words.get(2)
(None, 'two')
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from procgen.locks import new_lock

K = TypeVar("K")
V = TypeVar("V")


class LruCache(Generic[K, V]):
    """Values whose weights add up to at most `capacity`. Safe from any thread.

    Storing a value or getting it counts as a use. The newest ``fewest`` stay whatever they weigh.
    """

    def __init__(
        self, capacity: int, weigh: Callable[[V], int] = lambda _: 1, fewest: int = 1
    ) -> None:
        self.capacity = capacity
        self.weight = 0
        self._weigh, self._fewest = weigh, fewest
        self._entries: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._lock = new_lock()

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, key: K) -> bool:
        return key in self._entries

    def __setitem__(self, key: K, value: V) -> None:
        with self._lock:
            self.pop(key)
            self._entries[key] = _, weight = value, self._weigh(value)
            self.weight += weight
            while self.weight > self.capacity and len(self._entries) > self._fewest:
                self.pop_oldest()

    def get(self, key: K) -> V | None:
        """The value, or None if it is not there."""
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                return entry[0]
            return None

    def fetch(self, key: K, make: Callable[[], V]) -> V:
        """The value, made if need be. Two threads may both make it, and then get the same one."""
        if (value := self.get(key)) is None:
            made = make()
            with self._lock:
                if (value := self.get(key)) is None:
                    self[key] = value = made
        return value

    def pop(self, key: K) -> V | None:
        """Remove the value and return it, or None if it is not there."""
        with self._lock:
            value, weight = self._entries.pop(key, (None, 0))
            self.weight -= weight
            return value

    def pop_oldest(self) -> V:
        """Remove and return the value that was used longest ago."""
        with self._lock:
            value, weight = self._entries.popitem(last=False)[1]
            self.weight -= weight
            return value

    def items(self) -> list[tuple[K, V]]:
        """The keys and values, oldest first."""
        with self._lock:
            return [(key, value) for key, (value, _) in self._entries.items()]

    def clear(self) -> None:
        """Forget everything."""
        with self._lock:
            self._entries.clear()
            self.weight = 0
