// The built-in kinds of floor.

// Where a point lies with respect to its floor's edge.
struct Edge {
    float depth;     // tiles inside it, up to 1
    float steepness; // of that depth on a path: 1 near the edge, and 0 along the middle
    bool worn;       // it has no clean line
};

struct Floor {
    vec3 color;
    int kind;
    bool rails;
    vec3 mean; // of its own pictures, or else its color
};

Floor floor_look(int id) {
    vec4 look = texelFetch(u_palette, ivec2(id, FLOOR_COLORS), 0);
    vec4 far = texelFetch(u_palette, ivec2(id, FLOOR_MEANS), 0);
    return Floor(look.rgb, int(look.a * 255.0 + 0.5), far.a > 0.0, far.rgb);
}

// Only the kinds that the config has are compiled.
#define IS(look, name) ((FLOOR_KINDS & (1 << name)) != 0 && look.kind == name)

// 1 along a line `width` tiles wide, for a point that is `away` tiles from its middle. A line
// thinner than a texel grows fainter instead.
float line(float away, float width) {
    float drawn = max(width, u_texel);
    return edge(0.5 * drawn - abs(away)) * width / drawn;
}

// Strips of wood that run along x, four to a tile, each `span` tiles long, or if that is 0, as long
// as the floor is wide.
float wood(vec2 place, float span, float gap, float spread, float depth) {
    float strip = floor(place.y * 4.0), across = place.y - strip / 4.0;
    float along = span > 0.0 ? place.x / span + floor(hash4(vec2(strip, 3.0)).x * 8.0) / 8.0 : 0.0;
    vec4 rand = hash4(vec2(floor(along), strip));
    float from_end = span > 0.0 ? (0.5 - abs(fract(along) - 0.5)) * span : depth;
    float wave = noise(vec2(place.x * 0.5, place.y * 2.0 + 8.0 * strip), 1.0).x;
    float grain = line((fract(across * 9.0 + 2.2 * wave + rand.y) - 0.5) / 9.0, 0.016);
    float tone = spread * (rand.x - 0.5) * fade_in(0.2) + 0.35 * wave;
    tone -= 0.5 * grain * saturated(0.5 + 2.5 * wave) * fade_in(0.06);
    tone += (0.6 * line(across - 0.228, 0.03) - 0.35 * line(across - 0.05, 0.035)) * fade_in(0.1);
    tone -= 1.3 * edge(0.017 - length(vec2(from_end - 0.07, across - 0.14))) * fade_in(0.05);
    float joint = max(line(across - 0.016, gap), line(from_end - 0.016, 0.7 * gap));
    return mix(tone, -2.3, joint * fade_in(0.12));
}

// Rounded stones, about `per_tile` of them each way. `gap` is the width of their joints.
float cobbles(vec2 place, float per_tile, float gap) {
    vec2 grid = place * per_tile, corner = floor(grid - 0.5);
    vec3 nearest = vec3(9.0), next = vec3(9.0); // the offset from a stone's middle, and its square
    float shade = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 cell = corner + vec2(float(i & 1), float(i >> 1));
        vec4 rand = hash4(cell);
        vec2 offset = grid - cell - 0.24 - 0.52 * rand.xy;
        vec3 stone = vec3(offset, dot(offset, offset));
        bool wins = stone.z < nearest.z;
        next = wins ? nearest : stone.z < next.z ? stone : next;
        nearest = wins ? stone : nearest;
        shade = wins ? rand.z - 0.5 : shade;
    }
    float joint = 0.5 * (next.z - nearest.z) / distance(nearest.xy, next.xy);
    joint = (joint - 0.45 * nearest.z * nearest.z) / per_tile - 0.5 * gap;
    float bevel = dot(nearest.xy, TOWARD_SUN) * (0.5 + 1.3 * edge(0.12 / per_tile - joint));
    float stone = 0.15 + 0.9 * shade + bevel;
    return mix(-1.15, stone, edge(joint)) * fade_in(0.55 / per_tile);
}

// A row of edging stones, in place of `tone`.
float with_curb(float tone, Spot spot, float depth) {
    vec2 grid = spot.place * 2.0 + 0.5;
    vec2 from_joint = (0.5 - abs(fract(grid) - 0.5)) / 2.0;
    float curb = 0.55 + 0.5 * (hash4(floor(grid)).x - 0.5);
    curb -= 1.5 * line(min(from_joint.x, from_joint.y), 0.025);
    tone = mix(tone, curb, edge(0.155 - depth) * fade_in(0.15));
    return tone - 1.3 * line(depth - 0.17, 0.03);
}

// Ridges of loose earth from west to east, in a bed with a dark rim.
float furrows(Spot spot, float depth) {
    vec4 clods = noise(spot.place, 4.5) * fade_in(0.1);
    float across = (fract(2.0 * spot.place.y + 0.1 * spot.fine.x) - 0.5) / 2.0 + 0.055 * clods.x;
    float ridge = min(0.19 + 0.04 * clods.y - abs(across), depth - 0.1 + 0.06 * clods.z);
    float tone = mix(-0.75, mix(-0.2, 0.55, edge(across + 0.06 + 0.1 * clods.w)), edge(ridge));
    tone = mix(tone, 0.35, edge(0.045 + 0.04 * clods.y - depth)) + 0.35 * clods.z;
    Mark mark = scattered(spot.place, 3.5, 0.07);
    float crumb = step(mark.rand.z, 0.55) * pebble(mark.offset, 0.025 + 0.03 * mark.rand.w);
    return tone * fade_in(0.25) + crumb * fade_in(0.07) + 0.6 * spot.medium.z;
}

