import subprocess
import sys


def test_loading_a_preset_imports_nothing_that_only_tools_and_mistakes_need():
    program = "import sys, procgen; procgen.load_config('default'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    needless = {"difflib", "concurrent.futures", "PIL", "procgen.export.picture"}
    needless |= {f"procgen.config.{name}" for name in ("emit", "rewrite", "schema")}
    assert not needless & set(done.stdout.decode().split())
