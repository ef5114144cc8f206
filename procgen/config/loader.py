"""From a preset's name, a file or a mapping to a checked Config.

>>> config = load_config({"biomes": [{"name": "sea", "below": "35%"}, {"name": "land"}]})
>>> config.biomes[0].below
Share(percent=35.0)
"""

import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from procgen.checks import path_fault
from procgen.config.art_checks import with_maps_cut_out
from procgen.config.art_warnings import art_warnings
from procgen.config.checks import Checker, check, check_counts
from procgen.config.compose import compose_data, compose_text
from procgen.config.defaults import completed, completed_levels, with_colors_of_art, with_elevation
from procgen.config.keys import FrozenMap
from procgen.config.levels import is_levels, written_levels
from procgen.config.limits import MAX_FILES
from procgen.config.merge import merge
from procgen.config.model import SURFACE, Config
from procgen.config.nodes import KeyPath, Node, Pair, Scalar, Table, follow
from procgen.config.presets import find_preset, preset_names
from procgen.config.read import read
from procgen.config.report import Location, Report
from procgen.config.shapes import folded, record_of
from procgen.config.source import Source, is_file, names_beside, path_beside
from procgen.config.suggest import nearest, quote
from procgen.config.underground_checks import check_levels_below
from procgen.errors import ConfigError, Problem

ConfigSource = Config | str | os.PathLike[str] | Mapping[str, Any]

LOG = logging.getLogger("procgen.config")


def load_config(source: ConfigSource, *, check_images: bool = True) -> Config:
    """Load and check a config.

    Args:
        source: A preset's name, the path of a YAML file, or a mapping with the keys of such a
            file. A Config is returned as it is.
        check_images: Whether the image files that it names have to be there.

    Raises:
        ConfigError: With every mistake found, each with its file, line and fix.
    """
    if isinstance(source, Config):
        return source
    report = Report(check_images)
    config = load(source if isinstance(source, Mapping) else path_of(source), report)
    for typo in report.typos.values():
        LOG.warning("%s", typo._replace(excerpt=""))
    for level in config.by_level().values() if check_images else ():
        for key_path, message, _ in art_warnings(level):
            LOG.warning("%s", locate_key(level, *key_path, message=message)._replace(excerpt=""))
    return config


def path_of(source: str | os.PathLike[str]) -> Path:
    """The file that a preset's name or a path stands for. A preset's name wins over a file's."""
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"a config is a preset's name, a path or a mapping, got {source!r:.80}")
    if isinstance(source, str) and "\n" in source:
        raise ConfigError("this is the text of a config, not a path. Save it, and pass the path.")
    preset = find_preset(source) if isinstance(source, str) else None
    return preset or Path(source).absolute()


def load(top: Path | Source | Mapping[str, Any], report: Report) -> Config:
    """Load a file, a file's text or a mapping, noting in the report which files that took."""
    tree, files = merged_tree(top, report)
    config = _checked(_without_levels(tree), report)
    if report.is_invalid(("tilesets",)):  # each level would find the same faults
        report.finish()
    levels = {k.text: _checked(each, report.for_level(k.text), config) for k, each in _levels(tree)}
    report.finish()
    below = {k.text: Checker(levels[k.text], t, report.for_level(k.text)) for k, t in _levels(tree)}
    check_levels_below({SURFACE: Checker(config, tree, report), **below})
    report.finish()
    if report.check_images:
        config = with_colors_of_art(config)
        levels = {name: with_colors_of_art(level) for name, level in levels.items()}
    read_from: dict[str, Any] = {"files": files, "sources": tuple(dict.fromkeys(report.files))}
    levels = {name: replace(level, **read_from) for name, level in levels.items()}
    return replace(completed(config), **read_from, levels=completed_levels(levels))


def _checked(tree: Node, report: Report, surface: Config | None = None) -> Config:
    config = with_elevation(read(record_of(Config), tree, Location(report)))
    if surface:
        shared = {k: v for k, v in surface.tilesets.items() if k not in config.tilesets}
        config = replace(config, tilesets=FrozenMap({**config.tilesets, **shared}))
    config = with_maps_cut_out(Checker(config, tree, report))
    check(config, tree, report)
    return config


def merged_tree(
    top: Path | Source | Mapping[str, Any], report: Report
) -> tuple[Node, tuple[Path, ...]]:
    """One tree for a config and all that it extends; and their files, the config's own first.

    A mapping has no files even if it extends one, since loading that would not give it back.
    """
    layers = _layers(_tree_of(top, report), report)
    tree, files = _merged(layers, report), [layer.source.path for layer in layers if layer.source]
    if levels := _levels_written(layers, report):
        pairs = []
        for name, (key, stack) in levels.items():
            pairs.append(Pair(replace(key, text=name), _merged(stack, report.for_level(name))))
            files += [layer.source.path for layer in stack if layer.source]
        tree.pairs.append(Pair(replace(pairs[0].key, text="levels"), replace(tree, pairs=pairs)))
    return tree, tuple(dict.fromkeys(files)) if layers[0].source else ()


def _merged(layers: list[Table], report: Report) -> Table:
    """One level's tree."""
    tree = None
    for layer in reversed(layers):
        check_counts(layer, report)
        tree = merge(record_of(Config), tree, _without_levels(layer), Location(report))
    assert isinstance(tree, Table)
    return tree


