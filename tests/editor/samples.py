"""A small config to edit, and the key paths to some of its values."""

TEXT = """\
# My wörld
fields:
  elevation: {scale: 60, octaves: 3}   # hills
  wet:
    scale: 40

biomes:
  - {name: sea, below: 30%, color: "#0000ff", water: true}
  - {name: bog, when: {wet: {above: 0.55, below: 0.7}}, color: "#ff0000"}
  - {name: grass, color: "#00ff00"}

look: {relief: 0}
"""

SEA = ("biomes", "sea", "below")
BOG = ("biomes", "bog", "when", "wet", "above")
SCALE = ("fields", "elevation", "scale")
