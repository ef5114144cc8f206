import tracemalloc

import pytest
import yaml

from procgen import ConfigError, load_config
from procgen.config import compose

LAND = "biomes:\n  - name: land\n"


def nested(levels):
    """A config whose deepest list is this many levels down."""
    return f"{LAND}    properties: {{a: {'[' * (levels - 4)}{']' * (levels - 4)}}}"


def biomes(count):
    return "biomes:\n" + "".join(f"  - {{name: b{i}}}\n" for i in range(count))


def fields(count):
    return LAND + "fields:\n  elevation: {}\n" + "".join(f"  f{i}: 1\n" for i in range(count - 1))


def padded(size):
    return LAND + "#" * (size - len(LAND))


@pytest.mark.parametrize(
    ("make", "limit", "words"),
    [(nested, 32, "32"), (biomes, 255, "255"), (fields, 64, "64"), (padded, 2**20, "1 MiB")],
)
def test_a_config_may_reach_a_limit_but_not_pass_it(load, refusal, make, limit, words):
    assert load(make(limit)).biomes
    assert f"limit of {words}" in str(refusal(make(limit + 1)))


def bomb(first, rest, levels=12):
    lines = (f"a{i}: &a{i} {rest.replace('*', f'*a{i - 1}')}\n" for i in range(1, levels))
    return f"a0: &a0 {first}\n" + "".join(lines)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (bomb("[1]", "[*, *, *, *, *, *, *, *, *]"), "100,000 nodes"),
        (bomb("{k: 1}", "{<<: [*, *, *, *, *, *, *, *, *]}"), "100,000 nodes"),
        (bomb("x" * 100_000, "[*, *, *, *, *, *, *, *, *]"), "4 MiB"),
        (bomb("[]", "[[[[*]]]]"), "32 levels"),
        ("a: " + "[" * 500_000, "32 levels"),
        ("a: &a [*a]", "anchor"),
        (f"seed: {'9' * 500_000}\n{LAND}", "1000 characters"),
    ],
    ids=["aliases", "merges", "text", "deep aliases", "brackets", "loop", "seed"],
)
def test_a_bomb_is_refused_in_little_memory(refusal, text, words):
    tracemalloc.start()
    try:
        error = refusal(text)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert words in str(error)
    assert peak < 10 * 2**20


def test_python_data_has_the_same_limits():
    loop, wide = {}, [0]
    loop["biomes"] = loop
    for _ in range(20):
        wide = [wide] * 9
    with pytest.raises(ConfigError, match="32 levels"):
        load_config(loop)
    with pytest.raises(ConfigError, match="100,000 nodes"):
        load_config({"biomes": wide})


def test_the_list_of_mistakes_is_bounded(refusal):
    error = refusal("".join(f"key{i}: 1\n" for i in range(5000)))
    assert len(error.problems) == 50
    assert str(error).endswith("There are more mistakes than these.")


def test_a_chain_of_files_is_bounded(write, refusal):
    for index in range(20):
        write(f"extends: {index + 1}.yaml", f"{index}.yaml")
    assert "limit of 16 files" in str(refusal("extends: 0.yaml"))


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="there is only the slow parser")
@pytest.mark.parametrize(
    "mistake", ["a: {b: 1", "a: [1", 'a: "b', "a: @b", "a: b: c", " a: 1", "a", 'a: "\\q"']
)
def test_a_long_file_gets_the_same_syntax_error_without_the_slow_parser(
    refusal, monkeypatch, mistake
):
    text = f"{padded(compose.LONG_TEXT)}\n{mistake}\nseed: 1\n"
    with monkeypatch.context() as patch:
        patch.setattr(compose, "LONG_TEXT", len(text))
        slow = refusal(text)
    monkeypatch.setattr(compose, "PythonParser", None)
    fast = refusal(text)
    assert (fast.line, fast.problems[0].message) == (slow.line, slow.problems[0].message)
