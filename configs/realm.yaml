# The realm: an endless country of terraces, waterfalls, lakes and great rivers.
# Copy it with `procgen new mine.yaml --from realm`, and tune it with `procgen edit mine.yaml`.

fields:
  # Continents are wide, so that rivers can be long. Elevation is 0 at the shore.
  continents: {scale: 19000, octaves: 5}
  coast: clamp(10 * (continents - 0.45), -0.6, 0.13) + 0.55 * max(continents - 0.45, 0)
  uplands: {scale: 2600, octaves: 2}
  hills: {scale: 330, octaves: 4, gain: 0.45}
  # The line along which `faults` crosses one half is long and winding: a mountain range.
  faults: {scale: 9000, octaves: 3}
  crags: {scale: 2000, octaves: 3, fractal: ridged}
  range: smoothstep(0.12, 0.18, coast) * (1 - smoothstep(0, 0.13, abs(faults - 0.5)))
  grain: {scale: 30, octaves: 2}   # glades, and ragged edges
  base: coast + 0.2 * (uplands - 0.5) + 0.5 * range * crags * crags
  gullies: {erode: hills, octaves: 2}
  elevation: base + (0.22 + 0.08 * range) * (gullies - 0.5) + 0.012 * (grain - 0.5)

  rain: {scale: 4000, octaves: 3}
  damp: {scale: 190, octaves: 4, gain: 0.55}
  moisture: 0.68 * rain + 0.32 * damp
  climate: {scale: 7000, octaves: 5}
  temperature: climate + 0.012 * (grain - 0.5) - 0.3 * max(base - 0.25, 0)   # colder high up

  # Patches are 1 in the middle and 0 outside. `procgen locate realm iron` finds the nearest.
  coal: {radius: [4, 8], spacing: 200}
  copper: {radius: [4, 7], spacing: 230}
  iron: {radius: [5, 9], spacing: 170, above: 0.11}
  ore: max(coal, copper, iron)
  grove: {radius: [8, 14], spacing: 130, biomes: [plains, meadow, heath]}
  flower_bed: {radius: [3, 6], spacing: 44, density: 0.7, biomes: [meadow, plains]}

# The first match wins, so a rule need only say how it differs from those after it.
biomes:
  - {name: deep_ocean, below: -0.2, color: "#1b4a7e", symbol: "≈", water: true, solid: true}
  - {name: ocean, below: -0.03, color: "#22689f", symbol: "~", water: true, depth: 0.8, solid: true}
  - {name: shallows, below: 0, color: "#3fa5c4", symbol: "-", ground: sand, water: true,
     depth: 0.4, speed: 0.7}
  - {name: beach, below: 0.009, color: "#ead9a2", symbol: ".", ground: sand, speed: 0.9}
  - {name: scree, when: {ore: {above: 0.01}}, color: "#a39a84", symbol: ":", ground: dirt}
  - {name: peak, above: 0.58, color: "#f1f5fa", symbol: "A", ground: snow, speed: 0.8}
  - {name: mountain, above: 0.45, color: "#8f8a80", symbol: "^", ground: rock, speed: 0.85}
  - {name: snowfield, when: {temperature: {below: 3%}}, color: "#e0eaf0", symbol: "*", ground: snow}
  - {name: highland, above: 0.36, color: "#8ba562", symbol: "n", ground: grass}
  - {name: tundra, when: {temperature: {below: 15%}, moisture: {below: 50%}},
     color: "#a2b08a", symbol: "'", ground: grass}
  - {name: taiga, when: {temperature: {below: 15%}}, color: "#5a8c6a", symbol: "t", ground: leaves}
  - {name: desert, when: {temperature: {above: 88%}, moisture: {below: 35%}},
     color: "#e2c078", symbol: "d", ground: sand}
  - {name: savanna, when: {temperature: {above: 80%}, moisture: {below: 55%}},
     color: "#b1b85c", symbol: ";", ground: grass}
  - {name: forest, when: {moisture: {above: 64%}}, color: "#4d8545", symbol: "F", ground: leaves}
  - {name: heath, when: {moisture: {below: 12%}}, color: "#a3b06e", symbol: "h", ground: grass}
  - {name: meadow, when: {moisture: {above: 38%}}, color: "#76b155", symbol: '"', ground: grass}
  - {name: plains, color: "#8dbb5b", symbol: ",", ground: grass}   # all that is left

  # Thresholds never choose these. The stages below lay them.
  - {name: river, natural: false, color: "#3aa0c6", bed: "#b8c8b8", symbol: "=", ground: sand,
     water: true, depth: 0.45, speed: 0.65}
  - {name: deep_river, natural: false, color: "#2c85b6", symbol: "≡", water: true, depth: 0.8,
     solid: true}
  - {name: waterfall, natural: false, color: "#8fd3ea", symbol: "|", water: true, depth: 0.45,
     solid: true}
  - {name: lake, natural: false, color: "#3aa0c6", bed: "#b8c8b8", symbol: "o", ground: sand,
     water: true, depth: 0.45, speed: 0.65}
  - {name: deep_lake, natural: false, color: "#2878ab", symbol: "O", water: true, solid: true}
  - {name: cliff, natural: false, color: "#94836c", symbol: "%", ground: rock, solid: true}
  - {name: ramp, natural: false, color: "#c2b08a", symbol: "/", ground: dirt}
  - {name: paving, natural: false, color: "#bab19c", symbol: "_", ground: paving, speed: 1.15}
  - {name: wall, natural: false, color: "#8e897b", symbol: "#", ground: paving, solid: true}

