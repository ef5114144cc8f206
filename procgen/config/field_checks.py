"""The checks on erosion, patches and clumps."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from procgen.config.fields import ErodedField, PatchField, in_order, reads
from procgen.config.formula import COORDINATES
from procgen.config.keys import Share
from procgen.config.suggest import quote

if TYPE_CHECKING:
    from procgen.config.checks import Checker

MAX_FILTERS = 3  # in a row. Each reads the one before at several tiles, so the cost multiplies


def check_filters(checker: Checker) -> None:
    """Report what is wrong with a config's erosion, patches and clumps."""
    _check_erosion(checker)
    _check_patches(checker)
    _check_clumps(checker)


def _check_erosion(checker: Checker) -> None:
    fields = checker.config.fields
    depths: dict[str, int] = {}
    for name in in_order(fields)[0]:
        field, key_path = fields[name], ("fields", name)
        depths[name] = max((depths.get(other, 0) for other in reads(field)), default=0)
        if not isinstance(field, ErodedField):
            continue
        for key, other in zip(("erode", "strength"), reads(field), strict=False):
            if other in COORDINATES:
                fix = f"Define one, such as `along: {other}`, and name that."
                checker.fail((*key_path, key), f"{other} is not a field. {fix}")
            else:
                checker.require("field", other, (*key_path, key))
        depths[name] += 1
        if depths[name] == MAX_FILTERS + 1:
            message = f"this is over the limit of {MAX_FILTERS} erosions in a row. Use `octaves`."
            checker.fail(key_path, message, checker.key(key_path))


def _check_patches(checker: Checker) -> None:
    config = checker.config
    patches = {name: f for name, f in config.fields.items() if isinstance(f, PatchField)}
    for name, field in patches.items():
        key_path = ("fields", name)
        checker.check_conditions(key_path, field)
        checker.check_biomes(key_path, field.biomes)
        for other in (other for other, _ in field.conditions if other in patches):
            message = (
                "a patch's ground is judged without any patches. Combine the two in a formula."
            )
            checker.fail((*key_path, "when", other), message)
        least, most = field.radii
        needed = math.ceil(2 * most * (1 + field.roughness))
        if least > most:
            checker.fail((*key_path, "radius"), "the least comes first. Swap the two.")
        elif field.spacing < needed and not checker.report.is_invalid(key_path):
            message = f"{field.spacing} is too small for a radius of {most:g}."
            checker.fail(
                (*key_path, "spacing"), f"{message} Give it a spacing of {needed} or more."
            )
    for section, _, rule in checker.rules():
        for name, bounds in getattr(rule, "conditions", ()):
            for side, bound in vars(bounds).items():
                if (
                    name in patches
                    and bound is not None
                    and (isinstance(bound, Share) or bound <= 0)
                ):
                    why = f"{quote(name)} is 0 nearly everywhere, so this cannot tell its patches"
                    fix = f"Write `{side}: 0.01`, or up to 1 for their middles"
                    checker.fail((section, rule.name, "when", name, side), f"{why}. {fix}.")


def _check_clumps(checker: Checker) -> None:
    sizes = {rule.name: rule.clumps for rule in checker.config.objects}
    for name, other in sizes.items():
        if isinstance(other, str):
            key_path = ("objects", name, "clumps")
            checker.require("object", other, key_path)
            if not isinstance(sizes.get(other, 0), int | float):
                message = f"{quote(other)} has no clumps of its own. Give it some: `clumps: 12`."
                checker.fail(key_path, message)
