"""Generation on a server: no display, no OpenGL, and arcade is never imported."""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from procgen import World, map_image


def chunk_message(world, cx, cy):
    """What a server might send to a client that has come near a chunk."""
    area = world.chunk(cx, cy)
    return json.dumps({"at": (cx, cy), "biomes": area.biomes.tolist(), "objects": [*area.objects]})


def main():
    world = World("default", seed="shard 7")
    x, y = world.spawn_point()
    print(f"Players start at {x}, {y}, on {world.biome_at(x, y).name}.")

    cx, cy = x // world.chunk_size, y // world.chunk_size
    with ProcessPoolExecutor(2) as pool:  # a World pickles, and every copy makes the same tiles
        jobs = [pool.submit(chunk_message, world, cx + dx, cy) for dx in (-1, 0, 1)]
        for job in jobs:
            chunk = json.loads(job.result())
            commonest = Counter(name for name, _, _ in chunk["objects"]).most_common(3)
            print(f"Chunk {chunk['at']}: {commonest}")

    map_image(world, x - 1024, y - 1024, 512, 512, step=4).save("shard.png")
    print("The lobby's map is in shard.png.")


if __name__ == "__main__":
    main()
