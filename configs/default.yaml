fields:
  elevation: {noise: perlin, scale: 120, octaves: 5}
  moisture: {noise: perlin, scale: 90, octaves: 3}

biomes:
  - {name: ocean, below: 20%, color: "#1d5a94", water: true, solid: true}
  - {name: shallows, below: 35%, color: "#3fa0c8", water: true, depth: 0.35, speed: 0.7}
  - {name: beach, below: 41%, color: "#e6d6a0", ground: sand}
  - {name: mountain, above: 92%, color: "#8d8a86", ground: rock}
  - {name: forest, when: {moisture: {above: 60%}}, color: "#4f8f45", ground: leaves}
  - {name: plains, color: "#86b95a", ground: grass}
  - {name: river, natural: false, color: "#46a4cf", water: true, depth: 0.45, speed: 0.6}
  - {name: wall, natural: false, color: "#8a8578", ground: paving, solid: true}

rivers: {biome: river}

objects:
  - {name: oak, biomes: [forest], spacing: 3, density: 0.7, solid: true}
  - {name: flower, biomes: [plains], spacing: 2, density: 0.2}