def _levels_written(layers: list[Table], report: Report) -> dict[str, tuple[Scalar, list[Table]]]:
    """Each level's key, and its own layers. One with an `extends` starts afresh."""
    levels: dict[str, tuple[Scalar, list[Table]]] = {}
    for layer in reversed(layers):
        own = list(written_levels(layer, levels, report))
        rewritten = {key.name for key, _ in own}
        unchanged = [name for name in levels if name not in rewritten]
        for key, written in own:
            if written is None:
                levels.pop(key.name, None)
                continue
            if key.name not in levels:
                Location(report.for_level(key.name)).warn_of_typo(key, key.name, unchanged)
            stack = _layers(replace(written), report, is_level=True)
            inherited = levels[key.name][1] if key.name in levels and len(stack) == 1 else []
            levels[key.name] = key, stack + inherited
    return levels


def _levels(tree: Node) -> list[Pair]:
    found = tree.pair("levels") if isinstance(tree, Table) else None
    return found.value.pairs if found and isinstance(found.value, Table) else []


def _without_levels(tree: Node) -> Node:
    assert isinstance(tree, Table)
    pairs, borrowed = (
        [p for p in each if not is_levels(p)] for each in (tree.pairs, tree.borrowed)
    )
    return replace(tree, pairs=pairs, borrowed=borrowed)


def locate_key(config: Config, *key_path: str | int, message: str = "") -> Problem:
    """Where something is written, so that a warning can cite its file and line.

    The files are read again. If the config came from none, the problem has only its message.

    Args:
        config: A loaded config.
        key_path: Keys and names from the top down: ``"biomes", "beach", "below"``. If the last
            ones are not written anywhere, the nearest that is stands in.
        message: What to say about it.
    """
    if not config.files:
        return Problem(message)
    try:
        tree, _ = _reread(tuple(map(Source.read, config.files)))
    except ConfigError:
        return Problem(message, config.files[0])
    key, _ = follow(
        tree, key_path if config.level == SURFACE else ("levels", config.level, *key_path)
    )
    return Problem(message, config.files[0]) if key is tree else key.problem(message)


def likely_typos(config: Config) -> dict[KeyPath, Problem]:
    """One level's new names that are nearly inherited ones. The files are read again."""
    with suppress(ConfigError):
        typos = _reread(tuple(map(Source.read, config.files)))[1].typos if config.files else {}
        return {
            path: one for (level, path), one in typos.items() if (level or SURFACE) == config.level
        }
    return {}


@lru_cache(maxsize=1)  # one config may have hundreds of warnings
def _reread(sources: tuple[Source, ...]) -> tuple[Node, Report]:
    return merged_tree(sources[0], report := Report())[0], report


def _layers(layer: Table, report: Report, is_level: bool = False) -> list[Table]:
    """The config's tree, then that of the file that it extends, and so on."""
    layers: list[Table] = []
    while True:
        parent = _take_extends(layer, report)
        layers.append(layer)
        if parent is None:
            return layers
        top = _parent_path(parent, report)
        chain = [
            one.source.path for one in layers[is_level:] if one.source
        ]  # it may extend its own file
        if top.resolve() in map(Path.resolve, chain):
            way = " -> ".join(path.name for path in (*chain, top))
            report.stop(parent.problem(f"extends goes round in a loop: {way}. Break it."))
        if len(chain) == MAX_FILES:
            message = f"extends is past the limit of {MAX_FILES} files. Join some."
            report.stop(parent.problem(message))
        layer = _tree_of(top, report)


def _tree_of(top: Path | Source | Mapping[str, Any], report: Report) -> Table:
    if isinstance(top, Path):
        report.files.append(top)
        if fault := path_fault(top):
            report.stop(Problem(f"cannot read this file: {fault}. Check the path.", top))
        if not (os.path.lexists(top) or is_file(top)):
            report.stop(Problem(f"there is no such file or preset. {_instead_of(top)}", top))
        top = Source.read(top)
    tree = compose_text(top, report) if isinstance(top, Source) else compose_data(top, report)
    if not isinstance(tree, Table):
        report.stop(tree.problem("a config is a mapping of keys. Start it with `biomes:`."))
    return tree


def _take_extends(layer: Table, report: Report) -> Scalar | None:
    found = [pair for pair in layer.pairs if folded(pair.key.text) == "extends"]
    layer.pairs = [pair for pair in layer.pairs if pair not in found[:2]]
    if len(found) > 1:
        report.stop(found[1].key.problem("the key 'extends' is given twice. Keep only one."))
    if not found:
        return None
    value = found[0].value
    if not (isinstance(value, Scalar) and value.text.strip() and value.text.isprintable()):
        report.stop(value.problem("extends must name one preset or file: `extends: default`."))
    return None if value.is_null else value


def _parent_path(extends: Scalar, report: Report) -> Path:
    path = find_preset(extends.text) or path_beside(extends.source, extends.text)
    if not is_file(path):
        report.files.append(path)
        message = f"extends {quote(extends.text)}, which is no file or preset. {_instead_of(path)}"
        report.stop(extends.problem(message))
    return path


def _instead_of(missing: Path) -> str:
    files = names_beside(missing, "*.y*ml")
    near = nearest(missing.name, files) or nearest(missing.stem, preset_names())
    offer = f"Did you mean {quote(near)}? " if near else ""
    return f"{offer}The presets are {', '.join(preset_names())}."
