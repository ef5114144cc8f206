"""``procgen check``: a config's errors and warnings, and what its world is made of."""

import json
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from procgen.cli import arguments, console
from procgen.cli.arguments import BAD_INPUT, DONE, Commands
from procgen.config.art_warnings import art_warnings
from procgen.config.loader import LOG, load_config, locate_key
from procgen.config.model import SURFACE, Config
from procgen.config.structures import Structure
from procgen.errors import ConfigError, Problem
from procgen.world import World
from procgen.world.diagnosis.census import POINTS, STEPS, Census, take_census
from procgen.world.diagnosis.findings import Finding, warnings
from procgen.world.diagnosis.promises import walk_promises
from procgen.world.diagnosis.survey import EVERYWHERE

BAR_LENGTH = 40  # characters, for the commonest biome
EXAMPLES = """\
procgen check world.yaml
procgen check island --seed 7 --json"""


def add_check(commands: Commands) -> None:
    parser = commands.add_parser(
        "check",
        run=run,
        help="list a config's mistakes, and measure each biome's share",
        description="List every error in a config. If there is none, measure each biome's share"
        " of the world, and warn of rules that do nothing, and of roads, doors, entrances and rooms"
        " that cannot be walked. Only errors make the exit status 1.",
        examples=EXAMPLES.splitlines(),
    )
    arguments.add_world_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(options: Namespace) -> int:
    LOG.disabled = True  # the report has the same warnings
    try:
        return _check(options)
    finally:
        LOG.disabled = False


def _check(options: Namespace) -> int:
    try:
        config = load_config(options.config)
        _refuse_wrong_art(config)
    except ConfigError as error:
        if not options.json:
            raise
        _show_json(errors=[_problem(problem) for problem in error.problems])
        return BAD_INPUT
    hooks = arguments.load_hooks(options.hooks)
    if reason := hooks.incompatibility(config, for_commands=True):
        console.tell(f"Nothing was measured: {reason}")
        _show_json() if options.json else console.show("No errors.")
        return DONE

    world = arguments.open_world(options, hooks)
    others = world.levels[1:] if world.level_name == SURFACE else []
    below = [one for name in others for one in warnings(world.level(name))]  # these go unmeasured
    early = [one for one in warnings(world) if one.certain] + below
    if early and not options.json:  # measuring can take a minute, which a typo should not wait for
        console.show("\n".join([*_warning_lines(early), ""]))
    with console.progress("No errors. Measuring", STEPS + 1) as progress:
        census = take_census(world, progress)
        walked = walk_promises(world, census.found)
        progress(1)
    findings = warnings(world, census) + below + walked.findings
    if options.json:
        measured = _measured(world, census) | {"walked": walked.counts}
        pairs = _missing_pairs(world, census).items()
        measured["missing_pairs"] = [{"biomes": pair, "seen": seen} for pair, seen in pairs]
        _show_json(warnings=list(map(_warning, findings)), **measured)
    else:
        late = [one for one in findings if one not in early]
        lines = *_report(world, census, walked.counts), "", *_warning_lines(late)
        console.show("\n".join([*lines, _summary(len(findings), len(early))]))
    return DONE


def _refuse_wrong_art(config: Config) -> None:
    """A game goes on with such art, but whatever passes `check` must draw right."""
    problems = [
        locate_key(level, *fault.key_path, message=fault.message)
        for level in config.by_level().values()
        for fault in art_warnings(level)
        if fault.draws_wrong
    ]
    if problems := list(dict.fromkeys(problems)):  # levels share their tilesets
        first = problems[0]
        raise ConfigError("\n".join(map(str, problems)), first.path, first.line, problems)


def _report(world: World, census: Census, walked: Mapping[str, int]) -> Iterator[str]:
    ground = census.ground
    where = "spread over the whole world"
    if ground != EVERYWHERE:
        corners = f"{ground.x},{ground.y} to {ground.right - 1},{ground.top - 1}"
        where = f"from {corners}\n(a field reads x, y or an image, so other places differ)"
    level = "" if world.level_name == SURFACE else f" of {world.level_name}"
    yield f"Biomes{level} with seed {world.seed}, on {POINTS:,} points {where}:"
    largest = max(census.shares.values())
    yield from console.table(
        (name, f"{_percent(share):>6}", "#" * round(BAR_LENGTH * share / largest))
        for name, share in census.shares.items()
    )
    if rows := list(_feature_rows(world, census)):
        yield f"\nLaid over them, on {census.tiles:,} tiles:"
        yield from console.table(rows)
    if walked:
        counts = (f"{count} {kind}{'s' * (count > 1)}" for kind, count in walked.items())
        yield f"\nTested on foot: {', '.join(counts)}."
    yield from _pair_lines(_missing_pairs(world, census))
    if others := [name for name in world.levels if name != world.level_name]:
        yield f"\nTo measure another level, pass --level with one of: {', '.join(others)}."


