# The default world: continents and islands, mountain ranges, climates, rivers, forests and ruins.
# Copy it with `procgen new mine.yaml --from default`, and tune it with `procgen edit mine.yaml`.

fields:
  # One noise looks the same everywhere, so the land is built from several. Where the hills dip
  # inland there are lakes, and where they crest at sea there are islands.
  continents: {scale: 1400, octaves: 3}
  hills: {scale: 280, octaves: 6, gain: 0.56}
  lowland: 0.58 * continents + 0.42 * hills
  # The line along which `faults` crosses one half is long and winding: a mountain range.
  faults: {scale: 1000, octaves: 3}
  ridges: {scale: 110, octaves: 4, fractal: ridged}
  range: smoothstep(0.49, 0.56, lowland) * (1 - smoothstep(0, 0.12, abs(faults - 0.5)))
  elevation: lowland - 0.45 * max(lowland - 0.6, 0) + range * (0.02 + 0.3 * ridges)

  moisture: {scale: 260, octaves: 6, gain: 0.58}
  patches: {scale: 30, octaves: 3}   # glades, ponds and beds of flowers
  climate: {scale: 1000, octaves: 5}
  temperature: climate + 0.035 * (patches - 0.5) - 0.6 * max(elevation - 0.6, 0)   # colder high up

# The first match wins, so a rule need only say how it differs from those after it.
# A share is of the whole world: `below: 44%` is the height under which 44% of it lies.
biomes:
  - name: deep_ocean
    below: 22%
    color: "#1b4a7e"
    symbol: "≈"
    water: true
    solid: true   # stops walkers, but not boats
  - {name: ocean, below: 36%, color: "#22689f", symbol: "~", water: true, depth: 0.8, solid: true}
  - name: shallows
    below: 44%
    color: "#3fa5c4"
    symbol: "-"
    ground: sand
    water: true
    depth: 0.4    # ripples are slower here
    speed: 0.7    # and so are walkers
  - {name: peak, above: 99%, color: "#f1f5fa", symbol: "A", ground: snow, speed: 0.7}
  - {name: mountain, above: 95%, color: "#a09b9b", symbol: "^", ground: rock, speed: 0.75}
  - name: pond
    below: 59%
    when: {moisture: {above: 82%}, temperature: {above: 30%}, patches: {below: 24%}}
    color: "#3f9a9c"
    bed: "#8fa27c"
    symbol: "o"
    ground: dirt
    water: true
    depth: 0.35
    speed: 0.65
  - name: marsh
    below: 60%
    when: {moisture: {above: 80%}, temperature: {above: 28%}}
    color: "#6f9a58"
    symbol: "w"
    ground: grass
    speed: 0.85
  - name: shingle
    below: 46.5%
    when: {temperature: {below: 24%}}
    color: "#bdb9aa"
    symbol: ":"
    ground: dirt
  - {name: beach, below: 47%, color: "#ead9a2", symbol: ".", ground: sand, speed: 0.9}
  - name: snowfield
    when: {temperature: {below: 7%}}
    color: "#e0eaf0"
    symbol: "*"
    ground: snow
    speed: 0.85
  - name: tundra
    when: {temperature: {below: 24%}, moisture: {below: 42%}}
    color: "#a2b08a"
    symbol: "'"
    ground: grass
  - {name: taiga, when: {temperature: {below: 24%}}, color: "#5a8c6a", symbol: "t", ground: leaves}
  - {name: highland, above: 92%, color: "#94a568", symbol: "n", ground: grass, speed: 0.9}
  - name: desert
    when: {temperature: {above: 72%}, moisture: {below: 28%}}
    color: "#e2c078"
    symbol: "d"
    ground: sand
    speed: 0.85
  - name: savanna
    when: {temperature: {above: 66%}, moisture: {below: 54%}}
    color: "#bfb560"
    symbol: ";"
    ground: grass
  - name: jungle
    when: {temperature: {above: 72%}, moisture: {above: 54%}}
    color: "#3a7a48"
    symbol: "J"
    ground: leaves
    speed: 0.9
  - {name: forest, when: {moisture: {above: 58%}}, color: "#4d8545", symbol: "F", ground: leaves}
  - {name: heath, when: {moisture: {below: 13%}}, color: "#a3b06e", symbol: "h", ground: grass}
  - {name: meadow, when: {moisture: {above: 40%}}, color: "#76b155", symbol: '"', ground: grass}
  - {name: plains, color: "#8dbb5b", symbol: ",", ground: grass}   # all that is left

  # Thresholds never choose these. Rivers, structures and a game's edits lay them.
  - name: river
    natural: false
    color: "#3aa0c6"
    bed: "#b8c8b8"
    symbol: "="
    ground: sand
    water: true
    depth: 0.45
    speed: 0.65
  - {name: dirt, natural: false, color: "#b39868", symbol: "`", ground: dirt, speed: 1.1}
  - {name: paving, natural: false, color: "#bab19c", symbol: "_", ground: paving, speed: 1.15}
  - {name: wall, natural: false, color: "#8e897b", symbol: "#", ground: paving, solid: true}

despeckle: true

