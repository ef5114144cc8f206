# A path is relative to this file. Save the tileset in Tiled, or its image, and the game follows.
tilesets:
  isles: own_tileset.tsx

look: {style: tiles, relief: 0}

fields:
  elevation: {scale: 36, octaves: 3}
  woods: {scale: 14, octaves: 2}

# Each names a terrain of the tileset. Its borders, variants and animations come with it.
biomes:
  - {name: sea, below: 22%, water: true, solid: true, texture: {terrain: deep}}
  - {name: shallows, below: 38%, water: true, depth: 0.4, speed: 0.6, texture: {terrain: water}}
  - {name: sand, below: 52%, texture: {terrain: sand}}
  - {name: grass, texture: {terrain: grass}}
despeckle: true

objects:
  - name: tree
    biomes: [grass]
    when: {woods: {above: 55%}}
    spacing: 1.4
    solid: true
    sprite: [{tile: 83, weight: 5}, {tile: 84}]  # variants: each tile picks one, and keeps it
  - name: flower
    biomes: [grass]
    density: 0.4
    flat: true
    sprite: {frames: [85, 86], duration: 0.6}
