// Fragment shader: all that moves on the water, over its baked color. Dry pixels are left as baked.

#include "page.glsl"
#include "shore.glsl"
#include "ripple_map.glsl"

uniform sampler2D u_foam;    // its color, and the strength of the caustics
uniform sampler2D u_current; // the flow
uniform sampler2D u_waves;   // a web of cells, and a smooth noise: see waves.py
uniform vec2 u_anchor;  // modulo WAVE_PERIOD
uniform float u_time;   // seconds, modulo LOOP
uniform float u_motion; // 0 where the calm water's pattern would be too fine to draw
uniform float u_unfiltered;    // 1 if u_waves gives its nearest texel, which is much quicker
uniform float u_shore_fade;    // how fast motion sets in from the shore, per tile
uniform float u_edge_fade;     // the same for the edges of foam
uniform float u_steepest_bank; // alpha's change in a pixel; at a wall it leaps by more

in vec2 v_place;
in vec2 v_picture;
centroid in vec2 v_bed;
in vec2 v_surface;
flat in vec4 v_foam;
out vec4 out_color;

const float LAP_SECONDS = 4.0;  // from one wavelet at the bank to the next
const float FLOW_SECONDS = 1.5; // for which the current carries a pattern before it is renewed
const float FAR_OUT = 9.0;      // tiles from the shore
const float ROUNDING = 0.005;   // tiles by which a byte can put the shore too far inland
const float BEND = 0.2;         // tiles by which a slope of 1 shifts the bed

float saturated(float value) { return clamp(value, 0.0, 1.0); }

// 0 below `from`, 1 above `to`, straight between.
float ramp(float from, float to, float value) { return saturated((value - from) / (to - from)); }

// 1 where `inside` tiles is positive, with an edge of about a pixel.
float edge(float inside) { return saturated(inside * u_edge_fade + 0.5); }

// Rises from 0 to 1 and falls again, once for each unit.
float zigzag(float phase) { return abs(fract(phase + 0.5) * 2.0 - 1.0); }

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
    // Counting the way from the texel's middle keeps the strokes' edges smooth.
    vec2 past = (fract(uv * WAVE_TEXELS) - 0.5) * (u_unfiltered * WAVE_CELLS / WAVE_TEXELS);
    vec2 offset = (texel.xy - 0.5 + past) * (WAVE_PERIOD / WAVE_CELLS / repeats);
    return Waves(offset, texel.b, texel.a - 0.5);
}

// A pointed stroke in the middle of a cell. `size` is 0..1, and `along` is its direction.
float stroke(Waves waves, vec2 along, float half_length, float size) {
    float lengthwise = dot(waves.offset, along) / half_length;
    float sideways = abs(dot(waves.offset, vec2(-along.y, along.x)));
    float width = 0.055 * (size - lengthwise * lengthwise);
    return edge(width - sideways) * ramp(0.0, 0.025, width) * ramp(0.5, 0.25, waves.web);
}

// A rim of foam that swells and ebbs, and a broken wavelet that runs in to meet it.
float lapping(float shore, float lag, float unevenness, float height, float calm) {
    float phase = fract(u_time / LAP_SECONDS + lag);
    float swell = smoothstep(0.0, 1.0, zigzag(phase + 0.35)) * calm;
    float rim = edge(0.07 + 0.12 * swell + 0.07 * unevenness + 0.12 * height - shore);
    float front = 0.9 - 0.8 * phase;
    float width = 0.055 * zigzag(phase) + 0.11 * unevenness + 0.005;
    // Out there `shore` rises faster than the true distance, and its byte has coarser steps.
    float wavelet = edge(0.6 * (width - abs(shore - front))) * ramp(0.0, 0.03, width);
    return max(rim * 0.88, wavelet * calm * min(1.2 * zigzag(phase), 0.55));
}

// The flow in tiles a second.
vec2 current_here() {
#if HAS_CURRENT
    return (textureLod(u_current, v_surface, 0.0).xy - ZERO) * (2.0 * FASTEST_FLOW);
#else
    return vec2(0.0);
#endif
}

// The baked bed, shifted by no more than the gutter allows, and never so far as to show the bank.
vec3 bent_bed(vec3 unbent, vec2 slope, float shore) {
    vec2 texels = slope * min(BEND, shore * 0.5) / u_texel;
    vec4 bent = page_at(v_bed + clamp(texels, 0.6 - GUTTER, GUTTER - 0.6) / u_atlas_texels);
    // At a wall or an artist's bank, `shore` does not fall on the way there.
    return AT_BANK == 1 && bent.a < alpha_for(0.25 * shore) ? unbent : bent.rgb;
}

