// Solid land, drawn as a block that fills its tiles: a top, a face toward the south, and a shadow.

const float FACE_HEIGHT = 0.42; // tiles; under a half, so that a tile's center shows its top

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
int nearest_wall(Around near) {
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

// Masonry has square corners; anything else is rounded and rough.
Wall shaped_wall(Biome stone, mat3 mask, vec2 within, Spot spot) {
    bool built = stone.kind == PAVING;
    float rounding = built ? 0.1 : 0.46;
    vec2 rough = built ? vec2(0.0) : 0.2 * spot.medium.zw + 0.06 * spot.fine.zw;
    vec2 place = within + rough, foot = place - vec2(0.0, FACE_HEIGHT);
    float depth = depth_in(mask, place, rounding);
    float face = 1.0 - edge(min(depth, depth_in(mask, foot, rounding)));

    float soft = rounding + 0.08;
    float on_top = min(covered(mask, place, soft), covered(mask, foot, soft));
    float rim = 1.0 - smoothstep(0.68, 0.8, on_top);
    float low = 1.0 - covered(mask, place - vec2(0.0, 0.1), 0.45);
    float columns = edge(0.3 * noise(spot.place * vec2(1.0, 0.25), 1.5).x) - 0.5;
    float ribs = built ? masonry(spot, vec2(2.0, 5.0)) : 0.7 * columns;
    float top_tone = (built ? 0.6 : 0.0) + 1.1 * rim * legible(0.15);
    float face_tone = (built ? -0.55 - 1.2 * low : 0.4 - 2.8 * low) + ribs * legible(0.12);
    float outline = (1.0 - edge(depth - 0.035)) * legible(0.08);

    float thrown = smoothstep(0.25, 0.7, covered(mask, place + vec2(-0.24, 0.26), 0.34));
    float shadow = 1.1 * max(thrown, 0.9 * covered(mask, place, 0.36));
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

Wall wall_at(Around near, Spot spot, bool overview, bool wet) {
    mat3 mask = flagged(near, RAISED);
    int tag = nearest_wall(near);
    Biome stone = biome(tag & ID);
    if (tag == 0 || overview) return Wall(stone, mask[1][1], 0.0, 0.0, 0.0);
#if SMOOTH
    Wall wall = shaped_wall(stone, mask, near.within, spot);
#else
    Wall wall = square_wall(stone, mask, near.within);
#endif
    if (wet) wall.body = 0.0;
    return wall;
}
