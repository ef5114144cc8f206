// Fragment shader: a light's streak on the water, premultiplied. With VARIANT 1 there are ripples.

#define RIPPLED VARIANT
#include "ripple_map.glsl"

uniform sampler2D u_tiles; // green is 1 on water
uniform vec2 u_tiles_size;
uniform vec2 u_origin; // the corner of the surroundings, modulo WAVE_PERIOD
uniform float u_time;  // radians, once around in each loop
uniform float u_pixel; // in tiles
uniform float u_grain; // the size of a pixel of the water's art, in tiles; 0 if it has none

in vec2 v_place;
in vec2 v_within;
flat in vec2 v_radii;
flat in vec4 v_color; // at its brightest, and its opacity
out vec4 out_color;

const float TAU = 6.2831853;
const float HALF_WIDTH = 0.42;      // tiles, of the streak on calm water
const vec2 BEND = vec2(1.3, 1.1);   // tiles by which the steepest ripple moves it

// Like a sine of `turns` whole circles, and much cheaper.
vec4 wave(vec4 turns) {
    vec4 saw = fract(turns) * 2.0 - 1.0;
    return 4.0 * saw * (abs(saw) - 1.0);
}

void main() {
    vec2 point = u_grain > 0.0 ? (floor(v_place / u_grain) + 0.5) * u_grain : v_place;
    float water = 4.0 * textureLod(u_tiles, point / u_tiles_size, 0.0).g - 2.2; // 0 near the bank
    if (water <= 0.0) discard;
    vec2 slope = ripple_at(point).xy;
    // Whole waves to a period and to a loop, so that neither shows.
    vec2 place = (point + u_origin + slope * vec2(0.0, 0.3)) / WAVE_PERIOD;
    vec4 swell = wave(
        place.y * vec4(281.0, 173.0, 113.0, 47.0) + place.x * vec4(7.0, -9.0, 5.0, 3.0)
        + u_time / TAU * vec4(110.0, -77.0, 93.0, -52.0)
    );
    // The point of the streak that is mirrored here.
    vec2 seen = v_within * v_radii + point - v_place + slope * BEND;
    seen.x += 0.09 * swell.z + 0.07 * swell.w;
    float along = seen.y / v_radii.y, body = max(1.0 - along * along, 0.0) * (0.8 + 0.3 * along);

    // Each wavelet mirrors a dash, which is wider the better it faces the light.
    float width = HALF_WIDTH * (body * (0.5 + 0.62 * swell.x + 0.3 * swell.y) - 0.1);
    float dash = clamp((width - abs(seen.x)) / (2.5 * u_pixel + 0.03) + 0.3, 0.0, 1.0);
    float haze = 0.5 * body * max(1.0 - abs(seen.x) / (1.3 * HALF_WIDTH), 0.0);

    float cover = max(dash * (0.45 + 0.5 * body), haze);
#if RIPPLED
    vec2 rim = clamp((1.0 - abs(v_within)) * 6.0, 0.0, 1.0);
    cover *= rim.x * rim.y;
#endif
    cover *= min(water, 1.0) * v_color.a;
    vec3 paler = v_color.rgb * (1.0 + 0.6 * dash * (1.0 - v_color.rgb));
    out_color = vec4(paler, 1.0) * cover;
}
