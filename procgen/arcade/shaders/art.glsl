// The user's own art, as it is baked. tile_art.py says what is tiled and what is cut.

#if HAS_ART
#include "pictures.glsl"
#endif

uniform int u_leaves_out; // the flags of the stacks that are not to be baked on this page

// A first tile and how many there are, from a row of the palette.
ivec2 tiles_in(int row, int id) {
#if HAS_CUT_ART
    ivec4 bytes = ivec4(texelFetch(u_palette, ivec2(id, row), 0) * 255.0 + 0.5);
    return bytes.xz * 256 + bytes.yw;
#else
    return ivec2(0);
#endif
}

// A biome's color from afar, with an alpha of 1 if it is tiled.
vec4 tiled_mean(int id) {
#if HAS_TILED_BIOMES
    return texelFetch(u_palette, ivec2(id, BIOME_MEANS), 0);
#else
    return vec4(0.0);
#endif
}

bool has_art(int id) { return tiles_in(BIOME_PICTURES, id).y > 0 || tiled_mean(id).a > 0.0; }

#if HAS_CUT_ART
// The one of these variants that a tile of the world keeps.
vec4 variant_at(ivec2 tiles, vec2 place, vec2 within) {
    vec4 rand = hash4(floor(place - within + 0.5));
    int variant = int(rand.x * 65280.0 + rand.y * 255.0 + 0.5) % tiles.y;
    return color_in(box_of(tiles.x + variant), within, u_texel);
}
#endif

// A biome's cut art, or its mean color in an overview, or else `plain`.
vec3 art_or(vec3 plain, int id, vec2 place, vec2 within) {
#if HAS_CUT_ART
    ivec2 tiles = tiles_in(BIOME_PICTURES, id);
    if (tiles.y > 0) {
        vec4 art = variant_at(tiles, place, within);
        return plain * (1.0 - art.a) + art.rgb;
    }
#endif
    vec4 mean = tiled_mean(id);
    return mix(plain, mean.rgb, mean.a * float(u_overview));
}

#if HAS_STACKS
// The tiled art at a place on the page, multiplied by its alpha. Its land is lit by `light`.
vec4 tiled_art(vec2 place, float light) {
    Stack stack = stack_at(clamp(place, -1.999, u_samples + 1.999) + u_corner);
    vec4 color = vec4(0.0);
    bool shows = stack.depth > 0 && (stack.flags & u_leaves_out) == 0;
    do {
        vec2 within;
        vec4 box = take_tile(stack, within), own = color_in(box, within, u_texel);
#if SHADES_ART
        float tone = water_in(box, within * box.zw).a > 0.0 ? 0.0 : light;
        own.rgb = toned(own.rgb / max(own.a, 1e-3), tone) * own.a;
#endif
        color += own * (1.0 - color.a);
    } while (--stack.depth > 0);
    return closed_up(color, stack) * float(shows);
}

// What shows beyond a terrain's own edge: the nearest of four tiles that is no terrain itself.
int tag_beneath(Nearby near) {
    int lower_left = (near.within.x < 0.5 ? 0 : 1) + (near.within.y < 0.5 ? 0 : 3);
    int beneath = near.tags[OWN];
    float least = 9.0;
    for (int i = 0; i < 4; i++) {
        int tag = near.tags[lower_left + (i & 1) + 3 * (i >> 1)];
        float gap = distance(fract(near.within + 0.5), vec2(i & 1, i >> 1));
        if ((tag & TERRAIN) == 0 && gap < least) {
            beneath = tag;
            least = gap;
        }
    }
    return beneath;
}

// Whether the artist's tiles set the bank here: this tile, or most across the shore from it.
bool has_drawn_bank(Nearby near) {
    const int DRAWN = SMOOTH == 1 ? TILED : TERRAIN; // plain tiles agree with a square shore
    float lead = 0.0;
    for (int i = 0; i < 9; i++) {
        if (((near.tags[i] ^ near.tags[OWN]) & WATER) == 0) continue;
        lead += (near.tags[i] & DRAWN) != 0 ? near.weights[i] : -near.weights[i];
    }
    return lead > 0.0 || (near.tags[OWN] & DRAWN) != 0;
}
#endif
