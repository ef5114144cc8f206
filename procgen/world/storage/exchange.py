"""Edits as JSON data, which may have come from anywhere. docs/building.md gives the format.

>>> to_data(Edit("road", placed="sign", cleared=True, state='{"text": "North"}'))
{'biome': 'road', 'object': 'sign', 'state': {'text': 'North'}}
>>> from_data({"floor": None}).floor
''
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from procgen.checks import json_text, shown
from procgen.config.layout import TURNS
from procgen.config.layout_cells import Cell
from procgen.config.model import Config
from procgen.config.suggest import suggest
from procgen.terrain.names import known_name
from procgen.units import WORLD_LIMIT, Tile
from procgen.world.storage.edits import Edit

FORMAT = 1
MAX_EDITS = 2**22  # tiles in one piece of data
MAX_STATE_BYTES = 2**16  # of one object's state, as JSON
MAX_STATE_NESTING = 32

_TYPES = {"biome": str, "floor": str, "object": str, "removed": str, "cleared": bool, "state": dict}
_TYPES["layout"] = list
_WORDS = {str: "a name", bool: "true or false", dict: "a mapping", list: "a list"}
_NULLABLE = ("floor", "layout")

EditData = dict[str, Any]


def exported(levels: Mapping[str, Iterable[tuple[Tile, Edit]]]) -> EditData:
    """Some levels' edits as data."""
    rows = {n: [{"x": x, "y": y, **to_data(e)} for (x, y), e in each] for n, each in levels.items()}
    return {"format": FORMAT, "levels": {name: each for name, each in rows.items() if each}}


def imported(data: Any, configs: Mapping[str, Config]) -> dict[str, dict[Tile, Edit]]:
    """The edits in some data, by level.

    Raises:
        ValueError: Any of it is malformed, or has a name that its level's config lacks.
    """
    if not (isinstance(data, dict) and "format" in data):
        hint = ". Read the text with json.loads first" if isinstance(data, str | bytes) else ""
        raise ValueError(f"edits must be a dict as export_edits gives, got {shown(data)}{hint}")
    if type(data["format"]) is not int or data["format"] != FORMAT:
        raise ValueError(
            f"this release knows edits of format {FORMAT}, got {shown(data['format'])}"
        )
    levels = data.get("levels")
    if not (isinstance(levels, dict) and all(isinstance(each, list) for each in levels.values())):
        raise ValueError(f"the edits' levels must map names to lists, got {shown(levels)}")
    if (count := sum(map(len, levels.values()))) > MAX_EDITS:
        raise ValueError(f"one call applies at most {MAX_EDITS:,} edits, got {count:,}")
    names = [known_name(str(name), configs, "level") for name in levels]
    return {n: _level(n, rows, configs[n]) for n, rows in zip(names, levels.values(), strict=True)}


def to_data(edit: Edit) -> EditData:
    """One edit, without its tile and without what it leaves as generated."""
    data = {
        "biome": edit.biome,
        "object": edit.placed,
        "state": edit.state and json.loads(edit.state),
        "removed": edit.removed,
        "cleared": edit.cleared and not edit.placed,
    }
    floor = {} if edit.floor is None else {"floor": edit.floor or None}
    layout = {} if edit.cell is None else {"layout": list(edit.cell) if edit.cell else None}
    return {key: value for key, value in data.items() if value} | floor | layout


def from_data(data: Any) -> Edit:
    """The edit that `to_data` gave. Raises ValueError or TypeError for anything else."""
    if not isinstance(data, dict):
        raise TypeError(f"it must be a mapping, got {shown(data)}")
    for key, value in data.items():
        if key not in _TYPES:
            raise ValueError(f"unknown key {shown(key)}. {suggest(str(key), _TYPES)}")
        is_none = value is None and key in _NULLABLE
        if (not isinstance(value, _TYPES[key]) or value == "") and not is_none:
            raise TypeError(f"{key} must be {_WORDS[_TYPES[key]]}, got {shown(value)}")
    if "state" in data and "object" not in data:
        raise ValueError("it has a state, and no object")
    cleared = data.get("cleared", False) or "object" in data
    floor = (data["floor"] or "") if "floor" in data else None
    state = state_text(data.get("state", {}))
    edit = Edit(data.get("biome"), data.get("object"), data.get("removed"), cleared, floor, state)
    if "layout" not in data:
        return edit
    return edit._replace(cell=False if data["layout"] is None else _cell(data["layout"]))


def _cell(value: list[Any]) -> Cell:
    if list(map(type, value)) != [str, int, int, int] or min(value[1:]) < 0 or value[3] >= TURNS:
        raise TypeError(f"layout must be [structure, column, row, turn], got {shown(value)}")
    return Cell(*value)


def state_text(state: dict[str, Any]) -> str | None:
    """An object's state as it is kept; None if it is empty."""
    if not state:
        return None
    _check_nesting(state, MAX_STATE_NESTING, [MAX_STATE_BYTES])
    try:
        text = json_text(state)
    except (TypeError, ValueError) as error:
        raise type(error)(f"an object's state must be JSON values: {error}") from None
    if len(text) > MAX_STATE_BYTES:
        raise _too_large()
    return text


def _check_nesting(value: Any, depth: int, values_left: list[int]) -> None:
    if isinstance(value, dict | list | tuple):
        values_left[0] -= len(value)
        if values_left[0] < 0:
            raise _too_large()
        if not depth:
            raise ValueError(f"an object's state may be nested at most {MAX_STATE_NESTING} deep")
        for item in value.values() if isinstance(value, dict) else value:
            _check_nesting(item, depth - 1, values_left)


def _too_large() -> ValueError:
    return ValueError(f"an object's state may have at most {MAX_STATE_BYTES:,} bytes of JSON")


def _level(name: str, rows: list[Any], config: Config) -> dict[Tile, Edit]:
    edits: dict[Tile, Edit] = {}
    checked: dict[Edit, Edit] = {}
    for index, row in enumerate(rows):
        try:
            if not isinstance(row, dict):
                raise TypeError(f"it must be a mapping, got {shown(row)}")
            rest = dict(row)
            tile = _coordinate("x", rest.pop("x", None)), _coordinate("y", rest.pop("y", None))
            if (edit := from_data(rest)) not in checked:
                checked[edit] = _with_known_names(edit, config)
        except (TypeError, ValueError) as error:
            raise ValueError(f"edit {index} of level {name!r}: {error}") from None
        edits[tile] = checked[edit]
    return edits


def _coordinate(name: str, value: Any) -> int:
    if type(value) is not int or abs(value) > WORLD_LIMIT:
        raise ValueError(f"{name} must be a whole number within ±2^40, got {shown(value)}")
    return value


def _with_known_names(edit: Edit, config: Config) -> Edit:
    spelled: dict[str, Any] = {}
    kinds = {"biome": "biome", "floor": "floor", "placed": "object", "removed": "object"}
    for member, kind in kinds.items():
        if name := getattr(edit, member):
            known = [rule.name for rule in getattr(config, f"{kind}s")]
            spelled[member] = known_name(name, known, kind)
    if edit.cell:
        name = known_name(edit.cell.structure, [r.name for r in config.structures], "structure")
        spelled["cell"] = edit.cell._replace(structure=name)
    return edit._replace(**spelled)