despeckle: true

rivers:
  biome: river
  spacing: 16
  catchment: 26
  max_width: 6
  taper: true
  deep: deep_river
  great: {catchment: 4, max_width: 18}

lakes: {biome: lake, deep: deep_lake}

cliffs:
  at: [0.05, 0.11, 0.17, 0.23, 0.29, 0.36, 0.44, 0.52, 0.6]
  biome: cliff
  ramp: ramp
  waterfall: waterfall

floors:
  - {name: road, ground: dirt, speed: 1.3}
  - {name: trail, ground: gravel, speed: 1.15}
  - {name: cobbles, ground: paving, edges: natural, speed: 1.3}
  - {name: bridge, ground: planks, speed: 1.3}
  - {name: pier, ground: planks, rails: false}
  - {name: boards, ground: planks, rails: false}
  - {name: soil, ground: soil, edges: square}

# Buildings are structures. One with `biomes` or `when` is built only in villages where those hold.
villages:
  buildings: {cottage: 4, house: 3, stone_house: 2, log_cabin: 12, adobe_house: 40, barn: 1}
  center: well
  required: [inn, smithy]
  outskirts: [wheat_field, garden]
  lane: road
  square: cobbles
  pier: pier
  biomes: [plains, meadow, heath, forest, savanna, desert, tundra, taiga, highland]

roads:
  floor: road
  bridge: bridge
  signpost: signpost
  trails: {floor: trail, to: [ruin, mine], max_distance: 90}

names: {}   # of rivers and lakes too. Your own syllables: {village: [[Ash, Elm], [ford, ton]]}

# What every seed has near its spawn point, and reached from there on foot.
start:
  village: {within: 150}
  signpost: {within: 150}   # so a road leads away
  wood: {any: [oak, birch, grove_birch, pine, snowy_pine, acacia], within: 100}
  stone: {any: [rock, boulder], within: 100}
  ore: {any: [coal_ore, copper_ore, iron_ore], within: 100}

