"""CI runs the whole script. This shows that its check of the contents can fail."""

import runpy
import zipfile
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "scripts" / "check_wheel.py"


def test_a_wheel_of_code_alone_is_refused_with_what_it_lacks(tmp_path):
    wheel = tmp_path / "bare.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("procgen/__init__.py", "")
    with pytest.raises(SystemExit) as refusal:
        runpy.run_path(str(SCRIPT))["check_contents"](wheel)
    missing = str(refusal.value).removeprefix("Missing from the wheel: ").split(", ")
    assert {"procgen/py.typed", "procgen/presets/default.yaml"} <= set(missing)
    assert any(name.endswith(".glsl") for name in missing)
    assert "procgen/__init__.py" not in missing
