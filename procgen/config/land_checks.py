"""The checks on rivers, lakes and cliffs that span several keys."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from procgen.config.fields import Bounds
from procgen.config.formula import Formula
from procgen.config.keys import Share
from procgen.config.land import MAX_CLIFFS, TIER, TIER_FIELD, Cliffs, Rivers
from procgen.config.nodes import KeyPath
from procgen.config.suggest import quote

if TYPE_CHECKING:
    from procgen.config.checks import Checker

MIN_GREAT_SPACING = 12  # tiles: any closer, and a great river would cover its neighbors


def check_land(checker: Checker) -> None:
    """Report keys that name the wrong kind of biome, or that contradict each other."""
    config = checker.config
    if config.rivers:
        _check_rivers(checker, config.rivers)
    if config.lakes:
        check_biome(checker, ("lakes", "biome"), config.lakes.biome, water=True)
        check_biome(checker, ("lakes", "deep"), config.lakes.deep, water=True)
        if not config.rivers and not checker.report.is_invalid(("rivers",)):
            message = "lakes are planned with the rivers. Add `rivers`, or set `lakes: null`."
            checker.fail(("lakes",), message, checker.key(("lakes",)))
    if config.cliffs:
        _check_cliffs(checker, config.cliffs)
        _check_tier(checker)


def check_biome(checker: Checker, key_path: KeyPath, name: str | None, **wanted: bool) -> None:
    """Report a biome that is unknown, or whose ``water`` or ``solid`` is not as wanted."""
    checker.require("biome", name, key_path)
    for biome in (biome for biome in checker.config.biomes if biome.name == name):
        for key, value in wanted.items():
            is_read = not checker.report.is_invalid(("biomes", biome.name, key))
            if is_read and getattr(biome, key) != value:
                fault, fix = ("is not", "true") if value else ("is", "false")
                checker.fail(key_path, f"{quote(biome.name)} {fault} {key}. Give it {key}: {fix}.")


def _check_rivers(checker: Checker, rivers: Rivers) -> None:
    check_biome(checker, ("rivers", "biome"), rivers.biome, water=True)
    check_biome(checker, ("rivers", "bank"), rivers.bank)
    check_biome(checker, ("rivers", "deep"), rivers.deep, water=True)
    if checker.report.is_invalid(("rivers", "max_width")):
        return
    if rivers.width > rivers.max_width:
        message = f"{rivers.width:g} is over max_width, {rivers.max_width:g}. Raise that too."
        checker.fail(("rivers", "width"), message)
    if rivers.great and rivers.great.max_width < rivers.max_width:
        message = f"they would be narrower than other rivers. Give max_width: {rivers.max_width:g}."
        checker.fail(("rivers", "great"), message)
    if rivers.great and rivers.spacing < MIN_GREAT_SPACING:
        checker.fail(("rivers", "spacing"), f"great rivers need {MIN_GREAT_SPACING} or more.")
    widest = (rivers.great or rivers).max_width
    if rivers.deep and rivers.deep_from > widest:
        message = f"no river is over {widest:g} tiles wide. Lower deep_from, or raise max_width."
        checker.fail(("rivers", "deep"), message)


def _check_cliffs(checker: Checker, cliffs: Cliffs) -> None:
    check_biome(checker, ("cliffs", "biome"), cliffs.biome, water=False, solid=True)
    check_biome(checker, ("cliffs", "ramp"), cliffs.ramp, water=False, solid=False)
    check_biome(checker, ("cliffs", "waterfall"), cliffs.waterfall, water=True, solid=True)
    if checker.config.rivers and cliffs.waterfall is None:
        message = "rivers will cross them. Add `waterfall`, which names a solid water biome."
        checker.fail(("cliffs",), message, checker.key(("cliffs",)))
    if cliffs.height == 1 and cliffs.texture is None:
        message = "the built-in cliffs are drawn two tiles high. Add `texture`, or leave this out."
        checker.fail(("cliffs", "height"), message)
    if checker.report.is_invalid(("cliffs", "at")):
        return
    numbers = [each.percent if isinstance(each, Share) else each for each in cliffs.at]
    if not 1 <= len(cliffs.at) <= MAX_CLIFFS:
        checker.fail(("cliffs", "at"), f"there are {len(cliffs.at)}. Give 1 to {MAX_CLIFFS}.")
    elif len({type(each) for each in cliffs.at}) > 1:
        checker.fail(("cliffs", "at"), "shares and numbers are mixed. Use one or the other.")
    elif isinstance(cliffs.at[0], Share) and "elevation" in checker.positional:
        message = "'elevation' depends on x or y, so it has no shares. Write plain numbers."
        checker.fail(("cliffs", "at"), message)
    elif any(second <= first for first, second in pairwise(numbers)):
        checker.fail(("cliffs", "at"), "each must be higher than the last. Put them in order.")


def _check_tier(checker: Checker) -> None:
    """Tiers follow from the rivers, which follow from the fields and from where the water is."""
    config = checker.config
    for name, field in config.fields.items():
        if name == TIER and field != TIER_FIELD:
            message = "with cliffs, this name is taken by the terraces. Rename the field."
            checker.fail(("fields", name), message, checker.key(("fields", name)))
        elif isinstance(field, Formula) and TIER in field.names:
            message = "tiers are cut after the fields are made. Ask for one in a rule's `when`."
            checker.fail(("fields", name), message)
    for section, rule in config.conditional_rules():
        bounds, key_path = rule.when.get(TIER), (section, vars(rule)["name"], "when", TIER)
        if bounds and vars(rule).get("water"):
            checker.fail(key_path, "tiers follow the water, so water cannot ask for one.")
        elif isinstance(bounds, Bounds) and Share in (type(bounds.above), type(bounds.below)):
            checker.fail(key_path, "a tier is a count of cliffs. Write a whole number.")
