import re
import runpy
from pathlib import Path

from procgen.config.operations import FUNCTIONS
from procgen.config.schema import json_schema

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "config_reference.py"))
PAGE = SCRIPT["PAGE"].read_text("utf-8")


def described_keys(schema):
    """Every (key, description) in a schema."""
    if isinstance(schema, dict):
        for name, inner in schema.items():
            if isinstance(inner, dict) and isinstance(inner.get("description"), str):
                yield name, inner["description"].replace("|", "&#124;")
            yield from described_keys(inner)
    elif isinstance(schema, list):
        for inner in schema:
            yield from described_keys(inner)


def test_the_tables_are_up_to_date():
    assert SCRIPT["updated"](PAGE) == PAGE, "run: python scripts/config_reference.py"


def test_the_page_and_the_schema_have_the_same_keys():
    rows = re.findall(r"^\| `(\w+)` \|[^|]*\|[^|]*\| ([^|]*) \|$", PAGE, re.MULTILINE)
    assert set(rows) == set(described_keys(json_schema()))
    assert len(rows) > 50


def test_the_page_has_every_function():
    assert all(f"`{function.usage}`" in PAGE for function in FUNCTIONS.values())
