// Fragment shader: paints a page. Alpha gets the distance from the shore, for water.glsl.

#include "painting.glsl"
#include "shore.glsl"
#include "tiles.glsl"
#include "patterns.glsl"
#include "hills.glsl"
#include "art.glsl"
#include "walls.glsl"
#include "glow.glsl"
#if HAS_CLIFFS
#include "cliffs.glsl"
#endif

in vec2 v_place;
out vec4 out_color;

const float PAST_SURF = 1.1; // tiles from the shore

#define SHAPED (SMOOTH == 1 && u_overview == 0)

// Where a point lies with respect to the water's edge.
struct Shore {
    float value;     // the shoreline rule's, which is positive in water
    float offshore;  // the same, but rising for a few tiles out
    float southward; // 1 where the water lies to the south, so that the bank faces the viewer
    float to_wall;   // tiles, up to 1
};

Shore shore_at(Nearby near) {
    int tag = near.tags[OWN];
    float far_out = 2.4 * max(near.blended.y, 0.0) * max(near.blended.y, 0.0);
#if SMOOTH
    float value = near.blended.x, southward = saturated(-dFdy(value) / u_texel);
    float to_wall = distance_to(flagged(near, WALL), near.within);
    float offshore = value + far_out * smoothstep(0.2, 0.9, value);
    // Water is painted up to a rounded wall, though in the wall's own tile it does not move.
    if ((tag & (WALL | RAISED | CLIFF)) == WALL) offshore = min(offshore, -u_texel);
    if (u_overview == 1) return Shore(-1.0, (tag & WATER) != 0 ? 2.0 : -1.0, 0.0, 1.0);
    return Shore(value, offshore, southward, to_wall);
#else
    mat3 water = flagged(near, WATER), land = mat3(vec3(1.0), vec3(1.0), vec3(1.0)) - water;
    float value = distance_to(land, near.within) - distance_to(water, near.within);
    value = (tag & WATER) != 0 ? max(value, 1e-3) : min(value, -1e-3);
    return Shore(value, value + far_out * smoothstep(0.5, 1.0, value), 0.0, 1.0);
#endif
}

// The biome that keeps its square here, or -1. It fills the bank that the shore adds beside it.
int paving_at(Nearby near) {
    int tag = near.tags[OWN];
    float most = (tag & WATER) != 0 ? 0.0 : 1.0;
    for (int i = 0; i < 9; i++) {
        bool nearer = (near.tags[i] & (WATER | RAISED)) == 0 && near.weights[i] > most;
        tag = nearer ? near.tags[i] : tag;
        most = nearer ? near.weights[i] : most;
    }
    return (tag & WHOLE) != 0 ? tag & ID : -1;
}

// The border on land: ragged, except at the tiles' centers, and with the upper biome first.
Border ragged(Border border, Nearby near, Spot spot) {
    float free = smoothstep(0.08, 0.45, distance(near.within, vec2(0.5)));
    float wobble = (0.55 * spot.medium.w + 0.3 * spot.fine.w) * free * fade_in(0.4);
    wobble *= smoothstep(0.1, 0.5, border.contest);
    int rank = biome(border.first).kind - biome(border.second).kind;
    if (border.first != border.second) {
        bool beneath = rank == 0 ? border.first < border.second : rank < 0;
        if (beneath) border = Border(border.second, border.first, -border.lead, border.contest);
        border.lead += wobble;
    }
    int paving = paving_at(near);
    if (paving < 0) return border;
    // Paving keeps its square, but the ground beside it creeps over the edge.
    float inside = depth_in(flagged(near, WHOLE | WALL | WATER), near.within, 0.5);
    float creep = max(0.08 + 0.2 * spot.medium.w + 0.16 * spot.fine.w, 0.02);
    return Border(winner(border), paving, creep - inside, 1.0);
}

