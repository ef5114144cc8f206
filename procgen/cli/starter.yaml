# An endless world. Change a number, save, and look again:
#   procgen map THIS_FILE -o world.png     a picture
#   procgen check THIS_FILE                mistakes, and each biome's share
#   procgen edit THIS_FILE                 drag the thresholds while the map follows

seed: 1  # any whole number or text; another seed is another world with the same rules

# A field gives every tile a number. Noise lies in 0..1.
# `scale` is the size of the largest features in tiles, and `octaves` adds finer detail.
fields:
  elevation: {noise: perlin, scale: 220, octaves: 6}
  moisture: {noise: simplex, scale: 170, octaves: 4}

# A tile gets the first biome whose conditions hold, so order matters.
# A bare `below` or `above` speaks of elevation, and `below: 22%` is the lowest 22% of the world.
biomes:
  - {name: sea, below: 22%, color: "#22649f", symbol: "~", water: true, solid: true}
  - {name: shallows, below: 33%, color: "#46a5cc", symbol: "-", water: true, depth: 0.3}
  - {name: beach, below: 38%, color: "#e6d6a0", symbol: ".", ground: sand}
  - {name: mountain, above: 93%, color: "#9a958d", symbol: "^", ground: rock, speed: 0.7}
  - name: forest
    when:  # conditions on any field; all of them must hold
      moisture: {above: 60%}
    color: "#57964a"  # in quotes, or YAML takes it for a comment
    symbol: "f"
    ground: leaves
  - {name: meadow, color: "#8bbb5c", symbol: ",", ground: grass}  # no condition: all that is left
  - {name: river, natural: false, color: "#46a5cc", symbol: "=", water: true, depth: 0.4}

# Rivers run down the valleys to standing water. Only they lay the biome above.
rivers: {biome: river}

# No two of a kind stand closer than `spacing` tiles, and `density` thins them out.
# An object named after built-in art is drawn with it; `sprite` picks other art, or an image file.
objects:
  - {name: oak, biomes: [forest], spacing: 3, density: 0.7, solid: true}
  - {name: flower, biomes: [meadow], spacing: 2, density: 0.15}
  - {name: rock, biomes: [mountain, beach], spacing: 5, density: 0.4, solid: true}
