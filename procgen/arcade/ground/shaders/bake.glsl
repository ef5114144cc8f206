// Fragment shader: paints a page. Alpha gets the distance from the shore, for water.glsl.

#include "brush.glsl"
#include "shore.glsl"
#include "tiles.glsl"
#include "patterns.glsl"
#include "art.glsl"
#include "walls.glsl"

uniform vec2 u_origin;  // the page's corner, modulo the patterns' period
uniform float u_detail; // the patterns' strength
uniform float u_relief; // the hill shading's
uniform int u_overview; // 1 where a sample is only a couple of texels

in vec2 v_place;
out vec4 out_color;

const vec3 EARTH = vec3(0.5, 0.37, 0.25);

// Make a border ragged, except at the tiles' centers, and put the upper biome first.
Border roughened(Border border, Around near, Spot spot, bool in_order) {
    float free = smoothstep(0.08, 0.45, distance(near.within, vec2(0.5)));
    float wobble = (0.5 * spot.medium.w + 0.34 * spot.fine.w) * free * legible(0.3);
    wobble *= 1.0 - smoothstep(0.4, 0.8, border.lead);
    if (in_order) return Border(border.first, border.second, border.lead + wobble);
    return Border(border.second, border.first, wobble - border.lead);
}

// The bed seen through the water, which is clearest along the shore.
vec3 water_color(vec3 bed, vec4 tint, float shore) {
    float murk = mix(tint.a * tint.a * tint.a, sqrt(tint.a), smoothstep(-0.8, 3.0, shore));
    vec3 hue = tint.rgb / max(max(tint.r, tint.g), max(tint.b, 0.01));
    vec3 seen = bed * mix(vec3(1.0), hue * 1.15 + vec3(0.0, 0.0, 0.12), 0.5);
    return mix(seen, tint.rgb, murk);
}

// Damp ground along the water; where that is not sand, a low bank of earth too.
vec3 shore_of_land(vec3 color, int kind, float level, float southward, Spot spot) {
    float damp = edge(level + 0.5 + 0.3 * spot.medium.z + 0.25 * spot.broad.w) * step(-0.97, level);
    bool grown = kind == GRASS || kind == LEAVES;
    color = toned(color, (kind == SAND ? -0.32 : -0.12) * damp - 0.3 * smoothstep(-0.35, 0.0, level));
    float bank = edge(level + 0.1 + 0.13 * southward + 0.09 * spot.fine.x) * legible(0.15);
    return mix(color, toned(mix(color, EARTH, 0.75), 0.5 - 0.9 * southward), grown ? bank : 0.0);
}

