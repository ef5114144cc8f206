# The small value-noise map generator that this project grew from, reproduced exactly.
# Lesson: one field and a ladder of plain numbers make a whole world.
#
#   procgen map classic --at 1,-15 --size 40x15

fields:
  # Twice as wide as it is tall, because the characters of a text map are twice as tall as wide.
  # Add `mults:` and `adds:`, 20 numbers each, to use those tables in place of the seed's.
  elevation: {noise: classic, scale: [12, 6], octaves: 3}

# The thresholds are 1/2, 1/1.7, 1/1.5 and 1/1.3.
biomes:
  - {name: water, below: 0.5, symbol: " ", color: "#3a86c8", water: true, speed: 0.7}
  - {name: beach, below: 0.5882352941176471, symbol: ".", color: "#e6d59c"}
  - {name: plains, below: 0.6666666666666666, symbol: ",", color: "#8dbb5b"}
  - {name: forest, below: 0.7692307692307692, symbol: "$", color: "#55964a"}
  - {name: dark_forest, symbol: "#", color: "#336b42"}

# The two-buffer pond of old demos, run on this world's water. Try `neighbors: 4`, or `shift: 5`
# in place of `damping`.
water: {rule: classic, damping: 0.97}

look: {style: tiles, relief: 0}
