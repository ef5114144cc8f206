// Cliffs between terraces, the stairs that climb them, and waterfalls as they look when still.

#include "terraces.glsl"

uniform ivec2 u_cliff_biomes; // of the faces, and of the ramps

// The block of stone that a point of a face is on. Blocks are taller than they are wide.
struct Crag {
    vec2 offset;  // from its middle, in tiles
    vec2 outward; // toward its nearest side
    float joint;  // tiles from that side
    vec4 rand;
};

Crag crag_at(Spot spot) {
    const vec2 PER_TILE = vec2(1.375, 0.875);
    vec2 grid = spot.place * PER_TILE + vec2(0.09, 0.12) * spot.fine.xy, corner = floor(grid - 0.5);
    vec3 nearest = vec3(9.0), next = vec3(9.0); // the offset from a block's middle, and its square
    vec4 own = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 cell = corner + vec2(float(i & 1), float(i >> 1));
        vec4 rand = hash4(cell);
        vec2 offset = grid - cell - vec2(0.25, 0.12) - vec2(0.5, 0.76) * rand.xy;
        vec3 block = vec3(offset, dot(offset, offset));
        bool wins = block.z < nearest.z;
        next = wins ? nearest : block.z < next.z ? block : next;
        nearest = wins ? block : nearest;
        own = wins ? rand : own;
    }
    vec2 outward = (nearest.xy - next.xy) * PER_TILE;
    float joint = 0.5 * (next.z - nearest.z) / length(outward);
    return Crag(nearest.xy / PER_TILE, normalize(outward), joint, own);
}

// The tone of a block: a lit shelf on top, a sunny side, a shaded one, and dark cracks around it.
float crag_tone(Crag crag, Spot spot) {
    float bevel = 0.08 + 0.13 * max(crag.outward.y, 0.0) + 0.05 * crag.rand.w;
    float side = 0.55 * edge(0.3 * (crag.rand.w - 0.6) + 0.15 * crag.offset.y - crag.offset.x);
    float front = side - 0.4 + 0.7 * (crag.rand.z - 0.5) + 0.55 * crag.offset.y;
    float facet = dot(crag.outward, vec2(-0.75, 1.25)) + 0.9 * smoothstep(0.5, 0.7, crag.outward.y);
    float tone = mix(front, facet - 0.1, edge(bevel - crag.joint) * fade_in(0.14));
    float crack = edge(0.02 + 0.02 * spot.medium.x - crag.joint) * fade_in(0.1);
    return mix(tone + 0.25 * spot.fine.z, -2.6, crack) * fade_in(0.5);
}

// The steps of a ramp: slabs of stone, which grow paler as they rise. Alpha is 0 beside them.
vec4 stairs(Terrace terrace, Spot spot, vec2 within, vec3 rock) {
    int flags = terrace.flags[OWN];
    if ((flags & STAIRS) == 0) return vec4(0.0);
    bool along_y = (flags & UP_Y) != 0;
    mat3 mask = marked(terrace, STAIRS);
    mask = along_y ? mask : transpose(mask);
    vec2 point = along_y ? within : within.yx, place = along_y ? spot.place : spot.place.yx;
    float up = (along_y ? terrace.outward.y : terrace.outward.x) < 0.0 ? 1.0 : -1.0;
    vec2 from_sides = vec2(point.x, 1.0 - point.x) + 9.0 * vec2(mask[1][0], mask[1][2]);
    vec2 from_ends = vec2(point.y, 1.0 - point.y) + 9.0 * vec2(mask[0][1], mask[2][1]);

    // `across` a step runs from the foot of its riser to the back of its tread.
    float rough = float(SMOOTH) * fade_in(0.2);
    float steps = 2.0 * up * (place.y + rough * (0.07 * spot.fine.x + 0.05 * spot.medium.x));
    float across = fract(steps) / 2.0, riser = along_y ? up > 0.0 ? 0.2 : 0.07 : 0.11;
    vec4 rand = hash4(vec2(floor(steps), 9.0));
    float slabs = 1.125 * place.x + floor(rand.y * 8.0) / 8.0 + 0.1 * rough * spot.fine.y;
    float from_joint = (0.5 - abs(fract(slabs) - 0.5)) / 1.125;
    float tread = edge(across - riser + 0.25 * max(0.09 - from_joint, 0.0));
    float tone = mix(-2.3 + 4.0 * across, 0.55 - 1.5 * max(across - riser - 0.1, 0.0), tread);
    tone += 0.9 * tread * edge(riser + 0.05 - across) + 0.6 * hash4(floor(vec2(slabs, steps))).x;
    tone -= (1.1 * edge(0.014 - from_joint) + 1.0 * edge(0.03 - across)) * fade_in(0.1);
    float height = clamp(0.5 * (terrace.above_foot - terrace.below_top), -1.2, 1.2);
    tone = tone * fade_in(0.25) + 0.5 * height - 0.35 + 0.5 * spot.fine.z;
    tone -= 1.2 * fading(0.25, 0.5, along_y ? from_sides.x : from_sides.y) * fade_in(0.3);

    float side = min(from_sides.x, from_sides.y) - rough * 0.14 * rand.z;
    float end = min(from_ends.x, from_ends.y) - rough * (0.03 + 0.06 * spot.fine.x);
    vec2 corner = max(0.12 * rough - vec2(side, end), 0.0);
    float inside = min(min(side, end), 0.12 * rough - length(corner) + 1.0 - rough);
    tone = mix(tone, -2.8, edge(0.03 - inside) * fade_in(0.1));
    return vec4(lit(mix(biome(u_cliff_biomes.y).color, rock, 0.4), tone), edge(inside + 0.01));
}

