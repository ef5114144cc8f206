// Fragment shader: tiled art that is animated, or that ripples. All else is left to the page.

#include "pictures.glsl"
#include "ripple_map.glsl"

uniform sampler2D u_tones; // see water_tones.py
uniform float u_pixel;     // in tiles

in vec2 v_place;
in vec2 v_surface;
out vec4 out_color;

const float BEND = 0.11;           // tiles by which a slope of 1 shifts the water's pixels
const float LINE_SHARPNESS = 0.25; // makes a crest's line about one of the art's pixels wide

// Which of the water's tones a ripple shows, in a picture of so many pixels.
// As an artist would draw it, a crest is a thin line, on a paler band only if it is high.
int tone_of(vec4 ripple, float pixels) {
    float crest = ripple.z - 0.15 * dot(ripple.xy, TOWARD_SUN);
    // Slope over curvature is the distance to the top of a wave.
    float to_top = length(ripple.xy) / max(ripple.z, 1e-3) * LINE_SHARPNESS * min(pixels, 20.0);
    float line = 1.0 + dot(step(vec3(0.09, 0.27, 0.5), vec3(crest)), vec3(1.0));
    float band = 1.0 + dot(step(vec2(0.4, 0.85), vec2(crest)), vec2(1.0));
    return int(crest < -0.35 ? 0.0 : to_top < 1.0 ? line : band);
}

// Bend and light one of the artist's pixels as a whole, if it is water. Returns 1 if it changed.
float stir(inout vec4 color, vec4 box, vec2 within) {
    vec2 pixel = floor(within * box.zw) + 0.5;
    // Rounded, so that every point of the pixel gets the very same ripple.
    vec2 corner = floor(2.0 * (v_place - within) + 0.5) / 2.0;
    vec4 ripple = ripple_at(corner + pixel / box.zw);
    vec2 shift = floor(ripple.xy * BEND * box.zw + 0.5);
    vec4 own = water_in(box, pixel), bent = water_in(box, pixel + shift);
    bent = bent.a > 0.0 ? bent : own;
    int tone = tone_of(ripple, box.z);
    vec3 lit = bent.rgb + texelFetch(u_tones, ivec2(tone, int(bent.a * 255.0 + 0.5)), 0).rgb;
    float changed = float(own.a > 0.0 && lit != own.rgb);
    color.rgb = mix(color.rgb, lit * color.a, changed);
    return changed * color.a;
}

void main() {
    Stack stack = stack_at(v_surface * vec2(textureSize(u_stacks, 0) / 2));
    vec4 color = vec4(0.0);
    float changed = 0.0;
    do {
        vec2 within;
        vec4 box = take_tile(stack, within), own = color_in(box, within, u_pixel);
#if RIPPLED
        changed += stir(own, box, within) * (1.0 - color.a);
#endif
        color += own * (1.0 - color.a);
    } while (--stack.depth > 0);
    bool is_stirred = changed > 0.0 && (stack.flags & WET) != 0;
    bool shows = IN_PLACE == 1 || (stack.flags & LIVE) != 0 || is_stirred;
    out_color = closed_up(color, stack) * float(shows);
}