# No two of a kind stand closer than `spacing`; `density` then keeps that fraction of them.
# With `clumps` they grow wild: in copses at a low density, and as a closed wood at a high one.
objects:
  - {name: oak, spacing: 2, clumps: 12, size: 1.55, solid: true,
     density: {forest: 0.78, meadow: 0.07, plains: 0.02}}
  - {name: birch, spacing: 2, clumps: 7, size: 1.3, solid: true,
     density: {forest: 0.1, meadow: 0.02, heath: 0.03}}
  - {name: grove_birch, sprite: birch, spacing: 2, clumps: birch, size: 1.4, solid: true,
     biomes: [plains, meadow, heath], density: grove}
  - {name: pine, spacing: 2, clumps: 14, size: 1.6, solid: true,
     density: {taiga: 0.8, highland: 0.14, tundra: 0.03}}
  - {name: snowy_pine, spacing: 2, clumps: pine, size: 1.4, density: {snowfield: 0.2}, solid: true}
  - {name: acacia, spacing: 7, density: {savanna: 0.4}, solid: true}
  - {name: cactus, spacing: 5, density: {desert: 0.45}, solid: true}
  - {name: boulder, spacing: 5, solid: true,
     density: {mountain: 0.7, peak: 0.2, highland: 0.3, tundra: 0.2, heath: 0.1}}
  - {name: rock, spacing: 4, density: {mountain: 0.8, highland: 0.3, desert: 0.2, plains: 0.06,
                                       meadow: 0.05, forest: 0.07, taiga: 0.08, savanna: 0.06}}
  - {name: bush, clumps: oak, density: {forest: 0.92, meadow: 0.17, heath: 0.2, plains: 0.06,
                                       savanna: 0.07}}
  - {name: fern, spacing: 2, clumps: oak, density: {forest: 0.9, taiga: 0.3}}
  - {name: grass, spacing: 2.5, density: {plains: 0.8, meadow: 0.7, savanna: 0.9, highland: 0.4}}
  - {name: flower, spacing: 1, biomes: [meadow, plains], density: flower_bed}
  - {name: coal_ore, spacing: 1, biomes: [scree], density: coal}
  - {name: copper_ore, spacing: 1, biomes: [scree], density: copper}
  - {name: iron_ore, spacing: 1, biomes: [scree], density: iron}
  - {name: lily_pad, spacing: 3, density: {lake: 0.4}, when: {grain: {below: 25%}}}

  # Placed only by structures and by the game.
  - {name: pillar, natural: false, solid: true}
  - {name: broken_pillar, natural: false, solid: true}
  - {name: chest, natural: false, solid: true}
  - {name: cave_mouth, natural: false, color: "#94836c"}
  - {name: mine_entrance, natural: false}
  - {name: stairs_down, natural: false, flat: true}
  - {name: barrel, natural: false, solid: true}
  - {name: signpost, natural: false, solid: true}
  - {name: lamp_post, natural: false, solid: true}
  - {name: shrine, natural: false, solid: true}
  - {name: shrine_lit, natural: false, solid: true}
  - {name: stump, natural: false}
  - {name: fence, natural: false, solid: true, connects: true, blocks_sight: false}
  - {name: wheat, natural: false}
  - {name: cabbage, natural: false}
  - {name: pumpkin, natural: false}
  - {name: wellhead, sprite: well, natural: false, solid: true}
  - {name: thatched, sprite: cottage, natural: false, solid: true, footprint: [4, 3]}
  - {name: timbered, sprite: house, natural: false, solid: true, footprint: [5, 3]}
  - {name: slated, sprite: stone_house, natural: false, solid: true, footprint: [5, 4]}
  - {name: logs, sprite: log_cabin, natural: false, solid: true, footprint: [4, 3]}
  - {name: red_barn, sprite: barn, natural: false, solid: true, footprint: [5, 4]}
  - {name: adobe, sprite: adobe_house, natural: false, solid: true, footprint: [4, 3]}
  - {name: forge, sprite: smithy, natural: false, solid: true, footprint: [5, 3]}
  - {name: tavern, sprite: inn, natural: false, solid: true, footprint: [7, 6]}
  # The inn can be entered: its southwest corner carries the `roof`, which hides the rest.
  - {name: inn_wall, sprite: wall, color: "#d8c7a4", natural: false, solid: true, connects: true}
  - {name: inn_corner, sprite: wall, color: "#d8c7a4", natural: false, solid: true,
     connects: inn_wall, roof: tavern}
  - {name: doorway, sprite: door_open, natural: false, connects: inn_wall}
  - {name: bed, natural: false, solid: true, footprint: [1, 2]}
  - {name: table, natural: false, solid: true, footprint: [2, 1], light: 5}   # its candle
  - {name: shelf, sprite: bookshelf, natural: false, solid: true}
  - {name: rug, natural: false, footprint: [3, 2]}

structures:
  - name: ruin
    spacing: 300
    legend:
      "#": {biome: wall}
      _: {biome: paving}
      I: {biome: paving, object: pillar}
      i: {biome: paving, object: broken_pillar}
      c: {biome: paving, object: chest}
      r: {object: rock}
      s: {biome: paving, marker: cellar}
    layout: |
      .............
      .####__##.r..
      .#c______....
      .#__I__i___#.
      ._____s___.#.
      ..r_i__I___#.
      .#.._______#.
      .###.__.####.
      .....__......

  # A village attaches a building by its `door`. Other markers are places for a game's people.
  - {name: well, natural: false, layout: O, legend: {O: {object: wellhead}}}
  - name: cottage
    natural: false
    when: {temperature: {above: 6%}}
    legend: &house {d: {marker: door}, p: {marker: villager}, b: {object: barrel},
                    C: {object: thatched}, H: {object: timbered}, S: {object: slated},
                    L: {object: logs}, B: {object: red_barn},
                    A: {object: adobe}, F: {object: forge}}
    layout: "CCCC\nCCCC\nCCCC\n.pd."
  - {name: house, natural: false, legend: *house, when: {temperature: {above: 6%}},
     layout: "HHHHH\nHHHHH\nHHHHH\n..dp."}
  - {name: stone_house, natural: false, legend: *house,
     layout: "SSSSS\nSSSSS\nSSSSS\nSSSSS\nb.dp."}
  - {name: log_cabin, natural: false, legend: *house, when: {temperature: {below: 6%}},
     layout: "LLLL\nLLLL\nLLLL\n.pd."}
  - {name: adobe_house, natural: false, legend: *house, biomes: [desert, savanna],
     layout: "AAAA\nAAAA\nAAAA\n.pd."}
  - {name: smithy, natural: false, legend: *house,
     layout: "FFFFF\nFFFFF\nFFFFF\n.pd.b"}
  - {name: barn, natural: false, legend: *house,
     layout: "BBBBB\nBBBBB\nBBBBB\nBBBBB\n..d.b"}
  - name: inn
    natural: false
    legend: {d: {marker: door}, p: {marker: villager}, k: {floor: boards, marker: keeper},
             "#": {floor: boards, object: inn_wall}, R: {floor: boards, object: inn_corner},
             D: {floor: boards, object: doorway}, _: {floor: boards},
             B: {floor: boards, object: bed}, T: {floor: boards, object: table},
             S: {floor: boards, object: shelf}, b: {floor: boards, object: barrel},
             r: {floor: boards, object: rug}}
    layout: |
      #######
      #BS_kb#
      #B__TT#
      #_rrr_#
      #_rrr_#
      R##D###
      ...d.p.
  - name: wheat_field
    natural: false
    legend: &field {d: {marker: door}, "#": {object: fence}, w: {floor: soil, object: wheat},
                    c: {floor: soil, object: cabbage}, u: {floor: soil, object: pumpkin}}
    layout: |
      ##########
      #wwwwwwww#
      #wwwwwwww#
      #wwwwwwww#
      #wwwwwwww#
      ####d#####
  - {name: garden, natural: false, legend: *field,
     layout: "#######\n#ccccc#\n#uuuuu#\n#ccccc#\n###d###"}

