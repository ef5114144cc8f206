#version 330
// Runs several times over for each pixel of a forest, so it does as little as it can.
precision highp float;

uniform sampler2D atlas;      // premultiplied, as the output is

in vec2 v_uv;
in float v_dry;               // passes 1 just above the waterline
flat in vec4 v_tint;

out vec4 f_color;

const float SEEN_UNDER_WATER = 0.28;

void main() {
    f_color = textureLod(atlas, v_uv, 0.0) * v_tint * clamp(v_dry, SEEN_UNDER_WATER, 1.0);
}