// From afar, a terrace's edge is a line of rock that is bright toward the sun.
vec3 with_far_cliffs(vec3 color, Terrace terrace, vec3 rock) {
    float steepness = length(terrace.rise), sunny = -dot(terrace.rise, TOWARD_SUN);
    float shows = saturated(1.2 * steepness) * (0.45 + 0.4 * saturated(2.0 * terrace.rise.y));
    color = mix(color, rock, shows);
    return lit(color, clamp(sunny * (sunny > 0.0 ? 2.6 : 4.0), -3.0, 2.2));
}

// In the `tiles` style a face is its tiles, darker toward the foot.
vec3 with_square_cliffs(vec3 color, Terrace terrace, Spot spot, vec2 within, vec3 rock) {
    int flags = terrace.flags[OWN];
    mat3 mask = marked(terrace, ROCK_TILE);
    if ((flags & ROCK_TILE) == 0) {
        float shadow = covered(mask, within + vec2(-0.375, 0.375), 0.25 * u_texel);
        return toned(color, -1.1 * shadow * step(terrace.above_foot, terrace.below_top));
    }
    if ((flags & FALL) != 0) return mix(color, vec3(1.0), 0.35);
    float up = within.y + float((flags & UPPER) != 0);
    bool front = (flags & SOUTH_FACE) != 0 && up < 1.75;
    float column = hash4(floor(spot.place * vec2(4.0, 1.0))).x - 0.5;
    return lit(rock, front ? 0.35 * floor(2.0 * up) - 1.7 + 0.7 * u_detail * column : 0.9);
}

// The edges of a face at a point, each as the tiles by which the point is inside it.
struct Face {
    float foot;
    float top;
    float outline; // its foot, and wherever a waterfall or a gap cuts it
    float outcrop; // 1 on rock that stands by itself
};

// The smooth lines of a terrace are drawn toward the sides of whole blocks, which stand out.
Face face_at(Terrace terrace, Crag crag, Spot spot, vec2 within) {
    float detail = fade_in(0.5), south = saturated(0.45 - terrace.outward.y);
    float proud = dot(crag.offset, terrace.outward) * 0.42 + 0.15 * (crag.rand.z - 0.4);
    proud *= 0.45 + 0.55 * south;
    float rounded = 0.13 * fading(0.0, 0.16, crag.joint) * detail;
    float foot = terrace.above_foot + (proud + 0.08) * detail - rounded;
    float turf = 0.25 * spot.medium.z + 0.2 * spot.fine.w + 0.14 * noise(spot.place, 3.5).x;
    float dry = fading(-0.5, 0.1, terrace.fall);
    float top = terrace.below_top + (turf * (0.4 + 0.6 * south) - 0.3 * proud) * detail * dry;

    vec2 snapped = within - 0.4 * detail * crag.offset;
    float bank = 0.12 + 0.25 * (crag.rand.y - 0.5) - rounded - terrace.fall;
    float gap = 0.24 - rounded - depth_in(marked(terrace, GAP), snapped, 0.6);
    float outline = min(min(foot, bank), gap < 0.45 ? gap - 0.03 : 1.0);
    float alone = depth_in(marked(terrace, OUTCROP), snapped, 0.7) + 0.2 - rounded;
    if (alone <= 0.0) return Face(foot, top, outline, 0.0);
    bool on_face = min(outline, top) > 0.0;
    return Face(foot, on_face ? max(top, 0.06) : 1.0, max(outline, alone), float(!on_face));
}

