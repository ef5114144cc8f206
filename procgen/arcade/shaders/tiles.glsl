// Reading the tile data and the palette. See TileShaderData in tile_data.py, and palette.py.

uniform usampler2D u_ground;
uniform sampler2D u_tint;
uniform sampler2D u_foam;
uniform sampler2D u_palette;
uniform vec2 u_corner;   // where the page starts in the data
uniform float u_samples; // along its side

const int OWN = 4; // among the 3x3 tiles around a point, counted in rows from the lower left

struct Biome {
    vec3 color;
    vec3 bed;
    int kind;
    float deep; // water: 1 if it is solid, -1 if it can be waded, and 0 if it is a river's
};

Biome biome(int id) {
    vec4 look = texelFetch(u_palette, ivec2(id, BIOME_COLORS), 0);
    vec4 under = texelFetch(u_palette, ivec2(id, BIOME_BEDS), 0);
    return Biome(look.rgb, under.rgb, int(look.a * 255.0 + 0.5), round(under.a * 255.0) - 1.0);
}

// The 3x3 tiles around a point.
struct Nearby {
    ivec2 tile;  // the middle one, in the data
    vec2 within; // the point's place in it, 0..1
    int tags[9];
    uint borders[9];
    float weights[9]; // of the quadratic B-spline
    vec3 blended;     // the shore's value, the open water and the height, by those weights
    vec2 slope;       // of the blended height
    vec2 own_slope;   // the same across the middle tile
    float altitude;   // of the terrace, from 0 on the lowest to 1 on the highest
};

ivec2 neighbor(int index) { return ivec2(index % 3 - 1, index / 3 - 1); }

Nearby nearby(vec2 place) {
    Nearby near;
    place = clamp(place, -0.999, u_samples + 0.999); // an overview's gutter is wider than its data
    near.tile = ivec2(floor(place) + u_corner);
    near.within = fract(place);
    vec2 gone = near.within, rest = 1.0 - gone;
    vec2 spline[3] = vec2[3](0.5 * rest * rest, 0.5 + gone * rest, 0.5 * gone * gone);
    vec2 rate[3] = vec2[3](-rest, rest - gone, gone);
    near.blended = vec3(0.0);
    near.altitude = 0.0;
    near.slope = near.own_slope = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        uvec4 words = texelFetch(u_ground, near.tile + neighbor(i), 0);
        vec2 halves = vec2(ivec2(int(words.y << 16), int(words.y)) >> 16) / SHORE_UNIT;
        vec3 data = vec3(halves, uintBitsToFloat(words.x));
        near.borders[i] = words.z;
        near.tags[i] = int(words.w & 65535u);
        near.weights[i] = spline[i % 3].x * spline[i / 3].y;
        near.altitude += near.weights[i] * float(words.w >> 16) / 65535.0;
        near.blended += near.weights[i] * data;
        vec2 rates = vec2(rate[i % 3].x * spline[i / 3].y, spline[i % 3].x * rate[i / 3].y);
        near.slope += rates * data.z;
        near.own_slope += vec2(neighbor(i)) * data.z / 6.0;
    }
#if !MIXED
    for (int i = 0; i < 9; i++) near.tags[i] = near.tags[OWN] & (ID | WATER);
#endif
    return near;
}

// 1 for each of the 3x3 tiles that has this flag, by rows.
mat3 flagged(Nearby near, int flag) {
    mat3 mask;
    for (int i = 0; i < 9; i++) mask[i / 3][i % 3] = (near.tags[i] & flag) != 0 ? 1.0 : 0.0;
    return mask;
}

// Tiles from a point to the nearest marked one of the 3x3: 0 inside it, and 1 at the most.
float distance_to(mat3 mask, vec2 within) {
    vec3 dx = vec3(within.x, 0.0, 1.0 - within.x), dy = vec3(within.y, 0.0, 1.0 - within.y);
    vec3 least = vec3(1.0);
    for (int row = 0; row < 3; row++) {
        least = min(least, dx * dx + dy[row] * dy[row] + (1.0 - mask[row]));
    }
    return sqrt(min(least.x, min(least.y, least.z)));
}

// The two biomes with the most claim on a point.
struct Border {
    int first;
    int second;
    float lead;    // of the first: about the distance from their border, in tiles
    float contest; // 1 on that border, falling to 0 where the second has no claim at all
};

int winner(Border border) { return border.lead > 0.0 ? border.first : border.second; }

// The border among land biomes, or among water ones. Three biomes at most are weighed.
Border border_at(Nearby near, bool water) {
    vec2 claims[9]; // a biome, and a tile's weight for it
    for (int i = 0; i < 9; i++) {
        int both = int(near.borders[i] >> (water ? 16 : 0));
        // A tile with no distance still wins where nothing else can.
        float reach = float((both >> 8) & 255) / DISTANCE_UNIT + 1e-4;
        claims[i] = vec2(float(both & ID), reach * near.weights[i]);
    }
    vec2 first = vec2(claims[OWN].x, 0.0), second = first;
    float id = first.x;
    for (int turn = 0; turn < 3; turn++) {
        vec2 total = vec2(id, 0.0), heaviest = vec2(-1.0, 0.0);
        for (int i = 0; i < 9; i++) {
            float taken = claims[i].x == id ? claims[i].y : 0.0;
            total.y += taken;
            claims[i].y -= taken;
            heaviest = claims[i].y > heaviest.y ? claims[i] : heaviest;
        }
        second = total.y > first.y ? first : total.y > second.y ? total : second;
        first = total.y > first.y ? total : first;
        id = heaviest.x;
    }
    int rival = int(second.y > 0.0 ? second.x : first.x);
    return Border(int(first.x), rival, first.y - second.y, 2.0 * second.y / (first.y + second.y));
}
