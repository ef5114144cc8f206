// Fragment shader: paints a page's floors alone, multiplied by their alpha. See floor_data.py.

#include "painting.glsl"
#include "tiles.glsl"
#include "patterns.glsl"
#include "hills.glsl"
#include "art.glsl"
#include "walls.glsl"
#include "flooring.glsl"
#include "bridges.glsl"
#include "terraces.glsl"

uniform sampler2D u_floors;
uniform int u_has_cliffs; // 0: there is no data for them

in vec2 v_place;
out vec4 out_color;

const float LANDING_LENGTH = 0.56; // tiles: past the bank tile's center, which is always dry

// The floors of the 3x3 tiles around a point.
struct Floors {
    int laid[9];
    int paths[9];
    int flags[9];
    float level; // about the tiles from a path's edge, positive on it
};

Floors floors_near(Nearby near) {
    Floors floors;
    floors.level = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec4 bytes = ivec4(texelFetch(u_floors, near.tile + neighbor(i), 0) * 255.0 + 0.5);
        floors.laid[i] = bytes.r;
        floors.paths[i] = bytes.g;
        floors.flags[i] = bytes.a;
        floors.level += near.weights[i] * (float(bytes.b) / LEVEL_UNIT - 1.0);
    }
    return floors;
}

// What a laid floor covers of its tile, as left, bottom, right and top.
vec4 extent(int flags) {
    vec4 cut = (flags & LANDING) != 0 ? sides(flags) * (1.0 - LANDING_LENGTH) : vec4(0.0);
    return vec4(cut.xy, 1.0 - cut.zw);
}

// Tiles from a point to the nearest floor with hard edges, negative inside one of its tiles.
float distance_to_laid(Floors floors, vec2 point) {
    float least = 1.0;
    for (int i = 0; i < 9; i++) {
        float gap = -inside_box(point - vec2(neighbor(i)), extent(floors.flags[i]));
        least = floors.laid[i] > 0 && (floors.flags[i] & WORN) == 0 ? min(least, gap) : least;
    }
    return least;
}

// The path with the most claim on a point. Where two meet, their border is ragged.
int path_at(Nearby near, Floors floors, Spot spot) {
    int lowest = 256, highest = 0;
    for (int i = 0; i < 9; i++) {
        lowest = floors.paths[i] > 0 ? min(lowest, floors.paths[i]) : lowest;
        highest = max(highest, floors.paths[i]);
    }
    float lead = 0.0, total = 0.0, own = 0.0;
    for (int i = 0; i < 9; i++) {
        float weight = floors.paths[i] > 0 ? near.weights[i] : 0.0;
        lead += floors.paths[i] == highest ? weight : -weight;
        own += floors.paths[i] == floors.paths[OWN] ? weight : 0.0;
        total += weight;
    }
    float wobble = 0.5 * spot.medium.x + 0.5 * spot.fine.x;
    if (own > total * (0.52 + 0.3 * wobble)) return floors.paths[OWN];
    return lead > total * wobble ? highest : min(lowest, highest);
}

// Tiles by which a point lies inside the laid floor of its own tile. It runs on beneath walls.
float laid_depth(Nearby near, Floors floors, Spot spot, bool worn, float fray) {
    mat3 same;
    float depth = 1.0;
    for (int i = 0; i < 9; i++) {
        bool joins = floors.laid[i] == floors.laid[OWN] || (near.tags[i] & WALL) != 0;
        same[i / 3][i % 3] = float(joins);
        float gap = -inside_box(near.within - vec2(neighbor(i)), vec4(0.0, 0.0, 1.0, 1.0));
        depth = joins ? depth : min(depth, gap);
    }
    float rough = 0.07 * spot.fine.w + 0.04 * fray - 0.05;
    if (worn && SMOOTH == 1) return depth_in(same, near.within, 0.36) + rough;
    if ((floors.flags[OWN] & LANDING) == 0) return depth;
    vec4 uncut = (1.0 - sides(floors.flags[OWN])) * vec4(-9.0, -9.0, 9.0, 9.0);
    return min(depth, inside_box(near.within, extent(floors.flags[OWN]) + uncut));
}

// A floor's color at a point, multiplied by its alpha.
vec4 surface(int id, Spot spot, vec2 within, Edge border, bool along_y) {
    Floor look = floor_look(id);
#if HAS_CUT_ART
    ivec2 tiles = tiles_in(FLOOR_PICTURES, id);
    if (tiles.y > 0) return variant_at(tiles, spot.place, within);
#endif
    return vec4(flooring(look, spot, border, along_y), 1.0);
}

