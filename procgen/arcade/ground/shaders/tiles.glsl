// Reading the tile data and the palette. See Sheet in sheets.py, and palette.py.

uniform usampler2D u_ground;
uniform sampler2D u_tint;
uniform sampler2D u_palette;
uniform float u_samples;

const int OWN = 4; // among the 3x3 tiles around a point, counted in rows from the lower left

struct Biome {
    vec3 color;
    vec3 bed;
    int kind;
    bool solid;
};

Biome biome(int id) {
    vec4 look = texelFetch(u_palette, ivec2(id, 0), 0), under = texelFetch(u_palette, ivec2(id, 1), 0);
    return Biome(look.rgb, under.rgb, int(look.a * 255.0 + 0.5), under.a > 0.0);
}

// The 3x3 tiles around a point.
struct Around {
    ivec2 tile;  // the middle one, in the data
    vec2 within; // the point's place in it, 0..1
    int tags[9];
    uint borders[9];
    float weights[9]; // of the quadratic B-spline
    vec3 blended;     // their data, by those weights
    vec2 slope;       // of the blended height
    vec2 own_slope;   // the same across the middle tile
};

ivec2 neighbor(int index) { return ivec2(index % 3 - 1, index / 3 - 1); }

Around around(vec2 place) {
    Around near;
    place = clamp(place, -0.999, u_samples + 0.999); // an overview's gutter is wider than its data
    near.tile = ivec2(floor(place)) + MARGIN;
    near.within = fract(place);
    vec2 rest = 1.0 - near.within;
    vec2 spline[3] = vec2[3](0.5 * rest * rest, 0.5 + near.within * rest, 0.5 * near.within * near.within);
    vec2 rate[3] = vec2[3](-rest, rest - near.within, near.within);
    near.blended = vec3(0.0);
    near.slope = near.own_slope = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        uvec4 words = texelFetch(u_ground, near.tile + neighbor(i), 0);
        vec2 halves = vec2(ivec2(int(words.y << 16), int(words.y)) >> 16) / LEVEL_UNIT;
        vec3 data = vec3(halves, uintBitsToFloat(words.x));
        near.borders[i] = words.z;
        near.tags[i] = int(words.w);
        near.weights[i] = spline[i % 3].x * spline[i / 3].y;
        near.blended += near.weights[i] * data;
        near.slope += vec2(rate[i % 3].x * spline[i / 3].y, spline[i % 3].x * rate[i / 3].y) * data.b;
        near.own_slope += vec2(neighbor(i)) * data.b / 6.0;
    }
#if !MIXED
    for (int i = 0; i < 9; i++) near.tags[i] = near.tags[OWN] & (ID | WATER);
#endif
    return near;
}

// 1 for each of the 3x3 tiles that has this flag, by rows.
mat3 flagged(Around near, int flag) {
    mat3 mask;
    for (int i = 0; i < 9; i++) mask[i / 3][i % 3] = (near.tags[i] & flag) != 0 ? 1.0 : 0.0;
    return mask;
}

// Tiles from a point to the nearest marked one of the 3x3: 0 inside it, and 1 at the most.
float distance_to(mat3 mask, vec2 within) {
    vec3 dx = vec3(within.x, 0.0, 1.0 - within.x), dy = vec3(within.y, 0.0, 1.0 - within.y);
    vec3 least = vec3(1.0);
    for (int row = 0; row < 3; row++) least = min(least, dx * dx + dy[row] * dy[row] + (1.0 - mask[row]));
    return sqrt(min(least.x, min(least.y, least.z)));
}

// The two biomes with the most claim on a point, and by how much the first leads: about its
// distance from their border, in tiles.
struct Border {
    int first;
    int second;
    float lead;
};

int winner(Border border) { return border.lead > 0.0 ? border.first : border.second; }

// The border among land biomes, or among water ones.
Border border_at(Around near, bool water) {
    vec2 claims[9]; // a biome, and a tile's weight for it
    for (int i = 0; i < 9; i++) {
        int both = int(near.borders[i] >> (water ? 16 : 0));
        // A tile with no distance still wins where nothing else can.
        float reach = float((both >> 8) & 255) / DISTANCE_UNIT + 1e-4;
        claims[i] = vec2(float(both & ID), reach * near.weights[i]);
    }
    // Only the biomes of the four nearest tiles can win.
    bvec2 far_side = greaterThan(near.within, vec2(0.5));
    vec4 row = far_side.y ? vec4(claims[6].x, claims[7].x, claims[8].x, 0.0) : vec4(claims[0].x, claims[1].x, claims[2].x, 0.0);
    vec4 ids = vec4(claims[OWN].x, far_side.x ? vec2(claims[5].x, row.z) : vec2(claims[3].x, row.x), row.y);
    vec4 totals = vec4(0.0);
    for (int i = 0; i < 9; i++) totals += vec4(equal(ids, claims[i].xxxx)) * claims[i].y;
    vec2 first = vec2(ids.x, totals.x), second = vec2(0.0);
    for (int i = 1; i < 4; i++) {
        vec2 total = vec2(ids[i], totals[i]);
        bool wins = total.y > first.y;
        second = total.x == first.x ? second : wins ? first : total.y > second.y ? total : second;
        first = wins ? total : first;
    }
    bool alone = second.y == 0.0;
    return Border(int(first.x), int(alone ? first.x : second.x), first.y - second.y);
}
