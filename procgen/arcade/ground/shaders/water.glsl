// Fragment shader: all that moves on the water, over its baked color. Dry pixels are left as baked.

#include "page.glsl"
#include "shore.glsl"

uniform sampler2D u_foam;    // its color, and the strength of the caustics
uniform sampler2D u_current; // the flow
uniform sampler2D u_waves;   // a swell's slope, a web of lines, and blotches
uniform sampler2D u_ripples; // slope, curvature and height
uniform vec4 u_ripple_place; // its corner in tiles from the anchor, and its scale
uniform vec4 u_ripple_bounds;
uniform vec2 u_anchor;  // modulo WAVE_PERIOD
uniform float u_time;   // seconds, modulo LOOP
uniform float u_motion; // 0 where the calm water's pattern would be too fine to draw
uniform float u_pixel;  // in tiles
uniform float u_texel;  // of a page, in tiles

in vec2 v_place;
in vec2 v_picture;
in vec2 v_surface;
out vec4 out_color;

const vec2 TOWARD_SUN = vec2(-0.6, 0.8);
const float LEVEL = 128.0 / 255.0;
const float LAP_SECONDS = 4.0;  // from one wavelet at the bank to the next
const float FLOW_SECONDS = 1.5; // for which the current carries a pattern before it is renewed
const float BEND = 0.2;         // tiles by which the steepest ripple shifts the bed

float saturated(float value) { return clamp(value, 0.0, 1.0); }

// 0 below `from`, 1 above `to`, straight between.
float ramp(float from, float to, float value) { return saturated((value - from) / (to - from)); }

// 1 where `inside` tiles is positive, with an edge of about a pixel.
float edge(float inside) { return saturated(inside / (1.4 * u_pixel) + 0.5); }

// Rises from 0 to 1 and falls again, once for each unit.
float zigzag(float phase) { return abs(fract(phase + 0.5) * 2.0 - 1.0); }

vec4 ripple_here() {
    vec2 uv = (v_place - u_ripple_place.xy) * u_ripple_place.zw;
    uv = clamp(uv, u_ripple_bounds.xy, u_ripple_bounds.zw);
    return (textureLod(u_ripples, uv, 0.0) - LEVEL) * 2.0;
}

// The wave texture, `repeats` times to a period, drifting by `laps` of itself in each loop.
vec4 waves_at(vec2 place, float repeats, vec2 laps) {
    return textureLod(u_waves, place * (repeats / WAVE_PERIOD) + fract(laps * u_time / LOOP), 0.0);
}

// A rim of foam that swells and ebbs, and a broken wavelet that runs in to meet it.
float lapping(float shore, float lag, float blotch, float height) {
    float phase = fract(u_time / LAP_SECONDS + lag);
    float swell = zigzag(phase + 0.35);
    float rim = edge(0.05 + 0.1 * swell * swell + 0.14 * blotch + 0.16 * height - shore);
    float front = 1.0 - 0.9 * phase;
    float thickness = 0.075 * zigzag(phase) - 0.012 + 0.13 * blotch;
    float wavelet = edge(thickness - abs(shore - front)) * ramp(0.0, 0.03, thickness);
    return max(rim * 0.9, wavelet * 0.55 * zigzag(phase));
}

void main() {
    vec4 baked = page_at(v_picture);
    float shore = shore_from(baked.a);
    vec4 foam = textureLod(u_foam, v_surface, 0.0);
    vec4 ripple = ripple_here();
    vec2 place = v_place + u_anchor;
    vec3 color = baked.rgb;

#if QUALITY == LOW
    float lag = 0.5 * (zigzag(place.x / 16.0) + zigzag(place.y / 8.0));
    float froth = lapping(shore, lag, 0.0, ripple.a);
#else
    // Two layers are carried by the current, half a renewal apart; each is hidden as it snaps back.
    vec2 flow = (textureLod(u_current, v_surface, 0.0).xy - LEVEL) * (2.0 * FASTEST_FLOW);
    float running = ramp(0.02, 0.3, dot(flow, flow));
    float age = u_time / FLOW_SECONDS;
    vec2 bent = place + ripple.xy * 0.22;
    vec4 one = waves_at(bent - flow * FLOW_SECONDS * (fract(age) - 0.5), 5.0, vec2(3.0, 1.0));
    vec2 carried = bent - flow * FLOW_SECONDS * (fract(age + 0.5) - 0.5) + (one.xy - 0.5) * 0.5 * (1.0 - running);
    vec4 two = waves_at(carried.yx, 6.0, vec2(2.0, -3.0));
    vec4 waves = mix(two, one, mix(0.5, zigzag(age), running));
    vec2 swell = (waves.xy - 0.5) * u_motion;
    float blotch = waves.a - 0.5;

#if QUALITY == HIGH
    // The bed shifts by no more than the gutter allows, and never so far as to show the bank.
    vec2 shift = (ripple.xy + swell * 0.9) * min(BEND, shore * 0.6) / u_texel;
    color = page_at(v_picture + clamp(shift, 0.6 - GUTTER, GUTTER - 0.6) / u_atlas_texels).rgb;
#endif

    float web = mix(two.b * (0.55 + 0.9 * one.a * one.a + 0.25 * one.b), waves.b, running);
    float caustics = ramp(0.45, 0.85, web) * foam.a * ramp(0.1, 0.7, shore) * u_motion;
    color *= 1.0 + dot(swell, TOWARD_SUN) * 0.16;
    color = mix(color, foam.rgb, caustics * caustics * 0.6 + caustics * 0.3);

    float froth = lapping(shore, waves.x * 0.9, blotch, ripple.a);
    froth *= 1.0 - running * ramp(0.15, 0.3, shore);
    // Streaks follow lines of equal distance from the bank, and so run along the river.
    float lane = zigzag(shore * 2.2 + swell.y * 0.7);
    float streak = edge(((blotch - 0.04) * 1.7 - lane) / 4.4) * ramp(0.04, 0.1, blotch);
    froth = max(froth, streak * running * 0.5);

#if QUALITY == HIGH
    float glint = ramp(0.5, 0.54, one.a * two.a) * ramp(0.5, 1.5, shore) * (1.0 - running);
    froth = max(froth, glint * 0.8);
#endif
#endif

    // One light alone would hide the waves that run across it, so crests are lit by curvature too.
    float sunlit = -dot(ripple.xy, TOWARD_SUN);
    float crest = ripple.z + 0.35 * sunlit;
    color *= 1.0 + min(crest, 0.0) * vec3(0.42, 0.3, 0.2) + sunlit * 0.08;
    float sheen = 0.4 * max(crest, 0.0) + 0.4 * ramp(0.2, 0.55, crest);
    color = mix(color, foam.rgb, max(froth * u_motion, min(sheen, 0.9)));

    float wet = saturated(shore / max(u_pixel, u_texel) - 0.1);
    out_color = vec4(mix(baked.rgb, color, wet), 1.0);
}
