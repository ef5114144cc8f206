// Runs several times over for each pixel of a forest, so it does as little as it can.

#include "atlas.glsl"

in float v_dry;               // passes 1 just above the waterline
flat in vec4 v_tint;

out vec4 f_color;             // premultiplied

const float SEEN_UNDER_WATER = 0.28;

void main() {
    f_color = picture() * v_tint * clamp(v_dry, SEEN_UNDER_WATER, 1.0);
}