rivers: {biome: river, spacing: 14, catchment: 16, width: 2.4, max_width: 8}

# No two of a kind stand closer than `spacing`; `density` then keeps that fraction of them.
# A name that is also built-in art needs no `sprite`.
objects:
  - name: oak
    spacing: 2.5
    density: {forest: 0.95, meadow: 0.05, plains: 0.015}
    when: {patches: {below: 82%}}   # leaves glades
    size: 1.25
    solid: true
  - {name: birch, spacing: 5, density: {forest: 0.3, meadow: 0.12, heath: 0.05}, solid: true}
  - name: pine
    spacing: 2.5
    density: {taiga: 1, highland: 0.12, tundra: 0.015}
    when: {patches: {below: 82%}}
    size: 1.2
    solid: true
  - name: snowy_pine
    biomes: [snowfield]
    spacing: 3
    density: 0.7
    when: {patches: {below: 40%}}   # stands in copses
    solid: true
  - {name: jungle_tree, biomes: [jungle], spacing: 2.5, size: 1.25, solid: true}
  - {name: acacia, biomes: [savanna], spacing: 7, density: 0.4, solid: true}
  - {name: willow, biomes: [marsh], spacing: 6, density: 0.45, solid: true}
  - name: palm
    biomes: [beach]
    spacing: 4
    density: 0.35
    when: {temperature: {above: 55%}}
    solid: true
  - {name: cactus, biomes: [desert], spacing: 5, density: 0.45, solid: true}
  - {name: dead_tree, spacing: 14, density: {desert: 0.2, heath: 0.4, tundra: 0.3}, solid: true}
  - name: boulder
    spacing: 5
    density: {mountain: 0.7, peak: 0.2, highland: 0.3, tundra: 0.2, shingle: 0.3, heath: 0.1}
    solid: true
  - name: rock
    spacing: 4
    density: {mountain: 0.8, shingle: 0.6, highland: 0.3, tundra: 0.25, desert: 0.2, plains: 0.03}
  - name: bush
    spacing: 4
    density: {forest: 0.2, jungle: 0.4, meadow: 0.1, heath: 0.35, savanna: 0.06, plains: 0.04}
  - {name: fern, spacing: 3, density: {jungle: 0.8, forest: 0.25, taiga: 0.25}}
  - {name: mushroom, biomes: [forest, taiga], spacing: 7, density: 0.35}
  - name: grass
    spacing: 2.5
    density: {plains: 0.8, meadow: 0.7, savanna: 0.9, highland: 0.4, marsh: 0.7, tundra: 0.3}
  - name: flower
    spacing: 2
    density: {meadow: 0.5, plains: 0.16, forest: 0.3}
    when: {patches: {above: 76%}}   # in beds, and in the forest's glades
  - name: heather
    sprite: flower
    color: "#b279c9"
    spacing: 2
    density: {heath: 0.5, highland: 0.2}
    when: {patches: {below: 35%}}
  - {name: reeds, spacing: 2, density: {marsh: 0.6, pond: 0.12}, when: {patches: {below: 40%}}}
  - {name: lily_pad, biomes: [pond], spacing: 3, density: 0.5}
  - {name: shell, biomes: [beach], spacing: 6, density: 0.35}

  # Placed only by structures and by the game.
  - {name: pillar, natural: false, solid: true}
  - {name: broken_pillar, natural: false, solid: true}
  - {name: standing_stone, natural: false, solid: true}
  - {name: shrine, natural: false, solid: true, symbol: "!"}
  - {name: shrine_lit, natural: false, solid: true, symbol: "!"}
  - {name: campfire, natural: false, solid: true}
  - {name: chest, natural: false, solid: true}
  - {name: stump, natural: false}

# Each square of side `spacing` gets at most one, where all the ground under it suits.
# In a layout, `.` keeps the ground but clears it, and a space is no part of the structure.
structures:
  - name: ruin
    biomes: [plains, meadow, forest, heath, savanna, desert, jungle, tundra, highland]
    spacing: 210
    legend:
      "#": {biome: wall}
      _: {biome: paving}
      I: {biome: paving, object: pillar}
      i: {biome: paving, object: broken_pillar}
      c: {biome: paving, object: chest}
      r: {object: rock}
    layout: |
      .............
      .####__##.r..
      .#c______....
      .#__I__i___#.
      ._________.#.
      ..r_i__I___#.
      .#.._______#.
      .###.__.####.
      .....__......

  - name: stone_circle
    biomes: [plains, meadow, heath, highland, tundra, snowfield, savanna]
    spacing: 300
    legend:
      S: {object: standing_stone}
      d: {biome: dirt}
      f: {biome: dirt, object: campfire}
    layout: |2
        ..S..
       S.....S
      ....d....
      ...ddd...
      S.ddfdd.S
      ...ddd...
      ....d....
       S.....S
        ..S..

  - name: water_shrine
    biomes: [shallows]
    spacing: 170
    legend:
      _: {biome: paving}
      X: {biome: paving, object: shrine}
    layout: |2
        .....
       .......
      .........
      ...___...
      ..._X_...
      ...___...
      .........
       .......
        .....

water: {speed: 2.6, half_life: 1.1}