def _warning_lines(findings: list[Finding]) -> Iterator[str]:
    for finding in findings:
        yield str(finding.problem._replace(message=f"warning: {finding.problem.message}"))


def _summary(count: int, early: int) -> str:
    where = f" {early} {'is' if early == 1 else 'are'} at the top." if early else ""
    return f"No errors, {count or 'no'} warning{'' if count == 1 else 's'}.{where}"


def _missing_pairs(world: World, census: Census) -> dict[tuple[str, str], bool]:
    """The pairs of biomes that the artist drew no border for, and whether each was seen."""
    if not any(biome.texture for biome in world.config.biomes):
        return {}
    from procgen.art.tiling import Tiler  # here, since most configs have no art

    ids = {biome.name: id for id, biome in enumerate(world.config.biomes)}
    pairs = Tiler(world.config, world.seed).missing_pairs()
    return {(one, other): bool(census.borders[ids[one], ids[other]]) for one, other in pairs}


def _pair_lines(pairs: Mapping[tuple[str, str], bool]) -> Iterator[str]:
    titles = {
        True: "The tiles between these pairs are missing, and are pieced together from others:",
        False: "These pairs are missing too, but were not seen to meet:"
        if any(pairs.values())
        else "The tiles between these pairs are missing, but they were not seen to meet:",
    }
    for is_seen, title in titles.items():
        others = defaultdict(list)
        for one, other in (pair for pair, seen in pairs.items() if seen == is_seen):
            others[one].append(other)
        if others:
            yield f"\n{title}"
            yield from console.table(
                (one, f"and {', '.join(them)}") for one, them in others.items()
            )


def _feature_rows(world: World, census: Census) -> Iterator[tuple[str, str]]:
    config = world.config
    generated = census.may_be_laid | {rule.name for rule in config.objects if rule.natural}
    for rule in census.found:
        if rule.name in census.shares:  # it goes by the name of a natural biome, which it lays too
            yield rule.key[0], f"{_percent(census.laid[rule.name])} of the ground, as {rule.name}"
    laid = {name: share for name, share in census.laid.items() if name not in census.shares}
    for name, share in (*laid.items(), *census.objects.items()):
        if not share:
            yield name, "none seen" if name in generated else "only where the game puts it"
        else:
            yield name, f"{_percent(share)} of the ground" if name in laid else _one_in(share)
    pinned = {one.name: _pins(one) for one in config.structures if one.at}
    for rule, middle in census.found.items():
        if rule.name not in census.laid:
            yield rule.name, pinned.get(rule.name) or ("found" if middle else "none seen")
    used = {r.name: "in villages" for r in world.terrain.rules if r.key == ("villages",)}
    used |= {n: "in dungeons" for r in config.dungeons for n in (*r.structures, r.farthest) if n}
    unplaced = (one for one in config.structures if not (one.natural or one.at))
    yield from ((one.name, used.get(one.name, "only where the game puts it")) for one in unplaced)
    for stage, shares in census.planned.items():
        rows = [(f"{stage}: {name}", _one_in(share)) for name, share in shares.items()]
        yield from rows or [(stage, "no features seen")]


def _pins(rule: Structure) -> str:
    (x, y), *more = rule.at
    others = f" and {len(more):,} more" if more else ""
    return f"pinned at {x},{y}{others}{', and scattered' if rule.natural else ''}"


def _one_in(share: float) -> str:
    return f"1 in {float(f'{1 / share:.2g}'):,.0f} tiles"


def _percent(share: float) -> str:
    return "0%" if not share else "<0.1%" if share < 0.001 else f"{share:.1%}"


def _measured(world: World, census: Census) -> dict[str, Any]:
    return {
        "seed": world.seed,
        "level": world.level_name,
        "levels": world.levels,
        "measured": {**census.ground._asdict(), "points": POINTS, "tiles": census.tiles},
        "shares": census.shares,
        "laid": {name: share for name, share in census.laid.items() if name not in census.shares},
        "rivers": census.laid[rivers.biome] if (rivers := world.config.rivers) else None,
        "objects": census.objects,
        "structures": {r.name: at for r, at in census.found.items() if r.kind == "structure"},
        "features": {rule.name: at for rule, at in census.found.items()},
        "stages": census.planned,
    }


def _warning(finding: Finding) -> dict[str, Any]:
    about = {"section": finding.section, "name": finding.name, "certain": finding.certain}
    return _problem(finding.problem) | about | {"level": finding.level}


def _problem(problem: Problem) -> dict[str, Any]:
    path = problem.path and str(problem.path)
    return {"path": path, "line": problem.line, "message": problem.message}


def _show_json(**parts: Any) -> None:
    report = {"ok": not parts.get("errors"), "errors": [], "warnings": [], **parts}
    console.show(json.dumps(report, indent=2))