vec3 face_color(Face face, Terrace terrace, Crag crag, Spot spot, vec3 rock) {
    vec2 way = terrace.outward;
    float tall = max(terrace.above_foot + terrace.below_top, 0.2), south = saturated(-way.y);
    float height = saturated(terrace.above_foot / tall);
    float tone = 0.2 * way.y - 0.6 * way.x + (1.1 + 0.5 * south) * (height - 0.55);
    tone -= (0.3 + 1.3 * south) * edge(0.07 + 0.13 * south - face.top) * fade_in(0.2);
    tone -= 0.9 * smoothstep(-0.9, 0.0, terrace.fall); // wet with spray
    tone -= (1.0 - fade_in(1.0)) * (0.9 - 0.9 * dot(way, TOWARD_SUN)); // or it would be a road
    tone = mix(tone, 0.8, face.outcrop) + u_detail * crag_tone(crag, spot);
    tone = mix(tone, -3.0, edge(0.035 - face.outline) * fade_in(0.1));
    return lit(rock * (1.0 + (crag.rand.x - 0.5) * fade_in(0.5) * vec3(0.08, 0.02, -0.06)), tone);
}

// Paints the cliffs over the ground's color, and takes the water from under them.
vec3 with_cliffs(vec3 color, Nearby near, Spot spot, bool wet, inout float offshore) {
    Terrace terrace = terrace_at(near.tile, near.within);
    vec3 rock = biome(u_cliff_biomes.x).color;
    if (u_overview == 1) return wet ? color : with_far_cliffs(color, terrace, rock);
    vec4 steps = stairs(terrace, spot, near.within, rock);
    if (steps.a > 0.0) offshore = -1.0;
#if SMOOTH
    Crag crag = crag_at(spot);
    Face face = face_at(terrace, crag, spot, near.within);
    float on_top = 1.0 - edge(face.top), rim = edge(face.top + 0.11) * fade_in(0.15);
    float brink = (light_above(terrace.below_top) + 0.9 * rim) * on_top;
    float shadow = shade_below(terrace.outward, face.top, mix(terrace.above_foot, face.foot, 0.6));
    shadow *= 1.0 + u_texel;
    shadow += 1.2 * covered(marked(terrace, OUTCROP), near.within + vec2(-0.25, 0.3), 0.6);
    float uncut = 1.0 - covered(marked(terrace, GAP), near.within, 0.9);

    // The ground is trodden bare at both ends of the stairs.
    float trodden = covered(marked(terrace, STAIRS), near.within, 1.0) - 0.16;
    trodden += (0.25 * spot.medium.x + 0.2 * spot.fine.x) * saturated(8.0 * trodden + 1.2);
    trodden = wet ? 0.0 : saturated(trodden / (1.3 * u_texel));
    color = mix(color, toned(biome(u_cliff_biomes.y).color, -0.9), 0.85 * trodden);
    float tone = (brink - shadow + tone_from_next(terrace)) * mix(uncut, 1.0, 0.35);
    color = lit(color, wet ? min(tone, 0.15 * tone) : tone);

    float falling = edge(terrace.fall + 0.3) * edge(min(terrace.above_foot, face.top));
    color = mix(color, vec3(0.86, 0.95, 1.0), 0.7 * falling * step(0.5, uncut));
    vec3 stone = face_color(face, terrace, crag, spot, rock);
    stone = mix(stone, toned(color, -3.0), edge(0.035 - face.top) * fade_in(0.1));
    color = mix(mix(color, steps.rgb, steps.a), stone, edge(face.outline) * (1.0 - on_top));
    if (falling > 0.5 && uncut > 0.5) offshore = 1.0;
    if (min(face.outline, face.top) > -u_texel) offshore = -1.0;
    return color;
#else
    return mix(with_square_cliffs(color, terrace, spot, near.within, rock), steps.rgb, steps.a);
#endif
}
