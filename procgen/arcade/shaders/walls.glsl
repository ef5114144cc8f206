// Solid land, drawn as a block that fills its tiles: a top, a face toward the south, and a shadow.

const float MASONRY_HEIGHT = 0.42; // tiles; under a half, so that a tile's center shows its top
const float CLIFF_HEIGHT = 0.85;

// How much of a soft box, `radius` tiles each way from a point, lies on marked tiles.
float covered(mat3 mask, vec2 within, float radius) {
    vec2 before = 1.0 - smoothstep(-radius, radius, within);
    vec2 after = smoothstep(-radius, radius, within - 1.0);
    vec3 along_x = vec3(before.x, 1.0 - before.x - after.x, after.x);
    vec3 along_y = vec3(before.y, 1.0 - before.y - after.y, after.y);
    return dot(along_x, mask * along_y);
}

// About how many tiles a point lies inside the marked ones, whose corners are rounded.
float depth_in(mat3 mask, vec2 within, float rounding) {
    return (covered(mask, within, rounding) - 0.48) * rounding * 1.4;
}

// The tag of the nearest raised tile, or 0.
int nearest_wall(Nearby near) {
    int tag = 0;
    float most = 0.0;
    for (int i = 0; i < 9; i++) {
        bool nearer = (near.tags[i] & RAISED) != 0 && near.weights[i] > most;
        tag = nearer ? near.tags[i] : tag;
        most = nearer ? near.weights[i] : most;
    }
    return tag;
}

struct Wall {
    Biome stone;
    float body;   // 1 on the block
    float face;   // 1 on its face
    float tone;   // of its edges and its face
    float shadow; // steps of shade on the ground beside it
};

// The raised tiles around the one south of the middle.
mat3 lowered(Nearby near, mat3 mask) {
    vec3 row;
    for (int i = 0; i < 3; i++) {
        uint tag = texelFetch(u_ground, max(near.tile + ivec2(i - 1, -2), 0), 0).w;
        row[i] = (int(tag) & RAISED) != 0 ? 1.0 : 0.0;
    }
    return mat3(row, mask[0], mask[1]);
}

// Masonry is low, with square corners. Anything else is a cliff, rounded and rough, whose face is
// paler than its top: a dark mass with dark edges would read as a pit.
Wall shaped_wall(Biome stone, Nearby near, mat3 mask, Spot spot) {
    bool built = stone.kind == PAVING;
    float rounding = built ? 0.1 : 0.8, height = built ? MASONRY_HEIGHT : CLIFF_HEIGHT;
    vec2 rough = built ? vec2(0.0) : 0.26 * spot.medium.zw + 0.08 * spot.fine.zw;
    vec2 place = near.within + rough, foot = place - vec2(0.0, height);
    // It cannot bulge into water, so it stands back from it, or its outline would be cut square.
    float inset = built ? 0.0 : 0.15 * smoothstep(-0.4, 0.2, near.blended.x);
    float depth = depth_in(mask, place, rounding) - inset;
    bool south = near.within.y < height;
    mat3 beneath = south ? lowered(near, mask) : mask;
    float raised = depth_in(beneath, foot + vec2(0.0, float(south)), rounding) - inset;
    float on_top = min(depth - (built ? 0.0 : 0.07), raised);
    float face = 1.0 - edge(on_top);

    float rim = edge((built ? 0.045 : 0.07) - on_top) * fade_in(0.15);
    float brink = 1.0 - smoothstep(0.0, 0.42, on_top);
    float low = 1.0 - smoothstep(-0.05, 0.5, depth);
    float facet = hash4(vec2(floor(3.0 * spot.place.x + 1.5 * spot.medium.x), 1.0)).x - 0.5;
    float top_tone = built ? 0.6 + 1.1 * rim : 1.2 * brink + 2.0 * rim;
    float face_tone = built
        ? -0.55 - 1.2 * (1.0 - covered(mask, place - vec2(0.0, 0.1), 0.45))
        : 1.9 - 2.1 * low - 1.3 * saturated(1.0 + 8.0 * raised);
    face_tone += (built ? masonry(spot, vec2(2.0, 5.0)) : 1.7 * facet) * fade_in(0.12);
    float outline = (1.0 - edge(depth - 0.035)) * fade_in(0.08);

    float thrown = smoothstep(0.25, 0.7, covered(mask, place + vec2(-0.24, 0.26), 0.34));
    float ambient = covered(mask, near.within, built ? 0.36 : 1.0);
    float shadow = built ? 1.1 * max(thrown, 0.9 * ambient) : 1.8 * ambient + 0.5 * thrown;
    return Wall(stone, edge(depth), face, mix(top_tone, face_tone, face) - 1.5 * outline, shadow);
}

Wall square_wall(Biome stone, mat3 mask, vec2 within) {
    float face = within.y < 0.375 ? 1.0 - mask[0][1] : 0.0;
    float shadow = covered(mask, within + vec2(-0.25, 0.25), 0.25 * u_texel);
    return Wall(stone, mask[1][1], face, -1.6 * face, shadow);
}

// `tone` is that of the pattern and the hills. Light is added too, or dark rock would show none.
vec3 wall_color(Wall wall, float tone) {
    tone = tone * (1.0 - wall.face) + wall.tone;
    return toned(wall.stone.color, tone) + 0.075 * max(tone, 0.0) * (1.0 - wall.stone.color);
}

Wall wall_at(Nearby near, Spot spot, bool overview, bool wet) {
    mat3 mask = flagged(near, RAISED);
    int tag = nearest_wall(near);
    Biome stone = biome(tag & ID);
    if (tag == 0 || overview) return Wall(stone, mask[1][1], 0.0, 0.0, 0.0);
#if SMOOTH
    Wall wall = shaped_wall(stone, near, mask, spot);
#else
    Wall wall = square_wall(stone, mask, near.within);
#endif
    if (wet) wall.body = 0.0;
    return wall;
}
