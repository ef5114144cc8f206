// The built-in kinds of ground. Each gives a tone for `toned`.

// Irregular patches with clean edges: 1 inside. A higher `rarity` makes fewer.
float patches(float broad, float medium, float fine, float rarity) {
    return edge((broad + 0.2 * medium + 0.05 * fine - rarity) * 1.6);
}

// Something small, at a random place inside each cell of a grid.
struct Mark {
    vec2 offset; // from it to the spot, in tiles
    vec4 rand;
};

Mark scattered(vec2 place, float per_tile, float radius) {
    vec2 grid = place * per_tile;
    grid.x += 0.5 * mod(floor(grid.y), 2.0);
    vec4 rand = hash4(floor(grid));
    vec2 middle = 0.5 + (rand.xy - 0.5) * (1.0 - 2.0 * radius * per_tile);
    return Mark((fract(grid) - middle) / per_tile, rand);
}

// A leaf of grass that rises from the origin, bends by `lean`, and tapers to a point.
float blade(vec2 offset, float lean, float height) {
    float along = offset.y / height;
    float width = 0.028 * (1.0 - along * along);
    return edge(min(width - abs(offset.x - lean * along * (0.4 + 0.6 * along)), offset.y));
}

float tuft(vec2 offset, float size) {
    offset.y += 0.11;
    float left = blade(offset + vec2(0.055, 0.0), -0.075, 0.16 * size);
    float right = blade(offset - vec2(0.055, 0.0), 0.085, 0.18 * size);
    return max(max(left, right), blade(offset, 0.012, 0.25 * size));
}

// A stone lying on the ground, lit on top, with its shadow.
float pebble(vec2 offset, float radius) {
    offset.y *= 1.35;
    float stone = edge(radius - length(offset));
    float shadow = edge(radius - length(offset + TOWARD_SUN * radius * 0.5));
    return mix(-0.7 * shadow, 0.55 + 0.5 * dot(offset, TOWARD_SUN) / radius, stone);
}

float grass(Spot spot) {
    float pale = patches(spot.broad.x, spot.medium.x, spot.fine.x, 0.14);
    float lush = patches(-spot.broad.x, spot.medium.y, spot.fine.y, 0.2);
    Mark mark = scattered(spot.place, 1.25, 0.18);
    float tone = mark.rand.w < 0.7 ? -0.7 : 1.1;
    float grows = step(mark.rand.z, 0.3) * fade_in(0.09);
    return 0.22 * pale - 0.14 * lush + tone * grows * tuft(mark.offset, 0.75 + 0.35 * mark.rand.x);
}

float leaves(Spot spot) {
    float dapple = patches(spot.broad.x, spot.medium.x * 1.8, spot.fine.x * 1.5, 0.17);
    float moss = patches(-spot.broad.x, spot.medium.y * 1.4, spot.fine.y * 1.5, 0.13);
    Mark mark = scattered(spot.place, 1.75, 0.13);
    vec2 along = normalize(mark.rand.wy - 0.499);
    vec2 offset = vec2(dot(mark.offset, along), dot(mark.offset, vec2(-along.y, along.x)));
    float leaf = edge(0.045 - 4.0 * offset.x * offset.x - abs(offset.y));
    float lies = step(mark.rand.z, 0.32) * fade_in(0.09);
    return 0.32 * dapple - 0.18 * moss + leaf * lies * (mark.rand.z < 0.17 ? 1.1 : -0.6);
}

// Long sharp crests, with a sunny side and a steeper one in shade.
float dunes(Spot spot) {
    float wander = 0.55 * spot.broad.z + 0.03 * spot.medium.z;
    float lee = fract(dot(spot.place, vec2(-0.0625, 0.125)) + wander), windward = 1.0 - lee;
    float slope = 0.3 * windward * windward - 0.36 * lee * lee * lee;
    float tone = mix(0.3, slope, edge(6.0 * windward - 0.7 * u_texel));
    return tone * smoothstep(-0.3, 0.2, spot.broad.w);
}

float sand(Spot spot) {
    float phase = dot(spot.place, vec2(0.5, 1.75)) + 2.4 * spot.broad.y + 0.55 * spot.medium.x;
    float across = (fract(phase) - 0.5) / 1.8;
    float width = 0.16 * (spot.broad.x * 0.7 + spot.medium.y * 0.6);
    float fades = smoothstep(0.0, 0.025, width) * fade_in(0.12);
    float ridge = 0.26 * edge(width - abs(across - width));
    ridge -= 0.2 * edge(width * 0.7 - abs(across + width * 0.7));
    Mark mark = scattered(spot.place, 2.0, 0.06);
    float grain = edge(0.018 + 0.018 * mark.rand.w - length(mark.offset)) * step(mark.rand.z, 0.2);
    return 0.18 * spot.broad.z + ridge * fades - 0.45 * grain * fade_in(0.06);
}

