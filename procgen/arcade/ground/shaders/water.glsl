// Fragment shader: all that moves on the water, over its baked color. Dry pixels are left as baked.

#include "page.glsl"
#include "shore.glsl"

uniform sampler2D u_foam;    // its color, and the strength of the caustics
uniform sampler2D u_current; // the flow
uniform sampler2D u_waves;   // a web of cells, and a smooth noise: see waves.py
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
const float CLOSE_UP = 1.0 / 44.0; // tiles to a pixel
const float BEND = 0.2;         // tiles by which the steepest ripple shifts the bed

float saturated(float value) { return clamp(value, 0.0, 1.0); }

// 0 below `from`, 1 above `to`, straight between.
float ramp(float from, float to, float value) { return saturated((value - from) / (to - from)); }

// 1 where `inside` tiles is positive, with an edge of about a pixel.
float edge(float inside) { return saturated(inside / (1.4 * u_pixel) + 0.5); }

// Rises from 0 to 1 and falls again, once for each unit.
float zigzag(float phase) { return abs(fract(phase + 0.5) * 2.0 - 1.0); }

vec4 ripple_at(vec2 uv) {
    return (textureLod(u_ripples, clamp(uv, u_ripple_bounds.xy, u_ripple_bounds.zw), 0.0) - LEVEL) * 2.0;
}

vec4 ripple_here() {
    if (u_ripple_place.z == 0.0) return vec4(0.0);
    vec2 uv = (v_place - u_ripple_place.xy) * u_ripple_place.zw;
#if QUALITY > LOW
    if (u_pixel < CLOSE_UP) {
        // A quadratic B-spline, from four blended fetches, keeps large cells from showing.
        vec2 size = vec2(textureSize(u_ripples, 0)), within = fract(uv * size);
        vec2 middle = floor(uv * size) + 0.5, rest = 1.0 - within;
        vec2 before = (middle - rest * rest) / size, after = (middle + within * within) / size;
        vec4 sum = ripple_at(before) + ripple_at(vec2(before.x, after.y));
        return 0.25 * (sum + ripple_at(after) + ripple_at(vec2(after.x, before.y)));
    }
#endif
    return ripple_at(uv);
}

// One layer of the calm water's pattern.
struct Waves {
    vec2 offset; // from the middle of a cell, in tiles
    float web;   // rises toward the cell's border
    float swell; // about -0.5..0.5
};

// The layer that comes `repeats` times to a period, and drifts by `laps` of itself in each loop.
Waves waves_at(vec2 place, float repeats, vec2 laps) {
    vec2 uv = place * (repeats / WAVE_PERIOD) + fract(laps * u_time / LOOP);
    vec4 texel = textureLod(u_waves, uv, 0.0);
    return Waves((texel.xy - 0.5) * (2.0 * WAVE_PERIOD / WAVE_CELLS / repeats), texel.b, texel.a - 0.5);
}

// A pointed stroke in the middle of a cell. `size` is 0..1, and `along` is its direction.
float stroke(Waves waves, vec2 along, float half_length, float size) {
    float lengthwise = dot(waves.offset, along) / half_length;
    float sideways = abs(dot(waves.offset, vec2(-along.y, along.x)));
    float width = 0.045 * (size - lengthwise * lengthwise);
    return edge(width - sideways) * ramp(0.0, 0.02, width) * ramp(0.55, 0.35, waves.web);
}

// A rim of foam that swells and ebbs, and a broken wavelet that runs in to meet it.
float lapping(float shore, float lag, float unevenness, float height, float calm) {
    float phase = fract(u_time / LAP_SECONDS + lag);
    float swell = smoothstep(0.0, 1.0, zigzag(phase + 0.35)) * calm;
    float rim = edge(0.06 + 0.13 * swell + 0.1 * unevenness + 0.12 * height - shore);
    float front = 1.25 - 1.15 * phase;
    float width = 0.055 * zigzag(phase) + 0.11 * unevenness + 0.005;
    float wavelet = edge(width - abs(shore - front)) * ramp(0.0, 0.03, width);
    return max(rim * 0.88, wavelet * calm * min(1.2 * zigzag(phase), 0.55));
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
    float froth = lapping(shore, lag, 0.0, ripple.a, 1.0);
#else
    // Two layers are carried by the current, half a renewal apart; each is hidden as it snaps back.
    vec2 flow = (textureLod(u_current, v_surface, 0.0).xy - LEVEL) * (2.0 * FASTEST_FLOW);
    float speed = length(flow) + 1e-6;
    float running = ramp(0.1, 0.5, speed), calm = 1.0 - running;
    float age = u_time / FLOW_SECONDS, share = zigzag(age);
    vec2 bent = place + ripple.xy * 0.16, carry = flow * FLOW_SECONDS;
    Waves two = waves_at(bent - carry * (fract(age + 0.5) - 0.5), 3.0, vec2(-2.0, 1.0));
    bent += calm * two.swell * vec2(0.2, 0.6);
    Waves one = waves_at(bent - carry * (fract(age) - 0.5), 5.0, vec2(3.0, 1.0));
    float swell = mix(two.swell, one.swell, mix(0.5, share, running)) * u_motion;

#if QUALITY == HIGH
    // The bed shifts by no more than the gutter allows, and never so far as to show the bank.
    vec2 sway = vec2(one.swell, two.swell) * calm * u_motion;
    vec2 shift = (ripple.xy + sway * 0.8) * min(BEND, shore * 0.5) / u_texel;
    color = page_at(v_picture + clamp(shift, 0.6 - GUTTER, GUTTER - 0.6) / u_atlas_texels).rgb;
#endif

    float web = mix(one.web * (0.82 + 1.1 * two.swell), mix(two.web, one.web, share), running);
    float caustics = ramp(0.3, 0.9, web);
    caustics *= caustics * ramp(0.1, 0.7, shore) * u_motion;
    color *= 1.0 + swell * 0.11;
    color = mix(color, foam.rgb, caustics * foam.a);

    // Strokes lie along the current. On calm water they lie level, and come and go as glints.
    vec2 along = running > 0.0 ? flow / speed : vec2(1.0, 0.0);
    float sparkle = ramp(-0.05, -0.3, two.swell) * ramp(0.0, 0.1, calm - 0.9) * ramp(0.8, 1.6, shore);
    float strokes = stroke(one, along, 0.26 + 0.3 * running, max(sparkle, running * share));
#if QUALITY == HIGH
    strokes = max(strokes, stroke(two, along, 0.6, running * (1.0 - share)));
#endif
    float lag = zigzag(place.x / 32.0) + zigzag(place.y / 16.0) * 0.5 + 0.25 * swell;
    float froth = max(lapping(shore, lag, swell * 1.5, ripple.a, calm), strokes * 0.6);
#endif

    // One light alone would hide the waves that run across it, so crests are lit by curvature too.
    float sunlit = -dot(ripple.xy, TOWARD_SUN);
    float crest = 0.9 * ripple.z + 0.3 * sunlit;
    color *= 1.0 + min(crest, 0.0) * vec3(0.36, 0.23, 0.13);
    float sheen = 0.5 * max(crest, 0.0) + 0.22 * smoothstep(0.14, 0.42, crest);
    color = mix(color, foam.rgb, max(froth * u_motion, min(sheen, 0.9)));

    float wet = saturated(1.5 * shore / max(u_pixel, u_texel) - 0.05);
    out_color = vec4(mix(baked.rgb, color, wet), 1.0);
}