// The biomes that meet at a point whose tile shows `tag`.
Border biomes_at(Nearby near, Spot spot, int tag, bool wet) {
    Border whole = Border(tag & ID, tag & ID, 1.0, 0.0);
#if MIXED
    if (!SHAPED || tag != near.tags[OWN]) return whole;
    if (!wet && (tag & WHOLE) != 0 && has_art(tag & ID)) return whole;
    Border border = border_at(near, wet);
    if (wet) return border; // some compilers refuse `?:` between structs
    return ragged(border, near, spot);
#else
    return whole;
#endif
}

// The tone of the built-in pattern.
float grain_at(int kind, Nearby near, Spot spot, bool wet) {
#if SMOOTH
    // From afar no objects are drawn, so a forest's ground stands in for its crowns.
    if (kind == LEAVES && u_texel >= 0.5) return u_detail * canopy(spot);
    if (u_overview == 1) return 0.0;
    bool drifts = kind == SNOW || kind == SAND; // they lie on the flat
    float smoothing = drifts ? 1.0 + 0.06 * dot(near.slope, near.slope) : 1.0;
    float relief = kind == SAND && !wet ? dunes(spot) : 0.0;
    return u_detail * (pattern(kind, spot) + relief) / smoothing;
#else
    if (u_overview == 1) return 0.0;
    return u_detail * 0.14 * (hash4(floor(spot.place - near.within + 0.5)).z - 0.5);
#endif
}

// The bed seen through the water, which is clearest along the shore.
vec3 water_color(Border border, Nearby near, Shore shore, vec4 tint, float grain) {
    Biome upper = biome(border.first), lower = biome(border.second);
#if SMOOTH
    // Where wading ends, the bed drops away in a clear step. A river has worn that away.
    float shelf = upper.deep * lower.deep < 0.0 ? smoothstep(0.0, 1.0, border.contest) : 0.0;
    vec3 own = mix(lower.color, upper.color, smoothstep(-0.1, 0.1, border.lead));
    vec3 color = mix(tint.rgb, own, 0.5 * shelf);

    vec3 bed = toned(mix(upper.bed, lower.bed, 0.5 * border.contest), 2.2 * grain);
    vec3 seen = bed * mix(vec3(1.0), hue_of(color) * 1.15 + vec3(0.0, 0.0, 0.12), 0.5);
    float at_shore = 0.25 * tint.a + 0.75 * pow(tint.a, 16.0); // only what is quite opaque stays so
    float murk = mix(at_shore, sqrt(tint.a), smoothstep(-0.8, 3.0, shore.offshore));

    float under_bank = shore.southward * (1.0 - smoothstep(0.1, 0.6, shore.value));
    float relief = -dot(near.slope, TOWARD_SUN) * inversesqrt(1.0 + dot(near.slope, near.slope));
    float tone = 0.35 * u_relief * relief * (1.3 - tint.a) - 0.4 * under_bank;
    return toned(mix(seen, color, murk), tone);
#else
    return toned(upper.color, 0.5 * grain);
#endif
}

// Damp ground along the water; where that is overgrown, a low bank of earth too.
vec3 by_the_water(vec3 color, int kind, Shore shore, Spot spot) {
    float damp = edge(shore.value + 0.55 + 0.3 * spot.medium.z + 0.25 * spot.broad.w);
    float soaked = smoothstep(-0.35, 0.0, shore.value);
    color = toned(color, (kind == SAND ? -0.3 : -0.1) * damp - 0.25 * soaked);
    float height = 0.1 + 0.14 * shore.southward + 0.09 * spot.fine.x;
    float bank = edge(shore.value + height) * fade_in(0.15);
    vec3 earth = mix(color, EARTH, 0.75) * (1.12 - 0.25 * shore.southward);
    return mix(color, earth, kind == GRASS || kind == LEAVES ? bank : 0.0);
}

// A thin line of foam along the shore.
vec3 with_waterline(vec3 color, vec3 foam, vec3 tint, Shore shore) {
    vec3 line = mix(tint, foam, 0.4 + 0.45 * fade_in(0.08));
    float inside = edge(shore.value + 0.3 * u_texel) * edge(0.04 + 0.5 * u_texel - shore.value);
    return mix(color, line, inside);
}

