// Reading the ripples. See RippleMap in ripples.py.

uniform sampler2D u_ripples;
uniform vec4 u_ripple_place; // its corner in tiles, and its scale
uniform vec4 u_ripple_bounds;

const vec2 TOWARD_SUN = vec2(-0.6, 0.8);
const float ZERO = 128.0 / 255.0;

// The slope, the curvature and the height, each within -1..1, at a place in tiles.
vec4 ripple_at(vec2 place) {
#if RIPPLED
    vec2 uv = (place - u_ripple_place.xy) * u_ripple_place.zw;
    uv = clamp(uv, u_ripple_bounds.xy, u_ripple_bounds.zw);
    return (textureLod(u_ripples, uv, 0.0) - ZERO) * 2.0;
#else
    return vec4(0.0);
#endif
}
