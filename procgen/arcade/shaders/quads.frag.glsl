// Runs several times over for each pixel of a forest, so it does as little as it can.

uniform sampler2D atlas;      // premultiplied, as the output is

in vec2 v_uv;
flat in vec4 v_bounds;        // of the picture in the atlas
in float v_dry;               // passes 1 just above the waterline
flat in vec4 v_tint;

out vec4 f_color;

const float SEEN_UNDER_WATER = 0.28;

void main() {
    // In a multisampled window, a pixel's center can lie outside the quad, on another picture.
    // `centroid` would keep it inside too, but blurs a line along the quad's diagonal.
    vec2 uv = clamp(v_uv, v_bounds.xy, v_bounds.zw);
    f_color = textureLod(atlas, uv, 0.0) * v_tint * clamp(v_dry, SEEN_UNDER_WATER, 1.0);
}
