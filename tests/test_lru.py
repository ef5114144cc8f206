from hypothesis import given
from hypothesis import strategies as st

from procgen.lru import LruCache

CALLS = st.tuples(st.sampled_from(["set", "get", "pop"]), st.integers(0, 6), st.integers(1, 12))


@given(st.lists(CALLS, max_size=60), st.integers(1, 3))
def test_it_keeps_what_a_plain_list_would(calls, fewest):
    cache, plain = LruCache(10, weigh=lambda size: size, fewest=fewest), []
    for call, key, size in calls:
        known = dict(plain).get(key)
        plain = [entry for entry in plain if entry[0] != key]
        if call == "set":
            cache[key] = size
            plain.append((key, size))
            while sum(dict(plain).values()) > 10 and len(plain) > fewest:
                del plain[0]
        else:
            assert getattr(cache, call)(key) == known
            plain += [(key, known)] if call == "get" and known else []
        assert cache.items() == plain
        assert cache.weight == sum(dict(plain).values())


def test_fetch_makes_a_value_once_and_the_first_to_finish_wins():
    cache = LruCache(4)
    assert cache.fetch("a", lambda: cache.fetch("a", lambda: "inner") and "outer") == "inner"
    assert cache.fetch("a", lambda: 1 / 0) == "inner"
