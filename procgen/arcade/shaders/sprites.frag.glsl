// The game's sprites when they are drawn apart from the objects. As with arcade's own, colors come
// out straight and what is clear is left alone, so that a blend function means what it does there.

#include "atlas.glsl"

in float v_dry;
flat in vec4 v_tint;

out vec4 f_color;

const float SEEN_UNDER_WATER = 0.28;

void main() {
    vec4 color = picture() * v_tint;
    if (color.a == 0.0) discard;
    f_color = vec4(color.rgb / color.a, color.a * clamp(v_dry, SEEN_UNDER_WATER, 1.0));
}