// The tracks of wheels, which follow a road's edges and come and go.
float ruts(Spot spot, Edge border) {
    float width = 0.11 * saturated(0.75 + 2.0 * spot.medium.x + 1.5 * spot.broad.w + spot.fine.x);
    width *= smoothstep(0.45, 0.8, border.steepness);
    float away = border.depth - 0.42 + 0.04 * spot.fine.z;
    return (0.3 * line(away + 0.09, 0.5 * width) - 0.5 * line(away, width)) * fade_in(0.15);
}

// Beaten earth: pale where it is most trodden, with stones kicked to the sides.
float beaten(Spot spot, Edge border) {
    float dusty = edge(border.depth - 0.17 + 0.3 * spot.medium.y + 0.16 * spot.fine.y);
    float damp = patches(spot.broad.y, spot.medium.z * 2.0, spot.fine.z * 2.5, 0.24);
    float tone = 0.4 * dusty - 0.25 * damp - 0.15 + 0.35 * spot.broad.x + ruts(spot, border);
    Mark mark = scattered(spot.place, 1.75, 0.14);
    float lies = step(mark.rand.z, 0.5 - 0.3 * dusty) * fade_in(0.09);
    tone += 1.7 * lies * pebble(mark.offset, 0.04 + 0.055 * mark.rand.w * mark.rand.w);
    Mark grit = scattered(spot.place, 4.0, 0.04);
    float speck = edge(0.022 - length(grit.offset * vec2(0.8, 1.2))) * step(grit.rand.z, 0.3);
    return tone + speck * fade_in(0.05) * (grit.rand.w - 0.65) * 2.0;
}

// Small stones, which are trodden in along the middle and lie loose at the sides.
float gravel(Spot spot, Edge border) {
    float loose = saturated(1.25 - 1.3 * border.depth + 1.2 * spot.medium.y);
    float tone = 0.3 - 0.4 * loose + 0.35 * spot.broad.x + 0.7 * ruts(spot, border);
    tone += (0.3 + 0.45 * loose) * cobbles(spot.place + 0.16 * spot.fine.zw, 6.5, 0.006);
    Mark mark = scattered(spot.place, 2.25, 0.11);
    float lies = step(mark.rand.z, 0.12 + 0.35 * loose) * fade_in(0.1);
    float radius = 0.05 + 0.035 * mark.rand.w;
    float stone = edge(radius - length(mark.offset * vec2(1.0, 1.35))) * lies;
    return mix(tone, 1.4 * mark.rand.y - 0.8, stone) + 1.5 * lies * pebble(mark.offset, radius);
}

// A woven field of diamonds, inside a border of pale thread.
vec3 rug(vec3 color, Spot spot, float depth) {
    vec3 thread = mix(vec3(0.96, 0.82, 0.48), color, 0.15), dark = toned(color, -1.7);
    vec2 cell = abs(fract(spot.place + 0.5) - 0.5);
    float diamond = cell.x + cell.y;
    vec3 field = toned(color, -0.7 * edge(0.3 - diamond) + 0.9 * line(diamond - 0.5, 0.04));
    float motif = max(edge(0.1 - diamond), 0.7 * line(diamond - 0.3, 0.035));
    field = mix(field, thread, max(motif, edge(diamond - 0.93)) * fade_in(0.15));
    vec2 bead = abs(fract(spot.place * 5.0 + 0.5) - 0.5) / 5.0;
    float beads = edge(0.06 - bead.x - bead.y) * fade_in(0.08);
    vec3 border = mix(dark, thread, 0.75 * beads * line(depth - 0.2, 0.16));
    vec3 woven = mix(field, border, edge(0.33 - depth));
    woven = mix(woven, thread, max(line(depth - 0.08, 0.05), line(depth - 0.33, 0.035)));
    return mix(color, toned(woven, 0.25 * spot.fine.x), min(u_detail, 1.0));
}

// A floor's color. One that is not `worn` has a dark line along its edge.
vec3 flooring(Floor look, Spot spot, Edge border, bool along_y) {
    vec3 color = look.color;
    float tone = 0.0, depth = border.depth;
    if (IS(look, FLOOR_PLANKS) || IS(look, FLOOR_BOARDS)) {
        bool planks = look.kind == FLOOR_PLANKS;
        vec2 place = planks && !along_y ? vec2(spot.place.y, -spot.place.x) : spot.place;
        tone = planks ? wood(place, 0.0, 0.03, 1.1, depth) : wood(place, 2.0, 0.018, 0.7, depth);
    }
    if (IS(look, FLOOR_PAVING)) tone = cobbles(spot.place, 2.75, 0.025) + 0.4 * spot.medium.z;
    if (IS(look, FLOOR_MASONRY)) tone = masonry(spot, vec2(1.5, 2.5)) + 0.5 * spot.medium.z;
    bool stone = IS(look, FLOOR_PAVING) || IS(look, FLOOR_MASONRY);
    if (stone && !border.worn) tone = with_curb(tone, spot, depth);
    if (IS(look, FLOOR_SOIL)) tone = furrows(spot, depth);
    if (IS(look, FLOOR_DIRT)) tone = beaten(spot, border);
    if (IS(look, FLOOR_GRAVEL)) tone = gravel(spot, border);
    if (IS(look, FLOOR_RUG)) color = rug(color, spot, depth);
    if (!border.worn) tone = mix(tone, -2.2, edge(0.03 - depth) * fade_in(0.1));
    return lit(color, u_detail * tone);
}
