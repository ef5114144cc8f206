// Fragment shader: a waterfall, blended over the water. Its color is multiplied by its alpha.

#include "painting.glsl"
#include "shore.glsl"
#include "terraces.glsl"

uniform sampler2D u_pages;
uniform sampler2D u_foam;
uniform vec2 u_anchor; // modulo 64 tiles
uniform float u_time;  // seconds, modulo LOOP
uniform float u_pixel; // in tiles
uniform vec3 u_water;  // the waterfall's color

in vec2 v_place;
in vec2 v_picture;
in vec2 v_surface;
out vec4 out_color;

// 1 where `inside` tiles is positive, with an edge of a little over a pixel.
float sharp(float inside) { return saturated(inside / (1.4 * u_pixel) + 0.5); }

// Cells by which a pattern has moved, at about `laps` a second. With a whole number of them, it
// ends a loop where the hash repeats.
float moved(float laps) { return fract(laps * u_time / LOOP) * 256.0; }

// Four noises in -0.5..0.5, on an upright lattice.
vec4 strands(vec2 grid) {
    vec2 cell = floor(grid), within = grid - cell;
    vec2 blend = within * within * (3.0 - 2.0 * within);
    vec4 below = mix(hash4(cell), hash4(cell + vec2(1.0, 0.0)), blend.x);
    vec4 above = mix(hash4(cell + vec2(0.0, 1.0)), hash4(cell + 1.0), blend.x);
    return mix(below, above, blend.y) - 0.5;
}

// Tiles by which a point is inside the nearest of some round puffs, which swell and burst.
float puffs(vec2 place) {
    vec2 grid = place * 2.0, corner = floor(grid - 0.5);
    float most = -1.0;
    for (int i = 0; i < 4; i++) {
        vec2 cell = corner + vec2(float(i & 1), float(i >> 1));
        vec4 rand = hash4(mod(cell, 128.0));
        float age = fract(u_time * 1.25 + rand.z);
        vec2 center = cell + 0.3 + 0.4 * rand.xy + vec2(0.0, 0.25 * (age - 0.5));
        most = max(most, 0.3 + 1.5 * age * (1.0 - age) - distance(grid, center));
    }
    return most / 2.0;
}

vec4 laid_on(vec4 below, vec3 color, float alpha) { return mix(below, vec4(color, 1.0), alpha); }

void main() {
    vec2 in_data = v_surface * vec2(textureSize(u_cliffs, 0)), within = fract(in_data);
    Terrace terrace = terrace_at(ivec2(in_data), within);
    vec2 place = v_place + u_anchor, way = terrace.outward;
    vec3 foam = textureLod(u_foam, v_surface, 0.0).rgb;
    float wet = sharp(shore_from(textureLod(u_pages, v_picture, 0.0).a) - 0.01);
    float below_top = terrace.below_top, above_foot = terrace.above_foot;
    float near = smoothstep(-0.75, -0.3, terrace.fall);
#if CRISP
    near = (terrace.flags[4] & FALL) != 0 ? 1.0 : near * step(min(below_top, above_foot), 0.0);
#endif
    float tall = max(below_top + above_foot, 0.3), down = below_top / tall;

    // Water that leaves to the east or west drops in an arc. It gathers speed as it falls.
    float sideways = smoothstep(0.8, 0.92, abs(way.x)), drop = saturated(down);
    float fallen = down > 0.0 ? 2.2 * (sqrt(down + 0.08) - 0.283) : 1.5 * below_top;
    float lean = way.x * (0.3 * (1.0 - (1.0 - drop) * (1.0 - drop)) + 0.8 * min(below_top, 0.0));
    vec2 across = vec2(place.x - lean, place.y + 0.4 * drop * drop);
    vec2 slow = vec2(0.0, 0.6 * fallen - moved(2.0)), quick = vec2(0.0, 1.2 * fallen - moved(4.0));
    vec4 broad = mix(
        strands(slow + vec2(4.0 * across.x, 0.0)), strands(slow + vec2(4.0 * across.y, 0.0)),
        sideways);
    vec4 fine = fading(0.05, 0.12, u_pixel) * mix(
        strands(quick + vec2(12.0 * across.x, 0.0)), strands(quick + vec2(12.0 * across.y, 0.0)),
        sideways);
    float ribbon = 0.7 * broad.x + 0.6 * fine.x;

    // The sheet is glassy where it bends over, dark beneath that, and breaks up as it drops.
    float under = smoothstep(0.08, 0.3, down) * (1.0 - 0.8 * drop);
    vec3 sheet = toned(u_water * u_water, 0.3 - 2.0 * under);
    sheet = mix(sheet, u_water, 0.55 * sharp(0.25 * (broad.y + 0.4 * fine.y + 0.4 * drop - 0.2)));
    sheet = mix(sheet, foam, 0.9 * sharp(0.2 * (ribbon - 0.24 + 0.36 * drop * drop)));
    float lip = 0.07 + 0.11 * max(0.6 * fine.z + broad.z, -0.2);
    sheet = mix(sheet, foam, 0.92 * sharp(lip - abs(below_top - 0.06 - lip)));
    vec4 picture = vec4(sheet, 1.0) * sharp(below_top + 0.05 * broad.w) * sharp(above_foot + 0.1);

    // Above the lip the water draws out in streaks. Below the foot it boils, and then clears.
    float drawn = smoothstep(-0.9, 0.0, below_top) * step(below_top, 0.0);
    picture = laid_on(picture, foam, drawn * (0.1 + 0.45 * sharp(0.2 * (ribbon - 0.22))));
    vec4 lace = strands(4.0 * place + vec2(moved(1.0), 0.0));
    vec4 fizz = strands(12.0 * place - vec2(0.0, moved(4.0))) * fading(0.03, 0.08, u_pixel);
    bool cascade = below_top < 0.0 && terrace.next.x > 0.0; // the pool is that of the fall above
    float past = cascade ? -terrace.next.y : -above_foot;
    float puff = puffs(place) + 0.07 * fizz.x + 0.06 * lace.w;
    float ring = abs(fract(1.5 * past - 0.75 * u_time + 0.45 * lace.x) - 0.5) / 1.5;
    float spent = fading(0.4, 2.3, past) * step(0.0, past);
    picture = laid_on(picture, u_water, 0.5 * spent * spent);
    float froth = sharp(0.17 * spent + 0.16 * lace.y - 0.05 - ring);
    picture = laid_on(picture, foam, 0.8 * spent * froth);
    picture *= wet;

    // Billows hide the foot. Those behind are in shade.
    float size = 0.2 + 0.16 * saturated(-way.y) - 0.9 * fading(-0.6, 0.25, terrace.fall);
    float heap = size - abs(past - 0.18) + 0.9 * (puff - 0.12);
    float behind = size - abs(past - 0.36) + 0.3 * lace.z + 0.15 * fizz.y;
    picture = laid_on(picture, mix(foam, u_water, 0.55), 0.9 * sharp(behind));
    picture = laid_on(picture, mix(vec3(1.0), u_water, 0.3 * sharp(0.02 - puff)), sharp(heap));
    float drops = sharp(0.1 * (fizz.z - 0.36 + 0.3 * max(heap, -0.6) + 0.04));
    picture = laid_on(picture, vec3(1.0), 0.9 * drops * step(-0.35, heap) * step(0.01, fizz.z));
    float mist = fading(0.0, 1.0, abs(past + 0.05)) * (0.12 + 0.12 * lace.z);
    out_color = laid_on(picture, foam, mist * smoothstep(-0.7, 0.3, terrace.fall)) * near;
}
