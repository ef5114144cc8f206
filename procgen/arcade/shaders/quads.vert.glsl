// One textured parallelogram an instance. quads.py describes the attributes.

uniform mat2 axes;            // tiles to clip space
uniform vec2 offset;          // the quads' origin in clip space
uniform float pixels_per_tile;
uniform vec2 wind_origin;     // the quads' origin, in periods of the wind's pattern
uniform vec2 wind_phases;     // radians: of the gusts, and of the flutter

in vec2 in_vertex;            // (0, 0) at the image's upper left, (1, 1) at its lower right
in vec2 in_corner;
in float in_sway;
in float in_waterline;
in vec2 in_across;
in vec2 in_down;
in vec4 in_uv;
in vec4 in_tint;

out vec2 v_within;            // texture coordinates, from the corner of the picture
flat out vec4 v_bounds;
out float v_dry;
flat out vec4 v_tint;

const float TAU = 6.2831853;
const float WIND_PERIOD = 256.0;            // tiles
// Whole waves in a period, so that the wind does not depend on where the origin is.
const vec2 GUST_WAVES = vec2(7.0, 3.0);
const vec2 FLUTTER_WAVES = vec2(83.0, 57.0);

float wind(vec2 position) {
    vec2 place = position / WIND_PERIOD + wind_origin;
    float gust = sin(TAU * fract(dot(place, GUST_WAVES)) - wind_phases.x);
    float flutter = sin(TAU * fract(dot(place, FLUTTER_WAVES)) + wind_phases.y);
    return 0.6 * gust + (0.4 + 0.2 * gust) * flutter;
}

void main() {
    vec2 position = in_corner + in_vertex.x * in_across + in_vertex.y * in_down;
    position.x += (1.0 - in_vertex.y) * in_sway * wind(in_corner);
    gl_Position = vec4(axes * position + offset, 0.0, 1.0);
    v_within = (in_uv.zw - in_uv.xy) * in_vertex;
    v_bounds = in_uv;
    v_dry = (position.y - in_waterline) * pixels_per_tile * 0.5 + 0.5;
    v_tint = in_tint;
}
