# A maze of murky channels and wooded hummocks, with no sea and no open country.
# Lesson: `fractal` and `warp` change the character of a noise, and colors that of the water.

fields:
  # Billow folds noise about its middle. The creases join up, so flooding them gives a network of
  # channels in place of round lakes. The warp makes them curl.
  hummocks:
    scale: 46
    octaves: 3
    gain: 0.42
    fractal: billow
    warp: {scale: 36, strength: 9}
  basins: {scale: 220, octaves: 2}   # where the channels open into meres, and where they dry out
  elevation: 0.74 * hummocks + 0.26 * basins
  rot: {scale: 110, octaves: 4}
  weed: {scale: 22, octaves: 2}

biomes:
  - name: mere
    below: 4%
    color: "#24484c"
    foam: "#b5cdb0"
    clarity: 0.15
    symbol: "≈"
    water: true
    solid: true
  - name: bog
    below: 35%
    color: "#3d7470"   # the water itself
    bed: "#5a5433"     # what shows through it,
    clarity: 0.35      # and how well
    foam: "#c9dcb0"
    ground: dirt
    symbol: "~"
    water: true
    depth: 0.45
    speed: 0.6
  - {name: mud, below: 45%, color: "#7d7250", symbol: ".", ground: dirt, speed: 0.7}
  - {name: deadwood, when: {rot: {above: 80%}}, color: "#7a7f5c", symbol: "x", ground: leaves}
  - {name: sedge, below: 64%, color: "#7f9650", symbol: '"', ground: grass, speed: 0.85}
  - {name: carr, color: "#456e46", symbol: "T", ground: leaves}
  - {name: paving, natural: false, color: "#96998a", symbol: "_", ground: paving}

despeckle: true

objects:
  - {name: willow, spacing: 3, density: {carr: 0.9, sedge: 0.08}, size: 1.25, solid: true}
  - {name: dead_tree, spacing: 4, density: {deadwood: 0.5, mud: 0.04}, solid: true}
  # Conditions need not follow the biomes: reeds stand in a band across the waterline.
  - name: reeds
    biomes: [bog, mud, sedge]
    above: 30%
    below: 50%
    when: {weed: {below: 55%}}
    spacing: 1.5
    density: 0.8
  - {name: lily_pad, biomes: [bog, mere], spacing: 2, density: 0.45, when: {weed: {above: 74%}}}
  - {name: mushroom, spacing: 3, density: {deadwood: 0.3, carr: 0.08}}
  - {name: fern, biomes: [carr], spacing: 2, density: 0.4}
  - {name: grass, biomes: [sedge], spacing: 2, density: 0.25}
  - {name: stump, biomes: [deadwood], spacing: 8, density: 0.5}
  - {name: shrine, natural: false, solid: true, symbol: "!"}
  - {name: shrine_lit, natural: false, solid: true, symbol: "!"}

structures:
  - name: water_shrine
    biomes: [bog]
    spacing: 150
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

water: {speed: 1.9, half_life: 0.7}   # thick and sluggish

look: {relief: 0.5}
