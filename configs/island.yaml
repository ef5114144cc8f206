# One volcanic island, some 650 tiles across, in an ocean that goes on for ever.
# Lesson: a formula over `x` and `y` gives a world a shape that you choose.

fields:
  distance: sqrt(x * x + y * y)
  coast: {scale: 210, octaves: 6, gain: 0.52}
  crags: {scale: 90, octaves: 4, fractal: ridged}
  # Noise pushes the contours in and out, or they would be circles.
  reach: distance * (1 + 1.1 * (coast - 0.5)) + 16 * (patches - 0.5) * (1 - smoothstep(40, 120, distance))
  # `curve` joins points with straight lines: here, a cut from the crater's floor to the sea bed.
  profile: curve(reach, 0, 0.6, 14, 0.62, 28, 1, 70, 0.72, 150, 0.5, 290, 0.3, 370, 0.2, 480, 0)
  elevation: profile + 0.22 * (crags - 0.5) * smoothstep(0.3, 0.8, profile) * smoothstep(14, 40, reach)

  # The wind brings rain from the west, so the east lies dry behind the mountain.
  showers: {scale: 110, octaves: 5, gain: 0.55}
  moisture: showers - clamp(x / 900, -0.3, 0.3)
  patches: {scale: 26, octaves: 2}

# A field that reads `x` or `y` has no "30% of the world", so its thresholds are plain numbers.
biomes:
  # Lava is water in other colors: it ripples, and `clarity: 0` hides its bed.
  - name: lava
    when: {reach: {below: 16}}
    color: "#e8541c"
    foam: "#ffd45a"
    caustics: 0.7
    glow: 1
    symbol: "&"
    clarity: 0
    water: true
    solid: true
  - {name: deep_ocean, below: 0.1, color: "#174a82", symbol: "≈", water: true, solid: true}
  - {name: ocean, below: 0.245, color: "#1f72a8", symbol: "~", water: true, depth: 0.8, solid: true}
  - name: lagoon
    below: 0.3
    color: "#45b7c8"
    symbol: "-"
    ground: sand
    water: true
    depth: 0.4
    speed: 0.7
  - {name: beach, below: 0.318, color: "#efdfab", symbol: ".", ground: sand, speed: 0.9}
  - {name: ash, when: {reach: {below: 44}}, color: "#5f5a5e", symbol: "A", ground: rock, speed: 0.8}
  - {name: slope, above: 0.68, color: "#968c8c", symbol: "^", ground: rock, speed: 0.8}
  - {name: upland, above: 0.6, color: "#90a562", symbol: "n", ground: grass}
  - {name: jungle, when: {moisture: {above: 0.54}}, color: "#3a7a48", symbol: "J", ground: leaves}
  - {name: scrub, when: {moisture: {below: 0.34}}, color: "#c6b660", symbol: ";", ground: grass}
  - {name: grassland, color: "#80b657", symbol: ",", ground: grass}
  - name: stream
    natural: false
    color: "#39a8cc"
    bed: "#b8c8b8"
    symbol: "="
    ground: sand
    water: true
    depth: 0.4
    speed: 0.65
  - {name: paving, natural: false, color: "#bab19c", symbol: "_", ground: paving}

despeckle: true

rivers: {biome: stream, spacing: 12, catchment: 26, max_width: 5}

objects:
  - {name: palm, spacing: 4, density: {beach: 0.5, grassland: 0.06}, solid: true}
  - {name: jungle_tree, biomes: [jungle], spacing: 2.5, size: 1.25, solid: true}
  - {name: acacia, biomes: [scrub], spacing: 7, density: 0.45, solid: true}
  - {name: dead_tree, biomes: [slope], spacing: 9, density: 0.4, solid: true}
  - {name: boulder, spacing: 6, density: {ash: 0.6, slope: 0.6, upland: 0.25}, solid: true}
  # A density may be a field: the wetter the ground, the more ferns.
  - {name: fern, biomes: [jungle, grassland], spacing: 4, density: moisture}
  - {name: grass, biomes: [grassland, scrub, upland], spacing: 3, density: 0.3}
  - {name: flower, biomes: [grassland], spacing: 2, density: 0.4, when: {patches: {above: 78%}}}
  - {name: shell, biomes: [beach], spacing: 6, density: 0.4}
  - {name: shrine, natural: false, solid: true, symbol: "!"}
  - {name: shrine_lit, natural: false, solid: true, symbol: "!"}
  - {name: stump, natural: false}

structures:
  - name: water_shrine
    biomes: [lagoon]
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
