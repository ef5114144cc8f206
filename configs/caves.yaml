# Caverns and tunnels in solid rock, with still pools, crystals and lava.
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
  damp: {scale: 110, octaves: 4}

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
  - {name: silt, below: 39%, color: "#a0957f", symbol: ",", ground: sand}
  - {name: moss, when: {damp: {above: 72%}}, color: "#568470", symbol: '"', ground: grass}
  - {name: geode, when: {damp: {below: 14%}}, color: "#80749f", symbol: "*", ground: rock}
  - {name: floor, color: "#8a7c78", symbol: ".", ground: dirt}
  - {name: paving, natural: false, color: "#a09aa0", symbol: "_", ground: paving}

despeckle: true

objects:
  - name: stalagmite
    biomes: [floor, silt, scorched]
    spacing: 3
    density: 0.65
    when: {openness: {above: 0.17}}   # where there is room to walk round
    solid: true
  - {name: crystal, spacing: 3, density: {geode: 0.8, floor: 0.08}}
  - {name: mushroom, color: "#5fd0d8", spacing: 2, density: {moss: 0.25, silt: 0.06}}
  - {name: fern, color: "#4fa08a", biomes: [moss], spacing: 4, density: 0.4}
  - {name: rock, biomes: [floor, scorched, silt], spacing: 2.5, density: 0.45}
  - {name: pillar, natural: false, solid: true}
  - {name: chest, natural: false, solid: true}

structures:
  - name: vault
    biomes: [floor, moss, geode, silt]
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
