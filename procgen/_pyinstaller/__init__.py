"""Tells PyInstaller where our hook is, through the ``pyinstaller40`` entry point."""

from pathlib import Path


def get_hook_dirs() -> list[str]:
    """The folders that hold hooks."""
    return [str(Path(__file__).parent)]
