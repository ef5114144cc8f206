// The user's own pictures, laid out by tile_art.py at exactly the size of a tile on this page.

uniform sampler2D u_art;
uniform int u_art_side;    // texels along a picture's side
uniform int u_art_columns; // pictures in a row

// A first picture and how many there are, from a row of the palette.
ivec2 pictures_in(int row, int id) {
#if HAS_ART
    ivec4 bytes = ivec4(texelFetch(u_palette, ivec2(id, row), 0) * 255.0 + 0.5);
    return bytes.xz * 256 + bytes.yw;
#else
    return ivec2(0);
#endif
}

ivec2 pictures_of(int biome) { return pictures_in(BIOME_PICTURES, biome); }

bool has_art(int id) { return pictures_of(id).y > 0; }

vec4 picture_at(int index, vec2 within) {
    ivec2 cell = ivec2(index % u_art_columns, index / u_art_columns);
    ivec2 texel = min(ivec2(within * float(u_art_side)), u_art_side - 1);
    return texelFetch(u_art, cell * u_art_side + texel, 0);
}

// The one of these pictures that a tile keeps.
vec4 variant_at(ivec2 pictures, vec2 place, vec2 within) {
    vec4 rand = hash4(floor(place - within + 0.5));
    int variant = int(rand.x * 65280.0 + rand.y * 255.0 + 0.5) % pictures.y;
    return picture_at(pictures.x + variant, within);
}

// A biome's picture for this tile, or `plain` if it has none.
vec3 art_or(vec3 plain, int id, vec2 place, vec2 within) {
#if HAS_ART
    ivec2 pictures = pictures_of(id);
    if (pictures.y == 0) return plain;
    vec4 art = variant_at(pictures, place, within);
    return mix(plain, art.rgb, art.a);
#else
    return plain;
#endif
}

#if HAS_TRANSITIONS
// A transition picture lies between the centers of four tiles: its corners. They are counted from
// the top left in reading order, as the bits of the picture's number are.
ivec4 corner_tags(Nearby near) {
    int lower_left = (near.within.x < 0.5 ? 0 : 1) + (near.within.y < 0.5 ? 0 : 3);
    ivec4 at = lower_left + ivec4(3, 4, 0, 1);
    return ivec4(near.tags[at.x], near.tags[at.y], near.tags[at.z], near.tags[at.w]);
}

// What shows through a transition picture: the nearest corner that has no such pictures itself.
int tag_beneath(Nearby near) {
    ivec4 tags = corner_tags(near);
    vec2 within = fract(near.within + 0.5);
    int beneath = near.tags[OWN];
    float least = 9.0;
    for (int i = 0; i < 4; i++) {
        float gap = distance(within, vec2(float(i & 1), float(1 - (i >> 1))));
        if ((tags[i] & TRANSITION) == 0 && gap < least) {
            beneath = tags[i];
            least = gap;
        }
    }
    return beneath;
}

// Whether the other side of the shore from this tile is mostly drawn from transition sets.
bool faces_transitions(Nearby near) {
    float lead = 0.0;
    for (int i = 0; i < 9; i++) {
        if (((near.tags[i] ^ near.tags[OWN]) & WATER) == 0) continue;
        lead += (near.tags[i] & TRANSITION) != 0 ? near.weights[i] : -near.weights[i];
    }
    return lead > 0.0;
}

// Lay the transition pictures over a color, later biomes over earlier ones, each running on under
// those above it. Returns how much of the point is then covered by land.
float lay_transitions(Nearby near, float light, bool overview, inout vec3 color) {
    ivec4 tags = overview ? ivec4(near.tags[OWN]) : corner_tags(near);
    ivec4 ranks = ((tags & ID) + 1) * ((tags & TRANSITION) / TRANSITION); // 0: has no pictures
    float land = 0.0;
    int laid = 0;
    for (int layer = 0; layer < 4; layer++) {
        int rank = 999, tag = 0;
        for (int i = 0; i < 4; i++) {
            if (ranks[i] > laid && ranks[i] < rank) {
                rank = ranks[i];
                tag = tags[i];
            }
        }
        if (rank == 999) break;
        ivec4 bits = ivec4(greaterThanEqual(ranks, ivec4(rank))) * ivec4(1, 2, 4, 8);
        int index = pictures_of(tag & ID).x + bits.x + bits.y + bits.z + bits.w;
        vec4 art = picture_at(index, fract(near.within + 0.5));
        bool is_land = (tag & WATER) == 0;
        color = mix(color, toned(art.rgb, is_land ? light : 0.0), art.a);
        land = mix(land, is_land ? 1.0 : 0.0, art.a);
        laid = rank;
    }
    return land;
}
#endif
