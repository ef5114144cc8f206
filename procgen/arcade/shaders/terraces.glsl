// Reading where the cliffs are. See cliff_data.py.

uniform usampler2D u_cliffs;

const float BLUR_WIDTH = 0.76; // tiles over which the logit of a blurred step rises by 1

// A point's place on the nearest cliff.
struct Terrace {
    float below_top;  // tiles outward from the top of the face
    float above_foot; // tiles inward from its foot
    vec2 next;        // the same two for the cliff that is next nearest
    vec2 outward;     // the way that it faces
    float fall;       // about the tiles by which the point is between a waterfall's banks
    vec2 rise;        // in an overview, the slope of the tiers
    int flags[9];
};

// Tiles from the line where a blurred step passes one half.
float from_line(float share) {
    share = clamp(share, 0.01, 0.99);
    return BLUR_WIDTH * log(share / (1.0 - share));
}

// 1 for each of the 3x3 tiles that has one of these flags, by rows.
mat3 marked(Terrace terrace, int flags) {
    mat3 mask;
    for (int i = 0; i < 9; i++) mask[i / 3][i % 3] = (terrace.flags[i] & flags) != 0 ? 1.0 : 0.0;
    return mask;
}

Terrace terrace_at(ivec2 tile, vec2 within) {
    Terrace terrace;
    vec2 rest = 1.0 - within;
    vec2 spline[3] = vec2[3](0.5 * rest * rest, 0.5 + within * rest, 0.5 * within * within);
    vec2 rate[3] = vec2[3](-rest, rest - within, within);
    vec4 counts = vec4(0.0), east = vec4(0.0), north = vec4(0.0);
    float fall = 0.0;
    for (int i = 0; i < 9; i++) {
        uvec4 words = texelFetch(u_cliffs, tile + ivec2(i % 3 - 1, i / 3 - 1), 0);
        vec4 own = vec4(uvec4(words.x, words.x >> 16, words.y, words.y >> 16) & 65535u);
        own /= COUNT_UNIT;
        float weight = spline[i % 3].x * spline[i / 3].y;
        counts += weight * own;
        east += rate[i % 3].x * spline[i / 3].y * own;
        north += spline[i % 3].x * rate[i / 3].y * own;
        fall += weight * uintBitsToFloat(words.z);
        terrace.flags[i] = int(words.w);
    }
    terrace.rise = vec2(east.x, north.x);

    // Of the even cliff and the odd one, take that whose face the point is deeper in.
    vec4 shares = counts - floor(0.5 * (counts.xxzz + counts.yyww) + 0.001);
    vec2 depths = min(1.0 - shares.xz, shares.yw);
    bool even = depths.x > depths.y;
    vec2 share = even ? shares.xy : shares.zw;
    vec4 ups = vec4(east.xz + east.yw, north.xz + north.yw);
    vec2 up = even ? ups.xz : ups.yw;
    terrace.outward = -up / (length(up) + 0.02);

    // The tiles of a face reach further in than it is drawn, most of all where it looks north.
    vec2 way = terrace.outward;
    float slant = abs(2.0 * way.x * way.y);
    float brow = 0.17 + 0.2 * max(way.y, 0.0) + 0.14 * slant;
    terrace.below_top = -from_line(share.x) - brow;
    terrace.above_foot = from_line(share.y) - 0.1 * slant;
    share = even ? shares.zw : shares.xy;
    terrace.next = vec2(-from_line(share.x) - brow, from_line(share.y) - 0.1 * slant);
    terrace.fall = 1.9 * (fall - 0.42);
    return terrace;
}

// Steps of shade that a cliff throws on the ground below it.
float shade_below(vec2 outward, float below_top, float above_foot) {
    float lee = max(dot(outward, vec2(0.75, -0.66)), -0.35);
    float reach = 0.4 + (0.8 + 1.6 * min(u_texel, 0.5)) * lee; // longer from afar
    float thrown = smoothstep(-0.07, 0.07, above_foot + reach);
    float ambient = smoothstep(-2.6, 0.3, above_foot);
    return (0.8 * thrown + 1.1 * ambient * ambient) * step(0.0, below_top);
}

// Steps of sun on the ground above a cliff, which brightens toward the edge.
float light_above(float below_top) {
    float brink = smoothstep(-3.0, 0.0, below_top);
    return 1.1 * brink * brink;
}

// The same from the cliff that is next nearest, since a narrow terrace lies between two.
float tone_from_next(Terrace terrace) {
    vec2 next = terrace.next;
    return next.x < 0.0 ? light_above(next.x) : -shade_below(terrace.outward, next.x, next.y);
}
