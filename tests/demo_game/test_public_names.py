"""The demo is an example, so it may use only what any game may."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import demo_game
import procgen
import procgen.arcade

PACKAGE = Path(demo_game.__file__).parent
PUBLIC = {"procgen": procgen.__all__, "procgen.arcade": procgen.arcade.__all__}
# What the demo calls each of procgen's objects, and the page that lists its public members.
HANDLES = dict.fromkeys(("world", "land", "water", "config", "area", "throw", "biome"), "api")
HANDLES |= dict.fromkeys(("rule", "structure", "stamp"), "config-reference")

INHERITED = {"push_handlers"}  # from pyglet


@cache
def listed(page):
    """The names that open a row of a table."""
    text = (PACKAGE.parent / "docs" / f"{page}.md").read_text("utf-8")
    return set(re.findall(r"`\.?(\w+)", " ".join(re.findall(r"^\| ([^|]*)", text, re.MULTILINE))))


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names if each.name.startswith("procgen"))
            case ast.ImportFrom(str(module), names) if module.startswith("procgen"):
                yield from (each.name for each in names if each.name not in PUBLIC.get(module, ()))
            case ast.Attribute(ast.Name(owner) | ast.Attribute(attr=owner), member):
                is_private = member.startswith("_") and "__" not in member
                is_private &= owner not in ("self", "cls", "session")
                page = HANDLES.get(owner.lstrip("_"))
                if is_private or (page and member not in listed(page) | INHERITED):
                    yield f"{owner}.{member}"


def test_the_demo_uses_only_public_names_and_their_documented_members():
    found = {
        f"{path.name}: {name}"
        for path in PACKAGE.rglob("*.py")
        for name in trespasses(path.read_text("utf-8"))
    }
    assert found == set()


@pytest.mark.parametrize(
    "line",
    [
        "import procgen.units",
        "from procgen import kernels",
        "from procgen.world import World",
        "self._world.terrain",
        "game.land._cast",
    ],
)
def test_the_check_catches(line):
    assert list(trespasses(line))


def test_the_rules_know_nothing_of_the_interface():
    for path in (PACKAGE / "rules").glob("*.py"):
        assert not re.search(r"demo_game\.(ui|art)|pyglet", path.read_text("utf-8")), path
