# The world of farm.py: the default one, with a farm pinned to the bank of one of its rivers.
extends: default
seed: 42
look: {relief: 0}   # no ledges across the fields

biomes:
  - {name: river, solid: true, depth: 0.6}   # too deep to wade, so it takes a bridge or a boat
  - {name: heath, color: "#88b95b"}

floors:
  - {name: soil, ground: soil, speed: 0.8}
  - {name: lane, ground: dirt, color: "#b48f5e", speed: 1.2}
  - {name: bridge, ground: planks, speed: 1.2}
  - {name: pier, ground: planks, rails: false}

objects:
  - {name: barn, natural: false, solid: true, footprint: [5, 3], state: {harvest: 0}}
  - {name: cottage, natural: false, solid: true, footprint: [5, 3]}
  - {name: windmill, natural: false, solid: true, footprint: [3, 3]}
  - {name: fence, natural: false, solid: true, connects: true, blocks_sight: false}
  - name: gate
    natural: false
    solid: true
    connects: fence
    state: {open: false}
    states: [{when: {open: true}, sprite: gate_open, solid: false}]

  # A crop is one object, whose age picks its picture. `state` gives the age of those in the layout.
  - name: wheat
    natural: false
    state: {age: 3}
    states: &grain
      - {when: {age: 0}, sprite: wheat_1}
      - {when: {age: 1}, sprite: wheat_2}
      - {when: {age: 2}, sprite: wheat_3}
  - {name: barley, sprite: wheat, natural: false, state: {age: 2}, states: *grain}
  - name: carrot
    natural: false
    state: {age: 1}
    states:
      - {when: {age: 0}, sprite: carrot_1}
      - {when: {age: 1}, sprite: carrot_2}
      - {when: {age: 2}, sprite: carrot_3}
  - name: cabbage
    natural: false
    state: {age: 2}
    states:
      - {when: {age: 0}, sprite: cabbage_1}
      - {when: {age: 1}, sprite: cabbage_2}
      - {when: {age: 2}, sprite: cabbage_3}
  - {name: pumpkin, natural: false, state: {age: 3}}

  - {name: scarecrow, natural: false, solid: true}
  - {name: haystack, natural: false, solid: true}
  - {name: well, natural: false, solid: true}
  - {name: barrel, natural: false, solid: true}
  - {name: crate, natural: false, solid: true}
  - {name: lamp_post, natural: false, solid: true}
  - {name: signpost, natural: false, solid: true}
  - {name: cherry, sprite: oak, color: "#f2a9c4", size: 1.15, natural: false, solid: true}
  - {name: daisy, sprite: flower, color: "#fff3c4", natural: false}

structures:
  - name: farm
    natural: false
    at: [[10, -366]]
    legend:
      B: {object: barn}
      C: {object: cottage}
      M: {object: windmill}
      "+": {object: fence}
      G: {object: gate, floor: lane}
      "=": {floor: lane}
      "@": {floor: lane, marker: home}
      "#": {floor: pier}
      "&": {marker: mooring}
      _: {floor: soil}
      w: {floor: soil, object: wheat}
      y: {floor: soil, object: barley}
      p: {floor: soil, object: pumpkin}
      c: {floor: soil, object: cabbage}
      k: {floor: soil, object: carrot}
      S: {floor: soil, object: scarecrow}
      H: {object: haystack}
      W: {object: well}
      b: {object: barrel}
      x: {object: crate}
      L: {object: lamp_post}
      "?": {object: signpost}
      O: {object: oak}
      P: {object: pine}
      I: {object: birch}
      Y: {object: cherry}
      V: {object: willow}
      u: {object: bush}
      f: {object: flower}
      d: {object: daisy}
      r: {object: reeds}
      l: {object: lily_pad}
    layout: |
      .P..O...P..O..P..I...............
      O.......O........u.O.r..........P
      .........P..........r....r.......
      P.BBBBB....CCCCC....r.l..r.......
      ..BBBBB.H..CCCCC..Y.......u.....O
      .HBBBBBH...CCCCCb.........dMMM...
      .x..=.bx.Wdf.=.fd..r.......MMM.H.
      ....=.....L..=....?......f.MMM.d.
      ====================.....====....
      ================@====....====..f.
      .u.f......=..d............fd.....
      ..++++++++G++++++.b.......r.....Y
      O.+wwwwyyy=ppcc_+.x..r.....d...Y.
      ..+wwSwyyy=ppcc_+.....##.&..f....
      .d+wwwwyyy=kkk__+.f.r......r.....
      ..+wwwwyyy=kkk__+..V.......l.uY..
      u.+++++++++++++++.......l........
      ...f..u.....d...u.d.u....r....r..
      .................................
