# Caverns and tunnels in solid rock, with still pools, mushroom groves, crystals and lava.
# Lesson: a biome need not follow elevation, and `max` joins two shapes into one.

fields:
  # The edges between cells form a net with no dead ends, so every tunnel leads somewhere.
  seams:
    noise: cellular
    output: edge
    scale: 42
    warp: {scale: 22, strength: 7}
  hollows: {scale: 56, octaves: 4}
  rubble: {scale: 11, octaves: 2}
  # Above zero is open: a tunnel near a seam, or a cavern in a hollow.
  openness: max(0.19 - seams, 1.5 * (hollows - 0.6)) + 0.16 * (rubble - 0.5)

  elevation: {scale: 70, octaves: 3}   # of the floor; water gathers where it is low
  heat: {scale: 260, octaves: 3}
  damp: {scale: 80, octaves: 5, gain: 0.65}   # a high gain frays the edges of the moss
  clumps: {scale: 9, octaves: 2}   # things grow in company

biomes:
  - name: bedrock
    when: {openness: {below: 0}}
    color: "#363148"
    symbol: "#"
    ground: rock
    solid: true
    properties: {underground: true}   # a game's own data: this keeps the demo's rain out
  - name: lava
    below: 45%
    when: {heat: {above: 86%}, openness: {above: 0.22}}   # caverns only: it blocks no tunnel
    color: "#e8541c"
    foam: "#ffd45a"
    caustics: 0.7
    glow: 1
    clarity: 0
    symbol: "&"
    water: true
    solid: true
  - {name: scorched, when: {heat: {above: 83%}}, color: "#6e5458", symbol: ":", ground: rock}
  - name: deep_pool
    below: 14%
    when: {openness: {above: 0.22}}
    color: "#1c5578"
    foam: "#86ccd8"
    symbol: "≈"
    water: true
    solid: true
  - name: pool
    below: 32%
    color: "#2f93a8"
    bed: "#7c8490"
    foam: "#9fe0e4"
    clarity: 0.8
    symbol: "~"
    ground: rock
    water: true
    depth: 0.45
    speed: 0.7
  - {name: silt, below: 37%, color: "#bba27e", symbol: ",", ground: sand}
  - {name: grove, when: {damp: {above: 84%}}, color: "#2c6668", symbol: "%", ground: leaves}
  - {name: moss, when: {damp: {above: 62%}}, color: "#487f6c", symbol: '"', ground: grass}
  - {name: geode, when: {damp: {below: 18%}}, color: "#7663a8", symbol: "*", ground: rock}
  - {name: clay, when: {rubble: {above: 76%}}, color: "#8c7676", symbol: ";", ground: dirt}
  - {name: floor, color: "#726e88", symbol: ".", ground: rock}
  - {name: paving, natural: false, color: "#b4a8a4", symbol: "_", ground: paving}

despeckle: true

objects:
  # What is solid keeps to the caverns, where there is room to walk around.
  - name: stalagmite
    color: "#b09088"
    size: 1.3
    biomes: [floor, clay, silt, scorched]
    spacing: 2
    when: {openness: {above: 0.17}, clumps: {above: 65%}}
    solid: true
  - name: great_crystal
    sprite: crystal
    color: "#c58cf5"
    size: 2.2
    biomes: [geode]
    spacing: 5
    when: {openness: {above: 0.12}}
    solid: true
  - name: toadstool
    sprite: mushroom
    color: "#f06fa8"
    size: 3
    light: {radius: 3.5, color: "#ff8cc0", intensity: 0.6, offset: [0, 0.5]}   # seen in the dark
    spacing: 3.5
    density: {grove: 1, moss: 0.15}
  - {name: crystal, spacing: 2, density: {geode: 0.6, floor: 0.1}}
  - {name: ember, sprite: crystal, color: "#ff9440", biomes: [scorched], spacing: 3, density: 0.6}
  - name: mushroom
    color: "#5fe8e0"
    size: 1.4
    light: {radius: 1.8, color: "#5fe8e0", intensity: 0.5}
    spacing: 1.5
    density: {grove: 0.8, moss: 0.6, silt: 0.4, clay: 0.4, floor: 0.3}
    when: {clumps: {below: 40%}}
  - {name: fern, color: "#66c79a", spacing: 2, density: {grove: 0.7, moss: 0.5}}
  - {name: grass, color: "#8fd6a0", spacing: 1.5, density: {moss: 0.5, silt: 0.15}}
  - name: lily_pad
    color: "#6fe0b0"
    biomes: [pool]
    spacing: 2
    when: {damp: {above: 62%}, clumps: {above: 60%}}
  - {name: rock, color: "#9a92a8", biomes: [floor, clay, scorched, silt], density: 0.7}
  - {name: pebble, sprite: stone, color: "#b8aeb4", spacing: 1.5, density: {clay: 0.6, floor: 0.2}}
  - {name: pillar, natural: false, solid: true}
  - {name: chest, natural: false, solid: true}

structures:
  - name: vault
    biomes: [floor, clay, moss, grove, geode, silt]
    spacing: 120
    legend:
      _: {biome: paving}
      I: {biome: paving, object: pillar}
      c: {biome: paving, object: chest}
    layout: |
      .......
      .I___I.
      ._____.
      .__c__.
      ._____.
      .I___I.
      .......

water: {half_life: 2.2}   # no wind down here, so rings last

look: {relief: 0.6}