void main() {
    Nearby near = nearby(v_place);
    Floors floors = floors_near(near);
    Spot spot = spot_at(u_origin + v_place);
    int laid = floors.laid[OWN], flags = floors.flags[OWN];
    float wet = SMOOTH == 1 ? edge(near.blended.x) : float((near.tags[OWN] & WATER) != 0);
    bool worn = (flags & WORN) != 0;
    float fray = noise(spot.place, 4.0).x * fade_in(0.12);
    float depth = laid > 0 ? laid_depth(near, floors, spot, worn, fray) : -1.0;
    float cover = worn && SMOOTH == 1 ? edge(depth) : float(depth > 0.0);

    // One pattern is worked out for each texel: a laid floor's, or else a path's.
    int path = path_at(near, floors, spot);
    float wander = (0.2 * spot.medium.w + 0.17 * spot.fine.w) * fade_in(0.3) + 0.09 * fray;
    float verge = min(floors.level + 0.05 + wander, -0.08 - near.blended.x);
    vec2 inward = vec2(dFdx(floors.level), dFdy(floors.level)) / u_texel;
    bool on_laid = cover > 0.0;
    Edge border = Edge(on_laid ? depth : floors.level, length(inward), worn || !on_laid);
    vec4 color = surface(on_laid ? laid : path, spot, near.within, border, (flags & ALONG_Y) != 0);

    vec4 picture = vec4(0.0);
    if (path > 0) {
        // A path is worn into the ground, whose edge shades it. Beside it the grass is thin.
        vec3 plain = floor_look(path).color;
        float thin = edge(verge + 0.13 + 0.3 * spot.medium.x + 0.12 * fray) * (1.0 - wet);
        float lip = edge(0.045 - 0.04 * dot(inward, TOWARD_SUN) - verge) * fade_in(0.12);
        vec4 way = (on_laid ? vec4(plain, 1.0) : color) * edge(verge);
        way.rgb *= 1.0 - lip * vec3(0.2, 0.21, 0.19);
        picture = over(vec4(plain, 1.0) * 0.27 * thin * fade_in(0.3) * color.a, way);
    }
    int any_flags = 0;
    for (int i = 0; i < 9; i++) any_flags |= floors.flags[i];
    float high = (any_flags & DECK) != 0 ? wet : 0.0;
    float lift = mix(0.03, 0.34, high), blur = mix(0.03, 0.09, high) + 0.5 * u_texel;
    float shadow = distance_to_laid(floors, near.within + lift * vec2(-0.8, 1.7));
    shadow = min(shadow, distance_to_laid(floors, near.within + lift * vec2(-0.3, 0.75)));
    shadow = (1.0 - smoothstep(0.0, 2.0 * blur, shadow)) * mix(0.3, 0.42, high);
    picture = over(picture, SHADOW * shadow);
#if HAS_DECKS
    bool rises = (floors.flags[NORTH] & (DECK | LANDING)) != 0 || wet > 0.0;
    if (rises && floors.laid[NORTH] > 0 && (floors.flags[NORTH] & WORN) == 0) {
        vec2 ends = vec2(floors.laid[NORTH - 1] == 0, floors.laid[NORTH + 1] == 0);
        vec4 side = deck_side(floor_look(floors.laid[NORTH]), spot, near.within, ends, wet);
        vec4 box = extent(floors.flags[NORTH]);
        bool below = near.within.x > box.x && near.within.x < box.z && box.y == 0.0;
        picture = over(picture, side * float(below));
    }
#endif
    picture = over(picture, color * cover);

    Wall wall = wall_at(near, spot, false, false);
    float hill = 0.5 * u_relief * slope_light(near) * float((flags & (DECK | LANDING)) == 0);
#if TERRACED
    if (u_has_cliffs == 1) { // a road gives way to the stairs, and lies in the cliff's shadow
        Terrace terrace = terrace_at(near.tile, near.within);
        hill -= shade_below(terrace.outward, terrace.below_top, terrace.above_foot);
        picture *= laid == 0 && (terrace.flags[OWN] & STAIRS) != 0 ? 0.0 : 1.0;
    }
#endif
    picture.rgb = toned(picture.rgb / max(picture.a, 1e-4), hill - wall.shadow) * picture.a;
#if HAS_DECKS
    picture = with_rails(picture, floors.laid, floors.flags, spot, near.within);
#endif
    out_color = picture * (1.0 - ((near.tags[OWN] & (WALL | RAISED)) == WALL ? 1.0 : wall.body));
#if HAS_STACKS
    out_color = over(out_color, tiled_art(v_place, 0.0));
#endif
}