float dirt(Spot spot) {
    float dry = patches(spot.broad.x, spot.medium.x * 1.5, spot.fine.x * 1.5, 0.12);
    float damp = patches(-spot.broad.x, spot.medium.y * 1.5, spot.fine.y, 0.2);
    Mark mark = scattered(spot.place, 1.5, 0.16);
    float lies = step(mark.rand.z, 0.24) * fade_in(0.1);
    return 0.36 * dry - 0.28 * damp + lies * pebble(mark.offset, 0.04 + 0.05 * mark.rand.w);
}

// Slabs, each tilted its own way, with cracks along some of their joints.
float rock(Spot spot) {
    vec2 grid = spot.place * vec2(0.5, 0.75) + 0.12 * spot.medium.xy;
    vec2 corner = floor(grid - 0.5);
    vec3 nearest = vec3(9.0), next = vec3(9.0); // the offset from a slab's middle, and its square
    float tilt = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 cell = corner + vec2(float(i & 1), float(i >> 1));
        vec4 rand = hash4(cell);
        vec2 offset = grid - cell - 0.2 - 0.6 * rand.xy;
        vec3 slab = vec3(offset, dot(offset, offset));
        bool wins = slab.z < nearest.z;
        next = wins ? nearest : slab.z < next.z ? slab : next;
        nearest = wins ? slab : nearest;
        tilt = wins ? rand.z - 0.5 : tilt;
    }
    vec2 outward = nearest.xy - next.xy;
    float joint = 0.8 * (next.z - nearest.z) / length(outward);
    float open = smoothstep(-0.12, 0.2, spot.broad.y + 0.6 * spot.medium.z) * fade_in(0.1);
    float crack = edge(0.028 * open - joint);
    float bevel = edge(0.1 * open - joint) * dot(normalize(outward), TOWARD_SUN);
    Mark mark = scattered(spot.place, 1.25, 0.18);
    float stone = step(mark.rand.z, 0.1) * pebble(mark.offset, 0.05 + 0.05 * mark.rand.w);
    float face = 0.5 * tilt * smoothstep(0.0, 1.5 * u_texel, joint);
    return face + open * mix(0.6 * bevel, -1.0, crack) + stone * fade_in(0.1);
}

float snow(Spot spot) {
    float phase = dot(spot.place, vec2(0.25, 0.5)) + 1.8 * spot.broad.y + 0.2 * spot.medium.x;
    float lee = fract(phase);
    float drift = edge((1.0 - lee) * 1.6 - u_texel) * lee * lee * lee;
    Mark mark = scattered(spot.place, 2.0, 0.06);
    float sparkle = edge(0.04 - abs(mark.offset.x) - abs(mark.offset.y)) * step(mark.rand.z, 0.1);
    drift *= smoothstep(-0.1, 0.3, spot.broad.x);
    return -0.36 * drift + 0.9 * sparkle * fade_in(0.06) - 0.05;
}

// Courses of dressed stone, `per_tile` of them each way.
float masonry(Spot spot, vec2 per_tile) {
    vec2 grid = spot.place * per_tile;
    grid.x += 0.5 * mod(floor(grid.y), 2.0);
    vec4 rand = hash4(floor(grid));
    vec2 offset = (fract(grid) - 0.5) / per_tile;
    float rounding = 0.04 + 0.05 * rand.y;
    vec2 past = abs(offset) - 0.5 / per_tile + rounding;
    float inside = rounding - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
    inside += 0.018 * spot.fine.z - 0.017; // the joint
    vec2 outward = normalize(max(past, 1e-4)) * sign(offset);
    float stone = 0.55 * (rand.x - 0.5) + 0.4 * edge(0.035 - inside) * dot(outward, TOWARD_SUN);
    return mix(stone, -0.9, (1.0 - edge(inside)) * fade_in(0.09)) * fade_in(0.4);
}

// The crowns of a forest, a sample or two across.
float canopy(Spot spot) { return 0.9 * spot.medium.x + 0.3 * spot.broad.x - 0.12; }

// A ground's color drifts between warm and cool, which no tone can do.
vec3 weathered(vec3 color, int kind, Spot spot, float strength) {
    float drift = spot.broad.z + 0.3 * spot.medium.w;
    bool grows = kind == GRASS || kind == LEAVES, bare = kind == ROCK || kind == DIRT;
    float range = grows ? 0.14 : bare ? 0.06 : 0.0;
    return min(color * (1.0 + strength * range * drift * vec3(1.0, 0.3, -0.6)), 1.0);
}

float pattern(int kind, Spot spot) {
    if (kind == GRASS) return grass(spot);
    if (kind == LEAVES) return leaves(spot);
    if (kind == SAND) return sand(spot);
    if (kind == DIRT) return dirt(spot);
    if (kind == ROCK) return rock(spot);
    if (kind == SNOW) return snow(spot);
    if (kind == PAVING) return masonry(spot, vec2(1.5, 2.0));
    return 0.14 * (patches(spot.broad.x, spot.medium.x, spot.fine.x, 0.05) - 0.4);
}