water: {speed: 2.6, half_life: 1.1}

# The way back is on the same tile of the level below.
entrances:
  - {name: cave, to: caves, site: cliff, spacing: 256, object: cave_mouth}
  - {name: mine, to: caves, site: cliff, spacing: 320, object: mine_entrance}
  - {name: stairs, to: caves, marker: cellar, object: stairs_down}

levels:
  caves: &caves
    extends: caves
    fields:   # more rock than the preset has
      openness: max(0.11 - seams, 1.5 * (hollows - 0.62)) + 0.2 * (rubble - 0.5)
      heat: {octaves: 6}
    entrances:
      - {name: shaft, to: depths, when: {openness: {above: 0.15}}, object: stairs_down}
    # They join every entrance and dungeon, and have ore in their walls.
    tunnels: {biome: floor, exit: ladder, objects: {iron_ore: 0.1, coal_ore: 0.06, torch: 0.08}}
    dungeons:
      - {name: crypt, biome: paving, wall: wall, rock: bedrock, structures: [tombs, library],
         farthest: cistern, door: door, jamb: jamb, treasure: chest, lamp: torch,
         pillar: pillar, objects: {bones: 0.08, barrel: 0.06, crate: 0.05}}
    biomes:
      - &wall {name: wall, natural: false, color: "#5f5566", symbol: X, ground: paving, solid: true}
      - {name: paving, color: "#9c9096"}
    objects:
      - {name: copper_ore, spacing: 3, density: 0.5, solid: true,
         when: {openness: {below: 0.03}, clumps: {above: 75%}}}   # by the walls
      - {name: iron_ore, natural: false, solid: true}
      - {name: coal_ore, natural: false, solid: true}
      - {name: gold_ore, natural: false, solid: true}
      - {name: barrel, natural: false, solid: true}
      - {name: crate, natural: false, solid: true}
      - {name: bookshelf, natural: false, solid: true}
      - {name: standing_stone, natural: false, solid: true}
      - {name: door, natural: false, blocks_sight: true, connects: jamb, state: {open: false},
         states: [{when: {open: true}, sprite: door_open, blocks_sight: false}]}
      - {name: jamb, natural: false, sprite: wall, color: "#7a7080", connects: true}
      - {name: stairs_down, natural: false, flat: true}
      - {name: ladder, natural: false}
      - {name: torch, natural: false}
      - {name: bones, natural: false}
    structures:   # rooms for the dungeons
      - name: cistern
        natural: false
        legend: {"~": {biome: pool}, m: {biome: moss}, I: {object: pillar}}
        layout: |
          ImmmmmmmI
          mm~~~~~mm
          m~~~~~~~m
          m~~~~~~~m
          mm~~~~~mm
          ImmmmmmmI
      - name: tombs
        natural: false
        legend: {T: {object: standing_stone}, b: {object: bones, marker: monster}}
        layout: |
          T.T.T.T
          .b...b.
          T.T.T.T
      - name: library
        natural: false
        turn: false
        legend: {B: {object: bookshelf}}
        layout: |
          BBB.BBB
          .......
          BBB.BBB

  # The same again, but hotter, and with gold.
  depths:
    <<: *caves
    salt: depths
    entrances: []
    biomes:
      - *wall
      - {name: lava, when: {heat: {above: 25%}}}
      - {name: scorched, when: {heat: {above: 20%}}}
    tunnels: {biome: scorched, exit: ladder, objects: {gold_ore: 0.1, ember: 0.1}}
