"""Runs before a frozen game's script, so that its executable can also be the kernels' compiler."""

import sys

sys.procgen_runtime_hook = True  # type: ignore[attr-defined]

if sys.argv[1:] == ["--procgen-compile-kernels"]:
    from procgen.kernels.background import compiler_main

    compiler_main()
