"""Opening the user's image files, with no need for arcade or a display."""

import importlib.util
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image, UnidentifiedImageError

MAX_IMAGE_SIDE = 8192  # pixels


def open_image(path: str | Path) -> Image.Image:
    """Read an image file as RGBA. The path may begin with a handle, such as ``:resources:``.

    Raises:
        ValueError: The file is missing, is not an image, is damaged, or is too large.
    """
    file = resolve_path(path)
    try:
        with Image.open(file) as image:
            if max(image.size) > MAX_IMAGE_SIDE:
                size = f"{image.width}×{image.height}"
                raise ValueError(f"it is {size} pixels, and the limit is {MAX_IMAGE_SIDE} a side")
            rgba: Image.Image = image.convert("RGBA")
            return rgba
    except FileNotFoundError:
        raise ValueError(f"cannot read the image '{path}': there is no such file") from None
    except UnidentifiedImageError:
        raise ValueError(f"cannot read the image '{path}': it is not an image file") from None
    except Exception as error:  # Pillow's decoders raise many kinds of error on a damaged file
        raise ValueError(f"cannot read the image '{path}': {error}") from error


def resolve_path(path: str | Path) -> Path:
    """The file that a path means, following arcade's ``:handle:`` prefixes.

    Raises:
        ValueError: The handle is unknown.
    """
    text = str(path)
    handle, colon, rest = text[1:].partition(":")
    if not (text.startswith(":") and colon):
        return Path(path)
    handles = _resource_handles()
    if not handles.get(handle):
        known = ", ".join(f":{name}:" for name in handles)
        raise ValueError(f"cannot read '{path}': ':{handle}:' is not one of {known}")
    # As in arcade, a folder that was added later overrides an earlier one.
    candidates = [folder / rest.lstrip("/\\") for folder in reversed(handles[handle])]
    return next((file for file in candidates if file.exists()), candidates[0])


def _resource_handles() -> Mapping[str, Sequence[Path]]:
    """Arcade's handles, with the game's own among them if it has imported arcade."""
    if resources := sys.modules.get("arcade.resources"):
        return dict(resources.handles)
    spec = importlib.util.find_spec("arcade")
    if spec is None or spec.origin is None:
        return {}
    root = Path(spec.origin).parent / "resources"
    system, assets = root / "system", root / "assets"
    return {"resources": [system, assets], "assets": [assets], "system": [system]}