// What moves even on calm water. It lights `color`, and returns how much foam lies on it.
float animate(inout vec3 color, vec4 foam, vec4 ripple, float shore, bool at_wall) {
    vec2 flow = current_here(), place = v_place + u_anchor;
    float lag = zigzag(place.x / 32.0) + zigzag(place.y / 32.0); // keeps places out of step
    float speed = length(flow);
    float running = IN_RIVER == 1 ? 1.0 : ramp(0.1, RUNNING, speed), calm = 1.0 - running;

    // The current carries two layers, half a renewal apart, and each is hidden as it snaps back.
    float age = u_time / FLOW_SECONDS + lag, share = zigzag(age);
    vec2 bent = place + ripple.xy * 0.16, carry = flow * FLOW_SECONDS;
#if QUALITY == HIGH
    Waves wide = waves_at(bent - carry * (fract(age + 0.5) - 0.5), 3.0, vec2(-2.0, 1.0));
#else
    vec2 slants = vec2(place.x + 2.0 * place.y, 3.0 * place.x - place.y) / 16.0;
    float sway = zigzag(slants.x + u_time / 20.0) - zigzag(slants.y);
    Waves wide = Waves(vec2(FAR_OUT), 0.0, 0.3 * sway);
#endif
    bent += calm * wide.swell * vec2(0.2, 0.6);
    Waves close = waves_at(bent - carry * (fract(age) - 0.5), 5.0, vec2(3.0, 1.0));
    float swell = mix(wide.swell, close.swell, mix(0.5, share, running)) * u_motion;

#if BENDS
    color = bent_bed(color, clamp(1.5 * ripple.xy, -1.0, 1.0), shore);
#endif
    float carried_web = 0.9 * mix(wide.web, close.web, share);
    float web = mix(close.web * (0.8 + 0.8 * wide.swell), carried_web, running);
    float caustics = ramp(0.3, 0.9, web);
    caustics *= caustics * ramp(0.1, 0.7, shore) * u_motion;
    color = mix(color * (1.0 + swell * 0.11), foam.rgb, caustics * foam.a);

    // Strokes lie along the current. On calm water they lie horizontal, and come and go as glints.
    vec2 along = running > 0.0 ? flow / (speed + 1e-6) : vec2(1.0, 0.0);
    float glint = ramp(-0.05, -0.3, wide.swell) * ramp(0.9, 1.0, calm) * ramp(0.8, 1.6, shore);
    float streak = running * min(1.5 * share, 1.0) * ramp(-0.2, 0.05, close.swell);
    float froth = 0.6 * stroke(close, along, 0.3 + 0.3 * running, max(glint, streak));
#if HAS_CURRENT
    froth = max(froth, 0.6 * stroke(wide, along, 0.7, running * min(1.5 - 1.5 * share, 1.0)));
#endif
#if AT_BANK
    float surf = lapping(shore, lag + 0.25 * swell, 1.5 * swell, ripple.a, calm);
    froth = at_wall ? froth : max(froth, surf);
#endif
    return froth * u_motion;
}

void main() {
    vec4 baked = page_at(v_picture);
    float shore = AT_BANK == 1 ? shore_from(baked.a) : FAR_OUT;
    vec4 foam = IN_RIVER == 1 ? v_foam : textureLod(u_foam, v_surface, 0.0);
    vec4 ripple = ripple_at(v_place);
    vec3 color = baked.rgb;
    float froth = 0.0;
#if QUALITY > LOW
    froth = animate(color, foam, ripple, shore, fwidth(baked.a) > u_steepest_bank);
#endif

    // One light alone would hide the waves that run across it, so crests are lit by curvature too.
    float crest = 0.9 * ripple.z - 0.22 * dot(ripple.xy, TOWARD_SUN);
    color *= 1.0 + min(crest, 0.0) * (0.44 - 0.36 * color); // a trough deepens the water's own hue
    float sheen = 0.18 * ramp(0.05, 0.22, crest) + max(crest, 0.0) * (0.35 + 0.42 * crest);
    color = mix(color, foam.rgb, max(froth, min(sheen, 1.0)));

#if AT_BANK
    color = mix(baked.rgb, color, saturated((shore - ROUNDING) * u_shore_fade));
#endif
    out_color = vec4(color, 1.0);
}
