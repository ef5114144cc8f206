# A sea of small islands, each with a climate of its own.
# Lesson: `extends` changes part of another config, and cellular noise makes separate places.

extends: default

fields:
  # Cellular noise scatters points, one to a cell. The same salt, scale and warp give the same
  # cells, so these fields describe the same islands. A strait runs along every cell's edge.
  offshore: &cells
    noise: cellular
    salt: islands
    scale: 150
    warp: {scale: 80, strength: 22}
  inland: {<<: *cells, output: edge}
  which_island: {<<: *cells, output: cell}

  # A mapping is merged by key with the one it inherits; a formula replaces what was there.
  continents: {scale: 520, octaves: 2, fractal: ridged}   # chains, with open sea between
  hills: {scale: 60, octaves: 4}
  crown: 0.5 * (1 - offshore) + 0.5 * min(3 * inland, 1)
  lowland: 0.32 * continents + 0.2 * hills + crown * (0.1 + 0.42 * continents)
  range: smoothstep(0.68, 0.86, lowland)
  elevation: lowland + 0.2 * range * ridges
  ridges: {scale: 50, octaves: 3}
  temperature: which_island
  faults: null    # null drops what is no longer needed
  climate: null

# A list is merged by name, so only the changes are given. Three quarters of this world is sea.
biomes:
  - {name: deep_ocean, below: 30%, color: "#175086"}
  - {name: ocean, below: 55%, color: "#1f78ad"}
  - name: reef    # a new entry says where in the order it goes
    before: shallows
    below: 66%
    when: {patches: {above: 62%}}
    color: "#2d9db4"
    symbol: "%"
    ground: rock
    water: true
    depth: 0.55
    speed: 0.55
  - {name: shallows, below: 74%, color: "#48bccb"}
  - {name: peak, above: 99.85%}
  - {name: mountain, above: 99.1%}
  - {name: pond, below: 86%}
  - {name: marsh, below: 87%}
  - {name: shingle, below: 78.5%}
  - {name: beach, below: 79%, color: "#f0e2b0"}
  - {name: highland, above: 98.2%}

rivers: {spacing: 8, catchment: 10, width: 2, max_width: 4}

objects:
  - {name: palm, density: 0.6}

structures:
  - {name: ruin, spacing: 150}
  - {name: stone_circle, remove: true}
