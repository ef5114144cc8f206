// What the baking shaders paint with: a hash, noise, soft edges, and light.

uniform float u_texel;  // in samples
uniform vec2 u_origin;  // the page's corner, modulo the patterns' period
uniform float u_detail; // the patterns' strength
uniform float u_relief; // the hill shading's
uniform int u_overview; // 1 where a sample is only a couple of texels

const vec2 TOWARD_SUN = vec2(-0.6, 0.8);

// As in the built-in art, shade drifts toward blue and light toward yellow. Shade also deepens a
// color's own hue, or sand would turn gray.
const vec3 SHADE = vec3(0.27, 0.24, 0.13);
const vec3 DEEPENING = vec3(0.45, 0.5, 0.6);
const vec3 SUN = vec3(0.15, 0.135, 0.055);

float saturated(float value) { return clamp(value, 0.0, 1.0); }

// 1 below `from`, and 0 above `to`. A smoothstep with its edges swapped is undefined.
float fading(float from, float to, float value) { return 1.0 - smoothstep(from, to, value); }

// A color at its brightest.
vec3 hue_of(vec3 color) { return color / max(max(color.r, color.g), max(color.b, 0.01)); }

// A color lit by `tone` steps of sun, or of shade if it is negative.
vec3 toned(vec3 color, float tone) {
    vec3 shade = SHADE + DEEPENING * min(1.0 - hue_of(color), 0.35);
    vec3 gain = color * SUN * max(tone, 0.0), room = 1.001 - color;
    return (color + gain * room / (room + 0.5 * gain)) / (1.0 + shade * max(-tone, 0.0));
}

// The same with a little light added, which even a dark color shows.
vec3 lit(vec3 color, float tone) {
    return toned(color, tone) + 0.04 * max(tone, 0.0) * (1.0 - color) * hue_of(color);
}

// 1 where `inside` tiles is positive, with an edge of a little over a texel.
float edge(float inside) { return saturated(inside / (1.3 * u_texel) + 0.5); }

// Fades out what is `size` tiles across before it gets too small to draw.
float fade_in(float size) { return smoothstep(0.7, 2.2, size / u_texel); }

// Four numbers in 0..1 for a cell. They repeat every 256 cells, so a pattern whose cells to a tile
// are a multiple of 1/8 repeats with the page's origin, and has no seam.
vec4 hash4(vec2 cell) {
    uvec2 wrapped = uvec2(ivec2(cell) & 255);
    uint bits = (wrapped.x + (wrapped.y << 8) + 77u) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35u;
    bits ^= bits >> 16;
    return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 255.0;
}

// Four smooth noises in -0.5..0.5. The lattice is turned, to hide its rows.
vec4 noise(vec2 place, float fineness) {
    vec2 turned = vec2(2.0 * place.x + place.y, 2.0 * place.y - place.x) * fineness;
    vec2 cell = floor(turned), within = turned - cell;
    vec2 blend = within * within * (3.0 - 2.0 * within);
    vec4 below = mix(hash4(cell), hash4(cell + vec2(1.0, 0.0)), blend.x);
    vec4 above = mix(hash4(cell + vec2(0.0, 1.0)), hash4(cell + 1.0), blend.x);
    return mix(below, above, blend.y) - 0.5;
}

// A point on the ground, with the noises that every pattern shares.
struct Spot {
    vec2 place;  // in tiles, modulo the patterns' period
    vec4 broad;  // changes over about 4 tiles
    vec4 medium; // about 1 tile
    vec4 fine;   // about a third of a tile
};

Spot spot_at(vec2 place) {
    return Spot(place, noise(place, 0.125), noise(place, 0.5), noise(place, 1.5));
}
