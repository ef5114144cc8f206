"""``procgen map``: a part of the world as text, a picture, a Tiled map or arrays."""

import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from procgen.cli import arguments, console
from procgen.cli.arguments import Commands
from procgen.config.fields import NoiseField
from procgen.config.model import SURFACE
from procgen.errors import ProcgenError
from procgen.export.files import exporting
from procgen.export.workers import Progress
from procgen.units import Rect
from procgen.world import World
from procgen.world.diagnosis.survey import is_open_water

TILED = ".tmj", ".tmx"
DEFAULT_SIZES = {".txt": (76, 32), ".png": (1024, 1024), ".npz": (256, 256)}
DEFAULT_SIZES |= dict.fromkeys(TILED, (128, 128))
SMALL_MAP = 4096  # tiles across; a wider map that is all water would gain little by moving
FORMATS_OF = {  # the options that only some formats have, by their flag
    "--field": (".png", ".txt", ".npz"),
    "--pixels-per-tile": (".png", *TILED),
    "--legend": (".png", ".txt"),
    "--labels": (".png",),
    "--flat": (".png",),
}
EXAMPLES = """\
procgen map classic --at -40,-15 --size 60x20       text on the terminal
procgen map default --step 4 --legend -o world.png  4,096 tiles across
procgen map default --size 60x40 -p 24 -o near.png  close up, with art
procgen map default --field moisture -o wet.png     one field
procgen map world.yaml --seed 7 -o level.tmj        for Tiled and arcade"""


def add_map(commands: Commands) -> None:
    parser = commands.add_parser(
        "map",
        run=run,
        help="draw the world as text or PNG, or export it to Tiled or npz",
        description="Draw a part of the world with north at the top. The output file's extension"
        " picks the format; without one, framed text goes to standard output.",
        examples=EXAMPLES.splitlines(),
    )
    arguments.add_world_arguments(parser)
    add = parser.add_argument
    add("--at", type=arguments.tile, metavar="X,Y",
        help="the lower-left tile (default: around 0,0, or on land near it)")  # fmt: skip
    add("--size", type=arguments.size, metavar="WxH",
        help="samples across and up (default: text 76x32, PNG 1024 pixels square)")  # fmt: skip
    add("--step", type=arguments.count, default=1, metavar="N",
        help="tiles from one sample to the next, for an overview")  # fmt: skip
    add("--field", metavar="NAME", help="show this field's values instead of the ground")
    add("-o", "--output", type=Path, metavar="FILE", help=".png, .txt, .tmj, .tmx or .npz")
    add("-p", "--pixels-per-tile", type=arguments.count, metavar="N",
        help="1 to 64; objects show from 6 (default: PNG 1, Tiled your art's or 32)")  # fmt: skip
    add("--legend", action="store_true", help="add a key to the colors or symbols")
    add("--labels", action="store_true", help="name villages, dungeons, lakes and rivers")
    add("--flat", action="store_true", help="each biome's color, with no shading or textures")
    add("--no-objects", dest="objects", action="store_false", help="leave out trees and rocks")


def run(options: Namespace) -> None:
    suffix = _format(options)
    started = time.perf_counter()
    world = arguments.open_world(options)
    rect = _samples(world, options, suffix)
    with console.progress("Mapping", rect.width * rect.height) as progress:
        result = _export(world, rect, suffix, options, progress)
    seconds = time.perf_counter() - started
    if isinstance(result, str):
        console.show(result, end="")  # only now, or the progress bar would run into it
    files = f"Wrote {', '.join(map(str, result))}: " if options.output else ""
    place = f"{rect.width}x{rect.height} at {rect.x},{rect.y}"
    place += "" if world.level_name == SURFACE else f" in {world.level_name}"
    step = f", step {options.step}" if options.step > 1 else ""
    octaves = _octaves(world, options.field or "elevation")
    console.tell(f"{files}{place}{step}, seed {world.seed}, {octaves}, {seconds:.2f} s")


def _format(options: Namespace) -> str:
    suffix: str = options.output.suffix.lower() if options.output else ".txt"
    if suffix not in DEFAULT_SIZES:
        endings = ".png, .txt, .tmj, .tmx or .npz"
        options.parser.error(f"-o must end in {endings}, got '{options.output}'")
    for flag, formats in FORMATS_OF.items():
        if getattr(options, flag[2:].replace("-", "_")) and suffix not in formats:
            options.parser.error(f"{flag} needs -o with a {' or '.join(formats)} file")
    return suffix


def _samples(world: World, options: Namespace, suffix: str) -> Rect:
    scale = (options.pixels_per_tile or 1) if suffix == ".png" else 1
    width, height = options.size or (max(side // scale, 1) for side in DEFAULT_SIZES[suffix])
    x, y = options.at or (-(width // 2) * options.step, -(height // 2) * options.step)
    ground = Rect(x, y, width, height).stretched(options.step)
    is_small = max(ground.width, ground.height) <= SMALL_MAP
    if not options.at and is_small and is_open_water(world, ground):
        with suppress(ProcgenError):  # a world may have no land at all
            east, north = world.spawn_point()
            x, y = x + east, y + north
    return Rect(x, y, width, height)


def _export(
    world: World, rect: Rect, suffix: str, options: Namespace, progress: Progress
) -> list[Path] | str:
    """Return the files written, or else the text to show. A format is imported only if used."""
    path, field, legend = options.output, options.field, options.legend
    common = {"step": options.step, "objects": options.objects}
    if suffix == ".png":
        from procgen.export.picture import Picture

        scale, shaded = options.pixels_per_tile or 1, not options.flat
        common |= {"field": field, "legend": legend, "labels": options.labels}
        Picture(world, rect, pixels_per_tile=scale, shaded=shaded, **common).save(path, progress)
    elif suffix in TILED:
        from procgen.export.tiled import write_tiled

        tile = options.pixels_per_tile
        return write_tiled(world, rect, path, pixels_per_tile=tile, progress=progress, **common)
    elif suffix == ".npz":
        from procgen.export.arrays import write_npz

        write_npz(world, rect, path, field=field, progress=progress, **common)
    else:
        from procgen.export.text import text_map

        text = text_map(world, rect, field=field, legend=legend, progress=progress, **common)
        if path is None:
            return text
        with exporting(world, path) as (file,):
            file.write(text.encode())
    return [path]


def _octaves(world: World, name: str) -> str:
    """The octaves of a field or, for a formula, of all the noise that it is made from."""
    fields, sources = world.config.fields, world.config.fields_behind([name])
    counts = [one.octaves for one in map(fields.get, sources) if isinstance(one, NoiseField)]
    octaves = f"{sum(counts)} octave{'' if sum(counts) == 1 else 's'}"
    return f"{octaves} in {len(counts)} noises" if len(counts) > 1 else octaves
