# A world from a painted map. Try `procgen edit examples/drawn_isles.yaml`, and paint over the image
# while it is open. Black is sea and white is high ground.
fields:
  drawn: {image: drawn_isles.png, scale: 8, distortion: 6}   # 128×96 pixels make 1,024×768 tiles
  hills: {scale: 70, octaves: 4}
  ground: drawn * (0.87 + 0.26 * hills)
  wear: 1.8 * drawn   # deep gullies in the mountains, and few on the coast
  elevation: {erode: ground, scale: 56, strength: wear}
  moisture: {scale: 120, octaves: 4}

# Shares of `elevation` are of the picture, so 55% of that is sea.
biomes:
  - {name: sea, below: 45%, color: "#22689f", water: true, solid: true}
  - {name: shallows, below: 55%, color: "#3fa5c4", ground: sand, water: true, depth: 0.4}
  - {name: beach, below: 57.5%, color: "#ead9a2", ground: sand}
  - {name: snow, above: 98.5%, color: "#f1f5fa", ground: snow}
  - {name: mountain, above: 93%, color: "#a09b9b", ground: rock}
  - {name: forest, when: {moisture: {above: 55%}}, color: "#4d8545", ground: leaves}
  - {name: meadow, color: "#80b657", ground: grass}
  - {name: river, natural: false, color: "#3aa0c6", ground: sand, water: true, depth: 0.45}

despeckle: true
rivers: {biome: river, spacing: 10, catchment: 20, taper: true}

objects:
  - {name: oak, spacing: 2, clumps: 12, size: 1.5, solid: true,
     density: {forest: 0.8, meadow: 0.05}}