// What sets a biome above the one beside it: a shadow on that one.
float lip_tone(Border border) {
    float beneath = smoothstep(-0.24, -0.02, border.lead) * (1.0 - edge(border.lead));
    beneath *= saturated(3.0 * border.contest);
    return -0.3 * beneath * fade_in(0.15) * min(u_detail, 1.0);
}

void main() {
    Nearby near = nearby(v_place);
    Spot spot = spot_at(u_origin + v_place);
    Shore shore = shore_at(near);
    vec2 uv = (v_place + u_corner) / vec2(textureSize(u_tint, 0));
    vec4 tint = textureLod(u_tint, uv, 0.0);

    int tag = near.tags[OWN];
    bool wet = shore.offshore > 0.0;
#if HAS_STACKS
    // Water runs up to the artist's bank as if it were open, with no line of foam of its own.
    if (u_overview == 0 && has_drawn_bank(near)) {
        if ((tag & TERRAIN) != 0) tag = tag_beneath(near);
        wet = (tag & WATER) != 0;
        shore.value = wet ? 1.0 : -1.0;
        shore.offshore = wet ? max(shore.offshore, PAST_SURF) : -1.0;
    }
#endif
    Border border = biomes_at(near, spot, tag, wet);
    Wall wall = wall_at(near, spot, u_overview == 1, wet && (near.tags[OWN] & WALL) == 0);
    Biome upper = biome(border.first), lower = biome(border.second);
    int kind = wall.body > 0.5 ? wall.stone.kind : border.lead > 0.0 ? upper.kind : lower.kind;
    float grain = grain_at(kind, near, spot, wet);
    bool painted = !has_art(winner(border));
    Hillside hill = hillside(near, spot, wall.body > 0.5 || !painted ? PAVING : kind); // no ledges
    float light = u_relief * hill.tone;
    hill.face *= wet ? 0.0 : saturated(4.0 * u_relief);
    grain *= 1.0 - hill.face;

    vec3 water = water_color(border, near, shore, tint, grain);
    vec3 color = mix(
        art_or(wet ? water : lower.color, border.second, spot.place, near.within),
        art_or(wet ? water : upper.color, border.first, spot.place, near.within),
        edge(border.lead));
    if (!wet && painted && SHAPED) {
        color = by_the_water(weathered(color, kind, spot, u_detail), kind, shore, spot);
    }
    color = mix(color, beneath_ground(color, kind), hill.face);
    // Near-white ground is set in a little shade, or the sun could add nothing to it.
    light -= 0.3 * smoothstep(0.82, 0.95, min(color.r, color.b) + 0.03) * min(u_relief, 1.0);
    float tone = wet ? 0.0 : painted ? light + grain + lip_tone(border) : ART_RELIEF * light;
    color = toned(color, tone - wall.shadow);
    if (MIXED == 1 && SHAPED) {
        color = with_waterline(color, textureLod(u_foam, uv, 0.0).rgb, tint.rgb, shore);
    }
    color = mix(color, wall_color(wall, grain + light), wall.body);
#if HAS_GLOW
    bool in_reach = SHAPED && near.blended.y > -0.999;
    if (in_reach) color = with_glow(color, near, spot, wet, shore.offshore);
#endif

#if HAS_STACKS
    vec4 art = tiled_art(v_place, ART_RELIEF * u_relief * hill.slope - wall.shadow);
    color = color * (1.0 - art.a) + art.rgb;
    if (art.a > 0.5 || (tag & TILED) != 0) shore.offshore = -1.0; // it ripples in its own way
#endif
    // The texel beside a wall stays still, or filtering would carry the ripples onto the wall.
    // The next is already far out, or surf would trace the wall's square tiles.
    if (shore.to_wall < u_texel) shore.offshore = -1.0;
#if HAS_CLIFFS
    bool falls = (terrace_at(near.tile, near.within).flags[OWN] & FALL) != 0;
    if (HAS_STACKS == 1 && SMOOTH == 0 && falls) shore.offshore = 1.0; // though art lies beneath
    color = with_cliffs(color, near, spot, wet, shore.offshore);
#endif
    out_color = vec4(color, alpha_for(shore.offshore));
}