void main() {
    Around near = around(v_place);
    bool overview = u_overview == 1;
    int tag = near.tags[OWN];
    Spot spot;
    spot.place = u_origin + v_place;
    spot.broad = noise(spot.place, 0.125);
    spot.medium = noise(spot.place, 0.5);
    spot.fine = noise(spot.place, 1.5);
    vec4 tint = textureLod(u_tint, (v_place + float(MARGIN)) / vec2(textureSize(u_tint, 0)), 0.0);
    vec3 foam = mix(tint.rgb, vec3(1.0), 0.8 * (1.0 - tint.a));
    mat3 walls = flagged(near, WALL);

#if SMOOTH
    float level = near.blended.x;
    float light = u_relief * hillside(near.blended.z, near.slope, spot);
    vec2 downhill = vec2(dFdx(level), dFdy(level)) / u_texel;
    float southward = saturated(-downhill.y);
    float shore = level + 2.4 * pow(max(near.blended.y, 0.0), 2.0) * smoothstep(0.2, 0.9, level);
    float to_wall = distance_to(walls, near.within);
    shore = (tag & WALL) != 0 ? min(shore, -u_texel) : min(shore, to_wall + 3.0 * pow(to_wall, 4.0));
    bool wet = overview ? (tag & WATER) != 0 : shore > 0.0;
    bool whole = overview || (!wet && (tag & WHOLE) != 0 && has_art(tag & ID));
#else
    float light = u_relief * hillside(0.0, near.own_slope, spot);
    mat3 water = flagged(near, WATER);
    bool wet = water[1][1] > 0.5, whole = true;
    float shore = wet ? distance_to(mat3(vec3(1.0), vec3(1.0), vec3(1.0)) - water, near.within) : -distance_to(water, near.within);
    shore += 2.4 * pow(max(near.blended.y, 0.0), 2.0) * smoothstep(0.5, 1.0, shore);
#endif
#if HAS_TRANSITIONS
    if ((tag & TRANSITION) != 0 && wet == ((tag & WATER) != 0)) {
        tag = tag_beneath(near);
        wet = (tag & WATER) != 0;
        whole = true;
    }
#endif

    Border border = Border(tag & ID, tag & ID, 1.0);
    bool divided = false;
#if SMOOTH && MIXED
    if (!whole) border = border_at(near, wet);
    int first_rank = biome(border.first).kind * 256 + border.first;
    int second_rank = biome(border.second).kind * 256 + border.second;
    divided = border.first != border.second;
    if (divided && !wet) border = roughened(border, near, spot, first_rank > second_rank);
    if (!whole && !wet && (tag & WHOLE) != 0) {
        // Paving keeps its square, but the ground beside it creeps over the edge.
        float inside = depth_in(flagged(near, WHOLE | WALL | WATER), near.within, 0.5);
        float creep = 0.08 + 0.2 * spot.medium.w + 0.16 * spot.fine.w;
        border = Border(border.lead > 0.0 ? border.first : border.second, tag & ID, max(creep, 0.02) - inside);
        divided = true;
    }
#endif
    Biome upper = biome(border.first), lower = biome(border.second);
    int id = border.lead > 0.0 ? border.first : border.second;
    int kind = border.lead > 0.0 ? upper.kind : lower.kind;
    float cover = edge(border.lead);

    mat3 raised = flagged(near, RAISED);
    int wall_tag = nearest_wall(near);
    Biome stone = biome(wall_tag & ID);
    Wall wall = Wall(0.0, 0.0, 0.0, 0.0);
    if (wall_tag != 0) wall = wall_at(raised, near.within, spot, stone.kind == PAVING);
    if (overview) wall = Wall(raised[1][1], 0.0, 0.0, 0.0);
    if (wet) wall.body = 0.0;

#if SMOOTH
    float grain = overview ? 0.0 : u_detail * pattern(wall.body > 0.5 ? stone.kind : kind, spot);
#else
    float grain = overview ? 0.0 : u_detail * 0.14 * (chance(floor(spot.place - near.within + 0.5)).z - 0.5);
#endif
    if (kind == SNOW || kind == SAND) grain /= 1.0 + 0.06 * dot(near.slope, near.slope); // drifts lie on the flat
    if (has_art(id) && wall.body <= 0.5) grain = 0.0;

    vec3 color;
    if (wet) {
        vec3 bed = toned(mix(lower.bed, upper.bed, smoothstep(-0.7, 0.7, border.lead)), grain * 2.2);
#if SMOOTH
        // Where wading ends, the bed drops away in a clear step.
        float shelf = upper.solid == lower.solid ? 0.0 : 1.0 - smoothstep(0.0, 1.0, border.lead);
        vec3 own = mix(lower.color, upper.color, smoothstep(-0.12, 0.12, border.lead));
        tint.rgb = mix(tint.rgb, own, 0.5 * shelf);
        color = water_color(bed, tint, overview ? 2.0 : shore);
        float under_bank = overview ? 0.0 : southward * (1.0 - smoothstep(0.1, 0.6, level));
        float seabed = -dot(near.slope, TOWARD_SUN) * inversesqrt(1.0 + dot(near.slope, near.slope));
        color = toned(color, 0.4 * u_relief * seabed * (1.3 - tint.a) - 0.5 * under_bank);
#else
        color = toned(upper.color, grain * 0.5);
#endif
        color = mix(art_or(color, border.second, spot.place, near.within), art_or(color, border.first, spot.place, near.within), cover);
    } else {
        color = mix(art_or(lower.color, border.second, spot.place, near.within), art_or(upper.color, border.first, spot.place, near.within), cover);
        // Near-white ground is set in a little shade, or the sun could add nothing to it.
        float tone = grain + light - 0.3 * smoothstep(0.82, 0.95, color.b) * min(u_relief, 1.0);
#if SMOOTH
        // The upper biome has a thickness: a pale lip, and a shadow on the one below.
        float lip = divided ? legible(0.15) * min(u_detail, 1.0) : 0.0;
        tone += lip * mix(-0.3 * smoothstep(-0.24, -0.02, border.lead), 0.0, cover);
        if (!overview && !has_art(id)) color = shore_of_land(color, kind, level, southward, spot);
#endif
        color = toned(color, tone);
    }
#if SMOOTH
    // Both sides of the shore fade to one color there, which smooths it.
    vec3 waterline = mix(tint.rgb, foam, 0.55);
    if (!overview && (tag & WALL) == 0) color = mix(color, waterline, saturated(1.0 - abs(level) / u_texel));
#endif
    color = toned(color, -1.15 * wall.shadow);
    color = mix(color, toned(stone.color, (grain + light) * (1.0 - wall.face) + wall.tone), wall.body);

#if HAS_TRANSITIONS
    shore = mix(shore, min(shore, -u_texel), lay_transitions(near, light, overview, color));
#endif
    out_color = vec4(color, alpha_for(shore));
}
