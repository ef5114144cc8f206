"""A config that uses every kind of key."""

FULL = """\
# A world with a little of everything.
version: 1
seed: 42

fields:
  elevation: {noise: perlin, scale: 400, octaves: 6, warp: {scale: 90, strength: 20}}
  moisture: &wet {noise: simplex, scale: [260, 130], octaves: 3}
  climate:
    <<: *wet
    noise: value
  temperature: climate - 0.6 * max(elevation - 0.55, 0)
  game: {external: true}

biomes:
  - {name: ocean, below: 18%, color: "#17457a", water: true, solid: true}  # too deep to wade
  - {name: shallows, below: 34%, color: "#3f8fc4", water: true, depth: 0.3, speed: 0.7}
  - {name: beach, below: 0.48, color: [227, 211, 154], symbol: "."}
  - name: desert
    when:
      temperature: {above: 70%}
      moisture: {below: 30%}
    color: "#d9b56a"
    properties: {thirst: 2, finds: [bones, 'old map']}
  - {name: plains, color: "#7fb457"}
  - {name: river, natural: false, color: "#4a9bd0", water: true, depth: 0.4}
  - {name: wall, natural: false, color: gray, solid: true}

rivers: {biome: river}

objects:
  - {name: oak, biomes: [plains], spacing: 3, density: 0.6, sprite: oak, solid: true}
  - {name: weed, density: {plains: 0.5, desert: 0.1}}
  - {name: fern, density: moisture}

structures:
  - name: ruin
    biomes: [plains, desert]
    spacing: 160
    legend: {"#": {biome: wall}, T: {object: oak}}
    layout: |
      ##.##
      #.T.#
      ##.##

water: {speed: 2.6, half_life: 1.1}
"""
