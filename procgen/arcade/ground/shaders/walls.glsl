// Solid land, drawn as a block that fills its tiles: a top, a face toward the south, and a shadow.

const float FACE_HEIGHT = 0.42; // tiles; under a half, so that a tile's center shows its top

// How much of a soft box, `radius` tiles each way from a point, lies on marked tiles.
float covered(mat3 mask, vec2 within, float radius) {
    vec2 before = 1.0 - smoothstep(-radius, radius, within), after = smoothstep(-radius, radius, within - 1.0);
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
    float body;   // 1 on the block
    float face;   // 1 on its face
    float tone;   // of its edges and its face
    float shadow; // on the ground beside it, 0..1
};

Wall wall_at(mat3 mask, vec2 within, Spot spot, bool built) {
#if SMOOTH
    float rounding = built ? 0.1 : 0.42;
    within += built ? vec2(0.0) : 0.13 * spot.medium.zw + 0.05 * spot.fine.zw;
#else
    float rounding = 0.25 * u_texel;
#endif
    float depth = depth_in(mask, within, rounding);
    vec2 foot = within - vec2(0.0, FACE_HEIGHT);
    float top = min(depth, depth_in(mask, foot, rounding));
    Wall wall;
#if SMOOTH
    wall.body = edge(depth);
    wall.face = 1.0 - edge(top);
    wall.shadow = smoothstep(0.25, 0.7, covered(mask, within + vec2(-0.24, 0.26), 0.3));
    wall.shadow = max(wall.shadow, 0.9 * covered(mask, within, 0.3));
    float rim = 1.0 - smoothstep(0.7, 0.9, min(covered(mask, within, 0.2), covered(mask, foot, 0.2)));
    float low = 1.0 - covered(mask, within - vec2(0.0, 0.1), 0.42);
    float ribs = built ? masonry(spot, vec2(2.0, 5.0)) : 1.1 * noise(spot.place * vec2(1.0, 0.25), 2.0).x;
    float lit = 0.6 + 1.0 * rim * legible(0.15);
    wall.tone = mix(lit, -0.55 - 1.1 * low + ribs * legible(0.12), wall.face);
    wall.tone -= 1.6 * (1.0 - edge(depth - 0.035)) * legible(0.08);
#else
    wall.body = mask[1][1];
    wall.face = step(top, 0.0);
    wall.shadow = covered(mask, within + vec2(-0.25, 0.25), rounding);
    wall.tone = -1.6 * wall.face;
#endif
    return wall;
}
