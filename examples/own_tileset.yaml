# A path is relative to this file, or starts with one of arcade's handles.
look: {style: tiles, relief: 0}

fields:
  elevation: {scale: 24, octaves: 3}

biomes:
  - {name: water, below: 25%, color: "#4aa8d8", water: true, depth: 0.4, speed: 0.6}
  - name: sand
    below: 42%
    texture: ":resources:images/topdown_tanks/tileSand1.png"
  - name: grass
    texture:  # variants: each tile picks one, and always the same
      - ":resources:images/topdown_tanks/tileGrass1.png"
      - ":resources:images/topdown_tanks/tileGrass2.png"

objects:
  - name: tree
    biomes: [grass]
    spacing: 2.5
    density: 0.7
    solid: true
    sprite: ":resources:images/topdown_tanks/treeBrown_large.png"
  - name: cactus
    biomes: [sand]
    spacing: 3
    density: 0.4
    sprite: ":resources:images/tiles/cactus.png"
