import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import jsonschema
import pytest
import yaml

from procgen import ConfigError, load_config
from procgen.config import to_mapping
from procgen.config.compose import compose_data
from procgen.config.dump import to_plain
from procgen.config.keys import Color, ImagePath, Share, Threshold, key
from procgen.config.presets import preset_names, preset_path
from procgen.config.read import read
from procgen.config.report import Location, Report
from procgen.config.schema import json_schema
from procgen.config.shapes import record_of
from tests.config.samples import FULL

VALIDATOR = jsonschema.Draft7Validator(json_schema())


def test_the_schema_is_valid_json_schema():
    jsonschema.Draft7Validator.check_schema(json.loads(json.dumps(json_schema())))


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_validates_as_written_and_as_resolved(name):
    VALIDATOR.validate(yaml.safe_load(preset_path(name).read_bytes()))
    VALIDATOR.validate(to_mapping(load_config(name)))


def test_a_file_that_extends_another_may_leave_out_and_drop_keys():
    VALIDATOR.validate(yaml.safe_load(FULL))
    child = {
        "rivers": {"width": 3},
        "fields": {"a": None},
        "objects": [{"name": "a", "remove": True}],
    }
    VALIDATOR.validate({"extends": "default", **child})
    assert not VALIDATOR.is_valid({"biomes": [{"name": "a"}], **child})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("octaves: 6", "octaves: 17"), ("octaves: 6", "octavs: 6"), ("perlin", "pearl"),
        ("below: 18%", "below: 118%"), ("#17457a", "#17457"), ("name: ocean, ", ""),
        ("[260, 130]", "[260]"), ("scale: 90, ", ""), ("density: 0.6", "density: 6"),
        ('symbol: "."', "symbol: ab"), ("sprite: oak", "sprite: oka"), ("layout:", "salt:"),
    ],
)  # fmt: skip
def test_the_schema_refuses_what_the_loader_refuses(old, new):
    data = yaml.safe_load(FULL.replace(old, new))
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(ConfigError):
        load_config(data)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    image: ImagePath = key(None, "An image.")


@dataclass(frozen=True, kw_only=True)
class Section:
    art: tuple[ImagePath | tuple[ImagePath, ...] | Sheet, ...] = key((), "Three forms.")
    levels: Mapping[str, Threshold] = key(None, "By name.")
    modes: tuple[bool | Literal["auto"] | int, ...] = key((), "A union.", 2, 9)
    tint: Color | None = key(None, "Optional.")


def test_a_new_key_needs_only_its_declaration():
    art = [":a:one.png", [":a:two.png"], {"image": ":a:three.png"}]
    data = {
        "art": art,
        "levels": {"a": "5%", "b": 2},
        "modes": ["auto", True, 7],
        "tint": "#ff0000",
    }
    report = Report()
    section = read(record_of(Section), compose_data(data, report), Location(report))
    report.finish()
    assert section == Section(
        art=(":a:one.png", (":a:two.png",), Sheet(image=":a:three.png")),
        levels={"a": Share(5), "b": 2},
        modes=("auto", True, 7),
        tint=Color(255, 0, 0),
    )
    assert to_plain(section) == data
